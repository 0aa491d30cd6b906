// The game as this phone sees it: what the server last said, with the entries that are still waiting laid on top.
// It adds up, and no more. A figure that would need a rule is null until the server has answered.
/** @import { Change, Entry, GameEvent, Hand, PartName, Plan, Round, State } from "./state.js" */
import { cardsIn, eventPoints, objection, pointsOf, sumOf } from "./sums.js";

export const NO_ONE = 0;

/** @param {string} slot */
export const roundOf = (slot) => Number.parseInt(slot, 10);

/** Whether an entry's row is still the deal that it was made for. @param {Entry} entry @param {State} state */
function isForKnownDeal({ oddRounds, changes }, state) {
  const upToIt = (/** @type {string[]} */ rounds) => rounds.filter((odd) => roundOf(odd) <= roundOf(changes[0].slot));
  return !oddRounds || String(upToIt(oddRounds)) === String(upToIt(state.oddRounds));
}

export class Game {
  /** @param {State} state @param {Entry[]} waiting */
  constructor(state, waiting) {
    this.state = state;
    this.waiting = waiting.filter((entry) => isForKnownDeal(entry, state));
    this.asks = state.asks;
    /** @type {Map<string, { value: any, entry: Entry, offer?: Hand }>} */
    this.pending = new Map();
    for (const entry of this.waiting) {
      const restores = state.undo.find(({ key }) => key === entry.undoes)?.restores ?? {};
      for (const [slot, value] of Object.entries(restores)) this.pending.set(slot, { value, entry });
      if (entry.choice?.startsWith("theirs")) continue;
      for (const { slot, value, offer } of entry.changes) this.pending.set(slot, { value, entry, offer });
    }
    this.touched = [...new Set([...this.pending.keys()].map(roundOf))].sort((a, b) => a - b);
    const begun = [...Object.keys(state.facts), ...this.pending.keys()].filter((slot) => {
      const value = this.fact(slot);
      return /\.(out|hand|dealt)/.test(slot) && value !== null && !value.sat_out;
    });
    this.reached = Math.max(1, ...begun.map(roundOf));
    /** @type {Record<number, number[]>} */
    this.benches = {};
  }

  /** @param {string} slot */
  fact(slot) {
    return (this.pending.get(slot) ?? this.state.facts[slot])?.value ?? null;
  }

  /** The actions that a change to this slot is made on top of. @param {string} slot */
  seen(slot) {
    const entry = this.pending.get(slot)?.entry;
    // A waiting entry hides whatever the server has had there since, so that has not been seen.
    const below = entry && !entry.undoes ? entry.seen : [this.state.facts[slot]?.key ?? ""];
    return [...below, entry?.id ?? ""].filter(Boolean);
  }

  /** What Undo would take back: a waiting entry, or else a saved one. */
  get undo() {
    const entry = this.waiting
      .filter((each) => !each.undoes && !each.choice)
      .sort((a, b) => a.made - b.made)
      .pop();
    if (entry) return { key: entry.id, label: `Waiting: ${entry.label}`, restores: {} };
    return this.state.undo.find(({ key }) => !this.waiting.some((each) => each.undoes === key));
  }

  /** Rounds that the server has not sent are like its last. @param {number} number @returns {Round} */
  round(number) {
    const { rounds, lastRound, dealsAhead, totals } = this.state;
    const [last, ahead] = [rounds[lastRound], number - lastRound];
    if (rounds[number]) return rounds[number];
    if (ahead < 0) return { ...last, shown: number, state: "done", adds: false, scores: {}, problems: {}, offers: {} };
    const deal = dealsAhead[(ahead - 1) % dealsAhead.length] ?? null;
    const blank = { scores: {}, problems: {}, offers: {}, totals };
    return { ...last, ...blank, shown: last.shown + ahead, state: "to_come", adds: true, deal };
  }

  /** @param {number} number */
  roundName(number) {
    return `${this.state.words.round} ${this.round(number).shown}`;
  }

  /** @param {number} number @param {number} seat @returns {Plan} */
  plan(number, seat) {
    const plan = this.state.plans[this.round(number).plans[seat]];
    const [keyboard, cut] = [this.state.keyboards[plan.keyboard], this.fact(`${number}.cut`)];
    const keys = keyboard.keys.map((key) =>
      key.card.replace(/[a-z]$/, "") === cut
        ? { ...key, wild: true, points: this.asks.cut?.points ?? key.points }
        : key,
    );
    return { ...plan, ...keyboard, keys };
  }

