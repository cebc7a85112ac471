// Calls to the server. Both throw `{message, fix, position}` for a refusal.

async function post(path, body, signal) {
  const given = Object.entries(body).filter(([, value]) => value !== false && value?.length !== 0);
  let reply;
  try {
    reply = await fetch(path.replace(" ", "/"), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(Object.fromEntries(given)),
      signal,
    });
  } catch {
    throw { message: "The server did not answer.", fix: "Is deckodds serve still running?" };
  }
  if (!reply.ok) throw { message: `The server failed (${reply.status}).`, ...(await reply.json().catch(() => ({}))) };
  return reply;
}

export async function call(path, body, signal) {
  return (await post(path, body, signal)).json();
}

// A result ready to draw. The reply is lines of JSON: reports of progress, then the outcome.
export async function answer(command, body, signal, onProgress) {
  const reply = await post(`page/${command}`, body, signal);
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let text = "", step; !(step = await reader.read().catch(() => ({ done: true }))).done; ) {
    const lines = (text + step.value).split("\n");
    text = lines.pop();
    for (const { result, error, progress } of lines.map((line) => JSON.parse(line))) {
      if (error) throw error;
      if (result) return result;
      onProgress(progress);
    }
  }
  throw { message: "The server stopped before it had an answer.", fix: "Its terminal may say why." };
}
