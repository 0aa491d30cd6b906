"""Read an export from the BG Stats app, which lists plays of many games with each player's final score."""

import re
from collections import Counter

import msgspec
from msgspec import Struct

from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet.facts import MOST_SEATS
from scorekeeper.rummy.words import counted, listed

from .errors import TransferError, quoted
from .paper import PaperGame
from .sheets import Asker
from .sheets.cells import plain, score, tidy
from .sheets.dates import find_date
from .sheets.dating import day_of
from .sheets.titles import rules_named

RUMMY = re.compile(r"(?i)rumm|romm|rami|\bgin\b|shanghai|canasta|thirteen")


class Part(Struct, rename="camel", gc=False):
    """A part of the export. The app adds keys with each version, so unknown ones are passed over."""


class Named(Part):
    """A player or a game."""

    id: int | str
    name: str | None = None


class PlayerScore(Part):
    player_ref_id: int | str | None = None
    anonymous_name: str | None = None
    score: str | int | float | None = None
    winner: bool | None = None
    team: str | int | None = None


class Play(Part):
    game_ref_id: int | str | None = None
    play_date: str | None = None
    ignored: bool | None = None
    uses_teams: bool | None = None
    manual_winner: bool | None = None
    comments: str | None = None
    player_scores: list[PlayerScore] = []


class Export(Part):
    players: list[Named]
    games: list[Named]
    plays: list[Play]


def is_bgstats(text: bytes) -> bool:
    """Recognises a BG Stats export by one of its keys. The same text in a note has escaped quotes, so can't match."""
    return re.search(rb'(?<!\\)"gameRefId"\s*:', text) is not None


class BgStatsFile:
    def __init__(self, text: bytes, ask: Asker) -> None:
        try:
            self.export = msgspec.json.decode(text, type=Export, strict=False)
        except (msgspec.DecodeError, RecursionError, UnicodeError):
            raise TransferError("This BG Stats export is damaged, or was cut short. Export it again.") from None
        self.ask, self.names, self.warnings = ask, ask.player, ask.warnings
        self._players = {player.id: tidy(player.name or "") for player in self.export.players}
        self._titles = {game.id: tidy(game.name or "") for game in self.export.games}
        plays = Counter(self._title(play) for play in self.export.plays)
        titles = sorted(filter(None, plays), key=lambda title: (not RUMMY.search(title), plain(title)))
        self.played = {title: f"{title} ({counted(plays[title], 'play')})" for title in titles}  # rummies first

    def games(self) -> list[PaperGame]:
        title = self._chosen()
        if not title:
            return []
        rules = self.ask.choices.rules or rules_named(title, self.ask) or self.ask.given_rules()
        plays = [play for play in self.export.plays if plain(self._title(play)) == plain(title)]
        games = [game for play in plays if (game := self._game(play, rules))]
        if not games:
            raise TransferError(f"There is no game to import. {self.warnings[-1]}")
        return games

    def _title(self, play: Play) -> str:
        return "" if play.game_ref_id is None else self._titles.get(play.game_ref_id, "")

    def _chosen(self) -> str:
        """Returns the title whose plays are wanted, or "" while that is an open question."""
        wanted = self.ask.answers.get("played")
        if not self.played:
            raise TransferError("This BG Stats export has no plays.")
        found = [title for title in self.played if not wanted or plain(title) == plain(tidy(wanted))]
        if found and (wanted or len(found) == 1):
            return found[0]
        detail = f"It has no plays of {quoted(wanted)}." if wanted else f"It holds {len(found)} different games."
        self.ask.insist("played", "Which game do you want from this BG Stats export?", detail, self.played, "--played")
        return ""

    def _game(self, play: Play, rules: Rules) -> PaperGame | None:
        day = (play.play_date or "")[:10]
        game = PaperGame(rules, [], note=tidy(play.comments or ""), where=f"The play of {day or 'no date'}")
        if (date := find_date(day)) and date.days:
            game.date = day_of(date, game.where, set(), self.ask)
        elif day:
            self.warnings.append(f"{game.where} has a date that can’t be read, so it gets none.")
        if fault := "it is marked as ignored" if play.ignored else self._fill(game, play):
            self.warnings.append(f"{game.where} is left out: {fault}.")
            return None
        return game

    def _fill(self, game: PaperGame, play: Play) -> str | None:
        """Fills in a game's players and scores. Returns the reason, if the play can't be imported."""
        if len(play.player_scores) > MOST_SEATS:
            return f"it has more than {MOST_SEATS} players"
        written = ["" if one.score is None else tidy(str(one.score)) for one in play.player_scores]
        teams = {one.team: text for one, text in zip(play.player_scores, written, strict=True) if text}
        seen, winners, unscored = Counter[str](), [], []
        for one, text in zip(play.player_scores, written, strict=True):
            name = tidy(one.anonymous_name or "") or self._players.get(one.player_ref_id or 0) or "Someone"
            seen[plain(name)] += 1  # all guests may be one “Anonymous player”
            name = f"{name} {seen[plain(name)]}" if seen[plain(name)] > 1 else name
            if play.uses_teams and one.team not in (None, ""):
                self.warnings.append("In plays with teams, a player with no score of their own has the team’s.")
                text = text or teams.get(one.team, "")
            if one.winner:
                winners.append(name)
            if not text:
                unscored.append(name)
            elif (points := _points(text)) is None:
                return f"{name}’s {quoted(text)} is not a score"
            elif self.names(name) in game.final:
                raise TransferError(f"{game.where}: two players are both {self.names(name)}. Give each a name.")
            else:
                game.final[self.names(name)] = points
        if len(game.final) < 2:
            return "fewer than two players have a score"
        if unscored:
            self.warnings.append(f"{game.where} comes in without {listed(unscored)}, who had no score.")
        game.players, game.said_to_win = list(game.final), listed(winners) if winners else ""
        if play.manual_winner:
            game.winners = [self.names(name) for name in winners if name not in unscored]
        return None


def _points(text: str) -> int | None:
    """Reads a score. The app keeps a sum as it was typed, which may be longer than any cell of a sheet."""
    if re.fullmatch(r"[+-]?\d{1,6}([+-]\d{1,6})+", terms := text.replace(" ", "").replace("+-", "-").rstrip("+")):
        return score(str(sum(map(int, re.findall(r"[+-]?\d+", terms)))))
    return score(terms)
