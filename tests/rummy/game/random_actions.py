"""Actions that a table might take next, likely ones most often."""

from scorekeeper.rummy.cards import write_cards
from scorekeeper.rummy.log import actions as do
from scorekeeper.rummy.log.actions.undoing import steps
from scorekeeper.rummy.rules.document import changed, read_rules, to_document
from scorekeeper.rummy.rules.settings.scoring import WITH_KNOCK_OUTS
from scorekeeper.rummy.sheet import NO_ONE, Adjustment, Hand, Paper
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.rummy.sheet.sides import ways_to_side
from tests.rummy.game.evening import Evening


def any_table(luck, preset, house_rules, most_players):
    """In partners now and then, and with knock-outs or a play-off, wherever the game can have them."""
    rules = read_rules({"preset": preset, **luck.choice(house_rules)})
    if rules.scoring in WITH_KNOCK_OUTS and luck.random() < 0.25:
        rules = changed(rules, {"knock_out": 90, "rejoin_below": 70, "tie": luck.choice(["shared", "play_on"])})
    elif scoring_of(rules).has_cards and luck.random() < 0.15:
        rules = changed(rules, {"hand_cap": 10, "target": 20, "tie": "play_off"})
    players = luck.randint(rules.players[0], min(rules.players[1], most_players))
    sides = luck.choice([None, *ways_to_side(rules, players) * 2])
    return Evening(to_document(rules), players, luck.randint(1, players), sides)


def some_hand(luck, log, row, seat):
    def part(cards):
        deck = [card for card in log.rules.cards.deck if card not in log.rules.barred_cards]
        return 5 * luck.randint(0, 4 * cards) if luck.random() < 0.5 else write_cards(luck.sample(deck, cards))

    parts = log.scoring.parts(row, seat)
    if not log.scoring.has_cards:
        return Hand(score=luck.randint(-30, 60))
    if log.scoring.knocks and seat == row.out:
        return Hand(luck.choice([0, 0, 1, 2]))
    return Hand(
        part(luck.randint(1, 3)) if "held" in parts or not parts else None, part(7) if "melded" in parts else None
    )


def next_step(luck, log, row):
    """What that round waits for."""
    if row.comeback is not None and len(row.playing) < len(row.seats) and luck.random() < 0.3:
        return do.ComeBack(row.number, luck.choice([seat for seat in row.seats if seat not in row.playing]))
    if log.rules.cut_wild and not row.cut and luck.random() < 0.8:
        return do.Cut(row.number, luck.choice(list(log.rules.cards.ranks)))
    if row.out is None and log.scoring.has_cards:
        return do.WentOut(row.number, luck.choice(row.playing) if luck.random() < 0.93 else NO_ONE)
    if log.scoring.needs_upcard and not row.upcard:
        return do.TurnUp(row.number, (luck.choice(log.rules.cards.deck),))
    seat = luck.choice(row.wanted or row.playing)
    if log.rules.events and luck.random() < 0.15:
        return do.SetEvents(row.number, seat, (luck.choice(list(log.rules.events)),) * luck.choice([1, 1, 4]))
    hand = do.CountHand(row.number, seat, some_hand(luck, log, row, seat))
    made = do.MarkDown(row.number, seat, luck.random() < 0.7)
    return do.Several((hand, made)) if log.rules.progress == "each_player" else hand


def correction(luck, log, row):
    number, seat = row.number, luck.choice(row.seats)
    return luck.choice(
        [
            do.WentOut(number, seat),
            do.WentOut(number, luck.choice([seat, NO_ONE])),
            do.CountHand(number, seat, some_hand(luck, log, row, seat)),
            do.CountHand(number, seat, None),
            do.SitOut(number, seat),
            do.MarkDown(number, seat, luck.random() < 0.5),
            do.SetEvents(number, seat, tuple(luck.sample(list(log.rules.events), min(len(log.rules.events), 1)))),
            do.Adjust(number, seat, Adjustment(luck.choice([25, -10]), "misdeal")),
        ]
    )


def mishap(luck, log):
    row = log.sheet.current or log.sheet.rows[-1]
    number, seat, last = row.number, luck.choice(row.seats), max(row.number - 1, 1)
    return luck.choice(
        [
            *(odd(number) for odd in (do.Skip, do.ThrowIn)),
            *(odd(last) for odd in (do.Replay, do.Repeat, do.PutBack)),
            *(each(number, seat) for each in (do.SitOut, do.MissRound, do.Leave, do.MoveUp)),
            do.Deals(number, luck.choice(row.table)),
            do.Join(number, luck.choice(list(log.names)), seat),
            do.Adjust(number, seat, Adjustment(25, "misdeal")),
            do.SetBuys(number, seat, luck.randint(0, 3)),
            do.Finish(luck.choice(["stopped", None, None]), number),
            do.PlayTo(luck.choice([0, 150, 1000])),
            do.FromPaper(Paper(dict.fromkeys(log.sheet.rows[0].seats, 10), luck.randint(0, 2))),
            do.Restore(luck.choice(steps(log))[0].number),
        ]
    )


def anything(luck, log):
    sheet, draw = log.sheet, luck.random()
    if sheet.current and draw < 0.8:
        return next_step(luck, log, luck.choice([*sheet.gaps, sheet.current]))
    return correction(luck, log, luck.choice(sheet.done)) if sheet.done and draw < 0.9 else mishap(luck, log)
