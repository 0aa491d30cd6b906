"""What the referee knows before any card is shown: the rules, the round, and whose contract it is."""

from dataclasses import dataclass, field, replace
from typing import Any

from flask import abort, g, request, url_for

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.referee.cuts import cut_is_unknown, with_cut
from scorekeeper.rummy.referee.rulings import Rounds, Ruling, lay_off_ban, opening_words, opening_words_by_total
from scorekeeper.rummy.referee.whole_hand import HandJudge
from scorekeeper.rummy.rules.sentences import reminder
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Round
from scorekeeper.rummy.rules.terms import Terms
from scorekeeper.rummy.rules.validation import has_jokers
from scorekeeper.rummy.sheet import Row
from scorekeeper.rummy.sheet.pad_keys import pad_keys
from scorekeeper.rummy.words import capital
from scorekeeper.store.access.grants import families_of, guest_games
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Family
from scorekeeper.store.games.tables import Table
from scorekeeper.web.phones import this_phone


@dataclass(frozen=True)
class Scene:
    rules: Rules
    number: int  # the round, as the table calls it
    round: Round
    place: dict[str, Any] = field(default_factory=dict)  # the arguments that every link on the page carries
    table: Table | None = None
    row: Row | None = None
    seat: int | None = None  # whose contract, or whose hand is being counted
    counting: bool = False
    hides_my_hand: bool = False

    @property
    def terms(self) -> Terms:
        return Terms(self.rules)

    @property
    def modes(self) -> dict[str, str]:
        rules, terms = self.rules, self.terms
        contracts, asked = rules.has_contracts, request.args.get("ask")
        # Where a side has one set of each rank, a hand means little without the melds that are already down.
        stands_alone = contracts or rules.same_rank_sets
        offered = {
            "meld": "Meld?",
            "contract": contracts and f"{capital(terms.contract)}?",
            "opening": (rules.has_opening or asked == "opening") and "Opening?",
            "layoff": (rules.lay_off != "never" or asked == "layoff") and "Lay off?",
            "hand": stands_alone and not self.hides_my_hand and f"My {terms.hand}",
        }
        return {mode: label for mode, label in offered.items() if isinstance(label, str)}

    @property
    def openings(self) -> dict[str, int]:
        """What the first melds of each side at the table must be worth. Empty with no table."""
        if not (self.table and self.row):
            return {}
        return {self.table.names[seat]: self.row.opening.get(seat, 0) for seat in self.row.playing}

    @property
    def opening_words(self) -> str:
        points = opening_words(self.openings) if self.openings else opening_words_by_total(self.rules, self.round)
        return f"{points} {reminder('opening_pure_runs', self.rules.in_force(self.round))}".strip()

    @property
    def mode(self) -> str:
        asked = "hand" if self.counting else request.args.get("ask", "")
        return asked if asked in self.modes or self.counting else "meld"

    @property
    def has_contract(self) -> bool:
        return bool(self.round.contract or self.round.says)

    @property
    def contracts(self) -> dict[int, Round]:
        """The round that each seat is playing. They differ only where a missed contract is repeated."""
        return {seat: self.rules.round(self.row.cells[seat].step) for seat in self.row.playing} if self.row else {}

    @property
    def rounds(self) -> Rounds:
        """The round of each player whom the question may be about."""
        if self.contract_known or not self.table:
            return {"": self.round}
        return {self.table.names[seat]: round for seat, round in self.contracts.items()}

    @property
    def lay_off_ban(self) -> Ruling | None:
        return lay_off_ban(self.rules, self.rounds)

    @property
    def contract_known(self) -> bool:
        return self.seat is not None or len(set(self.contracts.values())) < 2

    @property
    def step(self) -> int | None:
        """The line of the list of rounds that the question is about, if the table's players leave no doubt."""
        steps = (
            {self.row.cells[seat].step for seat in ([self.seat] if self.seat else self.row.playing)} if self.row else ()
        )
        return min(*steps, len(self.rules.rounds)) if steps and self.rules.rounds and self.contract_known else None

    @property
    def must_ask_whose(self) -> bool:
        rounds = self.contracts.values()
        melds_differ = len({round.wild_rank for round in rounds}) > 1 or any(round.excepted for round in rounds)
        pure_runs = {self.rules.in_force(round).opening_pure_runs for round in rounds}
        runs_differ = self.mode == "opening" and len(pure_runs) > 1
        return not self.contract_known and (melds_differ or self.mode in ("contract", "hand") or runs_differ)

    @property
    def players(self) -> int | None:
        return len(self.row.seats) if self.row else None

    @property
    def deal(self) -> int | None:
        """How many cards a hand has, if that is known."""
        if self.row:
            return self.row.deal
        deals = {self.rules.in_force(self.round).cards_dealt(players) for players in self.rules.players}
        return deals.pop() if len(deals) == 1 else None

    @property
    def judge(self) -> HandJudge:
        return HandJudge(self.rules, self.round, self.deal, self.row, self.seat if self.counting else None)

    @property
    def keys(self) -> list[Card]:
        """The ranks, and the joker, in the order of the counting pad."""
        pack = self.rules.cards
        ranks = dict.fromkeys(pack.card(key.card.rank) for key in pad_keys(self.rules, self.round, 0))
        return [*ranks, pack.joker] if has_jokers(self.rules) else list(ranks)

    def cut(self, rank: str) -> str:
        """Write a wild rank for a link. It includes the round's number, so that it doesn't carry into the next."""
        return f"{self.row.number if self.row else self.number}-{rank}"

    def link(self, **changes: Any) -> str:
        """Give this page's address, with those arguments changed. No card is ever one of them."""
        arguments: dict[str, Any] = {**self.place, "ask": None if self.counting else self.mode, **changes}
        return url_for(str(request.endpoint), **arguments)


