"""Any file that people bring, as a batch. Nothing here writes."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import cast

from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.rules.document import won_by
from scorekeeper.rummy.rules.presets import presets
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.rummy.sheet.scoring.bare_scores import BARE_WAYS
from scorekeeper.rummy.words import counted, signed
from scorekeeper.store.errors import StoreError
from scorekeeper.store.families.house_rules import houses
from scorekeeper.store.families.names import name_key
from scorekeeper.store.families.players import names_of

from .archive import FORMAT, read_archive
from .batch import Batch, Progress, no_progress
from .bgstats import BgStatsFile, is_bgstats
from .errors import AmbiguousFile, TransferError
from .paper import PaperGame, doubts_about_winners, from_paper
from .partners import find_partners
from .sheets import Choices, SheetFile
from .sheets.cells import plain
from .sheets.dates import Order
from .sheets.encodings import decode
from .sheets.names import Names
from .sheets.scoring import Cells

MOST_GAMES, MOST_SCORES = 25_000, 600_000
MOST_TO_TRY = 50_000  # cells: a longer sheet is not read again for each answer to a question
JSON = re.compile(rb'[\xef\xbb\xbf\xff\xfe]*\s*(```\w*\s*)?(\[\s*)?\{\s*["}]')
ARCHIVE = re.compile(rb'"format"\s*:\s*"%s"' % FORMAT.encode())
TEXT_ON_TOP = "This is an archive with other text above it. Take out everything before its first “{”, and try again."


def rules_by_name(family_id: int | None) -> dict[str, Rules]:
    """What a sheet or the command line may call each game, in `plain` form."""
    built_in = {name: game.rules for key, game in presets().items() for name in (key, plain(game.rules.name))}
    for rules in [rules for rules in built_in.values() if not scoring_of(rules).has_cards]:
        built_in |= {plain(each.name): each for each in (won_by(rules, way.key) for way in BARE_WAYS)}
    ours = sorted(houses(family_id), key=lambda house: not house.retired) if family_id else []
    return {plain(house.rules.name): house.rules for house in ours} | built_in


def player_keys(family_id: int | None) -> frozenset[str]:
    return frozenset(map(name_key, names_of(family_id).values() if family_id else ()))


class ImportFile:
    """One file. What was found of its `sheet` and `names` stays in reach when `batch` refuses, so it can be matched."""

    def __init__(self, data: bytes, choices: Choices) -> None:
        self.data, self.choices = data, choices
        self.sheet: SheetFile | None = None
        self.bgstats: BgStatsFile | None = None
        self.names = Names(choices.names)
        self.sides: set[str] = set()
        self.is_json = JSON.match(data[:200].replace(b"\0", b"")) is not None

    def batch(self, progress: Progress = no_progress, *, uploaded: bool = False) -> Batch:
        """An upload has limits, since the server is shared with tables at play."""
        source: SheetFile | BgStatsFile
        warnings: list[str] = []
        if not self.is_json:
            if ARCHIVE.search(self.data[:20_000].replace(b"\0", b"")):
                raise TransferError(TEXT_ON_TOP)
            source = self.sheet = SheetFile(self.data, self.choices, self.names)
        elif is_bgstats(text := _as_utf8(self.data, warnings)):
            source = self.bgstats = BgStatsFile(text, self.choices, self.names)
        else:
            batch = read_archive(text, self.names.exactly, progress, MOST_GAMES if uploaded else None)
            return self._finished(batch, warnings)
        games = source.games()
        scores = sum(len(round) for game in games for round in game.rounds)
        if uploaded and (len(games) > MOST_GAMES or scores > MOST_SCORES):
            raise TransferError(f"An upload can hold {MOST_GAMES:,} games and {MOST_SCORES:,} scores. Split the sheet.")
        warnings += dict.fromkeys(
            why for game in games for why in find_partners(game, self.choices.players, self.names)
        )
        self.sides = {side for game in games for side in game.partners}
        batch = paper_batch(_counted(games, progress), self.names.as_written())
        if self.choices.played and self.sheet:
            warnings.append("This is not a BG Stats export, so all of its games are read.")
        return self._finished(batch, [*warnings, *source.warnings])

    def outcomes(self, question: AmbiguousFile) -> dict[str, str]:
        """What each answer would make of the numbers, in a line."""
        found = {}
        for answer in question.answers if question.option == "scores" and self._is_short() else ():
            try:
                games = self._trial(replace(self.choices, scores=cast(Cells, answer)))
            except TransferError as refusal:
                found[answer] = str(refusal)
                continue
            totals = ", ".join(f"{name}\N{NO-BREAK SPACE}{signed(total)}" for name, total in games[0].totals.items())
            found[answer] = f"{counted(len(games), 'game')}{'. The first' * (len(games) > 1)}: {totals}"
        return found

    def _is_short(self) -> bool:
        return self.sheet is not None and self.sheet.size <= MOST_TO_TRY

    def _trial(self, choices: Choices) -> list[PaperGame]:
        try:
            return SheetFile(self.data, choices).games()
        except AmbiguousFile as question:  # about the dates, which change no score
            return SheetFile(self.data, replace(choices, dates=cast(Order, next(iter(question.answers))))).games()

    def _finished(self, batch: Batch, warnings: list[str]) -> Batch:
        batch.warnings[:0] = warnings
        batch.matched = {name for written, name in self.names.written.items() if name != written}
        return batch


def _as_utf8(data: bytes, warnings: list[str]) -> bytes:
    """PowerShell saves a command's output as UTF-16, and a chat puts a code fence round it."""
    text = data if data.isascii() and b"\0" not in data[:4] else decode(data, warnings).encode()
    return re.sub(rb"\A\s*```\w*", b"", text).rstrip(b"`\x1a \r\n")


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
        batch.warnings += doubts_about_winners(game, found.winners, as_written or {})
    batch.warnings[:] = dict.fromkeys(batch.warnings)
    return batch


def _counted(games: list[PaperGame], progress: Progress) -> Iterable[PaperGame]:
    for done, game in enumerate(games, 1):
        yield game
        progress("Checking", done, len(games))
