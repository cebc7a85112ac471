// One Web Worker with the engine in it. The other side is deckodds/site/scripts/worker.js.

const LOOK_UP = "cards/fetch";
const GRACE = 5000; // Milliseconds for a cancelled job to stop, before its worker is stopped.

const FAILURES = {
  download: {
    message: "The engine could not be downloaded.",
    fix: "Check your connection. If the site has just changed, reload the page.",
    passing: true,
  },
  start: {
    message: "This browser cannot run the engine.",
    fix: "Use a recent Chrome, Edge, Firefox or Safari. Or install deckodds, and run this.",
    command: "deckodds serve",
  },
  crash: {
    message: "The engine stopped, perhaps for want of memory.",
    fix: "Ask for less. Or install deckodds, and run this.",
    command: "deckodds serve",
  },
};

/**
 * @typedef {object} Job
 * @property {string} route
 * @property {object} body
 * @property {(progress: import("../client.js").Progress) => void} onProgress
 * @property {(reply: import("../client.js").Reply) => void} finish
 */

export class Engine {
  /** @type {"starting" | "idle" | "busy" | "stopped"} */
  state = "starting";
  /** The share of its files that have arrived. */
  loaded = 0;
  /** Whether it has card data that the browser would not keep, and so no other engine has. */
  hasUnkeptCards = false;
  /** @type {import("../client.js").Refusal | undefined} Why it could not start. */
  failure;
  /** @type {Job | undefined} */
  job;
  #worker;
  #onChange;
  #wanted = ""; // The address of a blob, until the job is cancelled.
  #isDownloading = false;
  #timer = 0;

  /** @param {() => void} onChange */
  constructor(description, onChange) {
    this.#onChange = onChange;
    this.#worker = new Worker(description.worker, { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    // An error with no message means that the worker's own scripts did not arrive.
    this.#worker.onerror = (error) => this.#hear({ failure: error.message ? "crash" : "download" });
    this.#worker.postMessage(description);
  }

  /** @param {Job} job */
  run(job) {
    Object.assign(this, { job, state: "busy" });
    this.#wanted = URL.createObjectURL(new Blob(["1"]));
    const { route, body } = job;
    const addsCards = route === LOOK_UP;
    this.#worker.postMessage({
      route,
      body: JSON.stringify(body),
      wanted: this.#wanted,
      addsCards,
    });
  }

  cancel() {
    URL.revokeObjectURL(this.#wanted);
    this.#wanted = "";
    this.#stopIfItGoesOn();
  }

  stop() {
    this.#worker.terminate();
    this.#end("stopped");
  }

  // A download is never cut short, since the next job would only begin it again.
  #stopIfItGoesOn() {
    clearTimeout(this.#timer);
    if (this.state !== "busy" || this.#wanted || this.#isDownloading) return;
    this.#timer = setTimeout(() => this.stop(), GRACE);
  }

  /** @param {Record<string, any>} message */
  #hear({ loaded, isReady, progress, isDownloading, reply, hasUnkeptCards, failure }) {
    if (this.state === "stopped") return;
    if (progress) {
      this.job?.onProgress(progress);
      if (this.#isDownloading === Boolean(isDownloading)) return;
      this.#isDownloading = !this.#isDownloading;
      this.#stopIfItGoesOn();
    } else if (failure) {
      if (this.job) this.job.finish({ refusal: FAILURES[failure] });
      else this.failure = failure === "download" ? FAILURES.download : FAILURES.start;
      this.stop();
    } else if (reply || isReady) {
      this.hasUnkeptCards ||= hasUnkeptCards;
      this.job?.finish({ ...JSON.parse(reply), ...(hasUnkeptCards && { isUnkept: true }) });
      this.#end("idle");
    } else {
      this.loaded = loaded;
      this.#onChange();
    }
  }

  #end(state) {
    clearTimeout(this.#timer);
    URL.revokeObjectURL(this.#wanted);
    Object.assign(this, { job: undefined, state });
    this.#onChange();
  }
}
