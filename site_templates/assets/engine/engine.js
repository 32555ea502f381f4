// A model's own tokenizer in the browser. It is used only once it has reproduced Python's results
// in the model's vectors.json. Every failure's message is a whole sentence for the reader.
import { cachedLoader, download, fetchFile, fetchJson } from "../lib/io.js";
import { parseExactly } from "../lib/text.js";
import { WorkerClient } from "./worker-calls.js";

export const NO_LIBRARIES =
  "This site was built without @huggingface/tokenizers and @huggingface/jinja. " +
  "Its owner can add them by installing tokdocs again where npm's registry can be reached.";

const failure = (prefix, cause) => new Error(`${prefix}: ${cause.replace(/\.?$/, ".")}`);

/** A handler that fails with the error's message as a sentence that starts with `prefix`. */
export const failWith = (prefix) => (error) => Promise.reject(failure(prefix, error.message));

/** A model's playground.json: its tokenizer's files, its templates and its examples. */
export const loadSetup = cachedLoader(async ({ folder }) =>
  parseExactly(await (await fetchFile("playground.json", { folder })).text()),
);

const newCache = () => cachedLoader((_, work) => work());

export class Engine {
  #model;
  #onProgress;
  #worker = new WorkerClient("tokenizer-worker.js");
  #downloads = new AbortController();
  /** Does each named piece of work once, until `close`. */
  #once = newCache();

  /** Nothing is fetched before the first call. `onProgress` gets the share and the total bytes. */
  constructor(model, onProgress) {
    [this.#model, this.#onProgress] = [model, onProgress];
  }

  /** {ids, added, texts, sizes}. The last two are the pieces that the first `most` IDs make. */
  encode(text, { addsSpecialTokens = false, most = 0 } = {}) {
    return this.#runChecked("checkEncoding", "No IDs", ({ notation }) =>
      this.#worker.call("encode", text, { addsSpecialTokens, notation, most }),
    );
  }

  /** The text of each list of IDs, special tokens included. */
  decode(sequences) {
    return this.#runChecked("checkDecoding", "Not decoded", () =>
      this.#worker.call("decode", sequences),
    );
  }

  /** Start the worker, so that its scripts are there by the first call. No tokenizer is fetched. */
  prepare() {
    this.#worker.start();
  }

  /** Stop all work and free the memory. Another call starts afresh. */
  close() {
    this.#downloads.abort(new Error("it was stopped"));
    this.#worker.stop();
    [this.#downloads, this.#once] = [new AbortController(), newCache()];
  }

  /** Does the work once the worker has passed this check. `prefix` starts a failure's message. */
  async #runChecked(check, prefix, work) {
    const { signal } = this.#downloads;
    if (this.#model.builtIn)
      throw new Error("A built-in family lists only its special tokens, so it cannot be run.");
    if (this.#model.whyWithheld) throw new Error(this.#model.whyWithheld);
    const setup = await loadSetup(this.#model).catch(failWith(prefix));
    if (setup.failure) throw failure("This tokenizer cannot be run", setup.failure);
    if (!setup.hasLibraries) throw new Error(NO_LIBRARIES);
    return this.#check(check, setup, signal)
      .then(() => work(setup))
      .catch(failWith(prefix));
  }

  async #check(check, setup, signal) {
    signal.throwIfAborted();
    const vectors = await this.#once("load", () => this.#load(setup, signal));
    const text = await this.#once(check, () => this.#worker.call(check, vectors));
    if (text === undefined) return;
    const shown = JSON.stringify(text.slice(0, 80));
    throw new Error(`the browser's engine disagrees with this model's vectors.json on ${shown}`);
  }

  async #load({ files }, signal) {
    this.#worker.start();
    const total = files.reduce((sum, { size }) => sum + size, 0);
    let received = 0;
    const count = (bytes) => {
      received += bytes;
      this.#onProgress(Math.min(1, received / total), total);
    };
    this.#onProgress(0, total);
    const [vectors, ...blobs] = await Promise.all([
      fetchJson("vectors.json", { folder: this.#model.folder, signal }),
      ...files.map(({ name }) => download(name, count, signal)),
    ]);
    signal.throwIfAborted();
    await this.#worker.call("load", blobs);
    return vectors;
  }
}
