// The service worker, which keeps a copy of the whole site for use with no connection.
// The build puts SITE above this line: its `edition`, and its `files`.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (globalThis));
const home = worker.registration.scope;
const PREFIX = `deckodds ${home} `; // Two copies of the site may share a host.
const CACHE = PREFIX + SITE.edition;

// Some hosts redirect index.html to its folder, and a browser refuses a page that was redirected.
const addressOf = (file) => new URL(file, home).href.replace(/index\.html$/, "");
const addresses = new Set(SITE.files.map(addressOf));

async function keepAll() {
  // A file whose name has its checksum cannot be stale, so it is not downloaded a second time.
  const requestFor = (address) =>
    new Request(address, { cache: address.endsWith(".bin") ? "force-cache" : "no-cache" });
  await (await caches.open(CACHE)).addAll([...addresses].map(requestFor));
}

async function takeOver() {
  const isOld = (name) => name.startsWith(PREFIX) && name !== CACHE;
  await Promise.all((await caches.keys()).filter(isOld).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** A page of the last edition needs that edition's files, so this waits while another is open. */
async function replaceTheLastEdition() {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (pages.filter((page) => page.url.startsWith(home)).length <= 1) await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (event) => event.waitUntil(replaceTheLastEdition()));
worker.addEventListener("fetch", (event) => {
  const address = addressOf(event.request.url.replace(/[?#].*/, ""));
  if (event.request.method !== "GET" || !addresses.has(address)) return;
  const kept = caches.match(address, { cacheName: CACHE });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
