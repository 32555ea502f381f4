// The library's models, as functions from a word to its IDs. Text that the vocabulary lacks is
// handled here, as Python's `tokenizers` handles it.
import { toUtf8 } from "../lib/bytes.js";
import { hex } from "../lib/text.js";
import { BPE, Unigram, WordPiece } from "../libraries/tokenizers.js";
import { makeStep, unsupported } from "./patterns.js";

const byteName = (byte) => `<0x${hex(byte, 2).toUpperCase()}>`;

/** The IDs of a text's bytes, if the model falls back on bytes and has these. */
function byteFallback(config, ids, text) {
  if (!config.byte_fallback) return undefined;
  const found = Array.from(toUtf8(text), (byte) => ids.get(byteName(byte)));
  return found.includes(undefined) ? undefined : found;
}

function requireId(id) {
  if (id == null) throw new Error("the vocabulary lacks a part of the text, and an unknown token");
  return id;
}

const MAKERS = {
  BPE(config) {
    if (config.continuing_subword_prefix) throw unsupported("BPE with a prefix inside words");
    const model = new BPE(config);
    const { tokens_to_ids: ids, unk_token_id: unknownId } = model;
    const isKnown = (piece) => ids.has(piece) || byteFallback(config, ids, piece);

    function encode(word) {
      if (config.ignore_merges && ids.has(word)) return [ids.get(word)];
      let pieces = model.bpe(word);
      if (config.unk_token == null && !pieces.every(isKnown)) {
        if (config.end_of_word_suffix) throw unsupported("a character that the vocabulary lacks");
        // Such a character is dropped first, so its neighbours may merge.
        pieces = model.bpe([...word].filter(isKnown).join(""));
      }
      return pieces.flatMap((piece, at) => {
        const found = ids.get(piece) ?? byteFallback(config, ids, piece);
        if (found !== undefined) return found;
        return config.fuse_unk && at && !isKnown(pieces[at - 1]) ? [] : requireId(unknownId);
      });
    }
    return { encode, unknownId, entries: model.vocab };
  },

  Unigram(config) {
    const model = new Unigram(config);
    const [ids, unknownId] = [model.tokens_to_ids, config.unk_id];
    // The library gives the unknown token's own text the score of unknown text.
    if (unknownId != null) model.scores[unknownId] = config.vocab[unknownId][1];
    const isUnknown = (piece) => (ids.get(piece) ?? unknownId) === unknownId;

    function encode(word) {
      const fused = [];
      model.tokenize(word).forEach((piece, at, pieces) => {
        if (at && isUnknown(piece) && isUnknown(pieces[at - 1])) fused[fused.length - 1] += piece;
        else fused.push(piece);
      });
      return fused.flatMap(
        (piece) => ids.get(piece) ?? byteFallback(config, ids, piece) ?? requireId(unknownId),
      );
    }
    return { encode, unknownId, entries: model.vocab };
  },

  WordPiece(config) {
    const model = new WordPiece(config);
    const encode = (word) =>
      model.encode([word]).map((piece) => requireId(model.tokens_to_ids.get(piece)));
    return { encode, unknownId: model.unk_token_id, entries: model.vocab };
  },

  WordLevel(config) {
    const ids = new Map(Object.entries(config.vocab));
    const unknownId = ids.get(config.unk_token);
    return { encode: (word) => [requireId(ids.get(word) ?? unknownId)], unknownId };
  },
};

/** The vocabulary's entries by ID, for which no model need be built. */
export function entriesOf({ vocab }) {
  if (Array.isArray(vocab)) return vocab.map(([entry]) => entry);
  const entries = [];
  for (const entry in vocab) entries[vocab[entry]] = entry;
  return entries;
}

/** {encode, unknownId}, and `entries` by ID if the library has listed them. */
export const wordEncoder = (config) => makeStep(MAKERS, config);
