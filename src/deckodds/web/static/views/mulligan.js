import { cardCalled, handSize, rulesOf, shuffled } from "../deck.js";
import { button, h } from "../dom.js";
import { buttons } from "../fields.js";
import { labelsOf } from "../setup.js";
import { act, setting, state } from "../state.js";
import { goalFields, goalRequest, suggestGoal } from "./goal.js";
import { cardChips, copiesLeft, deal, strayHint, strayMenus } from "./marked_cards.js";

function handFields(list) {
  const { judged } = state.deck;
  const add = (card) => {
    const disabled = judged.length >= handSize(list) || copiesLeft(card, judged) < 1;
    return button(
      card.name,
      act(() => judged.push(card.id)),
      { key: card.id, "aria-label": `Add ${card.name}`, disabled },
      ".chip",
    );
  };
  const sample = () =>
    deal(
      () => ({ count: handSize(list), is_opening: true }),
      (hand) => Object.assign(state.deck, { judged: hand }),
    );
  return [
    h("h3", {}, labelsOf("mulligan")("hold")),
    buttons(
      button("Deal a sample hand", sample),
      judged.length > 0 &&
        button("Clear the hand", setting(state.deck, { judged: [] }), {}, ".quiet"),
    ),
    h(
      "div.buttons.pool",
      { role: "group", "aria-label": "Cards to add to the hand" },
      shuffled(list).map(add),
    ),
    cardChips(list, "The hand", judged),
    strayMenus(list, judged),
  ];
}

/** @type {import("../tool.js").Tool} */
export const mulligan = {
  id: "mulligan",
  title: "Mulligan",
  about: "The best way to mulligan for a goal, or a verdict on one hand.",
  fits: (list) => rulesOf(list).mulligans,
  suggest: suggestGoal,
  controls: (list, refusal) => [goalFields(list, refusal), handFields(list)],
  request(list) {
    const { judged } = state.deck;
    const size = handSize(list);
    const advice = judged.length < size ? "Add the rest, or clear it." : "Put some back.";
    const partial =
      judged.length > 0 &&
      judged.length !== size &&
      `The hand has ${judged.length} cards, and needs ${size}. ${advice}`;
    const hold = judged.map((name) => `name:${cardCalled(list, name)?.id}`);
    const hint = strayHint(list, judged) || partial;
    const request = goalRequest("mulligan", { hold }, hint);
    const hasOwnRule = rulesOf(list).has_mana && !state.deck.goal.trim();
    return { ...request, ...(hasOwnRule && { hint }), without: ["hand", "mulligans"] };
  },
};
