// One picker of cards and ranges, which fills whichever of a tool's fields was last chosen.
// A field's text is the only state: a click changes the one card or cell, and keeps the rest.

import { send } from "../client.js";
import { button, h } from "../dom.js";
import { buttons, labelled } from "../fields.js";
import { tell, warn } from "../notice.js";
import { known, query, remember } from "../queries.js";
import { change, redraw, state } from "../state.js";
import {
  cardField,
  cardsIn,
  enter,
  isExample,
  ownText,
  RANKS,
  SUITS,
  textOf,
} from "./card_fields.js";

const NO_RANGE = { cells: {}, can_extend: true };

const chosen = new Map(); // For each tool, the label of the field that the picker fills.
let firstCard = ""; // Of two that are to be added to a range.
let painting = /** @type {boolean | null} */ (null); // Whether a drag turns cells on, or off.
let waiting = { clicks: 0, done: Promise.resolve() };

addEventListener("pointerup", () => {
  painting = null;
});

export function choose(label) {
  chosen.set(state.view, label);
  firstCard = "";
  redraw();
}

const write = (slot, text, field = null) => change(() => enter(slot.all, slot, text), field);

function toggleCard(slot, card) {
  const held = cardsIn(slot, ownText(slot));
  if (held) toggleHeld(slot, held, card);
  else if (!slot.takesRange) write(slot, `${textOf(slot)} ${card}`);
  else if (firstCard && firstCard !== card) {
    const hand = firstCard + card;
    firstCard = "";
    inTurn(() => addHands(slot, hand));
  } else firstCard = firstCard ? "" : card;
  redraw();
}

/** A field that fills up hands the picker on to the next, unless that has the player's own cards. */
function toggleHeld(slot, held, card) {
  const now = held.includes(card) ? held.filter((each) => each !== card) : [...held, card];
  if (now.length > Math.max(slot.most, held.length))
    return tell(`${slot.label} is full. Click one of its cards to take it out.`);
  const next = slot.all[slot.all.indexOf(slot) + 1];
  if (now.length === slot.most && next && !ownText(next)) choose(next.label);
  write(slot, now.join(""));
}

/** Clicks that need the engine wait their turn, and each keeps its own field. */
function inTurn(work) {
  const finish = () => {
    waiting.clicks -= 1;
  };
  waiting = { clicks: waiting.clicks + 1, done: waiting.done.then(work).finally(finish) };
}

const aboutRange = (slot, range = ownText(slot)) => ({ range, variant: slot.variant });
const knownGrid = (slot) => (ownText(slot).trim() ? known("range", aboutRange(slot)) : NO_RANGE);

/** The engine's reading of a field, with any hands added. It asks again if the field changes. */
async function readGrid(slot, add = "") {
  const range = ownText(slot);
  const { result, refusal } = await send("range", { ...aboutRange(slot), add });
  if (range !== ownText(slot)) return readGrid(slot, add);
  if (refusal) warn(`${slot.label}: ${refusal.message} Mend it or clear it, to pick for it.`);
  else remember("range", aboutRange(slot, result.range), { result });
  return result;
}

async function addHands(slot, hands) {
  const grid = await readGrid(slot, hands);
  if (grid) write(slot, grid.range);
}

/** Turns a cell on or off; with `on` left out, the other way from now. */
function applyCell(slot, { cells, can_extend }, name, on = cells[name] !== name) {
  const { [name]: was, ...others } = cells;
  if (on ? was === name : !was) return;
  const now = on ? { ...others, [name]: name } : others;
  const parts = on && !was && can_extend ? [ownText(slot).trim(), name] : Object.values(now);
  const range = parts.filter(Boolean).join(",");
  const result = { range, cells: now, can_extend: true };
  remember("range", aboutRange(slot, range), { result }); // So that the next click need not wait.
  write(slot, range);
}

function setCell(slot, name, on = /** @type {boolean | undefined} */ (undefined)) {
  if (!waiting.clicks && knownGrid(slot)) return applyCell(slot, knownGrid(slot), name, on);
  inTurn(async () => {
    const grid = knownGrid(slot) ?? (await readGrid(slot));
    if (grid) applyCell(slot, grid, name, on);
  });
}

/** Arrow keys move about a grid of 13 columns, which is one stop for the Tab key. */
function grid(look, label, cells) {
  const entry = cells.find((cell) => !cell.attributes.disabled);
  for (const cell of cells) cell.attributes.tabindex = cell === entry ? 0 : -1;
  const onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 }[event.key];
    if (!step) return;
    event.preventDefault();
    const all = [...event.currentTarget.children];
    let at = all.indexOf(event.target) + step;
    while (all[at]?.disabled) at += step;
    all[at]?.focus();
  };
  return h(`div.${look}`, { role: "group", "aria-label": label, onkeydown }, cells);
}

