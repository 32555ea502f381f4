// One tokenizer, away from the page, so that typing never waits and a slow pattern can be stopped.
import { gunzipJson } from "../lib/io.js";
import { makeDecoder } from "./decoder.js";
import { makeEncoder, RefusedTextError } from "./encoder.js";
import { entriesOf, wordEncoder } from "./models.js";
import { serveCalls } from "./worker-calls.js";

let steps, config, model, encoder, cachedDecoder;

/** Decoding needs no merges, so their table waits for the first text. */
function encode(text, addsSpecialTokens) {
  model ??= wordEncoder(config);
  encoder ??= makeEncoder(steps, model);
  return encoder(text, addsSpecialTokens);
}

function decoder() {
  const { end_of_word_suffix: wordEnd } = config;
  cachedDecoder ??= makeDecoder(steps, model?.entries ?? entriesOf(config), wordEnd);
  return cachedDecoder;
}

const differ = (ours, theirs) => String(ours) !== String(theirs);

/** Whether the IDs differ from those of a record in vectors.json. */
function encodesDifferently({ text, ids, ids_with_special_tokens: wrapped }) {
  try {
    return differ(encode(text, false), ids) || (wrapped && differ(encode(text, true), wrapped));
  } catch (error) {
    if (error instanceof RefusedTextError) return false;
    throw error;
  }
}

serveCalls({
  async load(files) {
    [steps, config] = await Promise.all(files.map(gunzipJson));
  },

  /** The first text of vectors.json that the browser encodes differently, if any. */
  checkEncoding: ({ texts, chats }) => [...texts, ...chats].find(encodesDifferently)?.text,

  checkDecoding: ({ texts }) =>
    texts.find(({ ids, decoded }) => decoder().decode(ids) !== decoded)?.text,

  encode(text, { addsSpecialTokens, notation, most }) {
    const ids = encode(text, addsSpecialTokens);
    const pieces = decoder().pieces(ids.slice(0, most), notation);
    return { ids: Uint32Array.from(ids), added: decoder().addedAmong(ids), ...pieces };
  },

  decode: (sequences) => sequences.map((ids) => decoder().decode(ids)),
});
