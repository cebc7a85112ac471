// Making elements. Text is only ever appended as text, so no card's name can become markup.

export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key === "value" || key === "checked") element[key] = value;
    else if (value !== undefined && value !== false) element.setAttribute(key, value === true ? "" : value);
  }
  fill(element, children);
  return element;
}

// Replaces the children. Keyboard focus moves to the new element that has the same `data-key`,
// or if that has gone or is disabled, to the one that now stands in its place.
export function fill(element, ...children) {
  const focused = document.activeElement;
  const keyed = () => [...element.querySelectorAll("[data-key]:enabled")];
  const at = element.contains(focused) ? keyed().indexOf(focused) : -1;
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  if (at < 0) return;
  const now = keyed();
  (now.find((each) => each.dataset.key === focused.dataset.key) ?? now[at] ?? now.at(-1))?.focus({ preventScroll: true });
}

export function button(label, onclick, attributes = {}, look = "") {
  return h(`button${look}`, { type: "button", "data-key": label, onclick, ...attributes }, label);
}

// The text with a server's position marked. Positions count code points, which strings do not.
export function marked({ text, start, stop }) {
  const points = [...text];
  const [before, spot, after] = [[0, start], [start, stop], [stop]].map((ends) => points.slice(...ends).join(""));
  return [before, h("mark", {}, spot || " "), after];
}

export function download(name, blob) {
  const link = h("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
