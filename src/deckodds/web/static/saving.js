// Keeps the address, the browser's history and the shelf in step with the state.

import { decode, encode } from "./link.js";
import { warn } from "./notice.js";
import { keep, keptDeck, keptDecks, newId } from "./shelf.js";
import { change, show, state } from "./state.js";

const ADDRESS_PAUSE = 250; // Milliseconds. Browsers limit how often the address may change.

let savedDeck = "";
let timer = 0;
let writes = 0;

/** Resolves once the address holds the state. */
export async function writeAddress() {
  writes += 1;
  const mine = writes;
  const fragment = await encode(state);
  if (mine === writes) history.replaceState({ view: state.view }, "", fragment);
}

/** Call this after each change. */
export function save() {
  const deck = JSON.stringify(state.deck);
  if (deck !== savedDeck) keep(state.deck);
  savedDeck = deck;
  if (history.state && history.state.view !== state.view) {
    history.pushState({ view: state.view }, "");
    scrollTo(0, 0);
  }
  if (!timer) writeAddress();
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = 0;
    writeAddress();
  }, ADDRESS_PAUSE);
}

// A link's deck is kept only once it is changed, and never in place of another version of itself.
function adopted(deck, isReload) {
  const own = keptDeck(deck.id);
  if (own && (isReload || JSON.stringify(own) === JSON.stringify(deck)))
    return structuredClone(own);
  return { ...deck, id: newId() };
}

async function linked(isReload = false) {
  try {
    const found = await decode(location.hash);
    const deck = adopted(found.deck, isReload);
    savedDeck = JSON.stringify(deck);
    return { ...found, deck };
  } catch (error) {
    warn(/** @type {Error} */ (error).message);
    return {};
  }
}

/** Sets the state from the address, or else takes up the last deck. */
export async function start() {
  state.deck = structuredClone(keptDecks()[0] ?? { ...state.deck, id: newId() });
  savedDeck = JSON.stringify(state.deck);
  // A reload that comes while the address is being written loses the entry's state.
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const isReload = Boolean(history.state) || visit?.type === "reload";
  if (location.hash) Object.assign(state, await linked(isReload));
  history.replaceState({ view: state.view }, "");
}

// Back and Forward change the tool, and leave the work alone. An entry with no state of ours is a
// link that was pasted into the address bar.
addEventListener("popstate", async (event) => {
  if (event.state) return show(event.state.view);
  const found = location.hash ? await linked() : {};
  history.replaceState({ view: found.view ?? state.view }, "");
  change(() => Object.assign(state, found));
});
