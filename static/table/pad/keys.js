// Draws the pad's keys, the buttons under them, and the keys for bonuses.
/** @import { Child } from "../dom.js" */
/** @import { Pad } from "./pad.js" */
/** @import { GameEvent } from "../state.js" */
import { h, signed } from "../dom.js";
import { NO_ONE } from "../game.js";
import { timesIn } from "../sums.js";
import { lastCount, tallyOf, UNSURE, untallied } from "./draft.js";

/** @param {string} classes @param {string} tap @param {string | number} value @param {Child | Child[]} children @param {object} [more] */
export const button = (classes, tap, value, children, more) =>
  h(`button.${classes}`, { type: "button", "data-do": tap, value, ...more }, children);
/** @param {Pad} pad @param {number} seat */
export const name = (pad, seat) => h("span", { dir: "auto" }, pad.game.state.names[seat]);
/** @param {unknown} on */
export const pressed = (on) => ({ "aria-pressed": Boolean(on) });
/** @param {string} words */
export const small = (words) => h("small", null, words);
/** Stops suits being drawn as emoji. @param {string} text */
export const plain = (text) => text.replace(/[♣♦♥♠★●■▲◆]/g, "$&\ufe0e");
/** @param {string} label */
export const colourOf = (label) => (/red|[♥♦]/.test(label) ? "red" : "");

/** @param {Pad} pad */
const ways = (pad) => ({
  cards: `Tap the ${pad.game.asks.pack.noun}s`,
  total: "Type a total",
  ...(pad.offersCamera && { camera: "Show the camera" }),
});
const deleteKey = () => button("b", "deleteLast", "", "⌫", { "aria-label": "Delete" });

/** @param {Pad} pad @returns {Child[]} */
export function keys(pad) {
  if (pad.panel === "upcard") return upcardKeys(pad);
  if (pad.panel === "cut") return [cutKeys(pad)];
  if (pad.panel === "more") return moreKeys(pad);
  if (!pad.panel && pad.game.benched(pad.number).includes(pad.seat)) return [];
  if (pad.panel === "out" || !pad.parts.length) return [outKeys(pad)];
  if (pad.game.asks.bare) return [numberKeys(pad)];
  if (!pad.mode) return firstQuestion(pad);
  const tabs = Object.entries(ways(pad)).map(([mode, label]) =>
    button("way", "mode", mode, label, pressed(mode === pad.mode)),
  );
  if (pad.wantsCut)
    return [h("div.ways", null, tabs), h("h2", null, "First, which rank was cut to be wild?"), cutKeys(pad)];
  if (pad.mode === "camera") return [h("div.ways", null, tabs)];
  const taps = pad.plan.values ? valueKeys : cardKeys;
  const keyboard = pad.mode === "words" ? wordsField : pad.mode === "total" ? numberKeys : taps;
  return [h("div.ways", null, tabs), keyboard(pad)].flat();
}

/** Asks once which keys to show, so that 45 isn't entered as a 4 and a 5. @param {Pad} pad */
function firstQuestion(pad) {
  const cards = h(
    "span.meld",
    { "aria-hidden": true },
    examples(pad).map((rank) => h(`span.card.${pad.game.asks.pack.look}`, null, rank)),
  );
  const total = h("span.display", { "aria-hidden": true }, "30");
  return [
    h("h2", null, "How do you like to count?"),
    h(
      "div.pair.first",
      null,
      button("b", "firstWay", "cards", [cards, ways(pad).cards]),
      button("b", "firstWay", "total", [total, ways(pad).total]),
    ),
    pad.offersCamera && button("b", "firstWay", "camera", ways(pad).camera),
    h("p.soft", null, "You can change at any time."),
  ];
}

