import { drawBlock } from "../blocks.js";
import { button, download, h } from "../dom.js";
import { choice, columns, hint, number, text } from "../fields.js";
import { hasPlace, questionBox } from "../question.js";
import { act, keep, setup, state } from "../state.js";

const SEATS = ["north", "east", "south", "west"];
const SUITS = { spades: "♠", hearts: "♥", diamonds: "♦", clubs: "♣" };
const TABLES = {
  patterns: "Hand patterns",
  hcp: "High-card points",
  partnership: "A partnership's points",
  length: "The length of a suit",
  fit: "A partnership's best fit",
  losers: "Losers",
  splits: "Splits between two hands",
  "three-hands": "Splits among three hands",
  residues: "Two suits at once",
  counts: "Hands, deals and auctions",
};
const SHAPES = { "": "Any shape", balanced: "Balanced", "not balanced": "Unbalanced" };
const MOST_BOARDS = 64;

const anyHand = () => ({ hcp: "", spades: "", hearts: "", diamonds: "", clubs: "", shape: "", held: "" });
keep("bridge", {
  table: "patterns",
  split: { missing: "5", second: "", first_hand: "13", second_hand: "13", third_hand: "" },
  seats: { north: { ...anyHand(), hcp: "15-17", shape: "balanced" }, east: anyHand(), south: { ...anyHand(), hcp: "8+", spades: "4+" }, west: anyHand() },
  also: "",
  asked: "",
  count: "8",
  seed: "1",
});

const capital = (word) => word[0].toUpperCase() + word.slice(1);
const words = () => ["hcp", "controls", ...Object.keys(SUITS), ...SEATS, ...setup.games.bridge.words];

// "15-17", "5+", "3-" or "4" as a condition; null if it is none of these.
function within(term, typed) {
  const [, low, sign, high] = typed.replace(/\s/g, "").match(/^(\d+)(\+|[-–]|\.\.)?(\d+)?$/) ?? [];
  if (low === undefined || (sign === "+" && high) || (sign === ".." && !high) || Number(high) < Number(low)) return null;
  if (high) return `${low} <= ${term} <= ${high}`;
  return `${term} ${sign === "+" ? ">=" : sign ? "<=" : "=="} ${low}`;
}

function conditions() {
  const parts = [];
  const hold = [];
  for (const seat of SEATS) {
    const { shape, held, ...ranges } = state.bridge.seats[seat];
    const tests = [];
    for (const [term, typed] of Object.entries(ranges).filter(([, each]) => each.trim())) {
      tests.push(within(term, typed));
      if (!tests.at(-1)) return { hint: `${capital(seat)}'s ${term}: "${typed}" is not a range. Write 4, 5+, 3- or 15-17.` };
    }
    if (shape) tests.push(shape);
    if (tests.length) parts.push(`(${tests.join(" and ")}) in ${seat}`);
    if (held.trim()) hold.push(`${seat}=${held}`);
  }
  const { also } = state.bridge;
  if (also.trim()) parts.push(parts.length ? `(${also})` : also);
  return { condition: parts.join(" and "), hold };
}

function seatFields(seat) {
  const own = state.bridge.seats[seat];
  const named = (name, options) => ({ "aria-label": `${capital(seat)}: ${name}`, "data-key": seat + name, ...options });
  return h(
    "fieldset.seat.stack",
    {},
    h("legend", {}, capital(seat)),
    h("div.columns", {}, text("Points", own, "hcp", named("points")), Object.entries(SUITS).map(([suit, symbol]) => text(symbol, own, suit, named(suit)))),
    h("div.row", {}, choice("Shape", own, "shape", SHAPES, named("shape")), text("Known cards", own, "held", named("known cards", { placeholder: "AQ32.K54.J98.762" }))),
  );
}

function conditionFields() {
  const clear = act(() => (state.bridge.seats = Object.fromEntries(SEATS.map((seat) => [seat, anyHand()]))));
  return [
    h("div.buttons", {}, hint("Write 4, 5+, 3- or 15-17. Leave the rest empty."), button("Clear the seats", clear, {}, ".quiet")),
    SEATS.map(seatFields),
    questionBox("More conditions", state.bridge, "also", { words, placeholder: "hcp >= 25 in north+south" }).field,
  ];
}

