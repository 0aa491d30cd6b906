"""Store a family's house rules. Each points at its newest version, while a game keeps the one that it started with."""

from collections.abc import Container, Mapping
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import bindparam, select

from scorekeeper.rummy.errors import SettingsError
from scorekeeper.rummy.playability import editing_refusals, refusals
from scorekeeper.rummy.rules.document import changed, draft_rules
from scorekeeper.rummy.rules.merging import merge
from scorekeeper.rummy.rules.presets import presets
from scorekeeper.rummy.rules.repacking import left_out
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import LONGEST_LABEL
from scorekeeper.store.db.connection import db, writing
from scorekeeper.store.db.models import Game, HouseRules
from scorekeeper.store.edits import Record, with_edit
from scorekeeper.store.errors import StoreError
from scorekeeper.store.lasting_ids import free_id
from scorekeeper.store.names import name_key, numbered_name

from .family import lock_family
from .rule_versions import keep_rules, kept_rules

_NUMBERED = LONGEST_LABEL - 6  # how much of a name is kept when a number goes after it
_NEWEST = select(HouseRules.__table__.c.rules_digest).where(HouseRules.__table__.c.id == bindparam("house"))


class House(NamedTuple):
    id: int
    rules: Rules  # the newest version
    retired: bool


class Save(NamedTuple):
    """A change that one page of the editor, or one "We allow this", made to house rules."""

    house_id: int
    before: Rules
    after: Rules


class HouseRecord(Record, frozen=True):
    """House rules, in the form that is compared and merged between copies of a history."""

    rules: str  # the digest of the newest version
    retired: bool = False


class NameTaken(StoreError):
    pass


class EditedMeanwhile(StoreError):
    """Someone else has saved changes since `base`, which clash with these or can't work with them."""

    def __init__(self, base: Rules, theirs: House) -> None:
        super().__init__("Someone else changed these rules while you were editing.")
        self.base, self.theirs = base, theirs


def houses(family_id: int) -> list[House]:
    """Return the house rules in order of name, the retired ones too."""
    return sorted(map(_house, house_rows(family_id)), key=lambda house: (name_key(house.rules.name), house.id))


def house_games(family_id: int) -> list[House]:
    """Return the house rules that are offered for a new game."""
    return [house for house in houses(family_id) if not house.retired]


def newer_rules(game: Game) -> bool:
    """Tell whether the family has changed its rules since this game took them. A new name is no change."""
    if game.house_rules_id is None:
        return False
    newest = db.session.connection().execute(_NEWEST, {"house": game.house_rules_id}).scalar()
    if newest in (None, game.rules_digest):
        return False
    return changed(kept_rules(game.family_id, newest), {"name": game.rules_name}).digest != game.rules_digest


def find_house(family_id: int, house_id: int | None) -> House | None:
    return next((house for house in houses(family_id) if house.id == house_id), None)


def free_name(family_id: int | None, name: str) -> str:
    """Return the name, with a number after it if the family has a game of that name."""
    return numbered_name(name, _names(houses(family_id) if family_id else []), LONGEST_LABEL)


def add_house(family_id: int, rules: Rules, *, rename: bool = False) -> House:
    """Add house rules, or return the same ones if the family has them. With `rename`, a name in use gets a number."""
    _check(rules)
    with writing():
        lock_family(family_id)
        known = houses(family_id)
        for house in known:
            numbered = rename and house.rules.name.startswith(rules.name[:_NUMBERED])
            if (changed(rules, {"name": house.rules.name}) if numbered else rules) == house.rules and not house.retired:
                return house
        if rename:
            rules = changed(rules, {"name": free_name(family_id, rules.name)})
        _check_name(rules, known)
        keep_rules(family_id, rules)
        record = new_house(rules, load_houses(family_id))
        return House(save_houses(family_id, {record.id: record})[record.id], rules, False)


