import { deckOptions, deckSummary } from "../deck.js";
import { check, choice, columns, hint, number, text } from "../fields.js";
import { keep, state } from "../state.js";

keep("mana", { of: "deck", keep: "", down_to: "", cost: "1CC", size: "60", lands: "25" });

const KINDS = { deck: "Every spell in the deck", cost: "Sources needed for one cost" };

export const mana = {
  id: "mana",
  title: "Mana",
  about: "Magic: can your lands cast each spell on curve?",
  controls() {
    const own = state.mana;
    const kind = choice("Check", own, "of", KINDS, { redraw: true });
    if (own.of === "cost") {
      return [
        kind,
        columns(text("Cost", own, "cost"), number("Cards in the deck", own, "size"), number("Lands", own, "lands")),
        hint("C stands for the colour that you are counting, so 1CC is a cost like {1}{U}{U}."),
      ];
    }
    return [
      deckSummary(),
      kind,
      columns(text("Keep a hand if", own, "keep", { placeholder: "always" }), number("Mulligan down to", own, "down_to")),
      check("Going second", state.deck, "second"),
      hint("It needs each card's cost and each land's colours. Under Cards, a button looks them up."),
    ];
  },
  request() {
    const { of, keep, down_to, ...cost } = state.mana;
    const body = of === "cost" ? cost : { ...deckOptions(), keep, down_to, on_the_draw: state.deck.second };
    return { command: "mana", body };
  },
};
