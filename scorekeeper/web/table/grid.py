"""The sheet as it is drawn: a line for each round, and for all else that changes a total."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from textwrap import shorten
from typing import NamedTuple

from scorekeeper.rummy.log.slots import Slot
from scorekeeper.rummy.log.wording import hand_words, no_one_words
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.terms import contract_short
from scorekeeper.rummy.sheet import NO_ONE, Cell, Row, Sheet
from scorekeeper.rummy.sheet.events import event_words, is_counter
from scorekeeper.rummy.words import listed, signed
from scorekeeper.store.games.tables import Table

from .standing import is_race, player_rows, step_word


class Box(NamedTuple):
    text: str = ""
    small: str = ""
    style: str = ""
    opens: bool = False  # a tap opens this hand
    struck: str = ""  # what was entered, and is set aside


class GridLine(NamedTuple):
    label: str
    small: str
    style: str
    boxes: list[Box]  # one for each of the sheet's seats; none if `across` fills the line
    round: int = 0
    across: str = ""
    badge: int = 0  # the number that the table calls its round


EMPTY = Box()
ROUNDS_SHOWN = 20
LONGEST_CONTRACT = 24  # a family's own words are in full in the guide, but the margin is narrow
ASIDES = {"skipped": "skipped", "struck": "thrown in", "uncounted": "not counted"}


def rounds_shown(sheet: Sheet, first: int | None = None) -> list[int]:
    """Choose the rounds for the page: the last ones, and any that lack something. So a long game's page stays small."""
    usual = max((sheet.current.number if sheet.current else len(sheet.rows)) - ROUNDS_SHOWN, 1)
    start = usual if first is None else min(max(first, 1), usual)
    return sorted({*(row.number for row in sheet.gaps[:3]), *range(start, len(sheet.rows) + 1)})


def grid_lines(table: Table, *, running: bool = False, shown: Collection[int] | None = None) -> Iterator[GridLine]:
    sheet = table.sheet
    if (paper := table.paper) and (paper.totals or not sheet.copied):
        boxes = [Box(signed(paper.totals[seat]), opens=True) if seat in paper.totals else EMPTY for seat in sheet.seats]
        yield GridLine("On paper", "", "extra paper", boxes)
    for row in sheet.rows:
        if shown is not None and row.number not in shown:
            if row.number + 1 in shown:
                yield GridLine("", "", "earlier", [], across="Earlier rounds", badge=row.number)
            continue
        if row.state == "uncounted" and not row.begun:
            yield from _adjustments(table, row, running)
            continue
        if brought := row.brought:
            labels = {seat: _arrival_words(sheet, row, seat) for seat in brought}
            for label in dict.fromkeys(labels.values()):
                boxes = [Box(signed(brought[seat])) if labels.get(seat) == label else EMPTY for seat in sheet.seats]
                yield GridLine(label, "", "extra", boxes)
        yield _round_line(table, row, running)
        yield from _adjustments(table, row, running)
    for game in sheet.games:
        boxes = [Box(signed(game.totals[seat]), "won" if seat in game.winners else "") for seat in sheet.seats]
        yield GridLine(f"Game {game.number}", "", "extra game-total", boxes)
    for bonus in sheet.bonuses:
        points = [bonus.points.get(seat) for seat in sheet.seats]
        yield GridLine(bonus.label, "", "extra", [Box(signed(each, plus=True)) if each else EMPTY for each in points])


def _arrival_words(sheet: Sheet, row: Row, seat: int) -> str:
    """Say why points are added for someone who sits down at this round."""
    if row.cells[seat].came_back:
        return f"Back on {row.comeback}"
    was_here = any(seat in earlier.cells for earlier in sheet.rows[: row.number - 1])
    return "Rounds missed" if was_here else "Joins with"


@lru_cache(maxsize=1024)
def _contract(rules: Rules, step: int) -> str:
    if rules.progress == "each_player":
        return ""
    round = rules.round(step)
    words = contract_short(rules, round)
    return shorten(words, LONGEST_CONTRACT, placeholder="…") if round.says else words


