from scorekeeper.rummy.rules.differences import Difference, differences, what_changed
from scorekeeper.rummy.rules.document import changed, from_document, read_rules
from scorekeeper.rummy.rules.merging import merge

KALOOKI = read_rules("kalooki")


def test_a_new_name_is_no_difference():
    assert differences(changed(KALOOKI, {"name": "Ours"})) == []


def test_each_card_value_is_a_difference_of_its_own():
    rules = changed(KALOOKI, {"ace": "high", "values": {"joker": 25, "red A": None}})
    assert differences(rules) == [
        Difference("values", "joker", 50, 25),
        Difference("values", "red A", 1, None),
        Difference("ace", None, "either", "high"),
    ]


def test_two_peoples_changes_to_different_things_are_both_kept():
    mine = {"ace": "high", "values": {"joker": 25}}
    theirs = {"name": "Ours", "values": {"red A": None}, "events": {"slow": {"label": "Slow", "points": 5}}}
    document, clashes = merge(KALOOKI, changed(KALOOKI, mine), changed(KALOOKI, theirs))
    assert from_document(document) == changed(changed(KALOOKI, mine), theirs)
    assert clashes == []


def test_two_different_changes_to_one_thing_clash():
    mine, theirs = changed(KALOOKI, {"values": {"red A": None}}), changed(KALOOKI, {"values": {"red A": 5}})
    document, clashes = merge(KALOOKI, mine, theirs)
    assert from_document(document) == mine
    assert clashes == [Difference("values", "red A", 5, None)]


def test_the_same_change_made_twice_is_no_clash():
    both = changed(KALOOKI, {"ace": "wrap"})
    assert merge(KALOOKI, both, both)[1] == []


def test_where_two_people_write_notes_both_are_kept():
    base = changed(KALOOKI, {"notes": "No phones."})
    mine, theirs = (changed(base, {"notes": f"No phones.\n{more}"}) for more in ("Loser washes up.", "Nana cuts."))
    assert merge(base, mine, theirs)[0]["notes"] == "No phones.\nNana cuts.\nLoser washes up."


def test_what_changed_is_said_in_a_few_words():
    ours = {"preset": "crummy", "ace": "low", "values": {"3": 1, "4": 1}}
    assert what_changed(read_rules(ours)) == "card values and the ace"
    assert what_changed(read_rules(ours | {"tie": "play_on", "run_min": 3})) == "card values, ties and 2 more"
