// What the phone keeps. Where storage is full or forbidden, things last as long as the page.

/** @type {Map<string, unknown>} */
const memory = new Map();

/** @template T @param {(storage: Storage) => T} act @param {T} otherwise */
function stored(act, otherwise) {
  try {
    return act(localStorage);
  } catch {
    return otherwise;
  }
}

export const kept = {
  /** @param {string} key @returns {any} */
  get: (key) => memory.get(key) ?? stored((storage) => JSON.parse(storage.getItem(key) ?? "null"), null),

  /** @param {string} key @param {unknown} value */
  set(key, value) {
    memory.set(key, value);
    stored((storage) => {
      storage.setItem(key, JSON.stringify(value));
      memory.delete(key);
    }, undefined);
  },

  /** @param {string} key */
  remove(key) {
    memory.delete(key);
    stored((storage) => storage.removeItem(key), undefined);
  },

  /** @param {string} prefix */
  keys: (prefix) =>
    [...new Set([...stored((storage) => Object.keys(storage), []), ...memory.keys()])].filter((key) =>
      key.startsWith(prefix),
    ),

  /** Whether all with this prefix would outlive the page. @param {string} prefix */
  lasts: (prefix) => ![...memory.keys()].some((key) => key.startsWith(prefix)),
};
