import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { groups, isPlain, usePack, words } from "../../static/referee/cards.js";

beforeEach(() => usePack(words("A 2 3 4 5 6 7 8 9 10 J Q K"), [..."cdhs"]));

test("words are split at any space, and none is empty", () => {
  assert.deepEqual(words("  10h\tJs\n joker "), ["10h", "Js", "joker"]);
  assert.deepEqual(words(""), []);
});

test("cards as the pad writes them are plain", () => {
  for (const text of ["", "10h", "Ac 2d Ks", "joker", "K", "5h 6h 7h / Qs Qd joker", "5h /"]) {
    assert.ok(isPlain(text), text);
  }
});

test("any other way of writing cards is left to the server", () => {
  for (const text of [
    "1h",
    "11h",
    "Th",
    "kh",
    "5H",
    "5x",
    "5h6h",
    "5h,6h",
    "5h/6h",
    "jokers",
    "3 10s of hearts",
    "5♥",
  ]) {
    assert.ok(!isPlain(text), text);
  }
});

test("what is plain goes by the pack", () => {
  usePack(words("1 2 3 4 5 6 7 8 9 10 11 12"), [..."rbgy"]);
  assert.ok(isPlain("1r 12g 11 skip joker"));
  for (const text of ["13r", "5h", "K"]) assert.ok(!isPlain(text), text);
});

test("a stroke ends a meld, and one at the end leaves room for the next", () => {
  assert.deepEqual(groups("5h 6h / Qs"), [["5h", "6h"], ["Qs"]]);
  assert.deepEqual(groups("5h /"), [["5h"], []]);
});
