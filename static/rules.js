// Keeps the rules editor's scroll position and unsaved draft. The editor also works without this.
import { tabStorage } from "./storage.js";

const DRAFT = "rules-draft";
/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const form = /** @type {HTMLFormElement} */ (byId("editor"));

const forget = () => tabStorage.remove(DRAFT);

function keep() {
  const fields = [...new FormData(form)].filter(([name]) => name !== "csrf_token");
  tabStorage.set(DRAFT, { page: location.href, fields });
  byId("unsaved").hidden = true;
}

/** @param {[name: string, value: string][]} fields */
function resume(fields) {
  const token = /** @type {HTMLInputElement} */ (form.elements.namedItem("csrf_token"));
  const old = Object.assign(document.createElement("form"), { method: "post", hidden: true });
  for (const [name, value] of [...fields, ["do", "check"], ["csrf_token", token.value]]) {
    old.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  document.body.append(old);
  old.submit();
}

function offerWhatWasLeft() {
  const left = tabStorage.get(DRAFT);
  if (left?.page !== location.href) return;
  byId("unsaved").hidden = false;
  byId("resume").onclick = () => resume(left.fields);
  byId("forget").onclick = () => {
    forget();
    byId("unsaved").hidden = true;
  };
}

// A button's reply replaces every input, so nothing may be typed until it comes.
function holdStillForButtons() {
  let waiting = false;
  /** @type {string[]} */
  let opened = [];
  form.addEventListener("htmx:confirm", (event) => waiting && event.preventDefault());
  form.addEventListener("htmx:beforeRequest", ({ target }) => {
    if (target !== form) return;
    waiting = true;
    opened = [...form.querySelectorAll("details[id][open]")].map(({ id }) => id);
    byId("draft").inert = true;
  });
  form.addEventListener("htmx:afterSwap", () => {
    if (!waiting) return;
    for (const id of opened) byId(id).setAttribute("open", "");
    keep();
  });
  form.addEventListener("htmx:afterRequest", ({ target }) => {
    if (target === form) byId("draft").inert = waiting = false;
  });
}

/**
 * Replaces only the parts of the page that changed. That keeps a tap from being lost,
 * and spares an old phone the events that htmx would send for each of some hundreds of parts.
 * @param {Event} event
 */
function swapOnlyWhatChanged(event) {
  const { detail } = /** @type {CustomEvent<{shouldSwap: boolean, serverResponse: string}>} */ (event);
  if (!detail.shouldSwap) return;
  detail.shouldSwap = false;
  const reply = new DOMParser().parseFromString(detail.serverResponse, "text/html");
  for (const part of reply.querySelectorAll("[data-live]")) {
    const shown = document.getElementById(part.id);
    if (shown?.className === "") shown.removeAttribute("class"); // left behind by htmx
    const choices = part.getAttribute("data-choices");
    const isSame = choices === null ? shown?.isEqualNode(part) : choices === shown?.dataset.choices;
    if (!isSame) shown?.replaceWith(part);
  }
}

/**
 * Scrolls to a section as it opens or closes, which could otherwise leave it off the screen.
 * @param {Event} event
 */
function keepSectionInSight(event) {
  const section = /** @type {Element} */ (event.target).closest("summary")?.parentElement;
  if (!section?.matches(".section")) return;
  // Both at once, since a scroll that came a moment later could move what the next tap was aimed at.
  event.preventDefault();
  section.scrollIntoView({ block: section.toggleAttribute("open") ? "start" : "nearest" });
}

function setUp() {
  if ("posted" in form.dataset) keep();
  else offerWhatWasLeft();
  holdStillForButtons();
  byId("live").addEventListener("htmx:beforeSwap", swapOnlyWhatChanged);
  form.addEventListener("click", keepSectionInSight);
  addEventListener("htmx:load", () => form.classList.add("quick"), { once: true });
  form.addEventListener("input", (event) => {
    const target = /** @type {Element} */ (event.target);
    target.removeAttribute("aria-invalid");
    keep();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement) || !form.matches(".quick")) return;
    event.preventDefault();
    event.target.blur();
    /** @type {HTMLElement | null | undefined} */ (
      event.target.closest(".line")?.querySelector("[data-enter]")
    )?.click();
  });
}

// The pages that follow a save load this too.
if (form) setUp();
else forget();
