// Drawing the lower half of the pad: its keys, and the buttons under them.
/** @import { Child } from "./dom.js" */
/** @import { Pad } from "./pad.js" */
import { h, signed } from "./dom.js";
import { NO_ONE } from "./game.js";

/** @type {Record<string, [symbol: string, name: string]>} */
export const SUITS = { c: ["♣", "clubs"], d: ["♦", "diamonds"], h: ["♥", "hearts"], s: ["♠", "spades"] };
const WAYS = { cards: "Tap the cards", total: "Type a total" };

/** @param {string} classes @param {string} tap @param {string | number} value @param {Child | Child[]} children @param {object} [more] */
export const button = (classes, tap, value, children, more) =>
  h(`button.${classes}`, { type: "button", "data-do": tap, value, ...more }, children);
/** @param {Pad} pad @param {number} seat */
export const name = (pad, seat) => h("span", { dir: "auto" }, pad.game.state.names[seat]);
/** @param {unknown} on */
export const pressed = (on) => ({ "aria-pressed": Boolean(on) });
/** @param {string} words */
export const small = (words) => h("small", null, words);
/** Some phones would draw a suit as an emoji. @param {string} text */
export const plain = (text) => text.replace(/[♣♦♥♠]/g, "$&\ufe0e");
/** @param {string} label */
export const colourOf = (label) => (/red|[♥♦]/.test(label) ? "red" : "");

const rubOutKey = (classes = "") => button(`b ${classes}`, "rubOut", "", "⌫", { "aria-label": "Rub out" });

/** @param {Pad} pad @returns {Child[]} */
export function keys(pad) {
  if (pad.panel === "upcard") return upcardKeys(pad);
  if (pad.panel === "more") return moreKeys(pad);
  if (pad.panel === "out" || !pad.parts.length) return [outKeys(pad)];
  if (!pad.mode) return firstQuestion();
  const tabs = Object.entries(WAYS).map(([mode, label]) =>
    button("way", "mode", mode, label, pressed(mode === pad.mode)),
  );
  const keyboard = pad.mode === "words" ? wordsField : pad.mode === "total" ? numberKeys : cardKeys;
  return [h("div.ways", null, tabs), keyboard(pad)];
}

// Someone who means 45 taps 4 and 5, so a phone is asked once which keys it wants.
function firstQuestion() {
  const cards = h(
    "span.meld",
    { "aria-hidden": true },
    ["K", "5", "A"].map((rank) => h("span.card", null, rank)),
  );
  const total = h("span.display", { "aria-hidden": true }, "30");
  return [
    h("h2", null, "How do you like to count?"),
    h(
      "div.pair.first",
      null,
      button("b", "firstWay", "cards", [cards, WAYS.cards]),
      button("b", "firstWay", "total", [total, WAYS.total]),
    ),
    h("p.soft", null, "You can change at any time."),
  ];
}

/** @param {Pad} pad */
function outKeys(pad) {
  const { game, number } = pad;
  const choices = [...game.playing(number), NO_ONE].map((seat) =>
    button("b", "out", seat, seat ? name(pad, seat) : game.state.words.noOne, pressed(seat === game.out(number))),
  );
  return h(`div.names.n${choices.length}`, null, choices);
}

/** @param {Pad} pad */
function wordsField({ part }) {
  const placeholder = part === "melded" ? "Ah 2h 3h / K K K" : "K 5 A, or two fives and a joker";
  const asTyped = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: false };
  const input = h("input", { ...asTyped, enterkeyhint: "next", maxlength: 1500, placeholder });
  return h("label.field", null, "Type the cards, or say them with the keyboard’s microphone", input);
}