  /** Null once anything waits that may move the deal. @param {number} number */
  deal(number) {
    const moves = (/** @type {string} */ slot) =>
      [this.fact(slot), this.state.facts[slot]?.value].some(
        (value) => value?.sat_out || (value === NO_ONE && /out/.test(slot)),
      );
    const followsScores = !this.state.dealsAhead.length && this.touched[0] < number;
    const benchMoved = this.state.knockOut !== null && this.pending.size > 0 && !this.keepsBench(number);
    const mayPlayOff = this.state.playsOff && this.pending.size > 0 && this.mayHaveEnded(number);
    return followsScores || mayPlayOff || benchMoved || [...this.pending.keys()].some(moves)
      ? null
      : this.round(number).deal;
  }

  /** @param {number} number @param {number} seat @returns {Hand | null} */
  hand(number, seat) {
    return this.fact(`${number}.hand.${seat}`);
  }

  /** What a wanted hand was, before it was set aside. @param {number} number @param {number} seat */
  offer(number, seat) {
    const pending = this.pending.get(`${number}.hand.${seat}`);
    return pending ? pending.offer : this.round(number).offers[seat];
  }

  /** @param {number} number @param {number} seat @returns {string[]} */
  events(number, seat) {
    return this.fact(`${number}.events.${seat}`) ?? [];
  }

  /** Whether an event, such as dropping out, takes the place of this hand. @param {number} number @param {number} seat */
  standIn(number, seat, keys = this.events(number, seat)) {
    return this.asks.events.find(({ key, standsIn }) => standsIn && keys.includes(key));
  }

  /** Those not dealt in. Past the server's round, they include any whose total has reached the bound. @param {number} number @returns {number[]} */
  benched(number) {
    const [{ knockOut, current }, { benched, seats }] = [this.state, this.round(number)];
    if (knockOut === null || !this.pending.size) return benched;
    if (!this.benches[number]) {
      const isOut = (/** @type {number} */ seat) =>
        this.benched(number - 1).includes(seat) || (this.totalAfter(number - 1, seat) ?? -Infinity) >= knockOut;
      const out = number > (current ?? Infinity) ? seats.filter(isOut) : benched;
      this.benches[number] = out.filter((seat) => !this.pending.get(`${number}.rejoin.${seat}`)?.value);
    }
    return this.benches[number];
  }

  /** Whether it is sure that the same players are dealt in as the server last said. @param {number} number */
  keepsBench(number) {
    const isSure =
      this.touched[0] >= Number(this.state.current) && ![...this.pending.keys()].some((slot) => /rejoin/.test(slot));
    const { seats, benched } = this.round(number);
    const isKnown = seats.every((seat) => number === 1 || this.totalAfter(number - 1, seat) !== null);
    return isSure && isKnown && this.benched(number).length === benched.length;
  }

  /** The engine has the last word. @param {number} number @param {number} seat */
  mayComeBack(number, seat) {
    const isLow = (/** @type {number} */ other) =>
      (this.totalAfter(number - 1, other) ?? 0) < Number(this.state.rejoinBelow);
    const hasJustGone = this.state.rounds[number]?.benched.includes(seat)
      ? this.round(number).mayReturn.includes(seat)
      : !this.benched(number - 1).includes(seat);
    return this.benched(number).includes(seat) && hasJustGone && this.playing(number).every(isLow);
  }

  /** @param {number} number */
  playing(number) {
    const benched = this.benched(number);
    return this.round(number).seats.filter((seat) => !this.hand(number, seat)?.sat_out && !benched.includes(seat));
  }

  /** @param {number} number @returns {number | null} */
  out(number) {
    const out = this.asks.bare ? NO_ONE : this.fact(`${number}.out`);
    return [NO_ONE, ...this.playing(number), ...this.benched(number)].includes(out) ? out : null;
  }

  /** @param {number} number */
  outWords(number, out = this.out(number)) {
    const { words, names } = this.state;
    return out === null ? `Who ${words.went_out}?` : out ? `${names[out]} ${words.went_out}` : words.noOne;
  }