def _round_line(table: Table, row: Row, running: bool) -> GridLine:
    copied = table.sheet.copied
    contract = "" if copied else _contract(table.rules, row.step)
    style = "now" if row is table.sheet.current else row.state
    if row.state == "skipped" and not (row.out or any(cell.hand for cell in row.cells.values())):
        return GridLine(contract, "", style, [], row.number, "Skipped", row.shown)
    small = ASIDES.get(row.state) or (no_one_words(table.log).lower() if row.out == NO_ONE else "")
    if row.course == "repeated":
        small = small or "played twice"
    out_changed = table.log.is_corrected(Slot("out", row.number))
    boxes = []
    for seat in table.sheet.seats:
        if (cell := row.cells.get(seat)) is None:
            boxes.append(Box("", "" if row.state == "to_come" else "away", "away", copied))
        elif row.state == "to_come":
            boxes.append(EMPTY)
        else:
            text, note, look = _hand_box(table, row, seat, cell)
            if running and row.state == "done":
                note = f"= {signed(_before_adjustments(row, seat))}"
            if table.log.is_corrected(Slot("hand", row.number, seat)) or (out_changed and seat == row.out):
                look += " corrected"
            boxes.append(Box(text, note, look, True, _set_aside(table, row, seat)))
    return GridLine(contract, small, style, boxes, row.number, badge=row.shown)


def _hand_box(table: Table, row: Row, seat: int, cell: Cell) -> tuple[str, str, str]:
    rules, scoring, is_out = table.rules, table.scoring, seat == row.out
    if cell.problem:
        return "!", "recount", "problem"
    if cell.benched:
        return "", "not in", "away"
    # Counted bonuses are left out, since three would fill the column. A tap on the hand shows them.
    notes = [*event_words(rules, (key for key in cell.events if not is_counter(rules.events[key])))]
    if cell.sat_out:
        notes.append("sat out")
    elif row.reckoning and seat == row.reckoning.winner:
        notes = [f"{row.reckoning.name.lower()}\n{row.reckoning.working}"]
        notes += [f"{'games' if cell.games[1:] else 'game'} {listed(map(str, cell.games))}"] if cell.games else []
    elif not scoring.losers_score and cell.held:
        notes.insert(0, f"held {cell.held}")
    elif cell.made and not is_out:
        notes.insert(0, "made it" if row.state == "done" and rules.progress == "each_player" else "down")
    if is_out and not cell.score and not scoring.knocks and not cell.wanted and not cell.melded and not cell.held:
        return "out", ", ".join(notes), "out"
    if is_out and not (row.reckoning and seat == row.reckoning.winner) and (scoring.knocks or not notes):
        notes.insert(0, scoring.words.out)
    return "" if cell.score is None else signed(cell.score), ", ".join(notes), ""


def _set_aside(table: Table, row: Row, seat: int) -> str:
    """Give the cards that were counted for a seat but don't score, such as those of someone who went out."""
    hand, parts = row.cells[seat].hand, table.scoring.parts(row, seat)
    if not hand or not hand.held or "held" in parts:
        return ""
    return hand_words(table.log, Slot("hand", row.number, seat), hand)


def _before_adjustments(row: Row, seat: int) -> int:
    return row.cells[seat].total - sum(adjustment.points for adjustment in row.adjustments.get(seat, ()))


def _adjustments(table: Table, row: Row, running: bool) -> Iterator[GridLine]:
    after_end = row.state == "uncounted" and table.sheet.ending == "played"
    aside, style = (ASIDES[row.state], row.state) if after_end else ("", "adjustment")
    for seat, adjustments in row.adjustments.items():
        shows_total = running and not after_end and seat in row.cells
        total = _before_adjustments(row, seat) if shows_total else 0
        for adjustment in adjustments:
            total += adjustment.points
            box = Box(signed(adjustment.points, plus=True), f"= {signed(total)}" if shows_total else "")
            boxes = [box if seat == other else EMPTY for other in table.sheet.seats]
            yield GridLine(adjustment.reason, aside, f"extra {style}", boxes)


def total_boxes(table: Table) -> list[Box]:
    """Give each total, with how it stands against the leader and the target."""
    boxes = []
    for each in player_rows(table):
        notes = [each.standing, f"{step_word(table)} {each.step}" if each.contract else "", each.to_go]
        notes.append(" · ".join(signed(game.totals[each.seat]) for game in table.sheet.games))
        boxes.append(Box(each.total, "\n".join(filter(None, notes)), "leader" if each.leads else ""))
    return boxes


def goal_words(table: Table) -> str:
    return "First to finish wins" if is_race(table) else table.scoring.goal(table.sheet.target)
