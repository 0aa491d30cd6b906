// The few answers that the worker must give without Python.
import { ROOT } from "./common.js";

/** @param {number} status @param {string} title @param {string} main */
function page(status, title, main) {
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>${title}</title>
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<link rel="stylesheet" href="${ROOT}static/now/style.css"><link rel="stylesheet" href="${ROOT}static/now/pocket/pocket.css">
<header class="felt"><div class="bar">Rummy</div><h1>${title}</h1></header><main>${main}</main>`;
  return new Response(html, { status, headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/** Makes a page that reloads itself, and so stays on the screen until Python has answered. */
export const opening = () =>
  page(
    200,
    "Opening…",
    `<progress aria-label="Opening"></progress>
<script>onload = () => requestAnimationFrame(() => setTimeout(() => location.reload()))</script>`,
  );

/** Makes an error as JSON or as a page, as the app's own errors are. @param {Request} request @param {number} status @param {string} error */
export function trouble(request, status, error) {
  if (request.headers.get("Accept") === "application/json") return new Response(JSON.stringify({ error }), { status });
  const again = '<button class="b go" onclick="location.reload()">Try again</button>';
  return page(status, "Not just now", `<p class="lede">${error}</p>${again}`);
}
