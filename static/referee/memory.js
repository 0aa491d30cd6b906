// Remembers, for one round, the melds that this tab checked and its last question. Hands are never stored.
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
 * Stores notices such as “Saved in…” for the next page.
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
 * Remembers checked melds, and forgets the smaller ones that they grew from.
 * @param {Meld[]} melds
 * @param {string[]} outgrown
 */
export function keepChecked(melds, outgrown) {
  const stale = new Set([...outgrown, ...melds.map(({ cards }) => cards)]);
  keep({ checked: [...melds, ...recall().checked.filter(({ cards }) => !stale.has(cards))].slice(0, MOST_CHECKED) });
}
