import { call } from "../client.js";
import { cardCounts, deckData, deckOptions, GAMES, readDeck } from "../deck.js";
import { button, fill, h } from "../dom.js";
import { choice, columns, fileButton, hint, labelled, lines, number, text } from "../fields.js";
import { forget } from "../result.js";
import { changed, setup, state } from "../state.js";

const EXAMPLE_GOALS = {
  burn: "land >= 2 by turn 2 and creature >= 1 by turn 2",
  combo: "starter >= 1 and extender >= 1",
  stompy: "land >= 2 by turn 2 and creature >= 2 by turn 2",
  limited: "land >= 3 by turn 3 and creature >= 2 by turn 3",
};
const tagging = h("div.stack");
let brush = ""; // The tag that a click on a card adds or removes.

function useExample(name) {
  Object.assign(state.deck, { text: setup.examples[name], size: "", commander: "", tags: [] });
  state.deck.game = name === "combo" ? "yugioh" : "";
  state.goal.text = EXAMPLE_GOALS[name];
  Object.assign(state.game, { drawn: [], gone: [] });
  state.mulligan.hand = [];
  changed({ redraw: true });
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
  const listed = new Set(deckData()?.cards.filter((card) => card.tags.some((tag) => tag.toLowerCase() === brush.toLowerCase())).map((card) => card.name));
  const counts = cardCounts();
  const chip = (name) => {
    const pressed = String(listed.has(name) || chosen.includes(name));
    const disabled = !brush || (listed.has(name) && !chosen.includes(name));
    return button(`${counts.get(name) ?? "no"} ${name}`, () => toggle(name), { "aria-pressed": pressed, disabled });
  };
  const pick = (tag) => () => ((brush = tag), changed({ redraw: true }));
  const stale = state.deck.tags.some(([, cards]) => cards.some((name) => !counts.has(name)));
  fill(
    tagging,
    state.deck.tags.length > 0 && h("div.buttons", {}, h("span.soft", {}, "Your tags:"), state.deck.tags.map(([tag, cards]) => button(`${tag} (${cards.length})`, pick(tag), {}, ".quiet"))),
    stale && deckData() && h("div.buttons", {}, button("Forget tags on cards that are no longer in the list", forgetStale)),
    h("div.chips", { role: "group", "aria-label": "Cards to tag" }, [...counts.keys()].map(chip)),
  );
}

function forgetStale() {
  const counts = cardCounts();
  state.deck.tags = state.deck.tags.map(([tag, cards]) => [tag, cards.filter((name) => counts.has(name))]).filter(([, cards]) => cards.length);
  changed({ redraw: true });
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
    const list = lines("Deck list", own, "text", { rows: 12, wrap: "off", placeholder: "4 Lightning Bolt #burn\n20 Mountain #land" });
    const [online, outcome] = setup.can_fetch ? lookUp() : [];
    const oninput = ({ target }) => ((brush = target.value.replaceAll("=", "").trim()), drawChips());
    drawChips();
    return [
      h("div.buttons", {}, h("span.soft", {}, "Examples:"), Object.keys(EXAMPLE_GOALS).map((name) => button(name, () => useExample(name), {}, ".quiet"))),
      list,
      h("div.buttons", {}, fileButton("Open a file", list), online),
      outcome,
      columns(
        choice("Game", own, "game", { "": "From the list", ...GAMES }),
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
