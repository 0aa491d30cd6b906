// Runs the table page, joining the view, the outbox and the pad.
/** @import { Change, Entry, Reply, State } from "./state.js" */

import { phoneStorage } from "../storage.js";
import { one, tapped } from "./dom.js";
import { factChange, Game, roundOf } from "./game.js";
import { guardWaysOut } from "./leaving.js";
import { clearPassingNotes, notify, notifyWhileTrue, paintNotices } from "./notices.js";
import { adoptOldEntries, outbox } from "./outbox.js";
import { Pad } from "./pad/pad.js";
import { sayOut, toggleEvent } from "./pad/taps.js";
import { Sync } from "./sync.js";
import { screenChanged, TableView } from "./table-view.js";

export class Page {
  /** @param {HTMLElement} table @param {State} state */
  constructor(table, state) {
    this.urls = /** @type {Record<string, string>} */ (table.dataset);
    this.game = this.urls.game;
    this.assets = state.assets;
    this.goingBack = false;
    this.onPadClosed = () => {};
    this.now = new Game(state, []);
    this.view = new TableView(table, this.now);
    this.pad = new Pad(one(document, "#pad"), this);
    this.sync = new Sync(this);
    table.addEventListener("click", (event) => this.tap(event));
    addEventListener("popstate", () => {
      if (!history.state?.hands) this.view.leaveHands();
      this.followAddress();
    });
    guardWaysOut(this);
  }

  start() {
    adoptOldEntries();
    // A cached page may be older than this phone's last update.
    const heard = phoneStorage.get("news");
    const isOurs = heard?.game === this.game && heard.query === location.search && heard.state.assets === this.assets;
    const stale = isOurs && heard.state.version > this.now.state.version;
    this.receive(stale ? heard : { status: 0 }, { follow: false });
    this.followAddress();
    this.sync.start(stale);
  }

  /** @param {Reply} reply */
  receive({ html, state, notice, about, status }, { follow = true } = {}) {
    if (notice) notifyWhileTrue(notice, about, state);
    if (status === 422) this.stayOnRound();
    if (!state || !html) return this.changed();
    if (state.assets !== this.assets && outbox.isSafe() && phoneStorage.get("reloaded-for") !== state.assets) {
      phoneStorage.set("reloaded-for", state.assets);
      location.reload();
    }
    phoneStorage.set("news", { game: this.game, query: location.search, html, state });
    // Follow the table to its next game.
    if (follow && state.next && !this.now.state.next && !this.pad.isOpen) location.assign(state.next);
    if (!state.current) import("../share.js").catch(() => {});
    if (state.fromElsewhere && state.version !== this.now.state.version) {
      one(document, "#heard").textContent = `From another phone: ${state.fromElsewhere}.`;
    }
    this.view.html = html;
    this.changed(state);
  }

  get waiting() {
    return outbox.waiting().filter((entry) => entry.game === this.game);
  }

  changed(state = this.now.state) {
    this.now = new Game(state, this.waiting);
    paintNotices(this);
    this.pad.refresh();
    this.view.draw(this.now);
  }

  /**
   * Puts an entry in the outbox. `madeOn` is what the player saw, if the game has changed since.
   * @param {Change[]} changes @param {string} label @param {Partial<Pick<Entry, "seen" | "oddRounds">>} madeOn
   */
  enter(changes, label, madeOn = {}) {
    const number = roundOf(changes[0].slot);
    const { seen = this.now.seen(number), oddRounds = this.now.state.oddRounds } = madeOn;
    const where = this.now.roundName(number);
    this.pad.noteOwn(outbox.add({ game: this.game, url: this.urls.enter, where, label, changes, seen, oddRounds }));
    this.send();
  }

  send() {
    screenChanged();
    this.changed();
    this.sync.hurry();
  }

  /** Stays on the current round when a refusal leaves a blank in an earlier one. */
  stayOnRound() {
    const [was, now] = [this.now.current, new Game(this.now.state, this.waiting).current];
    if (was && now && now < was) this.enter([factChange(`${was}.dealt`, true)], `On to ${this.now.roundName(was)}`);
  }

