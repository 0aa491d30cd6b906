"""Who is still in, where a high total puts a player out."""

from collections.abc import Collection, Iterable, Mapping

from scorekeeper.rummy.rules.settings import Rules


class KnockOuts:
    def __init__(self, rules: Rules) -> None:
        self.limit, self.rejoin_below = rules.knock_out, rules.rejoin_below
        self.lasted: dict[int, int] = {}  # the last round of each who is out

    def after_round(self, number: int, totals: Mapping[int, int], played: Collection[int]) -> None:
        """Work out who is out after a round. It goes by the totals alone, so an adjustment can let someone back in."""
        if self.limit is not None:
            out = [seat for seat, total in totals.items() if total >= self.limit]
            self.lasted = {seat: number if seat in played else self.lasted.get(seat, number) for seat in out}

    def still_in(self, seats: Iterable[int]) -> list[int]:
        return [seat for seat in seats if seat not in self.lasted]

    def is_decided(self, seats: Iterable[int]) -> bool:
        return bool(self.lasted) and len(self.still_in(seats)) < 2

    def comeback(self, seats: Iterable[int], totals: Mapping[int, int]) -> int | None:
        """Give the total on which someone who is out may come back now, or None if no one may."""
        still_in = [totals[seat] for seat in self.still_in(seats)] if self.lasted else []
        if self.limit is None or self.rejoin_below is None or len(still_in) < 2:
            return None
        return max(still_in) + 1 if max(still_in) < min(self.rejoin_below, self.limit - 1) else None

    def standing(self, seat: int) -> int:
        """Give a number to sort by, lowest first: those still in, and then those who lasted longest."""
        return -self.lasted.get(seat, 10**6)
