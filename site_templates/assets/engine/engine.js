// A model's own tokenizer in the browser. It is used only once it has reproduced Python's results
// in the model's vectors.json. Every failure's message is a whole sentence for the reader.
import { cachedLoader, download, fetchFile, fetchJson } from "../lib/io.js";
import { parseExactly } from "../lib/text.js";
import { WorkerClient } from "./worker-calls.js";

const NO_LIBRARIES =
  "This site was built without @huggingface/tokenizers and @huggingface/jinja. " +
  "Its owner can add them by installing tokdocs again where npm's registry can be reached.";

const failure = (prefix, cause) => new Error(`${prefix}: ${cause.replace(/\.?$/, ".")}`);

/** A handler that fails with the error's message as a sentence that starts with `prefix`. */
export const failWith = (prefix) => (error) => Promise.reject(failure(prefix, error.message));

/** A model's playground.json: its tokenizer's files, its templates and its examples. */
export const loadSetup = cachedLoader(async ({ folder }) =>
  parseExactly(await (await fetchFile("playground.json", { folder })).text()),
);

/** The same, for running the model. It fails if nothing of the model can be run. */
export async function setupToRun(model, prefix) {
  if (model.builtIn)
    throw new Error("A built-in family lists only its special tokens, so it cannot be run.");
  if (model.whyWithheld) throw new Error(model.whyWithheld);
  const setup = await loadSetup(model).catch(failWith(prefix));
  if (!setup.hasLibraries) throw new Error(NO_LIBRARIES);
  return setup;
}

/**
 * {encode, decode, prepare, close}. Nothing is fetched before the first call, and no call works
 * after `close`. `onProgress` gets the share of the download that has arrived, and its size.
 */
export function tokenizerEngine(model, onProgress) {
  const worker = new WorkerClient("tokenizer-worker.js");
  const downloads = new AbortController();
  const { signal } = downloads;

  /** Hands the tokenizer to the worker, and returns the content of vectors.json. */
  const load = cachedLoader(async (files) => {
    worker.start();
    const total = files.reduce((sum, { size }) => sum + size, 0);
    let received = 0;
    function count(bytes) {
      received += bytes;
      onProgress(Math.min(1, received / total), total);
    }
    count(0);
    const [vectors, ...blobs] = await Promise.all([
      fetchJson("vectors.json", { folder: model.folder, signal }),
      ...files.map(({ name }) => download(name, count, signal)),
    ]);
    signal.throwIfAborted();
    await worker.call("load", blobs);
    return vectors;
  });

  const firstDisagreement = cachedLoader(async (check, files) =>
    worker.call(check, await load(files)),
  );

  /** Does the work once the worker has passed this check. `prefix` starts a failure's message. */
  async function checked(check, prefix, work) {
    const setup = await setupToRun(model, prefix);
    if (setup.failure) throw failure("This tokenizer cannot be run", setup.failure);
    try {
      signal.throwIfAborted();
      const text = await firstDisagreement(check, setup.files);
      if (text === undefined) return await work(setup);
      const shown = JSON.stringify(text.slice(0, 80));
      throw new Error(`the browser's engine disagrees with this model's vectors.json on ${shown}`);
    } catch (error) {
      throw failure(prefix, error.message);
    }
  }

  return {
    /** {ids, added, texts, sizes}. The last two are the pieces that the first `most` IDs make. */
    encode: (text, options) =>
      checked("checkEncoding", "No IDs", ({ notation }) =>
        worker.call("encode", text, { ...options, notation }),
      ),
    /** The text of each list of IDs, special tokens included. */
    decode: (lists) => checked("checkDecoding", "Not decoded", () => worker.call("decode", lists)),
    /** Starts the worker, so that its scripts are there by the first call. */
    prepare: () => worker.start(),
    close() {
      downloads.abort(new Error("it was stopped"));
      worker.stop();
    },
  };
}
