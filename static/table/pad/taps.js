// Handles the pad's controls. Each names its handler in data-do.
/** @import { Game } from "../game.js" */
/** @import { Page } from "../main.js" */
/** @import { Draft } from "../state.js" */
/** @import { Pad } from "./pad.js" */

import { phoneStorage } from "../../storage.js";
import { tapped } from "../dom.js";
import { factChange } from "../game.js";
import {
  eventsChange,
  handChange,
  partFrom,
  UNSURE,
  withCard,
  withDigit,
  withEvent,
  withHowMany,
  withLastDeleted,
  withOtherSign,
  withoutCard,
  withPlus,
  withTimes,
  withValue,
} from "./draft.js";
import { askAboutCard, finish } from "./finish.js";
import { meanwhile } from "./view.js";

const READ_AFTER_MS = 350;
let reading = 0;

/** @param {Page} page @param {number} number @param {number} seat @param {string} key */
export function toggleEvent(page, number, seat, key, again = false) {
  const game = page.now;
  const [{ events }, had] = [game.asks, game.events(number, seat)];
  const [adds, label] = [again || !had.includes(key), events.find((event) => event.key === key)?.label];
  const said = `${game.state.names[seat]}: ${adds ? "" : "no "}${label}`;
  page.enter([eventsChange(`${number}.events.${seat}`, withEvent(events, had, key, adds))], said);
}

/** @param {Page} page @param {number} number @param {number} out @param {Game} game as it was shown to whoever tapped */
export function sayOut(page, number, out, game = page.now) {
  // Set aside cards that must be counted again. The engine would, but the pad can't wait for it.
  const setAside = game.playing(number).flatMap((seat) => {
    const [offer, was] = [game.hand(number, seat), game.parts(number, seat)];
    if (!offer || !game.parts(number, seat, out).some((part) => !was.includes(part) && part in offer)) return [];
    const stays = Object.fromEntries(was.map((part) => [part, partFrom(offer[part])]));
    return [{ ...handChange(game.plan(number, seat), `${number}.hand.${seat}`, stays), offer }];
  });
  const changes = [factChange(`${number}.out`, out), ...setAside];
  if (out !== game.out(number))
    page.enter(changes, game.outWords(number, out), { seen: game.seen(number), oddRounds: game.state.oddRounds });
  page.pad.openRound(number);
}

/** @param {Pad} pad @param {Partial<Pad["upcard"]>} choice */
function chooseUpcard(pad, choice) {
  const [{ rank, suit }, { game, number }] = [Object.assign(pad.upcard, choice), pad];
  if (!rank || (game.asks.upcardSuit && !suit)) return;
  pad.page.enter([factChange(`${number}.upcard`, rank + suit)], `Upcard ${rank}`);
  if (game.out(number)) pad.openRound(number);
  else pad.close();
}

/** @param {Pad} pad @param {string} value */
function event(pad, value, again = false) {
  const [seat, key] = value.split(" ");
  const isMine = Number(seat) === pad.seat;
  if (isMine && pad.draftsEvents) return count(pad, key, again || !pad.events.includes(key));
  toggleEvent(pad.page, pad.number, Number(seat), key, again);
  // There is nothing more to count for someone who dropped out.
  if (isMine && pad.isOpen && pad.game.standIn(pad.number, pad.seat)) pad.save([], "");
}

/** @param {Pad} pad @param {string} key @param {boolean} adds */
function count(pad, key, adds) {
  pad.edit({ events: withEvent(pad.game.asks.events, pad.events, key, adds) });
}

/** @param {Pad} pad @param {string} mode */
function setMode(pad, mode) {
  // Mending the camera's count with the keys doesn't put the camera away for the next hand.
  const isMending = pad.mode === "camera" && (pad.draft[pad.part]?.cards || pad.viewfinder?.picture);
  if (!pad.game.asks.bare && !isMending) phoneStorage.set("pad-mode", mode);
  pad.show(mode);
}

/** Opens a hand with another's count. @param {Pad} pad @param {number} number @param {number} seat @param {Draft} draft */
function openWith(pad, number, seat, { held, melded, score, events, made, unadded }) {
  pad.open(number, seat);
  pad.edit({ held, melded, score, events, made, unadded });
  pad.resumed = true;
}

/** Moves only what is unsaved, since the hand that was opened has gone. @param {Pad} pad @param {number} other */
function giveUnsaved(pad, other) {
  const [{ number, seat, draft, name, isUntouched }, unsaved] = [pad, pad.draftOf(other)];
  TAPS.forget(pad, "");
  if (!isUntouched) {
    phoneStorage.remove(pad.draftKey(other));
    if (unsaved) openWith(pad, number, seat, unsaved);
    openWith(pad, number, other, draft);
  }
  pad.said = `Another phone has just changed ${name}’s hand. ${meanwhile(pad) || "Look, and choose again."}`;
}

