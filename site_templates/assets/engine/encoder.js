// Text to IDs, as `Engine.ids` in tokdocs/run/engine.py gives them.
import { codePoint, splitter } from "../lib/text.js";
import { normaliser } from "./normalisers.js";
import { chainSteps, compilePattern, spaceAfter, spaceBefore, WORD } from "./patterns.js";
import { preTokenizer } from "./pre-tokenizers.js";
import { unsafeCharacterFinder } from "./unicode.js";

const WORD_END = new RegExp(`[${WORD}]$`, "u");
const WORD_START = new RegExp(`^[${WORD}]`, "u");

/** The tokenizer runs, but not on this text. */
export class RefusedTextError extends Error {}

/** A function of a text, and of whether to add the special tokens, that gives its IDs. */
export function makeEncoder(steps, model) {
  const normalise = normaliser(steps);
  const toWords = preTokenizer(steps.pre_tokenizer);
  const postProcess = chainSteps(POST_PROCESSORS, steps.post_processor);
  const checkText = textChecker(steps);
  const { true: normalised = [], false: raw = [] } = Object.groupBy(steps.added_tokens, (token) =>
    Boolean(token.normalized),
  );
  const splitRaw = addedTokenSplitter(raw, (text) => text, steps.splits_special);
  const splitNormalised = addedTokenSplitter(
    normalised,
    (text) => normalise(text).text,
    steps.splits_special,
  );

  function encodePart(part) {
    const { text, keepsStart } = normalise(part.text);
    return splitNormalised(text).flatMap((inner) => {
      if (inner.token) return inner.token.id;
      const words = toWords(inner.text, keepsStart && !part.start && !inner.start);
      return words.flatMap((word) => model.encode(word.text));
    });
  }

  return (given, addsSpecialTokens) => {
    checkText(given);
    const text = steps.doubles_leading_space && /^[ ▁]/.test(given) ? ` ${given}` : given;
    const ids = splitRaw(text).flatMap((part) => part.token?.id ?? encodePart(part));
    const all = addsSpecialTokens ? postProcess(ids) : ids;
    if (steps.unknown_from === null) return all;
    return all.flatMap((id) => (id < steps.unknown_from ? id : (model.unknownId ?? [])));
  };
}

/** A function that throws on a text whose IDs might come out wrong. */
function textChecker(steps) {
  const refused = steps.refused.map((pattern) => compilePattern({ Regex: pattern }));
  const findUnsafe = unsafeCharacterFinder(steps);
  return (text) => {
    if (!text.isWellFormed()) throw new RefusedTextError("the text holds half of a surrogate pair");
    for (const pattern of refused) {
      const [found] = text.match(pattern) ?? [];
      if (found === undefined) continue;
      const shown = JSON.stringify(found.slice(0, 60));
      throw new RefusedTextError(
        `the model's files do not determine the IDs of ${shown}, which occurs in the text`,
      );
    }
    const char = findUnsafe(text);
    if (!char) return;
    throw new RefusedTextError(
      `the browser and Python may read ${codePoint(char)} differently, and it occurs in the text`,
    );
  };
}

/** A function that splits a text into [{token} or {text, start}], following the tokens' flags. */
function addedTokenSplitter(tokens, normalise, splitsSpecial) {
  const split = splitter(tokens.map((token) => ({ ...token, text: normalise(token.content) })));
  return (text) => {
    const parts = [];
    let [at, done] = [0, 0];
    for (const { text: found, token } of split(text)) {
      const [start, end] = [at, at + found.length];
      at = end;
      if (!token || (splitsSpecial && token.special)) continue;
      if (token.single_word && isInsideWord(text, start, end)) continue;
      const from = token.lstrip ? spaceBefore(text, start) : start;
      if (done < from) parts.push({ text: text.slice(done, from), start: done });
      parts.push({ token });
      done = token.rstrip ? spaceAfter(text, end) : end;
    }
    return done < text.length ? [...parts, { text: text.slice(done), start: done }] : parts;
  };
}

const isInsideWord = (text, start, end) =>
  WORD_END.test(text.slice(Math.max(0, start - 2), start)) ||
  WORD_START.test(text.slice(end, end + 2));

const addClsAndSep = (step) => (ids) => [step.cls[1], ...ids, step.sep[1]];

// The library's post-processors go by a token's text, and Python's by the ID that they hold.
const POST_PROCESSORS = {
  ByteLevel: () => (ids) => ids,
  BertProcessing: addClsAndSep,
  RobertaProcessing: addClsAndSep,
  TemplateProcessing: (step) => (ids) =>
    step.single.flatMap(({ SpecialToken: token }) =>
      token ? step.special_tokens[token.id].ids : ids,
    ),
};
