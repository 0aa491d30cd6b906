// Draws the pad: a line for each player, and the hand being entered.
/** @import { Child } from "../dom.js" */
/** @import { Pad } from "./pad.js" */
/** @import { Part, PartName, Plan } from "../state.js" */
import { counted, h, one, signed } from "../dom.js";
import { keyFor, sumOf } from "../sums.js";
import { pointsIn, tallyOf, UNSURE, untallied } from "./draft.js";
import { actions, button, colourOf, counters, eventChips, keys, name, plain, pressed, small } from "./keys.js";

const PARTS = { melded: "On the table", held: "Still in hand", score: "" };
let keysDrawn = "";
let partDrawn = "";

/** @param {Pad} pad */
export function drawPad(pad) {
  const { game, number, root } = pad;
  const [heading, main, words] = [one(root, "h1"), one(root, "main"), title(pad)];
  const isCounting = pad.draftsEvents && pad.parts.length > 1 && !pad.panel;
  if (isCounting) redraw(heading, [name(pad, pad.seat), h("output", null, signed(net(pad) ?? ""))]);
  else say(heading, words);
  heading.classList.toggle("counting", isCounting);
  heading.classList.toggle("long", !isCounting && words.length > 26);
  say(one(root, "#pad-round span"), game.roundName(number) + (game.asks.bare ? "" : ` · ${game.outWords(number)} ▾`));
  one(root, "#pad-round").toggleAttribute("disabled", game.asks.bare);
  const { seats } = game.round(number);
  const first = isCounting ? pad.seat : game.out(number);
  const order = [...seats].sort((a, b) => Number(b === first) - Number(a === first));
  const reminder =
    game.state.words.cap || (seats.every((seat) => !game.hand(number, seat)) && game.state.words.reminder);
  if (pad.panel === "upcard") redraw(main, [h("p.reminder", null, "The card that started the discards.")]);
  else if (pad.panel === "cut")
    redraw(main, [h("p.reminder", null, `If it was a joker, tap ${game.asks.cut?.ranks[0]}.`)]);
  else redraw(main, [reminder && h("p.reminder", null, reminder), ...order.flatMap((seat) => line(pad, seat))]);

  const note = pad.said || meanwhile(pad);
  redraw(one(root, "[role=alert]"), [note && h(pad.said ? "p.note.bad" : "p.note", null, note)]);
  redraw(one(root, "footer > .pair"), actions(pad));
  // Most taps leave the keys as they are, and an old phone is slow to make them again.
  const isSteady = !pad.panel && pad.parts.length && !pad.plan.values;
  const layout = isSteady ? JSON.stringify([pad.mode, pad.part, pad.parts, pad.plan, pad.wantsCut]) : "";
  if (!layout || layout !== keysDrawn) redraw(one(root, ".keys"), keys(pad));
  keysDrawn = layout;
  const [typed, part] = [
    /** @type {HTMLInputElement | null} */ (root.querySelector(".field input")),
    pad.draft[pad.part],
  ];
  const text = part?.words ?? part?.cards?.join(" ") ?? "";
  if (typed && typed.value !== text) typed.value = text;
  if (!isCounting) keepInView(main, main.querySelector(".mine"));
  // Under a side's counters, "No cards to count" may be out of sight.
  else if (pad.part !== partDrawn)
    keepInView(main, main.querySelector(pad.part === "held" ? ".under .choices" : ".counter"));
  partDrawn = isCounting ? pad.part : "";
}

/** @param {HTMLElement} element @param {string} words */
function say(element, words) {
  if (element.textContent !== words || element.children.length) element.textContent = words;
}

/** Replaces only changed children, so that taps and focus aren't lost. @param {HTMLElement} place @param {Child[]} parts */
function redraw(place, parts) {
  if (!place.children.length) place.textContent = "";
  const [old, fresh] = [[...place.children], [...h("div", null, parts).children]];
  fresh.forEach((child, index) => {
    if (!old[index]) place.append(child);
    else if (old[index].matches(".counter, .values") && child.className === old[index].className)
      redraw(/** @type {HTMLElement} */ (old[index]), [...child.children]);
    else if (!old[index].isEqualNode(child)) old[index].replaceWith(child);
  });
  for (const child of old.slice(fresh.length)) child.remove();
}

/** @param {HTMLElement} main @param {Element | null} box */
function keepInView(main, box) {
  if (!box) return;
  const [outer, inner] = [main.getBoundingClientRect(), box.getBoundingClientRect()];
  const down = Math.max(inner.bottom + 6 - outer.bottom, 0);
  main.scrollTop += Math.min(down, inner.top - 6 - outer.top);
}

/** @param {Pad} pad */
function title(pad) {
  const { words } = pad.game.state;
  if (pad.panel === "upcard") return "Which card was turned up?";
  if (pad.panel === "cut") return "Which rank was cut?";
  if (!pad.panel && pad.game.benched(pad.number).includes(pad.seat)) return `${pad.name} is not dealt in`;
  if (pad.panel === "out" || !pad.parts.length) return `Who ${words.went_out}?`;
  const asked = words[pad.isOut ? "ask_out" : pad.mode === "total" ? "ask_total" : "ask_cards"];
  return (pad.showsCamera ? words[pad.part === "melded" ? "show_melded" : "show_held"] : asked).replace(
    "{name}",
    () => pad.name,
  );
}

