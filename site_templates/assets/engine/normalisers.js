// A definition's normaliser, as a function of text. The library's own differ from Python's
// `tokenizers`: it guesses at a character map, and follows JavaScript on case and white space.
import { fromUtf8, toUtf8 } from "../lib/bytes.js";
import { compilePattern, flattenSteps, makeStep, spaceAfter, spaceBefore } from "./patterns.js";

const CHINESE =
  /[\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\u{20000}-\u{2a6df}\u{2a700}-\u{2b81f}\u{2b920}-\u{2ceaf}\u{2f800}-\u{2fa1f}]/gu;
const CONTROL = /(?![\t\n\r])[\p{Cc}\p{Cf}\p{Co}\ufffd]/gu;
const LONGEST_CLUSTER = 5; // bytes, of a cluster that `tokenizers` maps as one

/** Each character on its own, so that a last Σ becomes σ as any other does. */
const lowercase = (text) => text.replaceAll("Σ", "σ").toLowerCase();

const unicodeForm = (step) => (text) => text.normalize(step.type);

const MAKERS = {
  NFC: unicodeForm,
  NFD: unicodeForm,
  NFKC: unicodeForm,
  NFKD: unicodeForm,
  Lowercase: () => lowercase,
  StripAccents: () => (text) => text.replace(/\p{M}/gu, ""),
  Prepend: (step) => (text) => text && step.prepend + text,
  Strip: (step) => (text) =>
    text.slice(
      step.strip_left ? spaceAfter(text, 0) : 0,
      step.strip_right ? spaceBefore(text, text.length) : text.length,
    ),
  Replace(step) {
    const pattern = compilePattern(step.pattern);
    return (text) => (text ? text.replace(pattern, () => step.content) : "");
  },
  BertNormalizer: (step) => (text) => {
    if (step.clean_text) text = text.replace(CONTROL, "").replace(/\p{White_Space}/gu, " ");
    if (step.handle_chinese_chars) text = text.replace(CHINESE, " $& ");
    if (step.strip_accents ?? step.lowercase) text = text.normalize("NFD").replace(/\p{Mn}/gu, "");
    return step.lowercase ? lowercase(text) : text;
  },
  Precompiled: (step) => characterMap(step.precompiled_charsmap, step.followsSentencePiece),
};

/**
 * A function from a text to {text, keepsStart}. The second is whether the result still starts at
 * the first character, on which it depends whether a Metaspace step puts a space there.
 */
export function normaliser({ normalizer, follows_sentencepiece: followsSentencePiece }) {
  const steps = flattenSteps(normalizer).map((step) => {
    const apply = makeStep(MAKERS, { ...step, followsSentencePiece });
    return [apply, keepsStartTest(step, apply)];
  });
  return (given) =>
    steps.reduce(
      ({ text, keepsStart }, [apply, keeps]) => ({
        text: apply(text),
        keepsStart: keepsStart && keeps(text),
      }),
      { text: given, keepsStart: true },
    );
}

/** A function that says whether the step's output still starts at its input's first character. */
function keepsStartTest(step, apply) {
  if (step.type === "Precompiled") return () => true; // it does not count what it drops there
  if (step.type !== "Replace") return ([first = ""]) => apply(first) !== "";
  // A replacement takes the place of the match's last character.
  const pattern = new RegExp(compilePattern(step.pattern), "uy");
  return (text) => {
    pattern.lastIndex = 0;
    const [[first, second] = ""] = pattern.exec(text) ?? [];
    return !first || (!second && step.content !== "");
  };
}

/** SentencePiece takes the longest match. `tokenizers` maps a short cluster by its first. */
function characterMap(base64, followsSentencePiece) {
  if (!base64) return (text) => text;
  const matches = trieMatcher(Uint8Array.from(atob(base64), (char) => char.charCodeAt(0)));
  const clusters = new Intl.Segmenter("en");
  const mapped = (text) => matches(toUtf8(text), 0)[0]?.text;
  const mapCluster = ({ segment }) =>
    (toUtf8(segment).length <= LONGEST_CLUSTER ? mapped(segment) : undefined) ??
    Array.from(segment, (char) => mapped(char) ?? char).join("");
  const byCluster = (word) => Array.from(clusters.segment(word), mapCluster).join("");

  function byLongestMatch(text) {
    const bytes = toUtf8(text);
    let [result, done] = ["", 0];
    for (let at = 0; at < bytes.length; ) {
      const match = matches(bytes, at).at(-1);
      if (match) {
        result += fromUtf8(bytes.subarray(done, at)) + match.text;
        done = match.end;
      }
      at = match?.end ?? at + 1;
    }
    return result + fromUtf8(bytes.subarray(done));
  }

  // A cluster ends between two printable ASCII characters, and the segmenter is slow on long text.
  const inChunks = (text) => text.replace(/.{1,200}.*?(?:$|(?<=[ -~])(?=[ -~]))/gsu, byCluster);
  return followsSentencePiece ? byLongestMatch : inChunks;
}

/** Reads a character map: the size of a double-array trie, the trie, and texts that end in NUL. */
function trieMatcher(map) {
  const size = new DataView(map.buffer).getUint32(0, true);
  const units = new Uint32Array(map.buffer, 4, size / 4);
  const texts = map.subarray(4 + size);
  const offset = (unit) => (unit >>> 10) << ((unit & 0x200) >>> 6);
  return (bytes, start) => {
    const found = [];
    let node = offset(units[0]);
    for (let at = start; bytes[at]; at++) {
      node ^= bytes[at];
      const unit = units[node];
      if ((unit & 0x800000ff) !== bytes[at]) break;
      node ^= offset(unit);
      if (!(unit & 0x100)) continue;
      const from = units[node] & 0x7fffffff;
      const text = fromUtf8(texts.subarray(from, texts.indexOf(0, from)));
      found.push({ end: at + 1, text });
    }
    return found;
  };
}
