"""The sheet as it is drawn: a line for each round, and for all else that changes a total."""

from collections.abc import Iterator
from functools import lru_cache
from textwrap import shorten
from typing import NamedTuple

from scorekeeper.rummy.game import NO_ONE, Cell, Row
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.words import contract_short, signed
from scorekeeper.store.games.tables import Table

from .telling import no_one_words


class Box(NamedTuple):
    text: str = ""
    small: str = ""
    style: str = ""
    opens: bool = False  # a tap opens this hand


class GridLine(NamedTuple):
    label: str
    small: str
    style: str
    boxes: list[Box]  # one for each of the sheet's seats; none if `across` says it all
    round: int = 0
    across: str = ""


EMPTY = Box()
LONGEST_CONTRACT = 24  # a family's own words are in full in the guide, but the margin is narrow
ASIDES = {"struck": "thrown in", "uncounted": "not counted"}


def grid_lines(table: Table, *, running: bool = False) -> Iterator[GridLine]:
    sheet, corrected = table.sheet, table.log.corrected()
    if paper := table.paper:
        boxes = [Box(signed(paper.totals[seat])) if seat in paper.totals else EMPTY for seat in sheet.seats]
        yield GridLine("On paper", "", "extra paper", boxes)
    for row in sheet.rows:
        if row.state == "uncounted" and row.out is None and not any(cell.hand for cell in row.cells.values()):
            yield from _adjustments(table, row, running)
            continue
        if any(cell.brought is not None for cell in row.cells.values()):
            brought = [row.cells[seat].brought if seat in row.cells else None for seat in sheet.seats]
            yield GridLine(
                "Joins with", "", "extra", [EMPTY if each is None else Box(signed(each)) for each in brought]
            )
        yield _round_line(table, row, corrected, running)
        yield from _adjustments(table, row, running)
    for bonus in sheet.bonuses:
        points = [bonus.points.get(seat) for seat in sheet.seats]
        yield GridLine(bonus.label, "", "extra", [Box(signed(each, plus=True)) if each else EMPTY for each in points])


@lru_cache(maxsize=1024)
def _contract(rules: Rules, step: int) -> str:
    if rules.progress == "each_player":
        return ""
    round = rules.round(step)
    words = contract_short(rules, round)
    return shorten(words, LONGEST_CONTRACT, placeholder="…") if round.says else words


def _round_line(table: Table, row: Row, corrected: set[str], running: bool) -> GridLine:
    copied = table.sheet.ending == "paper"
    contract = "" if copied else _contract(table.rules, row.step)
    label = f"{row.shown} · {contract}" if contract else str(row.shown)
    style = "now" if row is table.sheet.current else row.state
    if row.state == "skipped":
        return GridLine(label, "", style, [], row.number, "Skipped")
    small = ASIDES.get(row.state) or (no_one_words(table).lower() if row.out == NO_ONE else "")
    if row.course == "repeated":
        small = small or "played twice"
    out_changed = f"{row.number}.out" in corrected
    boxes = []
    for seat in table.sheet.seats:
        if (cell := row.cells.get(seat)) is None:
            boxes.append(Box("", "" if row.state == "to_come" else "away", "away", copied))
        elif row.state == "to_come":
            boxes.append(Box("", "deals" if seat == row.dealer and row.dealer_known else ""))
        else:
            text, note, look = _hand_box(table, row, seat, cell)
            if running and row.state == "done":
                note = f"= {signed(_before_adjustments(cell))}"
            if corrected and (f"{row.number}.hand.{seat}" in corrected or (out_changed and seat == row.out)):
                look += " corrected"
            boxes.append(Box(text, note, look, True))
    return GridLine(label, small, style, boxes, row.number)


def _hand_box(table: Table, row: Row, seat: int, cell: Cell) -> tuple[str, str, str]:
    rules, is_out = table.rules, seat == row.out
    if cell.problem:
        return "!", "recount", "problem"
    notes = [rules.events[key].label for key in cell.events if not rules.events[key].when] if cell.events else []
    if cell.sat_out:
        notes.append("sat out")
    elif row.reckoning and seat == row.reckoning.winner:
        notes = [f"{row.reckoning.name.lower()}\n{row.reckoning.working}"]
    elif rules.scoring in ("gin", "winner_collects") and cell.held:
        notes.insert(0, f"held {cell.held}")
    elif cell.made and not is_out:
        notes.insert(0, "made it" if row.state == "done" and rules.progress == "each_player" else "down")
    if is_out and not cell.score and rules.scoring != "gin" and not cell.wanted and not cell.melded:
        return "out", ", ".join(notes), "out"
    if is_out and not (row.reckoning and seat == row.reckoning.winner) and (rules.scoring == "gin" or not notes):
        notes.insert(0, "knocked" if rules.scoring == "gin" else "out")
    return "" if cell.score is None else signed(cell.score), ", ".join(notes), ""


def _before_adjustments(cell: Cell) -> int:
    return cell.total - sum(adjustment.points for adjustment in cell.adjustments)


def _adjustments(table: Table, row: Row, running: bool) -> Iterator[GridLine]:
    after_end = row.state == "uncounted" and table.sheet.ending == "played"
    aside, style = (ASIDES[row.state], row.state) if after_end else ("", "adjustment")
    for seat, cell in row.cells.items():
        total = _before_adjustments(cell) if cell.adjustments else 0
        for adjustment in cell.adjustments:
            total += adjustment.points
            box = Box(signed(adjustment.points, plus=True), f"= {signed(total)}" if running and not after_end else "")
            boxes = [box if seat == other else EMPTY for other in table.sheet.seats]
            yield GridLine(adjustment.reason, aside, f"extra {style}", boxes)


def total_boxes(table: Table) -> list[Box]:
    """Each total, with how it stands against the leader and the target."""
    sheet = table.sheet
    leaders = sheet.leaders
    level, best = len(leaders) == len(sheet.seats), sheet.final[leaders[0]]
    racing = table.rules.progress == "each_player" and sheet.ending != "paper"
    boxes = []
    for seat in sheet.seats:
        total, notes = sheet.final[seat], []
        if seat in sheet.left:
            notes.append("left")
        elif seat in sheet.winners:
            notes.append("wins")
        elif seat in leaders and not level:
            notes.append("leads" if not sheet.over else "led")
        elif not level and not (racing and table.rules.winner == "first_to_finish"):
            notes.append(signed(total - best, plus=True))
        if racing and not sheet.over and seat not in sheet.left:
            notes.append(f"step {min(sheet.steps[seat], len(table.rules.rounds))}")
        if sheet.target and not sheet.over and seat not in sheet.left and total < sheet.target:
            notes.append(f"{sheet.target - total} to go")
        boxes.append(Box(signed(total), "\n".join(notes), "leader" if seat in leaders and not level else ""))
    return boxes


def goal_words(table: Table) -> str:
    rules = table.rules
    if rules.progress == "each_player" and rules.winner == "first_to_finish" and table.sheet.ending != "paper":
        return "First to finish wins"
    if rules.scoring == "gin" and table.sheet.target:
        return f"First to {table.sheet.target}"
    return "Lowest wins" if rules.lowest_wins else "Highest wins"
