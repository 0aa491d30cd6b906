// Shows notices of a lost connection and of refused entries.
/** @import { DealOption, Entry, State } from "./state.js" */
/** @import { Page } from "./main.js" */
import { all, counted, h, one } from "./dom.js";
import { roundOf } from "./game.js";
import { outbox } from "./outbox.js";

/** @typedef {[label: string, act: () => void]} Choice */

const root = one(document, "#notices");
let drawn = "";

/** @param {string} words @param {Choice[]} choices */
function notice(words, ...choices) {
  const keys = choices.map(([label, act]) => {
    const button = h("button.b", { type: "button" }, label);
    button.addEventListener("click", act);
    return button;
  });
  return h("div.note", null, h("p", null, words), keys.length > 0 && h("div.choices", null, keys));
}

/** Shows a notice, with choices and OK. @param {string} words @param {Choice[]} choices */
export function notify(words, ...choices) {
  for (const old of all(root, ".notified")) if (one(old, "p").textContent === words) old.remove();
  const note = notice(words, ...choices, ["OK", () => {}]);
  for (const button of all(note, "button")) button.addEventListener("click", () => note.remove());
  note.classList.add("notified");
  root.append(note);
  return note;
}

/** The facts that a notice about this slot depends on. @param {string} slot @param {State} state */
function groundsOf(slot, { facts, oddRounds, current }) {
  const slots = [slot.replace("events", "hand"), slot.replace("hand", "events"), `${roundOf(slot)}.out`];
  return JSON.stringify([slots.map((each) => facts[each]?.value), oddRounds, !current]);
}

/** Shows a notice until it is dismissed, or what it is about has changed. @param {string} words @param {string} [slot] @param {State} [state] */
export function notifyWhileTrue(words, slot, state) {
  const note = notify(words);
  note.classList.add("lasting");
  if (slot && state) Object.assign(note.dataset, { slot, grounds: groundsOf(slot, state) });
}

export function clearPassingNotes() {
  for (const note of all(root, ".note:not(.standing):not(.lasting)")) note.remove();
}

/** @param {Page} page */
export function paintNotices(page) {
  for (const note of all(root, "[data-grounds]")) {
    if (note.dataset.grounds !== groundsOf(String(note.dataset.slot), page.now.state)) note.remove();
  }
  const { trouble, shutOut } = page.sync;
  const [refused, waiting] = [outbox.all().filter((entry) => entry.refused), outbox.waiting().length];
  let status = trouble && `${trouble} You can go on scoring.`;
  if (status && waiting) {
    // Safari clears a site's storage after a week with no visit.
    const kept = outbox.isSafe() ? "but kept here for a few days" : "so keep this page open";
    status = `${trouble} ${counted(waiting, "entry is", "entries are")} not saved yet, ${kept}.`;
  }
  if (shutOut) status = `${shutOut.error}${waiting ? " What is waiting will be sent once it opens again." : ""}`;
  const way = shutOut?.way;
  /** @type {Choice[]} */
  const ways = way ? [[way.label, () => location.assign(way.url)]] : [];
  const [first] = refused;
  const wanted = JSON.stringify([status, first?.id, first?.refused?.error, first?.refused?.question, refused.length]);
  if (wanted === drawn) return;
  drawn = wanted;
  for (const old of all(root, ".standing")) old.remove();
  if (status) root.appendChild(notice(status, ...ways)).classList.add("standing");
  if (first) root.appendChild(refusal(first, refused.length - 1, page)).classList.add("standing", "bad");
}

/** Asks what to do with a refused entry. @param {Entry} entry @param {number} others @param {Page} page */
function refusal(entry, others, page) {
  const { error, question } = entry.refused ?? {};
  const elsewhere = entry.game === page.game ? "" : "In another game, ";
  const more = others ? ` (${others} more to settle after this.)` : "";
  const again = (choice = "") => {
    outbox.put({ ...entry, choice, refused: null, faults: 0 });
    page.send();
  };
  const discard = () => {
    outbox.drop(entry);
    page.changed();
  };
  const reopen = () => {
    discard();
    const hands = entry.changes.filter(({ slot, fields }) => slot.includes(".hand.") && !fields.value);
    for (const hand of hands.reverse()) page.pad.putBack(hand, entry);
  };
  if (!question) {
    return notice(
      `${elsewhere}${entry.where}: “${entry.label}” was not saved. ${error}${more}`,
      canReopen(entry, page) ? ["Change it", reopen] : ["Try again", () => again()],
      ["Throw it away", discard],
    );
  }
  if ("deals" in question) return whichDeal(entry, question.deals, page);
  return notice(
    `${elsewhere}${entry.where}: ${error}${more}`,
    [`Keep theirs: ${question.theirs.words}`, () => again(question.theirs.choice)],
    [`Use mine: ${question.mine.words}`, () => again(question.mine.choice)],
  );
}

/** Whether a refused entry is a hand that can go back on the pad. @param {Entry} entry @param {Page} page */
function canReopen({ game, changes: [change] }, page) {
  const [number, kind, seat] = change?.slot.split(".") ?? [];
  if (game !== page.game || page.sync.shutOut || kind !== "hand" || change.fields.value) return false;
  return page.now.round(Number(number)).seats.includes(Number(seat));
}

/** Asks which deal a round's entries belong to. @param {Entry} entry @param {DealOption[]} deals @param {Page} page */
function whichDeal(entry, deals, page) {
  const [isHere, scores] = [entry.game === page.game, outbox.ofDeal(entry, false).map(({ label }) => label)];
  const choose = (/** @type {DealOption} */ deal) => {
    outbox.move(entry, deal, (row) => (isHere ? page.now.roundName(row) : entry.where));
    page.send();
  };
  return notice(
    `${isHere ? "" : "In another game: "}${entry.refused?.error} “${scores.join(", ")}”`,
    ...deals.map((deal) => /** @type {Choice} */ ([deal.words, () => choose(deal)])),
  );
}
