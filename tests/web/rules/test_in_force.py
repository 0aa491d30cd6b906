"""An answer that is saved is in force: in every round, unless the page listed the exception; and the book says it."""

import re

import pytest
from werkzeug.datastructures import MultiDict

from scorekeeper.rummy.rules.presets import presets
from scorekeeper.rummy.rules.sentences import sentence, sentence_of_range
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.web.rules.questions import QUESTIONS
from tests.cast import text_of
from tests.web.rules.sitting import Sitting, keep, kept, rules_url


def other_answers(question, rules):
    """Go through values that the setting doesn't have, each with the fields that answer the question so."""
    declared, name = question.declared, question.name
    named = [value for value in declared.answers if not (declared.amount and isinstance(value, int))]
    now, is_either = declared.value_in(rules), bool(named and declared.amount)
    if declared.usual_cards:
        value = () if now else ("9",)
        yield value, {f"{name}-ticked": [], f"{name}-another": "".join(value)}
        return
    for value in named:
        if (type(value), value) != (type(now), now):
            yield value, {f"{name}-pick" if is_either else name: str(value)}
    if amount := declared.amount:
        near = now if isinstance(now, int) else min(now.values()) if isinstance(now, dict) else amount.least + 5
        field = f"{name}-other" if is_either else name
        field += "-0-amount" if amount.by else ""
        for value in (each for each in (near + 1, near - 1) if amount.least <= each <= amount.most):
            yield value, {field: str(value)} | ({f"{name}-pick": "other"} if is_either else {})


def save_another_answer(home, fields, question, rules):
    """Give the value that was saved, as a new set of rules, or None if the editor refuses every other."""
    for value, answer in other_answers(question, rules):
        form = MultiDict(item for item in fields.items(multi=True) if not re.match(rf"{question.name}(-|$)", item[0]))
        form.update(answer)
        form["name"], form["do"] = question.name, "save"
        if home.phone.post(rules_url(home, f"from/{rules.preset}"), data=form).status_code == 303:
            return [value]
    return None


def check(home, key, questions):
    rules, refused = presets()[key].rules, []
    fields = Sitting(home.phone, rules_url(home, f"from/{key}")).fields
    for question in (each for each in questions if each.bears_on(rules) and sentence(each.setting, rules)):
        if not (saved := save_another_answer(home, fields, question, rules)):
            refused.append(question.setting)
            continue
        [house] = [house for house in kept(home) if house.rules.name == question.name]
        in_force = [house.rules.in_force(round) for round in house.rules.all_rounds]
        excepted = [n for n, each in enumerate(in_force, 1) if question.declared.value_in(each) != saved[0]]
        if excepted and (question.setting, saved) != ("deal", [None]):  # that answer is "Each round has its own"
            page = home.phone.get(rules_url(home, f"{house.id}/change")).text
            listed = re.search(f'id="notes-{question.name}"(.*?)</fieldset>', page, re.S)[1]
            assert f"every_round:{question.setting}" in listed or not question.declared.in_round
            spans = re.findall(r"(\d+)(?: to (\d+))?", " ".join(re.findall(r"In \w+ (\d.*?), (?:it is|the)", listed)))
            named = [n for first, last in spans for n in range(int(first), int(last or first) + 1)]
            assert sorted(named) == excepted, question.setting
        if question.declared.bears_on(scoring_of(house.rules)) and house.rules.has_cards:
            book = text_of(home.phone.get(f"/families/{home.family.key}/books/{house.id}"))
            sentences = {sentence(question.setting, each) for each in in_force}
            in_one = len(sentences) > 2 and sentence_of_range(question.setting, house.rules)
            for said in [in_one] if in_one else sentences:
                assert re.sub(r"\W", "", said).lower() in re.sub(r"\W", "", book).lower(), said
    return refused


@pytest.mark.parametrize("key", ["shanghai", "hand-and-foot"])
def test_the_answers_to_which_a_round_can_be_an_exception(home, key):
    assert check(home, key, [question for question in QUESTIONS.values() if question.declared.in_round]) in (
        [],
        ["deal"],
    )


@pytest.mark.slow
@pytest.mark.parametrize("key", presets())
def test_every_answer_in_every_game(home, key):
    assert len(check(home, key, QUESTIONS.values())) <= 6


def test_one_tap_clears_the_exceptions(home):
    sitting = Sitting(home.phone, rules_url(home, "from/shanghai"))
    sitting.press("check", {"buy_limit-pick": "other", "buy_limit-other": "2"})
    assert "Some rounds have their own answer" in sitting.text
    sitting.press("every_round:buy_limit").press("save")
    rules = kept(home)[0].rules
    assert {rules.in_force(round).buys_allowed for round in rules.rounds} == {2}


def test_a_bonus_that_would_double_nothing_is_not_saved(home):
    house = keep(home, "basic")
    sitting = Sitting(home.phone, rules_url(home, f"{house.id}/change")).press("save", {"scoring": "penalty"})
    assert (sitting.response.status_code, "“Went rummy” multiplies" in sitting.text) == (422, True)


def test_the_family_is_told_of_rounds_whose_contract_has_fewer_runs_than_must_be_pure(home):
    sitting = Sitting(home.phone, rules_url(home, "from/contract"))
    told = "You ask for 1 run with no wild card to open. In rounds 1 and 4, the contract has fewer runs than that"
    assert told in sitting.press("check", {"opening_pure_runs": "1"}).text
    assert told in text_of(home.phone.get(sitting.press("save").response.location))
