import re
from urllib.parse import urlencode

import pytest

from scorekeeper.rummy.rules.document import changed, to_document
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Game
from scorekeeper.store.families.house_rules import save_house
from scorekeeper.store.games.starting import play_again
from tests.cast import text_of
from tests.web.rules.sitting import Sitting, keep, kept, rules_url, worth


@pytest.fixture
def game(home):
    house = keep(home)
    game = home.start(to_document(house.rules), house_rules_id=house.id)
    home.play(game, ["out", "joker K", 15, "A"])
    return game


def edit(home, game, typed):
    return Sitting(home.phone, f"/games/{game.key}/rules/change").press("save", typed).response.location


def confirm(home, url, page=None):
    seen = re.search(r'name="seen" value="(\w+)"', (page or home.phone.get(url)).text)[1]
    return home.phone.send(url, {"seen": seen})


def allow(game, setting="ace", value='"either"', **more):
    return f"/games/{game.key}/rules/allow?{urlencode({'setting': setting, 'value': value, **more})}"


def totals(home, game):
    return list(home.table(game).sheet.totals.values())


def test_a_game_keeps_its_rules_until_the_table_has_seen_the_scores_and_agreed(home, game):
    url = edit(home, game, worth(50, "joker"))
    assert "Bob 25 60 +35 Cy 15 15" in text_of(home.phone.get(url))
    assert totals(home, game) == [0, 25, 15, 15]
    confirm(home, url)
    assert totals(home, game) == [0, 60, 15, 15]


def test_play_again_takes_the_newest_rules_and_the_finished_game_cannot(home, game):
    url = edit(home, game, worth(50, "joker"))
    page = home.phone.get(url)
    home.enter(game, {"ending": "stopped"})
    confirm(home, url, page)
    assert totals(home, game) == [0, 25, 15, 15]
    with home.app.app_context():
        following = play_again(db.session.get_one(Game, game.id))
    assert home.table(following).rules.values["joker"] == 50


def test_rules_that_changed_after_the_preview_are_shown_again_before_they_count(home, game):
    url = edit(home, game, worth(50, "joker"))
    page = home.phone.get(url)
    edit(home, game, worth(100, "joker"))
    assert confirm(home, url, page).status_code == 409
    assert totals(home, game) == [0, 25, 15, 15]


def test_the_preview_names_a_hand_that_the_new_rules_cannot_count(home, game):
    sitting = Sitting(home.phone, f"/games/{game.key}/rules/change")
    url = sitting.press("save", worth(25, "A", suit="red")).response.location
    assert "entered again: Round 1, Dee. Which suit" in text_of(home.phone.get(url))


def test_the_preview_says_when_the_new_rules_would_end_the_game(home, game):
    url = edit(home, game, {"target-pick": "other", "target-other-0-amount": "20"})
    assert "end at once, won by Ann" in text_of(home.phone.get(url))


def test_rules_for_fewer_players_than_are_seated_cannot_be_adopted(home, game):
    url = edit(home, game, {"players-most": "3"})
    assert "needs 2 to 3 players" in text_of(home.phone.get(url))
    assert confirm(home, url).status_code == 422


def test_changing_a_built_in_game_at_the_table_makes_house_rules_for_it(home):
    game = home.start("gin", ["Ann", "Bob"])
    confirm(home, edit(home, game, {"gin_gin_bonus": "20"}))
    assert home.table(game).rules == kept(home)[0].rules
    assert home.table(game).rules.gin.gin_bonus == 20


def test_we_allow_this_asks_once_then_saves_and_adopts(home):
    game = home.start()
    assert "Either Until now: High" in text_of(home.phone.get(allow(game)))
    assert kept(home) == []
    for _ in range(2):
        home.phone.send(allow(game))
    [house] = kept(home)
    assert (house.rules.name, house.rules.ace) == ("Our Crummy Rummy", "either")
    assert home.table(game).rules == house.rules
    assert home.table(game).game.house_rules_id == house.id


def test_we_allow_this_brings_no_other_change_into_the_game(home, game):
    Sitting(home.phone, rules_url(home, f"{kept(home)[0].id}/change")).press("save", worth(50, "joker"))
    home.phone.send(allow(game))
    assert (kept(home)[0].rules.ace, kept(home)[0].rules.values["joker"]) == ("either", 50)
    assert (home.table(game).rules.ace, home.table(game).rules.values["joker"]) == ("either", 15)


