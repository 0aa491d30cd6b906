"""Spoilt sheets are read or refused in words, and no score changes unnoticed. FUZZ_SECONDS=600 tries new ones."""

import io
import os
import random
import re
import time
import zipfile
from itertools import count, takewhile

from scorekeeper.rummy.rules.presets import preset
from scorekeeper.transfer.errors import TransferError
from scorekeeper.transfer.reading import ImportFile
from scorekeeper.transfer.sheets import Choices
from tests.transfer.test_importing import bgstats
from tests.transfer.test_sheets import SAME_GAME, TWO_GAMES, read_asking, workbook
from tests.transfer.test_workbooks import DATED, rewritten

SHEETS = [*SAME_GAME.values(), *TWO_GAMES.values()]
NUMBERS = "||0|1|2|25|-|x|n/a|3/4/21|13/4/21|2021-03-04|5?|=A1|1e99|99999|-99999|²|٣"
WORDS = "Ann|Bob|Max|Low|Round|Round 2|Total|Date|Player|Score|Game|Game 2|R1|Bonus|Result|Winner|won|Rules|2 sets"
PIECES = f'{NUMBERS}|{WORDS}|Ann 5|score_a|Week|é|İ|"|,|\t|\n|\n\n| |:|null|[]'.split("|")
BOOK = workbook(merged="A2:A3", Scores=[*DATED, [None, "=1+2", 0]])
EXPORT = bgstats((["88", "120+23", ""], {"manualWinner": True}), ([10, "20", None], {"usesTeams": True}))


def spoilt(chance, text):
    parts = re.split(r'([,;\t\n "])', text)
    for _ in range(chance.randint(1, 6)):
        at = chance.randrange(len(parts))
        start = chance.randrange(len(parts))
        parts[at : at + chance.choice([0, 1, 1, 1, 5])] = chance.choice(
            [[chance.choice(PIECES)], parts[start : start + 7]]
        )
    return "".join(parts)


def some_file(chance):
    kind = chance.random()
    if kind < 0.05:
        with zipfile.ZipFile(io.BytesIO(BOOK)) as package:
            part = chance.choice(package.namelist())
            xml = package.read(part)
        return rewritten(BOOK, part, xml, spoilt(chance, xml.decode()).encode())
    if kind < 0.2:
        rows = (chance.choices(PIECES, k=chance.randint(0, 6)) for _ in range(7))
        return "\n".join(map(chance.choice([",", "\t", " ", "   "]).join, rows)).encode()
    text = spoilt(chance, EXPORT if kind < 0.3 else chance.choice(SHEETS))
    return text.encode(chance.choice(["utf-8", "utf-8", "utf-16", "cp1254"]), "replace")


def check(seed):
    chance = random.Random(seed)
    rules = preset(chance.choice(["crummy", "500", "gin"])).rules
    scores = chance.choice([None, None, None, "rounds", "running", "final"])
    file = ImportFile(some_file(chance), Choices(rules, {"scores": scores, "played": "Rummy"}))
    try:
        assert all(len(game.totals) >= 2 for game in file.batch(uploaded=True).games)
        assert all(len(question.answers) > 0 for question in file.ask.questions)
    except TransferError as refusal:
        assert str(refusal).endswith(".")


def test_any_spoilt_file_is_read_or_refused_in_words():
    until = time.monotonic() + int(os.environ.get("FUZZ_SECONDS", 0))
    further = takewhile(lambda _: time.monotonic() < until, count(random.getrandbits(40)))
    for seeds in (range(500), further):
        for seed in seeds:
            check(seed)


def test_no_score_can_change_without_changing_the_games_or_raising_a_question():
    for sheet in (
        sheet for sheet in SHEETS if not re.search("(?i)total|all time", sheet)
    ):  # a total that isn't used may change
        before, _, _ = read_asking(sheet)
        for score in re.finditer(r"\b(15|25|30|45|55|60|85)\b", sheet):
            try:
                games, questions, _ = read_asking(f"{sheet[: score.start()]}777{sheet[score.end() :]}")
            except TransferError:
                continue
            assert questions or games != before, (sheet, score)
