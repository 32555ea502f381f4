// A definition's pre-tokenizer, as a function from a text to its words. The library's own ignore
// a split's behaviour, and know only ASCII digits and word characters.
import { toUtf8 } from "../lib/bytes.js";
import { ByteLevelPreTokenizer } from "../libraries/tokenizers.js";
import { compilePattern, flattenSteps, makeStep, WORD } from "./patterns.js";

const GPT2 = String.raw`'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`;
const SPACE = /\p{White_Space}/gu;
const PUNCTUATION = /[\p{P}!-/:-@[-`{-~]/gu;

// Whether a part of the text joins the one before it, given whether each of them is a match.
const JOINS = {
  Removed: () => false,
  Isolated: () => false,
  Contiguous: (before, own) => before === own,
  MergedWithPrevious: (before, own) => own && !before,
  MergedWithNext: (before, own) => before && !own,
};

/** A step is a function of a text and of whether the input starts with it, as this one is. */
function split(pattern, behavior, invert = false) {
  const joins = JOINS[behavior];
  return (text, isFirst) => {
    const words = [];
    let [done, before] = [0, null];
    function add(end, isMatch) {
      const word = text.slice(done, end);
      if (before !== null && joins(before, isMatch)) words.at(-1).text += word;
      else if (!isMatch || behavior !== "Removed")
        words.push({ text: word, isFirst: isFirst && !done });
      [done, before] = [end, isMatch];
    }
    for (const match of text.matchAll(pattern)) {
      if (match.index > done) add(match.index, invert);
      add(match.index + match[0].length, !invert);
    }
    if (done < text.length) add(text.length, invert);
    return words.filter((word) => word.text);
  };
}

const inSequence = (steps) => (text, isFirst) =>
  steps.reduce(
    (words, step) => words.flatMap((word) => step(word.text, word.isFirst)),
    [{ text, isFirst }],
  );

const rewrite = (change) => (text, isFirst) => [{ text: change(text, isFirst), isFirst }];

const MAKERS = {
  Split: (step) => split(compilePattern(step.pattern), step.behavior, step.invert),
  CharDelimiterSplit: (step) => split(compilePattern({ String: step.delimiter }), "Removed"),
  Digits: (step) => split(/\p{N}/gu, step.individual_digits ? "Isolated" : "Contiguous"),
  Punctuation: (step) => split(PUNCTUATION, step.behavior ?? "Isolated"),
  WhitespaceSplit: () => split(SPACE, "Removed"),
  Whitespace: () =>
    split(new RegExp(`[${WORD}]+|[^${WORD}\\p{White_Space}]+`, "gu"), "Removed", true),
  BertPreTokenizer: () => inSequence([split(SPACE, "Removed"), split(PUNCTUATION, "Isolated")]),
  ByteLevel(step) {
    const { byte_encoder: spelling } = new ByteLevelPreTokenizer(step);
    function toByteLevel(text) {
      if (/^[ -~]*$/.test(text)) return text.replaceAll(" ", spelling[32]);
      return toUtf8(text).reduce((result, byte) => result + spelling[byte], "");
    }
    return inSequence(
      [
        step.add_prefix_space && rewrite((text) => (text.startsWith(" ") ? text : ` ${text}`)),
        (step.use_regex ?? true) && split(compilePattern({ Regex: GPT2 }), "Isolated"),
        rewrite(toByteLevel),
      ].filter(Boolean),
    );
  },
  Metaspace(step) {
    const [mark, scheme] = [step.replacement, prependScheme(step)];
    const marked = rewrite((text, isFirst) => {
      const spaced = text.replaceAll(" ", mark);
      const prepends = scheme === "always" || (scheme === "first" && isFirst);
      return prepends && !spaced.startsWith(mark) ? mark + spaced : spaced;
    });
    const cut = split(compilePattern({ String: mark }), "MergedWithNext");
    return (step.split ?? true) ? inSequence([marked, cut]) : marked;
  },
};

/** When a Metaspace step puts a space first. Older files say only whether. */
export const prependScheme = (step) =>
  step.add_prefix_space === false ? "never" : (step.prepend_scheme ?? "always");

export const preTokenizer = (part) =>
  inSequence(flattenSteps(part).map((step) => makeStep(MAKERS, step)));
