// Stores each entry on the phone until the server has answered it.
// Entries are sent one by one as they were made, so a night with no connection gives the same log as any other.
/** @import { Change, DealOption, Entry } from "./state.js" */

import { phoneStorage } from "../storage.js";
import { roundOf } from "./game.js";

// One key for each entry, so that two tabs can't overwrite each other's.
const PREFIX = "entry:";

const newId = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => (byte % 32).toString(32)).join("");
/** Whether two entries were made for the same game, knowing of the same odd rounds. @param {Partial<Entry>} a @param {Partial<Entry>} b */
const countAlike = (a, b) => a.game === b.game && String(a.oddRounds ?? []) === String(b.oddRounds ?? []);
/** @param {Entry} entry */
const rowOf = (entry) => roundOf(entry.changes[0]?.slot ?? "0");
/** Lists the changes to the slots that the others leave alone. @param {Change[]} changes @param {Change[]} others */
const changesLeft = (changes, others) => changes.filter(({ slot }) => others.every((it) => it.slot !== slot));

export const outbox = {
  /** @returns {Entry[]} */
  all: () =>
    phoneStorage
      .keys(PREFIX)
      .map((key) => phoneStorage.get(key))
      .filter(Boolean)
      .sort((a, b) => a.at - b.at || Number(!a.undoes) - Number(!b.undoes)),
  /** @returns {Entry[]} */
  waiting: () => outbox.all().filter((entry) => !entry.refused),
  isSafe: () => phoneStorage.lasts(PREFIX),
  /** @param {string} id @returns {Entry | null} */
  get: (id) => phoneStorage.get(PREFIX + id),
  /** @param {Entry} entry */
  put: (entry) => phoneStorage.set(PREFIX + entry.id, entry),
  /** @param {Entry} entry */
  drop: (entry) => phoneStorage.remove(PREFIX + entry.id),

  /** Adds an entry at the end, and returns its id. @param {Omit<Entry, "id" | "at">} fresh */
  add(fresh, id = newId()) {
    // A refused entry is dropped once all its slots are entered again, but not as part of a wider change.
    for (const old of outbox.all().filter((entry) => entry.refused && countAlike(entry, fresh))) {
      const isWider = changesLeft(fresh.changes, old.changes).some(({ slot }) => /hand|out/.test(slot));
      if (old.changes.length && !changesLeft(old.changes, fresh.changes).length && !isWider) outbox.drop(old);
    }
    outbox.put({ ...fresh, id, at: Math.max(Date.now(), ...outbox.all().map((entry) => entry.at + 1)) });
    return id;
  },

  /**
   * Keeps an entry that the server turned back, for the table to settle. If it has been corrected on this phone
   * since, it becomes part of that correction, so that the table is asked only about what it means now.
   * @param {Entry} entry @param {NonNullable<Entry["refused"]>} refused
   */
  turnBack(entry, refused) {
    const { question } = refused;
    // A question is about a whole hand.
    const subjects = (/** @type {Entry} */ { changes }) =>
      changes.map(({ slot }) => (question ? slot.replace(/made|events/, "hand") : slot));
    const since = outbox.waiting().filter(({ at, seen }) => at > entry.at && seen.includes(entry.id));
    const correction = since.find((later) => subjects(later).some((slot) => subjects(entry).includes(slot)));
    if (!correction || (question && "deals" in question)) return outbox.put({ ...entry, refused });
    outbox.put({
      ...correction,
      changes: [...changesLeft(entry.changes, correction.changes), ...correction.changes],
      // The entry hid whatever other phones had put in its place, so the correction has seen no more than it had.
      seen: [...entry.seen, ...since.map(({ id }) => id)],
      insteadOf: [entry.id, ...(entry.insteadOf ?? []), ...(correction.insteadOf ?? [])],
      folded: [...(correction.folded ?? []), entry],
    });
    outbox.drop(entry);
  },

  /** Lists the entries of the same deal. @param {Entry} asked @param {boolean} andLater */
  ofDeal: (asked, andLater) =>
    outbox
      .all()
      .filter((entry) => countAlike(entry, asked))
      .filter((entry) => rowOf(entry) === rowOf(asked) || (andLater && rowOf(entry) > rowOf(asked))),

  /**
   * Moves an entry, and those that go with it, to the deal that the table chose.
   * @param {Entry} asked @param {DealOption} deal @param {(row: number) => string} roundName
   */
  move(asked, { rows_on, and_later, odd_rounds }, roundName) {
    for (const entry of outbox.ofDeal(asked, and_later)) {
      const row = rowOf(entry) + rows_on;
      const changes = entry.changes.map((change) => ({ ...change, slot: change.slot.replace(/^\d+/, String(row)) }));
      outbox.put({ ...entry, changes, where: roundName(row), oddRounds: odd_rounds, refused: null, choice: "" });
    }
  },

  /** Takes back an action, and returns the id of any entry that this needs. @param {Pick<Entry, "game" | "url" | "label">} about @param {string} key */
  undo({ game, url, label }, key) {
    const entry = outbox.get(key);
    if (entry) outbox.drop(entry);
    const words = { label: `Undo ${label.replace(/^\w+:? /, "")}`, where: "Undoing" };
    // Phones that undo the same action give it the same id, so neither is surprised by the other's.
    const id = `undoing-${key.replace(/\W/g, "-")}`;
    const mayBeSaved = !entry || entry.tried;
    if (mayBeSaved) outbox.add({ game, url, ...words, changes: [], seen: [], undoes: key }, id);
    // What it corrected counts again. That needs a new id, since the correction may have withdrawn the old one.
    for (const old of entry?.folded ?? [])
      outbox.add({ ...old, insteadOf: entry?.insteadOf, tried: false, choice: "" });
    return mayBeSaved ? id : "";
  },
};

