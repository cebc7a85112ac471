// Having the browser keep a static site, and its newer editions, for use with no connection.

import { tell } from "../notice.js";

let hasAsked = false;

/** Browsers allow this only on https, and on the user's own machine. Elsewhere it does nothing. */
export async function keepForOffline() {
  if (hasAsked) return;
  hasAsked = true;
  const registration = await navigator.serviceWorker?.register("offline.js").catch(() => null);
  if (!registration || !navigator.serviceWorker.controller) return;
  const announce = () => {
    if (registration.waiting) tell("A newer deckodds is ready. Reload to use it.");
    registration.installing?.addEventListener("statechange", announce);
  };
  announce();
  registration.addEventListener("updatefound", announce);
}

/** Call this as the page opens, before anything has been typed. */
export async function useTheNewestEdition() {
  const registration = await navigator.serviceWorker?.getRegistration().catch(() => null);
  if (!registration?.waiting) return;
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  registration.waiting.postMessage("replace the last edition");
}
