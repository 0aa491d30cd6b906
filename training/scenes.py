"""Lays drawn cards out as people do, and spoils the picture as a room and a phone's camera would."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import choice, randint, uniform

import cv2
import numpy as np

from training.art import RANKS, Array, Art, text_mask
from training.cards import (
    BACK,
    HEIGHT,
    JOKER,
    MARGIN,
    SMALL_PRINT,
    UNREADABLE,
    WIDTH,
    Card,
    Deck,
    any_colour,
    chance,
    filled,
    paste,
    stamp,
)

OUTLINE = np.array([(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)])
SPOTS = np.array([(x, y) for x in (-0.4, -0.2, 0, 0.2, 0.4) for y in (-0.4, -0.2, 0, 0.2, 0.4)])
LAYOUTS = {"fan": 0.35, "line": 0.27, "grid": 0.18, "heap": 0.2}  # how often each is drawn
PACKET_WORDS = ["CRACKERS", "TOTAL", "ROUND 3", "BOOK", "NEW", "SALTED", "Notes", "TV GUIDE", "®", "◉", "☎", "♻", "▣"]

Placed = tuple[Card, Array]  # a card, and the matrix from its own pixels to the table's or the picture's


@dataclass
class Corner:
    """A card's rank as it appears in a scene."""

    card: Card
    at: Array
    down: Array  # towards the pip, and as long as the rank is tall
    middle: Array  # of its card
    shown: float  # the part of the rank that nothing covers
    on_right: bool  # of its card, as only cards with four corners have


def moved(x: float, y: float, angle: float = 0, scale: float = 1) -> Array:
    """Return the matrix that turns and scales about the origin, and then shifts."""
    cos, sin = math.cos(angle) * scale, math.sin(angle) * scale
    return np.array([(cos, -sin, x), (sin, cos, y), (0, 0, 1)])


def projected(points: Array, matrix: Array) -> Array:
    """Return where a matrix takes some points."""
    return np.asarray(cv2.perspectiveTransform(np.asarray(points, np.float64)[None], matrix)[0])


def between(low: float, high: float) -> float:
    """Return a random size, with each doubling equally likely."""
    return math.exp(uniform(math.log(low), math.log(high)))


