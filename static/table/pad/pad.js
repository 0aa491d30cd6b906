// Tracks the hand that is open on the pad, and stores its draft on the phone.
/** @import { Change, Draft, Entry, Hand, Part, PartName } from "../state.js" */
/** @import { Page } from "../main.js" */

import { phoneStorage } from "../../storage.js";
import { all, tapped } from "../dom.js";
import { factChange } from "../game.js";
import { cardsIn, pointsOf } from "../sums.js";
import { partFrom } from "./draft.js";
import { press, TAPS } from "./taps.js";
import { drawPad } from "./view.js";

export class Pad {
  /** @param {HTMLElement} root @param {Page} page */
  constructor(root, page) {
    this.root = root;
    this.page = page;
    this.number = 0;
    this.seat = 0;
    /** @type {string} "cards", "total", "words" or "camera"; empty until this phone has been asked */
    this.mode = "";
    /** @type {"" | "more" | "out" | "upcard" | "cut"} */
    this.panel = "";
    /** @type {Draft} */
    this.draft = { held: null, melded: null, replaces: "", saw: "null", corrects: false };
    this.upcard = { rank: "", suit: "" };
    this.said = "";
    this.doubted = false;
    this.resumed = false;
    /** @type {Promise<boolean> | null} the reading of typed cards that Next is waiting for */
    this.awaited = null;
    /** @type {Promise<() => void> | undefined} keeps the camera in step with the pad, once it has been used */
    this.camera = undefined;
    /** @type {import("../../camera/viewfinder.js").Viewfinder | undefined} */
    this.viewfinder = undefined;
    root.addEventListener("click", (event) => {
      const control = tapped(event, "[data-do]");
      if (control) this.act(control.dataset.do ?? "", control.getAttribute("value") ?? "");
    });
    root.addEventListener("input", (event) => {
      if (tapped(event, ".field")) this.act("type", /** @type {HTMLInputElement} */ (event.target).value);
    });
    addEventListener("keydown", (event) => this.isOpen && press(this, event));
  }

  get game() {
    return this.page.now;
  }
  get isOpen() {
    return this.number > 0;
  }
  get name() {
    return this.game.state.names[this.seat];
  }
  get parts() {
    return this.game.parts(this.number, this.seat);
  }
  get plan() {
    return this.game.plan(this.number, this.seat);
  }
  get isOut() {
    return this.seat === this.game.out(this.number);
  }
  get isBlank() {
    return this.parts.every((part) => !this.draft[part]);
  }

  /** @returns {PartName} */
  get part() {
    return this.parts.find((part) => part === this.draft.part) ?? this.parts[0];
  }

  /** @returns {boolean | null} */
  get made() {
    return this.draft.made ?? this.game.fact(this.slot("made"));
  }

  // Whether bonuses are saved with the hand, and not one by one.
  get draftsEvents() {
    return this.parts.length > 0 && this.game.asks.events.some((event) => event.counter);
  }

  get events() {
    return this.draft.events ?? this.game.events(this.number, this.seat);
  }

  // A hand replaces a drop.
  get eventsLessDrop() {
    const drop = !this.isUnchanged && this.game.standIn(this.number, this.seat)?.key;
    return drop ? this.events.filter((key) => key !== drop) : null;
  }

  get wantsCut() {
    const { game, number, mode } = this;
    return typeof game.asks.cut?.points === "number" && mode !== "total" && !game.fact(`${number}.cut`);
  }

  get offersCamera() {
    return this.game.asks.pack.look === "standard" && "WebAssembly" in window;
  }

  get showsCamera() {
    return this.mode === "camera" && !this.panel && this.parts.length > 0 && !this.wantsCut;
  }

  get isUntouched() {
    return this.isUnchanged && this.draft.made === undefined && !this.draft.events && !this.draft.unadded?.length;
  }

  get isUnchanged() {
    const { draft, parts } = this;
    const saw = JSON.parse(draft.saw);
    return parts.every((part) => JSON.stringify(draft[part] ?? null) === JSON.stringify(partFrom(saw?.[part])));
  }

  // How to ask if the contract was made: by the finishing keys at first, then by a chip.
  get asksMade() {
    if (!this.game.asks.made || this.isOut) return "";
    return this.made === null && !this.game.hand(this.number, this.seat) ? "keys" : "chip";
  }

  // The next seat with a hand to count or an unsaved correction.
  get following() {
    const { game, number } = this;
    const [{ seats }, wanted] = [game.round(number), game.wanted(number)];
    if (["struck", "skipped"].includes(game.round(number).state)) return undefined;
    const from = seats.indexOf(this.seat);
    return [...seats.slice(from + 1), ...seats.slice(0, from)].find(
      (seat) => wanted.includes(seat) || (this.draftOf(seat)?.corrects && game.parts(number, seat).length),
    );
  }

