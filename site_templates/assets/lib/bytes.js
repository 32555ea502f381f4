// Text as UTF-8, and the text or bytes that a vocabulary's entries stand for.
import { BYTE_ALPHABET } from "../constants.js";

const BYTE_NAME = /^<0x([0-9A-F]{2})>$/i;
const BYTE_OF = new Map(Array.from(BYTE_ALPHABET, (char, byte) => [char, byte]));

const utf8Encoder = new TextEncoder();
const utf8Decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export const toUtf8 = (text) => utf8Encoder.encode(text);
/** Bytes that make no character become U+FFFD. */
export const fromUtf8 = (bytes) => utf8Decoder.decode(Uint8Array.from(bytes));

/** The bytes as text, or undefined unless they are whole characters. */
export function wholeText(bytes) {
  const text = fromUtf8(bytes);
  return !text.includes("\ufffd") || String(toUtf8(text)) === String(bytes) ? text : undefined;
}

/** The bytes that an entry of a byte-level vocabulary spells. Any other text stands for itself. */
export function byteLevelBytes(entry) {
  const bytes = Array.from(entry, (char) => BYTE_OF.get(char));
  return bytes.includes(undefined) ? [...toUtf8(entry)] : bytes;
}

/** The byte that an entry such as `<0xE4>` names, or NaN. */
export const namedByte = (entry) => Number.parseInt(BYTE_NAME.exec(entry)?.[1], 16);

export const bytesOf = (value) => (typeof value === "string" ? [...toUtf8(value)] : value);

const textOrBytes = (bytes) => wholeText(bytes) ?? bytes;

/** An entry's text, or its bytes if they are not whole characters. `wordEnd` reads as a space. */
export function entryValue(stored, notation, wordEnd) {
  if (wordEnd && stored.endsWith(wordEnd)) {
    const value = entryValue(stored.slice(0, -wordEnd.length), notation);
    return textOrBytes([...bytesOf(value), 0x20]);
  }
  if (notation === "byte-level") {
    const isAscii = /^[!-~Ġ]*$/.test(stored); // as most entries are
    return isAscii ? stored.replaceAll("Ġ", " ") : textOrBytes(byteLevelBytes(stored));
  }
  if (notation !== "sentencepiece") return stored;
  const byte = namedByte(stored);
  return Number.isNaN(byte) ? stored.replaceAll("▁", " ") : textOrBytes([byte]);
}
