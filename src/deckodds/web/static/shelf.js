// The decks kept in this browser. Each is one item of localStorage, so that two tabs cannot
// overwrite each other's decks: `deckodds.deck.ID` holds {version, time, deck}.

import { restoredDeck } from "./defaults.js";
import { deckOfVersion1 } from "./migrations.js";
import { warn } from "./notice.js";

const VERSION = 2;
const PREFIX = "deckodds.deck.";

/** @typedef {ReturnType<typeof import("./defaults.js").blankDeck>} Deck */

/** @type {Deck[] | null} */
let listed = null;

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

// An item that is damaged, or from a later release, is passed over and left as it is.
function read(key) {
  try {
    const { version, time, deck } = JSON.parse(localStorage.getItem(key) ?? "");
    if (version !== 1 && version !== VERSION) return [];
    return [{ time, deck: restoredDeck(version === 1 ? deckOfVersion1(deck) : deck) }];
  } catch {
    return [];
  }
}

function keys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return []; // The browser allows this site no storage.
  }
}

/** The kept decks, the last one changed first. Clone one before changing it. */
export function keptDecks() {
  listed ??= keys()
    .flatMap(read)
    .sort((one, other) => other.time - one.time)
    .map((item) => item.deck);
  return listed;
}

export const keptDeck = (id) => keptDecks().find((deck) => deck.id === id);

/** A deck as it is stored now, even if this tab has not yet heard of a change. */
export const storedDeck = (id) => read(PREFIX + id)[0]?.deck;

/** Whether the browser took it. @param {Deck} deck */
export function keep(deck) {
  listed = null;
  try {
    localStorage.setItem(
      PREFIX + deck.id,
      JSON.stringify({ version: VERSION, time: Date.now(), deck }),
    );
    return true;
  } catch {
    warn("This browser has no room to keep the deck. Copy its link, or delete another deck.");
    return false;
  }
}

export function discard(id) {
  if (keptDeck(id)) localStorage.removeItem(PREFIX + id);
  listed = null;
}

/** `react` is called when another tab may have changed a deck. */
export function onShelfChange(react) {
  const hear = () => {
    listed = null;
    react();
  };
  addEventListener("storage", hear);
  addEventListener("pageshow", (event) => event.persisted && hear()); // It heard nothing meanwhile.
}