  /** What is counted of this seat's hand. @param {number} number @param {number} seat */
  parts(number, seat, out = this.out(number)) {
    if (this.benched(number).includes(seat)) return [];
    return this.asks.parts[out === NO_ONE ? "void" : seat === out ? "out" : "other"];
  }

  /** The bound on the hand of whoever is out. @param {number} number */
  outLimit(number) {
    const rank = this.asks.upcard ? this.fact(`${number}.upcard`)?.replace(/[a-z]$/, "") : "";
    return this.asks.outLimits.find(({ upcard }) => upcard === rank)?.limit;
  }

  /** Why a hand can't be scored. @param {number} number @param {number} seat */
  problem(number, seat) {
    const changed = [`hand.${seat}`, "out", "upcard", "cut"].some((slot) => this.pending.has(`${number}.${slot}`));
    if (!changed) return this.round(number).problems[seat] ?? "";
    const limit = seat === this.out(number) && this.outLimit(number);
    return limit ? objection(limit, this.sums(number, seat)?.[limit.part] ?? 0) : "";
  }

  /** @param {number} number */
  wanted(number) {
    return this.playing(number).filter((seat) => {
      const [hand, parts] = [this.hand(number, seat), this.parts(number, seat)];
      const blank = !hand || (parts.includes("held") && hand.held === undefined && hand.score === undefined);
      return parts.length && ((blank && !this.standIn(number, seat)) || this.problem(number, seat));
    });
  }

  /** @param {number} number */
  wantsUpcard(number) {
    return Boolean(this.asks.upcard && this.out(number) && !this.fact(`${number}.upcard`));
  }

  /** @param {number} number */
  isComplete(number) {
    const { state } = this.round(number);
    if (state === "skipped" || state === "struck") return true;
    if (!this.touched.includes(number)) return state === "done";
    return this.out(number) !== null && !this.wanted(number).length && !this.wantsUpcard(number);
  }

  /** Null when the last round is in, and only the server can say what follows. */
  get current() {
    const { current, lastRound, endless } = this.state;
    if (!current || !this.pending.size) return current;
    if (this.state.awaitsEnd) return this.gaps(lastRound + 1)[0] ?? null;
    // A correction never takes the table back to an earlier round, but Undo does.
    let number = this.waiting.some((entry) => entry.undoes) ? this.reached : Math.max(this.reached, current);
    while (this.isComplete(number)) number += 1;
    return (number <= lastRound || endless) && this.playing(number).length > 1
      ? number
      : (this.gaps(number)[0] ?? null);
  }

  /** The rounds before this one that lack something. @param {number} number */
  gaps(number) {
    const known = new Set([...Object.keys(this.state.rounds).map(Number), ...this.touched]);
    return [...known].filter((each) => each < number && !this.isComplete(each));
  }

  /** The points of a hand's parts. Null for typed cards that are yet to be read. @param {number} number @param {number} seat */
  sums(number, seat) {
    const [hand, parts] = [this.hand(number, seat), this.parts(number, seat)];
    const [melded, held, score] = /** @type {PartName[]} */ (["melded", "held", "score"]).map((part) => {
      const value = (parts.includes(part) && hand?.[part]) || 0;
      return typeof value === "number" ? value : pointsOf(this.plan(number, seat), cardsIn(value));
    });
    if (melded === null || held === null) return null;
    return { melded, held: this.capped(number, seat, held), score: Number(score) };
  }

  /** @param {number} number @param {number} seat @param {number} held */
  capped(number, seat, held) {
    return Math.min(held, this.asks.caps?.[seat === this.out(number) ? "out" : "other"] ?? Infinity);
  }

  /**
   * A hand with its bonuses, where each scores their own. Null if one of them does more than add.
   * @param {number} number @param {number} seat @param {Record<PartName, number>} sums
   */
  net(number, seat, { melded, held, score }, keys = this.events(number, seat)) {
    const melds = this.parts(number, seat).includes("melded");
    const cards = this.standIn(number, seat, keys) ? 0 : melds ? melded - held : held + score;
    const points = cards + eventPoints(this.asks.events, keys, seat === this.out(number), melds && !melded);
    return Number.isNaN(points) || (this.asks.bare && keys.length) ? null : points;
  }

