"""A new setting, or a new value for one, fails here until the editor can set it."""

import msgspec
import pytest
from msgspec import inspect

from scorekeeper.rummy.cards import STANDARD
from scorekeeper.rummy.rules.document import changed, read_rules, to_document
from scorekeeper.rummy.rules.presets import presets
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Event, Round
from scorekeeper.web.rules.draft import RulesDraft
from scorekeeper.web.rules.examples import examples
from scorekeeper.web.rules.questions import QUESTIONS, form_for
from tests.web.rules.sitting import Sitting, keep, kept, rules_url

SETTINGS = {
    **{field.name: field.type for field in msgspec.structs.fields(Rules) if field.name not in ("preset", "gin")},
    **{f"gin.{field.name}": field.type for field in msgspec.structs.fields(read_rules("gin").gin)},
}
ROUNDS = [
    {"deal": 9, "contract": "S4 R5", "wild_rank": "K", "all_cards": True, "buys": 0, "opening": 50},
    {"contract": "C7", "opening": {"-1": 15, "0": 100, "1500": 900}},
    {"contract": "R4", "except": {"ace": "wrap", "wild_limit": {"4": 1}, "same_rank_sets": False}},
    {"says": "Seven of one colour"},
]
EVENTS = {
    "a": {"label": "A <b>", "points": -5, "times": 0, "applies_to": "everyone", "when": "out", "group": "g"},
    "b": {"label": "B", "points": 5, "only_out": True},
    "c": {
        "label": "C",
        "points": 5000,
        "most": 4,
        "points_for": {"3": 1, "4": -800},
        "unmelded": "minus",
        "card": "3h",
    },
}


def named_values(kind):
    match kind:
        case inspect.UnionType():
            return {value for part in kind.types for value in named_values(part)}
        case inspect.LiteralType():
            return set(kind.values)
        case inspect.BoolType():
            return {True, False}
    return {None} if isinstance(kind, inspect.NoneType) else set()


def offered(setting):
    field = form_for(STANDARD)()[QUESTIONS[setting].name]
    return set(getattr(getattr(field, "pick", field), "answers", ())) - {"other"}


def test_every_setting_has_a_question():
    assert QUESTIONS.keys() == SETTINGS.keys()


@pytest.mark.parametrize("setting", SETTINGS)
def test_every_named_value_of_a_setting_is_on_offer(setting):
    assert offered(setting) == named_values(inspect.type_info(SETTINGS[setting]))


def test_every_question_is_on_the_page_and_is_asked_of_some_game(home):
    fields = {name.partition("-")[0] for name in Sitting(home.phone, rules_url(home, "from/burraco")).fields}
    assert fields >= {question.name for question in QUESTIONS.values()} - {"rounds"}
    for question in QUESTIONS.values():
        assert any(question.bears_on(game.rules) for game in presets().values()), question.setting


def test_every_part_of_a_round_and_of_a_bonus_has_a_control(home):
    assert {key for round in ROUNDS for key in round} == set(Round.__struct_encode_fields__)
    assert {key for event in EVENTS.values() for key in event} == set(Event.__struct_fields__)
    odd = {"K": None, "red K": 0, "black K": -1, "Qs": 40, "round wild": 20, "low A": 1, "6": 6}
    changes = {"rounds": ROUNDS, "events": EVENTS, "deal": {"2": 9, "4": 8}, "values": odd, "wild": ["joker", "Jd"]}
    house = keep(home, **changes, wild_limit={"4": 2}, notes="One\n\n</textarea> two")
    sitting = Sitting(home.phone, rules_url(home, f"{house.id}/copy"))
    assert sitting.press("save", {"name": "Copy"}).response.status_code == 303
    assert kept(home)[1].rules == changed(house.rules, {"name": "Copy"})


@pytest.mark.slow
@pytest.mark.parametrize("key", presets())
def test_saving_a_game_untouched_changes_nothing_but_its_name(home, key):
    Sitting(home.phone, rules_url(home, f"from/{key}")).press("save", {"name": "Ours"})
    assert kept(home)[0].rules == read_rules({"preset": key, "name": "Ours"})


def test_only_what_bears_on_the_game_is_asked():
    def asked(key):
        draft = RulesDraft.of(to_document(read_rules(key)), read_rules(key))
        return {setting for setting, question in QUESTIONS.items() if draft.shows(question)}

    assert not asked("gin") & {"buying", "wild_limit", "same_suit_runs", "progress", "late_joiner"}
    assert asked("crummy") >= {"buy_penalty", "wild_limit", "same_suit_runs", "progress"}
    assert not any(setting.startswith("gin.") for setting in asked("crummy"))


@pytest.mark.parametrize(
    "setting",
    [
        *("ace", "run_suits", "set_suits", "contract_sizes", "same_rank_sets", "same_suit_runs", "runs_from_3"),
        *("wild_limit", "wild_limit_lasts", "wild_as_itself", "wild_swap_in_sets"),
    ],
)
def test_the_examples_tell_every_answer_to_a_question_apart(setting):
    answers = offered(setting)
    verdicts = {
        tuple(example.ok for example in examples(setting, read_rules({"preset": "crummy", setting: answer})))
        for answer in answers
    }
    assert len(verdicts) == len(answers)
