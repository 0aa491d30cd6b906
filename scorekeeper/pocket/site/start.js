// Installs the service worker on the first visit, and shows the progress.
// The page starts by saying that the browser is too old, so that stays if the browser can't run this script.
/** @type {Record<string, string[]>} */
const TROUBLES = {
  insecure: ["This link must begin with https", "A browser keeps an app on the phone only from a secure address."],
  download: ["The download stopped", "Check the signal, and try again. It goes on from where it stopped."],
  full: ["This phone is out of room", "It needs about 50 MB. Make some room, and try again."],
  refused: [
    "This browser won’t keep your games",
    "Open this link in an ordinary window, not a private one, and let it keep cookies and site data.",
  ],
  fault: [
    "It couldn’t start",
    "Close other tabs and apps, and try again. If that fails, tell whoever gave you the link.",
  ],
};
const DOWNLOAD_SHARE = 0.6;
const FAULT_REPORT_MS = 500;
const one = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
// Only an iPhone or iPad has `standalone` and a touch screen.
const IS_IPHONE = "standalone" in navigator && navigator.maxTouchPoints > 0;
let installing = false;
let said = "";

/** @param {string} id */
function show(id) {
  for (const step of document.querySelectorAll(".step")) step.toggleAttribute("hidden", step.id !== id);
}

/** @param {string} kind */
function fail(kind) {
  installing = false;
  if (kind === "unsupported") return show(kind);
  [one("#trouble h2").textContent, one("#trouble p").textContent] = TROUBLES[kind];
  one("#again").hidden = kind === "insecure";
  show("trouble");
}

/** @param {{ data: { trouble?: string, got?: number, of?: number, ready?: number } }} message */
function hear({ data: { trouble, got = 0, of, ready = 0 } }) {
  if (trouble) {
    said = trouble;
    return;
  }
  const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);
  const doing = of ? "Downloading" : "Getting ready";
  if (one("#doing").textContent !== doing) one("#doing").textContent = doing;
  one("#amount").textContent = of ? `${megabytes(got)} of ${megabytes(of)} MB` : "The download is done.";
  const share = of ? (DOWNLOAD_SHARE * got) / of : DOWNLOAD_SHARE + (1 - DOWNLOAD_SHARE) * ready;
  one("progress").setAttribute("value", String(share));
}

async function install() {
  if (installing) return;
  [installing, said] = [true, ""];
  show("working");
  navigator.storage?.persist?.().catch(() => {});
  // The address without its last slash is outside the worker's scope. Fetch it, so the browser caches the redirect.
  if (location.pathname.length > 1) fetch(location.pathname.replace(/\/[^/]*$/, "")).catch(() => {});
  let knowsModules = false;
  try {
    const {
      installing: fresh,
      waiting,
      active,
    } = await navigator.serviceWorker.register("worker.js", {
      get type() {
        knowsModules = true;
        return /** @type {const} */ ("module");
      },
    });
    const worker = /** @type {ServiceWorker} */ (active ?? waiting ?? fresh);
    const follow = () => {
      if (worker.state === "activated") finish();
      // The worker's report of what went wrong may arrive after this event.
      else if (worker.state === "redundant") setTimeout(() => fail(said || "download"), FAULT_REPORT_MS);
    };
    worker.addEventListener("statechange", follow);
    follow();
  } catch (error) {
    const { name, message } = /** @type {Error} */ (error);
    if (!knowsModules || /evaluation|SyntaxError/.test(message)) fail("unsupported");
    else fail(name === "TypeError" ? "download" : name === "QuotaExceededError" ? "full" : "refused");
  }
}

/** Opens the app, unless its games might be erased and an icon on the Home screen could prevent that. */
async function finish() {
  const hasIcon = matchMedia("(display-mode: standalone)").matches;
  // On an iPhone, the icon was already offered before the download.
  if (IS_IPHONE || hasIcon || (await navigator.storage?.persisted?.().catch(() => false))) openApp();
  else show("add-icon");
}

/** Puts a button in place of the instructions, where the browser can add the icon itself. @param {any} offer */
function offerIcon(offer) {
  offer.preventDefault();
  [one("#add").hidden, one("#add-by-menu").hidden] = [false, true];
  one("#add").onclick = () => {
    [one("#add").hidden, one("#add-by-menu").hidden] = [true, false]; // an offer works only once
    offer.prompt();
  };
}

async function iconAdded() {
  await navigator.storage?.persist?.().catch(() => {});
  if (!one("#add-icon").hidden) openApp();
}

function openApp() {
  sessionStorage.setItem("just-installed", "yes");
  location.reload();
}

function begin() {
  if (!isSecureContext) return fail("insecure");
  const needs = ["WebAssembly", "DecompressionStream", "BroadcastChannel", "indexedDB", "caches"];
  if (!("serviceWorker" in navigator && "locks" in navigator && needs.every((need) => need in self))) return;
  new BroadcastChannel(new URL(".", location.href).href).addEventListener("message", hear);
  for (const button of ["#anyway", "#again"]) one(button).addEventListener("click", install);
  one("#skip").addEventListener("click", openApp);
  addEventListener("beforeinstallprompt", offerIcon);
  addEventListener("appinstalled", iconAdded);
  addEventListener("online", () => one("#trouble").hidden || install());
  // An iPhone's Home Screen has storage of its own, so a game begun in Safari would not be there.
  if (IS_IPHONE && !Reflect.get(navigator, "standalone")) show("home-screen");
  else install();
}

addEventListener("DOMContentLoaded", begin);
