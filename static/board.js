// Keeps the scoreboard up to date, and follows the table to its next game.
const POLL_MS = 1500;
const TIMEOUT_MS = 8000;
const board = /** @type {HTMLElement} */ (document.getElementById("board"));
const trouble = /** @type {HTMLElement} */ (document.getElementById("trouble"));
let { version, next } = board.dataset;
let failures = 0;

async function poll() {
  if (next) return location.replace(next);
  const controller = new AbortController();
  const timeout = setTimeout(() => controller.abort(), TIMEOUT_MS);
  let said = "";
  try {
    const options = { headers: { Accept: "application/json" }, signal: controller.signal };
    const news = await (await fetch(`${board.dataset.news}?board&version=${version}`, options)).json();
    if (news.html) [board.innerHTML, version, next] = [news.html, news.version, news.next];
    [said, failures] = [news.error ?? "", 0];
  } catch {
    failures += 1;
    if (failures > 1) said = "No connection, so these scores may be old.";
  }
  clearTimeout(timeout);
  if (trouble.textContent !== said) trouble.textContent = said;
  trouble.hidden = !said;
  setTimeout(poll, next ? 0 : POLL_MS);
}

// Some browsers grant a wake lock only in a tap, and all release it when the page is hidden.
const keepAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", keepAwake);
addEventListener("click", keepAwake);
keepAwake();
poll();
