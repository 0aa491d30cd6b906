"""Run this to write the table in developing/settings.md again, from the settings' declarations."""

import re
from collections.abc import Iterator
from pathlib import Path

import msgspec

from scorekeeper.rummy.rules.presets import preset
from scorekeeper.rummy.rules.settings import SETTINGS, TOPICS
from scorekeeper.rummy.rules.settings.declaring import Setting
from scorekeeper.rummy.rules.terms import Terms
from scorekeeper.rummy.words import plural

PAGE = Path(__file__).parent / "developing/settings.md"
TERMS = Terms(preset("basic").rules)
BY = {"players": ", by count of players", "cards": ", by count of the meld's cards", "total": ", by total", None: ""}


def shown(value: object) -> str:
    return f"`{msgspec.json.encode(value).decode()}`"


def meanings(setting: Setting) -> Iterator[str]:
    for value, answer in setting.answers.items():
        yield f"{shown(value)}: {TERMS.fill(answer.says)}"
    if setting.other and (amount := setting.amount):
        says = TERMS.fill(setting.other.says, amount=f"N {plural(TERMS.fill(amount.unit))}")
        yield f"N, from {amount.least} to {amount.most:,}{BY[amount.by]}: {says}"
    elif setting.other:
        yield f"Selectors: {TERMS.fill(setting.other.says, these='these cards')}"
    elif not setting.answers:
        yield f"{TERMS.fill(setting.question)} See [the details](#details)."


def table() -> Iterator[str]:
    for key, topic in TOPICS.items():
        yield f"\n### {topic.title}\n\n| Setting | Default | Values |\n|---|---|---|"
        for each in (each for each in SETTINGS.values() if each.topic == key):
            yield f"| `{each.name}` | {'' if each.required else shown(each.default)} | {'<br>'.join(meanings(each))} |"


def page() -> str:
    section = "\n".join(table())
    return re.sub(
        r"(?<=## Every setting\n).*?(?=\n\n## )", lambda _: section, PAGE.read_text("utf-8"), count=1, flags=re.S
    )


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
