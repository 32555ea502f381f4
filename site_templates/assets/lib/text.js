// Functions of text, which pages and workers share. Where one has a twin in Python,
// tests/site/twins.yml checks that both give the same answers.
import { BLANKS } from "../constants.js";

const INVISIBLE = new RegExp(`[[\\p{C}\\p{Z}${BLANKS}]--[ ]]`, "v");
const WHITE_SPACE = new RegExp(`^[\\p{Cc}\\p{Cf}\\p{Z}▁${BLANKS}]*$`, "u");
const SYMBOLS = new RegExp(`^[\\p{P}\\p{S}\\p{No}\\p{Cc}\\p{Cf}\\p{Z}\\p{VS}µ${BLANKS}]+$`, "u");
const GREEK_LETTER = /^[\p{Script=Greek}&&\p{L}]$/v;
const ONE_EMOJI = /^\p{RGI_Emoji}\ufe0f?$/v;
const ANY_EMOJI = /\p{Emoji_Presentation}/u;

export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** A field of a conversation that should be a list, but may be anything. */
export const listOf = (value) => (Array.isArray(value) ? value : []);

export const hex = (number, digits) => number.toString(16).padStart(digits, "0");
export const codePoint = (char) => `U+${hex(char.codePointAt(0), 4).toUpperCase()}`;

/** Whether a reader could not see this character. The plain space is not counted. */
export const isInvisible = (char) => INVISIBLE.test(char);

/** "white space", "emoji" or "punctuation" for a text that holds no words, or else null. */
export function characterKind(text) {
  if (WHITE_SPACE.test(text)) return "white space";
  if (GREEK_LETTER.test(text)) return "punctuation";
  if (ANY_EMOJI.test(text) || text.includes("\ufe0f")) {
    if (ONE_EMOJI.test(text)) return "emoji";
    if (ANY_EMOJI.test(text) && [...text].length > 1) return null;
  }
  return SYMBOLS.test(text) ? "punctuation" : null;
}

/** Python's `strip`, `lstrip` or `rstrip`. Its white space has four separators beyond Unicode's. */
export function pythonStrip(text, method, characters) {
  const isSpace = (char) => /\p{White_Space}/u.test(char) || (char >= "\x1c" && char <= "\x1f");
  const stays = (char) => !(characters == null ? isSpace(char) : characters.includes(char));
  const chars = [...text];
  const start = method === "rstrip" ? 0 : chars.findIndex(stays);
  const end = method === "lstrip" ? chars.length : chars.findLastIndex(stays) + 1;
  return start < 0 ? "" : chars.slice(start, end).join("");
}

/** How many items two lists share at their start, and how many of the others at their end. */
export function sharedEnds(a, b) {
  const shorter = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a.at(-1 - end) === b.at(-1 - end)) end++;
  return [start, end];
}

/** A function that splits text at these tokens, leftmost and then longest, as tokenizers do. */
export function splitter(tokens) {
  const byText = new Map(tokens.filter(({ text }) => text).map((token) => [token.text, token]));
  const lengthsByStart = new Map();
  for (const [start, texts] of Map.groupBy(byText.keys(), (text) => text[0])) {
    const longestFirst = [...new Set(texts.map(({ length }) => length))].sort((a, b) => b - a);
    lengthsByStart.set(start, longestFirst);
  }
  return (text) => {
    const pieces = [];
    let done = 0;
    for (let at = 0; at < text.length; at++) {
      const lengths = lengthsByStart.get(text[at]);
      const length = lengths?.find((size) => byText.has(text.slice(at, at + size)));
      if (!length) continue;
      const token = byText.get(text.slice(at, at + length));
      pieces.push({ text: text.slice(done, at) }, { text: token.text, token });
      done = at + token.text.length;
      at = done - 1;
    }
    return [...pieces, { text: text.slice(done) }].filter((piece) => piece.text);
  };
}

/** Keeps a number such as 1.0 as raw JSON, since a template writes it differently from 1. */
export const parseExactly = (text) =>
  JSON.parse(text, (_, value, { source } = {}) =>
    typeof value === "number" && source && source !== String(value) ? JSON.rawJSON(source) : value,
  );

export const isRawNumber = (value) => Boolean(JSON.isRawJSON?.(value));
