// The page's whole state as the fragment of its address: `#1.` and deflated JSON in base64url.
// Version 1's keys are those of the views' `defaults`. Renaming one needs a version and a migration.

const VERSION = 1;
const MOST_BYTES = 32 * 2 ** 20;

async function through(bytes, transform) {
  const reader = new Blob([bytes]).stream().pipeThrough(transform).getReader();
  const chunks = [];
  for (let size = 0, step; !(step = await reader.read()).done; chunks.push(step.value)) {
    if ((size += step.value.length) > MOST_BYTES) throw new RangeError("too long");
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

export async function encode(state) {
  const bytes = await through(JSON.stringify(state), new CompressionStream("deflate"));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function decode(fragment) {
  const [, version, text] = fragment.match(/^#(\d+)\.(.*)$/s) ?? [];
  if (version > VERSION) throw new Error("This link is from a later deckodds. Upgrade to open it.");
  try {
    const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    return JSON.parse(new TextDecoder().decode(await through(bytes, new DecompressionStream("deflate"))));
  } catch {
    throw new Error("This link is cut short or damaged, so the page shows its defaults. Copy the whole address.");
  }
}
