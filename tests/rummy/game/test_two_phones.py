"""Phone B sends what it meant while it was out of touch, after phone A has had its say."""

import random
from copy import copy
from itertools import product

import pytest

from scorekeeper.rummy.log.actions import CountHand, Cut, MarkDown, MissRound, SetEvents, Several, SitOut, Undo, WentOut
from scorekeeper.rummy.log.conflicts import Conflict
from scorekeeper.rummy.log.entries import Write
from scorekeeper.rummy.log.slots import Slot
from scorekeeper.rummy.sheet import Hand
from tests.rummy.game.evening import ANN, BOB, CAT, DAN, Evening


def bob(held):
    return CountHand(1, BOB, None if held is None else Hand(held))


def cat(held, made):
    return Several((CountHand(1, CAT, Hand(held)), MarkDown(1, CAT, made)))


def buttons(conflict):
    return conflict.theirs.words, conflict.mine.words


@pytest.fixture
def evening():
    return Evening("twelve-step", 3).do(WentOut(1, ANN))


@pytest.fixture
def b_sends(evening):
    seen = evening.seen()
    return lambda action, key="from-b", **more: evening.send(action, key, seen=seen, sure=True, **more)


@pytest.mark.parametrize(("side", "total"), [("theirs", 40), ("mine", 30)])
def test_a_hand_that_was_corrected_on_the_way_is_one_question(evening, b_sends, side, total):
    evening.do(bob(40))
    conflict = b_sends(bob(30), instead_of=frozenset({"first-try"}))
    assert buttons(conflict) == ("Bob 40", "Bob 30")
    b_sends(bob(30), instead_of=frozenset({"first-try"}), choice=getattr(conflict, side).choice)
    assert (b_sends(bob(25), "first-try"), evening.sheet.totals[BOB]) == ([], total)


def test_a_phone_never_disagrees_with_its_own_earlier_try(evening, b_sends):
    b_sends(bob(25), "first-try")
    b_sends(bob(30), instead_of=frozenset({"first-try"}))
    assert evening.sheet.totals[BOB] == 30


@pytest.mark.parametrize("side", ["theirs", "mine"])
def test_the_question_follows_a_later_change(evening, b_sends, side):
    evening.do(bob(75))
    choice = getattr(b_sends(bob(65)), side).choice
    evening.do(bob(70))
    assert buttons(b_sends(bob(65), choice=choice)) == ("Bob 70", "Bob 65")


def test_keeping_theirs_never_stores_mine(evening, b_sends):
    evening.do(bob(75))
    choice = b_sends(bob(65)).theirs.choice
    evening.undo()
    assert buttons(b_sends(bob(65), choice=choice)) == ("Bob blank", "Bob 65")


def test_a_hand_and_its_contract_are_one_question(evening, b_sends):
    evening.do(cat(40, True))
    conflict = b_sends(cat(25, False))
    assert buttons(conflict) == ("Cat 40, made", "Cat 25, missed")
    b_sends(cat(25, False), choice=conflict.mine.choice)
    assert (evening.sheet.totals[CAT], evening.sheet.current.cells[CAT].made) == (25, False)


def test_keeping_their_contract_keeps_my_score_where_they_gave_none(evening, b_sends):
    evening.do(MarkDown(1, CAT, True))
    conflict = b_sends(cat(25, False))
    assert buttons(conflict) == ("Cat 25, made", "Cat 25, missed")
    b_sends(cat(25, False), choice=conflict.theirs.choice)
    assert (evening.sheet.totals[CAT], evening.sheet.current.cells[CAT].made) == (25, True)


def test_each_phone_may_correct_its_own_half_of_a_hand(evening):
    seen = evening.do(cat(40, False)).seen()
    evening.do(MarkDown(1, CAT, True)).do(CountHand(1, CAT, Hand(25)), seen=seen)
    assert (evening.sheet.totals[CAT], evening.sheet.current.cells[CAT].made) == (25, True)