  /**
   * A seat's score in a round: undefined if it has none yet, and null if it can't be had by adding.
   * @param {number} number @param {number} seat @returns {number | null | undefined}
   */
  score(number, seat) {
    const round = this.round(number);
    if (!this.touched.includes(number) || !round.seats.includes(seat)) return round.scores[seat];
    const [out, playing, wanted] = [this.out(number), this.playing(number), this.wanted(number)];
    const { addsTo, events } = this.asks;
    if (!round.adds || !addsTo || !this.isDealKnown(number, seat)) return null;
    if (this.benched(number).includes(seat)) return 0;
    const isPriced = (/** @type {GameEvent} */ event) => addsTo === "own" && event.own;
    const unpriced = events.filter((event) => !isPriced(event));
    if (!playing.includes(seat) || this.hasEvent(number, seat, unpriced)) return null;
    if (wanted.includes(seat)) return undefined;
    const sums = this.sums(number, seat);
    if (addsTo === "own") return sums && this.net(number, seat, sums);
    if (addsTo === "across" && seat !== out) return out && sums ? -sums.held || 0 : null;
    if (seat !== out) return out === null ? undefined : 0;
    const held = playing.filter((other) => !wanted.includes(other)).map((other) => this.sums(number, other)?.held);
    return held.includes(undefined) ? null : sumOf(held.map(Number));
  }

  /** Whether nothing that waits can have changed if this seat is dealt in. @param {number} number @param {number} seat */
  isDealKnown(number, seat) {
    const { knockOut, playsOff, target, contractsLeft, current } = this.state;
    if (this.pending.has(`${number}.rejoin.${seat}`)) return false;
    const since = number - this.touched[0];
    if (since <= 0) return true;
    const mayHaveTied = target || knockOut || this.round(number).mayEnd || (contractsLeft ?? Infinity) <= since;
    if (playsOff && mayHaveTied) return false;
    return (
      knockOut === null || (this.touched[0] >= (current ?? Infinity) && this.totalAfter(number - 1, seat) !== null)
    );
  }

  /** Whether one of these events bears on this seat's score. @param {number} number @param {number} seat @param {GameEvent[]} events */
  hasEvent(number, seat, events) {
    return events.some(({ key, own, tapped }) =>
      (own ? [seat] : this.playing(number)).some((earner) =>
        tapped ? this.events(number, earner).includes(key) : earner === this.out(number),
      ),
    );
  }

  /** @param {number} number @param {number} seat */
  totalAfter(number, seat) {
    return this.withWaiting(this.round(number).totals[seat], seat, number);
  }

  /** Null if it can't be had by adding. @param {number} seat */
  total(seat) {
    return this.mayHaveEnded() ? null : this.withWaiting(this.state.totals[seat], seat, Infinity);
  }

  /** @param {number} total @param {number} seat @param {number} through */
  withWaiting(total, seat, through) {
    const rounds = this.touched.filter((number) => number <= through);
    const scores = rounds.map((number) => this.score(number, seat));
    if (scores.includes(null) || rounds.some((number) => !this.round(number).adds)) return null;
    return total + sumOf(rounds.map((number, place) => (scores[place] ?? 0) - (this.round(number).scores[seat] ?? 0)));
  }

  /** Whether what waits could end or reopen the game, and so change which rounds count. */
  mayHaveEnded(before = 0) {
    const { current, target, knockOut, contractsLeft } = this.state;
    if (!current) return true;
    const last = Math.max(before, current, this.reached, ...this.touched);
    if (contractsLeft !== null && this.touched.filter((number) => number < last).length >= contractsLeft) return true;
    for (let number = this.touched[0]; number < last; number += 1) {
      const { seats, totals, mayEnd, state } = this.round(number);
      const reaches = (/** @type {number} */ seat) => (this.totalAfter(number, seat) ?? Infinity) >= Number(target);
      const crosses = (/** @type {number} */ seat) => {
        const [total, bound] = [this.totalAfter(number, seat), Number(knockOut)];
        return total === null || (number < current && total >= bound !== totals[seat] >= bound);
      };
      if (knockOut !== null && (seats.some(crosses) || this.playing(number + 1).length < 2)) return true;
      if (
        state !== "struck" &&
        (!this.state.rounds[Math.min(number, this.state.lastRound)] || mayEnd || (target && seats.some(reaches)))
      )
        return true;
    }
    return false;
  }
}

/** @param {string} slot @param {any} value @returns {Change} */
export const factChange = (slot, value, typed = String(value)) => ({ slot, value, fields: { value: typed } });
