// Following a game as it is played: what has been drawn, and what is gone.

import { asCards, cardCounts, deckData, deckSummary, dropIfStale, goalBuilder, rules, tagged, withGoal } from "../deck.js";
import { button, h } from "../dom.js";
import { check, columns, hint, number } from "../fields.js";
import { placed, typed, unquoted } from "../question.js";
import { act, keep, state } from "../state.js";

keep("game", { hand: [], draws: [], gone: [], kept: "" });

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
export function sampleHand(size = handSize()) {
  const counts = cardCounts();
  const basics = tagged("basic").filter((name) => counts.has(name));
  for (;;) {
    const hand = randomCards(size);
    if (deckData()?.game !== "pokemon" || !basics.length || !hand.length || hand.some((name) => basics.includes(name))) return hand;
  }
}

export function chips(label, names, before = () => "") {
  const chip = (name, at) => button(`${before(at)}${name} ✕`, act(() => names.splice(at, 1)), { "aria-label": `Put back ${name}` });
  return names.length > 0 && h("fieldset", {}, h("legend", {}, `${label} (${names.length})`), h("div.chips", {}, names.map(chip)));
}

const keptSize = () => Number(state.game.kept || handSize());
const marked = ({ hand, draws, gone } = state.game) => [...hand, ...draws, ...gone];
const turnOf = (at) => at + (state.deck.second || rules().first_player_draws ? 1 : 2);

// A drawn card fills the opening hand first. After that it is the next turn's draw.
function draw(name) {
  const { hand, draws } = state.game;
  (hand.length < keptSize() ? hand : draws).push(name);
}

function library() {
  const left = cardsLeft(marked());
  const total = [...left.values()].reduce((sum, copies) => sum + copies, 0);
  const row = ([name, copies]) => {
    const mark = (verb, put) => button(verb, act(put), { "aria-label": `${verb}: ${name}`, "data-key": verb + name, disabled: copies < 1 });
    const next = copies > 0 ? `${((100 * copies) / total).toPrecision(3)}%` : "–";
    return h("tr", {}, h("td.words", {}, name), h("td", {}, copies), h("td", {}, next), h("td", {}, mark("Drawn", () => draw(name)), " ", mark("Gone", () => state.game.gone.push(name))));
  };
  const head = h("tr", {}, h("th.words", {}, "card"), ["left", "next card", "mark as"].map((title) => h("th", {}, title)));
  return h("div.library", { "data-scroll": "library" }, h("table", {}, h("thead", {}, head), h("tbody", {}, [...left].map(row))));
}

export const game = {
  id: "game",
  title: "In a game",
  about: "Mark cards as you draw them, or as they leave the deck, and the odds follow.",
  controls() {
    const own = state.game;
    dropIfStale(own.hand, own.draws, own.gone);
    const start = (hand) => Object.assign(own, { hand, draws: [], gone: [] });
    return [
      deckSummary(),
      h(
        "div.buttons",
        {},
        button("Deal a sample hand", act(() => start(sampleHand(keptSize())))),
        button("Draw a card", act(() => randomCards(1, marked()).forEach(draw))),
        button("New game", act(() => (start([]), (own.kept = ""))), {}, ".quiet"),
      ),
      library(),
      chips("Opening hand", own.hand),
      chips("Drawn since", own.draws, (at) => `Turn ${turnOf(at)}: `),
      chips("Gone", own.gone),
      columns(number("Cards kept", own, "kept", { min: 1, placeholder: handSize() }), check("Going second", state.deck, "second", { redraw: true })),
      hint("After a mulligan, lower Cards kept, and mark any card on the bottom as gone."),
      goalBuilder("Question"),
    ];
  },
  request() {
    const { hand, draws, gone, kept } = state.game;
    const options = { hand: kept, hold: asCards(hand), gone: asCards(gone) };
    if (!draws.length) return withGoal("ask", "question", options);
    const { text } = state.goal;
    if (/\bgiven\b/i.test(unquoted(text))) return { hint: "With cards drawn after the opening hand, leave out given." };
    const known = draws.map((name, at) => `name:${typed(name)} drawn on turn ${turnOf(at)}`);
    return withGoal("ask", "question", { ...options, question: `${placed(text)} given ${known.join(" and ")}` });
  },
};
