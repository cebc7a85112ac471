// The text form of a question: names complete as they are typed, and a refusal marks its spot.

import { fill, h, marked } from "./dom.js";
import { changed } from "./state.js";

const KEYWORDS = ["and", "or", "not", "given", "in", "by", "on", "drawn"];
const PHRASES = ["given", "by turn", "in opening", "drawn on turn"];
const MOST_SUGGESTIONS = 8;
let boxes = 0;

const fold = (name) => name.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

export function typed(name) {
  const isBare = /^\p{L}[\p{L}\p{N}_]*$/u.test(name) && !KEYWORDS.includes(name.toLowerCase());
  return isBare ? name : `"${name.replace(/["“”]/g, "'")}"`;
}

export const unquoted = (text) => text.replace(/"[^"]*"/g, "");

export const hasPlace = (text) => /\b(in|by|drawn|position)\b/i.test(unquoted(text));

// Each side of the question that names no place, told to look at the opening hand.
export function placed(text) {
  const sides = text.split(/\s+given\s+(?=(?:[^"]*"[^"]*")*[^"]*$)/i);
  return sides.map((side) => (hasPlace(side) ? side : `${side} in opening`)).join(" given ");
}

// A question that is all about one turn, with that turn taken out so that a table can vary it.
export function withoutTurn(text) {
  const turns = new Set([...text.matchAll(/ by turn (\d+)/g)].map((match) => match[1]));
  if (turns.size !== 1 || /\b(in|on|given)\b/i.test(unquoted(text)) || !/ by turn \d+\s*$/.test(text)) return { text, turn: "" };
  return { text: text.replace(/ by turn \d+/g, ""), turn: [...turns][0] };
}

// The name being typed at the caret: a bare word, or what follows an open quote.
function partial(before) {
  const inQuotes = before.split('"').length % 2 === 0;
  return before.match(inQuotes ? /"[^"]*$/ : /\p{L}[\p{L}\p{N}_]*$/u)?.[0] ?? "";
}

function matches(start, words) {
  const key = fold(start);
  if (!key || KEYWORDS.includes(start.toLowerCase())) return [];
  const all = [...words, ...PHRASES].filter((word) => word !== start);
  const inside = key.length > 1 ? all.filter((word) => fold(word).includes(key)) : [];
  return [...new Set([...all.filter((word) => fold(word).startsWith(key)), ...inside])].slice(0, MOST_SUGGESTIONS);
}

// `words()` gives what may be completed, as it would be typed.
export function questionBox(label, values, key, { words = () => [], after, placeholder } = {}) {
  const id = `question-${++boxes}`;
  const behind = h("div.behind", { "aria-hidden": "true" });
  const list = h("ul.suggestions", { id: `${id}-list`, role: "listbox", "aria-label": "Names", hidden: true });
  const fault = h("p.fault", { id: `${id}-fault` });
  const area = h("textarea", {
    id,
    rows: 3,
    placeholder,
    spellcheck: "false",
    autocapitalize: "off",
    "aria-autocomplete": "list",
    "aria-controls": list.id,
    "aria-describedby": fault.id,
    "data-key": label,
    "data-refusals": true,
    value: values[key],
  });
  let offered = [];
  let chosen = -1;

  function offer(names, at = -1) {
    [offered, chosen] = [names, at];
    list.hidden = !names.length;
    const pick = (name) => (event) => (event.preventDefault(), complete(name));
    fill(list, names.map((name, n) => h("li", { id: `${id}-${n}`, role: "option", "aria-selected": String(n === at), onmousedown: pick(name) }, name)));
    if (at < 0) area.removeAttribute("aria-activedescendant");
    else area.setAttribute("aria-activedescendant", `${id}-${at}`);
  }

  function save() {
    values[key] = area.value;
    after?.();
    changed();
  }

  function complete(name) {
    const caret = area.selectionStart;
    const start = caret - partial(area.value.slice(0, caret)).length;
    area.setRangeText(name.endsWith("(") ? name : `${name} `, start, caret, "end");
    offer([]);
    save();
  }

  area.addEventListener("input", () => {
    offer(matches(partial(area.value.slice(0, area.selectionStart)), words()));
    save();
  });
  area.addEventListener("keydown", (event) => {
    if (!offered.length) return;
    const last = offered.length - 1;
    if (event.key === "ArrowDown") offer(offered, chosen < last ? chosen + 1 : 0);
    else if (event.key === "ArrowUp") offer(offered, chosen > 0 ? chosen - 1 : last);
    else if (event.key === "Enter" || (event.key === "Tab" && chosen >= 0)) complete(offered[Math.max(0, chosen)]);
    else if (event.key === "Escape") offer([]);
    else return;
    event.preventDefault();
  });
  area.addEventListener("blur", () => offer([]));
  area.addEventListener("scroll", () => (behind.scrollTop = area.scrollTop));
  area.addEventListener("refusal", ({ detail }) => {
    // The question that was sent may hold more than this box.
    const { text = "", start, stop } = detail?.position ?? {};
    const found = area.value.trim() ? text.indexOf(area.value) : -1;
    const offset = [...text.slice(0, found)].length;
    const isHere = found >= 0 && start >= offset && start <= offset + [...area.value].length;
    area.setAttribute("aria-invalid", String(Boolean(isHere)));
    fill(behind, isHere && marked({ text: area.value, start: start - offset, stop: stop - offset }));
    fill(fault, isHere && [detail.message, " ", detail.fix]);
  });
  const field = h("div.field", {}, h("label", { for: id }, label), h("div.question", {}, behind, area, list), fault);
  return { field, refresh: () => (area.value = values[key]) };
}
