// Draws the lists of IDs that a reader pasted: each as text, and entry by entry.
import { bytesOf, fromUtf8 } from "../lib/bytes.js";
import { copyButton } from "../lib/copying.js";
import { counted, el, hint, showMore, toolRow, withCommas } from "../lib/dom.js";
import { entryTable, entryWithId } from "./entries.js";

const IGNORED_LABEL = -100;
const LISTS_SHOWN = 8;

/** Says what was read, and what was not. */
export function listsSummary(lists, leftOut) {
  const ids = lists.flatMap((list) => list.ids);
  const count = ids.filter((id) => id !== null).length;
  const rows = lists.filter((list) => !isRowGap(list)).length;
  const where = rows > 1 ? ` in ${counted(rows, "list")}` : "";
  const cut =
    count < ids.length ? " The log leaves some out. Print a tensor with .tolist() to get all." : "";
  const others = leftOut.length ? ` Not read as token IDs: ${leftOut.join(", ")}.` : "";
  return `${counted(count, "ID")}${where}.${cut}${others}`;
}

const isRowGap = ({ ids }) => ids.length === 1 && ids[0] === null;

/** `decode` takes lists of IDs and promises their texts, as the model's tokenizer writes them. */
export function drawLists(lists, { model, entries, decode }) {
  const fallback = hint();
  fallback.hidden = true;
  let number = 0;

  /** Until the decoder answers, and if it cannot, the text is that of the entries in a row. */
  async function showDecoded(runs, pre) {
    try {
      const texts = await decode(runs.map(({ found }) => found.map(({ id }) => id)));
      for (const [at, { node }] of runs.entries()) node.textContent = texts[at];
    } catch (error) {
      fallback.hidden = false;
      fallback.textContent = `${error.message} The entries are shown joined instead, so the spaces may differ from the tokenizer's.`;
    }
    pre.removeAttribute("aria-busy");
  }

  function section(list) {
    if (isRowGap(list)) return hint("The log leaves out some rows here.");
    const items = itemsOf(list.ids, model, entries);
    const runs = runsOf(items);
    const readable = runs.filter(({ found }) => found);
    const pre = el(
      "pre",
      { class: "td-decoded", "aria-busy": readable.length > 0 && "true", tabindex: 0 },
      runs.map(({ node }) => node),
    );
    if (readable.length) showDecoded(readable, pre);
    const copy = copyButton("Copy text", () =>
      readable.map(({ node }) => node.textContent).join(""),
    );
    const name = [lists.length > 1 && `List ${++number}`, list.name].filter(Boolean).join(": ");
    const count = counted(list.ids.filter((id) => id !== null).length, "ID");
    const table = () => entryTable(name || "Entries", items);
    const folded = el("details", { class: "td-fold" }, el("summary", {}, "Entry by entry"));
    folded.addEventListener("toggle", () => folded.append(table()), { once: true });
    return el(
      "section",
      {},
      toolRow(name && el("b", {}, name), lists.length > 1 && count, readable.length > 0 && copy),
      items.length > 0 && [pre, lists.length > 1 ? folded : table()],
    );
  }

  const label = (count) => counted(count, "more list");
  return [fallback, ...showMore(lists, section, { first: LISTS_SHOWN, step: 32, label })];
}

/** An entry for each ID, or {id, note} where there is none. Repeats of that are one item. */
function itemsOf(ids, model, entries) {
  const items = [];
  for (let at = 0; at < ids.length; at++) {
    const id = ids[at];
    const entry = id === null ? undefined : entryWithId(entries, id);
    if (entry) {
      items.push(entry);
      continue;
    }
    const start = at;
    while (ids[at + 1] === id) at++;
    const sign = `${id ?? "…"}${at > start ? ` × ${withCommas(at - start + 1)}` : ""}`;
    items.push({ id: sign, note: whyNoEntry(id, model) });
  }
  return items;
}

function whyNoEntry(id, model) {
  if (id === null) return "The log leaves out some IDs here.";
  if (id === IGNORED_LABEL) return "A label that training ignores. It stands for no text.";
  if (id < 0) return "No entry has a negative ID.";
  const hasAllIds = model.tokens.every((token) => token.id !== null);
  if (model.vocabulary && model.isComplete && hasAllIds)
    return "No entry has this ID. Check that the IDs are this model's.";
  return "This ID is not in the model's files here.";
}

/** The runs of entries that can be decoded, as {found, node}, and a mark for each item between them. */
function runsOf(items) {
  const runs = [];
  for (const item of items) {
    if (item.note) runs.push({ node: el("mark", { title: item.note }, item.id) });
    else if (runs.at(-1)?.found) runs.at(-1).found.push(item);
    else runs.push({ found: [item] });
  }
  // The bytes of a character that is split over several entries join up.
  for (const run of runs)
    run.node ??= new Text(fromUtf8(run.found.flatMap(({ value }) => bytesOf(value))));
  return runs;
}
