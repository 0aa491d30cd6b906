"""Reads a paper game that was typed into a grid. Its cells mean just what they would in a file."""

from scorekeeper.rummy.rules.settings import Rules

from .paper import PaperGame
from .sheets.cells import is_away, score, tidy
from .sheets.games import Reading, RowsAre, Stretch, read_games
from .sheets.lines import Line
from .sheets.tables import Table
from .sheets.tabs import Row


def is_readable(text: str) -> bool:
    text = tidy(text)
    return not text or score(text) is not None or is_away(text)


def read_grid(rules: Rules, players: list[str], grid: list[list[str]], bonuses: list[str], rows: RowsAre) -> PaperGame:
    """Reads a row for each round, or one of final totals. Empty rows and players with no score are left out."""
    table = Table("", [], Row(0, players), [])
    lines = [Line(table, number, [], rules=rules) for number in range(1, len(grid) + 2)]
    lines[-1].label, lines[-1].kind = "Bonuses", "extra"
    for line, row in zip(lines, [*grid, bonuses], strict=True):
        line.cells = {name: tidy(text) for name, text in zip(players, row, strict=False) if tidy(text)}
    if not (lines := [line for line in lines if line.cells]):
        return PaperGame(rules, [])
    [game] = read_games(Reading([table], rows, [Stretch().add(*lines)]))
    game.players.sort(key=players.index)
    game.where = ""
    return game
