// The question that several of a deck's tools share, and the controls that go with it.

import { deckOptions, isGoldfishing, wordsOf } from "../deck.js";
import { button, h } from "../dom.js";
import { check, columns } from "../fields.js";
import { questionBox } from "../question_box.js";
import { questionRows } from "../rows.js";
import { labelsOf } from "../setup.js";
import { act, change, state } from "../state.js";

/** @typedef {import("../deck.js").Inventory} Inventory */

/** Questions that this list can answer, to show what may be typed. @param {Inventory} list */
export function exampleQuestions(list, place = " by turn 3") {
  const hasLands = list.groups.some((each) => each.word === "land");
  const wanted = list.groups.find((each) => each.word !== "land")?.word ?? "land";
  const some = `at least 1 ${wanted}`;
  if (hasLands) return [`at least 3 lands${place}`, `2 to 4 lands and ${some}`];
  return [`${some}${place}`, `no ${wanted} in my opening hand`];
}

/** A box and rows for one question. */
export function questionFields(label, values, key, list, refusal, hasPlaces = true) {
  const [placeholder] = exampleQuestions(list, hasPlaces ? undefined : "");
  return [
    questionBox(label, values, key, { words: wordsOf(list), refusal, placeholder }),
    questionRows(values, key, list, { second: state.deck.second, hasPlaces }),
  ];
}

/** The questions that came with a setup. Each is a button that asks it. */
export function namedQuestions() {
  const { questions, goal } = state.deck;
  const chip = ([name, text], at) =>
    h(
      "span.split",
      { key: name },
      button(name, () => suggestGoal(text), { title: text, "aria-pressed": `${text === goal}` }),
      button(
        "✕",
        act(() => questions.splice(at, 1)),
        { "aria-label": `Delete the question ${name}` },
      ),
    );
  const about = { role: "group", "aria-label": "Your questions" };
  return questions.length > 0 && h("div.buttons", about, questions.map(chip));
}

export const goingSecond = (attributes = {}) =>
  check(labelsOf("ask")("on_the_draw"), state.deck, "second", attributes);

export function goldfishSwitch(list, hasGoal = true) {
  const label = labelsOf("ask")("goldfish");
  const checked = isGoldfishing(list, hasGoal);
  const oninput = () =>
    change(() => Object.assign(state.deck, { goldfish: checked ? "off" : "on" }));
  const meaning = checked
    ? "Cards do what they say: they ramp, draw and search."
    : "Only the cards that you draw count, and any card effects.";
  const box = h("input", {
    type: "checkbox",
    role: "switch",
    "aria-label": label,
    checked,
    oninput,
  });
  return h("label.switch", {}, box, h("span", {}, label, h("span.soft", {}, meaning)));
}

export const goalFields = (list, refusal) => [
  namedQuestions(),
  questionFields("Goal", state.deck, "goal", list, refusal),
  columns(goingSecond()),
  goldfishSwitch(list),
];

export const suggestGoal = (goal) => change(() => Object.assign(state.deck, { goal }));

/** @returns {import("../tool.js").Request} */
export function goalRequest(command, list, body, hint = /** @type {string | false} */ (false)) {
  const { goal, second } = state.deck;
  return {
    command,
    body: {
      ...deckOptions(),
      [command === "ask" ? "question" : "goal"]: goal,
      on_the_draw: second,
      goldfish: isGoldfishing(list),
      ...body,
    },
    hint: goal.trim() ? hint : "Type what you want to draw, or add a row.",
  };
}
