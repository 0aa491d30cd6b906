"""What the pad's script is told. It knows no rules: each key comes with its points, and each doubt with its bounds."""

from functools import lru_cache
from typing import Any

import msgspec
from flask import g, url_for
from markupsafe import Markup

from scorekeeper.rummy.cards import RANKS
from scorekeeper.rummy.game import Row, Slot
from scorekeeper.rummy.game.doubts import fewest_cards, possible_totals
from scorekeeper.rummy.game.pad_keys import pad_keys, quick_sums
from scorekeeper.rummy.game.scoring import Knocks, scoring_of
from scorekeeper.rummy.game.scoring.knocks import knock_refusal
from scorekeeper.rummy.rules.settings import LOW_ACE, Round, Rules
from scorekeeper.rummy.rules.values import low_ace_points
from scorekeeper.store.games.log import Line
from scorekeeper.store.games.tables import Table
from scorekeeper.web.phones import csrf_token

from . import telling

SENT_SLOTS = ("hand", "out", "events", "made", "buys", "upcard")
# What may be added up for show while an entry waits to be sent.
ADDING = {"penalty": "own", "melded_minus_held": "own", "winner_collects": "collects", "gin": None}
_ESCAPES = {ord("<"): "\\u003c"}


def pad_state(table: Table, last: list[Line] | None, next_game: str | None) -> Markup:
    """JSON that is safe inside a script element."""
    game, sheet, log = table.game, table.sheet, table.log
    pads: dict[tuple[str | None, int, int], int] = {}
    rounds = [_round(table, row, pads) for row in sheet.rows]
    state = {
        "version": game.version,
        "token": csrf_token(),
        "names": table.names,
        "seats": sheet.seats,
        "totals": sheet.totals,
        "target": sheet.target,
        "over": sheet.over,
        "plain": sheet.ending == "paper",
        "next": next_game,
        "rules": game.rules_digest[:8],
        "facts": {
            line.slot: (msgspec.Raw(line.value), line.key)
            for slot, line in log.newest.items()
            if slot.kind in SENT_SLOTS
        },
        "undo": last
        and {
            "key": last[0].key,
            "restores": {
                line.slot: msgspec.Raw(log.text_before(line))
                for line in last
                if Slot.named(line.slot).kind in SENT_SLOTS
            },
        },
        "rounds": rounds,
        "pads": [_pad(table.rules, *key) for key in pads],
        "asks": _asks(table.rules),
        "words": {
            "out": telling.out_words(table),
            "noOne": telling.no_one_words(table),
            "reminder": table.rules.last_turn and "Everyone else gets one more turn first.",
        },
        "wholeHand": _whole_hand_url(table),
    }
    return Markup(msgspec.json.encode(state).decode().translate(_ESCAPES))


def _round(table: Table, row: Row, pads: dict[tuple[str | None, int, int], int]) -> dict[str, Any]:
    rules = table.rules

    def plan(step: int) -> tuple[int, int, int | None, int]:
        round = rules.round(step)
        pad = pads.setdefault((round.wild_rank, row.decks, row.jokers), len(pads))
        return pad, fewest_cards(round, row.deal), rules.buys_allowed(round), step

    told: dict[str, Any] = {"shown": row.shown, "state": row.state, "seats": row.seats, "plan": plan(row.step)}
    if row.state != "done" or row is table.sheet.rows[-1]:
        told["dealer"] = row.dealer if row.dealer_known else None
    if rules.progress == "each_player":
        told["plans"] = {seat: plan(cell.step) for seat, cell in row.cells.items()}
    if row.state in ("done", "open"):
        told["scores"] = {seat: cell.score for seat, cell in row.cells.items() if cell.score}
    if problems := {seat: cell.problem for seat, cell in row.cells.items() if cell.problem}:
        told["problems"] = problems
    return told


@lru_cache(maxsize=512)
def _pad(rules: Rules, wild_rank: str | None, decks: int, jokers: int) -> msgspec.Raw:
    round = Round(wild_rank=wild_rank)  # type: ignore[arg-type]
    keys = pad_keys(rules, round, jokers)
    told = [
        (
            str(key.card),
            key.label,
            key.points,
            int(key.wild),
            jokers if key.card.is_joker else decks * len(key.cards),
            "".join(card.suit for card in key.cards) if key.card.suit else "",
        )
        for key in keys
    ]
    low_ace = low_ace_points(rules, round) if LOW_ACE in rules.values and rules.ace != "high" else None
    totals = possible_totals(rules, wild_rank, decks, jokers)
    pad = {"keys": told, "lowAce": low_ace, "sums": quick_sums(keys), "totals": totals._asdict()}
    return msgspec.Raw(msgspec.json.encode(pad))


@lru_cache(maxsize=256)
def _asks(rules: Rules) -> msgspec.Raw:
    """What this game's entry screen asks for."""
    events = sorted(rules.events.items(), key=lambda keyed: keyed[1].label)
    asks: dict[str, Any] = {
        "melded": rules.scoring == "melded_minus_held",
        "made": rules.progress == "each_player",
        "voidCounted": rules.void_is_counted,
        "adding": ADDING[rules.scoring],
        "worstIfAway": rules.lowest_wins,
        "endless": not rules.rounds or rules.progress == "each_player" or rules.tie == "play_on",
        "passesLeft": rules.next_dealer == "left",
        "voidRedeals": rules.void_redeals,
        "unit": "Round" if rules.rounds else "Hand",
        "events": {key: msgspec.structs.asdict(event) for key, event in events},
    }
    if rules.scoring == "gin":
        limits = {name: Knocks(rules).knock_limit(name) or 0 for name in RANKS}
        asks["knock"] = {
            "upcard": scoring_of(rules).needs_upcard,
            "suit": rules.gin.spade_doubles,
            "limits": list(limits.items()),
            "refusals": {limit: knock_refusal(limit) for limit in limits.values()},
            "big": Knocks.own_event if Knocks.own_event in rules.events else None,
        }
    return msgspec.Raw(msgspec.json.encode(asks))


def _whole_hand_url(table: Table) -> str | None:
    """Where melds stay in the hand until the end, the referee can find the deadwood."""
    if table.rules.lay_off in ("after_knock", "never") and not g.family.hides_my_hand:
        no_contracts = not any(round.contract or round.says for round in table.rules.rounds)
        if no_contracts and table.rules.scoring != "melded_minus_held":
            return url_for("referee.game", game=table.game)
    return None
