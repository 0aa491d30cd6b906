// Reopens the last table and its rule book offline. The network is tried first.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = `table-${new URL(location.href).searchParams.get("v")}`;
const SLOW_MS = 4000;
const home = worker.registration.scope;
const LAST = `${home}last-table`;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (event) => event.waitUntil(save(event.data).catch(() => {})));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(event));
  else if (request.url.startsWith(`${home}static/`)) {
    event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request)));
  }
});

async function takeOver() {
  for (const name of await caches.keys()) if (name.startsWith("table-") && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {Cache} cache */
async function lastTable(cache) {
  return (await cache.match(LAST))?.json() ?? {};
}

/** @param {{ table: string, book: string, rules: string, later: string[] }} wanted */
async function save(wanted) {
  const cache = await caches.open(CACHE);
  const last = await lastTable(cache);
  if (last.table === wanted.table && last.rules === wanted.rules) return;
  const files = new Set(wanted.later);
  for (const url of [wanted.table, wanted.book]) {
    const response = await fetch(url);
    if (!response.ok) return;
    for (const [, path] of (await response.clone().text()).matchAll(/="([^"]*\/static\/[^"]+)"/g)) files.add(path);
    await cache.put(url, response);
  }
  await cache.addAll([...files]);
  await cache.put(LAST, new Response(JSON.stringify(wanted)));
  if (last.table && last.table !== wanted.table) await Promise.all([cache.delete(last.table), cache.delete(last.book)]);
}

/** @param {FetchEvent} event @returns {Promise<Response>} */
async function page(event) {
  const cache = await caches.open(CACHE);
  const last = await lastTable(cache);
  const { origin, pathname, search } = new URL(event.request.url);
  const url = origin + pathname;
  const kept =
    url === home ? last.table && Response.redirect(last.table) : await cache.match(url, { ignoreVary: true });
  const fresh = fetch(event.request);
  if (!kept) return fresh;
  const checked = fresh.then((response) => {
    if (response.status >= 500) return kept;
    // Clear the cache of a phone that has lost access.
    if (response.status === 404) event.waitUntil(caches.delete(CACHE));
    else if (response.ok && !search && url !== home) event.waitUntil(cache.put(url, response.clone()));
    return response;
  });
  return Promise.race([checked.catch(() => kept), new Promise((resolve) => setTimeout(resolve, SLOW_MS, kept))]);
}
