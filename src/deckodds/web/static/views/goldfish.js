import { drawBlock } from "../blocks.js";
import { chart } from "../charts.js";
import { asking, deckOptions, rulesOf } from "../deck.js";
import { button, h } from "../dom.js";
import { buttons, columns } from "../fields.js";
import { act } from "../state.js";
import { goingSecond } from "./goal.js";

const cardsOf = (names) =>
  h(
    "div.buttons",
    {},
    names.map((name) => h("span.badge", {}, name)),
  );

function drawGame({ sent_back: sentBack, hand, bottom, setup, turns }) {
  const step = (title, ...content) =>
    h("li", {}, h("strong", {}, title), h("div.rows", {}, content));
  const turn = ({ turn: number, drawn, plays, mana, mana_spent: spent }) =>
    step(
      `Turn ${number}`,
      h("p", {}, plays.length ? plays.join("; ") : "no play"),
      h(
        "p.soft",
        {},
        [
          drawn.length > 0 && `drew ${drawn.join("; ")}`,
          mana !== null && `spent ${spent} of ${mana} mana`,
        ]
          .filter(Boolean)
          .join(" · "),
      ),
    );
  return h(
    "ol.timeline",
    { "aria-label": "A sample game" },
    sentBack.map((cards) => step("Mulligan", cardsOf(cards))),
    step(
      turns[0].mana === null ? "Opening hand" : "Keep",
      cardsOf(hand),
      bottom.length > 0 && h("p.soft", {}, `to the bottom: ${bottom.join("; ")}`),
      setup && h("p.soft", {}, setup.join("; ")),
    ),
    turns.map(turn),
  );
}

function anotherGame() {
  const { options } = asking();
  options.goldfish = {
    ...options.goldfish,
    seed: `${crypto.getRandomValues(new Uint32Array(1))[0]}`,
  };
}

/** @type {import("../tool.js").Tool} */
export const goldfish = {
  id: "goldfish",
  title: "Goldfish",
  about: "The deck's first turns, played with no opponent.",
  fits: (list) => !list.game || rulesOf(list).goldfishes,
  controls: () => columns(goingSecond()),
  request: () => ({
    command: "goldfish",
    body: { ...deckOptions(), on_the_draw: asking().second, show: 1 },
    without: ["method"],
  }),
  aside: ({ data }) => [
    buttons(h("h3.grow", {}, "A sample game"), button("Another game", act(anotherGame))),
    drawGame(data.games[0]),
  ],
  draw({ blocks, charts }) {
    const drawn = blocks.filter((block) => block.title !== "Game 1").map(drawBlock);
    const table = blocks.findIndex((block) => block.kind === "Table");
    drawn.splice(
      table,
      0,
      charts.map((spec) => chart(spec)),
    );
    return drawn;
  },
};
