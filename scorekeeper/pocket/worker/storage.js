// Stores the SQLite file in IndexedDB, in blocks. Each save is one transaction, so all of it is stored or none.
import { NAME, Trouble } from "./common.js";

/**
 * @typedef {object} Head
 * @property {string} stamp new at each save, so that a worker can tell whether another has written
 * @property {string} phone this phone's id, to which its families are granted
 * @property {Record<string, string>} cookies
 * @typedef {{ head: Head, file: Uint8Array }} Stored
 */

const BLOCK = 32768;
const DAY_MS = 24 * 60 * 60 * 1000;
/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** @returns {Promise<IDBDatabase>} */
function connect() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () => {
      for (const store of ["blocks", "notes"]) opening.result.createObjectStore(store);
    };
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const database = opening.result;
      database.onversionchange = database.onclose = () => {
        database.close();
        connection = undefined;
      };
      resolve(database);
    };
  });
}

/**
 * Gives the results of the requests that `act` returns, once the transaction is on the disk.
 * @param {IDBTransactionMode} mode
 * @param {(notes: IDBObjectStore, blocks: IDBObjectStore) => IDBRequest[]} act
 * @returns {Promise<any[]>}
 */
async function transact(mode, act) {
  try {
    connection = connection ?? connect();
    const transaction = (await connection).transaction(["notes", "blocks"], mode, { durability: "strict" });
    return await new Promise((resolve, reject) => {
      transaction.onabort = () => reject(transaction.error);
      try {
        const requests = act(transaction.objectStore("notes"), transaction.objectStore("blocks"));
        transaction.oncomplete = () => resolve(requests.map((request) => request.result));
      } catch (error) {
        reject(error);
        transaction.abort(); // or the part before the fault would be saved
      }
    });
  } catch (error) {
    // Safari loses its connections now and then, and a new one works.
    connection?.then((database) => database.close()).catch(() => {});
    connection = undefined;
    throw /** @type {Error} */ (error)?.name === "QuotaExceededError" ? error : new Trouble("refused", error);
  }
}

export const notes = {
  /** @param {string} name */
  get: async (name) => (await transact("readonly", (notes) => [notes.get(name)]))[0],
  /** @param {string} name @param {unknown} value */
  put: (name, value) => transact("readwrite", (notes) => [notes.put(value, name)]),
};

/** Remembers failures, so that they are not retried for a day. Each try costs a phone many seconds. */
export const failures = {
  /** @param {"snapshot" | "restore" | "update"} what @param {string} version */
  note: (what, version) => notes.put(`failed ${what}`, { version, at: Date.now() }).catch(() => {}),
  /** Returns the version for which this failed in the last day. @param {"snapshot" | "restore" | "update"} what */
  async lately(what) {
    const failed = await notes.get(`failed ${what}`);
    return failed && Math.abs(Date.now() - failed.at) < DAY_MS ? failed.version : undefined;
  },
};

/** @returns {Promise<Stored | undefined>} */
export async function load() {
  const [head, blocks] = await transact("readonly", (notes, blocks) => [notes.get("head"), blocks.getAll()]);
  if (!head) return undefined;
  const file = new Uint8Array(
    blocks.reduce((/** @type {number} */ size, /** @type {Uint8Array} */ block) => size + block.length, 0),
  );
  for (const [number, block] of blocks.entries()) file.set(block, number * BLOCK);
  return { head, file };
}

/** Writes the blocks that differ from those stored. @param {Stored} now @param {Uint8Array} stored */
export function save({ head, file }, stored) {
  return transact("readwrite", (notes, blocks) => {
    const count = Math.ceil(file.length / BLOCK);
    for (let number = 0; number < count && file !== stored; number++) {
      const [block, old] = [file, stored].map((bytes) => bytes.subarray(number * BLOCK, (number + 1) * BLOCK));
      if (!isSame(block, old)) blocks.put(block.slice(), number);
    }
    return [blocks.delete(IDBKeyRange.lowerBound(count)), notes.put(head, "head")];
  });
}

/** Compares two blocks four bytes at a time, which SQLite's pages allow. @param {Uint8Array} one @param {Uint8Array} other */
function isSame(one, other) {
  if (one.length !== other.length) return false;
  const [a, b] = [one, other].map((bytes) => new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4));
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}
