// What this tab remembers for one round: melds that were checked, and the last question about them. Never a hand.
/**
 * @typedef {{cards: string, kind: string}} Meld
 * @typedef {Record<string, string>} Fields
 * @typedef {{round?: string, checked: Meld[], asked: Record<string, Fields>, notices?: string[]}} Memory
 */
import { tabStorage } from "../storage.js";

const MOST_CHECKED = 6;
const round = () => document.getElementById("where")?.dataset.round;

/** @returns {Memory} */
export function recall() {
  const memory = tabStorage.get("referee");
  return memory && memory.round === round() ? memory : { round: round(), checked: [], asked: {} };
}

/** @param {Partial<Memory>} changes */
const keep = (changes) => tabStorage.set("referee", { ...recall(), ...changes });

/**
 * @param {string} mode
 * @param {Fields} fields
 */
export function keepQuestion(mode, fields) {
  keep({ asked: { [mode]: fields } });
}

/**
 * A notice such as “Saved in…” has to outlive the page that is left at once to ask again.
 * @param {string[]} notices
 */
export function keepNotices(notices) {
  keep({ notices });
}

export function takeNotices() {
  const { notices = [] } = recall();
  if (notices.length) keepNotices([]);
  return notices;
}

/**
 * A meld takes the place of the one that it grew from, or that was judged on the way to it.
 * @param {Meld[]} melds
 * @param {string[]} outgrown
 */
export function keepChecked(melds, outgrown) {
  const stale = new Set([...outgrown, ...melds.map(({ cards }) => cards)]);
  keep({ checked: [...melds, ...recall().checked.filter(({ cards }) => !stale.has(cards))].slice(0, MOST_CHECKED) });
}
