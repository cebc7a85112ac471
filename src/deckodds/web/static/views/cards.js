import { call } from "../client.js";
import { cardCounts, deckOptions, GAMES, readDeck, tagged } from "../deck.js";
import { button, fill, h } from "../dom.js";
import { choice, columns, fileButton, hint, labelled, lines, number, text } from "../fields.js";
import { forget } from "../result.js";
import { act, changed, setup, state } from "../state.js";

// For each example: its game, a goal, a card to tune, a swap, and some bad luck.
const EXAMPLES = {
  burn: ["", "land >= 2 by turn 2 and creature >= 1 by turn 2", ["Mountain", "14", "26"], "-2 Fireblast; +2 Mountain", "land <= 1"],
  combo: ["yugioh", "starter >= 1 and extender >= 1", ["Ember Twin", "0", "3"], "-2 Plain Soldier; +2 Lost Forge", "starter == 0"],
  stompy: ["", "land >= 2 by turn 2 and creature >= 2 by turn 2", ["Forest", "16", "26"], "-2 Harmonize; +2 Forest", "land <= 1"],
  limited: ["", "land >= 3 by turn 3 and creature >= 2 by turn 3", ["Forest", "6", "12"], "-1 Combat trick; +1 Forest", "land <= 1"],
};
const tagging = h("div.stack");
let brush = ""; // The tag that a click on a card adds or removes.

function useExample(example) {
  const [game, goal, [name, from, to], swap, unlucky] = EXAMPLES[example];
  Object.assign(state.deck, { text: setup.examples[example], game, example, size: "", commander: "", tags: [] });
  Object.assign(state.game, { hand: [], draws: [], gone: [] });
  state.goal.text = goal;
  state.mulligan.hand = [];
  state.tune.vary = [{ name, from, to }];
  state.compare.swap = swap;
  state.luck.question = unlucky;
}

// The game that an example chose must not stay on for a list that takes its place.
function leaveExample(gameField) {
  const own = state.deck;
  if (!own.example || own.text.startsWith(setup.examples[own.example]?.split("\n")[0])) return;
  if (own.game === EXAMPLES[own.example]?.[0]) own.game = gameField.querySelector("select").value = "";
  own.example = "";
}

function toggle(name) {
  const { tags } = state.deck;
  if (!tags.some(([tag]) => tag === brush)) tags.push([brush, []]);
  const cards = tags.find(([tag]) => tag === brush)[1];
  if (cards.includes(name)) cards.splice(cards.indexOf(name), 1);
  else cards.push(name);
  state.deck.tags = tags.filter(([, names]) => names.length);
  drawChips();
  changed();
}

function drawChips() {
  const chosen = state.deck.tags.find(([tag]) => tag === brush)?.[1] ?? [];
  const listed = new Set(tagged(brush));
  const counts = cardCounts();
  const chip = (name) => {
    const pressed = String(listed.has(name));
    const disabled = !brush || (listed.has(name) && !chosen.includes(name));
    return button(`${counts.get(name)} ${name}`, () => toggle(name), { "aria-pressed": pressed, disabled });
  };
  const pick = (tag) => act(() => (brush = tag));
  fill(
    tagging,
    state.deck.tags.length > 0 && h("div.buttons", {}, h("span.soft", {}, "Your tags:"), state.deck.tags.map(([tag, cards]) => button(`${tag} (${cards.length})`, pick(tag), {}, ".quiet"))),
    h("div.chips", { role: "group", "aria-label": "Cards to tag" }, [...counts.keys()].map(chip)),
  );
}

function lookUp() {
  const outcome = h("p.soft", { role: "status" }, "Looking up sends the cards' names to Scryfall, or YGOPRODeck for Yu-Gi-Oh!");
  async function press({ target }) {
    target.disabled = true;
    fill(outcome, "Looking up…");
    const { deck, game } = deckOptions();
    const said = await call("page/cards/fetch", { deck, game }).then(
      ({ stored, known, not_found: lost }) => [`Found ${stored}; ${known} were known already.`, lost.length > 0 && `Not found: ${lost.join("; ")}.`].filter(Boolean),
      (refusal) => [refusal.message, refusal.fix],
    );
    fill(outcome, said.join(" "));
    target.disabled = false;
    await readDeck(true);
    drawChips();
    forget();
    changed();
  }
  return [button("Look cards up online", press), outcome];
}

export const cards = {
  id: "cards",
  title: "Cards",
  about: "Paste or drop a list from any deck builder. The other deck tools use it too.",
  onDeck: drawChips,
  controls() {
    const own = state.deck;
    const game = choice("Game", own, "game", { "": "From the list", ...GAMES });
    const list = lines("Deck list", own, "text", { after: () => leaveExample(game), rows: 12, wrap: "off", placeholder: "4 Lightning Bolt #burn\n20 Mountain #land" });
    const [online, outcome] = setup.can_fetch ? lookUp() : [];
    const oninput = ({ target }) => ((brush = target.value.replaceAll("=", "").trim()), drawChips());
    drawChips();
    return [
      h("div.buttons", {}, h("span.soft", {}, "Examples:"), Object.keys(EXAMPLES).map((name) => button(name, act(() => useExample(name)), {}, ".quiet"))),
      list,
      h("div.buttons", {}, fileButton("Open a file", list), online),
      outcome,
      columns(
        game,
        number("Fill up to (cards)", own, "size", { min: 1 }),
        text("Commander", own, "commander"),
      ),
      h("h3", {}, "Tag cards"),
      labelled("Tag", h("input", { placeholder: "ramp", value: brush, oninput, "data-key": "Tag" })),
      hint("Name a tag, then click the cards that have it."),
      tagging,
    ];
  },
  request: () => (state.deck.text.trim() ? { command: "deck", body: deckOptions() } : { hint: "Paste a list, or pick an example." }),
};