def preset_scene(rules: Rules) -> Scene:
    number = request.args.get("round", 1, int)
    if not 1 <= number <= max(len(rules.rounds), 1):
        abort(404)
    place = {"key": rules.preset, "round": number if number > 1 else None}
    return _with_cut(Scene(rules, number, rules.round(number), place, hides_my_hand=_hidden_from(this_phone())))


def _with_cut(scene: Scene) -> Scene:
    """Give the scene the wild rank that the sheet has for this round, or else that the link gives."""
    if scene.row and scene.rules.cut_wild and scene.row.round.wild_rank:
        return replace(scene, round=with_cut(scene.round, scene.row.round.wild_rank))
    rank = {scene.cut(rank): rank for rank in scene.rules.cards.ranks}.get(request.args.get("wild", ""))
    if rank and cut_is_unknown(scene.rules, scene.round):
        return replace(scene, round=with_cut(scene.round, rank), place=scene.place | {"wild": scene.cut(rank)})
    return scene


def _hidden_from(phone: str) -> bool:
    """Say whether "My hand" is hidden by one of this phone's families, or by one whose guest it now is."""
    hosts = (db.session.get_one(Family, game.family_id) for game in guest_games(phone) if not game.ending)
    return any(family.hides_my_hand for family in (*families_of(phone), *hosts))


def game_scene(table: Table) -> Scene:
    """Set the scene in the round that the link names, or else the one being played, or else the last."""
    sheet, named, counted = table.sheet, request.args.get("round", type=int), request.args.get("count", type=int)
    row = (sheet.current or next(reversed(sheet.done), None)) if named is None else sheet.row(named) or abort(404)
    if row is None:
        return Scene(
            table.rules, 1, table.rules.round(1), {"game": table.game}, table, hides_my_hand=g.family.hides_my_hand
        )
    if counted is not None and (named is None or counted not in row.cells or g.family.hides_my_hand):
        abort(404)
    seat = counted or request.args.get("seat", type=int)
    seat = seat if seat in row.cells else None
    rounds = {table.rules.round(row.cells[each].step) for each in ([seat] if seat else row.playing)}
    scene = Scene(
        table.rules,
        row.shown,
        rounds.pop() if len(rounds) == 1 else row.round,
        {"game": table.game, "round": named, "count" if counted else "seat": seat},
        table,
        row,
        seat,
        counting=counted is not None,
        hides_my_hand=g.family.hides_my_hand,
    )
    return _with_cut(scene)