@pytest.mark.parametrize(("side", "total"), [("theirs", 20), ("mine", 30)])
def test_an_old_score_that_is_sent_with_a_new_contract_is_asked_about(evening, side, total):
    seen = evening.do(cat(30, False)).seen()
    conflict = evening.do(cat(20, False)).send(cat(30, True), "late", seen=seen, sure=True)
    assert buttons(conflict) == ("Cat 20, made", "Cat 30, made")
    evening.do(cat(30, True), seen=seen, choice=getattr(conflict, side).choice)
    assert (evening.sheet.totals[CAT], evening.sheet.current.cells[CAT].made) == (total, True)


def test_an_entry_that_was_undone_before_it_arrived_asks_nothing_and_never_counts(evening, b_sends):
    evening.do(bob(20))
    assert not isinstance(b_sends(Undo("first-try")), Conflict)
    assert (evening.undo().sheet.totals[BOB], b_sends(bob(95), "first-try"), evening.sheet.totals[BOB]) == (0, [], 0)


def test_cards_agree_with_their_total_and_one_undo_takes_the_score_away(evening, b_sends):
    evening.do(bob(15))
    assert not isinstance(b_sends(bob("K 5")), Conflict)
    assert not evening.log.is_corrected(Slot("hand", 1, BOB))
    assert evening.undo().sheet.current.cells[BOB].wanted


def test_an_undo_is_refused_once_its_value_has_been_changed(evening):
    evening.send(bob(20), "first", sure=True)
    assert evening.do(bob(25)).send(Undo("first")).message.endswith("changed since: Bob 25.")


def test_a_score_that_is_typed_back_over_a_correction_is_asked_about(evening):
    seen = evening.do(cat(30, False)).seen()
    conflict = evening.do(cat(20, False)).send(cat(30, False), seen=seen, sure=True)
    assert buttons(conflict) == ("Cat 20, missed", "Cat 30, missed")


def test_taking_off_a_bonus_that_another_phone_has_just_added_is_asked_about():
    evening = Evening("canasta", 2).do(WentOut(1, ANN))
    seen = evening.seen()
    evening.do(SetEvents(1, BOB, (next(iter(evening.log.rules.events)),)))
    counted = Several((CountHand(1, BOB, Hand(20, 200)), SetEvents(1, BOB, ())))
    assert isinstance(evening.send(counted, seen=seen, sure=True), Conflict)


@pytest.mark.parametrize(("side", "total"), [("theirs", 180), ("mine", 580)])
def test_a_bonus_that_another_phone_took_off_does_not_come_back_unasked(side, total):
    def counted(*events):
        return Several((CountHand(1, BOB, Hand(20, 200)), SetEvents(1, BOB, events)))

    evening = Evening("canasta", 2).do(WentOut(1, ANN)).do(counted("red_three"))
    seen, late = evening.seen(), counted("red_three", "mixed")
    conflict = evening.do(counted()).send(late, "late", seen=seen, sure=True)
    assert isinstance(conflict, Conflict)
    evening.send(late, "late", seen=seen, sure=True, choice=getattr(conflict, side).choice)
    assert evening.sheet.totals[BOB] == total


def test_a_hand_that_another_phone_blanked_does_not_come_back_unasked(evening):
    seen = evening.do(cat(30, False)).seen()
    conflict = evening.do(CountHand(1, CAT, None)).send(cat(30, True), seen=seen, sure=True)
    assert buttons(conflict) == ("Cat blank, made", "Cat 30, made")


def test_a_new_count_of_a_hand_that_another_phone_took_back_is_asked_about(evening):
    seen = evening.do(cat(30, True)).seen()
    conflict = evening.undo().send(cat(35, True), seen=seen, sure=True)
    assert buttons(conflict) == ("Cat blank", "Cat 35, made")
    evening.do(cat(35, True), seen=seen, choice=conflict.mine.choice)
    assert (evening.sheet.totals[CAT], evening.sheet.current.cells[CAT].made) == (35, True)


SWAP = CountHand(1, CAT, Hand(30)), CountHand(1, BOB, Hand(60))


