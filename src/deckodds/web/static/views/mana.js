import { deckOptions, isGoldfishing, mayHaveMana } from "../deck.js";
import { columns, hint, number, segments, text } from "../fields.js";
import { allBut } from "../options.js";
import { labelsOf } from "../setup.js";
import { state } from "../state.js";
import { goingSecond, goldfishSwitch } from "./goal.js";

const KINDS = { deck: "Every spell", cost: "One cost" };
const label = labelsOf("mana");

/** @type {import("../tool.js").Tool} */
export const mana = {
  id: "mana",
  title: "Mana",
  about: "Can your lands cast each spell on curve?",
  fits: mayHaveMana,
  controls(list) {
    const own = state.mana;
    const ofCost = [
      columns(
        text(label("cost"), own, "cost"),
        number(label("size"), own, "size"),
        number(label("lands"), own, "lands"),
      ),
      hint("C stands for the colour that you are counting, so 1CC is a cost like 1UU or 1RR."),
      columns(goingSecond()),
    ];
    return [
      segments("Check", own, "of", KINDS),
      own.of === "cost" ? ofCost : [columns(goingSecond()), goldfishSwitch(list, false)],
    ];
  },
  request(list) {
    const { of, ...cost } = state.mana;
    if (of === "cost")
      return {
        command: "mana",
        body: { ...cost, on_the_draw: state.deck.second },
        without: allBut("mana", []),
      };
    return {
      command: "mana",
      body: {
        ...deckOptions(),
        on_the_draw: state.deck.second,
        goldfish: isGoldfishing(list, false),
      },
      without: ["cost", "lands"],
    };
  },
};
