// The same headlines, lines and tables that a terminal shows.

import { h, marked } from "./dom.js";

const MOST_CONTEXT = 400;

function bar({ share }) {
  const filled = h("div");
  filled.style.width = `${Math.min(1, share) * 100}%`;
  return h("td.bar", { "aria-hidden": "true" }, filled);
}

function table({ title, headers, rows, text_columns: words }) {
  const look = (at) => (typeof rows[0]?.[at] === "object" ? ".bar" : words.includes(at) ? ".words" : "");
  const head = headers.map((header, at) => h(`th${look(at)}`, { scope: "col" }, header));
  const body = rows.map((row) => h("tr", {}, row.map((cell, at) => (typeof cell === "object" ? bar(cell) : h(`td${look(at)}`, {}, cell)))));
  const grid = h("table", {}, title && h("caption", {}, title), h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
  return h("div.scroller", { tabindex: 0, role: "region", "aria-label": title || "Table" }, grid);
}

const DRAW = {
  Headline: ({ figure, beside }) =>
    h(figure.length > 14 ? "p.headline.long" : "p.headline", {}, h("strong", {}, figure), beside.map((each) => h("span", {}, each))),
  Line: ({ text, quiet }) => h(quiet ? "p.soft" : /^\s|\s\s\s/.test(text) ? "p.verbatim" : "p", {}, text),
  Table: table,
};

export const drawBlock = (block) => DRAW[block.kind](block);

export function drawRefusal({ message, fix, position }) {
  const spot = position?.text.length < MOST_CONTEXT && h("code", {}, marked(position));
  return h("div.refusal", { role: "alert" }, h("p", {}, h("strong", {}, message)), spot, fix && h("p", {}, fix));
}
