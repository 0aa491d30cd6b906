// Drawing the pad: a line for each player, and the hand that is being entered.
/** @import { Child } from "./dom.js" */
/** @import { Pad } from "./pad.js" */
/** @import { Part, PartName, Plan } from "./state.js" */
import { counted, h, one, signed } from "./dom.js";
import { pointsIn } from "./draft.js";
import { actions, button, colourOf, keys, name, plain, pressed, SUITS, small } from "./pad-keys.js";
import { keyFor } from "./sums.js";

const PARTS = { melded: "On the table", held: "Still in hand" };
let keysDrawn = "";

/** @param {Pad} pad */
export function drawPad(pad) {
  const { game, number, root } = pad;
  const [heading, main, words] = [one(root, "h1"), one(root, "main"), title(pad)];
  say(heading, words);
  heading.classList.toggle("long", words.length > 30);
  say(one(root, "#pad-round"), `${game.roundName(number)} · ${game.outWords(number)} ▾`);
  const { seats } = game.round(number);
  const order = [...seats].sort((a, b) => Number(b === game.out(number)) - Number(a === game.out(number)));
  const reminder = seats.every((seat) => !game.hand(number, seat)) && game.state.words.reminder;
  if (pad.panel === "upcard") redraw(main, [h("p.reminder", null, "The card that started the discards.")]);
  else redraw(main, [reminder && h("p.reminder", null, reminder), ...order.map((seat) => line(pad, seat))]);

  const note = pad.said || meanwhile(pad);
  redraw(one(root, "[role=alert]"), [note && h(pad.said ? "p.note.bad" : "p.note", null, note)]);
  redraw(one(root, "footer > .pair"), actions(pad));
  // Most taps leave the keys as they are, and an old phone is slow to make them again.
  const layout = !pad.panel && pad.parts.length ? JSON.stringify([pad.mode, pad.part, pad.parts, pad.plan]) : "";
  if (!layout || layout !== keysDrawn) redraw(one(root, ".keys"), keys(pad));
  keysDrawn = layout;
  const [typed, part] = [root.querySelector("input"), pad.draft[pad.part]];
  const text = part?.words ?? part?.cards?.join(" ") ?? "";
  if (typed && typed.value !== text) typed.value = text;
  keepInView(main, main.querySelector(".mine"));
}

/** @param {HTMLElement} element @param {string} words */
function say(element, words) {
  if (element.textContent !== words) element.textContent = words;
}

