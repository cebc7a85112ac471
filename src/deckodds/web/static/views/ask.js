import { check, choice, columns } from "../fields.js";
import { withoutTurn } from "../question_text.js";
import { labelsOf } from "../setup.js";
import { change, state } from "../state.js";
import {
  goalRequest,
  goingSecond,
  goldfishSwitch,
  namedQuestions,
  questionFields,
  suggestGoal,
} from "./goal.js";

const SPANS = [3, 5, 7, 10, 15, 20].map((last) => [`1..${last}`, `1 to ${last}`]);

const toggleTurns = ({ target }) =>
  change(() => Object.assign(state.deck, { turns: target.checked ? "1..10" : "" }));

/** @type {import("../tool.js").Tool} */
export const ask = {
  id: "ask",
  title: "Question",
  about: "The chance of any mix of cards, in the opening hand or by a turn.",
  suggest: suggestGoal,
  controls: (list, refusal) => [
    namedQuestions(),
    questionFields("Question", state.deck, "goal", list, refusal),
    columns(
      goingSecond({ disabled: Boolean(state.deck.turns) }),
      check(labelsOf("ask")("turns"), state.deck, "turns", { oninput: toggleTurns }),
      state.deck.turns && choice("Turns", state.deck, "turns", SPANS),
    ),
    goldfishSwitch(list),
  ],
  request(list) {
    const { goal, turns, options } = state.deck;
    const table = turns && { question: withoutTurn(goal).text, on_the_draw: false };
    const request = goalRequest("ask", list, { turns, ...table });
    return options.ask?.case && !goal.trim() ? { ...request, hint: false } : request;
  },
};
