// Reads what is typed into any search box or filter: as words in any order, or as IDs.
import { parseLog } from "./logged-ids.js";

const FILLERS = new Set(
  `a an and are by do does for from has id ids in is its model models of on s special the to token
  tokenizer tokens use used uses what which with`.split(/\s+/),
);
// A marker or an emoji is one word. So is a name with its version, such as qwen2.5.
const WORD =
  /(?<!\S)\S*[<>|[\]\\\p{Emoji_Presentation}]\S*|[\p{L}\p{N}\p{M}]+(?:[._-]\p{N}[\p{L}\p{N}]*)*/gu;
const PLAIN = /^[\p{L}\p{N}\p{M}._-]+$/u;

/** Whether the word is no marker or symbol, which must be found as it is spelt. */
export const isPlain = (word) => PLAIN.test(word) && /[\p{L}\p{N}]/u.test(word);

/** The words that carry the sense. Fillers and punctuation count only if there is nothing else. */
export function wordsOf(text) {
  const words = text.match(WORD) ?? text.match(/\S+/g) ?? [];
  const main = words.filter((word) => !FILLERS.has(word.toLowerCase()));
  return main.length ? main : words;
}

/**
 * A test of whether a text has the word, whatever its case and separators. A number must be whole
 * there, and a short word must start one of the text's, so that "eos" is not found in "videos".
 */
export function wordTest(word) {
  if (!isPlain(word)) return (text) => text.toLowerCase().includes(word.toLowerCase());
  const isNumber = !/\p{L}/u.test(word);
  let start = /^[a-z]{1,3}$/i.test(word) ? "(?<!\\p{L})" : "";
  if (/^\d/.test(word)) start = "(?<!\\d)";
  const end = isNumber ? "(?![\\d\\p{L}])" : /\d$/.test(word) ? "(?!\\d)" : "";
  const pattern = new RegExp(start + withAnySeparators(word) + end, "iu");
  return (text) => pattern.test(text);
}

/** Whether the text has all of the word and no more: "Qwen2.5-7B" has "qwen2-5", but not "qwen2". */
export const hasWholeWord = (text, word) =>
  isPlain(word) &&
  new RegExp(`(?<![a-z\\d])${withAnySeparators(word)}(?![a-z\\d]|\\.\\d)`, "iu").test(text);

/** A pattern for a plain word. Only between digits does a separator matter, since 3.1 is not 31. */
const withAnySeparators = (word) =>
  word.replace(/(.)([._-]?)(?=(.))/gu, (_, char, separator, next) => {
    if (!/\d\d/.test(char + next)) return `${char}[ ._▁-]?`;
    return separator ? `${char}[ ._-]` : char;
  });

const MOST_WORDS = 12;
const LONGEST_WORD = 200;

/**
 * {words, ids, lists, leftOut, isRange}, the last three as `parseLog` gives them. A number in a
 * phrase is a word, as in "llama 3", unless it starts a row of IDs. `ids` is the set of all IDs.
 */
export function readQuery(text) {
  const [words, log] = [wordsOf(text), parseLog(text)];
  const isShort = words.length <= MOST_WORDS && words.every((word) => word.length <= LONGEST_WORD);
  const isPrinted = /[[(=:]\s*["']?-?\d|\d\s*->/.test(text);
  const isPhrase = isShort && !isPrinted && words.some((word) => /\p{L}/u.test(word));
  const lists = isPhrase && !/\d{3},? \d/.test(text) ? [] : log.lists;
  const ids = new Set(lists.flatMap((list) => list.ids).filter((id) => id !== null));
  const hasWords = isPhrase || (isShort && !ids.size);
  return { ...log, lists: ids.size ? lists : [], ids, words: hasWords ? words : [] };
}

/** The tests that a filter's text must all pass: one for each word, or one for any of the IDs. */
export function filterTests(typed) {
  const { words, ids } = readQuery(typed);
  if (words.length || !typed.trim()) return words.map(wordTest);
  const numbersIn = (text) => text.match(/u\+[\da-f]+|\d+/gi) ?? []; // U+2581 is no ID
  const hasId = (text) => numbersIn(text).some((number) => ids.has(Number(number)));
  return [(text) => hasId(text) || (/\D/.test(typed) && text.includes(typed))];
}
