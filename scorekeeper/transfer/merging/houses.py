"""Merging two copies' house rules."""

from collections.abc import Iterator

from scorekeeper.rummy.rules.differences import differences, what_changed
from scorekeeper.rummy.rules.document import changed
from scorekeeper.rummy.rules.presets import presets
from scorekeeper.rummy.rules.settings import SETTINGS, Rules
from scorekeeper.rummy.rules.settings.parts import LONGEST_LABEL
from scorekeeper.store.families.house_rules import HouseRecord, load_houses, new_house
from scorekeeper.store.families.rule_versions import kept_rules
from scorekeeper.store.names import name_key, numbered_name
from scorekeeper.transfer.batch import Batch
from scorekeeper.transfer.questions import Clashes

from .fields import Fields, either, first_few


class Houses:
    """The family's house rules as an import would leave them."""

    def __init__(self, family_id: int | None, batch: Batch, clashes: Clashes) -> None:
        self.family_id, self.before = family_id, load_houses(family_id)
        self.records = dict(self.before)
        self.versions = {rules.digest: rules for rules in batch.versions}
        self.ids = [self._merge(each, clashes) if batch.merges else self._find_or_add(each) for each in batch.houses]
        self._number_namesakes()

    def rules_for(self, digest: str) -> Rules:
        return self.versions.get(digest) or kept_rules(self.family_id, digest)

    def news(self) -> Iterator[str]:
        """Say which house rules are new or changed."""
        for id, record in self.records.items():
            now = self.rules_for(record.rules)
            if id not in self.before:
                yield f"New house rules: “{now.name}”."
            elif (was := self.rules_for(self.before[id].rules)) != now:
                yield f"“{was.name}” changes {what_changed(now, was) or f'its name to “{now.name}”'}."

    def _merge(self, theirs: HouseRecord, clashes: Clashes) -> str:
        fields = Fields(self.records.get(theirs.id, theirs), theirs)
        fields.combine("retired", min)
        if not fields.take_newer("rules"):
            mine, their = self.rules_for(fields.mine.rules), self.rules_for(theirs.rules)
            answers = either(_settings(mine, their), _settings(their, mine))
            # The other copy may have given this answer too, and one extra set is enough.
            if not self._same_but_for_name(their):
                answers["both"] = "Keep both, as two sets of house rules"
            text = f"The house rules “{mine.name}” were changed in both copies. Which do you play by?"
            answer = clashes.ask(theirs.id, text, answers, "Games that have been played keep their own rules.")
            fields.choose("rules", answer)
            if answer == "both":
                self._add(their, theirs.retired)
        self.records[theirs.id] = fields.merged
        return theirs.id

    def _find_or_add(self, theirs: HouseRecord) -> str:
        """Return the id of these rules. A sheet or a version 1 archive can add house rules, but never changes them."""
        rules = self.rules_for(theirs.rules)
        name = rules.preset, name_key(rules.name)
        named = (id for id, ours in self._newest().items() if (ours.preset, name_key(ours.name)) == name)
        return next(named, None) or self._same_but_for_name(rules) or self._add(rules, theirs.retired)

    def _same_but_for_name(self, rules: Rules) -> str | None:
        ours = ((id, ours) for id, ours in self._newest().items() if id in self.before and ours.preset == rules.preset)
        return next((id for id, each in ours if changed(rules, {"name": each.name}) == each), None)

    def _add(self, rules: Rules, retired: bool) -> str:
        record = new_house(rules, self.records, retired)
        self.records[record.id] = record
        return record.id

    def _newest(self) -> dict[str, Rules]:
        return {id: self.rules_for(record.rules) for id, record in self.records.items()}

    def _number_namesakes(self) -> None:
        seen = {name_key(game.rules.name) for game in presets().values()}
        taken = seen | {name_key(rules.name) for rules in self._newest().values()}
        for id, rules in self._newest().items() if self.records != self.before else ():
            if name_key(rules.name) in seen:
                rules = changed(rules, {"name": numbered_name(rules.name, taken | seen, LONGEST_LABEL)})
                self.versions[rules.digest] = rules
                self.records[id] = self.records[id].choosing("rules", rules.digest)
            seen.add(name_key(rules.name))


def _settings(rules: Rules, other: Rules) -> str:
    """Say what these rules have, wherever they differ from the others."""
    said = [f"called “{rules.name}”"] if rules.name != other.name else []
    for setting, key, _, value in differences(rules, other):
        name = SETTINGS[f"gin.{key}"].called if setting == "gin" else key or SETTINGS[setting].called
        if isinstance(value, dict) and "label" in value:
            name, value = value["label"], value.get("points")
        shown = {True: "yes", False: "no"}[value] if isinstance(value, bool) else "none" if value is None else value
        said.append(
            f"its own version of {name}" if isinstance(shown, list | tuple | dict) else f"{name} is {shown!s:.40}"
        )
    return first_few(said)