/** Turns an entry into form fields. @param {Entry} entry */
export function fieldsOf({ id, changes, seen, oddRounds, insteadOf = [], undoes = "", choice = "" }) {
  /** @type {Record<string, string>} */
  const form = { id, undoes, choice, replaces: seen.join(" "), instead_of: insteadOf.join(" "), sure: "1" };
  if (oddRounds) form.odd_rounds = oddRounds.join(" ");
  changes.forEach(({ slot, fields }, place) => {
    for (const [name, text] of Object.entries({ slot, ...fields }))
      form[place ? `${place}-${name}` : name] = String(text);
  });
  return form;
}

/** Converts entries left waiting by release 1, which stored whole forms. */
export function adoptOldEntries() {
  for (const old of /** @type {any[]} */ (outbox.all()).filter((entry) => !entry.changes)) {
    const changes = ["", "1-", "2-", "3-"].flatMap((prefix) => {
      const named = Object.entries(old.fields).filter(([name]) => name.match(/^(\d-)?/)?.[0] === prefix);
      const { slot, replaces, ...fields } = Object.fromEntries(
        named.map(([name, text]) => [name.slice(prefix.length), text]),
      );
      // It sent tapped cards as if they were typed.
      const { melded_cards: laid, ...rest } = fields;
      const exact = /^(low ace|joker|(10|[2-9AJQK])[cdhs]?| )+$/.test(laid);
      return slot
        ? [{ slot, value: old.facts[slot], fields: exact ? { ...rest, melded_exact: laid } : fields, replaces }]
        : [];
    });
    const { id, at, game, url, where, label, undoes } = old;
    const seen = changes.map(({ replaces }) => replaces).filter(Boolean);
    outbox.put({ id, at, game, url, where, label, undoes, changes, seen, tried: true });
    // What was undone is not sent, so nothing is asked about it.
    if (undoes) phoneStorage.remove(PREFIX + undoes);
  }
}