def save_house(family_id: int, house_id: int, base: Rules, mine: Rules) -> House:
    """Saves the changes from `base` to `mine`, on top of any that someone else has saved since `base`."""
    _check(mine)
    with writing():
        lock_family(family_id)
        known = houses(family_id)
        house = next(house for house in known if house.id == house_id)
        if (theirs := house.rules) not in (base, mine):
            mine = _merged(base, mine, house)
        if mine.name != theirs.name:
            _check_name(mine, [other for other in known if other.id != house_id])
        row = db.session.get_one(HouseRules, house_id)
        if mine != theirs:
            row.rules_digest, row.edits = keep_rules(family_id, mine), with_edit(row.edits, "rules")
    return _house(row)


def _merged(base: Rules, mine: Rules, theirs: House) -> Rules:
    """Merge two people's changes, or raise EditedMeanwhile if that would lose one, or give rules that can't work."""
    document, clashes = merge(base, mine, theirs.rules)
    with suppress(SettingsError):
        both = draft_rules(document)
        dropped = (left_out(mine, both.cards) | left_out(theirs.rules, both.cards)) - left_out(base, both.cards)
        if not (clashes or dropped or editing_refusals(both)):
            return both
    raise EditedMeanwhile(base, theirs)


def note_save(family_id: int, key: str, save: Save) -> None:
    """Remember a save under a key, in place of any that had the key."""
    with writing():
        lock_family(family_id)
        digests = [keep_rules(family_id, save.before), keep_rules(family_id, save.after)]
        for row in house_rows(family_id):
            others = {other: each for other, each in row.saves.items() if other != key}
            row.saves = others | {key: digests} if row.id == save.house_id else others


def find_save(family_id: int, key: str) -> Save | None:
    row = next((row for row in house_rows(family_id) if key in row.saves), None)
    return Save(row.id, *(kept_rules(family_id, digest) for digest in row.saves[key])) if row else None


def retire_house(house_id: int, retired: bool = True) -> None:
    """Stop offering house rules for new games, or offer them again. The games played by them stay as they are."""
    with writing():
        row = db.session.get_one(HouseRules, house_id, with_for_update=True, populate_existing=True)
        if row.retired != retired:
            row.retired, row.edits = retired, with_edit(row.edits, "retired")


def new_house(rules: Rules, taken: Container[str], retired: bool = False) -> HouseRecord:
    """Make the record of new house rules. The first version is an edit, so rules of that name can't replace it."""
    return HouseRecord(rules.digest, retired, id=free_id(rules.name, taken), edits={"rules": [rules.digest[:8]]})


def load_houses(family_id: int | None) -> dict[str, HouseRecord]:
    return {
        row.lasting_id: HouseRecord(row.rules_digest, row.retired, id=row.lasting_id, edits=row.edits)
        for row in house_rows(family_id)
    }


def save_houses(family_id: int, records: Mapping[str, HouseRecord]) -> dict[str, int]:
    """Store these house rules without checking them. Return the database id of each by its lasting id."""
    rows = {row.lasting_id: row for row in house_rows(family_id)}
    for id, record in records.items():
        row = rows.setdefault(id, HouseRules(family_id=family_id, lasting_id=id))
        row.rules_digest, row.retired, row.edits = record.rules, record.retired, record.edits
    db.session.add_all(rows.values())
    db.session.flush()
    return {id: row.id for id, row in rows.items()}


def house_rows(family_id: int | None) -> list[HouseRules]:
    rows = select(HouseRules).filter_by(family_id=family_id).order_by(HouseRules.id)
    return list(db.session.scalars(rows.execution_options(populate_existing=True)))


def _house(row: HouseRules) -> House:
    return House(row.id, kept_rules(row.family_id, row.rules_digest), row.retired)


def _check(rules: Rules) -> None:
    for problem in refusals(rules):
        raise StoreError(problem.message)


def _names(known: list[House]) -> set[str]:
    games = [house.rules for house in known] + [game.rules for game in presets().values()]
    return {name_key(rules.name) for rules in games}


def _check_name(rules: Rules, others: list[House]) -> None:
    if name_key(rules.name) in _names(others):
        raise NameTaken(f"There is already a game called “{rules.name}”. Give this one another name.")
