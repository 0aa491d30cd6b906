// Getting a file off the phone. It is fetched first, since not every browser will download what a worker answers.

/** @typedef {{ file: File, headers: Headers }} Made */

/** Files that wait for a second tap. @type {WeakMap<HTMLElement, Made>} */
const waiting = new WeakMap();

/** @param {HTMLAnchorElement} link */
export async function handOver(link) {
  if (link.hasAttribute("aria-busy")) return;
  link.setAttribute("aria-busy", "true");
  try {
    const isSecondTap = waiting.has(link);
    const made = waiting.get(link) ?? (await make(link));
    waiting.delete(link);
    if (!made) return location.assign(link.href); // the page says what went wrong
    const outcome = "send" in link.dataset ? await share(made.file) : "unable";
    if (outcome === "too late" && !isSecondTap) {
      waiting.set(link, made);
      link.textContent = "The copy is ready: send it";
    } else if (outcome !== "cancelled") {
      if (outcome !== "shared") download(made.file);
      await noteSent(made, link, outcome === "shared" ? "The copy has been sent." : "The copy is in your downloads.");
    }
  } finally {
    link.removeAttribute("aria-busy");
  }
}

/** @param {HTMLAnchorElement} link @returns {Promise<Made | undefined>} */
async function make(link) {
  document.body.classList.add("leaving");
  try {
    const reply = await fetch(link.href);
    const [said, blob] = [reply.headers.get("Content-Disposition") ?? "", await reply.blob()];
    const [, name] = said.match(/filename\*=UTF-8''([^;]+)/) ?? said.match(/filename="?([^";]+)/) ?? [];
    if (!reply.ok || !name) return undefined;
    return { file: new File([blob], decodeURIComponent(name), { type: blob.type }), headers: reply.headers };
  } catch {
    return undefined;
  } finally {
    document.body.classList.remove("leaving");
  }
}

/** @param {File} file */
async function share(file) {
  // Android's share sheet takes text, but not JSON. The importer goes by what a file holds.
  const files = [new File([file], file.name.replace(/\.json$/, ".txt"), { type: "text/plain" })];
  if (!navigator.canShare?.({ files })) return "unable";
  try {
    await navigator.share({ files });
    return "shared";
  } catch (error) {
    // A share sheet opens only soon after a tap, and a long history takes a while to write.
    const { name } = /** @type {Error} */ (error);
    return name === "AbortError" ? "cancelled" : name === "NotAllowedError" ? "too late" : "unable";
  }
}

/** @param {File} file */
function download(file) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
}

/** @param {Made} made @param {HTMLElement} link @param {string} words */
async function noteSent({ headers }, link, words) {
  const url = headers.get("X-When-Sent");
  if (url) await fetch(url, { method: "POST", headers: { "X-CSRFToken": headers.get("X-CSRFToken") ?? "" } });
  const box = link.closest(".fact");
  if (!box) return;
  // Not by a reload, which would break off the download.
  box.classList.remove("due");
  box.querySelector("h2")?.replaceChildren("Your last copy has every game");
  box.querySelector("p")?.setAttribute("role", "status");
  box.querySelector("p")?.replaceChildren(`${words} Keep it somewhere other than this phone.`);
  link.classList.remove("go");
  link.textContent = "Send a copy";
}
