"""Three copies, with clocks years apart, do anything at random and swap archives until nothing changes."""

from collections import Counter
from contextlib import suppress
from datetime import date, timedelta
from itertools import count, permutations
from random import Random

import pytest

from scorekeeper.rummy.log import actions as do
from scorekeeper.rummy.log.entries import value_of
from scorekeeper.rummy.log.merging import action_ids
from scorekeeper.rummy.rules.document import changed, read_rules
from scorekeeper.rummy.sheet import Adjustment, Hand
from scorekeeper.store.errors import StoreError
from scorekeeper.store.families.house_rules import add_house, save_house
from scorekeeper.store.families.players import names_of, rename_player, retire_player
from scorekeeper.store.games.imports import imports_of
from scorekeeper.store.games.merging_players import merges_of, unmerge_player
from scorekeeper.store.games.settlements import ledger_of, settlements_of, undo_settlement
from scorekeeper.store.games.tables import open_table
from scorekeeper.store.statistics.history import delete_game, describe_game
from tests.rummy.game.random_actions import anything
from tests.transfer.copies import YEAR, Copy, batch_of

NAMES = ["Ann", "Annie", "Bob", "Robert", "Cy", "Dee", "Eli"]
RUNS = [(0, True), *(pytest.param(seed, seed % 2 == 0, marks=pytest.mark.slow) for seed in range(1, 12))]


class Evenings:
    """What the family does. An orderly one only scores, corrects and adjusts, and no two of its hands are equal."""

    def __init__(self, seed, clock, orderly):
        self.luck, self.orderly, self.points = Random(seed), orderly, count(5, 5)
        self.copies = [Copy(clock, offset) for offset in (0, -4 * YEAR, 3 * YEAR)]
        self.payments, self.undone = set(), set()
        first = self.copies[0]
        add_house(first.id, read_rules({"preset": "crummy", "name": "Cabin rules"}))
        for _ in range(3):
            self.start(first)
        self.live(first)
        for copy in self.copies[1:]:
            self.take(copy, first)

    def live(self, copy):
        doings = {self.score: 12, self.finish: 3, self.start: 2, self.pay: 3, self.describe: 2, self.delete: 1}
        doings |= {self.rename: 1, self.merge: 2, self.change_rules: 1, self.type_in: 0 if self.orderly else 1}
        for doing in self.luck.choices(list(doings), list(doings.values()), k=self.luck.randint(2, 12)):
            with suppress(StoreError):  # A page would say why not.
                doing(copy)

    def start(self, copy):
        rules = "crummy" if self.orderly else self.luck.choice(["crummy", "500", "indian-pool", "canasta"])
        players, sides = (4, 2) if rules == "canasta" else (self.luck.randint(2, 3), None)
        copy.start(rules, self.luck.sample(NAMES, players), sides=sides, stake=None if rules == "indian-pool" else 1)

    def score(self, copy):
        luck, place = self.luck, self.luck.randrange(len(copy.games))
        log = open_table(copy.games[place]).log
        row, draw = log.sheet.current, luck.random()
        if self.orderly:
            seat = luck.choice(log.sheet.seats[1:])
            if row and draw < 0.6:
                copy.play(row.number, *(next(self.points) for _ in row.seats[1:]), game=place)
            elif log.sheet.done and draw < 0.8:
                copy.act(do.CountHand(luck.choice(log.sheet.done).number, seat, Hand(next(self.points))), game=place)
            elif log.sheet.done:
                copy.act(do.Adjust(1, seat, Adjustment(next(self.points), "misdeal")), game=place)
        elif draw < 0.1 or not log.sheet.rows:
            copy.act(do.Undo(next(iter(log.undoable()), "nothing")), game=place)
        elif draw < 0.2:
            copy.join(luck.choice(NAMES), (row or log.sheet.rows[-1]).number, place)
        else:
            for _ in range(luck.randint(1, 4)):
                if (log := open_table(copy.games[place]).log).sheet.rows:
                    copy.act(anything(luck, log), game=place)

    def finish(self, copy):
        copy.act(do.Finish("stopped"), game=self.luck.randrange(len(copy.games)))

    def type_in(self, copy):
        names = self.luck.sample(NAMES[:3], 3)
        copy.type_in({name: self.luck.choice([30, 30, 35]) * len(name) for name in names})

    def pay(self, copy):
        if self.luck.random() < 0.2 and (paid := settlements_of(copy.id)):
            undo_settlement(copy.id, self.luck.choice(sorted(each.key for each in paid)))
        else:
            copy.settle_up()
        self.payments |= {each.key for each in settlements_of(copy.id)}
        self.undone |= {each.key for each in settlements_of(copy.id) if each.undone}

    def describe(self, copy):
        game = self.luck.choice(copy.games)
        day = self.luck.choice([game.played_on, date(2026, 1, 1) + timedelta(self.luck.randint(0, 2))])
        describe_game(game, self.luck.choice(["", "Rain", "Sun", "Rain, then sun"]), day)

    def delete(self, copy):
        game = self.luck.choice(copy.games)
        delete_game(game, not game.deleted)

    def rename(self, copy):
        player = self.luck.choice(list(copy.players.values()))
        if self.luck.random() < 0.2:
            retire_player(player, not player.retired)
        else:
            rename_player(player, self.luck.choice([*NAMES, "Grandma", "Sue", "Tom"]))

    def merge(self, copy):
        if self.luck.random() < 0.3 and (merges := merges_of(copy.id)):
            unmerge_player(self.luck.choice(merges)[0])
        else:
            copy.merge(*self.luck.sample(list(copy.players), 2))

    def change_rules(self, copy):
        house = self.luck.choice(list(copy.houses.values()))
        settings = self.luck.choice([{"values": {"joker": self.luck.choice([30, 40, 50])}}, {"name": "Porch rules"}])
        if self.luck.random() < 0.3:
            add_house(copy.id, changed(house.rules, settings), rename=True)
        else:
            save_house(copy.id, house.id, house.rules, changed(house.rules, settings))

    def take(self, copy, file):
        """Import with random answers, and check that it can be undone, and that doing it again changes nothing."""
        batch, answers, before, imports = batch_of(file), {}, copy.archive(), len(imports_of(copy.id))
        while questions := copy.plan(batch, **answers).questions:
            # Keeping both copies of a game doubles the hands that they share, so an orderly family chooses one.
            offered = [
                value for value, label in questions[0].answers.items() if not (self.orderly and "two games" in label)
            ]
            answers[questions[0].key] = self.luck.choice(offered)
        copy.take(batch, **answers)
        if len(imports_of(copy.id)) == imports:
            assert copy.archive() == before
            return False
        after = copy.archive()
        if self.luck.random() < 0.3 and not copy.undo().payments:
            assert copy.archive() == before
        copy.take(batch, **answers)
        copy.take(batch)
        assert copy.archive() == after
        return True


