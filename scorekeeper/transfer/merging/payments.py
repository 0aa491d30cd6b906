"""Merging two copies' payments."""

from collections import Counter, defaultdict
from collections.abc import Callable

from scorekeeper.rummy.log.wording import amount_words
from scorekeeper.store.families.roster import Roster
from scorekeeper.store.families.settlements import Paid
from scorekeeper.transfer.questions import Clashes

MOST_COMPARED = 200  # payments between two players that only this copy has


def merge_payments(
    mine: dict[str, Paid], theirs: list[Paid], roster: Roster, winnings: Callable[[], Counter[str]], clashes: Clashes
) -> list[Paid]:
    """Return the payments that are new, or newly undone. `winnings` gives each player's, after the import."""
    merged = mine | {paid.id: paid for paid in theirs if paid.id not in mine}
    merged |= {paid.id: merged[paid.id]._replace(undone=True) for paid in theirs if paid.undone}

    def parties(paid: Paid) -> tuple[str, str]:
        return roster.keeper(paid.payer), roster.keeper(paid.payee)

    only_mine, their_ids = defaultdict(list), {paid.id for paid in theirs}
    for paid in mine.values():
        if paid.id not in their_ids and not paid.undone and len({*parties(paid)}) == 2:
            only_mine[parties(paid)].append(paid)
    only_theirs = [paid for paid in theirs if paid.id not in mine and not paid.undone]
    pairs = [(ours, paid) for paid in only_theirs for ours in only_mine[parties(paid)][-MOST_COMPARED:]]
    balances = winnings() if pairs else Counter()
    for paid in merged.values():
        if not paid.undone:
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
    return [paid for id, paid in merged.items() if paid != mine.get(id)]


def _pay(balances: Counter[str], payer: str, payee: str, amount: int) -> None:
    balances[payer] += amount
    balances[payee] -= amount
