"""Any file that people bring, as a batch. Nothing here writes."""

import codecs
import re
from collections.abc import Iterable

from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.rules.presets import presets
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.store.errors import StoreError
from scorekeeper.store.families.house_rules import houses

from .archive import read_archive
from .batch import Batch, Progress, no_progress
from .errors import TransferError
from .paper import PaperGame, from_paper
from .sheets import Choices, SheetFile
from .sheets.cells import plain
from .sheets.encodings import decode
from .sheets.names import Names

MOST_GAMES, MOST_SCORES = 25_000, 600_000
JSON = re.compile(rb'[\xef\xbb\xbf\xff\xfe]*\s*\{\s*["}]')


def rules_by_name(family_id: int | None) -> dict[str, Rules]:
    """What a sheet or the command line may call each game, in `plain` form."""
    built_in = {name: game.rules for key, game in presets().items() for name in (key, plain(game.rules.name))}
    ours = sorted(houses(family_id), key=lambda house: not house.retired) if family_id else []
    return {plain(house.rules.name): house.rules for house in ours} | built_in


class ImportFile:
    """One file. What was found of its `sheet` and `names` stays in reach when `batch` refuses, so it can be matched."""

    def __init__(self, data: bytes, choices: Choices) -> None:
        self.data, self.choices = data, choices
        self.sheet: SheetFile | None = None
        self.names = Names(choices.names)
        self.is_archive = JSON.match(data[:200].replace(b"\0", b"")) is not None

    def batch(self, progress: Progress = no_progress, *, uploaded: bool = False) -> Batch:
        """An upload has limits, since the server is shared with tables at play."""
        if self.is_archive:
            # PowerShell saves a command's output as UTF-16.
            utf16 = self.data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
            text = decode(self.data, []).encode() if utf16 else self.data.removeprefix(codecs.BOM_UTF8)
            return read_archive(text, self.names.exactly, progress, MOST_GAMES if uploaded else None)
        self.sheet = SheetFile(self.data, self.choices, self.names)
        games = self.sheet.games()
        scores = sum(len(round) for game in games for round in game.rounds)
        if uploaded and (len(games) > MOST_GAMES or scores > MOST_SCORES):
            raise TransferError(f"An upload can hold {MOST_GAMES:,} games and {MOST_SCORES:,} scores. Split the sheet.")
        batch = paper_batch(_counted(games, progress), self.names.as_written())
        batch.warnings = self.sheet.warnings
        return batch


def paper_batch(games: Iterable[PaperGame], as_written: dict[str, str] | None = None) -> Batch:
    batch, built_in = Batch(), {game.rules for game in presets().values()}
    for game in games:
        try:
            found = from_paper(game, as_written)
        except (RummyError, StoreError) as fault:
            raise TransferError(f"{game.where}: {fault}" if game.where else str(fault)) from None
        if game.rules not in built_in:
            if (game.rules, False) not in batch.houses:
                batch.houses.append((game.rules, False))
            found = found._replace(house=batch.houses.index((game.rules, False)))
        batch.games.append(found)
    return batch


def _counted(games: list[PaperGame], progress: Progress) -> Iterable[PaperGame]:
    for done, game in enumerate(games, 1):
        yield game
        progress("Checking", done, len(games))
