"""A made-up family, for trying the app and for measuring it."""

from collections.abc import Iterator
from random import Random

from scorekeeper.rummy.cards import write_cards
from scorekeeper.rummy.log.entries import Write, opening
from scorekeeper.rummy.log.slots import ENDING, Slot, read_game
from scorekeeper.rummy.rules.presets import DEFAULT, presets
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.values import card_values, points
from scorekeeper.rummy.sheet import Hand, Row, Sheet, make_sheet
from scorekeeper.rummy.sheet.events import is_counter, stands_in
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.rummy.sheet.sides import usual_sides

from .db.connection import writing
from .db.models import Family
from .families.family import local_time, make_family
from .families.players import players_named
from .games.whole_games import NewGame, ScoredGame, record_games, score_whole
from .keys import now

TONIGHT = ("Grandma", "Margaret", "Michael", "Christopher", "Sue", "Tom")
REGULARS = (*TONIGHT, "Al")
COUPLE, COUPLES_STAKE = ("Sue", "Tom"), 1  # they play the games for two
NOTES = ("Christmas at the lake", "After Sunday lunch", "Power cut, by candlelight", "Rained all day", "Tom’s birthday")
DAY, LONGEST_SPAN = 24 * 3600, 20 * 365
BATCH = 500
USUAL_ROUNDS = 6  # where the table plays until it stops


def make_demo(finished: int, seed: int = 1) -> Family:
    """Make a family with that many finished games, of every kind, and one in its last round."""
    luck, built_in = Random(seed), [game.rules for game in presets().values()]
    usual = presets()[DEFAULT].rules
    with writing():
        family = make_family("Demo")
        ids = {player.name: player.id for player in players_named(family.id, REGULARS)}

    def new_game(played: ScoredGame, names: list[str], note: str = "") -> NewGame:
        columns = {"played_on": local_time(family, played.entries[0].at).date(), "note": note}
        return NewGame(played, {seat: ids[name] for seat, name in enumerate(names, 1)}, columns)

    gap = DAY * min(9, LONGEST_SPAN / max(finished, 1))
    for first in range(0, finished, BATCH):
        games = []
        for number in range(first, min(first + BATCH, finished)):
            rules = usual if number % 2 == 0 else luck.choice(built_in)
            fewest, most = rules.players
            names = luck.sample(REGULARS, min(luck.randint(max(fewest, 3), 5), most))
            began = int(now() - DAY - (finished - number) * gap)
            note = luck.choice(NOTES) if luck.random() < 0.2 else ""
            names, stake = (list(COUPLE), COUPLES_STAKE) if len(names) == 2 else (names, None)
            games.append(new_game(Evening(rules, len(names), began, luck, stake).play(), names, note))
        record_games(family.id, games)
    tonight = Evening(usual, len(TONIGHT), now() - 2 * 3600, luck).play(until=len(usual.rounds))
    record_games(family.id, [new_game(tonight, list(TONIGHT))])
    return family


class Evening:
    def __init__(self, rules: Rules, players: int, began: int, luck: Random, stake: int | None = None) -> None:
        self.rules, self.luck, self.clock = rules, luck, began
        start = opening(rules, players, luck.randint(1, players), usual_sides(rules, players), stake)
        self.writes = [Write(self._key(), start, at=began)]
        self.facts = dict(self.writes[0].changes)

    def play(self, until: int | None = None) -> ScoredGame:
        while (sheet := self._sheet()).current and sheet.current.number != until:
            if len(sheet.done) == USUAL_ROUNDS and not (
                sheet.target or self.rules.rounds or self.rules.last_one_in_wins
            ):
                self.writes.append(Write(self._key(), {ENDING: "stopped"}, at=self.clock))
                break
            # Play every round that the sheet already lists, without working the sheet out again.
            for row in sheet.rows[sheet.current.number - 1 : until and until - 1]:
                self.clock += self.luck.randint(300, 900)
                for slot, value in self._round(row):
                    self.clock += self.luck.randint(2, 12)
                    self.facts[slot] = value
                    self.writes.append(Write(self._key(), {slot: value}, at=self.clock))
        return score_whole(self.rules, self.writes)[0]

    def _sheet(self) -> Sheet:
        return make_sheet(self.rules, read_game(self.facts))

    def _key(self) -> str:
        return f"{self.luck.getrandbits(64):016x}"

    def _round(self, row: Row) -> Iterator[tuple[Slot, object]]:
        rules, luck, scoring = self.rules, self.luck, scoring_of(self.rules)
        if not scoring.has_cards:
            yield from ((Slot("hand", row.number, seat), Hand(score=luck.randint(-20, 90))) for seat in row.playing)
            return
        out, upcard = luck.choice(row.playing), str(luck.choice(rules.cards.suited))
        if scoring.needs_upcard:
            yield Slot("upcard", row.number), upcard
        if rules.cut_wild:
            yield Slot("cut", row.number), luck.choice(list(rules.cards.ranks))
        yield Slot("out", row.number), out
        counters = [key for key, event in rules.events.items() if is_counter(event) and not event.card]
        bonuses = [key for key, event in rules.events.items() if not (counters or stands_in(rules, event))]
        if bonuses and not scoring.own_event and luck.random() < 0.1:
            yield Slot("events", row.number, out), (luck.choice(bonuses),)
        for seat in row.playing:
            if counters:
                yield Slot("events", row.number, seat), tuple(luck.choices(counters, k=luck.randint(seat == out, 4)))
            hand = Slot("hand", row.number, seat)
            is_down = luck.random() < 0.65
            if scoring.knocks:
                limit = (bound.most or 0) if (bound := scoring.out_limit(upcard)) else 0
                yield hand, Hand(luck.randint(0, limit) if seat == out else luck.randint(2, 45))
            elif scoring.counts_melds:
                melded = 5 * luck.randint(20, 90) if counters else luck.randint(20, 130)
                yield hand, Hand(None if seat == out and not row.sides else self._held(row, True), melded)
            elif seat != out:
                yield hand, Hand(self._held(row, is_down))
                if rules.progress == "each_player":
                    yield Slot("made", row.number, seat), is_down

    def _held(self, row: Row, is_down: bool) -> str | int:
        dealt = row.deal or 7
        count = dealt if row.round.all_cards else self.luck.randint(1, min(4, dealt)) if is_down else dealt // 2 + 2
        pack = self.rules.cards
        cards = self.luck.sample((*pack.deck, pack.joker) if row.jokers else pack.deck, count)
        if self.luck.random() < 0.3 or self.rules.cut_wild:
            return points(cards, self.rules, row.round)
        # Write the cards as the pad does, with a suit only where it changes the value.
        values = card_values(self.rules, row.round.wild_rank)
        return write_cards(pack.card(card.rank) if pack.card(card.rank) in values else card for card in cards)
