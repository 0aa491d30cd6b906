"""A small history, short enough to work out every figure with a pencil."""

from datetime import date

from scorekeeper.rummy.log.entries import Write, opening
from scorekeeper.rummy.log.slots import Slot
from scorekeeper.rummy.rules.document import read_rules
from scorekeeper.rummy.sheet import NO_ONE, Hand
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Game
from scorekeeper.store.families.players import players_named
from scorekeeper.store.games.whole_games import NewGame, record_games, score_whole
from scorekeeper.store.keys import new_key, now

OUT = "out"
AWAY = Hand(sat_out=True)
SHORT = {
    "preset": "crummy",
    "name": "Short",
    "rounds": [{"deal": 7, "contract": "S3 S3"}, {"deal": 8, "contract": "R4 S3"}, {"deal": 9, "contract": "R4 R4"}],
}
CABIN = SHORT | {"name": "Cabin", "ace": "either"}
DEAR_JOKERS = SHORT | {"name": "Dear jokers", "values": {"joker": 50}}


def add(
    home,
    names,
    *rounds,
    rules=SHORT,
    on="2025-06-01",
    facts=None,
    seated=None,
    sides=None,
    stake=None,
    paper=False,
    **columns,
):
    """Stores a game. A round is what each seat held, or OUT; with no OUT it is a stalemate. On paper, bare scores."""
    names, rules = names.split() if isinstance(names, str) else names, read_rules(rules)
    entries = {}
    first = len(names) + 1 if sides else 1  # the number of the first column
    for number, hands in enumerate(rounds, 1):
        if not paper:
            entries[f"{number}.out"] = hands.index(OUT) + first if OUT in hands else NO_ONE
        for seat, hand in enumerate(hands, first):
            if hand not in (OUT, None):
                hand = hand if isinstance(hand, Hand) else Hand(score=hand) if paper else Hand(hand)
                entries[f"{number}.hand.{seat}"] = hand
    entries |= ({"ending": "paper"} if paper else {}) | (facts or {})
    changes = {Slot.named(slot): value for slot, value in entries.items()}
    scored, _ = score_whole(
        rules,
        [Write(new_key(), each, at=now()) for each in (opening(rules, seated or len(names), 1, sides, stake), changes)],
    )
    with home.app.app_context():
        seats = {seat: player.id for seat, player in enumerate(players_named(home.family.id, names), 1)}
        columns["played_on"] = on and date.fromisoformat(on)
        [game_id] = record_games(home.family.id, [NewGame(scored, seats, columns)])
        return db.session.get_one(Game, game_id)


def small_history(home):
    three, two = "Ann Bob Cy", "Bob Cy"
    return {
        # Ann 40, Bob 40, Cy 35
        "first": add(home, three, [OUT, 10, 20], [OUT, 30, 5], [40, OUT, 10], on="2024-03-01"),
        # Ann 10, Bob 10, Cy 165
        "tie": add(
            home,
            three,
            [OUT, 5, "K Q J A A"],
            [10, OUT, 10],
            [OUT, 5, 95],
            on="2024-12-25",
            note="Christmas at the lake",
        ),
        # Ann 80, Bob 100, with a stalemate, by a house version that scores the same
        "comeback": add(home, "Ann Bob", [60, OUT], [20, 30], [OUT, 70], rules=CABIN, on="2025-01-05"),
        # Ann 0, Bob 200, Cy 5
        "stopped": add(home, three, [OUT, 200, 5], on="2025-02-01", facts={"ending": "stopped"}),
        "abandoned": add(home, two, [OUT, 300], on="2025-03-01", facts={"ending": "abandoned"}),
        "unfinished": add(home, two, [OUT, 300], on="2025-03-02"),
        # Ann 20, Bob 25, and Dee, who came late and started on 15, 170
        "late": add(
            home,
            "Ann Bob Dee",
            *([OUT, 15], [20, OUT, 5], [OUT, 10, 150]),
            seated=2,
            facts={"2.seats": (1, 2, 3)},
            on="2025-04-01",
            note="Café in Zürich",
        ),
        # Bob 1, Cy 405, with other values
        "jokers": add(home, two, [OUT, 400], [OUT, 5], [1, OUT], rules=DEAR_JOKERS, on="2025-05-01"),
        "deleted": add(home, "Cy Ann", [OUT, 500], [OUT, 5], [OUT, 5], on="2025-05-02", deleted=True),
    }


def player(home, name):
    with home.app.app_context():
        return players_named(home.family.id, [name])[0]
