import assert from "node:assert/strict";
import { test } from "node:test";
import { partFrom, pointsIn, withCard, withDigit, withLastDeleted, withPlus } from "../../static/table/draft.js";

const key = (card, points) => ({ card, points, serves: [`${card}s`] });
const plan = { keys: [key("K", 10), key("J", -10), key("5", 5)], limits: [] };

test("a card adds to a saved total, and a digit replaces it", () => {
  assert.equal(pointsIn(plan, withCard(plan, partFrom(60), "K")), 70);
  assert.equal(pointsIn(plan, withDigit(partFrom(60), "7")), 7);
});

test("any key replaces a hand that is only offered", () => {
  assert.equal(pointsIn(plan, withCard(plan, partFrom("K 5", true), "K")), 10);
});

test("rubbing out takes off a whole term that one key added, and otherwise one digit", () => {
  assert.equal(withLastDeleted(withCard(plan, partFrom(60), "J")).sum, "60");
  assert.equal(withLastDeleted(withDigit(withDigit(withPlus(plan, partFrom("Ks 5")), "2"), "5")).sum, "15+2");
});

test("a card with no key has no points", () => {
  assert.equal(pointsIn(plan, partFrom("K joker")), null);
});
