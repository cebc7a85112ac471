// Following a game as it is played: what has been drawn, and what is gone.

import { asCards, cardCounts, deckData, deckSummary, goalBuilder, rules, withGoal } from "../deck.js";
import { button, h } from "../dom.js";
import { check, hint } from "../fields.js";
import { placed, typed, unquoted } from "../question.js";
import { changed, keep, state } from "../state.js";

keep("game", { drawn: [], gone: [] });

export const handSize = () => rules().hands[Number(state.deck.second)];

function randomBelow(bound) {
  const limit = 2 ** 32 - (2 ** 32 % bound);
  for (;;) {
    const [number] = crypto.getRandomValues(new Uint32Array(1));
    if (number < limit) return number % bound;
  }
}

function cardsLeft(taken) {
  const left = cardCounts();
  for (const name of taken) left.set(name, (left.get(name) ?? 0) - 1);
  return left;
}

export function randomCards(count, taken = []) {
  const pile = [...cardsLeft(taken)].flatMap(([name, copies]) => Array(Math.max(0, copies)).fill(name));
  return Array.from({ length: Math.min(count, pile.length) }, () => pile.splice(randomBelow(pile.length), 1)[0]);
}

// Pokémon's rules send back every hand with no Basic.
export function sampleHand() {
  const { game, cards = [] } = deckData() ?? {};
  const basics = cards.filter((card) => card.tags.some((tag) => /^basic$/i.test(tag))).map((card) => card.name);
  for (;;) {
    const hand = randomCards(handSize());
    if (game !== "pokemon" || !basics.length || hand.some((name) => basics.includes(name))) return hand;
  }
}

const act = (change) => () => (change(), changed({ redraw: true }));

export function chips(label, names) {
  const chip = (name, at) => button(`${name} ✕`, act(() => names.splice(at, 1)), { "aria-label": `Put back ${name}` });
  return names.length > 0 && h("fieldset", {}, h("legend", {}, `${label} (${names.length})`), h("div.chips", {}, names.map(chip)));
}

function library() {
  const { drawn, gone } = state.game;
  const left = cardsLeft([...drawn, ...gone]);
  const total = [...left.values()].reduce((sum, copies) => sum + copies, 0);
  const row = ([name, copies]) => {
    const mark = (verb, pile) => button(verb, act(() => pile.push(name)), { "aria-label": `${verb}: ${name}`, "data-key": verb + name, disabled: copies < 1 });
    const next = copies > 0 ? `${((100 * copies) / total).toPrecision(3)}%` : "–";
    return h("tr", {}, h("td.words", {}, name), h("td", {}, copies), h("td", {}, next), h("td", {}, mark("Drawn", drawn), " ", mark("Gone", gone)));
  };
  const head = h("tr", {}, h("th.words", {}, "card"), ["left", "next card", "mark as"].map((title) => h("th", {}, title)));
  return h("div.library", { "data-scroll": "library" }, h("table", {}, h("thead", {}, head), h("tbody", {}, [...left].map(row))));
}

// The opening hand is held. Each later card is the known draw of its turn.
function knownDraws() {
  const first = state.deck.second || rules().first_player_draws ? 1 : 2;
  return state.game.drawn.slice(handSize()).map((name, at) => `name:${typed(name)} drawn on turn ${first + at}`);
}

export const game = {
  id: "game",
  title: "In a game",
  about: "Mark cards as you draw them, or as they leave the deck, and the odds follow.",
  controls() {
    const own = state.game;
    return [
      deckSummary(),
      goalBuilder("Question"),
      check("Going second", state.deck, "second"),
      h(
        "div.buttons",
        {},
        button("Deal a sample hand", act(() => Object.assign(own, { drawn: sampleHand(), gone: [] }))),
        button("Draw a card", act(() => own.drawn.push(...randomCards(1, [...own.drawn, ...own.gone])))),
        button("New game", act(() => Object.assign(own, { drawn: [], gone: [] })), {}, ".quiet"),
      ),
      library(),
      chips("Drawn, in order", own.drawn),
      chips("Gone", own.gone),
      hint("The first cards drawn are the opening hand. Each later one is the next turn's draw."),
    ];
  },
  request() {
    const { drawn, gone } = state.game;
    const options = { hold: asCards(drawn.slice(0, handSize())), gone: asCards(gone) };
    const draws = knownDraws();
    if (!draws.length) return withGoal("ask", "question", options);
    const { text } = state.goal;
    if (/\bgiven\b/i.test(unquoted(text))) return { hint: "With cards drawn after the opening hand, leave out given." };
    return withGoal("ask", "question", { ...options, question: `${placed(text)} given ${draws.join(" and ")}` });
  },
};