/** What the player should know about this hand before saving it. @param {Pad} pad */
export function meanwhile(pad) {
  const { game, number, seat, draft, parts } = pad;
  if (pad.panel || !parts.length) return "";
  const [hand, saw, sums] = [game.hand(number, seat), JSON.parse(draft.saw), game.sums(number, seat)];
  let has = sums ? parts.map((part) => signed(sums[part])).join(" − ") : "other cards";
  if (!hand || hand.sat_out) has = hand ? "“sat out”" : "a blank";
  if ([...parts, /** @type {const} */ ("sat_out")].some((part) => hand?.[part] !== saw?.[part])) {
    return `The sheet now has ${has} for ${pad.name}.`;
  }
  const { state } = game.round(number);
  if (state === "struck" || state === "skipped") return "This round was skipped or thrown in, so it won’t count.";
  if (!game.state.current && state !== "done") return "The game ended before this round did.";
  if (draft[pad.part]?.offered) return `This is what ${pad.name} had before. Keep it, or count again.`;
  if (!pad.resumed || !pad.draftOf(seat)) return game.problem(number, seat);
  return `This count is not saved yet. The sheet has ${has} for ${pad.name}.`;
}

/** @param {Pad} pad @param {number} seat */
function line(pad, seat) {
  const { game, number } = pad;
  const parts = game.parts(number, seat);
  if (seat === pad.seat && parts.length) return entering(pad);
  if (!parts.length) {
    const chips =
      seat === game.out(number) && !game.benched(number).includes(seat) && eventChips(pad, seat, seat !== pad.seat);
    return chips && h("div.out-line", null, h("b", null, name(pad, seat)), chips);
  }
  const [hand, draft] = [game.hand(number, seat), pad.draftOf(seat)];
  const standIn = game.standIn(number, seat);
  const sums = (hand || standIn) && !game.wanted(number).includes(seat) && !hand?.sat_out && game.sums(number, seat);
  const [plan, shown] = [game.plan(number, seat), draft ?? pad.saved(seat)];
  const words = parts
    .map((part) => partWords(plan, shown[part]))
    .filter(Boolean)
    .join(" − ");
  const toCount = game.state.words.to_count.toLowerCase();
  let said = standIn?.label ?? (sums ? words : hand && !game.wanted(number).includes(seat) ? "waiting" : toCount);
  if (draft) said = `${words} · not saved`;
  if (hand?.sat_out) said = "sat out";
  const cards = sums && (parts.includes("melded") ? sums.melded - sums.held : sums.held + sums.score);
  const points = sums && signed(game.net(number, seat, sums) ?? standIn?.worths[1] ?? Number(cards));
  return button("row", "seat", seat, [
    h("b", null, name(pad, seat)),
    h("span.soft", null, said === points || (sums && game.asks.bare && !draft) ? "" : said),
    h(`span.big.${sums ? "" : "soft"}`, null, points || "–"),
  ]);
}

/** @param {Plan} plan @param {Part | null | undefined} part */
function partWords(plan, part) {
  if (part?.cards && part.cards.length > 5) return counted(part.cards.length, "card");
  return (
    part?.cards?.map((card) => plain(keyFor(plan, card)?.label ?? card)).join(" ") ??
    part?.sum?.replace(/×1\b/g, "") ??
    part?.words
  );
}

/** @param {Pad} pad */
function entering(pad) {
  const { game, number, seat, parts, plan, draft } = pad;
  const { wholeHand } = game.state;
  const extras = [
    !pad.draftsEvents && eventChips(pad, seat, false),
    pad.asksMade === "chip" &&
      h(
        "div.choices",
        null,
        button("b", "toggleMade", "", `Made their ${game.state.words.contract}`, pressed(pad.made)),
      ),
    h("div.links", null, [
      wholeHand && h("a.link", { href: `${wholeHand}?count=${seat}&round=${number}` }, "Count a whole hand"),
      draft.corrects && draft[pad.part] && button("link", "clear", "", "Clear"),
    ]),
  ];
  const counted = pad.draftsEvents ? counters(pad) : [];
  if (parts.length === 1) return [...counted, box(pad, parts[0], name(pad, seat), extras)];
  if (pad.draftsEvents) {
    const cards = draft[pad.part]?.cards ? laidOut(pad) : nothingKeys(pad, null);
    const both = parts.map((part) => smallBox(pad, part));
    const sum = (pad.mode === "total" || untallied(plan, draft[pad.part]) !== 0) && workings(draft[pad.part]);
    const said = sum ? `${sum} ${pointsIn(plan, draft[pad.part])}` : pad.mode !== "words" && draft[pad.part]?.words;
    const working = said && h("p.working", null, said);
    return [...counted, h("div.both", null, both, working), h("div.under", null, cards, extras)];
  }
  const points = net(pad) ?? (pointsIn(plan, draft.melded) ?? 0) - (pointsIn(plan, draft.held) ?? 0);
  return h(
    "div",
    null,
    parts.map((part) => box(pad, part, PARTS[part], part === pad.part ? extras : [])),
    h(
      "div.row",
      null,
      h("b", null, name(pad, seat)),
      h("span.soft", null, makes(pad)),
      h("span.big", null, signed(points)),
    ),
  );
}

