import pytest

from scorekeeper.rummy.errors import SettingsError
from scorekeeper.rummy.playability import refusals, warnings
from scorekeeper.rummy.rules.document import changed, read_rules
from scorekeeper.rummy.rules.presets import presets


@pytest.mark.parametrize("game", presets().values(), ids=list(presets()))
def test_no_built_in_game_or_known_variant_draws_a_refusal_or_a_warning(game):
    for rules in (game.rules, *(changed(game.rules, variant.changes) for variant in game.variants)):
        assert (refusals(rules), warnings(rules)) == ((), [])


def only(contract):
    return [{"deal": 7, "contract": contract}]


@pytest.mark.parametrize(
    ("preset", "changes", "setting", "says"),
    [
        ("crummy", {"decks": 1}, "rounds", "13 each for 5 players"),
        ("basic", {"players": [2, 9]}, "deal", "6 each for 9 players"),
        ("basic", {"deal": None}, "deal", "how many cards"),
        ("crummy", {"rounds": [{"deal": 7}, {"contract": "S3"}]}, "rounds", "Round 2 needs a number"),
        ("crummy", {"progress": "each_player"}, "deal", "the same deal"),
        ("three-thirteen", {"progress": "each_player", "deal": 7}, "progress", "round 1 has none"),
        ("twelve-step", {"rounds": [{"contract": "S3", "wild_rank": "3"}]}, "progress", "its own wild"),
        ("twelve-step", {"set_suits": "distinct"}, "rounds", "round 9’s contract: it has a set of 5"),
        ("crummy", {"rounds": only("R14")}, "rounds", "a run has 13 cards at most"),
        ("crummy", {"rounds": only("R3 R3 R3 R3 R3")}, "rounds", "only four suits"),
        ("crummy", {"rounds": only("S9")}, "rounds", "aren’t there in one deck with 2 jokers"),
        ("crummy", {"min_naturals": 4}, "rounds", "4 real cards"),
        ("basic", {"run_min": 14}, "run_min", "the longest has 13"),
        ("basic", {"wild": list("A23456789TJQK")}, "wild", "Every card"),
    ],
)
def test_rules_that_would_stop_a_real_game_are_refused_with_the_reason(preset, changes, setting, says):
    problem = refusals(read_rules({"preset": preset, **changes}))[0]
    assert problem.setting == setting
    assert says in problem.message


def test_a_contract_that_just_fits_the_decks_is_allowed():
    assert refusals(read_rules({"preset": "crummy", "rounds": only("S8")})) == ()


@pytest.mark.parametrize(
    ("preset", "changes", "says"),
    [
        ("crummy", {"wild": ["2"]}, "aren’t wild"),
        ("crummy", {"jokers": 0}, "none in the pack"),
        ("crummy", {"wild": ["joker", *"23456"]}, "a third"),
        ("crummy", {"wild_limit": 0}, "no meld"),
        ("crummy", {"deal": 11}, "never dealt"),
        ("crummy", {"target": 200}, "before its last round"),
        ("crummy", {"values": {"K": -10}}, "less than nothing"),
        ("crummy", {"values": {"round wild": 20}}, "no round has"),
        ("crummy", {"buying": False, "rounds": only("R5 R5")}, "holds 8 at most"),
        ("crummy", {"rounds": [{"deal": 7, "all_cards": True}]}, "has no contract"),
        ("crummy", {"events": {"x": {"label": "Oops"}}}, "changes no one’s score"),
        ("crummy", {"events": {"x": {"label": "Out", "points": 10, "when": "out"}}}, "punishes"),
        ("500", {"events": {"x": {"label": "Out", "points": -10, "when": "out"}}}, "punishes"),
        ("basic", {"players": [2, 8]}, "only 4 cards are left"),
    ],
)
def test_rules_that_are_merely_odd_get_a_warning_and_no_refusal(preset, changes, says):
    rules = read_rules({"preset": preset, **changes})
    [warning] = warnings(rules)
    assert says in warning.message
    assert refusals(rules) == ()


@pytest.mark.parametrize(
    ("preset", "changes", "setting"),
    [
        ("basic", {"knock_out": 101}, "knock_out"),
        ("crummy", {"run_min": None}, "run_min"),
        ("indian-pool", {"run_min": None}, "run_min"),
        ("indian-pool", {"hand_cap": 0}, "hand_cap"),
        ("phase-10", {"wild": ["skip"]}, "wild"),
        ("five-crowns", {"set_suits": "distinct", "set_min": 6}, "set_min"),
        ("five-crowns", {"rounds": [{"deal": 3, "wild_rank": "2"}]}, "rounds"),
        ("hand-and-foot", {"decks": 1, "second_hand_size": 20}, "deal"),
        ("canasta", {"opening": {"lots": 50}}, "opening"),
        ("canasta", {"own_words": {"deuce": "duck"}}, "own_words"),
    ],
)
def test_later_settings_that_cannot_work_together_are_refused_everywhere(preset, changes, setting):
    with pytest.raises(SettingsError) as refused:
        read_rules({"preset": preset, **changes})
    assert refused.value.setting == setting


@pytest.mark.parametrize(
    ("preset", "changes", "setting"),
    [
        ("indian-pool", {"knock_out": None}, "rejoin_below"),
        ("indian-pool", {"runs_needed": 5}, "runs_needed"),
        ("canasta", {"never_melded": ["2"]}, "never_melded"),
        ("plain", {"tie": "play_off"}, "tie"),
    ],
)
def test_later_settings_that_no_family_could_play_are_not_saved(preset, changes, setting):
    assert [problem.setting for problem in refusals(read_rules({"preset": preset, **changes}))] == [setting]
