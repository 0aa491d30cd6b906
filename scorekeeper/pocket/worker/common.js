// Constants and helpers that the worker's modules share.
export const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
export const ROOT = worker.registration?.scope ?? new URL(".", location.href).href; // a page's worker has no scope
// Several sites may share an origin, so all that is stored or locked is named for this one's address.
export const NAME = `rummy ${new URL(ROOT).pathname}`;

/** An error with a `kind`, by which the installation page chooses its message. */
export class Trouble extends Error {
  /** @param {"download" | "unsupported" | "refused"} kind @param {unknown} cause */
  constructor(kind, cause) {
    super(`${kind}: ${cause}`);
    this.kind = kind;
  }
}

/** @param {any} error @returns {string} */
export const kindOf = (error) => (error?.name === "QuotaExceededError" ? "full" : (error?.kind ?? "fault"));

/** @param {number} ms @returns {Promise<undefined>} */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
