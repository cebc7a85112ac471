// Everything that the user has typed or chosen. Views add their defaults, and call `changed`.

export const setup = await (await fetch("page/setup")).json();
export const state = {};

const defaults = { view: "opening" };
const listeners = [];

export function keep(name, values) {
  defaults[name] = values;
}

// A link may lack what a later release added, so it is laid over the defaults.
function over(usual, saved) {
  if (Array.isArray(usual)) return Array.isArray(saved) ? saved : structuredClone(usual);
  if (typeof usual !== "object") return typeof saved === typeof usual ? saved : usual;
  return Object.fromEntries(Object.entries(usual).map(([key, each]) => [key, over(each, saved?.[key])]));
}

export function restore(saved) {
  Object.assign(state, over(defaults, saved));
}

export function onChange(listener) {
  listeners.push(listener);
}

// `redraw` also rebuilds the controls, for a change that adds or removes some.
export function changed({ redraw = false } = {}) {
  for (const listener of listeners) listener(redraw);
}

// A click's handler: it makes a change, then rebuilds the controls.
export const act = (change) => () => (change(), changed({ redraw: true }));
