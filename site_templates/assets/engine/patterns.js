// A definition's patterns, which are Oniguruma's, as regular expressions.
import { SplitPreTokenizer } from "../libraries/tokenizers.js";

const ATOM = String.raw`\\[pPxu]\{[^}]*\}|\\.|\[\^?\]?(?:\\.|\[(?:\\.|[^\]])*\]|[^\]])*\]|[^]`;
const SYNTAX = new RegExp(String.raw`(\(\?>|\\G)|(${ATOM})(?:([+*?])\+)?`, "gu");

/** A failure whose message is a clause for the reader. */
export const unsupported = (what) => new Error(`the browser cannot run ${what}`);

/** `pattern` is {Regex} or {String}. The library translates it, but would let `x++` backtrack. */
export function compilePattern(pattern) {
  let groups = 0;
  const possessive = (whole, unknown, atom, count) => {
    if (unknown || (count && atom === ")")) throw unsupported(`a pattern with ${whole}`);
    return count ? `(?=(?<_${++groups}>${atom}${count}))\\k<_${groups}>` : whole;
  };
  const exact = "Regex" in pattern ? { Regex: pattern.Regex.replace(SYNTAX, possessive) } : pattern;
  return new SplitPreTokenizer({ pattern: exact }).pattern;
}

// JavaScript's \s and trim() take U+FEFF for white space, and not U+0085.
const SPACE = /\p{White_Space}/u;

/** Where the white space that ends at `at` starts. */
export function spaceBefore(text, at) {
  while (at > 0 && SPACE.test(text[at - 1])) at--;
  return at;
}

/** Where the white space that starts at `at` ends. */
export function spaceAfter(text, at) {
  while (at < text.length && SPACE.test(text[at])) at++;
  return at;
}

/** The inside of a class for Rust's \w. */
export const WORD = String.raw`\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}`;

/** The function for a step of a definition, from a table of makers by type. */
export function makeStep(makers, step) {
  if (!Object.hasOwn(makers, step.type)) throw unsupported(`its step ${step.type}`);
  return makers[step.type](step);
}

/** The steps of a part of the definition, which may be a sequence of sequences, or nothing. */
export function flattenSteps(step) {
  const inner = step?.normalizers ?? step?.pretokenizers ?? step?.processors ?? step?.decoders;
  return inner ? inner.flatMap(flattenSteps) : step ? [step] : [];
}

/** A function that takes a value through each of a part's steps. */
export function chainSteps(makers, part) {
  const steps = flattenSteps(part).map((step) => makeStep(makers, step));
  return (value) => steps.reduce((result, next) => next(result), value);
}