def test_a_guest_cannot_change_the_rules(home, game):
    assert home.guest(game).send(allow(game)).status_code == 404


@pytest.mark.parametrize(("back", "followed"), [("/x?y=1", True), ("//x.test", False), ("/\\x.test", False)])
def test_we_allow_this_goes_back_only_to_a_page_of_ours(home, game, back, followed):
    assert home.phone.send(allow(game, back=back)).location == (back if followed else f"/games/{game.key}")


@pytest.mark.parametrize(("setting", "value"), [("nope", "1"), ("ace", "either"), ("ace", '"top"'), ("set_min", "99")])
def test_a_broken_link_changes_nothing(home, game, setting, value):
    before = kept(home)
    assert home.phone.send(allow(game, setting, value)).status_code in (400, 422)
    assert kept(home) == before


@pytest.mark.parametrize(
    ("saved", "setting", "value", "stays"),
    [
        ({"ace": "wrap"}, "ace", '"either"', "wrap"),
        ({"run_min": 2}, "run_min", "3", 2),
        ({"wild": ["red 3"]}, "wild", '["joker", "2"]', ("2", "red 3")),
    ],
)
def test_a_game_on_older_rules_takes_nothing_away_from_the_familys(home, saved, setting, value, stays):
    house = keep(home, wild=["joker"])
    game = home.start(to_document(house.rules), house_rules_id=house.id)
    with home.app.app_context():
        save_house(home.family.id, house.id, house.rules, changed(house.rules, saved))
    home.phone.send(allow(game, setting, value))
    assert getattr(kept(home)[0].rules, setting) == stays
    assert getattr(home.table(game).rules, setting) != getattr(house.rules, setting)


@pytest.mark.parametrize(
    ("chosen", "names"), [("", {"Our Crummy Rummy": 3}), ("new", {"Our Crummy Rummy": 3, "Our Crummy Rummy 2": 4})]
)
def test_a_built_in_game_offers_to_add_to_the_familys_version(home, chosen, names):
    keep(home, name="Our Crummy Rummy", run_min=3)
    game = home.start()
    page = text_of(home.phone.get(allow(game)))
    assert "Add to “Our Crummy Rummy”" in page and "Start “Our Crummy Rummy 2”" in page
    home.phone.send(allow(game), {"house": chosen})
    assert {house.rules.name: house.rules.run_min for house in kept(home)} == names
    assert [house.rules.name for house in kept(home) if house.rules.ace == "either"] == [home.table(game).rules.name]
    assert home.table(game).rules.run_min == 4


def test_the_log_says_what_each_change_of_rules_changed(home, game):
    home.phone.send(allow(game))
    home.phone.send(allow(game, "run_min", "3"))
    log = text_of(home.phone.get(f"/games/{game.key}/log"))
    assert "Cabin rules, changing the ace" in log and "Cabin rules, changing the shortest run" in log


def test_the_preview_says_why_a_higher_pool_needs_a_hand_from_someone_who_was_out(home):
    house = keep(home, "indian-pool")
    game = home.start(to_document(house.rules), house_rules_id=house.id)
    home.play(game, ["out", 60, 5, 5], ["out", 60, 5, 5], ["out", None, 5, 5])
    url = edit(home, game, {"knock_out-other": "201"})
    assert "Round 3, Bob. They were not dealt in" in text_of(home.phone.get(url))


def test_undoing_we_allow_this_takes_the_rule_out_of_the_familys_rules_too(home):
    house = keep(home, wild_swap="jokers")
    game = home.start(to_document(house.rules), house_rules_id=house.id)
    home.phone.send(f"/games/{game.key}/rules/allow?setting=ace&value=%22either%22")
    assert kept(home)[0].rules.ace == "either"
    home.phone.send(f"/games/{game.key}/entries", {"id": "undo-it-now", "undoes": home.table(game).log.entries[-1].key})
    assert kept(home)[0].rules == home.table(game).rules == house.rules


