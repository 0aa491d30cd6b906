"""Random evenings, as the facts of a stored log. `sheets-1.txt` holds a digest of what release 1 made of each.

The digests came from that release's own engine, so neither they nor this generator may change.
"""

import json
from hashlib import sha256
from random import Random

GAMES = {
    "crummy": (2, 6, 7),
    "basic": (2, 5, 9),
    "500": (2, 4, 9),
    "gin": (2, 2, 9),
    "oklahoma": (2, 2, 9),
    "three-thirteen": (2, 5, 11),
    "contract": (3, 5, 7),
    "liverpool": (3, 5, 7),
    "shanghai": (3, 5, 10),
    "kalooki": (3, 5, 9),
    "twelve-step": (2, 5, 16),
}
EVENTS = ("rummy", "big_gin", "cut", "shanghai", "clean_shanghai", "down_and_out", "out_bonus")
CARDS = [rank + suit for rank in ("A", "2", "3", "5", "7", "9", "10", "J", "K") for suit in "cdhs"] + ["joker"]
HOUSE_RULES = {
    "late_joiner": ["worst_hands", "average", "zero"],
    "next_dealer": ["winner", "loser"],
    "tie": ["shared", "play_on"],
    "target": [60, 200],
    "void_scores_nothing": [True, False],
    "void_redeals": [True, False],
    "events": [{"out_bonus": {"label": "Out", "points": -10, "when": "out"}}],
    "scoring": ["penalty", "winner_collects", "melded_minus_held"],
}


def evening(seed):
    """The rules, and the value in each slot."""
    luck = Random(seed)
    preset = luck.choice(list(GAMES))
    fewest, most, longest = GAMES[preset]
    rules = {"preset": preset} | {key: luck.choice(ways) for key, ways in HOUSE_RULES.items() if luck.random() < 0.15}
    seats = list(range(1, luck.randint(fewest, most) + 1))
    facts = {"seats": seats, "1.dealer": luck.choice(seats)}
    if luck.random() < 0.1:
        facts["paper"] = {"totals": {seat: luck.randint(0, 90) for seat in seats}, "rounds": luck.randint(0, 3)}
    if luck.random() < 0.3:
        facts["ending"] = luck.choice(["stopped", "stopped", "abandoned", "paper"])
    if luck.random() < 0.1:
        facts["target"] = luck.choice([0, 50, 300])
    for number in range(1, luck.choice([longest, longest + 2, luck.randint(1, longest)]) + 1):
        if most > 2 and number > 1 and luck.random() < 0.08:
            facts[f"{number}.seats"] = seats = luck.sample(range(1, most + 1), luck.randint(fewest, most))
        facts |= {f"{number}.{slot}": value for slot, value in _round(luck, seats, small=most == 2).items()}
    return rules, facts


def _round(luck, seats, small):
    out = 0 if luck.random() < 0.06 else luck.choice(seats)
    facts = {"out": out, "upcard": luck.choice(["8h", "9s", "10d", "Ks"])}
    if luck.random() < 0.08:
        facts["course"] = luck.choice(["skipped", "struck", "repeated"])
    if luck.random() < 0.05:
        facts["dealer"] = luck.choice(seats)
    for seat in seats:
        held = luck.randint(0, 40) if luck.random() < 0.6 else " ".join(luck.sample(CARDS[:-1], luck.randint(1, 4)))
        melded = luck.choice([luck.randint(0, 120), "low ace 2h 3h Ks Kd Kc", " ".join(luck.sample(CARDS[:-1], 6))])
        hand = {"held": luck.randint(0, 8) if small and seat == out else held, "melded": melded}
        odd = luck.random()
        if odd > 0.01:
            facts[f"hand.{seat}"] = {"sat_out": True} if odd > 0.97 and seat != out and len(seats) > 2 else hand
        facts[f"made.{seat}"] = luck.random() < 0.7
        if luck.random() < 0.15:
            facts[f"events.{seat}"] = luck.sample(EVENTS, luck.randint(1, 2))
        if luck.random() < 0.03:
            facts[f"adjustments.{seat}"] = [{"points": luck.randint(-30, 30), "reason": "misdeal"}]
    return facts


def digest(sheet):
    """Of all that a stored game must keep: how it ended, its scores and its places."""
    scores = [(row.number, {seat: cell.score for seat, cell in row.cells.items()}) for row in sheet.done]
    kept = [sheet.ending, scores, sheet.totals, sheet.final, sheet.winners, sheet.places if sheet.over else None]
    return sha256(json.dumps(kept, sort_keys=True).encode()).hexdigest()[:8]
