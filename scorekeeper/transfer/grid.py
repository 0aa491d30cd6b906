"""A paper game typed into a grid. Its cells mean just what they would in a file."""

from scorekeeper.rummy.rules.settings import Rules

from .paper import PaperGame
from .sheets.cells import is_away, score, tidy
from .sheets.drafts import GameLines
from .sheets.lines import GameLabels, ScoreLine
from .sheets.scoring import Cells, score_game
from .sheets.tables import SourceTable
from .sheets.tabs import SourceRow


def is_readable(text: str) -> bool:
    text = tidy(text)
    return not text or score(text) is not None or is_away(text)


def read_grid(rules: Rules, players: list[str], grid: list[list[str]], cells: Cells) -> PaperGame:
    """A row for each round, or one of final totals. Empty rows and players with no score are left out."""
    draft = GameLines(SourceTable("", [], SourceRow(0, players), "wide"), [], GameLabels())
    for number, row in enumerate(grid, 1):
        if filled := {name: tidy(text) for name, text in zip(players, row, strict=True) if tidy(text)}:
            draft.add(ScoreLine(number, GameLabels(), "", "round", cells=filled))
    game = score_game(draft, cells, rules, []) if draft.lines else PaperGame(rules, [])
    game.players.sort(key=players.index)
    return game
