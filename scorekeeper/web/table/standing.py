"""How each player stands, as the rows, the sheet's foot and the scoreboard say it."""

from typing import NamedTuple

from scorekeeper.rummy.rules.terms import contract_words
from scorekeeper.rummy.sheet import Sheet
from scorekeeper.rummy.words import plural, signed
from scorekeeper.store.games.tables import Table


class PlayerRow(NamedTuple):
    seat: int
    name: str
    short_name: str
    total: str
    leads: bool
    standing: str  # "leads", "20 behind"
    note: str
    to_go: str
    sits_out: bool
    step: int  # the player's step, where each moves on at their own pace; otherwise 0
    contract: str


def is_race(table: Table) -> bool:
    """Whether contracts made come before points."""
    return table.rules.is_race and not table.sheet.copied


def step_word(table: Table) -> str:
    """Name one line of the list where each moves on alone: "step", or the game's own word, such as "phase"."""
    return table.rules.own_words.get("contract", "step")


def player_rows(table: Table, *, ranked: bool = False) -> list[PlayerRow]:
    short = table.short_names
    return [_row(table, seat, short[seat]) for seat in (table.sheet.places if ranked else table.sheet.seats)]


def clear_leaders(sheet: Sheet) -> tuple[int, ...]:
    """List the leaders, or no one while all are level."""
    return sheet.winners or (sheet.leaders if len(sheet.leaders) < len(sheet.seats) - len(sheet.left) else ())


def _row(table: Table, seat: int, short_name: str) -> PlayerRow:
    rules, sheet = table.rules, table.sheet
    step = sheet.steps[seat] if rules.progress == "each_player" and not sheet.copied and seat not in sheet.left else 0
    cell = sheet.current.cells.get(seat) if sheet.current else None
    contract = contract_words(rules, cell.round) if step and cell and not cell.benched else ""
    sits_out, to_go = bool(cell and cell.sat_out), ""
    if cell and sheet.target and sheet.totals[seat] < sheet.target:
        to_go = f"{sheet.target - sheet.totals[seat]} to go"
    elif cell and rules.knock_out is not None and not cell.benched and sheet.totals[seat] < rules.knock_out:
        to_go = f"{rules.knock_out - 1 - sheet.totals[seat]} to spare"
    note = _at_the_end(table, seat, step) if sheet.over else "sits out" if sits_out else to_go or _last(table, seat)
    leads = seat in clear_leaders(sheet) and sheet.ending != "abandoned"
    return PlayerRow(
        seat,
        table.names[seat],
        short_name,
        signed(sheet.final[seat]),
        leads,
        _standing(table, seat),
        note,
        to_go,
        sits_out,
        step,
        contract,
    )


def _standing(table: Table, seat: int) -> str:
    sheet, leaders = table.sheet, clear_leaders(table.sheet)
    if seat in sheet.left:
        return "left"
    if seat not in leaders and (seat in sheet.knocked_out or sheet.played_off):
        return "knocked out" if seat in sheet.knocked_out else "" if sheet.over else "not in the play-off"
    if seat in leaders:
        return "wins" if sheet.winners else "led" if sheet.over else "leads"
    if not leaders or is_race(table) or sheet.over:
        return ""
    return f"{abs(sheet.totals[seat] - sheet.totals[leaders[0]])} behind"


def _last(table: Table, seat: int) -> str:
    """Give a player's last score. It is hidden while a round is being counted, when it could pass for that round's."""
    last = next((row for row in reversed(table.sheet.rows) if row.state == "done"), None)
    counting = table.sheet.current and table.sheet.current.begun
    if counting or not last or seat not in last.cells or last.cells[seat].benched or seat in table.sheet.left:
        return ""
    score = last.cells[seat].score or 0
    return table.scoring.words.went_out if seat == last.out and not score else f"last {signed(score)}"


def _at_the_end(table: Table, seat: int, step: int) -> str:
    """Say what decided a player's place, where the totals don't show it."""
    if step:
        steps = len(table.rules.rounds)
        return f"made {min(step - 1, steps)} of {steps} {plural(table.rules.word('contract'))}"
    return f"{signed(table.sheet.totals[seat])} before bonuses" if table.sheet.bonuses else ""
