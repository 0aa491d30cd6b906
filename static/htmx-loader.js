// htmx is fetched only after the page has loaded, so that a CDN that hangs holds nothing up.
const { htmx: source, integrity } = /** @type {HTMLElement} */ (document.querySelector("script[data-htmx]")).dataset;

const config = document.createElement("meta");
config.name = "htmx-config";
config.content = JSON.stringify({
  allowEval: false,
  allowScriptTags: false,
  includeIndicatorStyles: false,
  historyCacheSize: 0,
  refreshOnHistoryMiss: true,
  timeout: 10000,
  responseHandling: [
    { code: "(2..|409|422)", swap: true },
    { code: "...", swap: false, error: true },
  ],
});

function load() {
  const script = Object.assign(document.createElement("script"), { src: source, integrity, crossOrigin: "anonymous" });
  document.head.append(config, script);
}

/** @param {string} message */
function complain(message) {
  document.getElementById("trouble")?.remove();
  if (!message) return;
  const note = Object.assign(document.createElement("p"), {
    id: "trouble",
    className: "note bad",
    textContent: message,
  });
  note.setAttribute("role", "alert");
  document.querySelector("footer")?.prepend(note);
}

for (const event of ["htmx:sendError", "htmx:timeout"]) {
  addEventListener(event, () => complain("No connection. What you entered is still here: try again."));
}
addEventListener("htmx:responseError", (event) => {
  const { detail } = /** @type {CustomEvent<{xhr: XMLHttpRequest}>} */ (event);
  const page = new DOMParser().parseFromString(detail.xhr.responseText, "text/html");
  complain(page.querySelector(".lede")?.textContent || "That didn’t work. Try again.");
});
addEventListener("htmx:beforeRequest", () => complain(""));

if (document.readyState === "complete") load();
else addEventListener("load", load);
