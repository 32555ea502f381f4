// IDs to text, as `Engine.decode` in tokdocs/run/engine.py gives it, and to pieces for the page.
import {
  byteLevelBytes,
  bytesOf,
  entryValue,
  fromUtf8,
  namedByte,
  wholeText,
} from "../lib/bytes.js";
import { pythonStrip } from "../lib/text.js";
import * as library from "../libraries/tokenizers.js";
import { normaliser } from "./normalisers.js";
import { chainSteps } from "./patterns.js";
import { prependScheme } from "./pre-tokenizers.js";

const HIDDEN = /^ \0/; // starts an entry that no text may match
const LONGEST_RUN = 8; // of tokens that are shown as one, because they share characters

/** The entries with each run of fallback bytes read by `read`. */
function decodeByteRuns(entries, read) {
  const runs = [];
  for (const entry of entries) {
    const byte = namedByte(entry);
    if (Number.isNaN(byte)) runs.push(entry);
    else if (Array.isArray(runs.at(-1))) runs.at(-1).push(byte);
    else runs.push([byte]);
  }
  return runs.map((run) => (Array.isArray(run) ? read(run) : run));
}

/** The bytes as text, with U+FFFD for each one that is not part of a character. */
function replaceInvalidBytes(bytes) {
  let text = "";
  for (let at = 0; at < bytes.length; ) {
    const size = [1, 2, 3, 4].find((length) => wholeText(bytes.slice(at, at + length)));
    text += size ? fromUtf8(bytes.slice(at, at + size)) : "\ufffd";
    at += size ?? 1;
  }
  return text;
}

const fromLibrary = (Decoder) => (step) => {
  const decoder = new Decoder(step);
  return (entries) => decoder.decode_chain(entries);
};

function decoderSteps(definition) {
  const decodeBroken = definition.keeps_whole_characters
    ? replaceInvalidBytes
    : (bytes) => "\ufffd".repeat(bytes.length);
  const makers = {
    BPEDecoder: fromLibrary(library.BPEDecoder),
    Fuse: fromLibrary(library.FuseDecoder),
    Replace: fromLibrary(library.ReplaceDecoder),
    Strip: fromLibrary(library.StripDecoder),
    WordPiece: fromLibrary(library.WordPieceDecoder),
    CTC: fromLibrary(library.CTCDecoder),
    // The library's own three differ from Python's, on spaces and on bytes that make no character.
    ByteLevel: () => (entries) => [fromUtf8(entries.flatMap(byteLevelBytes))],
    ByteFallback: () => (entries) =>
      decodeByteRuns(entries, (bytes) => wholeText(bytes) ?? decodeBroken(bytes)),
    Metaspace: (step) => (entries) =>
      entries.map((entry, at) =>
        entry.replaceAll(step.replacement, at || prependScheme(step) === "never" ? " " : ""),
      ),
  };
  const step = definition.decoder;
  return step ? chainSteps(makers, step) : (entries) => [entries.join(" ")];
}

/** {decode, pieces, addedAmong}. `entries` has the vocabulary by ID. */
export function makeDecoder(definition, entries, wordEnd) {
  const added = new Map(definition.added_tokens.map((token) => [token.id, token]));
  const normalise = normaliser(definition);
  const values = new Map();

  function entryOf(id) {
    const token = added.get(id);
    if (!token) return entries[id];
    return token.normalized ? normalise(token.content).text : token.content;
  }

  /** The text of the IDs, special tokens included. */
  function decode(ids) {
    const { unknown_from: end, decodes_as: replacements } = definition;
    const replaced = ids.flatMap((id) => replacements[id] ?? id);
    const missing = replaced.find((id) => entryOf(id) === undefined || id >= (end ?? Infinity));
    if (missing !== undefined) throw new Error(`no token has the ID ${missing}`);
    if (!replaced.length) return "";
    const text = decoderSteps(definition)(replaced.map(entryOf)).join("");
    return wordEnd ? pythonStrip(text.replaceAll(wordEnd, " "), "strip") : text;
  }

  function valueOfId(id, notation) {
    if (added.has(id)) return added.get(id).content;
    if (!values.has(id))
      values.set(id, entryValue((entries[id] ?? "").replace(HIDDEN, ""), notation, wordEnd));
    return values.get(id);
  }

  /**
   * What each piece reads as, and how many of the IDs it takes: more than one where tokens share
   * a character. `notation` is the vocabulary's.
   */
  function pieces(ids, notation) {
    const [texts, sizes] = [[], []];
    for (let at = 0; at < ids.length; at += sizes.at(-1)) {
      let [value, size] = [valueOfId(ids[at], notation), 1];
      while (Array.isArray(value) && size < LONGEST_RUN && at + size < ids.length) {
        const bytes = [...value, ...bytesOf(valueOfId(ids[at + size++], notation))];
        value = wholeText(bytes) ?? bytes;
      }
      texts.push(Array.isArray(value) ? fromUtf8(value) : value);
      sizes.push(size);
    }
    return { texts, sizes };
  }

  /** The text of each added token among the IDs, by ID. */
  const addedAmong = (ids) =>
    new Map(ids.filter((id) => added.has(id)).map((id) => [id, added.get(id).content]));

  return { decode, pieces, addedAmong };
}
