import assert from "node:assert/strict";
import { test } from "node:test";
import {
  handChange,
  partFrom,
  pointsIn,
  tallyOf,
  withCard,
  withDigit,
  withHowMany,
  withLastDeleted,
  withOtherSign,
  withPlus,
  withTimes,
  withValue,
} from "../../static/table/pad/draft.js";

const key = (card, points) => ({ card, points, serves: [`${card}s`] });
const plan = { keys: [key("K", 10), key("J", -10), key("5", 5)], limits: [] };

test("a card adds to a saved total, and a digit replaces it", () => {
  assert.equal(pointsIn(plan, withCard(plan, partFrom(60), "K")), 70);
  assert.equal(pointsIn(plan, withDigit(partFrom(60), "7")), 7);
});

test("any key replaces a hand that is only offered", () => {
  assert.equal(pointsIn(plan, withCard(plan, partFrom("K 5", true), "K")), 10);
});

test("deleting takes off a whole term that one key added, and otherwise one digit", () => {
  assert.equal(withLastDeleted(withCard(plan, partFrom(60), "J")).sum, "60");
  assert.equal(withLastDeleted(withDigit(withDigit(withPlus(plan, partFrom("Ks 5")), "2"), "5")).sum, "15+2");
});

test("a card with no key has no points", () => {
  assert.equal(pointsIn(plan, partFrom("K joker")), null);
});

test("a value's key adds one card, digits say how many, and Delete takes one off", () => {
  const fives = withHowMany(withHowMany(withValue(plan, null, 5), "1"), "2");
  const both = withValue(plan, withValue(plan, fives, 10), 5);
  assert.deepEqual(Object.fromEntries(tallyOf(plan, both)), { 5: 13, 10: 1 });
  assert.equal(pointsIn(plan, both), 75);
  assert.equal(pointsIn(plan, withLastDeleted(both)), 70);
  assert.equal(pointsIn(plan, withLastDeleted(withValue(plan, fives, 10))), 60);
});

test("a value's key keeps a saved total, and cards that were named", () => {
  assert.equal(pointsIn(plan, withHowMany(withValue(plan, partFrom(430), 10), "3")), 460);
  assert.deepEqual(Object.fromEntries(tallyOf(plan, withValue(plan, partFrom("K 5 K"), 10))), { 5: 1, 10: 3 });
});

test("times comes before plus, and counts for nothing until it has its number", () => {
  const begun = withTimes(withDigit(withPlus(plan, partFrom(30)), "5"));
  assert.equal(pointsIn(plan, begun), 35);
  assert.equal(pointsIn(plan, withDigit(withDigit(begun, "1"), "2")), 90);
  assert.equal(withTimes(begun), begun);
});

test("more cards than the server takes are sent as their total", () => {
  assert.deepEqual(handChange(plan, "1.hand.5", { melded: { cards: Array(61).fill("K") } }).fields, {
    melded_total: 610,
  });
});

test("a key answers one card that the camera couldn't read, and leaves the others to check", () => {
  const part = { cards: ["5", "?", "?"] };
  assert.deepEqual(withCard(plan, part, "K").cards, ["5", "K", "?"]);
  assert.deepEqual(withValue(plan, part, 10).cards, ["5", "K", "?"]);
});

test("deleting takes off a plus that has no number, whichever keys are showing", () => {
  for (const byDigit of [true, false]) assert.equal(withLastDeleted(withPlus(plan, partFrom(30)), byDigit).sum, "30");
});

test("a digit replaces a saved score whose sign was changed, and adds to one that is being typed", () => {
  assert.equal(withDigit(withOtherSign(partFrom(25)), "3").sum, "3");
  assert.equal(withDigit(withOtherSign(withDigit(null, "2")), "3").sum, "23");
});

test("adding to a score below zero brings it up", () => {
  assert.equal(pointsIn(plan, withDigit(withPlus(plan, partFrom(-25)), "5")), -20);
});
