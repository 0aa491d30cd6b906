// The game as this phone sees it: the server's last state, plus the waiting entries.
// It only adds. A figure that needs a rule is null until the server answers.
/** @import { Change, Entry, Hand, PartName, Plan, Round, State } from "./state.js" */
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
    this.waiting = waiting.filter((entry) => isForKnownDeal(entry, state) && !entry.choice?.startsWith("theirs"));
    this.asks = state.asks;
    /** @type {Map<string, { value: any, offer?: Hand }>} */
    this.pending = new Map();
    for (const entry of this.waiting) {
      const restores = state.undo.find(({ key }) => key === entry.undoes)?.restores ?? {};
      for (const [slot, value] of Object.entries(restores)) this.pending.set(slot, { value });
      for (const { slot, value, offer } of entry.changes) this.pending.set(slot, { value, offer });
    }
    this.touched = [...new Set([...this.pending.keys()].map(roundOf))].sort((a, b) => a - b);
    const begun = [...Object.keys(state.facts), ...this.pending.keys()].filter((slot) => {
      const value = this.fact(slot);
      return /\.(out|hand|dealt)/.test(slot) && value !== null && !value.sat_out;
    });
    this.reached = Math.max(1, ...begun.map(roundOf));
  }

  /** @param {string} slot */
  fact(slot) {
    return (this.pending.get(slot) ?? this.state.facts[slot])?.value ?? null;
  }

  /** Lists the actions, saved or waiting, that this phone knows of in a round. @param {number} number */
  seen(number) {
    const saved = Object.entries(this.state.facts).filter(([slot]) => roundOf(slot) === number);
    const waiting = this.waiting.filter(({ undoes, changes }) => undoes || roundOf(changes[0].slot) === number);
    return [...new Set([...saved.map(([, { key }]) => key), ...waiting.map(({ id }) => id)])];
  }

  /** What Undo would take back: a waiting entry, or else a saved one. */
  get undo() {
    const entry = this.waiting.filter((each) => !each.undoes && !each.choice).pop();
    if (entry) return { key: entry.id, label: `Waiting: ${entry.label}`, restores: {} };
    return this.state.undo.find(({ key }) => !this.waiting.some((each) => each.undoes === key));
  }

  /** Gets a round. One that the server has not sent is modelled on its last. @param {number} number @returns {Round} */
  round(number) {
    const { rounds, lastRound, dealsAhead, addsThrough } = this.state;
    const [last, ahead] = [rounds[lastRound], number - lastRound];
    if (rounds[number]) return rounds[number];
    const blank = { ...last, scores: {}, problems: {}, offers: {} };
    if (ahead < 0) return { ...blank, shown: number, state: "done", adds: false };
    const deal = dealsAhead[(ahead - 1) % dealsAhead.length] ?? null;
    return { ...blank, shown: last.shown + ahead, state: "to_come", adds: number <= addsThrough, deal };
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

  /** Who deals and starts, or null if a waiting entry may change that. @param {number} number */
  deal(number) {
    const moves = (/** @type {{ slot: string, value: any }} */ { slot, value }) =>
      slot.includes("rejoin") ||
      [value, this.state.facts[slot]?.value].some((each) => each?.sat_out || (each === NO_ONE && /out/.test(slot)));
    // A step that was corrected since counts too, because a correction leaves the deal where it had got to.
    const steps = [...this.pending.keys()].map((slot) => ({ slot, value: this.fact(slot) }));
    steps.push(...this.waiting.flatMap(({ changes }) => changes));
    const followsScores = !this.state.dealsAhead.length && this.touched[0] < number;
    return followsScores || steps.some(moves) ? null : this.round(number).deal;
  }

  /** @param {number} number @param {number} seat @returns {Hand | null} */
  hand(number, seat) {
    return this.fact(`${number}.hand.${seat}`);
  }

  /** The hand that was set aside, to offer again. @param {number} number @param {number} seat */
  offer(number, seat) {
    const pending = this.pending.get(`${number}.hand.${seat}`);
    return pending ? pending.offer : this.round(number).offers[seat];
  }

  /** @param {number} number @param {number} seat @returns {string[]} */
  events(number, seat) {
    return this.fact(`${number}.events.${seat}`) ?? [];
  }

  /** Finds an event, such as a drop, that replaces this hand. @param {number} number @param {number} seat */
  standIn(number, seat, keys = this.events(number, seat)) {
    return this.asks.events.find(({ key, standsIn }) => standsIn && keys.includes(key));
  }

  /** The seats not dealt in, less any with a waiting entry to come back. @param {number} number */
  benched(number) {
    const comesBack = (/** @type {number} */ seat) =>
      this.touched.some((each) => each <= number && this.pending.get(`${each}.rejoin.${seat}`)?.value);
    return this.round(number).benched.filter((seat) => !comesBack(seat));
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

  /** The limit on the hand that goes out. @param {number} number */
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

  /** The round being played, or null after the last. */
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

  /** The unfinished rounds before this one. @param {number} number */
  gaps(number) {
    const known = new Set([...Object.keys(this.state.rounds).map(Number), ...this.touched]);
    return [...known].filter((each) => each < number && !this.isComplete(each));
  }

  /** The points of a hand's parts, or null for unread cards. @param {number} number @param {number} seat */
  sums(number, seat) {
    const [hand, parts] = [this.hand(number, seat), this.parts(number, seat)];
    const [melded, held, score] = /** @type {PartName[]} */ (["melded", "held", "score"]).map((part) => {
      const value = (parts.includes(part) && hand?.[part]) || 0;
      return typeof value === "number" ? value : pointsOf(this.plan(number, seat), cardsIn(value));
    });
    if (melded === null || held === null) return null;
    return { melded, held, score: Number(score) };
  }

  /**
   * Adds up a hand with its bonuses. Null where a score takes more than adding.
   * @param {number} number @param {number} seat @param {Record<PartName, number>} sums
   */
  net(number, seat, { melded, held, score }, keys = this.events(number, seat)) {
    const melds = this.parts(number, seat).includes("melded");
    const cards = this.standIn(number, seat, keys) ? 0 : melds ? melded - held : held + score;
    const points = cards + eventPoints(this.asks.events, keys, seat === this.out(number), melds && !melded);
    return !this.asks.adds || Number.isNaN(points) || (this.asks.bare && keys.length) ? null : points;
  }

  /** Whether each score in this round is the sum of its own hand and bonuses. @param {number} number */
  adds(number) {
    const tapped = this.playing(number).flatMap((seat) => this.events(number, seat));
    return this.round(number).adds && this.asks.events.every(({ key, own }) => own || !tapped.includes(key));
  }

  /**
   * A seat's score in a round: undefined if it has none yet, and null if it can't be had by adding.
   * @param {number} number @param {number} seat @returns {number | null | undefined}
   */
  score(number, seat) {
    const round = this.round(number);
    if (!this.touched.includes(number) || !round.seats.includes(seat)) return round.scores[seat];
    if (!this.adds(number) || !this.playing(number).includes(seat)) return null;
    if (this.wanted(number).includes(seat)) return undefined;
    const sums = this.sums(number, seat);
    return sums && this.net(number, seat, sums);
  }

  /** A seat's total with waiting entries, or null if adding won't give it. @param {number} seat */
  total(seat) {
    const { seats, target } = this.state;
    // Only the engine knows if a round counts after someone reaches the target.
    const isShortOfIt = (/** @type {number} */ number) =>
      !target || seats.every((other) => (this.totalBefore(number, other) ?? target) < target);
    return this.touched.slice(1).every(isShortOfIt) ? this.totalBefore(Infinity, seat) : null;
  }

  /** The server's total, plus waiting entries in earlier rounds. @param {number} number @param {number} seat */
  totalBefore(number, seat) {
    const rounds = this.touched.filter((each) => each < number);
    const scores = rounds.map((each) => (this.adds(each) ? this.score(each, seat) : null));
    if (scores.includes(null)) return null;
    const changes = rounds.map((each, place) => (scores[place] ?? 0) - (this.round(each).scores[seat] ?? 0));
    return this.state.totals[seat] + sumOf(changes);
  }
}

/** @param {string} slot @param {any} value @returns {Change} */
export const factChange = (slot, value, typed = String(value)) => ({ slot, value, fields: { value: typed } });
