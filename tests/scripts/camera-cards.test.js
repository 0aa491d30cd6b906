import assert from "node:assert/strict";
import { test } from "node:test";
import { cardsAmong, RANKS, SUITS } from "../../static/camera/cards.js";

const chances = (names, given) => names.map((name) => given[name] ?? 0);

/** A corner of an upright card of 250 by 350, whose top left is at x, y. */
function corner(card, x, y, { bottom = false, right = false, ranks, suits, score = 1 } = {}) {
  return {
    x: x + (right ? 225 : 25),
    y: y + (bottom ? 315 : 35),
    tall: 36,
    turn: bottom ? Math.PI : 0,
    toMiddle: { across: 100, down: 140 },
    onRight: Number(right !== bottom),
    score,
    ranks: chances([...RANKS, "joker", "nothing"], ranks ?? { [card.slice(0, -1)]: 1 }),
    suits: chances(SUITS, suits ?? { [card.slice(-1)]: 1 }),
  };
}
const whole = (card, x, y) => [corner(card, x, y), corner(card, x, y, { bottom: true, right: true })];
const read = (corners, nameOf) => cardsAmong(corners, nameOf).map((card) => card.guesses[0] + (card.unsure ? "?" : ""));

test("two or four corners of one card are one card", () => {
  const others = [corner("7h", 0, 0, { right: true }), corner("7h", 0, 0, { bottom: true })];
  assert.deepEqual(read(whole("7h", 0, 0)), ["7h"]);
  assert.deepEqual(read([...whole("7h", 0, 0), ...others]), ["7h"]);
});

test("equal cards are counted one by one, in a fan or side by side", () => {
  assert.deepEqual(read([corner("7h", 0, 0), corner("7h", 40, 0), ...whole("7h", 80, 0)]), ["7h", "7h", "7h"]);
  assert.deepEqual(read([...whole("7h", 0, 0), ...whole("7h", 260, 0)]), ["7h", "7h"]);
});

test("corners that clearly differ are different cards, however well they fit", () => {
  assert.deepEqual(read([corner("7h", 0, 0), corner("Ks", 0, 0, { bottom: true, right: true })]), ["7h", "Ks"]);
});

test("a doubtful corner is a card to check, unless its other corner settles it", () => {
  const doubtful = corner("6h", 0, 0, { ranks: { 6: 0.6, 9: 0.4 } });
  assert.deepEqual(read([doubtful]), ["6h?"]);
  assert.deepEqual(read([doubtful, corner("9h", 0, 0, { bottom: true, right: true })]), ["9h"]);
});

test("a doubt about the suit is asked only where suits count", () => {
  const corners = [corner("Qs", 0, 0, { suits: { s: 0.6, c: 0.4 } })];
  assert.deepEqual(read(corners), ["Qs?"]);
  assert.deepEqual(
    read(corners, (card) => card.slice(0, -1)),
    ["Q"],
  );
});

test("a card that the game doesn't have is a card to check", () => {
  const [card] = cardsAmong([corner("", 0, 0, { ranks: { joker: 1 } })], (card) => (card === "joker" ? "" : card));
  assert.ok(card.unsure);
});

test("cards that lie apart are separate melds, from the top", () => {
  const corners = [corner("7h", 30, 0), ...whole("7s", 80, 0), corner("4c", 0, 420), ...whole("5c", 50, 420)];
  const cards = cardsAmong(corners);
  assert.deepEqual(read(corners), ["7h", "7s", "4c", "5c"]);
  assert.deepEqual(
    cards.map(({ meld }) => meld === cards[0].meld),
    [true, true, false, false],
  );
});

test("a card seen at a slant is one card, and a corner that only nearly fits on it is a card to check", () => {
  const far = (x, y) => corner("7h", x, y, { bottom: true, right: true });
  assert.deepEqual(read([corner("7h", 0, 0), far(80, -100)]), ["7h"]);
  assert.deepEqual(read([corner("7h", 0, 0), { ...far(140, -270), score: 0.7 }]), ["7h", "7h?"]);
});

test("equal cards a card's width apart stay two, unless the deck has shown a right-hand corner", () => {
  assert.deepEqual(read([corner("7h", 0, 0), { ...corner("7h", 200, 0), onRight: 0.6 }]), ["7h", "7h"]);
});

test("a corner that the finder sees and the reader half doubts is asked about, and not dropped", () => {
  assert.deepEqual(read([corner("9h", 0, 0, { ranks: { 9: 0.3, nothing: 0.7 }, score: 0.8 })]), ["9h?"]);
});

test("a corner that only the reader is sure of is asked about, and not dropped", () => {
  assert.deepEqual(read([corner("Kc", 0, 0, { score: 0.3 })]), ["Kc?"]);
});

test("a half-hidden corner that can't be read belongs to the card on which it lies", () => {
  const hidden = corner("Jh", 0, 0, { right: true, ranks: { J: 0.4, 7: 0.3, Q: 0.25, 3: 0.05 } });
  assert.deepEqual(read([corner("3h", 0, 0), hidden]), ["3h"]);
});

test("a column of equal cards with four corners is counted right when it is seen at a slant", () => {
  const slanted = (y) => [corner("Js", 0, y), corner("Js", 0, y - 32, { right: true })];
  assert.deepEqual(read([0, 60, 120].flatMap(slanted)), ["Js", "Js", "Js"]);
});

test("a 10 that is found at each of its figures is one card, and two that overlap closely are two", () => {
  assert.deepEqual(read([corner("10d", 0, 0), corner("10d", 17, 0, { score: 0.9 })]), ["10d"]);
  assert.deepEqual(read([corner("10d", 0, 0), corner("10d", 28, 0, { score: 0.9 })]), ["10d", "10d"]);
});

test("the fourth corner of a card is that card's, even if it looks like a left-hand one", () => {
  const three = [...whole("Ks", 0, 0), corner("Ks", 0, 0, { bottom: true })];
  assert.deepEqual(read([...three, { ...corner("Ks", 0, 0, { right: true }), onRight: 0 }]), ["Ks"]);
});
