"""Going down the sheet round by round: totals, contracts, the deal and the end."""

from scorekeeper.rummy.rules.settings import Round, Rules, by_count

from .facts import NO_ONE, Game, Paper, Played
from .rounds import events_earned, score_round
from .scoring import scoring_of
from .seating import cost_of_absence, going_left, latecomers_start, next_dealer
from .sheet import Bonus, Cell, Row, Sheet


def make_sheet(rules: Rules, game: Game) -> Sheet:
    """Scores, totals, dealers, contracts and winners. Whatever was entered, it answers: see `Cell.problem`."""
    return _Totaller(rules, game).sheet()


class _Totaller:
    def __init__(self, rules: Rules, game: Game) -> None:
        self.rules, self.game, self.scoring = rules, game, scoring_of(rules)
        self.paper = paper = game.paper or Paper({})
        self.each_player = rules.progress == "each_player"
        self.copied = game.ending == "paper"
        self.seats = game.seats
        self.totals = {seat: paper.totals.get(seat, 0) for seat in game.seats}
        self.shown = self.step = paper.rounds + 1
        self.steps = {seat: paper.steps.get(seat, 1) if self.each_player else self.step for seat in game.seats}
        self.rows: list[Row] = []
        self.unfinished: list[Row] = []
        self.current: Row | None = None
        self.reached = max(
            (number for number, played in game.rounds.items() if played.begun or played.dealt), default=0
        )
        self.played_out = self.tied = False
        usual = None if rules.target is None else by_count(rules.target, len(game.seats))
        self.target = (usual if game.target is None else game.target) or None

    def sheet(self) -> Sheet:
        last = max([self.reached, *(number for number, played in self.game.rounds.items() if played.adjustments)])
        self.played_out = bool(self.paper.totals) and self._has_ended()
        while len(self.rows) < last or self._goes_on():
            number = len(self.rows) + 1
            self._add_row(number, self.game.rounds.get(number) or Played())

        places = self._places()
        bonuses: tuple[Bonus, ...] = ()
        ending = "played" if self.played_out and self.game.ending != "abandoned" else self.game.ending
        if ending == "played" and (self.target is None or self._target_reached()):
            done, winners = [row for row in self.rows if row.state == "done"], [s for s in places if places[s] == 1]
            bonuses = self.scoring.end_bonuses(self.totals, done, self.paper, winners)
        # With nothing more to deal, the table is back at the round that holds up the result.
        current = None if ending else self.current or self.unfinished[0]
        left = [seat for seat in self.totals if seat not in self.seats]
        return Sheet(
            seats=(*self.seats, *left),
            left=frozenset(left),
            rows=tuple(self.rows),
            current=current,
            gaps=tuple(row for row in self.unfinished if current and row is not current and row.number < self.reached),
            plays_on=self.tied and not ending,
            next_step=self.step,
            totals=self.totals,
            steps=self.steps,
            target=self.target,
            ending=ending,
            places=places,
            bonuses=bonuses,
            final={seat: total + sum(b.points.get(seat, 0) for b in bonuses) for seat, total in self.totals.items()},
        )

    def _goes_on(self) -> bool:
        """Whether the sheet needs another row: the one being played, or a contract still to come."""
        if self.played_out or self.copied:
            return False
        if self.game.ending:
            return not self.unfinished
        if self.current is None:
            return not (self.unfinished and self._has_ended())
        return not self.each_player and self.step <= len(self.rules.rounds)

    def _add_row(self, number: int, played: Played) -> None:
        after_end = self.played_out
        brought = self._sit_down(played.seats) if played.seats and not after_end else {}
        row = self._deal(number, played)
        finished = score_round(self.rules, row) or self.copied
        if after_end:
            row.state = "uncounted"
        elif played.course in ("skipped", "struck"):
            row.state = played.course
        elif finished:
            row.state = "done"
        elif self.game.ending:
            row.state = "uncounted"
        elif self.current and not played.begun:
            row.state = "to_come"
        if not after_end:
            self._add_up(row, brought)
            if not finished and row.state not in ("skipped", "struck"):
                self.unfinished.append(row)
                if number >= self.reached:
                    self.current = self.current or row
        self.rows.append(row)
        self._move_on(row)

    def _sit_down(self, seats: tuple[int, ...]) -> dict[int, int]:
        """Changes who is at the table, and says what each arrival brings."""
        done = [row for row in self.rows if row.state == "done"]
        present = [self.totals[seat] for seat in self.seats]
        brought = {}
        for seat in seats:
            if seat not in self.totals:
                brought[seat] = latecomers_start(self.rules, present, list(self.paper.totals.values()), done)
                self.steps[seat] = min(self.steps[other] for other in self.seats)
            elif seat not in self.seats:
                last_seen = max((row.number for row in self.rows if seat in row.cells), default=0)
                brought[seat] = cost_of_absence(self.rules, [row for row in done if row.number > last_seen])
        for seat, points in brought.items():
            self.totals[seat] = self.totals.get(seat, 0) + points
        self.seats = seats
        return brought

    def _deal(self, number: int, played: Played) -> Row:
        rules, seats = self.rules, self.seats
        if self.copied:
            seats = tuple(seat for seat in seats if seat in played.hand or seat == played.out) or seats
        away = {seat for seat, hand in played.hand.items() if hand.sat_out}
        playing = [seat for seat in seats if seat not in away] or list(seats)
        out = played.out if played.out == NO_ONE or played.out in playing else None
        cells = {
            seat: Cell(
                step=self.steps[seat] if self.each_player else self.step,
                hand=played.hand.get(seat),
                sat_out=seat not in playing,
                events=events_earned(rules, played.events.get(seat, ()), seat == out) if rules.events else (),
                made=seat == out or (seat in playing and played.made.get(seat, False)),
                buys=played.buys.get(seat, 0),
            )
            for seat in seats
        }
        last = self.rows[-1] if self.rows else None
        chosen = played.dealer if played.dealer in playing else None
        if played.dealer in seats:
            chosen = chosen or next(seat for seat in going_left(seats, played.dealer) if seat in playing)
        dealer = chosen or (next_dealer(rules, last, seats, playing) if last else playing[0])
        round = Round() if self.each_player else rules.round(self.step)
        return Row(
            number=number,
            shown=self.shown,
            step=max(cell.step for cell in cells.values()) if self.each_player else self.step,
            round=round,
            seats=seats,
            playing=playing,
            cells=cells,
            dealer=dealer,
            starts=going_left(playing, dealer)[0],
            dealer_known=bool(chosen)
            or rules.next_dealer == "left"
            or not last
            or last.state not in ("open", "to_come"),
            deal=rules.cards_dealt(rules.round(1) if self.each_player else round, len(playing)),
            decks=by_count(rules.decks, len(seats)),
            jokers=by_count(rules.jokers, len(seats)),
            out=out,
            upcard=played.upcard,
            course=played.course,
            begun=played.begun,
            adjustments={seat: each for seat, each in played.adjustments.items() if seat in self.totals},
        )

    def _add_up(self, row: Row, brought: dict[int, int]) -> None:
        counts = row.state in ("done", "open")
        for seat, adjustments in row.adjustments.items():
            self.totals[seat] += sum(adjustment.points for adjustment in adjustments)
        for seat, cell in row.cells.items():
            if counts and cell.score:
                self.totals[seat] += cell.score
            cell.brought, cell.total = brought.get(seat), self.totals[seat]

    def _move_on(self, row: Row) -> None:
        if row.course != "struck":
            self.shown += 1
        if row.course not in ("struck", "repeated"):
            self.step += 1
            if self.each_player and (row.state == "done" or (row.state == "open" and row.number < self.reached)):
                for seat, cell in row.cells.items():
                    self.steps[seat] = min(cell.step + cell.made, len(self.rules.rounds) + 1)
        # A game can't end past a round that is still being counted.
        if row.state in ("done", "skipped") and row.course != "repeated" and not self.unfinished:
            self.played_out = self._has_ended()
            self.tied = self._is_due_to_end() and not self.played_out

    def _has_ended(self) -> bool:
        return self._is_due_to_end() and (self.rules.tie == "shared" or list(self._places().values()).count(1) == 1)

    def _is_due_to_end(self) -> bool:
        furthest = max(self.steps[seat] for seat in self.seats) if self.each_player else self.step
        return not self.copied and (0 < len(self.rules.rounds) < furthest or self._target_reached())

    def _target_reached(self) -> bool:
        return self.target is not None and any(self.totals[seat] >= self.target for seat in self.seats)

    def _places(self) -> dict[int, int]:
        race = self.each_player and self.rules.winner == "first_to_finish" and not self.copied
        sign = 1 if self.scoring.lowest_wins else -1
        named = set(self.paper.winners) if self.copied else set()
        standing = {
            seat: (-1, 0, 0) if seat in named else (seat not in self.seats, -self.steps[seat] * race, sign * total)
            for seat, total in self.totals.items()
        }
        ranked = sorted(standing.values())
        return {seat: ranked.index(standing[seat]) + 1 for seat in sorted(standing, key=standing.__getitem__)}