/** Only what has changed is replaced, so that a finger or a keyboard never loses its place. @param {HTMLElement} place @param {Child[]} parts */
function redraw(place, parts) {
  const [old, fresh] = [[...place.children], [...h("div", null, parts).children]];
  fresh.forEach((child, index) => {
    if (!old[index]) place.append(child);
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
  if (pad.panel === "out" || !pad.parts.length) return `Who ${words.went_out}?`;
  return words[pad.isOut ? "ask_out" : pad.mode === "total" ? "ask_total" : "ask_cards"].replace(
    "{name}",
    () => pad.name,
  );
}

/** What the player should know about this hand before saving it. @param {Pad} pad */
function meanwhile(pad) {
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
  return `This change is not saved yet. The sheet has ${has}.`;
}

/** @param {Pad} pad @param {number} seat */
function line(pad, seat) {
  const { game, number } = pad;
  const parts = game.parts(number, seat);
  if (seat === pad.seat && parts.length) return entering(pad);
  if (!parts.length) {
    const chips = seat === game.out(number) && eventChips(pad, seat, seat !== pad.seat);
    return chips && h("div.out-line", null, h("b", null, name(pad, seat)), chips);
  }
  const [hand, draft] = [game.hand(number, seat), pad.draftOf(seat)];
  const sums = hand && !game.wanted(number).includes(seat) && !hand.sat_out && game.sums(number, seat);
  const [plan, shown] = [game.plan(number, seat), draft ?? pad.saved(seat)];
  const told = parts
    .map((part) => partWords(plan, shown[part]))
    .filter(Boolean)
    .join(" − ");
  let said = sums ? told : hand && !game.wanted(number).includes(seat) ? "waiting" : "still to count";
  if (draft) said = `${told} · not saved`;
  if (hand?.sat_out) said = "sat out";
  const points = sums && signed(parts.includes("melded") ? sums.melded - sums.held : sums.held);
  return button("row", "seat", seat, [
    h("b", null, name(pad, seat)),
    h("span.soft", null, said === points ? "" : said),
    h(`span.big.${sums ? "" : "soft"}`, null, points || "–"),
  ]);
}

/** @param {Plan} plan @param {Part | null} part */
function partWords(plan, part) {
  if (part?.cards && part.cards.length > 5) return counted(part.cards.length, "card");
  return part?.cards?.map((card) => plain(keyFor(plan, card)?.label ?? card)).join(" ") ?? part?.sum ?? part?.words;
}

/** @param {Pad} pad */
function entering(pad) {
  const { game, number, seat, parts, plan, draft } = pad;
  const { wholeHand } = game.state;
  const extras = [
    eventChips(pad, seat, false),
    pad.asksMade === "chip" &&
      h("div.choices", null, button("b", "toggleMade", "", "Made their contract", pressed(pad.made))),
    h("div.links", null, [
      pad.mode !== "words" &&
        button("link", "mode", "words", wholeHand || draft.corrects ? "Type or say" : "Type or say the cards"),
      wholeHand && h("a.link", { href: `${wholeHand}?count=${seat}&round=${number}` }, "Count a whole hand"),
      draft.corrects && draft[pad.part] && button("link", "clear", "", "Clear"),
      button("link", "panel", "more", "More"),
    ]),
  ];
  if (parts.length === 1) return box(pad, parts[0], name(pad, seat), extras);
  const net = (pointsIn(plan, draft.melded) ?? 0) - (pointsIn(plan, draft.held) ?? 0);
  return h(
    "div",
    null,
    parts.map((part) => box(pad, part, PARTS[part], part === pad.part ? extras : [])),
    h(
      "div.row",
      null,
      h("b", null, name(pad, seat)),
      h("span.soft", null, makes(pad, net)),
      h("span.big", null, signed(net)),
    ),
  );
}

/** The total that this hand would make, where that is plain addition. @param {Pad} pad @param {number} net */
function makes({ game, number, seat }, net) {
  const [total, before] = [game.total(seat), game.score(number, seat)];
  if (total === null || before === null || game.hasEvent(number, seat) || !game.round(number).adds) return "";
  const [after, target] = [total - (before ?? 0) + net, game.state.target ?? -Infinity];
  return `makes ${signed(after)}${target > after ? `, with ${target - after} to go` : ""}`;
}

/** @param {Pad} pad @param {PartName} which @param {Child} label @param {Child[]} extras */
function box(pad, which, label, extras) {
  const { plan, parts } = pad;
  const [part, active] = [pad.draft[which], which === pad.part];
  const points = pointsIn(plan, part);
  const minus = parts.length > 1 && which === "held" && points ? "−" : "";
  let hint = part?.sum?.includes("+") ? part.sum.replace(/\+/g, " + ") : "";
  if (part?.cards) hint = counted(part.cards.length, "card");
  if (part?.cards && active && parts.length === 1) hint += " · tap one to take it off";
  const sum = points === null ? h("output.big.soft", null, "–") : h("output.big", null, minus + signed(points));
  const head = [h("b", null, label), h("span.soft", null, hint), sum];
  if (!active) return button("box row", "part", which, head);
  const cards = part?.cards?.map((card, place) => {
    // A key's own card is drawn as the key is; a typed one with its suit.
    const key = keyFor(plan, card);
    const named = key?.card === card ? key.label : card.replace(/[cdhs]$/, (suit) => SUITS[suit][0]);
    const [rank, kind] = named.split(" ").reverse();
    const face = card === "joker" ? "★" : h("span", null, plain(rank), kind && small(kind));
    return button(`card ${key?.wild ? "wild" : ""} ${colourOf(named)}`, "takeOff", place, face, {
      "aria-label": `Take off ${key?.label ?? card}`,
    });
  });
  const inside = cards ? h("div.meld.loose", null, cards) : nothingKeys(pad, points);
  return h("div.box.mine", null, h("div.row", null, head), inside, extras);
}

/** Zero is a tap of its own, so that it is never mistaken for a blank. @param {Pad} pad @param {number | null} points */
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
  const label = part === "melded" ? "Nothing on the table" : words.no_cards;
  return !draft[part] && h("div.choices", null, button("b quiet", "nothing", "", label));
}

/** @param {Pad} pad @param {number} seat @param {boolean} onlyForGoingOut */
function eventChips({ game, number }, seat, onlyForGoingOut) {
  const chips = game.asks.events
    .filter(
      ({ key, tapped, onlyOut }) =>
        tapped && key !== game.asks.ownEvent && (onlyOut ? seat === game.out(number) : !onlyForGoingOut),
    )
    .flatMap(({ key, label, onlyOut, group }) => {
      const times = game.events(number, seat).filter((each) => each === key).length;
      const again = times > 0 && !onlyOut && !group;
      return [
        button("b", "event", `${seat} ${key}`, label + (times > 1 ? ` × ${times}` : ""), pressed(times)),
        again && button("b quiet", "eventAgain", `${seat} ${key}`, "Again", { "aria-label": `${label} again` }),
      ];
    });
  return chips.length > 0 && h("div.choices", null, chips);
}
