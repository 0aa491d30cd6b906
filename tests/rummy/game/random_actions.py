"""Actions that a table might take next, likely ones most often."""

from scorekeeper.rummy.cards import DECK, write_cards
from scorekeeper.rummy.game import NO_ONE, Adjustment, Hand, Paper
from scorekeeper.rummy.game import actions as do
from scorekeeper.rummy.game.actions.undoing import steps


def some_hand(luck, log, row, seat):
    def part(cards):
        return 5 * luck.randint(0, 4 * cards) if luck.random() < 0.5 else write_cards(luck.sample(DECK, cards))

    parts = log.scoring.parts(row, seat)
    if log.scoring.knocks and seat == row.out:
        return Hand(luck.choice([0, 0, 1, 2]))
    return Hand(
        part(luck.randint(1, 3)) if "held" in parts or not parts else None, part(7) if "melded" in parts else None
    )


def next_step(luck, log, row):
    """What that round waits for."""
    if row.out is None:
        return do.WentOut(row.number, luck.choice(row.playing) if luck.random() < 0.93 else NO_ONE)
    if log.scoring.needs_upcard and not row.upcard:
        return do.TurnUp(row.number, (luck.choice(DECK),))
    seat = luck.choice(row.wanted or row.playing)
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
            *(each(number, seat) for each in (do.SitOut, do.Deals, do.Leave, do.MoveUp)),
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
