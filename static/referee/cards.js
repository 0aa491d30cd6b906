// Reads and draws cards in their plain form (10h, joker). Only the server reads other forms.
let plain = /$^/;

/**
 * @param {string[]} ranks
 * @param {string[]} suits
 */
export function usePack(ranks, suits) {
  plain = new RegExp(`^(?:joker|skip|(${ranks.join("|")})([${suits.join("")}]?))$`);
}

/** @type {(selector: string) => HTMLElement | null} */
const find = (selector) => document.querySelector(selector);

/** @param {string} text */
export const words = (text) => text.split(/\s+/).filter(Boolean);
/** @param {string} text */
export const isPlain = (text) => words(text).every((word) => word === "/" || plain.test(word));
/** @param {string} text */
export const groups = (text) => text.split("/").map(words);

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  if (tag === "button") made.setAttribute("type", "button");
  made.append(...children);
  return made;
}

/**
 * Names a picture button for screen readers. An aria-label would have to repeat the letters on it.
 * @param {HTMLElement} button
 * @param {string} name
 */
export function speakAs(button, name) {
  const picture = element("span", "picture", ...button.childNodes);
  picture.setAttribute("aria-hidden", "true");
  button.append(picture, element("span", "unseen", name));
}

/**
 * Chrome 80 has no replaceChildren.
 * @param {Element} box
 * @param {Node[]} children
 */
export function fill(box, children) {
  box.textContent = "";
  box.append(...children);
}

/**
 * Describes a card, from the names, symbols and wild cards that the server put in the page.
 * @param {string} card
 */
export function face(card) {
  const [, rank = card, suit = ""] = plain.exec(card) ?? [];
  const { symbol = "", colour = "black", spoken: suitName } = find(`[data-suit="${suit}"]`)?.dataset ?? {};
  const { sign = rank, spoken: name = card } = find(`[data-rank="${rank}"]`)?.dataset ?? {};
  const numbered = find("#pad")?.dataset.numbered ?? "";
  const wild = words(find("#where")?.dataset.wild ?? "");
  const inFull = numbered ? `${suitName} ${name}` : `${name} of ${suitName}`;
  return {
    rank: sign,
    suit,
    symbol,
    spoken: suit ? inFull : name,
    colour,
    numbered,
    wild: wild.includes(card) || wild.includes(card + find("[data-suit]")?.dataset.suit),
  };
}

/** @param {string} card */
export function drawCard(card, tag = "span") {
  const { rank, symbol, colour, numbered, wild } = face(card);
  return element(tag, `card ${colour} ${numbered}${wild ? " wild" : ""}`, rank, document.createElement("br"), symbol);
}
