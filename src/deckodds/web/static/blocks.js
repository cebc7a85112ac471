// The same headlines, lines and tables that a terminal shows.

import { h } from "./dom.js";
import { drawTable } from "./table.js";

function headline({ figure, beside }) {
  const isFigure = /^[-+]?\d|^mean \d/.test(figure) && figure.length < 20;
  const parts = beside.map((each) =>
    h("span", { class: /simulated/.test(each) && "estimate" }, each),
  );
  return h("p.headline", { class: !isFigure && "long" }, h("strong", {}, figure), parts);
}

function line({ text, quiet }) {
  if (quiet) return h("p.soft", {}, text);
  if (/^ {1,2}\S(?!.*\s\s)/.test(text)) return h("p.line.indented", {}, text.trim());
  return h(/^\s|\s\s\s|^$/.test(text) ? "p.verbatim" : "p.line", {}, text);
}

export const drawBlock = (block) =>
  ({ Headline: headline, Line: line, Table: drawTable })[block.kind](block);
