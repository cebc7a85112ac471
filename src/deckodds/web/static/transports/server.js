// Messages over HTTP, to `deckodds serve`. The other side is deckodds/web/app.py.

const NO_SERVER = {
  message: "The server did not answer.",
  fix: "Check that it is still running.",
  passing: true,
};
const CUT_SHORT = {
  message: "The server stopped before it had an answer.",
  fix: "Its terminal may say why.",
  passing: true,
};

/** @type {import("../client.js").Send} */
export async function send(route, body, { signal, onProgress } = {}) {
  const headers = { "Content-Type": "application/json" };
  const request = { method: "POST", headers, body: JSON.stringify(body), signal };
  const response = await fetch(`page/${route}`, request).catch(() => null);
  if (!response) return { refusal: NO_SERVER };
  if (!response.ok || !response.body) {
    const passing = response.status === 429 || response.status >= 500;
    const said = await response.json().catch(() => ({}));
    return { refusal: { message: `The server failed (${response.status}).`, passing, ...said } };
  }
  try {
    for await (const line of linesOf(response.body)) {
      const message = JSON.parse(line);
      if (!("progress" in message)) return message;
      if (message.progress) onProgress?.(message.progress);
    }
  } catch {
    // A broken connection is reported like one that ends early.
  }
  return { refusal: CUT_SHORT };
}

/** @param {ReadableStream<any>} stream */
async function* linesOf(stream) {
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let step = await reader.read(); !step.done; step = await reader.read()) {
    const lines = (rest + step.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}
