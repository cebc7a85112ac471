import { call } from "../client.js";
import { button, fill, h } from "../dom.js";
import { check, choice, columns, hint, number, slider, text } from "../fields.js";
import { act, changed, keep, state } from "../state.js";

const RANKS = [..."AKQJT98765432"];
const SUITS = { s: ["♠", "spades"], h: ["♥", "hearts"], d: ["♦", "diamonds"], c: ["♣", "clubs"] };
const VARIANTS = { holdem: "Hold'em", omaha: "Omaha", short: "Short deck" };
const COMPARISONS = { "": "This deck", suits: "Across 1 to 10 suits", ranks: "Across 5 to 20 ranks", both: "Across suits and ranks" };
const MOST_PLAYERS = 9;

keep("poker", {
  variant: "holdem",
  trips_beat_straight: false,
  players: ["AhKh", "TT+,AQs+,AKo"],
  board: "",
  dead: "",
  seed: "1",
  odds: { hand: "AhKh", board: "7h2h9c", against: "" },
  discard: { hand: "AhKhQh7h7c" },
  table: { suits: "4", ranks: "13", cards: "5", decks: "1", jokers: "0", wild: "", across: "" },
});

const focused = {}; // For each view, the label of the field that the picker fills.

// The cards in a field, or null if it holds something else, such as a range.
function cardsIn(typed) {
  const plain = typed.replace(/10/g, "T").replace(/\s/g, "");
  if (!/^([2-9TJQKA][shdc])*$/i.test(plain)) return null;
  return (plain.match(/../g) ?? []).map(([rank, suit]) => rank.toUpperCase() + suit.toLowerCase());
}

// Arrow keys move about a grid of 13 columns, which is one stop for the Tab key.
function grid(look, label, cells) {
  const usable = cells.filter((cell) => !cell.disabled);
  const entry = usable.find((cell) => cell.dataset.key === document.activeElement.dataset.key) ?? usable[0];
  for (const cell of cells) cell.tabIndex = cell === entry ? 0 : -1;
  function onkeydown(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 }[event.key];
    if (!step) return;
    event.preventDefault();
    let at = cells.indexOf(event.target) + step;
    while (cells[at]?.disabled) at += step;
    cells[at]?.focus();
  }
  return h(`div.${look}`, { role: "group", "aria-label": label, onkeydown }, cells);
}

// Text fields for cards, with one picker below that fills whichever was last chosen.
// A slot is `{label, values, key, most, takesRange}`; the picker moves on when it has `most` cards.
function picking(view, slots, lowest = "2") {
  const pickers = h("div.stack");
  const active = () => slots.find((slot) => slot.label === focused[view]) ?? slots[0];
  const ranks = RANKS.slice(0, RANKS.indexOf(lowest) + 1);
  const fields = slots.map((slot) =>
    text(slot.label, slot.values, slot.key, { placeholder: slot.placeholder, after: draw, onfocus: () => choose(slot) }),
  );
  let cells = {};
  let turn = 0;

  function choose(slot) {
    focused[view] = slot.label;
    draw();
  }

  function write(slot, typed) {
    fields[slots.indexOf(slot)].querySelector("input").value = slot.values[slot.key] = typed;
    draw();
    changed();
  }

  function toggleCard(card) {
    const slot = active();
    const held = cardsIn(slot.values[slot.key]) ?? [];
    const now = held.includes(card) ? held.filter((each) => each !== card) : [...held, card].slice(-slot.most);
    const next = slots[slots.indexOf(slot) + 1];
    if (now.length === slot.most && next && !next.values[next.key]) focused[view] = next.label;
    write(slot, now.join(""));
  }

  function toggleCell(name) {
    const slot = active();
    const typed = slot.values[slot.key].trim();
    const isRange = typed && !cardsIn(typed);
    const others = Object.entries(cells).filter(([cell]) => cell !== name).map(([, part]) => part);
    const wasOn = cells[name] === name;
    if (wasOn) delete cells[name]; // The next click may come before the server has read this one.
    if (wasOn) write(slot, others.join(","));
    else write(slot, [...(!isRange ? [] : cells[name] ? others : [typed]), name].join(","));
  }

  function pack(slot) {
    const own = cardsIn(slot.values[slot.key]) ?? [];
    const taken = slots.flatMap((other) => (other === slot ? [] : (cardsIn(other.values[other.key]) ?? [])));
    const card = (suit, rank) => {
      const [symbol, word] = SUITS[suit];
      const attributes = {
        "aria-label": `${rank} of ${word}`,
        "aria-pressed": String(own.includes(rank + suit)),
        disabled: !own.includes(rank + suit) && (taken.includes(rank + suit) || !ranks.includes(rank)),
      };
      return button(rank + symbol, () => toggleCard(rank + suit), attributes, "hd".includes(suit) ? ".red" : "");
    };
    return grid("pack", "Cards", Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => card(suit, rank))));
  }

  function ranges() {
    const cell = (row, column) => {
      const [high, low] = [Math.min(row, column), Math.max(row, column)].map((at) => RANKS[at]);
      const [name, look] = row === column ? [high + low, ".pair"] : row < column ? [`${high}${low}s`, ".suited"] : [`${high}${low}o`, ""];
      const pressed = cells[name] === name ? "true" : cells[name] ? "mixed" : "false";
      return button(name, () => toggleCell(name), { "aria-pressed": pressed, disabled: !ranks.includes(low) }, look);
    };
    return grid("ranges", "Range", RANKS.flatMap((_, row) => RANKS.map((_, column) => cell(row, column))));
  }

  function show(slot) {
    fields.forEach((field, at) => field.classList.toggle("active", slots[at] === slot));
    fill(pickers, hint(`Pick for ${slot.label}: cards${slot.takesRange ? ", or a range from the grid" : ""}.`), pack(slot), slot.takesRange && ranges());
  }

  async function draw() {
    const slot = active();
    const mine = ++turn;
    show(slot);
    if (!slot.takesRange) return;
    const read = await call("page/range", { range: slot.values[slot.key] }).catch(() => ({}));
    if (mine !== turn) return;
    cells = read;
    show(slot);
  }

  draw();
  return { fields, pickers };
}

