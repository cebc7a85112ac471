// The answer's panel. Only the latest request may ever write to it.

import { drawBlock, drawRefusal } from "./blocks.js";
import { downloadCharts, drawChart } from "./charts.js";
import { answer } from "./client.js";
import { button, download, fill, h } from "./dom.js";

const TYPING_PAUSE = 120;
const PATIENCE = 400;

const panel = document.getElementById("result");
const glance = document.getElementById("glance");
const body = h("div.answer");
const task = h("span.soft");
const meter = h("progress", { "aria-label": "Progress" });
const status = h("div.status", { hidden: true }, task, meter, button("Cancel", cancel));
fill(panel, status, body);

let latest = new AbortController();
let current = null; // The view, its request as text, and its result once there is one.
let finalizers = [];

function settle(summary, ...content) {
  latest.abort();
  status.hidden = true;
  panel.setAttribute("aria-busy", "false");
  for (const finalize of finalizers.splice(0)) finalize();
  fill(body, content);
  fill(glance, summary);
}

function cancel() {
  const { view } = current;
  current = null;
  settle("Cancelled", h("p", {}, "Cancelled."), h("div.buttons", {}, button("Run again", () => request(view))));
}

function tell(refusal) {
  for (const box of document.querySelectorAll("[data-refusals]")) {
    box.dispatchEvent(new CustomEvent("refusal", { detail: refusal }));
  }
}

async function show() {
  const { view, result } = current;
  const { blocks, charts, csv, data } = result;
  const telling = charts.filter(({ data: { values } }) => values.length > 1 || values[0]?.high); // Not a lone bar.
  const frames = telling.map(() => h("div.chart"));
  const firstTable = blocks.findIndex((block) => block.kind === "Table");
  const drawn = view.draw?.(result) ?? blocks.map(drawBlock);
  drawn.splice(firstTable < 0 ? drawn.length : firstTable, 0, frames.slice(0, 1));
  drawn[0]?.setAttribute?.("role", "status");
  const downloads = h(
    "div.buttons.downloads",
    {},
    view.downloads?.(data),
    button("Download CSV", () => download(`deckodds-${view.id}.csv`, new Blob(["\ufeff", csv, "\n"], { type: "text/csv" }))),
    charts.length > 0 && button("Download PNG", () => downloadCharts(`deckodds-${view.id}.png`, charts)),
  );
  // Holding the old heights keeps the page from jumping while the new charts are drawn.
  const heights = [...body.querySelectorAll(".chart")].map((frame) => frame.offsetHeight);
  frames.forEach((frame, at) => (frame.style.minHeight = `${heights[at] ?? 0}px`));
  const lead = blocks.find((block) => block.kind === "Headline");
  // The page always sends a seed, so that a link to an estimate gives the same one.
  const notes = data.notes.filter((note) => !note.startsWith("--seed changed nothing")).map((note) => h("p.note", {}, note));
  settle(lead ? `${/simulated/.test(lead.beside) ? "Estimate: " : ""}${lead.figure} ↓` : "Answer ↓", notes, drawn, frames.slice(1), downloads);
  for (const [at, frame] of frames.entries()) {
    if (!frame.isConnected) return;
    finalizers.push(await drawChart(frame, telling[at], body.clientWidth));
    frame.style.minHeight = "";
  }
}

// A browser gives a number field that it cannot parse as empty, which would mean its default.
function unreadable() {
  const inputs = [...document.querySelectorAll("#controls input")];
  const bad = inputs.find(({ validity }) => validity.badInput || validity.valueMissing);
  return bad && { hint: `${bad.ariaLabel ?? bad.dataset.key} needs a whole number.` };
}

export const markStale = () => panel.setAttribute("aria-busy", "true");

export async function request(view) {
  const wanted = unreadable() ?? view.request();
  const key = JSON.stringify([view.id, wanted]);
  if (key === current?.key) return panel.setAttribute("aria-busy", String(!latest.signal.aborted));
  if (current?.view !== view) settle("");
  latest.abort();
  const { signal } = (latest = new AbortController());
  current = { view, key };
  tell(null);
  if (wanted.hint) return settle("", h("p.soft", {}, wanted.hint));
  panel.setAttribute("aria-busy", "true");
  fill(glance, "Working…");
  await new Promise((resume) => setTimeout(resume, TYPING_PAUSE));
  if (signal.aborted) return;
  report(null);
  setTimeout(() => signal.aborted || (status.hidden = false), PATIENCE);
  const outcome = await answer(wanted.command, wanted.body, signal, report).catch((refusal) => ({ refusal }));
  if (signal.aborted) return;
  if (outcome.refusal) {
    current.key = null; // The server may only have been busy, so the same request may be tried again.
    settle(outcome.refusal.message, drawRefusal(outcome.refusal));
    tell(outcome.refusal);
  } else {
    current.result = outcome;
    await show();
  }
}

export function forget() {
  if (current) current.key = null;
}

function report(progress) {
  fill(task, progress?.[0] ?? "Working…");
  if (progress) meter.value = progress[1];
  else meter.removeAttribute("value");
}

let width = 0;
const redraw = () => current?.result && show();
new ResizeObserver(() => Math.abs(width - (width = panel.clientWidth)) > 0 && redraw()).observe(panel);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);

// On a phone the answer is below the controls, so its headline floats until it is in view.
new IntersectionObserver(([{ isIntersecting, boundingClientRect }]) => {
  glance.hidden = isIntersecting || boundingClientRect.top < 0;
}, { rootMargin: "0px 0px -110px 0px" }).observe(panel);
glance.addEventListener("click", () => panel.scrollIntoView({ behavior: "smooth" }));
