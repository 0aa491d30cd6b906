// Applies key presses to the hand being entered, checks it, and builds the change to send.
/** @import { Change, EventLimit, GameEvent, Hand, Part, PartName, Plan } from "../state.js" */
import { cardsIn, keyFor, objection, pointsOf, sumOf, timesIn } from "../sums.js";

const MOST_CARDS = 60;
const MOST_DIGITS = 5;
const LONGEST_SUM = 180;
const UNREAD = "…"; // comes before typed words that the server has yet to read
export const UNSURE = "?"; // stands for a card that the camera couldn't read

/** @typedef {Partial<Record<PartName, Part | null>>} Parts */

/** Says whether these are typed words that have yet to be read. Keys add to them, but replace refused ones. @param {Part | null} part */
const isUnread = (part) => Boolean(part?.words && !part.cards && !part.refused);

/** @param {string | number | undefined} value @returns {Part | null} */
export function partFrom(value, offered = false) {
  if (value === undefined) return null;
  /** @type {Part} */
  let part;
  if (typeof value !== "string" || !value) part = { sum: String(Math.abs(Number(value))), minus: Number(value) < 0 };
  else part = value.startsWith(UNREAD) ? { words: value.slice(UNREAD.length) } : { cards: cardsIn(value) };
  return offered ? { ...part, offered } : { ...part, untouched: true };
}

/** @param {Plan} plan @param {Part | null | undefined} part */
export function pointsIn(plan, part) {
  if (part?.sum) return (part.minus ? -1 : 1) * sumOf(termsIn(part.sum).map(([a, b]) => a * b)) || 0;
  const cards = part?.cards?.filter((card) => card !== UNSURE);
  return cards ? pointsOf(plan, cards) : null;
}

/** Reads "5×12+30" as [[5, 12], [30, 1]]. @param {string} sum */
const termsIn = (sum) => sum.split("+").map((term) => [term.split("×")[0], term.split("×")[1] || 1].map(Number));

/** Counts the cards of each value. A total that was typed or saved is not cards. @param {Plan} plan @param {Part | null | undefined} part */
export function tallyOf(plan, part) {
  const cards = part?.cards?.flatMap((card) => keyFor(plan, card) ?? []).map(({ points }) => [points, 1]);
  const terms = part?.sum?.split("+").filter((term) => /×\d/.test(term)) ?? [];
  /** @type {Map<number, number>} */
  const tally = new Map();
  for (const [points, count] of cards ?? terms.flatMap(termsIn)) tally.set(points, (tally.get(points) ?? 0) + count);
  return tally;
}

/** Gives the points that are not cards, such as a saved total. @param {Plan} plan @param {Part | null | undefined} part */
export function untallied(plan, part) {
  return (pointsIn(plan, part) ?? 0) - sumOf([...tallyOf(plan, part)].map(([value, count]) => value * count));
}

/** Adds one card of a value, whose count goes last in the sum, where digits can change it. @param {Plan} plan @param {Part | null} was @param {number} points @returns {Part | null} */
export function withValue(plan, was, points) {
  const part = was?.offered ? null : was;
  // A sum can't hold a card to check or unread words, so they get a card that may be on the table too.
  const keys = plan.keys.filter((key) => key.points === points);
  const key = keys.find((each) => !each.heldOnly) ?? keys[0];
  if (key && (part?.cards?.includes(UNSURE) || isUnread(part))) return withCard(plan, part, key.card);
  const tally = tallyOf(plan, part);
  const others = [...tally].filter(([value, count]) => count && value !== points).map((term) => term.join("×"));
  const terms = [untallied(plan, part), ...others, `${points}×${(tally.get(points) ?? 0) + 1}`];
  return { sum: terms.filter(Boolean).join("+"), closed: true };
}

/** Splits a sum round the count that ends it, if one does. @param {Part | null | undefined} part */
export function lastCount(part) {
  const [, before, points, count] = part?.sum?.match(/^(.*?)(\d+)×(\d+)$/) ?? [];
  return count ? { before, points, count } : null;
}

/** Types a digit of how many cards have the value that was tapped last. @param {Part | null} part @param {string} digit @returns {Part | null} */
export function withHowMany(part, digit) {
  const last = lastCount(part);
  if (!last) return part;
  return {
    sum: `${last.before}${last.points}×${Number(part?.closed || last.count.length > 1 ? digit : last.count + digit)}`,
  };
}

/** @param {Part | null} part @returns {Part | null} */
export function withTimes(part) {
  return part?.sum && /(^|\+)-?\d+$/.test(part.sum) ? { sum: `${part.sum}×` } : part;
}

/** Adds a card to the cards or unread words, or its points to a typed total. @param {Plan} plan @param {Part | null} part @param {string} card @returns {Part | null} */
export function withCard(plan, part, card) {
  if (part?.offered) return { cards: [card] };
  // The stroke keeps a tapped ace out of a typed run, where it would be read as low.
  if (isUnread(part)) return { words: `${part?.words} / ${card}` };
  if (part?.sum && pointsIn(plan, part)) return withPlus(plan, part, String(keyFor(plan, card)?.points));
  const [cards, unsure] = [part?.cards ?? [], part?.cards?.indexOf(UNSURE) ?? -1];
  if (unsure >= 0) return { cards: cards.map((each, place) => (place === unsure ? card : each)) };
  return { cards: cards.length < MOST_CARDS ? [...cards, card] : cards };
}

/** @param {Part | null} part @param {number} place @returns {Part | null} */
export function withoutCard(part, place) {
  const cards = part?.cards?.filter((_, index) => index !== place) ?? [];
  return cards.length ? { cards } : null;
}

