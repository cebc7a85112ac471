// Text fields for playing cards. Each starts with an example, which gives way to the player's own.

import { defaults } from "../defaults.js";
import { h } from "../dom.js";
import { input } from "../fields.js";
import { change, state } from "../state.js";

export const RANKS = [..."AKQJT98765432"];
export const SUITS = {
  s: ["♠", "spades"],
  h: ["♥", "hearts"],
  d: ["♦", "diamonds"],
  c: ["♣", "clubs"],
};

/**
 * @typedef {object} Slot
 * @property {string} label
 * @property {(string | number)[]} path The keys that lead to its text in `state.poker`.
 * @property {number} most The cards that it has room for.
 * @property {boolean} [takesRange]
 * @property {string} [placeholder]
 * @property {string} [variant]
 */

const at = (values, path) => path.reduce((inner, key) => inner?.[key], values);
const EXAMPLES = defaults().poker;

export const textOf = ({ path }) => at(state.poker, path) ?? "";

export const isExample = (slot) =>
  textOf(slot) !== "" &&
  textOf(slot) === at(EXAMPLES, slot.path) &&
  !state.poker.entered.includes(slot.path.join("."));

/** What a pick is added to. */
export const ownText = (slot) => (isExample(slot) ? "" : textOf(slot));

/** The cards in a field's text, or null if it holds something else, such as a range. */
export function cardsIn(slot, text = textOf(slot)) {
  let plain = text.replace(/10/g, "T").replace(slot.takesRange ? /\s/g : /[\s,;]/g, "");
  for (const [suit, [symbol]] of Object.entries(SUITS)) plain = plain.replaceAll(symbol, suit);
  if (!/^([2-9TJQKA][shdc])*$/i.test(plain)) return null;
  return (plain.match(/../g) ?? []).map(([rank, suit]) => rank.toUpperCase() + suit.toLowerCase());
}

/** Makes a text the player's own. An example that holds one of its cards goes. Call it in `change`. */
export function enter(slots, slot, text) {
  const { entered } = state.poker;
  const put = ({ path }, value) => {
    const values = at(state.poker, path.slice(0, -1));
    if (path.at(-1) in values) values[path.at(-1)] = value; // A player may have been removed.
    if (!entered.includes(path.join("."))) entered.push(path.join("."));
  };
  put(slot, text);
  const cards = cardsIn(slot) ?? [];
  const clashes = (other) =>
    isExample(other) && cardsIn(other)?.some((card) => cards.includes(card));
  for (const other of slots.filter(clashes)) put(other, "");
}

/** Typing replaces an example, since the focus selects it. */
export function cardField(slots, slot, { isActive, onChosen }) {
  const { label, placeholder } = slot;
  const field = input({ text: textOf(slot) }, "text", {
    placeholder,
    "aria-label": label,
    class: isActive && "active",
    oninput: ({ target }) => change(() => enter(slots, slot, target.value), target),
    onfocus({ target }) {
      if (isExample(slot)) target.select();
      onChosen();
    },
  });
  const mark = isExample(slot) && h("span.badge", {}, "example");
  return h("label.field", { key: label }, h("span", {}, label, mark), field);
}
