// The engine's cache folder, and so its card data, kept in IndexedDB for every worker and tab.

export class KeptCards {
  /** False once the browser has refused to keep them. They then last as long as this worker. */
  canKeep = true;
  #files;

  constructor(pyodide, folder) {
    this.#files = pyodide.FS;
    this.#files.mkdirTree(folder);
    this.#files.mount(this.#files.filesystems.IDBFS, {}, folder);
  }

  async #copy(isLoading) {
    if (!this.canKeep) return;
    const copied = new Promise((done) => this.#files.syncfs(isLoading, done));
    this.canKeep = !(await copied.catch((error) => error));
  }

  /** Does work with the cards that any tab has looked up so far. */
  async reading(work) {
    await this.#copy(true);
    return work();
  }

  /** Does work that adds cards. One tab does so at a time, or one's would replace another's. */
  changing(work) {
    const change = async () => {
      const outcome = await this.reading(work);
      await this.#copy(false);
      return outcome;
    };
    if (!this.canKeep || !navigator.locks) return change();
    return navigator.locks.request("deckodds cards", change);
  }
}
