// Having the browser keep a static site, and its newer editions, for use with no connection.
// Browsers allow this only on https, and on the user's own machine. Elsewhere it does nothing.

import { tell } from "../notice.js";

let hasAsked = false;

export function keepForOffline() {
  if (!hasAsked) navigator.serviceWorker?.register("offline.js").catch(() => null);
  hasAsked = true;
}

/** The browser looks for a newer edition on each visit, and downloads it in the background. */
export async function announceNewEditions() {
  const registration = await navigator.serviceWorker?.getRegistration().catch(() => null);
  if (!registration?.active || registration.scope !== new URL(".", location.href).href) return;
  const watch = () => {
    const arriving = registration.installing;
    arriving?.addEventListener("statechange", () => {
      if (arriving.state === "installed") tell("A newer deckodds is ready. Reload to use it.");
    });
  };
  watch();
  registration.addEventListener("updatefound", watch);
}
