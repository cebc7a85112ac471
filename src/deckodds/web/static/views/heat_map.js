// Equity by starting hand, or by the next card, as a grid of shaded cells that fits a phone.

import { drawBlock } from "../blocks.js";
import { chart } from "../charts.js";
import { h } from "../dom.js";
import { hint } from "../fields.js";
import { RANKS, SUITS } from "./card_fields.js";
import { CELLS } from "./card_picker.js";

function cell(name, row) {
  if (!row) return h("div", {}, name);
  const colour = row.equity < 0.5 ? "#e69f00" : "#56b4e9";
  const style = `background: color-mix(in lab, ${colour} ${Math.abs(row.equity - 0.5) * 200}%, #f7f7f7)`;
  // Only a certain outcome is shown as 0 or 100.
  const rounded = Math.round(100 * row.equity);
  const edge = Number.isInteger(row.equity) ? "" : { 0: "<1", 100: ">99" }[rounded];
  const figure = edge || `${row.interval ? "~" : ""}${rounded}`;
  return h(
    "div.shaded",
    { style, title: `${name}: ${(100 * row.equity).toFixed(2)}%` },
    name,
    h("strong", {}, figure),
  );
}

const map = (title, cells) => [
  h("h3.heading", {}, title),
  h("div.heat", { role: "group", "aria-label": title }, cells),
];

function byHand(hands) {
  const cells = CELLS.map(({ name }) =>
    cell(
      name,
      hands.find((row) => row.hand === name),
    ),
  );
  return map("Player 1's equity by hand", cells);
}

function byNextCard(rows) {
  const suit = ([letter, names]) =>
    RANKS.map((rank) =>
      cell(
        rank + names[0],
        rows.find((row) => row.card === rank + letter),
      ),
    );
  return map("Player 1's equity by the next card", Object.entries(SUITS).map(suit));
}

/** The result of `poker equity`, with these maps in place of its own grids. */
export function drawEquity({ blocks, charts, data }) {
  const isGrid = (block) => block.headers?.[0] === "" || block.text?.startsWith("In percent.");
  const [headline, ...rest] = blocks.filter((block) => !isGrid(block)).map(drawBlock);
  const shares = h(
    "div.shares",
    {},
    data.players.map(({ equity }) => h("div", { style: `flex-grow: ${equity}` })),
  );
  const curve = charts
    .filter((spec) => spec.title.text === "Equity curve")
    .map((spec) => chart(spec));
  const maps = [
    data.hands && byHand(data.hands),
    data.next_cards && byNextCard(data.next_cards),
  ].filter(Boolean);
  const isEstimate = [...(data.hands ?? []), ...(data.next_cards ?? [])].some(
    (row) => row.interval,
  );
  const key =
    maps.length > 0 &&
    hint(`In percent.${isEstimate ? " A ~ marks an estimate; the CSV has its interval." : ""}`);
  return [headline, shares, rest, maps, key, curve];
}