def two_hands(cat_made):
    hands = CountHand(1, BOB, Hand(30)), MarkDown(1, BOB, True), CountHand(1, CAT, Hand(60)), MarkDown(1, CAT, cat_made)
    return Evening("phase-10", 3).do(WentOut(1, ANN)).do(Several(hands), sure=True)


@pytest.mark.parametrize("side", ["mine", "theirs"])
@pytest.mark.parametrize(
    ("cat_made", "contracts", "correction"),
    [
        (True, (), MarkDown(1, CAT, False)),
        (False, (MarkDown(1, CAT, True), MarkDown(1, BOB, False)), MarkDown(1, BOB, False)),
        (True, (), CountHand(1, BOB, Hand(60))),
    ],
)
def test_a_swap_of_hands_that_another_phone_has_corrected_is_asked_about(cat_made, contracts, correction, side):
    def hands(evening):
        return [(cell.score, cell.made) for cell in evening.sheet.rows[0].cells.values()]

    evening, swap = two_hands(cat_made), Several((*SWAP, *contracts))
    seen = evening.seen()
    due = {"mine": hands(two_hands(cat_made).do(swap, sure=True)), "theirs": hands(evening.do(correction, sure=True))}
    conflict = evening.send(swap, "late", seen=seen, sure=True)
    assert isinstance(conflict, Conflict)
    evening.send(swap, "late", seen=seen, sure=True, choice=getattr(conflict, side).choice)
    assert hands(evening) == due[side]


@pytest.mark.parametrize("seed", range(3))
def test_among_swaps_and_counts_an_unseen_hand_is_replaced_only_as_the_buttons_say(seed):
    luck = random.Random(seed)

    def hands():
        return {seat: evening.log.facts.get(Slot("hand", 1, seat)) for seat in (BOB, CAT, DAN)}

    def said(seat, hand):
        return f"{evening.log.names[seat]} {hand.held if hand else 'blank'}"

    def swap_or_count(shown):
        one, other = luck.sample(sorted(shown), 2)
        swap = Several((CountHand(1, one, shown[other]), CountHand(1, other, shown[one])))
        return luck.choice([swap, CountHand(1, one, Hand(luck.randrange(5, 40, 5)))])

    for _ in range(100):
        evening = Evening().play(["out", 30, 10, luck.choice([None, 20])])
        seen, saw, choice, labels = evening.seen(), hands(), "", None
        mine = swap_or_count(saw)
        while True:
            if luck.random() < 0.6:  # the other phone gets in first, or while the question is on the screen
                evening.do(swap_or_count(hands()))
            before, outcome = hands(), evening.send(mine, "late", seen=seen, sure=True, choice=choice)
            if not isinstance(outcome, Conflict):
                break
            tapped, choice = luck.choice([outcome.mine, outcome.theirs])
            labels = outcome.theirs.words.split(", "), tapped.split(", ")
        assert isinstance(outcome, list)
        for seat, hand in hands().items():
            if before[seat] not in (hand, saw[seat]):
                assert said(seat, before[seat]) in labels[0] and said(seat, hand) in labels[1]


def test_two_phones_that_make_the_same_swap_agree():
    evening = two_hands(True)
    seen = evening.seen()
    evening.do(Several(SWAP), sure=True).do(Several(SWAP), seen=seen, sure=True)
    assert (evening.sheet.totals[BOB], evening.sheet.totals[CAT]) == (60, 30)


def test_missing_a_round_does_not_take_away_a_drop():
    evening = Evening("indian-pool", 3).do(SetEvents(1, BOB, ("drop",)))
    assert "already been scored" in evening.send(MissRound(1, BOB)).message


@pytest.mark.parametrize("side", ["theirs", "mine"])
@pytest.mark.parametrize("they_dropped", [False, True])
def test_a_drop_and_sitting_out_from_two_phones_are_asked_about(they_dropped, side):
    evening = Evening("indian-pool", 3).do(WentOut(1, ANN)).do(CountHand(1, CAT, Hand(10)))
    seen, drop, sit_out = evening.seen(), SetEvents(1, BOB, ("drop",)), SitOut(1, BOB)
    theirs, mine = (drop, sit_out) if they_dropped else (sit_out, drop)
    conflict = evening.do(theirs).send(mine, "late", seen=seen, sure=True)
    words, choice = getattr(conflict, side)
    evening.send(mine, "late", seen=seen, sure=True, choice=choice)
    drop_stands = they_dropped == (side == "theirs")
    assert ("First drop" in words, "sat out" in words) == (drop_stands, not drop_stands)
    assert evening.sheet.totals[BOB] == (20 if drop_stands else 10)
    assert bool(evening.log.facts.get(Slot("events", 1, BOB))) == drop_stands


