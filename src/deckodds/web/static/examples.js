// The example lists, each with a question for every tool.

import { openList } from "./deck.js";
import { blankDeck } from "./defaults.js";
import { button } from "./dom.js";
import { setup } from "./setup.js";

const EXAMPLES = {
  burn: {
    name: "Mono-red burn",
    game: "magic",
    goal: "land >= 2 by turn 2 and creature >= 1 by turn 2",
    vary: { name: "Mountain", from: "14", to: "26" },
    swap: "-2 Fireblast; +2 Mountain",
  },
  stompy: {
    name: "Green stompy",
    game: "magic",
    goal: "land >= 2 by turn 2 and creature >= 2 by turn 2",
    vary: { name: "Forest", from: "16", to: "26" },
    swap: "-2 Harmonize; +2 Forest",
  },
  limited: {
    name: "Draft deck",
    game: "magic",
    goal: "land >= 3 by turn 3 and creature >= 2 by turn 3",
    vary: { name: "Forest", from: "6", to: "12" },
    swap: "-1 Combat trick; +1 Forest",
  },
  combo: {
    name: "Yu-Gi-Oh! combo",
    game: "yugioh",
    goal: "has(starter, extender)",
    vary: { name: "Ember Twin", from: "0", to: "3" },
    swap: "-2 Plain Soldier; +2 Lost Forge",
    wanted: "starter",
  },
};

function open([file, { vary, swap, wanted = "land", ...deck }]) {
  const { tune, compare, luck, play } = blankDeck();
  openList({
    ...deck,
    text: setup.examples[file],
    tune: { ...tune, vary: [vary] },
    compare: { ...compare, swap },
    luck: { ...luck, question: wanted === "land" ? "land <= 1" : `${wanted} == 0` },
    play: { ...play, question: `${wanted} >= 1` },
  });
}

/** Whether a deck is an example, and still has the swap that came with it. */
export const isExampleSwap = ({ text, compare }) =>
  Object.entries(EXAMPLES).some(
    ([file, { swap }]) => text === setup.examples[file] && compare.swap === swap,
  );

export const exampleButtons = () =>
  Object.entries(EXAMPLES).map((entry) => button(entry[1].name, () => open(entry), {}, ".chip"));
