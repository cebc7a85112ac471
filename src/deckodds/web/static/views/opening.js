import { GAMES } from "../deck.js";
import { check, choice, columns, number, percent, text } from "../fields.js";
import { keep, setup, state } from "../state.js";

keep("opening", { size: "60", copies: "4", hand: "", at_least: "1", turn: "", second: false, game: "", target: "90" });

export const opening = {
  id: "opening",
  title: "Opening hand",
  about: "How often will you draw a card? Count copies of one card, or of any group, such as lands.",
  controls() {
    const own = state.opening;
    const usual = setup.games[own.game].hands[Number(own.second)];
    return [
      columns(number("Cards in the deck", own, "size", { min: 1 }), number("Copies in the deck", own, "copies")),
      columns(number("Opening hand", own, "hand", { placeholder: usual }), number("At least this many", own, "at_least", { min: 1 })),
      columns(number("By turn", own, "turn", { min: 1, placeholder: own.second ? "1" : "opening hand" }), check("Going second", own, "second", { redraw: true })),
      columns(
        choice("Game", own, "game", { "": "Any", ...GAMES }, { redraw: true }),
        text("Copies needed for (%)", own, "target", { inputmode: "decimal" }),
      ),
    ];
  },
  request() {
    const { target, ...body } = state.opening;
    if (!body.size || !body.copies) return { hint: "Fill in the deck's size and the number of copies." };
    return { command: "draw", body: { ...body, target: percent(target) } };
  },
};
