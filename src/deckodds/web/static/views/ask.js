import { deckSummary, goalBuilder, withGoal } from "../deck.js";
import { check, choice, columns, eachLine, lines, more, number, text } from "../fields.js";
import { withoutTurn } from "../question.js";
import { keep, state } from "../state.js";

keep("ask", { byTurn: false, hand: "", let: "", keep: "", down_to: "", effect: "", method: "auto", seed: "1" });

const METHODS = { auto: "Exact where possible", exact: "Exact only", simulate: "Simulate" };

export const ask = {
  id: "ask",
  title: "Question",
  about: "The chance of any mix of cards, in the opening hand or by a turn.",
  controls() {
    const own = state.ask;
    return [
      deckSummary(),
      goalBuilder("Question"),
      columns(check("Going second", state.deck, "second", { disabled: own.byTurn }), check("Show turns 1 to 10", own, "byTurn", { redraw: true })),
      more(
        "Mulligans, draw spells and more",
        own.hand || own.let || own.keep || own.down_to || own.effect || own.method !== "auto",
        columns(text("Keep a hand if", own, "keep", { placeholder: "2..5 land" }), number("Mulligan down to", own, "down_to")),
        lines("Draw spells, one a line", own, "effect", { rows: 2, placeholder: "Lucky Coin: draw 1" }),
        lines("Definitions, one a line", own, "let", { rows: 2, placeholder: "cheap=[mv <= 2]" }),
        columns(number("Opening hand", own, "hand"), choice("Method", own, "method", METHODS), number("Seed, if simulated", own, "seed")),
      ),
    ];
  },
  request() {
    const { byTurn, seed, ...own } = state.ask;
    const options = { ...own, let: eachLine(own.let), effect: eachLine(own.effect), seed: own.method === "exact" ? "" : seed };
    if (!byTurn) return withGoal("ask", "question", options);
    const question = withoutTurn(state.goal.text).text;
    return withGoal("ask", "question", { ...options, question, turns: "1..10" });
  },
};
