// The service worker, which keeps a copy of the whole site for use with no connection.
// The build puts SITE above this line: its `edition`, and its `files`.
//
// A browser lets a new service worker take over only once the site's tabs are all closed. So each
// one serves the newest edition that is kept, which may be that of the worker waiting behind it.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (globalThis));
const home = worker.registration.scope;
const PREFIX = `deckodds ${home} `; // Two copies of the site may share a host.
const CACHE = PREFIX + SITE.edition;

// Some hosts redirect index.html to its folder, and a browser refuses a page that was redirected.
const addressOf = (file) => new URL(file, home).href.replace(/(index\.html)?([?#].*)?$/, "");

/** The names of the caches, from the oldest. Each is empty until it has its whole edition. */
const editions = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

async function keepAll() {
  // A file whose name has its checksum cannot be stale, so it is not downloaded a second time.
  const requestFor = (file) =>
    new Request(addressOf(file), { cache: file.endsWith(".bin") ? "force-cache" : "no-cache" });
  await caches.delete(CACHE); // An edition that is published again becomes the newest.
  await (await caches.open(CACHE)).addAll(SITE.files.map(requestFor));
}

async function takeOver() {
  const names = await editions();
  const older = names.slice(0, Math.max(0, names.indexOf(CACHE)));
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** An open page of an older edition still finds its engine, whose files have other names. */
async function newest(request) {
  for (const cacheName of (await editions()).reverse()) {
    const kept = await caches.match(addressOf(request.url), { cacheName, ignoreVary: true });
    if (kept) return kept;
  }
  return fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(home)) event.respondWith(newest(event.request));
});
