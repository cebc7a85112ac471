// The one owner of what the user has typed or chosen. Every change goes through `change`, so every
// change can be undone. The page is drawn from this state, and from the answers in queries.js.

import { defaults } from "./defaults.js";
import { merged } from "./merging.js";

const MOST_UNDOS = 200;
const TYPING_PAUSE = 1500; // Milliseconds. Typing in one field, with no such pause, undoes as one.

export const state = defaults();

/** @typedef {{before: string, after: string, effect?: () => void}} Step A change, as two states. */

/** @type {Step[]} */
const past = [];
/** @type {Step[]} */
const future = [];
const listeners = { change: () => {}, redraw: () => {} };
let typing = { field: null, time: 0 };
let isRedrawDue = false;

export const listen = (handlers) => Object.assign(listeners, handlers);

/** Draws the page again, once the code that is running has finished. */
export function redraw() {
  if (isRedrawDue) return;
  isRedrawDue = true;
  queueMicrotask(() => {
    isRedrawDue = false;
    listeners.redraw();
  });
}

function changed() {
  listeners.change();
  redraw();
}

/** Runs a function that changes the state. `field` is the element being typed in, if any. */
export function change(edit, field = null) {
  const before = JSON.stringify(state);
  edit();
  const after = JSON.stringify(state);
  if (after !== before) {
    const last = past.at(-1);
    const continues = field && field === typing.field && Date.now() - typing.time < TYPING_PAUSE;
    if (continues && last?.after === before) last.after = after;
    else past.push({ before, after });
    past.splice(0, past.length - MOST_UNDOS);
    future.length = 0;
    typing = { field, time: Date.now() };
  }
  changed();
}

/** A change that also acts outside the state, as Redo must do again. */
export function changeWith(effect, edit) {
  effect();
  change(edit);
  Object.assign(past.at(-1) ?? {}, { effect });
}

/** A click's handler, which makes a change. */
export const act = (edit) => () => change(edit);

/** A click's handler, which sets some values of an object in the state. */
export const setting = (values, others) => act(() => Object.assign(values, others));

/** Opens a tool. That loses nothing, so it is for Back to reverse, and not for Undo. */
export function show(view) {
  state.view = view;
  changed();
}

/** Reverses one change, and leaves alone what another tab has done to the deck since. */
function step(from, to) {
  const last = from.pop();
  if (!last) return;
  if (from === future) last.effect?.();
  const now = JSON.stringify(state);
  const [before, after] = [last.before, last.after].map((each) => JSON.parse(each));
  Object.assign(state, merged(after, before, JSON.parse(now)), { view: before.view });
  to.push({ before: now, after: JSON.stringify(state), effect: last.effect });
  typing.field = null;
  changed();
}

export const undo = () => step(past, future);
export const redo = () => step(future, past);
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;