/** @param {Pad} pad */
function numberKeys({ plan, parts, part }) {
  const digit = (/** @type {string} */ text) => button("b digit", "digit", text, text);
  const plus = (/** @type {number} */ points) => (points ? button("b", "plus", points, `+${points}`) : h("span"));
  const minus = parts.length > 1 && button("b", "part", "held", ["−", small("in hand")], pressed(part === "held"));
  const rows = ["123", "456", "789"].flatMap((digits, row) => [...[...digits].map(digit), plus(plan.sums[row])]);
  return h("div.grid", null, rows, button("b", "plus", "", "+"), digit("0"), minus, rubOutKey(minus ? "" : "wide"));
}

/** @param {Pad} pad */
function cardKeys({ plan, part }) {
  const shown = plan.keys.filter((key) => part === "melded" || !key.copyOf);
  const keys = shown.map(({ card, label, points, wild }) => {
    const [rank, kind = wild && card !== "joker" ? "wild" : ""] = label.split(" ").reverse();
    // A key for any suit gets pips all the same, so that it looks like a card and not like a digit.
    const pip = kind || rank.length > 2 || /[♣♦♥♠]/.test(rank) ? "" : "♠♥";
    const classes = `b face ${wild ? "wild" : ""} ${rank.length > 2 ? "long" : ""} ${colourOf(label)}`;
    const said = { "aria-label": label, "data-pip": plain(pip), "data-points": `${kind} ${signed(points)}` };
    return button(classes, "card", card, plain(rank), said);
  });
  return h(`div.grid.${keys.length < 15 ? "n5" : "n6"}`, null, keys, rubOutKey());
}

/** @param {Pad} pad */
function upcardKeys({ game, upcard }) {
  const suits = Object.entries(SUITS).map(([letter, [symbol, spoken]]) =>
    button(`b key ${colourOf(symbol)}`, "upSuit", letter, plain(symbol), {
      "aria-label": spoken,
      ...pressed(upcard.suit === letter),
    }),
  );
  const ranks = game.asks.outLimits.map(({ upcard: rank }) =>
    button("b key", "upRank", rank, rank, pressed(upcard.rank === rank)),
  );
  return [game.asks.upcardSuit && h("div.grid", null, suits), h("div.grid.n5", null, ranks)];
}

/** @param {Pad} pad */
function moreKeys(pad) {
  const { game, number, seat, draft } = pad;
  const others = game.playing(number).filter((other) => other !== seat && game.parts(number, other).length);
  const [hand, canGive] = [game.hand(number, seat), (draft.held || draft.melded) && others.length > 0];
  return [
    canGive && h("h2", null, "Give this hand to"),
    canGive &&
      h(
        `div.names.n${others.length}`,
        null,
        others.map((other) => button("b", "give", other, name(pad, other))),
      ),
    h("div.choices", null, [
      button("b", "panel", "out", `Change who ${game.state.words.went_out}`),
      game.asks.upcard && button("b", "panel", "upcard", "Change the upcard"),
      !hand?.sat_out && game.playing(number).length > 2 && button("b", "replace", "sat out", "Sat this round out"),
      pad.draftOf(seat) && button("b", "forget", "", hand ? "Forget my changes" : "Start again"),
      hand && button("b", "replace", "blank", "Leave it blank"),
    ]),
  ];
}

/** @param {Pad} pad @returns {Child[]} */
export function actions(pad) {
  const { game, parts, following } = pad;
  if (pad.panel === "upcard" || !parts.length) return [button("b", "close", "", "Back")];
  if (pad.panel) return [button("b", "panel", "", "Back")];
  if (!pad.mode && pad.isBlank) return [];
  const next = (/** @type {string} */ made, /** @type {Child[]} */ ...words) => button("b go", "next", made, words);
  if (pad.doubted) return [next("", "Yes, it’s right")];
  if (pad.asksMade === "keys")
    return [next("no", "Missed", small("the contract")), next("yes", "Made", small("the contract"))];
  let words = following ? `Next: ${game.state.names[following]}` : pad.draft.corrects ? "Save" : "Done";
  if (pad.part !== parts[parts.length - 1]) words = "Next: in hand";
  return [next("", h("span", { dir: "auto" }, words))];
}