  // Shows the pad or the table. The open hand goes in the address, for Back and Reload.
  moved() {
    const { pad } = this;
    pad.root.hidden = !pad.isOpen;
    this.view.show(!pad.isOpen, this.now);
    screenChanged();
    clearPassingNotes();
    if (!pad.isOpen) this.onPadClosed();
    if (this.goingBack) return;
    const hash = pad.isOpen ? `#${pad.number}.${pad.seat}` : "";
    if (pad.isOpen && history.state?.hands) history.replaceState({ pad: true }, "", hash);
    else if (pad.isOpen && !location.hash) history.pushState({ pad: true }, "", hash);
    else if (pad.isOpen || !history.state?.pad) {
      history.replaceState(history.state, "", location.pathname + location.search + hash);
    } else this.goBack();
  }

  goBack() {
    this.goingBack = true;
    history.back();
  }

  /** @param {string} view */
  choose(view) {
    this.view.choose(view);
    if (history.state?.hands) this.goBack();
  }

  /** Shows one seat's hands, or "all", until Back. @param {string} seat */
  showHands(seat) {
    if (!history.state?.hands) history.pushState({ hands: true }, "");
    this.view.showHands(seat);
  }

  followAddress() {
    const { pad, now } = this;
    const [number, seat] = location.hash.slice(1).split(".").map(Number);
    const reached = number >= 1 && number <= Math.max(now.state.lastRound, now.current ?? 0);
    if (this.goingBack) {
      this.goingBack = false;
      if (pad.isOpen) this.moved();
    } else if (reached && now.round(number)?.seats.includes(seat) && !now.state.copied) pad.open(number, seat);
    else if (pad.isOpen || location.hash) pad.close();
  }

  /** Handles a tap, against the game as it was shown. @param {Event} event */
  tap(event) {
    const [game, control] = [this.view.shown, tapped(event, "a, button")];
    if (!control) return;
    const [number, { earner, buys, event: key = "" }] = [game.current ?? 0, control.dataset];
    const [, round, hand] = control.getAttribute("href")?.match(/(?:round=|#)(\d+)(?:&seat=|\.)(\d+)$/) ?? [];
    const acts = {
      "#upcard": () => this.pad.open(number, game.playing(number)[0], "upcard"),
      "#cut": () => this.pad.open(number, game.playing(number)[0], "cut"),
      "[data-back]": () => this.comeBack(number, Number(control.dataset.back)),
      "#gap": () => this.pad.openRound(Number(round)),
      ".say-out": () => sayOut(this, number, Number(control.getAttribute("value")), game),
      "[data-event]": () => toggleEvent(this, number, Number(earner), key),
      "[data-buys]": () => this.buy(number, Number(buys)),
      "a[data-view]": () => this.choose(control.dataset.view ?? ""),
      "#fix": () => this.showHands("all"),
      "a.who": () => this.showHands(control.parentElement?.dataset.seat ?? ""),
      "#undo button": () => this.undo(game),
      a: hand && !game.state.copied && (() => this.pad.open(Number(round), Number(hand))),
    };
    const act = Object.entries(acts).find(([selector]) => control.matches(selector))?.[1];
    if (!act) return;
    event.preventDefault();
    act();
  }

  /** @param {number} number @param {number} seat */
  buy(number, seat) {
    const [game, slot] = [this.now, `${number}.buys.${seat}`];
    const [buys, most, who] = [game.fact(slot) ?? 0, game.plan(number, seat).buys, game.state.names[seat]];
    const set = (/** @type {number} */ count) => this.enter([factChange(slot, count)], `${who}: buy ${count}`);
    if (most === null || buys < most) set(buys + 1);
    else if (buys) notify(`${who} has no buys left this round.`, ["Take one back", () => set(buys - 1)]);
    else notify("There is no buying in this round.");
  }

  /** @param {number} number @param {number} seat */
  comeBack(number, seat) {
    this.enter([factChange(`${number}.rejoin.${seat}`, true, "yes")], `${this.now.state.names[seat]} comes back`);
  }

  /** @param {Game} game */
  undo({ undo }) {
    if (!undo) return;
    // Only the engine can work out the undoing of a change of seats or deal.
    if (!undo.restores && this.sync.trouble)
      return void notify(`“${undo.label}” can be undone once the waiting scores are saved.`);
    this.pad.noteOwn(outbox.undo({ game: this.game, url: this.urls.enter, label: undo.label }, undo.key));
    this.send();
  }
}

const page = new Page(one(document, "#table"), JSON.parse(one(document, "#state").textContent ?? ""));
page.start();
addEventListener("load", () =>
  import("./background.js").then(
    ({ start }) => start(page),
    () => {},
  ),
);
