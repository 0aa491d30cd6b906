"""The table card, which is also Quick rules: what the book says of the settings that matter most in a game."""

from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import NamedTuple

from scorekeeper.rummy.rules.presets import preset
from scorekeeper.rummy.rules.settings import SETTINGS, Rules

from .blocks import Statement, Table
from .writing import chapters

LEFT_OFF = ("manners", "notes", "words")  # chapters
ALWAYS = ("stock",)  # tags of statements that belong to no setting, but that other lines rely on
LISTS = ("rounds", "values", "events")  # settings with a statement for each entry, tagged as "rounds.3"
# In points, as book.css prints them on the smaller of A4 and Letter.
COLUMN_WIDTH, COLUMN_HEIGHT = 246, 655
TYPE_SIZES = (14, 12, 10.5, 9.5, 9, 8.5, 7.5)


class Panel(NamedTuple):
    anchor: str
    title: str
    table: Table | None
    lines: tuple[Statement, ...]

    @property
    def statements(self) -> tuple[Statement, ...]:
        return (*self.table.statements, *self.lines) if self.table else self.lines


class Contrast(NamedTuple):
    title: str
    here: list[str]
    there: list[str]


def table_card(rules: Rules) -> tuple[Panel, ...]:
    """Make a panel for each chapter, with the list of rounds first."""
    return tuple(sorted(_panels(rules, _worth_saying(rules)), key=lambda panel: panel.anchor != "rounds"))


def _worth_saying(rules: Rules) -> set[str]:
    """Name the settings that are common, or that differ from their default or from the built-in game."""
    usual = preset(rules.preset).rules
    return {
        name
        for name, setting in SETTINGS.items()
        for round in rules.all_rounds
        if (setting.common and not setting.default_unsaid)
        or setting.value_in(rules.in_force(round)) != setting.default
        or setting.value_in(rules) != setting.value_in(usual)
    }


def _panels(rules: Rules, names: set[str]) -> Iterator[Panel]:
    def is_wanted(said: Statement) -> bool:
        tags = ((tag, tag.split(".")) for tag in said.about)
        return any(tag in names or tag in ALWAYS or (parts[0] in LISTS and len(parts) == 2) for tag, parts in tags)

    for chapter in chapters(rules):
        wanted = list(filter(is_wanted, chapter.statements))
        if wanted and chapter.anchor not in LEFT_OFF:
            tables = (block for block in chapter.blocks if isinstance(block, Table) and block.statements[0] in wanted)
            lines = tuple(said for said in wanted if not said.cells)
            yield Panel(chapter.anchor, chapter.title, next(tables, None), lines)


def compare(rules: Rules, known: Rules) -> Iterator[Contrast]:
    """Set two games' cards side by side where they differ. Each also answers whatever the other thinks worth saying."""
    names = _worth_saying(rules) | _worth_saying(known)
    ours, theirs = ({panel.anchor: panel for panel in _panels(game, names)} for game in (rules, known))

    def only_in(panel: Panel | None, game: Rules, others: dict[str, Panel], other: Rules) -> list[str]:
        same = {_meaning(said, other) for each in others.values() for said in each.statements}
        return [said.text for said in (panel.statements if panel else ()) if _meaning(said, game) not in same]

    for key in ours | theirs:
        here, there = only_in(ours.get(key), rules, theirs, known), only_in(theirs.get(key), known, ours, rules)
        if here or there:
            yield Contrast((ours.get(key) or theirs[key]).title, here, there)


def _meaning(said: Statement, rules: Rules) -> str:
    """Give what a statement means, so that one rule is the same in a game of sets and in a game of books."""
    setting = SETTINGS.get(said.about[0])
    if setting and (setting.answers or setting.other) and len(said.about) == 1 and not setting.in_round:
        return f"{setting.name} {setting.value_in(rules)}"
    return said.text


def type_size(card: Sequence[Panel]) -> str:
    """Give the largest size of type in which this card fits two columns, or else "tiny", which has three."""
    fitting = (str(size) for size in TYPE_SIZES if _height(card, size) <= 2 * COLUMN_HEIGHT)
    return next(fitting, "tiny")


def _height(card: Sequence[Panel], size: float) -> float:
    """Estimate the card's height in points, as one column."""

    def lines(text: str, spare: int) -> int:
        return len(wrap(text, int(COLUMN_WIDTH / (0.47 * size)) - spare)) or 1

    ems = 0.0
    for panel in card:
        ems += 2.8 + sum(1.2 * lines(said.text, 3) for said in panel.lines)
        if table := panel.table:
            others = 7 * (len(table.head) - 1) if table.name == "rounds" else 12
            ems += 1.8 + sum(0.35 + 1.25 * lines(max(row.cells, key=len), others) for row in table.statements)
    return ems * size
