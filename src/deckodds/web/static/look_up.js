// Looking a list's cards up online, which happens only when the user asks.

import { progressOf } from "./answer.js";
import { rulesOf } from "./deck.js";
import { button, h, plural } from "./dom.js";
import { tell, warn } from "./notice.js";
import { forgetAnswers, isCardDataOverruled, Query } from "./queries.js";
import { setup } from "./setup.js";
import { change, redraw, state } from "./state.js";

const MOST_NAMED = 8;

/** @type {Query | undefined} */
let latest;

const useOwnData = () => change(() => Object.assign(state.deck, { card_data: {} }));

async function start(body) {
  const { id } = state.deck;
  latest?.cancel();
  const job = new Query("cards/fetch", body);
  latest = job;
  const finished = job.start();
  redraw();
  await finished;
  if (job.result && job.isUnkept)
    warn("This browser will not keep card data. Look the cards up again on your next visit.");
  else if (job.result)
    tell(`Found ${plural(job.result.data.stored, "card")} at ${job.result.data.service}.`);
  if (job.result && state.deck.id === id) useOwnData();
  forgetAnswers(); // Even a look-up that failed may have stored some cards.
}

function words(list, job) {
  if (job?.refusal)
    return h("p.fault", { role: "alert" }, `${job.refusal.message} ${job.refusal.fix ?? ""}`);
  const names = list.to_look_up;
  if (job?.result) {
    const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
    return h(
      "p",
      {},
      `Not found: ${names.slice(0, MOST_NAMED).join("; ")}${more}. Check the spelling.`,
    );
  }
  const { service } = rulesOf(list);
  const lacking = `No card data yet for ${plural(names.length, "card")}.`;
  return h(
    "p",
    {},
    h("strong", {}, lacking),
    ` Looking up sends their names to ${service}, and nothing else.`,
  );
}

const linkedDataBanner = () =>
  h(
    "div.banner",
    { id: "look-up" },
    h(
      "p",
      {},
      h("strong", {}, "This deck uses the card data that came with its link."),
      " Yours is different, and may give other figures.",
    ),
    button("Use my own card data", useOwnData, {}, ".strong"),
  );

/** @param {import("./deck.js").Inventory | undefined} list */
export function lookUpBanner(list) {
  if (isCardDataOverruled()) return linkedDataBanner();
  if (!setup.can_look_up || !list?.to_look_up.length || !rulesOf(list).service) return null;
  const body = { deck: state.deck.text, game: list.game || "magic" };
  const job = latest?.body.deck === body.deck ? latest : undefined;
  const content = job?.isBusy
    ? progressOf(job)
    : [words(list, job), button("Look cards up", () => start(body), {}, ".strong")];
  return h("div.banner", { id: "look-up" }, content);
}
