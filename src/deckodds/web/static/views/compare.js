import { deckOptions, mayHaveMana, shuffled } from "../deck.js";
import { isExampleSwap } from "../examples.js";
import { columns, fileLines, hint, picker, segments, text } from "../fields.js";
import { allBut, FOR_A_WHOLE_DECK } from "../options.js";
import { withoutTurn } from "../question_text.js";
import { labelsOf } from "../setup.js";
import { change, state } from "../state.js";
import { goalFields, goalRequest, goingSecond, suggestGoal } from "./goal.js";

const WITH = { swap: "After a swap", other: "Another list" };
const KINDS = { goal: "For a goal", mana: "Mana spent" };
const label = labelsOf("compare");

const isManaSpent = (list) => mayHaveMana(list) && state.deck.compare.of === "mana";

/** Adds one more copy to the plan's entry for a card, or else a new entry. An example's plan goes. */
function addToPlan(sign, name) {
  const own = state.deck.compare;
  const entries = (isExampleSwap(state.deck) ? "" : own.swap)
    .split(";")
    .map((entry) => entry.trim())
    .filter(Boolean);
  const at = entries.findIndex((entry) => entry.replace(/^(.)\d+ /, "$1") === sign + name);
  const count = at < 0 ? 0 : Number.parseInt(entries[at].slice(1), 10) || 1;
  entries.splice(at < 0 ? entries.length : at, 1, `${sign}${count + 1} ${name}`);
  own.swap = entries.join("; ");
}

function swapFields(list) {
  const side = list.cards.filter((card) => card.zone === "side");
  const pairs = (cards, note = "") =>
    cards.map((card) => [card.name, `${card.name} (${card.count}${note})`]);
  const onlyMain = shuffled(list).filter((card) => side.every((other) => other.name !== card.name));
  return [
    text(label("swap"), state.deck.compare, "swap", { placeholder: "-2 Shock; +2 Duress" }),
    columns(
      picker("Take one out", pairs(shuffled(list)), (name) => change(() => addToPlan("-", name))),
      picker("Bring one in", [...pairs(side, " in the sideboard"), ...pairs(onlyMain)], (name) =>
        change(() => addToPlan("+", name)),
      ),
    ),
  ];
}

/** @type {import("../tool.js").Tool} */
export const compare = {
  id: "compare",
  title: "Compare",
  about: "The same goal before and after sideboarding, or in two lists.",
  suggest: suggestGoal,
  controls(list, refusal) {
    const own = state.deck.compare;
    const other = own.by === "swap" ? swapFields(list) : fileLines(label("other"), own, "other");
    const measure = isManaSpent(list)
      ? [hint("It plays both decks, to find which casts more."), columns(goingSecond())]
      : goalFields(list, refusal);
    return [
      mayHaveMana(list) && segments("Compare", own, "of", KINDS),
      measure,
      segments("Compare with", own, "by", WITH),
      other,
    ];
  },
  request(list) {
    const own = state.deck.compare;
    const lists = { swap: "", other: "", [own.by]: own[own.by] };
    const missing = !own[own.by]?.trim() && "Say what to compare the deck with.";
    if (isManaSpent(list)) {
      return {
        command: "compare",
        body: { ...deckOptions(), ...lists, on_the_draw: state.deck.second },
        without: allBut("compare", FOR_A_WHOLE_DECK),
        hint: missing,
      };
    }
    const { text: goal, turn } = withoutTurn(state.deck.goal);
    return goalRequest("compare", { ...lists, ...(turn && { goal, turn }) }, missing);
  },
};
