"""Merging two copies' payments."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container

from scorekeeper.rummy.log.wording import amount_words
from scorekeeper.store.families.roster import Roster
from scorekeeper.store.games.settlements import Paid
from scorekeeper.transfer.questions import Clashes

MOST_COMPARED = 200  # payments between two players that only this copy has


def merge_payments(mine: dict[str, Paid], theirs: list[Paid], roster: Roster) -> dict[str, Paid]:
    """Return the payments of both copies. One that either has undone is undone."""
    merged = dict(mine)
    for paid in theirs:
        ours = mine.get(paid.id, paid)
        payer, payee = roster.as_entered(ours.payer, paid.payer), roster.as_entered(ours.payee, paid.payee)
        merged[paid.id] = ours._replace(payer=payer, payee=payee, undone=ours.undone or paid.undone)
    return merged


def strike_doubles(
    merged: dict[str, Paid],
    mine: Container[str],
    theirs: Container[str],
    roster: Roster,
    winnings: Callable[[], Counter[str]],
    clashes: Clashes,
) -> None:
    """Ask about payments that each copy may have recorded for itself, where together they overpay a debt."""

    def parties(paid: Paid) -> tuple[str, str]:
        return roster.keeper(paid.payer), roster.keeper(paid.payee)

    standing = [paid for paid in merged.values() if not paid.undone and len({*parties(paid)}) == 2]
    only_mine = defaultdict(list)
    for paid in standing:
        if paid.id not in theirs:
            only_mine[parties(paid)].append(paid)
    only_theirs = (paid for paid in standing if paid.id not in mine)
    pairs = [(ours, paid) for paid in only_theirs for ours in only_mine[parties(paid)][-MOST_COMPARED:]]
    balances = winnings() if pairs else Counter()
    for paid in standing:
        _pay(balances, *parties(paid), paid.amount)

    # How much of each payment could still be another that was recorded twice.
    left = {id: paid.amount for id, paid in merged.items()}
    for ours, paid in sorted(pairs, key=lambda pair: (pair[0].amount != pair[1].amount, pair[0].id, pair[1].id)):
        payer, payee = parties(paid)
        # Every copy strikes out the same one, so that two answers can never strike out both.
        lesser, greater = sorted((ours, paid), key=lambda each: (each.amount, each.id))
        overpaid = balances[payer] > 0 or balances[payee] < 0
        if overpaid and lesser.amount == left[lesser.id] <= left[greater.id]:
            text = f"Did {roster.name(payer)} pay {roster.name(payee)} once or twice?"
            detail = (
                f"Your copy has a payment of {amount_words(ours.amount)}, and the file has one of"
                f" {amount_words(paid.amount)}. Together they are more than was owed."
            )
            answers = {
                "mine": f"Once: {amount_words(greater.amount)} in all",
                "both": f"Twice: {amount_words(ours.amount + paid.amount)} in all",
            }
            if clashes.ask((ours.id, paid.id), text, answers, detail) == "mine":
                merged[lesser.id] = lesser._replace(undone=True)
                _pay(balances, payer, payee, -lesser.amount)
            left[lesser.id], left[greater.id] = 0, left[greater.id] - lesser.amount


def _pay(balances: Counter[str], payer: str, payee: str, amount: int) -> None:
    balances[payer] += amount
    balances[payee] -= amount
