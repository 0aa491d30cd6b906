// Adds up cards and bonuses, and checks numbers against the server's limits.
/** @import { GameEvent, Keyboard, Limit } from "./state.js" */

/** @param {number[]} numbers */
export const sumOf = (numbers) => numbers.reduce((sum, each) => sum + each, 0);

/** @param {string} text @returns {string[]} */
export const cardsIn = (text) => text.match(/(?:low )?\S+/g) ?? [];

/** @param {Keyboard} keyboard @param {string} card */
export const keyFor = ({ keys }, card) => keys.find((key) => key.card === card || key.serves.includes(card));

/** Adds up cards. Null if one has no key. @param {Keyboard} keyboard @param {string[]} cards */
export function pointsOf(keyboard, cards) {
  const points = sumOf(cards.map((card) => keyFor(keyboard, card)?.points ?? Number.NaN));
  return Number.isNaN(points) ? null : points;
}

/** @param {string[]} keys @param {string} key */
export const timesIn = (keys, key) => keys.filter((each) => each === key).length;

/** Adds up bonuses. NaN if one has no price. @param {GameEvent[]} events @param {string[]} keys @param {boolean} isOut @param {boolean} unmelded */
export function eventPoints(events, keys, isOut, unmelded) {
  const worth = (/** @type {GameEvent} */ event) => {
    const count = event.tapped ? timesIn(keys, event.key) * Number(isOut || !event.onlyOut) : Number(isOut);
    return count && (((unmelded && event.unmelded) || event.worths)[count] ?? Number.NaN);
  };
  return sumOf(events.map(worth));
}

/** Says why a number breaks a limit, or returns "". @param {Omit<Limit, "part" | "of">} limit @param {number} number */
export function objection({ says, least = -Infinity, most = Infinity, step = 1, gaps = [] }, number) {
  if (number >= least && number <= most && number % step === 0 && !gaps.includes(number)) return "";
  return says.replace("{n}", String(number)).replace("{cards}", `${number} card${number === 1 ? "" : "s"}`);
}
