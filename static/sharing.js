// Shows the Copy, Share and Print buttons where they can work.
const link = /** @type {HTMLInputElement} */ (document.getElementById("link")); // absent from pages that only print

/**
 * @param {string} selector
 * @param {() => void} act
 */
function offer(selector, act) {
  const control = document.querySelector(selector);
  if (!control) return;
  control.removeAttribute("hidden");
  control.addEventListener("click", act);
}

function select() {
  link.focus();
  link.setSelectionRange(0, link.value.length);
}

async function copy() {
  let copied = true;
  try {
    await navigator.clipboard.writeText(link.value);
  } catch {
    // Plain http has no clipboard API.
    select();
    copied = document.execCommand("copy");
  }
  const said = copied ? "Copied. Paste it into a message." : "Press and hold the link to copy it.";
  const status = /** @type {HTMLElement} */ (document.getElementById("link-said"));
  status.textContent = said;
}

link?.addEventListener("click", select);
if ("share" in navigator) offer("[data-share]", () => navigator.share({ url: link.value }).catch(() => {}));
offer("[data-copy]", copy);
offer("[data-print]", () => print());
