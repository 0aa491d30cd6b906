import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { factChange } from "../../static/table/game.js";
import { fieldsOf, outbox } from "../../static/table/outbox.js";
import { Sync } from "../../static/table/sync.js";

const about = { game: "g", url: "", where: "", label: "" };
const QUESTION = { error: "Something else was entered here meanwhile.", question: { mine: {}, theirs: {} } };

/** Makes an entry on top of all that are waiting, as the page does. */
function enter(slot, value, { seen = [], ...more } = {}) {
  const waiting = outbox.waiting().map(({ id }) => id);
  return outbox.get(outbox.add({ ...about, changes: [factChange(slot, value)], seen: [...seen, ...waiting], ...more }));
}
const sent = () =>
  outbox
    .all()
    .map(fieldsOf)
    .map((form) => (form.undoes ? `undo ${form.undoes}` : `${form.slot}=${form.value}`));

afterEach(() => outbox.all().forEach(outbox.drop));

test("entries and their corrections are sent one by one, as they were made", () => {
  const steps = ["1.out=2", "1.cut=7", "1.hand.4=45", "1.hand.4=40", "1.cut=9", "1.out=1"];
  for (const step of steps) enter(...step.split("="));
  assert.deepEqual(sent(), steps);
});

test("an entry that is turned back becomes part of its correction, which has seen no more than it had", () => {
  const first = enter("1.hand.2", 25, { seen: ["shown"] });
  enter("1.hand.3", 5);
  const { id } = enter("1.hand.2", 30, { seen: ["hidden"] });
  outbox.turnBack(first, QUESTION);
  assert.deepEqual(sent(), ["1.hand.3=5", "1.hand.2=30"]);
  const { instead_of, replaces } = fieldsOf(outbox.get(id));
  assert.deepEqual([instead_of, replaces.includes("shown"), replaces.includes("hidden")], [first.id, true, false]);
  outbox.turnBack(outbox.get(id), QUESTION);
  assert.deepEqual(outbox.get(id).refused, QUESTION);
});

test("a question takes in a later bonus for the same hand, and a refusal leaves it alone", () => {
  for (const [refused, slots] of [
    [QUESTION, [["1.hand.2", "1.events.2"]]],
    [{ error: "That is not a card." }, [["1.hand.2"], ["1.events.2"]]],
  ]) {
    const hand = enter("1.hand.2", 25);
    enter("1.events.2", "drop");
    outbox.turnBack(hand, refused);
    assert.deepEqual(
      outbox.all().map(({ changes }) => changes.map(({ slot }) => slot)),
      slots,
    );
    outbox.all().forEach(outbox.drop);
  }
});

test("a refused entry is tried again after those behind it, once for each change of the game", () => {
  const page = { game: "g", now: { state: { version: 1 } } };
  const next = () => Sync.prototype.next.call({ page })?.id;
  const [refused, behind] = [enter("2.hand.2", 25), enter("1.hand.2", 35)];
  outbox.turnBack(refused, { error: "Bob is knocked out.", version: 1 });
  page.now.state.version = 2;
  assert.equal(next(), behind.id);
  outbox.drop(behind);
  assert.equal(next(), refused.id);
  outbox.turnBack(refused, { error: "Bob is knocked out.", version: 2 });
  assert.equal(next(), undefined);
});

test("a refused undo is not tried again unasked", () => {
  outbox.turnBack(outbox.get(outbox.undo(about, "saved")), { error: "It has been changed since.", version: 1 });
  assert.equal(Sync.prototype.next.call({ page: { game: "g", now: { state: { version: 2 } } } }), undefined);
});

test("a hand in question is not dropped by a swap, or by being set aside", () => {
  for (const slot of ["1.hand.3", "1.out"]) {
    const hand = enter("1.hand.2", 25);
    outbox.turnBack(hand, QUESTION);
    enter(slot, 3, { changes: [factChange(slot, 3), factChange("1.hand.2", null)] });
    assert.ok(outbox.get(hand.id));
  }
});

test("undoing what was never sent leaves nothing to send", () => {
  const [first, second] = [enter("1.hand.2", 25), enter("1.hand.2", 30)];
  outbox.undo(about, second.id);
  assert.deepEqual(sent(), ["1.hand.2=25"]);
  outbox.undo(about, first.id);
  assert.deepEqual(sent(), []);
});

test("undoing what may have arrived takes it back on the server, step by step", () => {
  const [first, second] = [25, 30].map((total) => enter("1.hand.2", total, { tried: true }));
  outbox.undo(about, second.id);
  assert.deepEqual(sent(), ["1.hand.2=25", `undo ${second.id}`]);
  outbox.undo(about, first.id);
  assert.deepEqual(sent(), [`undo ${second.id}`, `undo ${first.id}`]);
});

test("entering a hand afresh answers the question about it", () => {
  outbox.turnBack(enter("1.hand.2", 25), QUESTION);
  enter("1.hand.2", 30);
  assert.deepEqual(sent(), ["1.hand.2=30"]);
});

test("undoing a correction brings back the entry that had become part of it", () => {
  for (const tried of [false, true]) {
    const first = enter("1.hand.2", 30, { seen: ["shown"], tried: true });
    const { id } = enter("1.hand.2", 35, { tried });
    outbox.turnBack(first, QUESTION);
    outbox.undo(about, id);
    assert.deepEqual(sent(), [...(tried ? [`undo ${id}`] : []), "1.hand.2=30"]);
    const again = fieldsOf(outbox.all().pop());
    assert.deepEqual([again.id === first.id, again.instead_of, again.replaces], [false, first.id, "shown"]);
    outbox.all().forEach(outbox.drop);
  }
});

test("undoing a swap brings back both of the hands that had become part of it", () => {
  const hands = [enter("1.hand.2", 30), enter("1.hand.3", 10)];
  const { id } = enter("1.hand.3", 30, { changes: [factChange("1.hand.3", 30), factChange("1.hand.2", 10)] });
  for (const hand of hands) outbox.turnBack(hand, QUESTION);
  outbox.undo(about, id);
  assert.deepEqual(sent(), ["1.hand.2=30", "1.hand.3=10"]);
});
