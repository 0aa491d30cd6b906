// Uploads and downloads files in ways that work on an iPhone and in the pocket edition.
import { download, isHomeScreenApp, say } from "./share.js";

/** @typedef {{ file: File, headers: Headers, link: HTMLAnchorElement }} Fetched */

const FILE_PATHS = /(\.json|\.csv|\/file)$/;
const MOST_TO_READ = 32 * 1024 * 1024; // every form refuses a larger file
const IS_POCKET = Boolean(document.querySelector("script[data-site]"));
let isResubmitting = false;

/** Sends a form's files from memory. iOS 26.5 to 26.7 sends an empty form if a file is on disk (WebKit bug 319985).
 * @param {SubmitEvent} event */
async function submitFromMemory(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const fields = [...form.querySelectorAll("input")].filter(({ files }) => files?.[0] && files[0].size < MOST_TO_READ);
  if (isResubmitting || !fields.length || !form.requestSubmit) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  try {
    for (const field of fields) {
      const inMemory = new DataTransfer();
      for (const file of [...(field.files ?? [])]) {
        inMemory.items.add(new File([await file.arrayBuffer()], file.name, { type: file.type }));
      }
      field.files = inMemory.files;
    }
  } catch {
    return say("That file couldn’t be read. Choose it again.");
  }
  // A form ignores a new submit until the first one's event is over.
  setTimeout(() => {
    isResubmitting = true;
    form.requestSubmit(event.submitter);
    isResubmitting = false;
  });
}

/** Fetches a link's file, and hands it to the share sheet or the downloads. @param {HTMLAnchorElement} link */
async function followFileLink(link) {
  if (link.hasAttribute("aria-busy")) return;
  link.setAttribute("aria-busy", "true");
  document.body.classList.add("leaving");
  const fetched = await fetchFile(link).catch(() => undefined);
  document.body.classList.remove("leaving");
  if (fetched) await handOver(fetched);
  else location.assign(link.href); // the page says what went wrong
  link.removeAttribute("aria-busy");
}

/** @param {HTMLAnchorElement} link @returns {Promise<Fetched | undefined>} */
async function fetchFile(link) {
  const reply = await fetch(link.href);
  const [disposition, blob] = [reply.headers.get("Content-Disposition") ?? "", await reply.blob()];
  const [, name] = disposition.match(/filename\*=UTF-8''([^;]+)/) ?? disposition.match(/filename="?([^";]+)/) ?? [];
  if (!reply.ok || !name) return undefined;
  const file = new File([blob], decodeURIComponent(name), { type: blob.type.split(";")[0] });
  return { file, headers: reply.headers, link };
}

/** @param {Fetched} fetched */
async function handOver(fetched, isSecondTap = false) {
  const { file, headers, link } = fetched;
  const outcome = isHomeScreenApp() || "send" in link.dataset ? await share(file) : "unable";
  if (outcome === "cancelled") return;
  if (outcome === "shared") return recordCopy(fetched);
  if (outcome === "too late" && !isSecondTap) {
    return say("The file is ready.", ["Send it", () => handOver(fetched, true)]);
  }
  if (isHomeScreenApp()) return say("The share sheet didn’t open, so nothing was saved. Try again.");
  download(file);
  // A page can't see whether a download was allowed, or saved.
  if (headers.has("X-When-Sent")) say("Did the copy download?", ["Yes, I have it", () => recordCopy(fetched)]);
}

/** @param {File} file */
async function share(file) {
  // Android's share sheet takes text, but not JSON. Importing ignores a file's extension.
  const asText = new File([file], file.name.replace(/\.json$/, ".txt"), { type: "text/plain" });
  const files = [file.name.endsWith(".json") ? asText : file];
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

/** Tells the pocket edition that its archive was saved outside the app. @param {Fetched} fetched */
async function recordCopy({ headers }) {
  const url = headers.get("X-When-Sent");
  if (!url) return;
  await fetch(url, { method: "POST", headers: { "X-CSRFToken": headers.get("X-CSRFToken") ?? "" } });
  say("The copy is made. Keep it somewhere other than this phone.");
  dispatchEvent(new Event("copy-sent"));
}

addEventListener("submit", submitFromMemory, true);

// Some browsers can't download from a service worker. A server's links are left alone if there is no share sheet.
if (IS_POCKET || (isHomeScreenApp() && "share" in navigator)) {
  document.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a[href]");
    if (!(link instanceof HTMLAnchorElement) || !link.href.startsWith(`${location.origin}/`)) return;
    if (event.defaultPrevented || !(link.hasAttribute("download") || FILE_PATHS.test(link.pathname))) return;
    event.preventDefault();
    followFileLink(link);
  });
}