/** Types a digit. The first one replaces a saved value. @param {Part | null} part @param {string} digit @returns {Part | null} */
export function withDigit(part, digit) {
  if (!part?.sum || part.untouched || part.offered) return { sum: digit, minus: false };
  if (part.flipped) return { sum: digit };
  if (part.closed) return part.sum.length < LONGEST_SUM ? { sum: `${part.sum}+${digit}` } : part;
  const term = part.sum.split(/[+×]/).pop() ?? "";
  if (term.length >= (lastCount(part) ? 3 : MOST_DIGITS)) return part;
  return { sum: (term === "0" ? part.sum.slice(0, -1) : part.sum) + digit };
}

/** Adds points to the sum, or a bare "+" if none are given. @param {Plan} plan @param {Part | null} part @returns {Part | null} */
export function withPlus(plan, part, points = "") {
  if (points && isUnread(part)) return withValue(plan, part, Number(points));
  const terms = part?.sum && !part.minus && part.sum.length < LONGEST_SUM ? part.sum : undefined;
  const before = (terms ?? String(pointsIn(plan, part) ?? "")).replace(/[+×]$/, "");
  if (!(before || points)) return part;
  return { sum: before ? `${before}+${points}` : points, closed: points !== "", minus: false };
}

/** @param {Part | null} part @returns {Part} */
export function withOtherSign(part) {
  return { sum: part?.sum ?? "0", minus: !part?.minus, flipped: part?.untouched || part?.offered || part?.flipped };
}

/** @param {Part | null} part @param {boolean} byDigit whether a total goes digit by digit @returns {Part | null} */
export function withLastDeleted(part, byDigit = true) {
  if (part?.cards) return withoutCard(part, part.cards.length - 1);
  const last = lastCount(part);
  if (last && part?.closed && Number(last.count) > 1)
    return { sum: `${last.before}${last.points}×${Number(last.count) - 1}`, closed: true };
  const isWhole = part?.closed || (last ? last.count.length === 1 : !byDigit);
  const sum = isWhole ? part?.sum?.replace(/\+?-?[\d×]*$/, "") : part?.sum?.replace(/-?.$/, "");
  return sum ? { sum, closed: isWhole || undefined } : null;
}

/** @param {Plan} plan @param {string} slot @param {Parts} parts @returns {Change} */
export function handChange(plan, slot, parts) {
  /** @type {Hand} */
  const hand = {};
  /** @type {Change["fields"]} */
  const fields = {};
  for (const name of /** @type {const} */ (["held", "melded"])) {
    const [part, prefix] = [parts[name], name === "melded" ? "melded_" : ""];
    if (part?.sum || Number(part?.cards?.length) > MOST_CARDS)
      hand[name] = fields[`${prefix}total`] = pointsIn(plan, part) ?? 0;
    else if (part?.cards) hand[name] = fields[`${prefix}exact`] = part.cards.join(" ");
    else if (part?.words) [hand[name], fields[`${prefix}cards`]] = [UNREAD + part.words, part.words];
  }
  if (parts.score) hand.score = fields.score = pointsIn(plan, parts.score) ?? 0;
  return Object.keys(hand).length ? { slot, value: hand, fields } : { slot, value: null, fields: { value: "blank" } };
}

/** @param {string} slot @param {string[]} keys @returns {Change} */
export function eventsChange(slot, keys) {
  const value = [...new Set(keys)].map((key) => `${key}*${timesIn(keys, key)}`).join(" ");
  return { slot, value: keys, fields: { value } };
}

/** @param {GameEvent[]} events @param {string[]} keys @param {string} key @param {boolean} adds one more, or one fewer */
export function withEvent(events, keys, key, adds) {
  const named = Object.fromEntries(events.map((event) => [event.key, event]));
  const [had, { group, most }] = [keys.filter((each) => each in named), named[key]];
  if (!adds) return had.filter((_, place) => place !== had.lastIndexOf(key));
  if (timesIn(had, key) >= (most ?? (group ? 1 : Infinity))) return had;
  return [...had.filter((other) => !group || other === key || named[other].group !== group), key];
}

/**
 * @param {EventLimit[]} limits @param {string[]} own @param {string[]} others everyone else's @param {boolean} isOut
 * @param {number | null} melded the points on the table, if they are known
 */
export function doubtAboutEvents(limits, own, others, isOut, melded) {
  const objections = limits.map((limit) => {
    const [mine, theirs] = [own, others].map((keys) => keys.filter((key) => limit.keys.includes(key)).length);
    const due = mine * Number(limit.least);
    if (limit.of === "melded") return melded !== null && melded < due && limit.says.replace("{n}", String(due));
    return limit.of === "out" ? isOut && objection(limit, mine) : mine > 0 && objection(limit, mine + theirs);
  });
  return objections.filter(Boolean).join(" ");
}

/** Describes a likely slip, or returns "". @param {Plan} plan @param {Parts} parts @param {boolean} isDown */
export function doubtAbout(plan, parts, isDown) {
  for (const limit of plan.limits.filter((limit) => limit.down !== !isDown)) {
    const part = parts[limit.part];
    const number = limit.of === "cards" ? part?.cards?.length : part?.sum ? pointsIn(plan, part) : undefined;
    const said = typeof number === "number" && objection(limit, number);
    if (said) return said;
  }
  const cards = Object.values(parts).flatMap((part) => part?.cards ?? []);
  const keys = cards.map((card) => keyFor(plan, keyFor(plan, card)?.copyOf ?? card));
  for (const key of keys) {
    const copies = keys.filter((other) => other === key).length;
    if (key && copies > key.copies) return `That is ${copies} × ${key.label}, but the decks hold only ${key.copies}.`;
  }
  return "";
}
