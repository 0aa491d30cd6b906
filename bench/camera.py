"""How well and how fast the camera's scripts read cards, in Chromium.

Real photos are not in the repository. Name a folder of them in PHOTOS, as docs/developing/performance.md describes.
"""

import gzip
import json
import os
import random
import sys
import tempfile
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import cv2
import numpy as np
from _served import demo_server, report
from _slowed import SLOWER, slowed
from playwright.sync_api import sync_playwright

from tests.browser.camera import drawn
from tests.browser.conftest import FLAGS, HOST, answer_for_tensorflow, copy_of_tensorflow, find_chromium, process_group
from training.art import RANKS, SHARE, load_art
from training.cards import Deck
from training.scenes import OUTLINE, lay_out, moved, photograph, projected, tilted

CAMERA = Path(__file__).parents[1] / "static/camera"
PHOTOS = Path(os.environ.get("PHOTOS", "../shared/photos"))
SIZE = 1024
THIRTEEN = "3c 5h 7s 7s 8s 9d 10c Jc Qd Kh As 2d joker"
READ = """async ([jpeg, byRank]) => {
  const folder = new URL("camera/", document.querySelector("link[rel=stylesheet]").href);
  const [reading, { cardsAmong }] = await Promise.all(["reading.js", "cards.js"].map((name) => import(folder + name)));
  const file = new Blob([Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0))]);
  await reading.startReader();
  const began = performance.now();
  const corners = await reading.cornersIn(await reading.photoIn(file));
  const cards = cardsAmong(corners, (card) => (byRank ? card.replace(/[cdhs]$/, "") : card));
  const ms = performance.now() - began;
  return [cards.map(({ guesses }) => guesses[0]), cards.filter(({ unsure }) => unsure).length, ms];
}"""


class Reading(NamedTuple):
    wanted: Counter[str]
    found: Counter[str]
    to_check: int
    ms: float

    @property
    def is_wrong(self) -> bool:
        return self.wanted != self.found


def read(page: Any, jpeg: bytes, cards: list[str], *, by_rank: bool = False) -> Reading:
    found, to_check, ms = page.evaluate(READ, [b64encode(jpeg).decode(), by_rank])
    return Reading(Counter(cards), Counter(found), to_check, ms)


def share(what: str, count: int, of: int, most: float) -> bool:
    return report(f"{what}, {count} of {of}", 100 * count / of, most, "%")


def real_photos(page: Any) -> list[bool]:
    kinds: dict[str, list[Reading]] = {"hand": [], "cluttered": [], "table": [], "joker": []}
    for label in map(json.loads, (PHOTOS / "labels.jsonl").read_text().splitlines()):
        jpeg, kind = (PHOTOS / label["file"]).read_bytes(), label["kind"]
        kinds[kind].append(each := read(page, jpeg, label["cards"].split(), by_rank=kind == "cluttered"))
        if each.is_wrong:
            missed, extra = [*(each.wanted - each.found).elements()], [*(each.found - each.wanted).elements()]
            print(f"    {label['file']}: missed {missed}, added {extra}, {each.to_check} to check")
    hands, cluttered, tables, jokers = kinds.values()
    misread = sum(max((each.wanted - each.found).total(), (each.found - each.wanted).total()) for each in tables)
    with_jokers = [each for readings in kinds.values() for each in readings if each.wanted["joker"]]
    dropped = sum(each.wanted["joker"] > each.found["joker"] + each.to_check for each in with_jokers)
    return [
        share("hands wrong", sum(each.is_wrong for each in hands), len(hands), 3),
        share("hands wrong with none to check", sum(e.is_wrong and not e.to_check for e in hands), len(hands), 1),
        share("hands with a card to check", sum(each.to_check > 0 for each in hands), len(hands), 10),
        share("cluttered photos wrong, by rank", sum(each.is_wrong for each in cluttered), len(cluttered), 3),
        share("cards wrong on tables", misread, sum(each.wanted.total() for each in tables), 1),
        share("joker photos wrong", sum(each.is_wrong for each in jokers), len(jokers), 10),
        share("photos with a joker dropped", dropped, len(with_jokers), 0),
    ]