def endless_scenes(art: Art, size: int) -> Iterator[tuple[Array, list[Corner]]]:
    """Yield square pictures with their corners. Some are too near or far to read, as in one size of every photo."""
    decks: list[tuple[Deck, list[Card]]] = []
    while True:
        deck = Deck(art)
        ranks = random.choices([*range(13), JOKER, UNREADABLE], [1] * 13 + [1.6, 0.35], k=9)
        decks = [*decks[-80:], (deck, [deck.draw(rank, randint(0, 3)) for rank in [*ranks, BACK]])]
        for deck, cards in random.choices(decks, k=16):
            height = between(9, 36) if chance(0.85) else between(36, 110) if chance(0.7) else between(4, 9)
            table = lay_out(deck, random.choices(cards, k=randint(3, 12)))
            if chance(0.5):
                aside = moved(uniform(-450, 450), uniform(-450, 450), uniform(-3.2, 3.2) if chance(0.5) else 0)
                more = lay_out(deck, random.choices(cards, k=randint(1, 6)))
                table = [(card, aside @ place) for card, place in more] + table
            target = projected(np.array([(deck.x, deck.y)]), choice(table[-5:])[1])[0]
            scale = height / deck.height
            view = moved(*np.random.uniform(0.25, 0.75, 2) * size) @ tilted(size) @ moved(0, 0, uniform(0, 6.3), scale)
            placed = [(card, view @ moved(*-target) @ place) for card, place in table]
            image, corners = photograph(art, [] if chance(0.05) else placed, size, height)
            if chance(0.1):  # A phone pads its pictures with black.
                edge, axis = randint(size // 2, size - 4), randint(0, 1)
                image.swapaxes(0, 1 - axis)[edge:] = 0
                corners = [corner for corner in corners if corner.at[axis] < edge + height / 2]
                for corner in corners:
                    corner.shown *= min(0.5 + (edge - corner.at[axis]) / height, 1)
            yield image, corners


def lay_out(deck: Deck, cards: list[Card], layouts: Sequence[str] = tuple(LAYOUTS)) -> list[Placed]:
    """Place cards in one of some layouts. A line is a row or a column. Later cards lie on top."""
    gap = (deck.x + deck.width / 2) * (between(0.95, 2.2) if chance(0.8) else uniform(0.6, 1))
    (layout,) = random.choices(layouts, [LAYOUTS[name] for name in layouts])
    if layout == "fan":
        reach = between(280, 900)
        pivot = moved(-uniform(0, 150), -reach)
        turns = np.cumsum(np.random.uniform(0.85, 1.25, len(cards))) * gap / reach
        places = [moved(0, uniform(-8, 8), turn) @ pivot for turn in turns]
    elif layout == "line":
        across, down = (gap, uniform(-12, 12)) if chance(0.7) else (0, deck.pip_y + deck.pip_height * uniform(0.3, 2))
        places = [
            moved(n * across + uniform(-3, 3), n * down + uniform(-7, 7), random.gauss(0, 0.03))
            for n in range(len(cards))
        ]
    elif layout == "grid":
        across, down, columns = WIDTH * uniform(0.9, 1.3), HEIGHT * uniform(1, 1.2), randint(2, 4)
        places = [moved(n % columns * across, n // columns * down, random.gauss(0, 0.05)) for n in range(len(cards))]
    else:
        spread = 110 * math.sqrt(len(cards))
        places = [moved(uniform(-spread, spread), uniform(-spread, spread), uniform(0, 6.3)) for _ in cards]
    return list(zip(cards, places, strict=True))


def tilted(size: int, most: float = 0.6) -> Array:
    """Return the matrix of a camera that doesn't look straight down."""
    angle = uniform(0, 6.3)
    tilt = np.diag([1, 1 if chance(0.3) else uniform(most, 1), 1.0])
    tilt[2, 1] = uniform(-1, 1) * (1 - tilt[1, 1]) * 0.5 / size
    return np.asarray(moved(0, 0, angle) @ tilt @ moved(0, 0, -angle))


def photograph(art: Art, placed: list[Placed], size: int, height: float) -> tuple[Array, list[Corner]]:
    """Draw cards on a background, and return the picture with the corners that are in it."""
    image = background(art, size)
    on_top = np.zeros((size, size), np.uint8)
    drawn = [(n, card, place) for n, (card, place) in enumerate(placed, 1) if draw_card(image, on_top, n, card, place)]
    if chance(0.2):
        draw_thumb(image, on_top, height)
    corners = []
    for number, card, place in drawn:
        for x, y, way, wide, tall in card.corners:
            points = np.vstack([(x, y), (x, y + way * tall), (WIDTH / 2, HEIGHT / 2), SPOTS * (wide, tall) + (x, y)])
            points = projected(points, place)
            spots = points[3:][((points[3:] >= 0) & (points[3:] < size)).all(axis=1)].astype(int)
            shown = np.count_nonzero(on_top[spots[:, 1], spots[:, 0]] == number) / len(SPOTS)
            if shown:
                corners.append(
                    Corner(card, points[0], points[1] - points[0], points[2], shown, (x - WIDTH / 2) * way > 0)
                )
    return spoiled(image, height), corners


def draw_card(image: Array, on_top: Array, number: int, card: Card, place: Array) -> bool:
    """Draw a card, mark its number where it lies in `on_top`, and return whether any of it is in the picture."""
    outline = projected(OUTLINE, place)
    low, high = np.maximum(outline.min(axis=0) - 8, 0).astype(int), np.minimum(outline.max(axis=0) + 8, len(image))
    width, height = (high - low).astype(int)
    if min(width, height) < 2 or (OUTLINE @ place[2, :2] + place[2, 2]).min() < 0.4:
        return False
    scale = math.sqrt(cv2.contourArea(outline.astype(np.float32)) / WIDTH / HEIGHT)
    level = 0 if scale > 0.6 else 1 if scale > 0.3 else 2
    # OpenCV counts from the middle of a pixel, and this code from its corner.
    matrix = moved(*(-low - 0.5)) @ place @ moved(-MARGIN, -MARGIN, 0, 2**level) @ moved(0.5, 0.5)
    warped = cv2.warpPerspective(card.sizes[level], matrix, (width, height))
    colour = cv2.convertScaleAbs(cv2.cvtColor(warped, cv2.COLOR_RGBA2RGB), alpha=uniform(0.93, 1))
    paste(image, colour, low[0] + width / 2, low[1] + height / 2, warped[..., 3])
    cv2.fillConvexPoly(on_top, outline.astype(np.int32), number)
    return True


def draw_thumb(image: Array, on_top: Array, height: float) -> None:
    """Draw a thumb, with its shadow and its nail, from somewhere in the picture outwards."""
    tip, angle = np.random.uniform(0, len(image), 2), uniform(0, 6.3)
    along, width = np.array([math.cos(angle), math.sin(angle)]), round(height * uniform(1.5, 2.6))
    skin = np.array([1, uniform(0.66, 0.82), uniform(0.52, 0.7)]) * uniform(90, 245)
    start, end = (point.astype(int).tolist() for point in (tip, tip + along * width * 4))
    for part, shade in ((1.08, 0.55), (1, 0.8), (0.85, 0.92), (0.6, 1)):
        cv2.line(image, start, end, (skin * shade).tolist(), round(width * part), cv2.LINE_AA)
    nail = (tuple(tip.tolist()), (width * 0.75, width * 0.6), math.degrees(angle))
    cv2.ellipse(image, nail, (skin * 1.12).tolist() if chance(0.8) else any_colour(), -1, cv2.LINE_AA)
    cv2.line(on_top, start, end, 0, width)


def background(art: Art, size: int) -> Array:
    """Draw a wallpaper, wood, cloth or a plain table, sometimes with stray letters and shapes on it."""
    style = random.random()
    grain: Array
    if style < 0.35:
        source = choice(art.wallpapers if chance(0.7) else art.backs + art.courts)
        view = moved(uniform(-900, 0), uniform(-600, 0), uniform(0, 6.3), between(0.4, 2) * max(size / 400, 1))
        image = cv2.warpAffine(source, view[:2], (size, size), borderMode=cv2.BORDER_REFLECT)
        image = cv2.merge(random.sample(cv2.split(image), 3))
    elif style < 0.55:  # carpet, gravel, or a printed pattern
        grain = np.random.randint(0, 256, (round(size / between(2, 24)),) * 2 + (choice([1, 1, 3]),), np.uint8)
        grain = cv2.resize(grain, (size, size), interpolation=cv2.INTER_CUBIC)
        if chance(0.4):
            grain = cv2.LUT(grain, (np.sin(np.arange(256) / uniform(12, 40)) * 400 + 128).clip(0, 255).astype(np.uint8))
        grain, strength = grain if grain.ndim == 3 else cv2.merge([grain] * 3), between(0.15, 1)
        image = cv2.addWeighted(filled(size, size, any_colour(70, 220)), 1, grain, strength, -128 * strength)
    else:
        colour = any_colour(200) if chance(0.25) else tuple(np.multiply(any_colour(90), uniform(0.05, 1)))
        grain = np.random.randint(0, 256, (randint(2, 128), randint(2, 128)), np.uint8)
        if chance(0.25):
            grain = np.tile(grain[: randint(2, 6), : randint(2, 6)], (40, 40))
        view = moved(0, 0, uniform(0, 6.3)) @ np.diag([between(1, 30), between(1, 5), 1])
        grain = cv2.warpAffine(grain, view[:2], (size, size), borderMode=cv2.BORDER_WRAP)
        strength = between(0.02, 0.8)
        image = cv2.addWeighted(filled(size, size, colour), 1, cv2.merge([grain] * 3), strength, -128 * strength)
    if chance(0.2):
        draw_packet(art, image)
    for _ in range(randint(1, 9) if chance(0.4) else 0):
        x, y, tall = uniform(0, size), uniform(0, size), between(8, 50)
        colour = choice([any_colour(), any_colour(0, 50), any_colour(220)])
        if chance(0.6):
            text = choice([*RANKS, *"SBGPaegd&%", "Score 250", "QUICK", "Jack 47", "A4 86", *SMALL_PRINT])
            mask = np.rot90(text_mask(text, choice(art.fonts)), randint(0, 3)).copy()
            stamp(image, mask, x, y, mask.shape[1] * tall / 60, len(mask) * tall / 60, colour)
        else:
            shape = ((x, y), (tall, tall * between(0.5, 8)), uniform(0, 180))
            cv2.ellipse(image, shape, colour, choice([-1, 1, 2, 4]), cv2.LINE_AA)
    return np.asarray(image)


def draw_packet(art: Art, image: Array) -> None:
    """Draw something printed that is no card, such as a box or a score pad, with words and badges up to its edges."""
    packet = filled(200, 260, any_colour(205) if chance(0.75) else any_colour())
    for _ in range(randint(0, 3)):
        picture = cv2.resize(choice(art.courts + art.jesters + art.backs), (randint(20, 130), randint(20, 130)))
        paste(packet, picture, uniform(60, 200), uniform(50, 150), cv2.multiply(255 - picture.min(axis=2), 3))
    for _ in range(randint(3, 9)):
        text = choice([*SMALL_PRINT, *PACKET_WORDS])
        mask, tall = text_mask(text, choice(art.fonts if text.isascii() else art.symbol_fonts[:2])), between(7, 26)
        y = choice([tall, 200 - tall, uniform(0, 200)])
        stamp(
            packet, mask, uniform(20, 240), y, mask.shape[1] * tall / len(mask), tall, any_colour(0, choice([60, 200]))
        )
    x, y = np.random.uniform(0, len(image), 2)
    view = moved(x, y, uniform(0, 6.3), between(0.6, 1.6)) @ moved(-130, -100)
    cv2.warpAffine(packet, view[:2], image.shape[:2], image, borderMode=cv2.BORDER_TRANSPARENT)


@cache
def noise(size: int) -> Array:
    """Return a sheet of a sensor's noise, twice as large as a picture, to cut pieces from."""
    coarse = np.random.default_rng(0).normal(128, 30, (size * 3 // 2, size * 3 // 2, 4))
    grey = coarse[..., :1] * 0.7 + coarse[..., 1:] * 0.3
    return np.asarray(cv2.resize(grey.clip(0, 255).astype(np.uint8), (size * 2, size * 2)))


def spoiled(image: Array, height: float) -> Array:
    """Add uneven and coloured light, shadows, glare, blur, sharpening, noise and JPEG's faults."""
    size = len(image)
    tint = np.random.uniform(0.55 if chance(0.2) else 0.85, 1, 3)
    exposure = between(0.25, 0.7) if chance(0.3) else uniform(0.7, 1.2)
    light = cv2.resize(np.random.uniform(uniform(0.55, 1), 1, (3, 3, 1)) * tint / tint.max(), (64, 64))
    if chance(0.3):
        shade = cv2.fillPoly(np.ones((64, 64)), [np.random.randint(-20, 84, (4, 2), np.int32)], uniform(0.4, 0.85))
        light *= cv2.blur(shade, (randint(1, 6),) * 2)[..., None]
    light = cv2.resize((light * 255).astype(np.uint8), (size, size))
    if chance(0.25):
        spot = (tuple(np.random.uniform(0, 64, 2)), (uniform(6, 40), uniform(10, 70)), uniform(0, 180))
        glare = cv2.blur(cv2.ellipse(np.zeros((64, 64), np.uint8), spot, uniform(80, 205), -1), (9, 9))
        paste(image, filled(size, size, (255, 255, 255)), size / 2, size / 2, cv2.resize(glare, (size, size)))
    image = cv2.multiply(image, light, scale=exposure / 255)
    if chance(0.4):
        grey, faded = cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB), uniform(-0.3, 0.45)
        image = cv2.addWeighted(image, 1 - faded, grey, faded, uniform(-20, 25) * exposure)
    if chance(0.65):
        image = cv2.GaussianBlur(image, (0, 0), max(min(height, 36) * between(0.02, 0.075), 0.4))
    if chance(0.15):
        shake = np.zeros((7, 7), np.float32)
        x, y = (np.random.uniform(-1, 1, 2) * min(height / 7, 3)).round().astype(int).tolist()
        cv2.line(shake, (3 - x, 3 - y), (3 + x, 3 + y), 1)
        image = cv2.filter2D(image, -1, shake / shake.sum())
    if chance(0.35):
        amount = uniform(0.3, 1.5)
        image = cv2.addWeighted(image, 1 + amount, cv2.GaussianBlur(image, (0, 0), uniform(0.8, 2)), -amount, 0)
    x, y, amount = randint(0, size), randint(0, size), between(0.03, 0.5) * math.sqrt(exposure)
    image = cv2.addWeighted(image, 1, noise(size)[y : y + size, x : x + size], amount, -128 * amount)
    if chance(0.6):
        _, jpeg = cv2.imencode(".jpg", image[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, randint(40, 95)])
        image = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB))
    return image
