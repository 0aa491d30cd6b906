"""A whole evening with no database: a log, and short ways to act on it."""

from itertools import count

from scorekeeper.rummy.log.actions import CountHand, Undo, WentOut
from scorekeeper.rummy.log.applying import Envelope, apply
from scorekeeper.rummy.log.entries import Log, Write, opening
from scorekeeper.rummy.rules.document import read_rules
from scorekeeper.rummy.sheet import Hand

NAMES = dict(enumerate(("Ann", "Bob", "Cat", "Dan", "Eli", "Fay"), 1))
ANN, BOB, CAT, DAN, ELI, FAY = NAMES
OUT = "out"


class Evening:
    def __init__(self, rules="crummy", players=4, dealer=ANN, sides=None):
        rules, self._keys = read_rules(rules), (f"key{number:05}" for number in count())
        names = dict(list(NAMES.items())[:players]) if sides else NAMES
        self.log = Log((), names, lambda _: rules).written(Write("start", opening(rules, players, dealer, sides)))

    @property
    def sheet(self):
        return self.log.sheet

    @property
    def totals(self):
        return list(self.sheet.totals.values())

    def new_key(self):
        return next(self._keys)

    def seen(self):
        """What a phone knows, if it hears no more from now on."""
        return frozenset(self.log.actions)

    def send(self, action, key=None, **envelope):
        """Whatever `apply` answers. Entries are appended."""
        outcome = apply(self.log, action, Envelope(key or self.new_key(), **envelope))
        if isinstance(outcome, list):
            self.log = self.log.plus(outcome)
        return outcome

    def do(self, *actions, **envelope):
        """Each must be taken."""
        for action in actions:
            outcome = self.send(action, **{"sure": True} | envelope)
            assert isinstance(outcome, list), outcome
        return self

    def play(self, *rounds):
        """Each round is what each seat held, or OUT, or None."""
        for hands in rounds:
            number = self.sheet.current.number
            held = dict(zip(self.sheet.seats if self.sheet.sides else count(1), hands, strict=False))
            self.do(*(WentOut(number, seat) for seat in held if held[seat] == OUT))
            self.do(*(CountHand(number, seat, Hand(held[seat])) for seat in held if held[seat] not in (OUT, None)))
        return self

    def undo(self):
        return self.do(Undo(next(iter(self.log.undoable()))))