def test_two_equal_corrections_are_not_taken_for_a_swap():
    evening = Evening("liverpool", 3).do(WentOut(1, ANN), bob(30), CountHand(1, CAT, Hand(60)))
    seen = evening.seen()
    evening.do(SetEvents(1, BOB, (next(iter(evening.log.rules.events)),)))
    evening.do(Several((bob(60), CountHand(1, CAT, Hand(45)))), seen=seen)
    assert [cell.held for cell in evening.sheet.rows[0].cells.values()] == [0, 60, 45]
    assert evening.sheet.rows[0].cells[BOB].events


def test_keeping_their_word_on_who_went_out_does_not_sit_that_player_out():
    evening = Evening()
    seen = evening.seen()
    conflict = evening.do(WentOut(1, BOB)).send(SitOut(1, BOB), seen=seen)
    evening.do(SitOut(1, BOB), seen=seen, choice=conflict.theirs.choice)
    assert (evening.sheet.current.out, evening.sheet.current.cells[BOB].sat_out) == (BOB, False)


def saved(seat, hand, *events):
    """A hand as the pad sends it, which names no bonuses if it has none."""
    return Several((CountHand(1, seat, hand), *([SetEvents(1, seat, events)] if events else [])))


# In each game, different things that can be said of one hand.
ACCOUNTS = {
    "gin": [saved(ANN, Hand(0)), saved(ANN, Hand(0), "big_gin"), saved(ANN, Hand(5))],
    "indian-pool": [bob(35), bob(20), SetEvents(1, BOB, ("drop",)), SitOut(1, BOB)],
    "canasta": [saved(BOB, Hand(20, 200), *events) for events in ((), ("mixed",), ("mixed", "mixed"))],
    "twelve-step": [cat(30, True), cat(30, False), cat(25, True)],
}


def round_begun(preset):
    return Evening(preset, 2 if preset == "gin" else 3).do(WentOut(1, ANN))


@pytest.mark.parametrize("preset", ACCOUNTS)
def test_two_accounts_of_a_hand_agree_or_else_the_one_that_is_chosen_stands_whole(preset):
    for theirs, mine in product(ACCOUNTS[preset], repeat=2):
        evening = round_begun(preset)
        seen = evening.seen()
        outcome = evening.do(theirs).send(mine, seen=seen, sure=True)
        assert isinstance(outcome, Conflict) == (theirs != mine)
        for option, chosen in ((outcome.theirs, theirs), (outcome.mine, mine)) if theirs != mine else ():
            settled = copy(evening).do(mine, seen=seen, choice=option.choice)
            assert settled.sheet == round_begun(preset).do(chosen).sheet


@pytest.mark.parametrize("preset", ACCOUNTS)
def test_two_phones_that_count_different_hands_are_asked_nothing(preset):
    other = saved(BOB if preset in ("gin", "twelve-step") else CAT, Hand(20, 50 if preset == "canasta" else None))
    for account in ACCOUNTS[preset]:
        for first, second in ((account, other), (other, account)):
            evening = round_begun(preset)
            seen = evening.seen()
            assert evening.do(first).do(second, seen=seen).sheet == round_begun(preset).do(first, second).sheet


def test_who_went_out_may_be_said_again_after_another_phone_took_it_back(evening, b_sends):
    evening.undo()
    b_sends(WentOut(1, BOB))
    assert evening.sheet.current.out == BOB


def send_in_turn(evening, seen, *actions):
    """Send a phone's waiting actions, each made on top of those before it, and give the last answer."""
    for action in actions:
        key = evening.new_key()
        outcome, seen = evening.send(action, key, seen=seen, sure=True), seen | {key}
    return outcome