  /** @param {string} kind */
  slot(kind, seat = this.seat) {
    return `${this.number}.${kind}.${seat}`;
  }

  /** Whether another phone has written this slot since the hand was opened. @param {string} kind */
  hasNews(kind) {
    const fact = this.game.state.facts[this.slot(kind)];
    return fact && !this.draft.replaces.split(" ").includes(fact.key);
  }

  /** @param {number} seat */
  draftKey(seat) {
    return `draft:${this.page.game}:${this.slot("hand", seat)}`;
  }

  /** @param {number} seat @returns {Draft | null} */
  draftOf(seat) {
    return phoneStorage.get(this.draftKey(seat));
  }

  /** A hand as the sheet has it. @param {number} seat @param {Hand} [offer] for any part that is blank @returns {Draft} */
  saved(seat, offer) {
    const { game, number } = this;
    const hand = game.hand(number, seat);
    const [held, melded, score] = /** @type {PartName[]} */ (["held", "melded", "score"]).map(
      (name) => partFrom(hand?.[name]) ?? partFrom(offer?.[name], true),
    );
    const part = game.parts(number, seat).find((name) => hand?.[name] === undefined);
    return {
      held,
      melded,
      score,
      // Noted on opening, so that another phone's later entry isn't overwritten unseen.
      replaces: game.seen(number).join(" "),
      oddRounds: game.state.oddRounds,
      part: game.wanted(number).includes(seat) ? part : undefined,
      saw: JSON.stringify(hand),
      corrects: Boolean(hand),
    };
  }

  /** @param {number} number @param {number} seat @param {Pad["panel"]} panel */
  open(number, seat, panel = "") {
    Object.assign(this, { number, seat, said: "", doubted: false, awaited: null, upcard: { rank: "", suit: "" } });
    this.mode = this.game.asks.bare ? "total" : (phoneStorage.get("pad-mode") ?? "");
    if (this.mode === "camera" && !this.offersCamera) this.mode = "cards";
    this.panel = panel || (this.game.wantsUpcard(number) ? "upcard" : "");
    this.draft = this.draftOf(seat) ?? this.saved(seat, this.game.offer(number, seat));
    this.resumed = Boolean(this.draftOf(seat)?.corrects);
    this.page.moved();
    this.draw();
    this.focus();
    this.readRefused();
  }

  /** Opens on the hand that this phone is likeliest to count, if any is wanted. @param {number} number */
  openRound(number) {
    const { game } = this;
    const [wanted, out] = [game.wanted(number), game.out(number)];
    const counted = phoneStorage.get(`counted:${this.page.game}`)?.seats;
    const own = counted?.length === 1 && game.state.seats.length > 2 && counted[0];
    const seat = [own, out, ...wanted].find((each) => wanted.includes(each));
    if (out === null) this.open(number, seat ?? game.playing(number)[0], "out");
    else if (seat || game.wantsUpcard(number)) this.open(number, seat ?? out);
    else this.close();
  }

  /** Opens a refused hand as it was entered, knowing only what it knew then. @param {Change} hand @param {Entry} entry */
  putBack({ slot, value, fields }, { changes, seen, oddRounds }) {
    const [number, , seat] = slot.split(".").map(Number);
    const [held, melded] = ["", "melded_"].map((prefix) => {
      const [sum, words, exact] = ["total", "cards", "exact"].map((name) => fields[prefix + name]);
      if (exact) return { cards: cardsIn(String(exact)) };
      return sum !== undefined ? { sum: String(sum) } : words ? { words: String(words), refused: true } : null;
    });
    this.open(number, seat);
    const [made, events] = ["made", "events"].map(
      (kind) => changes.find((other) => other.slot === this.slot(kind))?.value,
    );
    this.edit({
      held,
      melded,
      score: partFrom(value?.score, true),
      made,
      events: events?.filter((/** @type {string} */ key) => this.game.asks.events.some((event) => event.key === key)),
      replaces: seen.join(" "),
      oddRounds,
    });
    this.show([held, melded].some((part) => part && !part.sum) ? "words" : "total");
    this.readRefused();
  }

  /** Shows the keys for a way of counting, for this hand only. @param {string} mode */
  show(mode) {
    Object.assign(this, { mode, panel: "" });
    this.draw();
    this.focus();
  }

  /** Tells every draft of an entry made on this phone, so that the phone is never asked about its own. @param {string} id */
  noteOwn(id) {
    const told = (/** @type {Draft} */ draft) => ({ ...draft, replaces: `${draft.replaces} ${id}` });
    this.draft = told(this.draft);
    for (const key of phoneStorage.keys(`draft:${this.page.game}:`)) phoneStorage.set(key, told(phoneStorage.get(key)));
  }

