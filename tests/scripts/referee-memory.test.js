import assert from "node:assert/strict";
import { test } from "node:test";
import { keepChecked, keepNotices, keepQuestion, recall, takeNotices } from "../../static/referee/memory.js";

// Node has no page and no storage, so this gives the little of each that is read.
function emptyStorage(items = new Map()) {
  return { getItem: (key) => items.get(key), setItem: (key, text) => items.set(key, text) };
}

function newTab(storage = emptyStorage()) {
  const dataset = { round: "crummy 1" };
  globalThis.document = { getElementById: () => ({ dataset }) };
  Object.defineProperty(globalThis, "sessionStorage", { value: storage, configurable: true });
  return dataset;
}

const meld = (cards) => ({ cards, kind: "set" });
const checked = () => recall().checked.map(({ cards }) => cards);

test("the newest six melds are kept, newest first", () => {
  newTab();
  for (const rank of "2345678") keepChecked([meld(rank)], []);
  assert.deepEqual(checked(), ["8", "7", "6", "5", "4", "3"]);
});

test("a meld that is checked again moves to the front, and is listed once", () => {
  newTab();
  for (const cards of ["5h 5s 5d", "Kh Ks Kd", "5h 5s 5d"]) keepChecked([meld(cards)], []);
  assert.deepEqual(checked(), ["5h 5s 5d", "Kh Ks Kd"]);
});

test("a meld takes the place of the one that it grew from", () => {
  newTab();
  keepChecked([meld("5h 5s 5d"), meld("Kh Ks Kd")], []);
  keepChecked([meld("5h 5s 5d 5c")], ["5h 5s 5d"]);
  assert.deepEqual(checked(), ["5h 5s 5d 5c", "Kh Ks Kd"]);
});

test("only the last question is kept, beside the melds", () => {
  newTab();
  keepChecked([meld("5h 5s 5d")], []);
  keepQuestion("meld", { cards: "5h 5s 5d" });
  keepQuestion("layoff", { cards: "5c" });
  assert.deepEqual(recall().asked, { layoff: { cards: "5c" } });
  assert.deepEqual(checked(), ["5h 5s 5d"]);
});

test("a new round forgets the last", () => {
  const where = newTab();
  keepChecked([meld("5h 5s 5d")], []);
  keepQuestion("meld", { cards: "5h 5s 5d" });
  where.round = "crummy 2";
  assert.deepEqual(recall(), { round: "crummy 2", checked: [], asked: {} });
});

test("a notice is given once", () => {
  newTab();
  keepNotices(["Saved in Our Crummy."]);
  assert.deepEqual(takeNotices(), ["Saved in Our Crummy."]);
  assert.deepEqual(takeNotices(), []);
});

test("storage that is switched off or damaged still remembers for as long as the page is open", () => {
  for (const storage of [null, { getItem: () => "{" }]) {
    newTab(storage);
    keepChecked([meld("5h 5s 5d")], []);
    assert.deepEqual(checked(), ["5h 5s 5d"]);
  }
});
