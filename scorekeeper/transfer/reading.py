"""Turns any file that people bring into a batch, and the questions that it raises. Nothing here writes."""

import re
from collections.abc import Iterable

from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.rules.document import won_by
from scorekeeper.rummy.rules.presets import presets
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.rummy.sheet.scoring.bare_scores import BARE_WAYS
from scorekeeper.store.errors import StoreError
from scorekeeper.store.families.house_rules import houses, new_house
from scorekeeper.store.families.players import names_of
from scorekeeper.store.names import name_key
from scorekeeper.store.statistics.history import holdings

from .archive import FORMAT, read_archive
from .batch import Batch, Progress, no_progress
from .bgstats import BgStatsFile, is_bgstats
from .errors import TransferError
from .paper import PaperGame, from_paper
from .partners import find_partners
from .sheets import Asker, Choices, SheetFile
from .sheets.cells import plain
from .sheets.doubts.winners import check_winners
from .sheets.text import text_of
from .sheets.words import player_in

MOST_GAMES, MOST_SCORES = 25_000, 600_000
JSON = re.compile(rb'[\xef\xbb\xbf\xff\xfe]*\s*(```\w*\s*)?(\[\s*)?\{\s*["}]')
ARCHIVE = re.compile(rb'"format"\s*:\s*"%s"' % FORMAT.encode())
TEXT_ON_TOP = "This is an archive with other text above it. Take out everything before its first “{”, and try again."


def rules_by_name(family_id: int | None) -> dict[str, Rules]:
    """Maps each name that a file or command may use, in `plain` form, to its rules. The family's games come first."""
    played = [key for key in holdings(family_id).kinds if key in presets()] if family_id else []
    games = {key: presets()[key].rules for key in (*played, *presets())}
    built_in = {name: rules for key, rules in games.items() for name in (key, plain(rules.name))}
    for rules in [rules for rules in games.values() if not scoring_of(rules).has_cards]:
        built_in |= {plain(each.name): each for each in (won_by(rules, way.key) for way in BARE_WAYS)}
    ours = sorted(houses(family_id), key=lambda house: not house.retired) if family_id else []
    return {plain(house.rules.name): house.rules for house in ours} | built_in


def player_keys(family_id: int | None) -> frozenset[str]:
    return frozenset(map(name_key, names_of(family_id).values() if family_id else ()))


class ImportFile:
    """A file to import. Its `sheet` and `ask` can still be read after `batch` raises, so a page can show them."""

    def __init__(self, data: bytes, choices: Choices) -> None:
        self.data, self.ask = data, Asker(choices)
        self.sheet: SheetFile | None = None
        self.bgstats: BgStatsFile | None = None
        self.sides: set[str] = set()
        self.is_json = JSON.match(data[:200].replace(b"\0", b"")) is not None

    def batch(self, progress: Progress = no_progress, *, uploaded: bool = False) -> Batch:
        """Reads the file, taking the proposed answer to each of `ask.questions`. An upload has limits of size."""
        ask = self.ask
        if not self.is_json:
            if ARCHIVE.search(self.data[:20_000].replace(b"\0", b"")):
                raise TransferError(TEXT_ON_TOP)
            self.sheet = SheetFile(self.data, ask)
            batch = self._paper(self.sheet.games(), progress, uploaded)
            if ask.answers.get("played"):
                ask.warnings.append("This is not a BG Stats export, so all of its games are read.")
        elif is_bgstats(text := self._json()):
            self.bgstats = BgStatsFile(text, ask)
            batch = self._paper(self.bgstats.games(), progress, uploaded)
        else:
            batch = read_archive(text, ask.renamed, progress, MOST_GAMES if uploaded else None)
        batch.warnings[:0] = dict.fromkeys(ask.warnings)
        batch.matched = {name for written, name in ask.names.items() if name != written}
        return batch

    def mentions(self, name: str) -> bool:
        """Tells whether a sheet has a tab, a column, a player or any cell that is called this."""
        tabs = self.sheet.tabs if self.sheet else []
        texts = [text for tab in tabs for row in tab.rows for text in (tab.name, *row.cells)]
        return plain(name).startswith("column ") or plain(name) in map(plain, (*texts, *map(player_in, texts)))

    def _json(self) -> bytes:
        """Returns the file as UTF-8. PowerShell saves output as UTF-16, and a chat puts a code fence round it."""
        return re.sub(rb"\A\s*```\w*", b"", text_of(self.data, self.ask).replace("\0", "").encode()).rstrip(
            b"`\x1a \r\n"
        )

    def _paper(self, games: list[PaperGame], progress: Progress, uploaded: bool) -> Batch:
        ask, scores = self.ask, sum(len(round) for game in games for round in game.rounds)
        if uploaded and (len(games) > MOST_GAMES or scores > MOST_SCORES):
            raise TransferError(f"An upload can hold {MOST_GAMES:,} games and {MOST_SCORES:,} scores. Split the sheet.")
        if ask.first:
            return Batch()
        check_winners(games, ask)
        ask.warnings += [why for game in games for why in find_partners(game, ask.choices.players, ask.player)]
        self.sides = {side for game in games for side in game.partners}
        return paper_batch(_counted(games, progress), ask.as_written())


def paper_batch(games: Iterable[PaperGame], as_written: dict[str, str] | None = None) -> Batch:
    batch, built_in = Batch(), {game.rules for game in presets().values()}
    for game in games:
        try:
            found = from_paper(game, as_written)
        except (RummyError, StoreError) as fault:
            raise TransferError(f"{game.where}: {fault}" if game.where else str(fault)) from None
        if game.rules not in built_in:
            if game.rules not in batch.versions:
                batch.versions.append(game.rules)
            found = found._replace(house=batch.versions.index(game.rules))
        batch.games.append(found)
    batch.houses = [new_house(rules, ()) for rules in batch.versions]
    return batch


def _counted(games: list[PaperGame], progress: Progress) -> Iterable[PaperGame]:
    for done, game in enumerate(games, 1):
        yield game
        progress("Checking", done, len(games))
