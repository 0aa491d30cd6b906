// Runs the app. A request is answered only after everything that it changed has been saved in IndexedDB.
import { kindOf, NAME, ROOT } from "./common.js";
import { distrustSnapshot, dropSnapshot, start } from "./python.js";
import { load, notes, save } from "./storage.js";

/**
 * @import { Program, Python } from "./python.js"
 * @import { Head, Stored } from "./storage.js"
 * @typedef {{ url: string, method: string, headers: Record<string, string>, body: Uint8Array }} Asked
 * @typedef {{ status: number, headers: Record<string, string>, cookies: Head["cookies"], body: Uint8Array<ArrayBuffer> }} Reply
 */

export const FULL = "This phone is out of room. Delete some photos or apps, and then scores will save.";
export const REFUSED = "This browser is refusing to store scores. Let it keep this site’s data.";
const newId = () => crypto.randomUUID().replace(/-/g, "");

export class App {
  /** @param {Program} program */
  constructor(program) {
    this.program = program;
    this.isRunning = false;
    /** @type {Promise<Python> | undefined} */
    this.python = undefined;
    /** @type {Stored | undefined} what storage held when Python was last in step with it */
    this.stored = undefined;
    this.firstId = newId();
    this.tableKeptAt = "";
  }

  /** @param {(share: number) => void} [tell] */
  started(tell) {
    this.python =
      this.python ??
      start(this.program, tell).catch((error) => {
        this.stop();
        throw error;
      });
    return this.python;
  }

  stop() {
    [this.python, this.stored, this.isRunning] = [undefined, undefined, false];
  }

  /** Tries this version on a copy of the stored games, and saves nothing. @param {(share: number) => void} tell */
  async rehearse(tell) {
    const [python, stored] = [await this.started(tell), await load()];
    python.open(stored?.file);
    python.bridge.check(stored?.head.phone ?? this.firstId);
  }

  /**
   * Runs `act` under a lock that all workers share. During an update or a long import there are two.
   * @template T
   * @param {(python: Python, stored: Stored) => Promise<T>} act
   * @returns {Promise<T>}
   */
  async inTurn(act) {
    await this.started();
    return navigator.locks.request(NAME, async () => {
      const python = await this.started();
      try {
        return await act(python, await this.catchUp(python));
      } catch (error) {
        // Flask handles the app's own errors, so an error here means that Python itself is broken.
        if (kindOf(error) === "fault") {
          const neverRan = !this.isRunning;
          this.stop();
          if (neverRan) await distrustSnapshot(this.program.release);
        }
        throw error;
      }
    });
  }

  /** @param {Python} python */
  async catchUp(python) {
    if (this.stored && this.stored.head.stamp === ((await notes.get("head"))?.stamp ?? "")) return this.stored;
    this.stored = undefined;
    const found = await load();
    python.open(found?.file);
    const stored = found ?? { head: { stamp: "", phone: this.firstId, cookies: {} }, file: new Uint8Array() };
    // If a migration can't be saved, the games can still be read and copied, and the next save carries it.
    if (python.commits() !== stored.file.subarray(24, 28).join())
      await this.keep(stored, python.read()).catch(() => {});
    [this.stored, this.isRunning] = [stored, true];
    return stored;
  }

  /** @param {Stored} stored @param {Uint8Array} file */
  async keep(stored, file, cookies = stored.head.cookies) {
    const now = { head: { ...stored.head, cookies, stamp: newId() }, file };
    await save(now, stored.file).catch(async (error) => {
      // If storage is full, delete the snapshot and try again. Scores matter more than a quick start.
      if (kindOf(error) !== "full" || !(await dropSnapshot(this.program.release))) throw error;
      await save(now, stored.file);
    });
    Object.assign(stored, now);
  }

  /** @param {Asked} asked @returns {Promise<Reply>} */
  answer(asked) {
    return this.inTurn(async (python, stored) => {
      const before = python.commits();
      const reply = ask(python, asked, stored.head);
      if (python.commits() !== before) {
        try {
          await this.keep(stored, python.read(), reply.cookies);
        } catch (error) {
          this.stored = undefined;
          return ask(python, asked, (await this.catchUp(python)).head, kindOf(error) === "full" ? FULL : REFUSED);
        }
      } else if (JSON.stringify(reply.cookies) !== JSON.stringify(stored.head.cookies)) {
        stored.head.cookies = reply.cookies;
        await this.keep(stored, stored.file).catch(() => {});
      }
      return reply;
    });
  }

  /** Stores the page of the game that was scored last, so that a restarted worker can show it before Python starts. */
  keepTable() {
    return this.inTurn(async (python, { head }) => {
      if (this.tableKeptAt === head.stamp) return;
      this.tableKeptAt = head.stamp;
      // Leave out the one-time notice, which is meant for the next page and must not be stored with this one.
      const { scorekeeper_notice: _, ...cookies } = head.cookies;
      const get = (/** @type {string} */ url) =>
        ask(python, { url, method: "GET", headers: {}, body: new Uint8Array() }, { ...head, cookies });
      const url = new URL(get(ROOT).headers.location ?? "", ROOT).href;
      const reply = url.startsWith(`${ROOT}games/`) ? get(url) : undefined;
      const { version } = this.program.release;
      await notes.put("table", reply?.status === 200 && { url, reply, stamp: head.stamp, version });
    });
  }

  /** Returns the stored table, if Python would still draw the same. @returns {Promise<{ url: string, reply: Reply } | undefined>} */
  async keptTable() {
    const [table, head] = await Promise.all([notes.get("table"), notes.get("head")]);
    return table && table.stamp === head?.stamp && table.version === this.program.release.version ? table : undefined;
  }
}

/** @param {Python} python @param {Asked} asked @param {Head} head @returns {Reply} */
function ask(python, { url, method, headers, body }, { phone, cookies }, trouble = "") {
  const { pathname, search } = new URL(url);
  const path = pathname.slice(new URL(ROOT).pathname.length - 1);
  return python.answer({ root: ROOT, path, query: search.slice(1), method, headers, phone, cookies, trouble }, body);
}