function pack(slot, ranks) {
  const own = cardsIn(slot) ?? [firstCard];
  const taken = slot.all.flatMap((other) =>
    other === slot ? [] : (cardsIn(other, ownText(other)) ?? []),
  );
  const card = (suit, rank) => {
    const [symbol, word] = SUITS[suit];
    const isOwn = own.includes(rank + suit);
    const disabled = !isOwn && (taken.includes(rank + suit) || !ranks.includes(rank));
    const attributes = {
      "aria-label": `${rank} of ${word}`,
      "aria-pressed": `${isOwn}`,
      class: word,
      disabled,
    };
    return button(rank + symbol, () => toggleCard(slot, rank + suit), attributes);
  };
  return grid(
    "pack",
    "Cards",
    Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => card(suit, rank))),
  );
}

/** The 169 starting hands, row by row: pairs on the diagonal, and suited hands above it. */
export const CELLS = RANKS.flatMap((_, row) =>
  RANKS.map((_, column) => {
    const [high, low] = [RANKS[Math.min(row, column)], RANKS[Math.max(row, column)]];
    if (row === column) return { name: high + low, low, kind: "pair" };
    return row < column
      ? { name: `${high}${low}s`, low, kind: "suited" }
      : { name: `${high}${low}o`, low, kind: "offsuit" };
  }),
);

function rangeGrid(slot, ranks) {
  const range = textOf(slot);
  const job = range.trim() ? query(`range ${slot.label}`, "range", aboutRange(slot, range)) : null;
  const { cells } = job?.result ?? NO_RANGE;
  const cell = ({ name, low, kind }) => {
    const pressed = cells[name] === name ? "true" : cells[name] ? "mixed" : "false";
    // A mouse paints as it drags. A finger or a key only clicks, so that the page can scroll.
    const onpointerdown = (event) => {
      if (event.pointerType !== "mouse" || event.button) return;
      painting = pressed !== "true" || isExample(slot);
      setCell(slot, name);
    };
    const onpointerenter = (event) =>
      painting !== null && event.buttons === 1 && setCell(slot, name, painting);
    const onclick = (event) =>
      (event.pointerType === "mouse" && event.detail) || setCell(slot, name);
    return button(name, onclick, {
      "aria-pressed": pressed,
      class: kind,
      disabled: !ranks.includes(low),
      onpointerdown,
      onpointerenter,
    });
  };
  const best = range.match(/^\s*(\d+)%\s*$/)?.[1] ?? 0;
  const oninput = ({ target }) =>
    write(slot, Number(target.value) ? `${target.value}%` : "", target);
  const slider = h("input", { type: "range", min: 0, max: 100, oninput, value: `${best}` });
  return [
    grid("ranges", "Range grid", CELLS.map(cell)),
    labelled("The best hands, by percent", slider),
  ];
}

/** If the chosen field has gone, a click must not land in one that holds something. */
function activeOf(slots) {
  const label = chosen.get(state.view) ?? slots[0].label;
  const empty = slots.find((slot) => !textOf(slot)) ?? slots.at(-1);
  return slots.find((slot) => slot.label === label) ?? empty;
}

/** The fields, and the picker for a game's cards. @param {import("./card_fields.js").Slot[]} given */
export function picking(given, { name: variant, lowest }) {
  /** @type {any[]} */
  const slots = [];
  slots.push(...given.map((slot) => ({ ...slot, variant, all: slots })));
  const active = activeOf(slots);
  const ranks = RANKS.slice(0, RANKS.indexOf(lowest) + 1);
  const field = (slot) =>
    cardField(slots, slot, { isActive: slot === active, onChosen: () => choose(slot.label) });
  const how =
    active.takesRange && !cardsIn(active, ownText(active))
      ? "two cards add one hand"
      : `cards${active.takesRange ? ", or a range" : ""}`;
  const heading = buttons(
    h("span.soft.grow", {}, "Pick for ", h("strong", {}, active.label), `: ${how}`),
    button("Clear", () => write(active, ""), { disabled: !textOf(active) }, ".quiet"),
  );
  return {
    fields: slots.map(field),
    pickers: h(
      "div.rows.picker",
      {},
      heading,
      pack(active, ranks),
      active.takesRange && rangeGrid(active, ranks),
    ),
  };
}
