// Advice about the shared deck and goal.

import { asCards, cardCounts, deckData, deckOptions, deckSummary, dropIfStale, goalBuilder, names, onSide, withGoal, words } from "../deck.js";
import { button, h } from "../dom.js";
import { check, choice, columns, eachLine, fileButton, hint, input, lines, menu, more, number, percent, text } from "../fields.js";
import { withoutTurn } from "../question.js";
import { questionBuilder } from "../rows.js";
import { act, keep, state } from "../state.js";
import { chips, handSize, sampleHand } from "./game.js";

keep("mulligan", { down_to: "", keep: "", hand: [] });
keep("tune", { vary: [{ name: "Mountain", from: "14", to: "26" }], target: "", swaps: false, keep: "", effect: "" });
keep("compare", { by: "swap", swap: "-2 Fireblast; +2 Mountain", other: "", keep: "", effect: "" });
keep("luck", { question: "land <= 1", by: "hits", hits: "14", games: "50", log: "", detect: "5" });

const LUCK = { hits: "How often it happened", log: "A log of hands", detect: "How many games would tell" };

const goalFields = () => [deckSummary(), goalBuilder("Goal"), check("Going second", state.deck, "second")];
const play = ({ keep, effect }) => ({ keep, effect: eachLine(effect) });

function playFields(own) {
  return more(
    "Mulligans and draw spells",
    own.keep || own.effect,
    text("Keep a hand if", own, "keep", { placeholder: "2..5 land" }),
    lines("Draw spells, one a line", own, "effect", { rows: 2, placeholder: "Lucky Coin: draw 1" }),
  );
}

export const mulligan = {
  id: "mulligan",
  title: "Mulligan",
  about: "The best way to mulligan for a goal, or a verdict on one hand.",
  controls() {
    const own = state.mulligan;
    dropIfStale(own.hand);
    const add = ([name, copies]) => {
      const disabled = own.hand.length >= handSize() || own.hand.filter((each) => each === name).length >= copies;
      return button(name, act(() => own.hand.push(name)), { "aria-label": `Add ${name}`, disabled });
    };
    return [
      goalFields(),
      columns(number("Mulligan down to", own, "down_to", { placeholder: "two fewer" }), text("Compare with my rule", own, "keep", { placeholder: "2..5 land" })),
      h("h3", {}, "Judge a hand"),
      h("div.buttons", {}, button("Deal a sample hand", act(() => (own.hand = sampleHand()))), button("Clear the hand", act(() => (own.hand = [])), {}, ".quiet")),
      h("div.chips", { role: "group", "aria-label": "Cards to add to the hand" }, [...cardCounts()].map(add)),
      chips("The hand", own.hand),
    ];
  },
  request() {
    const { hand, ...options } = state.mulligan;
    if (hand.length && hand.length < handSize()) return { hint: `The hand has ${hand.length} of its ${handSize()} cards. Add the rest, or clear it.` };
    return withGoal("mulligan", "goal", { ...options, hold: asCards(hand) });
  },
};

export const tune = {
  id: "tune",
  title: "Tune",
  about: "How many of each card give the best chance?",
  controls() {
    const own = state.tune;
    const choices = [...new Set([...names().map((name) => name.replaceAll('"', "")), "size"])];
    const row = (each, at) => {
      const end = (key) => input(each, key, { type: "number", min: 0, class: "small", "aria-label": `Vary ${at + 1}: ${key}` });
      const remove = button("✕", act(() => own.vary.splice(at, 1)), { "aria-label": `Remove vary ${at + 1}` }, ".quiet");
      return h("div.row", {}, menu(each, "name", choices, { class: "grow", "aria-label": `Vary ${at + 1}: card or tag` }), end("from"), "to", end("to"), remove);
    };
    const unused = choices.find((name) => own.vary.every((each) => each.name !== name));
    const add = button("Vary another", act(() => own.vary.push({ name: unused, from: "0", to: "4" })), { disabled: !unused });
    return [
      goalFields(),
      h("fieldset", {}, h("legend", {}, "Counts to try"), h("div.rows", {}, own.vary.map(row), h("div.buttons", {}, add))),
      columns(text("Fewest that reach (%)", own, "target", { placeholder: "optional", inputmode: "decimal" }), check("Rank single swaps", own, "swaps")),
      playFields(own),
    ];
  },
  request() {
    const { vary, target, swaps } = state.tune;
    if (!vary.length && !swaps) return { hint: "Choose something to vary, or rank single swaps." };
    const spans = vary.map(({ name, from, to }) => `${name}=${from}..${to}`);
    return withGoal("tune", "goal", { vary: spans, target: percent(target), swaps, ...play(state.tune) });
  },
};

export const compare = {
  id: "compare",
  title: "Compare",
  about: "The same goal before and after sideboarding, or in two lists.",
  controls() {
    const own = state.compare;
    const side = deckData()?.unshuffled.filter((card) => card.zone === "side") ?? [];
    const other = lines("The other list", own, "other", { rows: 8, wrap: "off" });
    const swap = [
      text("Cards out and in", own, "swap", { placeholder: "-2 Shock; +2 Duress" }),
      side.length > 0 && hint(`Sideboard: ${side.map(({ count, name }) => `${count} ${name}`).join("; ")}`),
    ];
    return [
      goalFields(),
      choice("Compare with", own, "by", { swap: "This deck, after a swap", other: "Another list" }, { redraw: true }),
      own.by === "swap" ? swap : [other, h("div.buttons", {}, fileButton("Open a file", other))],
      playFields(own),
    ];
  },
  request() {
    const own = state.compare;
    if (!own[own.by]?.trim()) return { hint: "Say what to compare the deck with." };
    const { text: goal, turn } = withoutTurn(state.goal.text);
    return withGoal("compare", "goal", { [own.by]: own[own.by], ...play(own), seed: "1", ...(turn && { goal, turn }) });
  },
};

export const luck = {
  id: "luck",
  title: "Luck",
  about: "Was it bad luck, or a bad shuffler? Record every game, not only those you remember.",
  controls() {
    const own = state.luck;
    const log = lines("Log: a hand, a count, or yes or no on each line", own, "log", { rows: 8 });
    const fields = {
      hits: columns(number("Times it happened", own, "hits"), number("Games played", own, "games", { min: 1 })),
      log: [log, h("div.buttons", {}, fileButton("Open a file", log)), hint("With a log, a question such as just land tests the whole spread.")],
      detect: text("A bias of (percentage points)", own, "detect", { inputmode: "decimal" }),
    };
    return [
      deckSummary(),
      questionBuilder("What you watched for", own, "question", { names, words }),
      check("Going second", state.deck, "second"),
      choice("I have", own, "by", LUCK, { redraw: true }),
      fields[own.by],
    ];
  },
  request() {
    const { question, by, hits, games, log, detect } = state.luck;
    const evidence = { hits: { hits, games }, log: { log }, detect: { detect: percent(detect) } }[by];
    if (!question.trim() || !Object.values(evidence).every((each) => each.trim())) return { hint: "Say what you watched for, and what you saw." };
    return { command: "luck", body: { ...deckOptions(), ...onSide("question", question), ...evidence } };
  },
};
