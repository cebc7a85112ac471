// The one deck that the deck tools share, and what the server read from it.

import { call } from "./client.js";
import { button, h } from "./dom.js";
import { placed, typed } from "./question.js";
import { questionBuilder } from "./rows.js";
import { changed, keep, setup, state } from "./state.js";

keep("deck", { text: setup.examples.burn, game: "", size: "", commander: "", tags: [], second: false });
keep("goal", { text: "land >= 2 by turn 2 and creature >= 1 by turn 2" });

export const GAMES = {
  magic: "Magic",
  commander: "Commander",
  yugioh: "Yu-Gi-Oh!",
  pokemon: "Pokémon",
  hearthstone: "Hearthstone",
  lorcana: "Lorcana",
  onepiece: "One Piece",
};

export const asCards = (names) => names.map((name) => `name:${name}`).join("; ");

export function deckOptions() {
  const { text, game, size, commander, tags } = state.deck;
  const tag = tags.filter(([, names]) => names.length).map(([name, names]) => `${name}=${asCards(names)}`);
  return { deck: text, game, size, commander, tag };
}

export function withGoal(command, key, options) {
  if (!state.goal.text.trim()) return { hint: "Add a row, or type a question." };
  const { second } = state.deck;
  const goal = second ? placed(state.goal.text) : state.goal.text;
  return { command, body: { ...deckOptions(), [key]: goal, on_the_draw: second, ...options } };
}

let read = { key: null, data: null };

// What `deckodds deck` says of the deck; null if it is refused.
export const deckData = () => read.data;

// Resolves to whether anything is new. The page's own tags are left out, so that they can be mended.
export async function readDeck(again = false) {
  const options = { ...deckOptions(), tag: [] };
  const key = JSON.stringify(options);
  if (key === read.key && !again) return false;
  const mine = (read = { key, data: read.data });
  mine.data = await call("api/deck", options).catch(() => null);
  return mine === read;
}

export function cardCounts() {
  const counts = new Map();
  for (const { name, count } of deckData()?.cards ?? []) counts.set(name, count + (counts.get(name) ?? 0));
  return counts;
}

export function rules() {
  return setup.games[deckData()?.game ?? ""];
}

// Tags, then cards, as a question would name them.
export function names() {
  const own = state.deck.tags.filter(([, cards]) => cards.length).map(([tag]) => tag);
  const tags = [...new Set([...Object.keys({ ...deckData()?.types, ...deckData()?.tags }), ...own])];
  const cards = [...cardCounts().keys()];
  const spell = (kind, others) => {
    const taken = new Set(others.map((other) => other.toLowerCase()));
    return (name) => (taken.has(name.toLowerCase()) ? `${kind}:` : "") + typed(name);
  };
  return [...tags.map(spell("tag", cards)), ...cards.map(spell("name", tags))];
}

export const words = () => [...names(), ...rules().words, ...setup.functions.map((name) => `${name}(`)];

export const goalBuilder = (label) => questionBuilder(label, state.goal, "text", { names, words });

export function deckSummary() {
  const data = deckData();
  const about = data ? [data.title, `${data.size} cards`, GAMES[data.game]].filter(Boolean).join(" · ") : "not readable";
  const edit = () => ((state.view = "cards"), changed({ redraw: true }));
  return h("div.buttons", {}, h("span.soft", {}, `Deck: ${about}`), button("Change the deck", edit, {}, ".quiet"));
}
