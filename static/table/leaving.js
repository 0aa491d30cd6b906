// Checks the connection before leaving the page, since the browser's error page would stop the scoring.
/** @import { Page } from "./main.js" */
import { tapped } from "./dom.js";
import { notify } from "./notices.js";
import { outbox } from "./outbox.js";

/** @param {Page} page @param {string} url @param {string} label @param {() => void} go */
async function ifReachable(page, url, label, go) {
  document.body.classList.add("leaving");
  const isKept = navigator.serviceWorker?.controller && (await caches.match(url.split("#")[0], { ignoreVary: true }));
  const reached =
    isKept || (await page.sync.request(`${page.urls.news}?version=${page.now.state.version}`, null)).status;
  document.body.classList.remove("leaving");
  if (!reached) notify(`“${label.trim()}” needs a connection. You can go on scoring here.`);
  else if (outbox.isSafe()) go();
  // An iPhone has no `beforeunload` to ask this.
  else notify("Some entries are not saved yet, and leaving would lose them.", ["Leave", go]);
}

/** @param {Page} page */
export function guardWaysOut(page) {
  addEventListener("click", (event) => {
    const link = tapped(event, "a[href]");
    if (!(link instanceof HTMLAnchorElement) || event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    ifReachable(page, link.href, link.textContent ?? "", () => location.assign(link.href));
  });
  addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.dataset.tried) return;
    event.preventDefault();
    const button = /** @type {HTMLElement} */ (form.querySelector("button"));
    ifReachable(page, form.action, button.textContent ?? "", () => {
      // A redraw may have removed the form, and a detached form can't be sent.
      if (!form.isConnected) document.body.appendChild(form).hidden = true;
      form.dataset.tried = "yes";
      button.click();
      delete form.dataset.tried;
    });
  });
}