  // The words of a refused entry may not all be at fault.
  readRefused() {
    for (const part of this.parts) if (this.draft[part]?.refused) this.read({ quietly: true, part });
  }

  close() {
    this.number = 0;
    this.page.moved();
    this.draw();
  }

  draw() {
    if (this.isOpen) drawPad(this);
    if (this.isOpen && this.showsCamera && !this.camera) this.camera = this.loadCamera();
    this.camera?.then((follow) => follow());
  }

  async loadCamera() {
    try {
      return (await import("../../camera/on-pad.js")).addCamera(this);
    } catch {
      const said = "The camera didn’t load. It needs a signal the first time.";
      Object.assign(this, { camera: undefined, mode: "cards", said }).draw();
      return () => {};
    }
  }

  focus() {
    const [field] = all(this.root, ".field input");
    // A field is scrolled to, or an iPhone leaves it under the keyboard.
    (field ?? all(this.root, "h1")[0]).focus({ preventScroll: !field });
  }

  // Redraws after an update, or closes an untouched pad if others finished the round.
  refresh() {
    if (!this.isOpen) return;
    const { game, number, seat } = this;
    if (!game.round(number).seats.includes(seat)) return this.openRound(number);
    const untouched = !this.panel && this.parts.length && this.isBlank && !this.draft.corrects && !this.draft.events;
    if (untouched && game.isComplete(number) && !game.hand(number, seat)?.sat_out) this.close();
    else this.draw();
  }

  /** @param {string} name @param {string} value */
  act(name, value) {
    if (!this.isOpen) return;
    if (name !== "next") Object.assign(this, { said: "", doubted: false, awaited: null });
    TAPS[name](this, value);
    this.draw();
  }

  /** @param {Partial<Draft>} changes */
  edit(changes) {
    this.draft = { ...this.draft, ...changes, at: Date.now() };
    if ((this.isBlank && !this.draft.events) || this.isUntouched) phoneStorage.remove(this.draftKey(this.seat));
    else phoneStorage.set(this.draftKey(this.seat), this.draft);
  }

  /** @param {(part: Part | null) => Part | null} how */
  change(how) {
    const [was, now] = [this.draft[this.part], how(this.draft[this.part] ?? null)];
    this.edit({ [this.part]: now && was?.minus ? { minus: true, ...now } : now });
  }

  // Asks the server to read typed cards. Returns false if it refuses. Offline, they wait as typed.
  async read({ quietly = false, part = this.part } = {}) {
    const { number, seat, plan, page } = this;
    const words = this.draft[part]?.words;
    if (!words || this.draft[part]?.cards) return true;
    const reply = await page.sync.request(page.urls.cards, { cards: words, part, step: String(plan.step) });
    if (this.number !== number || this.seat !== seat || this.draft[part]?.words !== words) return false;
    const unknown = reply.cards?.find((card) => pointsOf(plan, [card]) === null);
    const question = unknown === "joker" ? "This game has no jokers." : `Which suit is the ${unknown}?`;
    const error = reply.status === 422 ? reply.error : unknown && question;
    // Offline, only the keys' own names can be read: "a" may be a word, and "3 Ks" three kings.
    const own = cardsIn(words.replace(/[,/]/g, " ").replace(/\b[jqk]\b/g, (rank) => rank.toUpperCase()));
    const isPlain = part === "held" && !/\d(\s+\w+)?s\b/.test(words) && pointsOf(plan, own) !== null;
    const cards = reply.cards ?? (isPlain && own);
    if (!error && cards) this.edit({ [part]: cards.length ? { words, cards } : { sum: "0" } });
    if (error) this.edit({ [part]: { words, refused: true } });
    if (error && !quietly) this.said = error;
    this.draw();
    return !error;
  }

  /** @param {Change[]} changes @param {string} label */
  save(changes, label) {
    const { number, seat } = this;
    const { replaces, oddRounds } = this.draft;
    // The pad also shows what has been heard since it opened, which may have been taken back by now.
    const seen = [...replaces.split(" "), ...this.game.seen(number).map((key) => `shown.${key}`)];
    phoneStorage.remove(this.draftKey(seat));
    if (changes.length) this.page.enter(changes, label, { seen, oddRounds });
    const next = this.isOpen && (this.following ?? (changes.length > 1 && changes[1].value === null && seat));
    if (next) this.open(number, next);
    else if (this.isOpen) this.close();
  }

  /** @param {number} seat @param {boolean | null} made */
  madeChange(seat, made) {
    return factChange(this.slot("made", seat), made, made === null ? "" : made ? "yes" : "no");
  }
}
