// What a file, or a pasted text, opens as.

import { openList } from "./deck.js";
import { readFile } from "./fields.js";
import { openSetup } from "./setup_file.js";
import { addDeals } from "./views/bridge_audit.js";

const isSetup = (name, text = "") =>
  /\.toml$/i.test(name) || /^\s*version\s*=\s*["']?\d/m.test(text);

export function openFile(text, name) {
  if (isSetup(name, text)) return openSetup(text, name);
  if (/\.(pbn|lin)$/i.test(name)) return addDeals(text, name);
  openList({ text, name: name.replace(/\.\w+$/, "").replaceAll("_", " ") });
}

export const openPasted = (text, view = "overview") =>
  isSetup("", text) ? openSetup(text, "Pasted text") : openList({ text }, view);

/** A setup is for a list, so any list among the files is opened first. */
export async function openDropped(files, open = openFile) {
  const ordered = files.toSorted(
    (one, other) => Number(isSetup(one.name)) - Number(isSetup(other.name)),
  );
  for (const file of ordered) await readFile(file, open);
}