def logs(copy):
    return [open_table(game).log for game in copy.games]


def balances_by_hand(copy):
    """Each player settles the difference between their total and each other player's, and then come the payments."""
    balances = Counter()
    for table in (open_table(game) for game in copy.games if game.counts and not game.deleted):
        for one, other in permutations(table.sheet.final, 2):
            balances[table.player_ids[one]] += table.sheet.final[other] - table.sheet.final[one]
    for paid in (paid for paid in settlements_of(copy.id) if not paid.undone):
        balances[paid.payer_id] += paid.amount
        balances[paid.payee_id] -= paid.amount
    return {player: balance for player, balance in balances.items() if balance}


@pytest.mark.parametrize(("seed", "orderly"), RUNS)
def test_three_copies_end_the_same_with_nothing_lost_or_doubled(clock, monkeypatch, seed, orderly):
    monkeypatch.setattr("secrets.token_bytes", Random(seed).randbytes)  # Ids break ties, so they are seeded too.
    evenings = Evenings(seed, clock, orderly)
    copies, luck, actions = evenings.copies, evenings.luck, set()
    for _ in range(3):
        for copy in copies:
            evenings.live(copy)
            actions |= {id for log in logs(copy) if log.entries[0].at for id in action_ids(log.entries)}
        archives = [copy.archive() for copy in copies]
        for one, other in luck.sample(list(permutations(range(3), 2)), 3):
            evenings.take(copies[one], archives[other])

    assert any(not sum(evenings.take(one, other) for one, other in permutations(copies, 2)) for _ in range(5))
    first = copies[0]
    assert first.history() == copies[1].history() == copies[2].history()
    assert actions <= {id for log in logs(first) for id in action_ids(log.entries)}
    for copy in copies:
        assert sorted(each.key for each in settlements_of(copy.id)) == sorted(evenings.payments)
        assert evenings.undone <= {each.key for each in settlements_of(copy.id) if each.undone}
        names = names_of(copy.id)
        assert len({*names.values()}) == len(names)
        for table in map(open_table, copy.games):
            assert len({*table.player_ids.values()} & names.keys()) == len(table.player_ids)
        if orderly:
            ledger = {player: balance for player, balance in ledger_of(copy.id).balances.items() if balance}
            assert ledger == balances_by_hand(copy)
    assert first.owed() == copies[1].owed() == copies[2].owed()
    if orderly:
        games_with = Counter(
            value for log in logs(first) for value in {entry.value for entry in log.entries if ".hand." in entry.slot}
        )
        assert set(games_with.values()) <= {1}
        for log in logs(first):
            given = {each for entry in log.entries if "adjust" in entry.slot for each in value_of(entry)}
            counted = [each for slot, value in log.facts.items() if slot.kind == "adjustments" for each in value]
            assert Counter(counted) == Counter(given)
