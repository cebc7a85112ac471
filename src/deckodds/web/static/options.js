// A control for each option that a tool has no place of its own for, made from the engine's
// description of it. So whatever option a message names, the page has it.

import { h } from "./dom.js";
import {
  asPercent,
  asSwitch,
  check,
  choice,
  columns,
  eachLine,
  lines,
  percent,
  text,
} from "./fields.js";
import { setup } from "./setup.js";

const PLAY = [
  "mulligans",
  "keep",
  "down_to",
  "bottom",
  "keep_cards",
  "card_price",
  "effect",
  "known_cards",
];
const NEVER = ["workers", "tag", "setup", "pbn", "lin", "sheet"]; // Other controls do these jobs.
const EXAMPLES = {
  keep: "2..5 land",
  bottom: "land beyond 3; other",
  effect: "Lucky Coin: draw 1",
  let: "name=a question",
  keep_cards: "names or tags, with ; between",
  pile: "rival=7",
  hold: "names, with ; between",
  gone: "names, with ; between",
  case: "name=a question",
  mix: "weak=3,strong=1",
  turns: "1..5",
};
const ROOMY = ["keep_cards", "mix"]; // One line of text, but a long one.

/** What a tool offers when it plays the deck with no goal. */
export const FOR_A_WHOLE_DECK = [
  ...["mulligans", "keep", "down_to", "bottom"],
  ...["effect", "turn", "trials", "seed"],
];

/** A request's `without`, for a tool that offers only these of its command's other options. */
export const allBut = (command, offered) =>
  Object.keys(setup.controls[command]).filter((name) => !offered.includes(name));

/** The options of a request's command that its body does not set. */
function others({ command, body, without = /** @type {string[]} */ ([]) }) {
  const isOther = ([name, _]) => !(name in body || NEVER.includes(name) || without.includes(name));
  return Object.entries(setup.controls[command]).filter(isOther);
}

/** The menu of one of a command's switches. */
export function switchField(command, name, values) {
  const { label, help, choices } = setup.controls[command][name];
  return choice(label, values, name, choices, { title: help });
}

/** What the controls add to a request's body. */
export function chosenOptions(request, values) {
  const read = ([name, { kind, repeats }]) => {
    const value = values[name] ?? "";
    if (kind === "check") return [name, Boolean(value)];
    if (kind === "switch") return [name, asSwitch(value)];
    if (repeats) return [name, eachLine(`${value}`)];
    return [name, kind === "percent" ? asPercent(`${value}`) : `${value}`.trim()];
  };
  return Object.fromEntries(others(request).map(read));
}

function control(values, [name, { label, help, kind, choices }]) {
  const attributes = { title: help, placeholder: EXAMPLES[name] };
  if (kind === "check") return check(label, values, name, { title: help });
  if (kind === "menu")
    return choice(label, values, name, [["", "As usual"], ...choices], { title: help });
  if (kind === "percent") return percent(label, values, name, attributes);
  const explained = (field) => h("div.wide", { key: name }, field, h("p.help", {}, help));
  if (kind === "switch") return explained(choice(label, values, name, choices));
  if (kind === "text") {
    const field = text(label, values, name, attributes);
    return ROOMY.includes(name) ? explained(field) : field;
  }
  const rows = Math.max(1, `${values[name] ?? ""}`.split("\n").length);
  return explained(lines(label, values, name, { ...attributes, rows, "aria-label": label }));
}

function fold(title, entries, values) {
  const used = entries.filter(([name]) => values[name]).map(([, { label }]) => label);
  const summary = h("summary", {}, title, used.length > 0 && h("span.badge", {}, used.join(", ")));
  // The small fields stand together, so that they leave no gaps between the wide ones.
  const rank = ([name, { kind }]) =>
    ROOMY.includes(name) ? 1 : ({ switch: 0, lines: 1, check: 3 }[kind] ?? 2);
  const ordered = entries.toSorted((one, other) => rank(one) - rank(other));
  const fields = columns(ordered.map((entry) => control(values, entry)));
  return entries.length > 0 && h("details", { key: title }, summary, fields);
}

export function optionFields(request, values) {
  const all = others(request);
  const isPlay = ([name, _]) => "deck" in request.body && PLAY.includes(name);
  return [
    fold("Mulligans and card effects", all.filter(isPlay), values),
    fold(
      "More options",
      all.filter((entry) => !isPlay(entry)),
      values,
    ),
  ];
}
