// Tells the page what only the browser knows about the safety of its games. pocket.css shows or hides things by it.
const root = document.documentElement;
// Only an iPhone or iPad has `standalone` and a touch screen.
const IS_SAFARI_TAB = "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0;
const IS_INSTALLED = matchMedia("(display-mode: standalone)").matches || Reflect.get(navigator, "standalone") === true;

/** Asks whether the browser has promised to keep the games. A Safari tab loses them after a week, even so. */
async function checkStorage() {
  // Firefox puts a question to the user each time that it is asked for the promise, so most pages only look.
  const mayAsk = IS_INSTALLED || document.getElementById("may-be-erased");
  const isPromised = await navigator.storage?.persisted?.().catch(() => false);
  root.classList.toggle("may-be-erased", IS_SAFARI_TAB || !isPromised);
  if (!isPromised && mayAsk && (await navigator.storage?.persist?.().catch(() => false))) {
    root.classList.toggle("may-be-erased", IS_SAFARI_TAB);
  }
}

/** Shows whether entries wait in the table's outbox, since a copy would not include them. @param {string} site */
function checkOutbox(site) {
  // Other sites on this host name share localStorage.
  const isOurs = (/** @type {string} */ entry) => JSON.parse(entry).url.startsWith(`${site}/games/`);
  const waits = Object.entries(localStorage).some(([key, entry]) => key.startsWith("entry:") && isOurs(entry));
  root.classList.toggle("outbox-empty", !waits);
  root.classList.toggle("outbox-waits", waits);
}

/** Redraws the status of the last copy in place, since reloading the page would interrupt a download. */
async function redrawCopy() {
  if (!document.getElementById("copy")) return;
  const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  document.getElementById("copy")?.replaceWith(page.getElementById("copy") ?? "");
}

/** @param {string} site the path that the app is under, with no last slash */
export function watchOverGames(site) {
  root.classList.add(IS_SAFARI_TAB ? "in-safari-tab" : IS_INSTALLED ? "installed" : "in-tab");
  checkStorage();
  addEventListener("appinstalled", checkStorage);
  addEventListener("copy-sent", () => {
    document.querySelector(".send-copy")?.remove();
    redrawCopy();
  });
  if (!document.getElementById("copy")) return;
  checkOutbox(site);
  // This event also fires on going Back to the page. More may have been scored meanwhile.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    checkOutbox(site);
    redrawCopy();
  });
}
