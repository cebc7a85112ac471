// A question as rows, "at least / 2 / land / by turn 3", kept in step with its text.
// The text is the truth. Rows are shown whenever they can say all of it.

import { button, fill, h } from "./dom.js";
import { input, menu } from "./fields.js";
import { questionBox } from "./question.js";
import { changed } from "./state.js";

const SIGNS = { ">=": "at least", "==": "exactly", "<=": "at most" };
const TURNS = Array.from({ length: 15 }, (_, at) => `by turn ${at + 1}`);
const PLACES = { "in opening": "in opening", ...Object.fromEntries(TURNS.map((turn) => [turn, turn])) };
const NAME = String.raw`(?:name:|tag:)?(?:"[^"]+"|\p{L}[\p{L}\p{N}_]*)`;
const ROW = String.raw`\s*(${NAME})(?:\s*(>=|==|<=)\s*(\d+))?(?:\s+(in opening|by turn \d+))?(?:\s+(and|or)(?=\s+\S)|\s*$)`;

function read(text) {
  const found = [...text.matchAll(new RegExp(ROW, "guy"))];
  const joints = new Set(found.map((match) => match[5]).filter(Boolean));
  if (joints.size > 1 || found.map((match) => match[0]).join("").trim() !== text.trim()) return null;
  if (found.length === 1 && !found[0][2]) return null; // A count alone asks for its distribution.
  const rows = found.map(([, name, sign = ">=", count = "1", place]) => ({ name, sign, count, place }));
  if (!rows.at(-1)?.place && rows.some((row) => row.place)) return null;
  rows.reduceRight((next, row) => (row.place ??= next), "in opening");
  return { rows, joint: [...joints][0] ?? "and" };
}

// Leaving every place out lets a table by turn, or a later turn, supply it.
function write({ rows, joint }) {
  const placed = rows.some((row) => row.place !== "in opening");
  return rows.map((row) => `${row.name} ${row.sign} ${row.count}${placed ? ` ${row.place}` : ""}`).join(` ${joint} `);
}

export function questionBuilder(label, values, key, { names, words }) {
  const area = h("div.rows");
  const box = questionBox(`${label}, as text`, values, key, { words, after: reread });
  let form;

  function save(redraw) {
    values[key] = write(form);
    box.refresh();
    if (redraw) (draw(), changed());
  }

  function line(row, at) {
    const own = (name, look) => ({ "aria-label": `Row ${at + 1}: ${name}`, class: look, after: () => save(false) });
    return h(
      "div.row",
      {},
      menu(row, "sign", SIGNS, own("comparison", "part")),
      input(row, "count", { type: "number", min: 0, required: true, ...own("count", "small") }),
      menu(row, "name", names(), own("card or tag", "grow")),
      menu(row, "place", PLACES, own("when", "grow")),
      button("✕", () => (form.rows.splice(at, 1), save(true)), { "aria-label": `Remove row ${at + 1}` }, ".quiet"),
    );
  }

  function add() {
    form ??= { rows: [], joint: "and" };
    const unused = names().find((name) => form.rows.every((row) => row.name !== name));
    const place = form.rows.at(-1)?.place ?? "in opening";
    form.rows.push({ sign: ">=", count: "1", name: unused ?? names()[0] ?? "land", place });
    save(true);
  }

  function draw() {
    if (!form) {
      fill(area, h("div.buttons", {}, h("span.soft", {}, "This question says more than rows can."), button("Start again with rows", add, {}, ".quiet")));
      return;
    }
    const joints = { and: "All of these", or: "Any of these" };
    const joint = form.rows.length > 1 && menu(form, "joint", joints, { "aria-label": "All or any", after: () => save(false) });
    fill(area, joint, form.rows.map(line), h("div.buttons", {}, button("Add a row", add)));
  }

  function reread() {
    form = read(values[key]);
    draw();
  }

  reread();
  return [h("fieldset", {}, h("legend", {}, label), area), box.field];
}
