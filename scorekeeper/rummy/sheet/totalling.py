"""Going down the sheet round by round: totals, contracts, the deal and the end."""

from collections import Counter
from collections.abc import Sequence

from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Round, by_count

from .events import events_earned
from .facts import NO_ONE, Game, Paper, Played
from .hollywood import Hollywood
from .knock_outs import KnockOuts
from .rounds import round_played, score_round
from .rows import Bonus, Cell, Row, Sheet
from .scoring import scoring_of
from .seating import cost_of_absence, in_turn_after, latecomers_start, next_dealer
from .sides import sides_of


def make_sheet(rules: Rules, game: Game) -> Sheet:
    """Work out a game's scores, totals, dealers, contracts and winners.

    It never raises. A hand that the rules can't score gets a `Cell.problem`.
    """
    return _Totaller(rules, game).sheet()


class _Totaller:
    def __init__(self, rules: Rules, game: Game) -> None:
        self.rules, self.game, self.scoring = rules, game, scoring_of(rules)
        self.paper = paper = game.paper or Paper({})
        self.each_player = rules.progress == "each_player"
        self.copied = game.ending == "paper"
        self.sides = sides_of(game.seats, game.sides)
        self.seats = tuple(self.sides) or game.seats
        self.totals = {seat: paper.totals.get(seat, 0) for seat in self.seats}
        self.knock_outs = KnockOuts(rules)
        self.knock_outs.after_round(0, self.totals, ())
        self.play_off: list[int] = []  # those who finished level
        self.champion: int | None = None  # the one of them who has gone out
        self.shown = self.step = paper.rounds + 1
        self.steps = {seat: paper.steps.get(seat, 1) if self.each_player else self.step for seat in self.seats}
        self.hands_won = Counter(paper.hands_won)
        self.rows: list[Row] = []
        self.unfinished: list[Row] = []
        self.current: Row | None = None
        self.reached = max(
            (number for number, played in game.rounds.items() if played.begun or played.dealt), default=0
        )
        self.played_out = self.tied = False
        usual = None if rules.target is None else by_count(rules.target, len(game.seats))
        self.target = (usual if game.target is None else game.target) or None
        games = len(paper.games) if self.copied else self.scoring.games
        self.hollywood = Hollywood(games, self.seats, paper, self.target) if games > 1 else None

    def sheet(self) -> Sheet:
        last = max([self.reached, *(number for number, played in self.game.rounds.items() if played.adjustments)])
        if self.paper.totals:
            self._settle()
        while len(self.rows) < last or self._goes_on():
            number = len(self.rows) + 1
            self._add_row(number, self.game.rounds.get(number) or Played())

        ending = "played" if self.played_out and self.game.ending != "abandoned" else self.game.ending
        has_result = ending not in (None, "abandoned")
        places = self._places(at_the_end=has_result)
        bonuses: tuple[Bonus, ...] = ()
        if self.hollywood and has_result:
            bonuses = self.hollywood.bonuses(self.scoring, played_out=self._is_due_to_end())
        elif ending == "played" and (self.target is None or self._target_reached()):
            bonuses = self.scoring.end_bonuses(self.totals, self.hands_won, self._leaders())
        # With nothing more to deal, the table is back at the round that holds up the result.
        current = None if ending else self.current or self.unfinished[0]
        left = [seat for seat in self.totals if seat not in self.seats]
        return Sheet(
            seats=(*self.seats, *left),
            sides=self.sides,
            table=self._players(self.seats),
            knocked_out=frozenset(self.knock_outs.lasted),
            played_off=bool(self.play_off),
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
            final=self._with(bonuses),
            games=self.hollywood.games if self.hollywood else (),
        )

    def _with(self, bonuses: Sequence[Bonus]) -> dict[int, int]:
        return {seat: total + sum(each.points.get(seat, 0) for each in bonuses) for seat, total in self.totals.items()}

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
        brought = self._sit_down(played.seats) if played.seats and not (after_end or self.sides) else {}
        row = self._deal(number, played)
        brought |= self._come_back(row)
        if self.rules.has_opening and any(
            self.rules.in_force(cell.round).opening is not None for cell in row.cells.values()
        ):
            row.opening = {
                seat: self.rules.in_force(row.cells[seat].round).opening_needed(self.totals[seat]) or 0
                for seat in row.playing
            }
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
        """Change who is at the table, and give the points that each arrival starts with."""
        done = [row for row in self.rows if row.state == "done"]
        present = [self.totals[seat] for seat in self.knock_outs.still_in(self.seats)]
        brought = {}
        for seat in seats:
            if seat not in self.totals:
                brought[seat] = latecomers_start(self.rules, present, list(self.paper.totals.values()), done)
                self.steps[seat] = min(self.steps[other] for other in self.seats)
            elif seat not in self.seats and seat not in self.knock_outs.lasted:
                last_seen = max((row.number for row in self.rows if seat in row.cells), default=0)
                brought[seat] = cost_of_absence(self.rules, [row for row in done if row.number > last_seen])
        for seat, points in brought.items():
            self.totals[seat] = self.totals.get(seat, 0) + points
        self.seats = seats
        return brought

    def _players(self, columns: Sequence[int]) -> tuple[int, ...]:
        if not self.sides:
            return tuple(columns)
        return tuple(seat for seat in self.game.seats if any(seat in self.sides[side] for side in columns))

    def _contenders(self) -> list[int]:
        """List those who may still win, and so are dealt in. If the last were all knocked out level, they play on."""
        if self.played_out or self.copied:
            return list(self.seats)
        level = [seat for seat in self.seats if seat in self.play_off]
        return level or self.knock_outs.still_in(self.seats) or self._leaders()

    def _deal(self, number: int, played: Played) -> Row:
        rules, seats = self.rules, self.seats
        if self.copied:
            seats = tuple(seat for seat in seats if seat in played.hand or seat == played.out) or seats
        is_live = not (self.played_out or self.copied)
        comeback = self.knock_outs.comeback(seats, self.totals) if is_live and not self.play_off else None
        back = [seat for seat in self.knock_outs.lasted if played.rejoin.get(seat) and comeback is not None]
        contenders = self._contenders()
        contenders = [seat for seat in seats if seat in contenders or seat in back]
        away = {seat for seat, hand in played.hand.items() if hand.sat_out and seat in contenders}
        playing = [seat for seat in contenders if seat not in away] or contenders
        # If a correction has knocked out whoever went out, the round was still played to its end.
        out = played.out if played.out in (NO_ONE, *playing, *set(seats).difference(contenders)) else None
        steps = {seat: self.steps[seat] if self.each_player else self.step for seat in seats}
        if self.each_player and is_live:
            steps |= {seat: len(rules.rounds) for seat in self.play_off}
        cut = played.cut if rules.cut_wild else None
        cells = {
            seat: Cell(
                step=steps[seat],
                round=round_played(rules, steps[seat], cut),
                hand=played.hand.get(seat),
                sat_out=seat in contenders and seat not in playing,
                benched=seat not in contenders,
                came_back=seat in back,
                events=events_earned(rules, played.events.get(seat, ()), seat == out)
                if rules.events and seat in contenders
                else (),
                made=seat in playing and (seat == out or played.made.get(seat, False)),
                buys=played.buys.get(seat, 0),
            )
            for seat in seats
        }
        table, dealt = self._players(seats), list(self._players(playing))
        last = self.rows[-1] if self.rows else None
        chosen = played.dealer if played.dealer in dealt else None
        if played.dealer in table:
            chosen = chosen or next(seat for seat in in_turn_after(rules, table, played.dealer) if seat in dealt)
        settled = [seat for seat in dealt if seat not in back] or dealt  # the deal is settled before anyone comes back
        dealer = chosen or (next_dealer(rules, last, table, settled) if last else settled[0])
        round = Round(wild_rank=cut) if self.each_player else round_played(rules, self.step, cut)
        hands = len(table) - sum(cell.sat_out for cell in cells.values())
        return Row(
            number=number,
            shown=self.shown,
            step=max(cell.step for cell in cells.values()) if self.each_player else self.step,
            round=round,
            seats=seats,
            playing=playing,
            sides=self.sides,
            table=table,
            dealt=dealt,
            cells=cells,
            dealer=dealer,
            starts=in_turn_after(rules, dealt, dealer)[0],
            dealer_known=bool(chosen)
            or rules.next_dealer == "left"
            or not last
            or last.state not in ("open", "to_come"),
            deal=rules.in_force(rules.round(1) if self.each_player else round).cards_dealt(hands),
            decks=by_count(rules.decks, len(table)),
            jokers=by_count(rules.jokers, len(table)),
            out=out if self.scoring.has_cards else None,
            upcard=played.upcard,
            cut=cut,
            comeback=comeback,
            may_return=() if comeback is None else self._just_knocked_out(),
            play_off=is_live and bool(self.play_off),
            course=played.course,
            begun=played.begun,
            adjustments={seat: each for seat, each in played.adjustments.items() if seat in self.totals},
        )

    def _just_knocked_out(self) -> tuple[int, ...]:
        """List those who were knocked out by the last hand that was played."""
        last = next((row.number for row in reversed(self.rows) if row.course not in ("struck", "skipped")), 0)
        return tuple(seat for seat, lasted in self.knock_outs.lasted.items() if lasted >= last)

    def _come_back(self, row: Row) -> dict[int, int]:
        """Put those who come back on their new total, and give the change in each one's total."""
        if row.comeback is None:
            return {}
        back = {seat: row.comeback - self.totals[seat] for seat, cell in row.cells.items() if cell.came_back}
        for seat in back:
            self.totals[seat] = row.comeback
            del self.knock_outs.lasted[seat]
        return back

    def _add_up(self, row: Row, brought: dict[int, int]) -> None:
        for seat, cell in row.cells.items() if row.state in ("done", "open") else ():
            won = row.reckoning.winner == seat if row.reckoning else self.copied and (cell.score or 0) > 0
            self.hands_won[seat] += won
            if cell.score:
                cell.games = self._add(seat, cell.score, won=won)
        for seat, adjustments in row.adjustments.items():
            self._add(seat, sum(adjustment.points for adjustment in adjustments))
        for seat, cell in row.cells.items():
            cell.brought, cell.total = brought.get(seat), self.totals[seat]
        if self.hollywood and row.state in ("done", "skipped"):
            self.hollywood.end_games(row.number)

    def _add(self, seat: int, points: int, *, won: bool = False) -> tuple[int, ...]:
        """Add to a total. In Hollywood, that is once for each game that takes the points, and it gives those games."""
        games = self.hollywood.write(seat, points, won=won) if self.hollywood else ()
        self.totals[seat] += points * max(len(games), 1)
        return games

    def _move_on(self, row: Row) -> None:
        is_past = row.state == "done" or (row.state == "open" and row.number < self.reached)
        if row.course != "struck":
            self.shown += 1
        if row.course not in ("struck", "repeated"):
            self.step += 1
            if self.each_player and is_past and not row.play_off:
                for seat, cell in row.cells.items():
                    self.steps[seat] = min(cell.step + cell.made, len(self.rules.rounds) + 1)
        if is_past or row.state == "skipped":
            self.knock_outs.after_round(row.number, self.totals, row.playing)
        # A game can't end past a round that is still being counted.
        if row.state not in ("done", "skipped") or self.unfinished:
            return
        if row.course != "repeated" or self.knock_outs.is_decided(self.seats):
            if row.play_off and row.state == "done" and row.out in row.playing:
                self.champion = row.out
            self._settle()

    def _settle(self) -> None:
        self.played_out = self._has_ended()
        self.tied = self._is_due_to_end() and not self.played_out
        if self.tied and self.rules.tie == "play_off" and self.scoring.has_cards:
            self.play_off = self.play_off or self._leaders()

    def _has_ended(self) -> bool:
        return self._is_due_to_end() and (self.rules.tie == "shared" or len(self._leaders()) == 1)

    def _is_due_to_end(self) -> bool:
        furthest = max(self.steps[seat] for seat in self.seats) if self.each_player else self.step
        reached = 0 < len(self.rules.rounds) < furthest or self._target_reached() or bool(self.play_off)
        return not self.copied and (reached or self.knock_outs.is_decided(self.seats))

    def _target_reached(self) -> bool:
        if self.hollywood:
            return self.hollywood.over
        return self.target is not None and any(self.totals[seat] >= self.target for seat in self.seats)

    def _leaders(self) -> list[int]:
        return [seat for seat, place in self._places(at_the_end=True).items() if place == 1]

    def _places(self, *, at_the_end: bool) -> dict[int, int]:
        """Rank the players. Only in Hollywood do the bonuses at the end decide it."""
        points = self.totals
        if self.hollywood and at_the_end:
            points = self._with(self.hollywood.bonuses(self.scoring, played_out=self._is_due_to_end()))
        race = self.rules.is_race and not self.copied
        sign = 1 if self.scoring.lowest_wins else -1
        level = [seat for seat in self.play_off if seat in self.seats]
        first = self.paper.winners if self.copied else [self.champion] if self.champion else level

        def standing_of(seat: int) -> tuple[int, ...]:
            if seat in first:
                return (-1,)
            lasted, steps = self.knock_outs.standing(seat), -self.steps[seat] * race
            return (seat not in self.seats, seat not in level, lasted, steps, sign * points[seat])

        standing = {seat: standing_of(seat) for seat in self.totals}
        ranked = sorted(standing.values())
        return {seat: ranked.index(standing[seat]) + 1 for seat in sorted(standing, key=standing.__getitem__)}