/** @param {Pad} pad */
function examples({ plan }) {
  return ["K", "5", "A", "12", "9"].filter((card) => plan.keys.some((key) => key.label === card)).slice(0, 3);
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
function wordsField(pad) {
  const [[card], hand] = [examples(pad), examples(pad).join(" ")];
  const placeholder = pad.part === "melded" ? `5 5 5 / ${card} ${card} ${card}` : `${hand}, or two fives and a joker`;
  const asTyped = { autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: false };
  const input = h("input", { ...asTyped, enterkeyhint: "next", maxlength: 1500, placeholder });
  return h(
    "label.field",
    null,
    `Type the ${pad.game.asks.pack.noun}s, or say them with the keyboard’s microphone`,
    input,
  );
}

/** @param {Pad} pad */
function numberKeys({ plan, part }) {
  const digit = (/** @type {string} */ text) => button("b digit", "digit", text, text);
  const plus = (/** @type {number} */ points) => (points ? button("b", "plus", points, `+${points}`) : h("span"));
  const times = button("b", "times", "", "×");
  if (part === "score") {
    const sign = button("b", "sign", "", "±", { "aria-label": "Plus or minus" });
    const [top, middle, bottom] = ["123", "456", "789"].map((digits) => [...digits].map(digit));
    return h("div.grid", null, top, deleteKey(), middle, button("b", "plus", "", "+"), bottom, sign, times, digit("0"));
  }
  const rows = ["123", "456", "789"].flatMap((digits, row) => [...[...digits].map(digit), plus(plan.sums[row])]);
  return h("div.grid", null, rows, button("b", "plus", "", "+"), digit("0"), times, deleteKey());
}

/** Draws a key per value with its count, and digits to type a count, where there are too many cards to name. @param {Pad} pad */
function valueKeys({ plan, part, draft }) {
  const [tally, last] = [tallyOf(plan, draft[part]), lastCount(draft[part])];
  const keys = (plan.values?.[part] ?? []).map(([points, cards]) => {
    const count = tally.get(points);
    const inside = [points, " ", small(plain(cards)), count ? h("span.times", null, ` ×${count}`) : ""];
    return button(`b face value ${Number(last?.points) === points ? "last" : ""}`, "value", points, inside);
  });
  const digits = [..."1234567890"].map((digit) =>
    button("b digit", "howMany", digit, digit, { "aria-disabled": !last }),
  );
  const total = !draft[part]?.offered && untallied(plan, draft[part]);
  const hint = total ? `Add to ${signed(total)}, or clear it with ⌫.` : "Tap a value, then type how many.";
  const question = total ? `How many more worth ${last?.points}? ` : `How many worth ${last?.points}, in all? `;
  const asked = last ? [question, h("b", null, last.count)] : hint;
  return [
    h("div.grid.values", null, keys),
    h("p.how-many", { role: "status" }, asked),
    h("div.grid.n6.counts", null, digits.slice(0, 5), deleteKey(), digits.slice(5)),
  ];
}

/** @param {Pad} pad */
function cutKeys({ game, number }) {
  const key = (/** @type {string} */ rank) =>
    button("b key", "cut", rank, rank, pressed(rank === game.fact(`${number}.cut`)));
  return h("div.grid.n5", null, game.asks.cut?.ranks.map(key));
}

/** @param {Pad} pad */
function cardKeys({ game, plan, part }) {
  const { look } = game.asks.pack;
  const shown = plan.keys.filter((key) => (part === "melded" ? !key.heldOnly : !key.copyOf));
  const keys = shown.map(({ card, label, points, wild }) => {
    const [rank, kind = wild && card !== "joker" ? "wild" : ""] = label.split(" ").reverse();
    const classes = `b face ${look} ${wild ? "wild" : ""} ${rank.length > 2 ? "long" : ""} ${colourOf(label)}`;
    const said = { "aria-label": label, "data-points": `${kind} ${signed(points)}` };
    return button(classes, "card", card, plain(rank), said);
  });
  return h(`div.grid.${keys.length < 15 ? "n5" : "n6"}`, null, keys, deleteKey());
}

/** @param {Pad} pad */
function upcardKeys({ game, upcard }) {
  const suits = Object.entries(game.asks.pack.suits).map(([letter, [symbol, spoken]]) =>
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
  const [hand, entered] = [game.hand(number, seat), [draft.held, draft.melded, draft.score].filter(Boolean)];
  const isUnsure = draft.unadded?.length || entered.some((part) => part?.cards?.includes(UNSURE));
  const canGive = entered.length > 0 && others.length > 0 && !isUnsure;
  return [
    !game.asks.bare && button("b", "mode", "words", `Type or say the ${game.asks.pack.noun}s`),
    canGive && h("h2", null, "Give this hand to"),
    canGive &&
      h(
        `div.names.n${others.length}`,
        null,
        others.map((other) => button("b", "give", other, name(pad, other))),
      ),
    h("div.choices", null, [
      game.asks.cut && button("b", "panel", "cut", "Change the wild rank"),
      !game.asks.bare && button("b", "panel", "out", `Change who ${game.state.words.went_out}`),
      game.asks.upcard && button("b", "panel", "upcard", "Change the upcard"),
      !hand?.sat_out &&
        !pad.isOut &&
        !game.state.partnered &&
        game.playing(number).length > 2 &&
        button("b", "replace", "sat out", "Sat this round out"),
      pad.draftOf(seat) && button("b", "forget", "", hand ? "Forget my changes" : "Start again"),
      hand && button("b", "replace", "blank", "Leave it blank"),
    ]),
  ];
}

/** @param {Pad} pad @returns {Child[]} */
export function actions(pad) {
  const { game, parts, following } = pad;
  const { contract } = game.state.words;
  const isAside = pad.panel === "upcard" || (pad.panel === "cut" && game.out(pad.number) === null);
  if (isAside || !parts.length) return [button("b", "close", "", "Back")];
  if (pad.panel) return [button("b", "panel", "", "Back")];
  const more = button("b more", "panel", "more", "More");
  if (!pad.mode && pad.isBlank) return [more];
  const next = (/** @type {string} */ made, /** @type {Child[]} */ ...words) => button("b go", "next", made, words);
  if (pad.awaited) return [more, next("", `Reading the ${game.asks.pack.noun}s…`)];
  if (pad.doubted) return [more, next("", "Yes, it’s right")];
  if (pad.asksMade === "keys")
    return [more, next("no", "Missed", small(`the ${contract}`)), next("yes", "Made", small(`the ${contract}`))];
  let words = following ? `Next: ${game.state.names[following]}` : pad.draft.corrects ? "Save" : "Done";
  if (pad.part !== parts[parts.length - 1]) words = "Next: in hand";
  return [more, next("", h("span", { dir: "auto" }, words))];
}

/** @param {Pad} pad @param {number} seat @param {boolean} onlyForGoingOut */
export function eventChips(pad, seat, onlyForGoingOut) {
  const { game, number } = pad;
  const isDrafted = seat === pad.seat && pad.draftsEvents;
  const chips = game.asks.events
    .filter(({ key, tapped, counter }) => tapped && key !== game.asks.ownEvent && !(counter && isDrafted))
    .filter(({ onlyOut }) => (onlyOut ? seat === game.out(number) : !onlyForGoingOut))
    .flatMap(({ key, label, onlyOut, group, most }) => {
      const times = timesIn(isDrafted ? pad.events : game.events(number, seat), key);
      const again = times > 0 && times < (most ?? (onlyOut || group ? 1 : Infinity));
      return [
        button("b", "event", `${seat} ${key}`, label + (times > 1 ? ` × ${times}` : ""), pressed(times)),
        again && button("b quiet", "eventAgain", `${seat} ${key}`, "Again", { "aria-label": `${label} again` }),
      ];
    });
  return chips.length > 0 && h("div.choices", null, chips);
}

/** @param {GameEvent} event */
const priced = ({ label, worths }) => h("span.what", null, label, " ", worths[1] ? small(signed(worths[1])) : "");

/** A line for each counter, and one for the rest. @param {Pad} pad */
export function counters(pad) {
  const { events } = pad.game.asks;
  const lines = events
    .filter(({ counter, onlyOut }) => counter && (pad.isOut || !onlyOut))
    .map((event) => {
      const [{ key, label, most }, count] = [event, timesIn(pad.events, event.key)];
      return h("div.row.counter", null, [
        priced(event),
        button("b", "oneFewer", key, "−", { "aria-label": `One ${label} fewer`, "aria-disabled": !count }),
        h("output", { "aria-label": label }, count),
        button("b", "oneMore", key, "+", { "aria-label": `One ${label} more`, "aria-disabled": count === most }),
      ]);
    });
  const [earned, chips] = [events.filter(({ tapped }) => pad.isOut && !tapped), eventChips(pad, pad.seat, false)];
  return [...lines, (earned.length > 0 || chips) && h("div.row.counter", null, earned.map(priced), chips)];
}
