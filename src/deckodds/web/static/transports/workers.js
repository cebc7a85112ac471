// Messages to engines in this browser. Each does one job at a time, so jobs wait their turn.

import { Engine } from "./engine.js";
import { announceNewEditions, keepForOffline } from "./offline.js";

const MOST_ENGINES = 2;
const PATIENCE = 1500; // Milliseconds that a job waits behind another, before a second engine starts.

export class Workers {
  /** @type {Engine[]} */
  #engines = [];
  /** @type {import("./engine.js").Job[]} */
  #waiting = [];
  #description;

  /** The first engine starts to load at once. */
  constructor(description) {
    this.#description = description;
    announceNewEditions();
    this.#add();
  }

  /** @type {import("../client.js").Send} */
  send(route, body, { signal, onProgress = () => {} } = {}) {
    return new Promise((finish) => {
      const job = { route, body, onProgress, finish };
      signal?.addEventListener("abort", () => this.#cancel(job));
      this.#waiting.push(job);
      setTimeout(() => this.#waiting.includes(job) && this.#addIfAllAreBusy(), PATIENCE);
      this.#handOut();
    });
  }

  #cancel(job) {
    this.#waiting = this.#waiting.filter((each) => each !== job);
    this.#engines.find((engine) => engine.job === job)?.cancel();
    job.finish({ refusal: { message: "Cancelled." } });
  }

  #add() {
    this.#engines.push(new Engine(this.#description, () => this.#handOut()));
  }

  #addIfAllAreBusy() {
    const isOfNoHelp = (engine) => engine.state === "busy" && !engine.hasUnkeptCards;
    if (this.#engines.length < MOST_ENGINES && this.#engines.every(isOfNoHelp)) this.#add();
  }

  /** Only an engine that has the player's cards may answer. */
  #usable() {
    const only = this.#engines.find((engine) => engine.hasUnkeptCards);
    return only ? [only] : this.#engines;
  }

  #handOut() {
    const failure = this.#engines.find((engine) => engine.failure)?.failure;
    this.#engines = this.#engines.filter((engine) => engine.state !== "stopped");
    if (!this.#engines.length) {
      if (failure) for (const job of this.#waiting.splice(0)) job.finish({ refusal: failure });
      else this.#add();
    }
    const engines = this.#usable();
    for (const engine of engines.filter((each) => each.state === "idle")) {
      keepForOffline();
      const job = this.#waiting.shift();
      if (job) engine.run(job);
    }
    const [{ state, loaded } = { state: "", loaded: 0 }] = engines;
    const loading = loaded < 1 ? "Loading the engine" : "Starting the engine";
    for (const job of state === "starting" ? this.#waiting : []) job.onProgress([loading, loaded]);
  }
}
