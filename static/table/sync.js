// Sends the outbox in order, and polls between entries.
/** @import { Entry, Reply } from "./state.js" */
/** @import { Page } from "./main.js" */
import { fieldsOf, outbox } from "./outbox.js";

const POLL_MS = 1500;
const IDLE_POLL_MS = 10000;
const IDLE_AFTER_MS = 60 * 60 * 1000;
const TIMEOUT_MS = 8000;
const MOST_FAULTS = 5;
const NO_CONNECTION = "No connection.";
const TIME_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";

export class Sync {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.query = `${location.search.slice(1)}&assets=${page.assets}&zone=${encodeURIComponent(TIME_ZONE)}`;
    this.trouble = "";
    /** @type {Reply | null} the server's answer, while this phone can't open the game */
    this.shutOut = null;
    this.busy = false;
    this.failures = 0;
    this.lastNews = Date.now();
    this.timer = 0;
    this.polling = new AbortController();
  }

  /** @param {boolean} atOnce */
  start(atOnce) {
    document.addEventListener("visibilitychange", () => document.hidden || this.run());
    addEventListener("online", () => this.run());
    addEventListener("pageshow", (event) => event.persisted && this.run());
    addEventListener("storage", (event) => event.key?.startsWith("entry:") && this.page.changed());
    this.timer = setTimeout(() => this.run(), atOnce || this.next() ? 0 : POLL_MS);
  }

  /** Cancels any poll and sends at once. */
  hurry() {
    this.polling.abort();
    this.run();
  }

  /** Finds the next entry to send. A refused one goes last, whenever the game changes, as it may fit now. */
  next() {
    const { game, now } = this.page;
    const here = outbox.all().filter((entry) => entry.game === game && !entry.undoes);
    return outbox.waiting().shift() ?? here.find(({ refused }) => (refused?.version ?? 0) < now.state.version);
  }

  /** @param {string} url @param {Record<string, string> | null} fields @returns {Promise<Reply>} */
  async request(url, fields, controller = new AbortController()) {
    const timeout = setTimeout(() => controller.abort(), TIMEOUT_MS);
    try {
      const response = await fetch(`${url}${url.includes("?") ? "&" : "?"}${this.query}`, {
        method: fields ? "POST" : "GET",
        body: fields && new URLSearchParams({ ...fields, csrf_token: this.page.now.state.token }),
        headers: { Accept: "application/json" },
        signal: controller.signal,
      });
      // A Wi-Fi's sign-in page is not JSON, and so counts as no connection.
      return { status: response.status, ...(await response.json()) };
    } catch {
      return { status: 0 };
    } finally {
      clearTimeout(timeout);
    }
  }

  // Sends one request at a time, so that replies stay in order.
  async run() {
    if (this.busy) return;
    this.busy = true;
    clearTimeout(this.timer);
    let trouble = "";
    try {
      if (!this.next() && !document.hidden) trouble = await this.poll();
      for (let entry = this.next(); entry; entry = trouble ? undefined : this.next()) trouble = await this.send(entry);
    } finally {
      this.busy = false;
      this.failures = trouble ? this.failures + 1 : 0;
      const waiting = this.next();
      const pause = Date.now() - this.lastNews > IDLE_AFTER_MS ? IDLE_POLL_MS : POLL_MS;
      if (waiting || !document.hidden) {
        this.timer = setTimeout(() => this.run(), waiting ? Math.min(250 * 2 ** this.failures, 3000) : pause);
      }
      // One lost poll is not reported.
      const shown = waiting || this.failures > 1 ? trouble : "";
      if (shown !== this.trouble) {
        this.trouble = shown;
        this.page.changed();
      }
    }
  }

  /** @param {number | string} version */
  async poll(version = this.page.now.state.version) {
    this.polling = new AbortController();
    const reply = await this.request(`${this.page.urls.news}?version=${version}`, null, this.polling);
    if (reply.status !== 200 && reply.status !== 404) return reply.error || NO_CONNECTION;
    if (reply.state || this.shutOut?.error !== reply.error) this.receive(reply);
    return "";
  }

  /** Sends an entry. Returns why it must wait, or "". @param {Entry} entry */
  async send(entry) {
    const here = entry.game === this.page.game;
    outbox.put({ ...entry, tried: true });
    let reply = await this.request(entry.url, fieldsOf(entry));
    if (reply.status === 400) {
      // The page's token may be older than the server's secret.
      const trouble = await this.poll("");
      if (trouble) return trouble;
      reply = await this.request(entry.url, fieldsOf(entry));
    }
    const { status, error, question, state } = reply;
    // It may have been undone or answered while it was on its way.
    const now = outbox.get(entry.id);
    const isCurrent = now && now.choice === entry.choice;
    const faults = (entry.faults ?? 0) + 1;
    if (status === 200 && state) outbox.drop(entry);
    else if (status === 404 && here) {
      // It waits, so that joining again sends it.
      this.receive(reply);
      return error ?? NO_CONNECTION;
    } else if (!error || status > 500 || status === 429 || (status === 500 && faults <= MOST_FAULTS)) {
      if (status === 500 && isCurrent) outbox.put({ ...now, faults });
      return error || NO_CONNECTION;
    } else if (isCurrent) outbox.turnBack(now, { error, question, version: (state ?? this.page.now.state).version });
    if (here) this.receive(reply);
    else this.page.receive({ status, notice: reply.notice && `In another game: ${reply.notice}` });
    return "";
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.shutOut = reply.status === 404 ? reply : null;
    if (reply.state) this.lastNews = Date.now();
    this.page.receive(reply);
  }
}