/** Scores the open hand with its bonuses. @param {Pad} pad */
function net({ game, number, seat, plan, draft, events }) {
  const [melded, held] = [draft.melded, draft.held].map((part) => pointsIn(plan, part) ?? 0);
  return game.net(number, seat, { melded, held, score: 0 }, events);
}

/** Says what total this hand would make, if adding gives it. @param {Pad} pad */
function makes(pad) {
  const { game, number, seat } = pad;
  const [total, before, points] = [game.total(seat), game.score(number, seat), net(pad)];
  if (total === null || before === null || points === null || !game.adds(number)) return "";
  const [after, target] = [total - (before ?? 0) + points, game.state.target ?? -Infinity];
  return `makes ${signed(after)}${target > after ? `, with ${target - after} to go` : ""}`;
}

/** Spells out a sum that has several numbers, up to its equals sign. @param {Part | null | undefined} part */
function workings(part) {
  if (!part?.sum || !/[+×]/.test(part.sum)) return "";
  const sum = signed(part.sum.replace(/[+×]/g, " $& "));
  return part.minus ? `−(${sum}) =` : `${sum} =`;
}

/** Draws one of the two boxes under the counters. @param {Pad} pad @param {PartName} which */
function smallBox(pad, which) {
  const [part, active] = [pad.draft[which], which === pad.part];
  const [points, cards] = [pointsIn(pad.plan, part), sumOf([...tallyOf(pad.plan, part).values()])];
  const figure = points === null ? "–" : signed(which === "held" ? -points || 0 : points);
  const count = cards && pad.mode !== "total" && !untallied(pad.plan, part) ? counted(cards, "card") : "";
  const inside = [small(PARTS[which]), h("output.big", null, figure), h("span.soft", null, count)];
  return button(`box ${active ? "mine" : ""}`, "part", which, inside, pressed(active));
}

/** @param {Pad} pad */
function laidOut({ game, plan, draft, part }) {
  const { look, signs, suits } = game.asks.pack;
  const cards = draft[part]?.cards?.map((card, place) => {
    // Only a typed card shows its suit.
    const key = keyFor(plan, card);
    const [symbol, , colour = ""] = (key?.card !== card && suits[card.slice(-1)]) || [];
    const named = symbol ? card.slice(0, -1) + symbol : (key?.label ?? card);
    const [rank, kind] = named.split(" ").reverse();
    const face = signs[card] ?? h("span", null, plain(rank), kind && small(kind));
    return button(`card ${look} ${key?.wild ? "wild" : ""} ${colour || colourOf(named)}`, "takeOff", place, face, {
      "aria-label": `Take off ${key?.label ?? card}`,
    });
  });
  return h("div.meld.loose", null, cards);
}

/** @param {Pad} pad @param {PartName} which @param {Child} label @param {Child[]} extras */
function box(pad, which, label, extras) {
  const { plan, parts } = pad;
  const [part, active] = [pad.draft[which], which === pad.part];
  const points = pointsIn(plan, part);
  const minus = (parts.length > 1 && which === "held" && points) || (part?.minus && !points) ? "−" : "";
  let hint = part?.words ?? workings(part);
  if (part?.cards) hint = counted(part.cards.length, pad.game.asks.pack.noun);
  if (part?.cards && active && parts.length === 1 && pad.mode !== "camera") hint += " · tap one to take it off";
  const more = part?.cards?.includes(UNSURE) ? ` + ${UNSURE}` : "";
  if (more) hint = "";
  const sum = points === null ? h("output.big.soft", null, "–") : h("output.big", null, minus + signed(points) + more);
  const head = [h("b", null, label), h("span.soft", null, hint), sum];
  if (!active) return button("box row", "part", which, head);
  const inside = part?.cards ? laidOut(pad) : nothingKeys(pad, points);
  return h("div.box.mine", null, h("div.row", null, head), inside, extras);
}

/** Draws the keys for zero, which differs from a blank. @param {Pad} pad @param {number | null} points */
function nothingKeys({ game, number, seat, part, draft, isOut }, points) {
  const { words } = game.state;
  if (isOut && words.out_with_none && !points && !draft.held?.words) {
    const big = game.asks.events.find(({ key }) => key === game.asks.ownEvent);
    const isBig = big && game.events(number, seat).includes(big.key);
    return h("div.choices", null, [
      button("b", "nothing", "", words.out_with_none, pressed(points === 0 && !isBig)),
      big && button("b", "nothing", big.key, big.label, pressed(points === 0 && isBig)),
    ]);
  }
  const label = part === "melded" ? "Nothing on the table" : words.no_cards.replace("card", game.asks.pack.noun);
  return !draft[part] && !game.asks.bare && h("div.choices", null, button("b quiet", "nothing", "", label));
}
