"""Holds what the user has said about a file, and collects the questions that they have yet to answer."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from scorekeeper.rummy.rules.presets import preset
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.words import listed
from scorekeeper.transfer.errors import TransferError, quoted
from scorekeeper.transfer.questions import Answers, Question

from .cells import plain

A = TypeVar("A", bound=str)


@dataclass(frozen=True)
class Choices:
    rules: Rules | None = None  # the game, where the sheet names none
    # Besides the keys of questions: "scores", "dates", "played", and "column:", "tab:", "row:", "name:", "rules:" or
    # "scores:" followed by which one is meant.
    answers: Answers = field(default_factory=dict)
    known_rules: Mapping[str, Rules] = field(default_factory=dict)  # by their `plain` names
    players: frozenset[str] = frozenset()  # the keys of the family's names


class Asker:
    """Gives the user's answer to a question, or else notes the question as open and gives the proposed answer."""

    def __init__(self, choices: Choices) -> None:
        self.choices, self.answers = choices, choices.answers
        self.warnings: list[str] = []
        self.names: dict[str, str] = {}  # each name in the file, and whom it is taken for
        self.needs_rules = False  # some of the file doesn't say which game it is
        self.first: Question | None = None
        self.refusing: set[str] = set()  # the key of a question whose answer has refused the file
        self._spellings: dict[str, str] = {}
        self._open: dict[str, tuple[Question, list[str]]] = {}

    def __call__(
        self, key: str, where: str, text: str, why: str, answers: Mapping[A, str], proposed: str = "", flag: str = ""
    ) -> A:
        """Asks a question. Unless `proposed` says, the first answer is proposed. One key is asked only once."""
        given = self.answers.get(key)
        if given not in answers:
            detail, option = f"{where}. {why}" if where else why, flag or f"--answer {shlex.quote(key)}"
            labels = {str(value): label for value, label in answers.items()}
            question = Question(key, text, detail, labels, proposed or next(iter(labels)), option)
            question, places = self._open.setdefault(key, (question, []))
            places.append(where)
            given = question.proposed
        return next((answer for answer in answers if answer == given), next(iter(answers)))

    def insist(self, key: str, text: str, detail: str, answers: Mapping[str, str], flag: str) -> None:
        """Asks a question that has no proposed answer. No other is worth asking until it has been answered."""
        self.first = self.first or Question(key, text, detail, answers, "", flag)

    def about_remark(self, text: str, where: str) -> None:
        """Asks whether a remark holds points, and refuses the file if it does."""
        why, answers = "Remarks are not counted.", {"remark": "No, it is only a remark", "points": "Yes"}
        if self("words", f"{where} ({quoted(text)})", f"Does {quoted(text)} change a score?", why, answers) == "points":
            advice = "Write its points as scores, in their round or on a row called Bonus or Penalty."
            raise self.refusal("words", f"{where}: {quoted(text)} can’t be counted. {advice}")

    def refusal(self, key: str, message: str) -> TransferError:
        """Returns the error for a file that is refused because of the answer to a question."""
        self.refusing.add(key)
        return TransferError(message)

    def given_rules(self) -> Rules:
        """Returns the game that the user chose. Until they have, it asks, and stands in a game with no rules."""
        self.needs_rules = True
        if not self.choices.rules:
            self.insist("rules", "Which game was it?", "The file doesn’t say.", self.games_on_offer(), "--rules")
        return self.choices.rules or preset("plain").rules

    def games_on_offer(self, first: Rules | None = None) -> dict[str, str]:
        """Returns the name of each game, by a key that `known_rules` has for it."""
        keys = {rules: key for key, rules in reversed([*self.choices.known_rules.items()])}
        offered = dict.fromkeys([*([first] if first else []), *self.choices.known_rules.values()])
        return {keys.get(rules, rules.preset): rules.name for rules in offered}

    @property
    def questions(self) -> list[Question]:
        if self.first:
            return [self.first]
        found = []
        for question, places in self._open.values():
            others = [place[0].lower() + place[1:] for place in list(dict.fromkeys(filter(None, places)))[1:]]
            others[3:] = [f"{len(others) - 3:,} more"] if others[4:] else others[3:]
            also = f" The answer also goes for {listed(others)}." if others else ""
            found.append(question._replace(detail=question.detail + also))
        return found

    def ignores(self, name: str) -> bool:
        return self.answers.get(f"column:{plain(name)}") == "other"

    def player(self, text: str) -> str:
        """Returns one spelling for each player: the first in the file, unless the user has matched it to another."""
        name = self.renamed(self._spellings.setdefault(plain(text).rstrip(".").replace("’", "'"), text))
        return self._spellings.setdefault(f" {plain(name)}", name)

    def renamed(self, text: str) -> str:
        if text not in self.names:
            self.names[text] = self.answers.get(f"name:{plain(text)}") or text
        return self.names[text]

    def as_written(self) -> dict[str, str]:
        """Returns the file's own name for each player."""
        return {self._spellings.get(f" {plain(name)}", name): text for text, name in reversed(self.names.items())}