def test_undoing_the_first_we_allow_this_leaves_no_news_of_changed_rules(home):
    game = home.start()
    home.phone.send(allow(game))
    home.phone.send(f"/games/{game.key}/entries", {"id": "undo-it-now", "undoes": home.table(game).log.entries[-1].key})
    assert (kept(home)[0].rules.name, home.table(game).rules.name) == ("Our Crummy Rummy", "Crummy Rummy")
    assert "Our rules have changed" not in text_of(home.phone.get(f"/games/{game.key}"))


def undo_the_last(home, game):
    key = next(iter(home.table(game).log.undoable()))
    home.phone.send(f"/games/{game.key}/entries", {"id": f"undo-{key}", "undoes": key})


@pytest.mark.parametrize("chosen", ["", "new"])
def test_undoing_we_allow_this_makes_a_built_in_game_built_in_again(home, chosen):
    keep(home, run_min=3)
    game = home.start()
    built_in = home.table(game).rules
    home.phone.send(allow(game), {"house": chosen})
    home.phone.send(allow(game, "wild_limit", '"unlimited"'))
    undo_the_last(home, game)
    assert home.table(game).game.house_rules_id
    undo_the_last(home, game)
    assert home.table(game).game.house_rules_id is None
    assert "Our rules have changed" not in text_of(home.phone.get(f"/games/{game.key}"))
    home.enter(game, {"ending": "stopped"})
    with home.app.app_context():
        following = play_again(db.session.get_one(Game, game.id))
    assert home.table(following).rules == built_in


def test_undoing_we_allow_this_leaves_a_game_of_house_rules_with_them(home, game):
    home.phone.send(allow(game))
    undo_the_last(home, game)
    assert home.table(game).game.house_rules_id == kept(home)[0].id


def test_we_allow_this_can_be_for_this_round_only(home, game):
    assert "Allow it in this round only" in text_of(home.phone.get(allow(game, step=2)))
    for _ in range(2):
        home.phone.send(allow(game, step=2, only=1))
    rules = home.table(game).rules
    assert [rules.in_force(round).ace for round in rules.rounds[:3]] == ["high", "either", "high"]
    assert kept(home)[0].rules == rules


def test_allowing_what_a_rounds_own_rule_bars_changes_that_rule(home):
    game = home.start("carioca")
    home.phone.send(allow(game, "wild_limit", "1", step=10))
    assert [round.excepted for round in home.table(game).rules.rounds[8:]] == [{"run_suits": "any"}, {}]


@pytest.mark.parametrize(
    ("setting", "first", "stale", "stays"),
    [("ace", '"wrap"', '"either"', "wrap"), ("wild_limit", '"unlimited"', "3", "unlimited")],
)
def test_we_allow_this_from_a_stale_page_takes_away_nothing_allowed_since(home, game, setting, first, stale, stays):
    for value in (first, stale):
        home.phone.send(allow(game, setting, value))
    assert getattr(home.table(game).rules, setting) == getattr(kept(home)[0].rules, setting) == stays


@pytest.mark.parametrize("only", [{}, {"only": 1}])
@pytest.mark.parametrize(
    ("setting", "value", "shown"),
    [
        ("run_suits", '"any"', "May an escala mix suits? Yes Until now: No"),
        ("wilds_touch", '"sets_only"', "Only in a trio Until now: Never"),
        ("contract_sizes", '"at_least"', "for a trio of 3"),
    ],
)
def test_we_allow_this_shows_the_one_rule_in_the_houses_own_words(home, setting, value, shown, only):
    game = home.start({"preset": "carioca", "wilds_touch": "nowhere"})
    page = text_of(home.phone.get(allow(game, setting, value, step=2, **only)))
    assert shown in page and ("This is for round 2 only." if only else "This is for every round.") in page
    assert not re.search(r"\b(run|set)s?\b", page)


@pytest.mark.parametrize(("own", "said"), [(300, "keeps its own target of 300"), (0, "goes on with no target")])
def test_the_preview_says_that_a_game_keeps_its_own_target(home, own, said):
    game = home.start("500", target=own)
    url = edit(home, game, {"target-other-0-amount": "1000"})
    page = text_of(home.phone.get(url))
    assert said in page and "Until now" not in page
    confirm(home, url)
    assert home.table(game).sheet.target == (own or None)
