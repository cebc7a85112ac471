// Labelled controls, each tied to one key of an object in the state. Numbers stay as typed:
// the server checks them.

import { button, fill, h } from "./dom.js";
import { changed } from "./state.js";

function tied(values, key, { redraw, after, ...attributes } = {}) {
  return {
    ...attributes,
    oninput: ({ target }) => {
      values[key] = target.type === "checkbox" ? target.checked : target.value;
      after?.();
      changed({ redraw });
    },
  };
}

export const labelled = (label, ...controls) => h("label.field", {}, h("span", {}, label), controls);
export const columns = (...fields) => h("div.columns", {}, fields);
export const hint = (text) => h("p.soft", {}, text);

export function input(values, key, options) {
  return h("input", { autocomplete: "off", spellcheck: "false", ...tied(values, key, options), value: values[key] });
}

export function menu(values, key, choices, options) {
  const pairs = Array.isArray(choices) ? choices.map((each) => [each, each]) : Object.entries(choices);
  if (!pairs.some(([value]) => value === values[key])) pairs.push([values[key], values[key]]);
  const select = h("select", tied(values, key, options), pairs.map(([value, text]) => h("option", { value }, text)));
  select.value = values[key];
  return select;
}

export const text = (label, values, key, options) => labelled(label, input(values, key, { "data-key": label, ...options }));
export const number = (label, values, key, options) => text(label, values, key, { type: "number", min: 0, ...options });

export function choice(label, values, key, choices, options) {
  return labelled(label, menu(values, key, choices, { "aria-label": label, "data-key": label, ...options }));
}

export function check(label, values, key, options) {
  const box = h("input", { type: "checkbox", "data-key": label, ...tied(values, key, options), checked: values[key] });
  return h("label.check", {}, box, label);
}

export function slider(label, values, key, min, max) {
  const shown = h("span", {}, `${label}: ${values[key]}`);
  const after = () => fill(shown, `${label}: ${values[key]}`);
  return h("label.field", {}, shown, input(values, key, { type: "range", min, max, after, "aria-label": label }));
}

// A text area that also takes a dropped file.
export function lines(label, values, key, options) {
  const area = h("textarea", { rows: 3, spellcheck: "false", "data-key": label, ...tied(values, key, options), value: values[key] });
  area.addEventListener("dragover", (event) => (event.preventDefault(), area.classList.add("dropping")));
  area.addEventListener("dragleave", () => area.classList.remove("dropping"));
  area.addEventListener("drop", (event) => {
    area.classList.remove("dropping");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    load(event.dataTransfer.files[0], area);
  });
  return labelled(label, area);
}

export function fileButton(label, field) {
  const onchange = () => picker.files.length && load(picker.files[0], field.querySelector("textarea"));
  const picker = h("input", { type: "file", hidden: true, "aria-label": label, onchange });
  return [button(label, () => ((picker.value = ""), picker.click())), picker];
}

// The server decodes the file, so that the page reads every encoding that the command line does.
async function load(file, area) {
  area.parentNode.querySelector(".fault")?.remove();
  const reply = await fetch("page/text", { method: "POST", body: file }).then((each) => each.json(), () => ({}));
  if (reply.text === undefined) {
    area.after(h("p.fault", { role: "alert" }, reply.message ?? "The file could not be read.", " ", reply.fix));
    return;
  }
  area.value = reply.text;
  area.dispatchEvent(new Event("input", { bubbles: true }));
}

export function more(title, open, ...fields) {
  return h("details", { open: Boolean(open) }, h("summary", {}, title), h("div.stack", {}, fields));
}

export const eachLine = (typed) => typed.split("\n").map((line) => line.trim()).filter(Boolean);
export const percent = (typed) => typed.trim() && `${typed.replace("%", "")}%`;
