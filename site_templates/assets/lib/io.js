// Fetches the site's files, and uses the tab's storage.

/** The folder of tokdocs' scripts and data files, and the root of its pages. */
export const ASSETS = new URL("../", import.meta.url).href;
export const ROOT = new URL("../../", ASSETS).href;

/** Fetches a file of `folder`. A failure's message is for the reader. */
export async function fetchFile(name, { folder = ASSETS, signal } = {}) {
  const response = await fetch(new URL(name, folder), { signal }).catch(() => null);
  signal?.throwIfAborted();
  if (response?.ok) return response;
  const cause = response
    ? `The server answered with status ${response.status}. The site may have changed, so reload.`
    : "Check the connection and reload.";
  throw new Error(`Could not load ${name}. ${cause}`);
}

export const fetchJson = async (name, options) => (await fetchFile(name, options)).json();

/** A function of a key that keeps what `load` promises for it. A failure is tried again. */
export function cachedLoader(load) {
  const cache = new Map();
  return (key, ...rest) => {
    if (!cache.has(key)) {
      cache.set(key, load(key, ...rest));
      cache.get(key).catch(() => cache.delete(key));
    }
    return cache.get(key);
  };
}

/** Fetches a large file. `onChunk` gets the size of each chunk, and the file's if that is known. */
export async function download(name, onChunk, signal) {
  const { body, headers } = await fetchFile(name, { signal });
  function transform(chunk, stream) {
    onChunk(chunk.length, Number(headers.get("content-length")));
    stream.enqueue(chunk);
  }
  return new Response(body.pipeThrough(new TransformStream({ transform }))).blob().catch(() => {
    signal?.throwIfAborted();
    throw new Error(`The download of ${name} was cut off. Check the connection and reload.`);
  });
}

export const gunzipJson = (blob) =>
  new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).json();

export const queryParameters = () => new URLSearchParams(location.search);

/** Null if nothing is stored, or if the browser refuses storage. */
export function readStorage(key) {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Whether it was stored. The browser may refuse storage, or so long a text. */
export function writeStorage(key, text) {
  try {
    sessionStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}