function drawBoard(deal) {
  const holding = (seat) => ([suit, symbol]) => h("div", {}, h(/hearts|diamonds/.test(suit) ? "span.red" : "span", {}, symbol), " ", deal[seat][suit] || "–");
  const hand = (seat) => h(`div.${seat}`, { role: "group", "aria-label": seat }, Object.entries(SUITS).map(holding(seat)));
  const about = [h("strong", {}, `Board ${deal.board}`), h("div", {}, `${deal.dealer[0].toUpperCase()} deals`), h("div", {}, `Vul: ${deal.vulnerable}`)];
  return h("div.board", {}, h("div.about", {}, about), SEATS.map(hand));
}

export const tables = {
  id: "bridge-tables",
  title: "Tables",
  about: "The classic tables, counted afresh.",
  controls: () => [choice("Table", state.bridge, "table", TABLES)],
  request: () => ({ command: "bridge table", body: { table: state.bridge.table } }),
};

export const splits = {
  id: "bridge-splits",
  title: "Splits",
  about: "How the missing cards lie. A hand's vacant places are 13, less the cards that it is known to hold.",
  controls() {
    const own = state.bridge.split;
    const most = { max: 13 };
    return [
      columns(number("Cards missing", own, "missing", most), number("In a second suit", own, "second", { ...most, placeholder: "optional" })),
      h("h3", {}, "Vacant places"),
      columns(number("First hand", own, "first_hand", most), number("Second hand", own, "second_hand", most), number("Third hand", own, "third_hand", { ...most, placeholder: "optional" })),
    ];
  },
  request() {
    const { missing, second, first_hand, second_hand, third_hand } = state.bridge.split;
    if (!missing || !first_hand || !second_hand) return { hint: "Fill in the cards missing, and two hands' vacant places." };
    return { command: "bridge split", body: { missing, second, vacant: [first_hand, second_hand, third_hand].filter(Boolean).join(",") } };
  },
};

export const odds = {
  id: "bridge-odds",
  title: "Conditions",
  about: "The chance of a kind of deal, or of something else once the bidding has shown it.",
  controls: () => [
    conditionFields(),
    questionBox("Given all that, ask", state.bridge, "asked", { words, placeholder: "Qs in east" }).field,
  ],
  request() {
    const { condition, hold, hint } = conditions();
    if (state.bridge.asked.trim() && !hasPlace(state.bridge.asked)) return { hint: "Say whose hand you are asking about, as in: spades >= 4 in south" };
    const question = [state.bridge.asked, condition].filter((part) => part?.trim()).join(" given ");
    if (hint || !question) return { hint: hint ?? "Describe a hand." };
    return { command: "ask", body: { deck: "standard", game: "bridge", question, hold, seed: state.bridge.seed } };
  },
};

export const deals = {
  id: "bridge-deals",
  title: "Deals",
  about: "Practice boards that meet your conditions, however rare.",
  controls() {
    const again = act(() => (state.bridge.seed = String(crypto.getRandomValues(new Uint32Array(1))[0])));
    return [
      columns(number("Boards", state.bridge, "count", { min: 1 }), number("Seed", state.bridge, "seed"), h("div.field", {}, button("Deal again", again))),
      conditionFields(),
    ];
  },
  request() {
    const { condition, hold, hint } = conditions();
    const { count, seed } = state.bridge;
    return hint ? { hint } : { command: "bridge deal", body: { question: condition, hold, count, seed } };
  },
  draw({ blocks, data }) {
    const boardsStart = blocks.findIndex((block, at) => at > 0 && (block.kind === "Headline" || block.text === ""));
    const rest = data.deals.length > MOST_BOARDS && hint(`The first ${MOST_BOARDS} are shown. The downloads have them all.`);
    return [...blocks.slice(0, boardsStart).map(drawBlock), h("div.boards", {}, data.deals.slice(0, MOST_BOARDS).map(drawBoard)), rest];
  },
  downloads: (data) => button("Download PBN", () => download("deckodds.pbn", new Blob([data.pbn], { type: "text/plain" }))),
};
