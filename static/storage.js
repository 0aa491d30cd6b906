// Stores JSON in the browser. If storage is full or forbidden, values last as long as the page.

class JsonStorage {
  /** @param {"localStorage" | "sessionStorage"} name */
  constructor(name) {
    this.name = name;
    /** @type {Map<string, unknown>} the values that the browser would not store */
    this.unstored = new Map();
  }

  /** @template T @param {(storage: Storage) => T} act @param {T} otherwise */
  attempt(act, otherwise) {
    try {
      return act(globalThis[this.name]);
    } catch {
      return otherwise;
    }
  }

  /** @param {string} key @returns {any} */
  get(key) {
    return this.unstored.get(key) ?? this.attempt((storage) => JSON.parse(storage.getItem(key) ?? "null"), null);
  }

  /** @param {string} key @param {unknown} value */
  set(key, value) {
    this.unstored.set(key, value);
    this.attempt((storage) => {
      storage.setItem(key, JSON.stringify(value));
      this.unstored.delete(key);
    }, undefined);
  }

  /** @param {string} key */
  remove(key) {
    this.unstored.delete(key);
    this.attempt((storage) => storage.removeItem(key), undefined);
  }

  /** @param {string} prefix */
  keys(prefix) {
    const stored = this.attempt((storage) => Object.keys(storage), []);
    return [...new Set([...stored, ...this.unstored.keys()])].filter((key) => key.startsWith(prefix));
  }

  /** Whether all the values with this prefix would outlive the page. @param {string} prefix */
  lasts(prefix) {
    return ![...this.unstored.keys()].some((key) => key.startsWith(prefix));
  }
}

export const phoneStorage = new JsonStorage("localStorage");
export const tabStorage = new JsonStorage("sessionStorage");
