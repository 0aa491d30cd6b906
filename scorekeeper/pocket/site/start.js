// The first visit: it installs the worker, and shows how that is going.
// A browser too old to read this never hides the section that says so.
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
      if (worker.state === "activated") openApp();
      // Its last word may come after this.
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
  addEventListener("online", () => one("#trouble").hidden || install());
  // An iPhone's Home Screen has storage of its own, so a game begun in Safari would not be there.
  if ("standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0) show("home-screen");
  else install();
}

addEventListener("DOMContentLoaded", begin);
