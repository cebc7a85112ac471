import { drawResult } from "../answer.js";
import { deckOptions, mayHaveMana } from "../deck.js";
import { button, h } from "../dom.js";
import {
  asPercent,
  buttons,
  check,
  choice,
  columns,
  group,
  hint,
  input,
  menu,
  percent,
  segments,
  text,
} from "../fields.js";
import { allBut, FOR_A_WHOLE_DECK } from "../options.js";
import { labelsOf } from "../setup.js";
import { act, change, state } from "../state.js";
import { goalFields, goalRequest, goingSecond, suggestGoal } from "./goal.js";

const KINDS = { goal: "For a goal", lands: "Mana base" };
const label = labelsOf("tune");

const isManaBase = (list) => mayHaveMana(list) && state.deck.tune.of === "lands";
const plainWord = (each) => each.word.replaceAll('"', "");
const choicesOf = (list) =>
  list.groups.map((each) => [plainWord(each), `${each.label} (${each.count})`]);

const around = (count) => ({ from: `${Math.max(0, count - 4)}`, to: `${count + 4}` });

function counts(list) {
  const { vary } = state.deck.tune;
  const row = (each, at) => {
    const end = (key) =>
      input(each, key, {
        inputmode: "numeric",
        class: "count",
        "aria-label": `Vary ${at + 1}: ${key}`,
      });
    // One card's counts make no sense for another.
    const oninput = ({ target: { value: name } }) => {
      const count = list.groups.find((one) => plainWord(one) === name)?.count ?? list.size;
      change(() => Object.assign(each, { name, ...around(count) }));
    };
    const names = menu(each, "name", [...choicesOf(list), ["size", "the deck's size"]], {
      class: "name",
      oninput,
      "aria-label": `Vary ${at + 1}: card or tag`,
    });
    const remove = button(
      "✕",
      act(() => vary.splice(at, 1)),
      { "aria-label": `Remove vary ${at + 1}` },
      ".quiet",
    );
    return h("div.row", {}, names, end("from"), "to", end("to"), remove);
  };
  const unused = list.groups.filter((each) => vary.every(({ name }) => name !== plainWord(each)));
  const next = unused.find((each) => state.deck.goal.includes(each.word)) ?? unused[0];
  const add = act(() => vary.push({ name: plainWord(next), ...around(next.count) }));
  return group(
    label("vary"),
    vary.map(row),
    buttons(button("Vary a count", add, { disabled: !next })),
  );
}

/** The lands of the best deck. Single copies that stay as they are share a row. */
function landsTable({ best, changes }) {
  const all = Object.entries(best.counts).sort((one, other) => other[1] - one[1]);
  const signed = (by) => (by ? `${by > 0 ? "+" : ""}${by}` : "");
  const rows = all
    .filter(([name, count]) => count > 1 || changes[name])
    .map(([name, count]) => [name, `${count}`, signed(changes[name])]);
  const singles = all.filter(([name, count]) => count === 1 && !changes[name]).length;
  if (singles) rows.push(["single copies, as listed", `${singles}`, ""]);
  const headers = ["card", "copies", "change"];
  return { kind: "Table", title: "The best lands found", headers, rows, text_columns: [0] };
}

function drawTuning(result) {
  const { data, blocks } = result;
  if (!data.changes) return drawResult(result);
  const details = blocks.findIndex((block) => block.quiet);
  return drawResult({ ...result, blocks: blocks.toSpliced(details, 0, landsTable(data)) });
}

/** @type {import("../tool.js").Tool} */
export const tune = {
  id: "tune",
  title: "Tune",
  about: "How many of each card give the best chance?",
  suggest: suggestGoal,
  draw: drawTuning,
  controls(list, refusal) {
    const own = state.deck.tune;
    const kind = mayHaveMana(list) && segments("Tune", own, "of", KINDS);
    if (isManaBase(list)) {
      return [
        kind,
        hint("It plays the whole deck, to find the lands with which it casts the most."),
        text(label("candidates"), own, "candidates", {
          placeholder: "names, with ; between",
        }),
        choice(label("fill"), own, "fill", [
          ["", "None: keep the number of lands"],
          ...choicesOf(list),
        ]),
        columns(goingSecond()),
      ];
    }
    return [
      kind,
      goalFields(list, refusal),
      counts(list),
      choice(label("fill"), own, "fill", [["", "Any that the goal ignores"], ...choicesOf(list)]),
      columns(
        percent(label("target"), own, "target", { placeholder: "optional" }),
        check(label("swaps"), own, "swaps"),
      ),
    ];
  },
  request(list) {
    const { vary, fill, target, swaps, candidates } = state.deck.tune;
    if (isManaBase(list)) {
      const body = {
        ...deckOptions(),
        mana_base: true,
        candidates,
        fill,
        on_the_draw: state.deck.second,
      };
      const without = allBut("tune", FOR_A_WHOLE_DECK);
      return { command: "tune", body, without };
    }
    const spans = vary.map(({ name, from, to }) => `${name}=${from}..${to}`);
    const missing = !vary.length && !swaps && "Vary a count, or rank single swaps.";
    const request = goalRequest(
      "tune",
      { vary: spans, fill, target: asPercent(target), swaps },
      missing,
    );
    return { ...request, without: ["mana_base", "candidates", "ideas"] };
  },
};
