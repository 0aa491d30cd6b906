"""The export of the BG Stats app: the plays of many games, each with its players' final scores."""

import datetime
import re
from collections import Counter

import msgspec
from msgspec import Struct

from scorekeeper.rummy.sheet.facts import MOST_SEATS
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.rummy.words import counted, listed

from .errors import AmbiguousFile, TransferError, quoted
from .paper import PaperGame
from .sheets import Choices
from .sheets.cells import plain, score, tidy
from .sheets.names import Names

RUMMY = re.compile(r"(?i)rumm|romm|rami|\bgin\b|shanghai|canasta|thirteen")


class Part(Struct, rename="camel", gc=False):
    """The app adds keys with each version, so unknown ones are passed over."""


class Named(Part):
    """A player or a game."""

    id: int | str
    name: str | None = None
    highest_wins: bool | None = None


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
    """Inside a note or a name, these quotation marks would be escaped."""
    return re.search(rb'(?<!\\)"gameRefId"\s*:', text) is not None


class BgStatsFile:
    def __init__(self, text: bytes, choices: Choices, names: Names) -> None:
        try:
            self.export = msgspec.json.decode(text, type=Export, strict=False)
        except (msgspec.DecodeError, RecursionError, UnicodeError):
            raise TransferError("This BG Stats export is damaged, or was cut short. Export it again.") from None
        self.choices, self.names = choices, names
        self.warnings: list[str] = []
        self._players = {player.id: tidy(player.name or "") for player in self.export.players}
        self._titles = {game.id: tidy(game.name or "") for game in self.export.games}
        plays = Counter(self._title(play) for play in self.export.plays)
        titles = sorted(filter(None, plays), key=lambda title: (not RUMMY.search(title), plain(title)))
        self.played = {title: f"{title} ({counted(plays[title], 'play')})" for title in titles}  # rummies first

    def games(self) -> list[PaperGame]:
        title, rules = self._chosen(), self.choices.rules
        plays = [play for play in self.export.plays if plain(self._title(play)) == plain(title)]
        lowest = scoring_of(rules).lowest_wins
        if any(self._titles[game.id] == title and game.highest_wins == lowest for game in self.export.games):
            theirs, ours = ("highest", "lowest") if lowest else ("lowest", "highest")
            self.warnings.append(f"In the file the {theirs} score wins {title}, but the {ours} wins {rules.name}.")
        games = [game for play in plays if (game := self._game(play))]
        if not games:
            raise TransferError(f"There is no game to import. {self.warnings[-1]}")
        self.warnings[:] = dict.fromkeys(self.warnings)
        return games

    def _title(self, play: Play) -> str:
        return "" if play.game_ref_id is None else self._titles.get(play.game_ref_id, "")

    def _chosen(self) -> str:
        wanted = self.choices.played
        if not self.played:
            raise TransferError("This BG Stats export has no plays.")
        found = [title for title in self.played if not wanted or plain(title) == plain(tidy(wanted))]
        if found and (wanted or len(found) == 1):
            return found[0]
        asked = f"has no plays of {quoted(wanted)}" if wanted else f"holds {len(found)} different games"
        raise AmbiguousFile(f"This BG Stats export {asked}. Which one do you want?", "played", self.played)

    def _game(self, play: Play) -> PaperGame | None:
        day = (play.play_date or "")[:10]
        game = PaperGame(
            self.choices.rules, [], note=tidy(play.comments or ""), where=f"The play of {day or 'no date'}"
        )
        try:
            game.date = datetime.date.fromisoformat(day) if day else None
        except ValueError:
            self.warnings.append(f"{game.where} has a date that can’t be read, so it gets none.")
        if game.date and game.date > datetime.date.today() + datetime.timedelta(1):
            self.warnings.append(f"{game.where} is on a day that hasn’t come yet. Check the date.")
        if fault := "it is marked as ignored" if play.ignored else self._fill(game, play):
            self.warnings.append(f"{game.where} is left out: {fault}.")
            return None
        return game

    def _fill(self, game: PaperGame, play: Play) -> str | None:
        """Gives the reason, if the play can't be kept."""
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
    """The app keeps a sum as it was typed, and with many rounds that is longer than any cell of a sheet."""
    if re.fullmatch(r"[+-]?\d{1,6}([+-]\d{1,6})+", terms := text.replace(" ", "").replace("+-", "-").rstrip("+")):
        return score(str(sum(map(int, re.findall(r"[+-]?\d+", terms)))))
    return score(terms)