/** @type {Record<string, (pad: Pad, value: string) => unknown>} */
export const TAPS = {
  close: (pad) => pad.close(),
  panel: (pad, panel) => Object.assign(pad, { panel: panel === pad.panel ? "" : panel }),
  seat: (pad, seat) => pad.open(pad.number, Number(seat)),
  part: (pad, part) => pad.edit({ part: part === "melded" ? part : "held" }),
  card: (pad, card) => pad.change((part) => withCard(pad.plan, part, card)),
  digit: (pad, digit) => pad.change((part) => withDigit(part, digit)),
  times: (pad) => pad.change(withTimes),
  value: (pad, points) => pad.change((part) => withValue(pad.plan, part, Number(points))),
  howMany: (pad, digit) => pad.change((part) => withHowMany(part, digit)),
  plus: (pad, points) => pad.change((part) => withPlus(pad.plan, part, points)),
  deleteLast: (pad) => pad.change((part) => withLastDeleted(part, pad.mode === "total")),
  clear: (pad) => pad.change(() => null),
  toggleMade: (pad) => pad.edit({ made: !pad.made }),
  upRank: (pad, rank) => chooseUpcard(pad, { rank }),
  upSuit: (pad, suit) => chooseUpcard(pad, { suit }),
  out: (pad, seat) => sayOut(pad.page, pad.number, Number(seat)),
  event,
  eventAgain: (pad, value) => event(pad, value, true),
  oneMore: (pad, key) => count(pad, key, true),
  oneFewer: (pad, key) => count(pad, key, false),
  sign: (pad) => pad.change(withOtherSign),
  mode: setMode,
  firstWay: setMode,

  // Whoever taps a "?" means to check it, and not to lose it.
  takeOff(pad, place) {
    if (pad.viewfinder?.question && pad.draft[pad.part]?.cards?.[Number(place)] === UNSURE) askAboutCard(pad);
    else pad.change((part) => withoutCard(part, Number(place)));
  },

  cut(pad, rank) {
    const { number, panel } = pad;
    pad.page.enter([factChange(`${number}.cut`, rank)], `Wild: ${rank}`);
    if (panel && pad.game.out(number) === null) pad.close();
    else pad.panel = "";
  },

  type(pad, words) {
    pad.change(() => (words.trim() ? { words } : null));
    clearTimeout(reading);
    reading = setTimeout(() => pad.isOpen && pad.read({ quietly: true }), READ_AFTER_MS);
  },

  nothing(pad, ownEvent) {
    pad.edit({ [pad.part]: { sum: "0" }, big: Boolean(ownEvent) });
    if (pad.asksMade !== "keys") finish(pad);
  },

  async next(pad, made) {
    const part = pad.draft[pad.part];
    if (made) pad.edit({ made: made === "yes" });
    const asked = part?.words && !part.cards ? pad.read() : null;
    pad.awaited = asked;
    const isRead = !asked || (await asked);
    // Of several taps during a slow reading only the last counts, and any other key calls it off.
    if (pad.awaited !== asked) return;
    pad.awaited = null;
    if (isRead) finish(pad);
    pad.draw();
  },

  forget(pad) {
    phoneStorage.remove(pad.draftKey(pad.seat));
    pad.open(pad.number, pad.seat);
  },

  replace(pad, value) {
    pad.save(
      [factChange(pad.slot("hand"), value === "blank" ? null : { sat_out: true }, value)],
      `${pad.name} ${value}`,
    );
  },

  // Swaps two hands, with their contracts, counters, drops and ways of going out.
  give(pad, value) {
    const [{ game, number, seat, draft, made, asksMade, plan }, other] = [pad, Number(value)];
    if (pad.hasNews("hand")) return giveUnsaved(pad, other);
    const [theirs, otherMade] = [pad.saved(other), game.fact(pad.slot("made", other))];
    const hands = [handChange(plan, pad.slot("hand", other), draft), handChange(plan, pad.slot("hand"), theirs)];
    const hasEventOfHand = (/** @type {number} */ each) =>
      game.standIn(number, each) || game.events(number, each).some((key) => key === game.asks.ownEvent);
    const swapped =
      pad.draftsEvents || [seat, other].some(hasEventOfHand)
        ? [
            eventsChange(pad.slot("events", other), pad.eventsLessDrop ?? pad.events),
            eventsChange(pad.slot("events"), game.events(number, other)),
          ]
        : [];
    const isAlike = made === otherMade && draft.made === undefined;
    const contracts = isAlike ? [] : [pad.madeChange(other, made), pad.madeChange(seat, otherMade)];
    const unsaved = pad.draftOf(other);
    phoneStorage.remove(pad.draftKey(other));
    const label = `${pad.name}’s hand to ${game.state.names[other]}`;
    pad.save([...hands, ...contracts, ...swapped], label);
    // What was being counted for the other player changes places too.
    if (unsaved) openWith(pad, number, seat, unsaved);
    if (asksMade === "keys") pad.open(number, other);
  },
};

/** Handles a physical keyboard. @param {Pad} pad @param {KeyboardEvent} event */
export function press(pad, event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const typing = tapped(event, "input");
  const adding = !typing && pad.mode === "total";
  /** @type {Record<string, string | false>} */
  const taps = {
    Escape: "close",
    Backspace: !typing && "deleteLast",
    Enter: !tapped(event, "button, a") && pad.asksMade !== "keys" && "next",
    "+": adding && "plus",
    "*": adding && "times",
    "-": adding && (pad.game.asks.bare ? "sign" : "part"),
  };
  const isDigit = /^\d$/.test(event.key);
  const tap = isDigit ? (adding ? "digit" : pad.mode === "cards" && pad.plan.values && "howMany") : taps[event.key];
  if (!tap || (tap !== "close" && (pad.panel || !pad.parts.length))) return;
  event.preventDefault();
  pad.act(tap, isDigit ? event.key : "");
}