@pytest.mark.parametrize("times", [1, 2])
@pytest.mark.parametrize("preset", ACCOUNTS)
def test_a_phone_that_agrees_unawares_and_then_changes_its_mind_is_asked(preset, times):
    first, *_, second = ACCOUNTS[preset]
    evening = round_begun(preset)
    seen = evening.seen()
    due = evening.do(first).sheet
    assert isinstance(send_in_turn(evening, seen, *[first] * times, second), Conflict)
    assert evening.sheet == due


def test_a_phone_that_agreed_may_correct_the_hand_once_it_has_heard(evening, b_sends):
    evening.do(bob(30))
    b_sends(bob(30))
    evening.do(bob(35), seen=frozenset(evening.log.key_in(Slot("hand", 1, BOB)).split()))
    assert evening.sheet.totals[BOB] == 35
    assert [evening.undo().sheet.totals[BOB] for _ in range(2)] == [30, 0]


def test_taking_back_an_agreement_leaves_the_other_phones_hand(evening, b_sends):
    evening.do(bob(15))
    b_sends(bob("K 5"))
    assert evening.do(Undo("from-b")).sheet.totals[BOB] == 15


def test_a_correction_keeps_the_counters_that_both_phones_entered():
    evening, counted, corrected = round_begun("canasta"), saved(BOB, Hand(20, 200), "mixed"), saved(BOB, Hand(20, 250))
    seen = evening.seen()
    evening.do(counted).send(counted, "first", seen=seen, sure=True)
    conflict = evening.send(corrected, seen=seen | {"first"}, sure=True)
    evening.do(corrected, seen=seen | {"first"}, choice=conflict.mine.choice)
    assert evening.sheet.totals[BOB] == 530


def test_cards_that_agree_with_a_total_follow_a_change_of_the_cut():
    evening = round_begun("indian-pool")
    seen = evening.seen()
    evening.do(Cut(1, "8"), bob(27)).send(bob("7 K Q"), "cards", seen=seen, sure=True)
    assert isinstance(evening.send(bob(30), seen=seen | {"cards"}, sure=True), Conflict)
    assert evening.do(Cut(1, "7")).sheet.totals[BOB] == 20


def test_an_undo_is_refused_once_another_part_of_its_hand_has_been_changed():
    evening = two_hands(True)
    evening.send(Several(SWAP), "swap", sure=True)
    assert evening.do(MarkDown(1, CAT, False)).send(Undo("swap")).reason == "stale"
    assert evening.undo().do(Undo("swap")).sheet == two_hands(True).sheet


def test_an_undo_is_refused_under_changes_that_came_back_to_its_value(evening):
    evening.send(bob(10), "first", sure=True)
    assert evening.do(bob(15), bob(10)).send(Undo("first")).reason == "stale"
    assert [evening.undo().sheet.totals[BOB] for _ in range(3)] == [15, 10, 0]


def test_undo_goes_on_in_a_stored_log_where_an_action_was_undone_from_under_others(evening):
    evening.send(bob(10), "first", sure=True)
    evening.do(bob(15), bob(10))
    evening.log = evening.log.written(Write("undoing", {Slot("hand", 1, BOB): None}, undoes="first"))
    assert [evening.undo().sheet.totals[BOB] for _ in range(2)] == [15, 0]
    assert evening.undo().sheet.current.out is None


@pytest.mark.parametrize("their_out", [BOB, CAT])
def test_changing_who_went_out_does_not_blank_a_hand_that_another_phone_has_saved_again(their_out):
    ann = CountHand(1, ANN, Hand(25))
    evening = Evening("crummy", 3).do(ann, WentOut(1, ANN))
    seen, late = evening.seen(), Several((WentOut(1, BOB), CountHand(1, ANN, None)))
    conflict = evening.do(WentOut(1, their_out), ann).send(late, seen=seen, sure=True)
    assert conflict.theirs.words.endswith("Ann 25")
    assert evening.do(late, seen=seen, choice=conflict.theirs.choice).sheet.totals[ANN] == 25
