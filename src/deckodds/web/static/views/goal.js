// The question that several of a deck's tools share, and the controls that go with it.

import { asking, deckOptions, setAside, wordsOf } from "../deck.js";
import { button, h } from "../dom.js";
import { asSwitch, check, columns } from "../fields.js";
import { switchField } from "../options.js";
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

/** A box and rows for one question. With `second`, a row with no place has the first draw too. */
export function questionFields(
  label,
  values,
  key,
  list,
  refusal,
  { hasPlaces = true, second = asking().second } = {},
) {
  const [placeholder] = exampleQuestions(list, hasPlaces ? undefined : "");
  return [
    questionBox(label, values, key, { words: wordsOf(list), refusal, placeholder }),
    questionRows(values, key, list, { second, hasPlaces }),
  ];
}

/** Asks another question, and keeps the one that was typed. */
export const askInstead = (text, list) =>
  change(() => {
    const { goal } = state.deck;
    if (!exampleQuestions(list).includes(goal)) setAside(goal);
    state.deck.goal = text;
    if (state.view === "tile") state.view = "ask";
  });

/** The deck's named questions. Each is a button that asks it. */
export function namedQuestions(list) {
  const { questions } = state.deck;
  const { goal } = asking();
  const chip = ([name, text], at) =>
    h(
      "span.split",
      { key: name },
      button(name, () => askInstead(text, list), {
        title: text,
        "aria-pressed": `${text === goal}`,
      }),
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
  check(labelsOf("ask")("on_the_draw"), asking(), "second", attributes);

export const goldfishSwitch = () => switchField("ask", "goldfish", asking());

export const goalFields = (list, refusal) => [
  namedQuestions(list),
  questionFields("Goal", state.deck, "goal", list, refusal),
  columns(goingSecond()),
  goldfishSwitch(),
];

export const suggestGoal = (goal) => change(() => Object.assign(asking(), { goal }));

/** @returns {import("../tool.js").Request} */
export function goalRequest(command, body, hint = /** @type {string | false} */ (false)) {
  const { goal, second, goldfish } = asking();
  return {
    command,
    body: {
      ...deckOptions(),
      [command === "ask" ? "question" : "goal"]: goal,
      on_the_draw: second,
      goldfish: asSwitch(goldfish),
      ...body,
    },
    hint: goal.trim() ? hint : "Type what you want to draw, or add a row.",
  };
}
