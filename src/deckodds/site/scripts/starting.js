// Downloading Python and deckodds, and starting them.

/**
 * @typedef {object} Description What building/contents.py says of the engine's files.
 * @property {string} worker From the page. The other addresses are from the worker.
 * @property {string} loader
 * @property {object} lock
 * @property {Record<string, {file: string, bytes: number}>} first Those needed to start.
 * @property {Record<string, string[]>} later The other files, with the modules that need each.
 * @property {Record<string, string>} environment
 */

const UNPACK = `
import io, lzma, site, zipfile
zipfile.ZipFile(io.BytesIO(lzma.decompress(pack.to_bytes()))).extractall(site.getsitepackages()[0])
from deckodds.site.running.engine import Engine
Engine
`;

export class DownloadError extends Error {}

/** A file's bytes. All but the pack of deckodds are gzipped. */
async function download(name, { file, bytes }, onBytes) {
  let missing = bytes;
  const counted = new TransformStream({
    transform(chunk, out) {
      missing -= chunk.length;
      onBytes(chunk.length);
      out.enqueue(chunk);
    },
    // For a file that they lack, some hosts send their front page.
    flush: (out) => (missing ? out.error(new Error("It has the wrong size.")) : undefined),
  });
  const unzipping = name === "deckodds" ? new TransformStream() : new DecompressionStream("gzip");
  try {
    const response = await fetch(file);
    if (!response.ok || !response.body) throw new Error(`Status ${response.status}`);
    return await new Response(response.body.pipeThrough(counted).pipeThrough(unzipping)).blob();
  } catch (cause) {
    throw new DownloadError(file, { cause });
  }
}

const addressOf = (blob, type = "") => URL.createObjectURL(new Blob([blob], { type }));

/**
 * Gives Pyodide the interpreter in place of the uncompressed file that it asks for, which it has no
 * setting to do. The promise rejects if the interpreter cannot start: Pyodide would wait for ever.
 * @param {WebAssembly.Module} module
 */
function handOver(module) {
  const plainFetch = globalThis.fetch;
  globalThis.fetch = async (address, options) =>
    `${address}`.endsWith(".wasm") ? new Response() : plainFetch(address, options);
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (_, imports) => {
      const instance = WebAssembly.instantiate(module, imports);
      instance.catch(reject);
      return { module, instance: await instance };
    };
  });
}

/**
 * Pyodide, and the class `Engine` of running/engine.py.
 * @param {Description} description
 * @param {(share: number) => void} onProgress
 */
export async function startPython({ loader, lock, first, environment }, onProgress) {
  const total = Object.values(first).reduce((sum, each) => sum + each.bytes, 0);
  let arrived = 0;
  const onBytes = (bytes) => {
    arrived += bytes;
    onProgress(arrived / total);
  };
  const get = (name) => download(name, first[name], onBytes);
  const [{ loadPyodide }, glue, interpreter, python] = await Promise.all([
    import(loader).catch((cause) => Promise.reject(new DownloadError(loader, { cause }))),
    get("glue").then((blob) => import(addressOf(blob, "text/javascript"))),
    get("interpreter").then(async (blob) => WebAssembly.compile(await blob.arrayBuffer())),
    get("python"),
  ]);
  const stdLibURL = addressOf(python);
  const failed = handOver(interpreter);
  const started = loadPyodide({
    indexURL: new URL(".", location.href).href,
    createPyodideModule: glue.default,
    lockFileContents: lock,
    stdLibURL,
    env: environment,
  });
  // Python takes a moment to start, which this download would otherwise have delayed.
  const [pyodide, pack] = await Promise.all([Promise.race([started, failed]), get("deckodds")]);
  URL.revokeObjectURL(stdLibURL);
  const globals = pyodide.toPy({ pack: null });
  globals.set("pack", await pack.arrayBuffer());
  return { pyodide, Engine: pyodide.runPython(UNPACK, { globals }) };
}