def hands_with_twins(layouts: list[str]) -> Iterator[tuple[bytes, list[str], str]]:
    """Draws hands from art that training never sees. Each has equal cards together, and a corner of each card shows."""
    random.seed(0)
    np.random.seed(0)
    with tempfile.TemporaryDirectory() as folder:
        art = load_art(Path(folder), held_out=True)
    while True:
        deck, picks = Deck(art), [divmod(card, 4) for card in random.sample(range(52), random.randint(2, 9))]
        place = random.randrange(len(picks))
        picks[place:place] = [picks[place]] * random.choice([1, 1, 2])
        cards = [deck.draw(*pick) for pick in picks]
        table = lay_out(deck, cards, layouts)
        points = np.vstack([projected(OUTLINE, matrix) for _, matrix in table])
        scale = min(0.7 * SIZE / np.ptp(points, axis=0).max(), 1.4)
        view = moved(SIZE / 2, SIZE / 2) @ tilted(SIZE, 0.8) @ moved(0, 0, random.gauss(0, 0.3), scale)
        view = view @ moved(*-(points.min(axis=0) + points.max(axis=0)) / 2)
        image, corners = photograph(art, [(card, view @ at) for card, at in table], SIZE, deck.height * scale)
        if all(any(corner.card is card and corner.shown == 1 for corner in corners) for card in cards):
            ranks = [RANKS[rank] for rank, _ in picks]
            yield cv2.imencode(".jpg", image[..., ::-1])[1].tobytes(), ranks, ranks[place]


def twins_miscounted(page: Any, layouts: list[str], hands: int) -> int:
    wrong = 0
    for jpeg, ranks, twin in islice(hands_with_twins(layouts), hands):
        reading = read(page, jpeg, ranks, by_rank=True)
        wrong += reading.found[twin] != reading.wanted[twin]
    return wrong


def twins(page: Any) -> bool:
    print(f"  drawn heaps with equal cards miscounted: {twins_miscounted(page, ['heap'], 100)} of 100, with no target")
    wrong = twins_miscounted(page, ["fan", "line", "grid"], 500)
    return share("drawn hands with equal cards side by side miscounted", wrong, 500, 1)


def speed(page: Any) -> list[bool]:
    """Times a drawn hand of 13 cards, in a photo as large as a phone takes."""
    photo = drawn.jpeg(drawn.picture(THIRTEEN).resize((4032, 3024)))

    def seconds() -> float:
        return median(read(page, photo, []).ms for _ in range(7)) / 1000

    held = [report("a photo to its cards, median", seconds(), 0.6, "s")]
    with slowed(process_group(page.context.browser)):
        return [*held, report(f"the same, {SLOWER} times slower", seconds(), 2, "s")]


def download() -> bool:
    runtime = json.loads((CAMERA / "runtime.json").read_text())
    files = [*CAMERA.iterdir(), *(copy_of_tensorflow(runtime[name]["url"]) for name in ("core", "backend", "simd"))]
    return report("the first download, gzipped", sum(len(gzip.compress(f.read_bytes())) for f in files) / 1e6, 2, "MB")


if __name__ == "__main__":
    with demo_server(1) as (server, _), sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS).new_context()
        answer_for_tensorflow(context)
        page = context.new_page()
        page.goto(f"http://{HOST}:{server.port}/")
        print("The camera")
        held = [download(), *speed(page)]
        if PHOTOS.exists():
            held += real_photos(page)
        else:
            print("  Real photos were not tried. Name a folder of them in PHOTOS.")
        if (SHARE / "aisleriot/cards").exists():
            held.append(twins(page))
        else:
            print("  Drawn hands were not tried. They need the packages in training/debian-packages.txt.")
    sys.exit(not all(held))
