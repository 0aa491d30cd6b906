// For test_script_adds_up.py. Given states, it scores at random with no connection, as the pad would, and prints
// every figure that it would show, and the forms that it would send.
import { readFileSync } from "node:fs";
import { factChange, Game, roundOf } from "../../static/table/game.js";
import { fieldsOf, outbox } from "../../static/table/outbox.js";
import { doubtAbout, handChange } from "../../static/table/pad/draft.js";
import { sayOut, toggleEvent } from "../../static/table/pad/taps.js";

let seed = 1;
function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}
const upTo = (most) => Math.floor(random() * (most + 1));
const pick = (list) => list[upTo(list.length - 1)];

function somePart(plan, name, small) {
  if (name === "score") return { sum: String(upTo(60)), minus: random() < 0.3 };
  if (small || random() < 0.5) return { sum: String(small ? upTo(1) : pick([1, 5, 5, 5, 20]) * upTo(12)) };
  const keys = plan.keys.filter((key) => (name === "melded" ? !key.heldOnly : !key.copyOf));
  return { cards: Array.from({ length: 1 + upTo(5) }, () => pick(keys).card) };
}

function step(page, doubts) {
  const game = page.now;
  const [draw, past] = [random(), 1 + upTo((game.current ?? game.state.lastRound) - 1)];
  const number = draw < 0.8 && game.current ? game.current : past;
  const [out, wanted, playing] = [game.out(number), game.wanted(number), game.playing(number)];
  if (!playing.length) return;
  const seat = pick(wanted.length ? wanted : playing);
  const [slot, events] = [
    `${number}.hand.${seat}`,
    game.asks.events.filter((event) => event.tapped && event.key !== game.asks.ownEvent),
  ];
  const odd = random();
  if (odd < 0.08) return game.undo?.restores && outbox.undo({ game: "g", url: "", label: "" }, game.undo.key);
  if (odd < 0.14 && events.length)
    return toggleEvent(page, number, pick([out || seat, seat]), pick(events).key, random() < 0.5);
  const save = (...changes) => page.enter(changes, "");
  if (odd < 0.16) return save(factChange(slot, null, "blank"));
  if (odd < 0.18 && !game.state.partnered && playing.length > 2 && seat !== out)
    return save(factChange(slot, { sat_out: true }, "sat out"));
  if (!game.asks.bare && (out === null || odd < 0.24)) return sayOut(page, number, random() < 0.1 ? 0 : pick(playing));
  const back = game.benched(number).find((each) => game.round(number).mayReturn.includes(each));
  if (back && odd < 0.4) return page.enter([factChange(`${number}.rejoin.${back}`, true, "yes")]);
  if (game.asks.cut && (!game.fact(`${number}.cut`) || odd < 0.28))
    return page.enter([factChange(`${number}.cut`, pick(game.asks.cut.ranks))]);
  if (game.wantsUpcard(number)) return page.enter([factChange(`${number}.upcard`, pick(["9s", "5h"]))]);
  const [plan, made] = [game.plan(number, seat), game.asks.made && random() < 0.8];
  const small = seat === out && game.outLimit(number);
  const parts = Object.fromEntries(game.parts(number, seat).map((name) => [name, somePart(plan, name, small)]));
  const change = handChange(plan, slot, parts);
  if (seat !== out) doubts[slot] = { hand: change.value, doubt: doubtAbout(plan, parts, made) };
  else delete doubts[slot];
  save(change, ...(game.asks.made ? [factChange(`${number}.made.${seat}`, made, made ? "yes" : "no")] : []));
}

function evening(state) {
  const doubts = {};
  const page = {
    get now() {
      return new Game(state, outbox.waiting());
    },
    pad: { openRound() {} },
    enter(changes, label, { seen = page.now.seen(roundOf(changes[0].slot)) } = {}) {
      outbox.add({ game: "g", url: "", where: "", label, changes, seen, tried: random() < 0.3 });
    },
  };
  for (let steps = 1 + upTo(11); steps; steps -= 1) step(page, doubts);
  const game = page.now;
  const bySeat = (seats, figure) => Object.fromEntries(seats.map((seat) => [seat, figure(seat) ?? null]));
  const scores = game.touched.map((number) => [
    number,
    bySeat(game.round(number).seats, (seat) => game.score(number, seat)),
  ]);
  const [entries, forms] = [outbox.all(), outbox.all().map(fieldsOf)];
  outbox.all().forEach(outbox.drop);
  const [totals, deal] = [bySeat(state.seats, (seat) => game.total(seat)), game.current && game.deal(game.current)];
  return {
    entries,
    forms,
    doubts,
    scores: Object.fromEntries(scores),
    totals: game.touched.length ? totals : {},
    current: game.current,
    deal,
  };
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(evening)));