function variantFields() {
  const own = state.poker;
  return columns(choice("Game", own, "variant", VARIANTS, { redraw: true }), own.variant === "short" && check("Trips beat a straight", own, "trips_beat_straight"));
}

const rules = ({ variant, trips_beat_straight }) => ({ variant, trips_beat_straight: variant === "short" && trips_beat_straight });
const handSize = () => (state.poker.variant === "omaha" ? 4 : 2);
const lowest = () => (state.poker.variant === "short" ? "6" : "2");

export const equity = {
  id: "poker-equity",
  title: "Equity",
  about: "Each player's share of the pot, for known hands or ranges.",
  controls() {
    const own = state.poker;
    const { players } = own;
    const seats = players.map((_, at) => ({ label: `Player ${at + 1}`, values: players, key: at, most: handSize(), takesRange: handSize() === 2 }));
    const others = [{ label: "Board", values: own, key: "board", most: 5 }, { label: "Dead cards", values: own, key: "dead", most: 52 }];
    const { fields, pickers } = picking("equity", [...seats, ...others], lowest());
    return [
      variantFields(),
      fields.slice(0, -2),
      h(
        "div.buttons",
        {},
        button("Add a player", act(() => players.push(handSize() === 2 ? "random" : "")), { disabled: players.length >= MOST_PLAYERS }),
        button("Remove the last", act(() => players.pop()), { disabled: players.length <= 2 }, ".quiet"),
      ),
      columns(fields.slice(-2)),
      pickers,
    ];
  },
  request() {
    const { players, board, dead, seed } = state.poker;
    if (!players.every((hand) => hand.trim())) return { hint: "Give each player a hand or a range." };
    return { command: "poker equity", body: { players, board, dead, seed, ...rules(state.poker) } };
  },
};

export const outs = {
  id: "poker-outs",
  title: "Outs",
  about: "What a hand becomes by the river, and the cards that help it.",
  controls() {
    const values = state.poker.odds;
    const slots = [
      { label: "Your hand", values, key: "hand", most: handSize() },
      { label: "Board", values, key: "board", most: 5 },
      { label: "Against", values, key: "against", most: handSize(), placeholder: "optional" },
    ];
    const { fields, pickers } = picking("outs", slots, lowest());
    return [variantFields(), columns(fields), pickers];
  },
  request: () => (state.poker.odds.hand ? { command: "poker odds", body: { ...state.poker.odds, ...rules(state.poker) } } : { hint: "Pick your hand." }),
};

export const discard = {
  id: "poker-discard",
  title: "Video poker",
  about: "Which cards to hold in 9/6 Jacks or Better.",
  controls() {
    const { fields, pickers } = picking("discard", [{ label: "Your hand", values: state.poker.discard, key: "hand", most: 5 }]);
    return [fields, pickers];
  },
  request: () => (state.poker.discard.hand ? { command: "poker discard", body: state.poker.discard } : { hint: "Pick five cards." }),
};

export const frequencies = {
  id: "poker-table",
  title: "Frequencies",
  about: "How often each hand comes, for any deck, and whether the usual ranking still fits.",
  controls() {
    const own = state.poker.table;
    return [
      !["suits", "both"].includes(own.across) && slider("Suits", own, "suits", 1, 12),
      !["ranks", "both"].includes(own.across) && slider("Ranks", own, "ranks", 2, 30),
      slider("Cards dealt", own, "cards", 5, 10),
      columns(number("Decks", own, "decks", { min: 1 }), number("Jokers", own, "jokers"), text("Wild rank", own, "wild", { placeholder: "none" })),
      choice("Show", own, "across", COMPARISONS, { redraw: true }),
    ];
  },
  request() {
    const { across, ...body } = state.poker.table;
    if (across === "suits" || across === "both") body.suits = "1..10";
    if (across === "ranks" || across === "both") body.ranks = "5..20";
    return { command: "poker table", body };
  },
};
