// Navigation, and keeping the address, the controls and the answer in step with the state.

import { readDeck } from "./deck.js";
import { button, fill, h } from "./dom.js";
import { decode, encode } from "./link.js";
import { forget, markStale, request } from "./result.js";
import { act, onChange, restore, state } from "./state.js";
import { ask } from "./views/ask.js";
import * as bridge from "./views/bridge.js";
import { cards } from "./views/cards.js";
import * as decide from "./views/decide.js";
import { game } from "./views/game.js";
import { mana } from "./views/mana.js";
import { opening } from "./views/opening.js";
import * as poker from "./views/poker.js";

const DECK_VIEWS = [cards, ask, game, decide.mulligan, mana, decide.tune, decide.compare, decide.luck];
const SECTIONS = {
  "Opening hand": [opening],
  Deck: DECK_VIEWS,
  Poker: [poker.equity, poker.outs, poker.frequencies, poker.discard],
  Bridge: [bridge.tables, bridge.splits, bridge.odds, bridge.deals],
};
const SAVE_PAUSE = 300; // Browsers limit how often the address may change.

const byId = (id) => document.getElementById(id);
const currentView = () => Object.values(SECTIONS).flat().find((view) => view.id === state.view) ?? opening;
const lastInSection = new Map();
let saving = 0;

function tabs(entries) {
  return entries.map(([title, view, isCurrent]) => {
    const open = act(() => (state.view = view.id));
    return button(title, open, { "aria-current": isCurrent && "page" });
  });
}

function draw(view) {
  const siblings = Object.values(SECTIONS).find((views) => views.includes(view));
  lastInSection.set(siblings, view);
  fill(byId("sections"), tabs(Object.entries(SECTIONS).map(([title, views]) => [title, lastInSection.get(views) ?? views[0], views === siblings])));
  fill(byId("views"), tabs(siblings.map((each) => [each.title, each, each === view])));
  byId("views").hidden = siblings.length < 2;
  document.title = `${view.title} · deckodds`;
  const scrolled = byId("controls").querySelector("[data-scroll]")?.scrollTop;
  fill(byId("controls"), h("div", {}, h("h2", {}, view.title), h("p.soft", {}, view.about)), view.controls());
  byId("controls").querySelector("[data-scroll]")?.scrollTo(0, scrolled);
  forget(); // New controls have not been told of a refusal.
}

async function update(redraw) {
  const view = currentView();
  markStale();
  if (redraw) draw(view);
  if (DECK_VIEWS.includes(view) && (await readDeck()) && view === currentView()) {
    if (view.onDeck) view.onDeck();
    else draw(view);
  }
  if (view === currentView()) request(view);
}

async function save() {
  const mine = ++saving;
  const fragment = await encode(state);
  if (mine === saving) history.replaceState(null, "", fragment);
}

async function open() {
  const notice = byId("notice");
  notice.hidden = true;
  try {
    restore(location.hash ? await decode(location.hash) : {});
    await update(true);
  } catch (error) {
    fill(notice, error instanceof TypeError ? "This link is damaged, so the page shows its defaults." : error.message);
    notice.hidden = false;
    restore({});
    await update(true);
  }
}

let pause;
onChange((redraw) => {
  update(redraw);
  if (!pause) save();
  clearTimeout(pause);
  pause = setTimeout(() => ((pause = null), save()), SAVE_PAUSE);
});
byId("share").addEventListener("click", async ({ target }) => {
  await save();
  const copied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
  fill(target, copied ? "Copied" : "Copy it from the address bar");
  setTimeout(() => fill(target, "Copy link"), 2000);
});
addEventListener("hashchange", open);
open();
