// A model's whole vocabulary: loading, searching, and a table of entries.
import { entryValue } from "../lib/bytes.js";
import { tokenLink } from "../lib/catalogue.js";
import { copyIcon } from "../lib/copying.js";
import { el, scrollingTable, showMore } from "../lib/dom.js";
import { download, gunzipJson } from "../lib/io.js";
import { characterKind, hex } from "../lib/text.js";
import { tokenCode } from "../lib/token.js";

export const KINDS = [
  "letters",
  "numbers",
  "punctuation",
  "emoji",
  "white space",
  "bytes",
  "other",
  "declared tokens",
];

/**
 * The model's entries in order of ID. `value` is the text or the bytes that `stored` stands for.
 * A model without a base vocabulary has only its declared tokens.
 */
export async function loadEntries(model, onProgress) {
  const entry = (id, stored, value, token) => {
    const kind = token ? "declared tokens" : kindOf(value);
    return { id, stored, value, token, kind, lower: kind === "bytes" ? "" : value.toLowerCase() };
  };
  const declared = model.tokens.filter(({ id }) => id !== null);
  const all = declared.map((token) => entry(token.id, token.text, token.text, token));
  if (model.vocabulary) {
    let received = 0;
    const file = await download(`vocabularies/${model.vocabulary}.bin`, (bytes, size) => {
      received += bytes;
      if (size) onProgress(Math.min(1, received / size));
    });
    const { notation, texts, ids } = await gunzipJson(file).catch(() => {
      throw new Error("The vocabulary did not arrive whole. Check the connection and reload.");
    });
    const decode = decoderFor(notation, texts);
    const taken = new Set(declared.map(({ id }) => id));
    texts.forEach((stored, at) => {
      const id = ids ? ids[at] : at;
      if (!taken.has(id)) all.push(entry(id, stored, decode(stored)));
    });
  }
  return all.sort((a, b) => a.id - b.id);
}

/** A function from an entry of this vocabulary, as stored, to its text or bytes. */
function decoderFor(notation, texts) {
  if (notation === "wordpiece")
    return (stored) => (/^##./.test(stored) ? stored.slice(2) : ` ${stored}`);
  // CLIP and its kin mark the end of a word, where others mark the space before it.
  const sample = texts.slice(0, 3000);
  const marksEnds = sample.filter((text) => text.endsWith("</w>")).length > sample.length / 20;
  return (stored) => entryValue(stored, notation, marksEnds && "</w>");
}

/** The kind of an entry's text or bytes. White space around a text does not count. */
function kindOf(value) {
  if (typeof value !== "string") return "bytes";
  if (/[a-z]/i.test(value)) return "letters";
  const kind = characterKind(value.trim());
  if (kind) return kind;
  if (/\p{L}/u.test(value)) return "letters";
  return /\p{N}/u.test(value) ? "numbers" : "other";
}

const asHex = (bytes) => bytes.map((byte) => hex(byte, 2).toUpperCase()).join(" ");

/** The entry with this ID, if there is one. */
export function entryWithId(entries, id) {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (entries[middle].id < id) low = middle + 1;
    else high = middle;
  }
  return entries[low]?.id === id ? entries[low] : undefined;
}

/**
 * {byText, byStored}: the entries whose text holds the query, the closest first, and those that
 * are stored with it. The two are kept apart, since a byte-level vocabulary stores much of Chinese
 * with the letter ä. `0xE4` finds bytes. The entries with one of `ids` come first.
 */
export function searchEntries(entries, query, kind, ids = new Set()) {
  const isOfKind = (entry) => entry.kind === kind || entry.token?.meaning.category === kind;
  const searched = kind ? entries.filter(isOfKind) : entries;
  if (!query) return { byText: searched, byStored: [] };
  const lower = query.toLowerCase();
  const trimmed = lower.trim();
  const isHex = /^(?:0x[\da-f]{2} ?)+$/.test(trimmed);
  const bytes = isHex && asHex(trimmed.match(/0x../g).map(Number));
  const [withId, exact, close, partial, byStored] = [[], [], [], [], []];
  for (const entry of searched) {
    if (ids.has(entry.id)) withId.push(entry);
    else if (entry.value === query) exact.push(entry);
    else if (entry.lower.includes(lower))
      (entry.lower.trim() === trimmed ? close : partial).push(entry);
    else if (bytes && entry.kind === "bytes" && asHex(entry.value).includes(bytes))
      partial.push(entry);
    if (entry.stored === query) byStored.unshift(entry);
    else if (entry.stored.includes(query)) byStored.push(entry);
  }
  const addsEntries = byStored.some((entry) => !entry.lower.includes(lower));
  return { byText: withId.concat(exact, close, partial), byStored: addsEntries ? byStored : [] };
}

/** A table of entries. Any other item is {id, note}, which says why there is no entry. */
export function entryTable(label, items, first = 100) {
  const rows = showMore(items, row, { first, step: 500, columns: 4 });
  return scrollingTable(label, ["ID", "Text", "Stored as", "Kind"], el("tbody", {}, rows));
}

function row({ id, stored, value, token, kind, note }) {
  const head = el("th", { scope: "row", class: "td-id" }, id);
  if (note) return el("tr", {}, head, el("td", { colspan: 3 }, note));
  const text =
    typeof value === "string"
      ? [token ? tokenLink(token) : tokenCode(value), copyIcon()]
      : el("span", { class: "td-id" }, asHex(value));
  return el(
    "tr",
    {},
    head,
    el("td", {}, text),
    el("td", {}, tokenCode(stored)),
    el("td", {}, token ? (token.meaning.label ?? token.meaning.category) : kind),
  );
}
