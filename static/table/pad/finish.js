// Checks the open hand and turns it into an entry.
/** @import { Part } from "../state.js" */
/** @import { Pad } from "./pad.js" */

import { phoneStorage } from "../../storage.js";
import { signed } from "../dom.js";
import { objection } from "../sums.js";
import { doubtAbout, doubtAboutEvents, eventsChange, handChange, pointsIn, UNSURE } from "./draft.js";

/** @typedef {Record<string, Part | null>} Entered */

/** Next: on to the other part, or save the hand. @param {Pad} pad */
export function finish(pad) {
  if (pad.viewfinder?.busy === "reading") return;
  const { game, number, seat, plan, parts, part, following, events } = pad;
  if (pad.viewfinder?.question) return askAboutCard(pad);
  const [lacking, ...unadded] = pad.draft.unadded ?? [];
  if (lacking) {
    pad.edit({ part: lacking, unadded });
    return showObjection(pad, "The last picture had a card marked “?”, so its cards were not added. Check the count.");
  }
  const unchecked = parts.find((each) => pad.draft[each]?.cards?.includes(UNSURE));
  if (unchecked) {
    pad.edit({ part: unchecked });
    return showObjection(pad, "The camera couldn’t read the card marked “?”. Take it off, and add the right one.");
  }
  const drop = pad.isBlank && game.standIn(number, seat, events);
  if (drop)
    return pad.save(pad.draft.events ? [eventsChange(pad.slot("events"), events)] : [], `${pad.name}: ${drop.label}`);
  if (pad.isBlank && !pad.draft.corrects && following && parts.length === 1) return pad.open(number, following);
  const blank = pad.draft[part] ? part === parts[parts.length - 1] && parts.find((each) => !pad.draft[each]) : part;
  if (blank === "melded" && pad.doubted) pad.edit({ melded: { sum: "0" } });
  else if (blank) {
    pad.edit({ part: blank });
    if (blank === "melded") return showObjection(pad, game.state.words.nothingMelded, true);
    return showObjection(pad, `Nothing is entered for ${pad.name} yet.`);
  }
  const overruled = pad.doubted && !blank;
  showObjection(pad, "");
  if (part !== parts[parts.length - 1]) return pad.edit({ part: "held" });

  const entered = Object.fromEntries(parts.map((each) => [each, pad.draft[each] ?? null]));
  const limit = pad.isOut && game.outLimit(number);
  const refusal = limit && objection(limit, pointsIn(plan, entered[limit.part]) ?? 0);
  if (refusal) return showObjection(pad, refusal);
  if (parts.some((each) => each !== "score" && entered[each]?.sum && Number(pointsIn(plan, entered[each])) < 0))
    return showObjection(pad, "A total can’t be less than 0. Tap the cards instead.");
  const doubted = !overruled && doubt(pad, entered);
  if (doubted) return showObjection(pad, doubted, true);
  const sums = parts.map((each) => signed(pointsIn(plan, entered[each]) ?? "…"));
  if (!pad.isUnchanged && !pad.draft.corrects && number === game.current) remember(pad);
  pad.save(changes(pad, entered), `${sums.join(" − ")} for ${pad.name}`);
}

/** Shows the camera's question about a card. @param {Pad} pad */
export function askAboutCard(pad) {
  Object.assign(pad, { mode: "camera", panel: "" });
  showObjection(pad, "First say what the card marked “?” is.");
}

/** @param {Pad} pad @param {string} said */
function showObjection(pad, said, doubted = false) {
  Object.assign(pad, { said, doubted });
}

/** @param {Pad} pad @param {Entered} entered */
function doubt(pad, entered) {
  const { game, number, seat, events } = pad;
  const others = game.playing(number).flatMap((other) => (other === seat ? [] : game.events(number, other)));
  const isNew = !pad.isUnchanged || pad.draft.made !== undefined;
  const cards = isNew && doubtAbout(pad.plan, entered, Boolean(pad.made) || pad.isOut);
  const melded = pointsIn(pad.plan, entered.melded);
  return cards || (!pad.isUntouched && doubtAboutEvents(game.asks.eventLimits, events, others, pad.isOut, melded));
}

/** Lists the hand, contract and bonuses as one entry's changes. @param {Pad} pad @param {Entered} entered */
function changes(pad, entered) {
  const { game, number, seat, draft, plan, isUntouched } = pad;
  const found = isUntouched ? [] : [handChange(plan, pad.slot("hand"), entered)];
  if (!isUntouched && pad.asksMade && pad.made !== null) found.push(pad.madeChange(seat, pad.made));
  const [big, had] = [game.asks.ownEvent, game.events(number, seat)];
  const isBig = big && !pointsIn(plan, entered.held) && (draft.big ?? had.includes(big));
  let keys = pad.eventsLessDrop ?? draft.events;
  // The pad shows another phone's bonuses, so they are saved with the hand.
  if (!keys && !isUntouched && pad.hasNews("events")) keys = had;
  if (big && isBig !== had.includes(big)) keys = isBig ? [...had, big] : had.filter((key) => key !== big);
  return keys ? [...found, eventsChange(pad.slot("events"), keys)] : found;
}

/** Remembers whose hands this phone counts. @param {Pad} pad */
function remember({ page, number, seat }) {
  const key = `counted:${page.game}`;
  const before = phoneStorage.get(key);
  const earlier = before?.number === number ? before.seats : [];
  phoneStorage.set(key, { number, seats: [...new Set([...earlier, seat])], at: Date.now() });
}
