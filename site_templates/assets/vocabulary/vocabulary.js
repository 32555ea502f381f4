// The page at vocabulary/?model=NAME#text=TEXT. Only the chosen model's vocabulary is fetched.
import { tokenizerEngine } from "../engine/engine.js";
import { followAddress, fragmentOf, saveInAddress, typedInAddress } from "../lib/address.js";
import { loadCatalogue } from "../lib/catalogue.js";
import { enableCopying } from "../lib/copying.js";
import { button, counted, el, fill, hint, menu, textArea, withCommas } from "../lib/dom.js";
import { queryParameters } from "../lib/io.js";
import { findModel, modelMenu } from "../lib/model-menu.js";
import { readQuery } from "../lib/query.js";
import { entryTable, KINDS, loadEntries, searchEntries } from "./entries.js";
import { drawLists, listsSummary } from "./id-lists.js";

const LABEL = "Text, an ID, or IDs from a log";
const LONGEST_QUERY = 200;

const percent = (share) => `${Math.round(100 * share)}%`;

export default async function vocabulary(root) {
  const { models, own } = await loadCatalogue();
  if (!models.length) throw new Error("This site has no models yet.");
  const asked = queryParameters();
  const named = findModel(models, asked.get("model"));
  const sole = own.length === 1 && !asked.has("model") ? own[0] : undefined;
  const choice = modelMenu("Model", models, (named.model ?? sole)?.name, {
    first: !sole && "Choose a model",
    onChange() {
      save();
      load();
    },
  });
  const kinds = [["", "All kinds"], ...KINDS.map((name) => [name, name])];
  const kind = menu("Kind", kinds, asked.get("kind"), update);
  const saved = typedInAddress();
  const box = textArea(LABEL, saved.typed.get("text") ?? "", update, {
    rows: 1,
    placeholder: LABEL,
    autocapitalize: "off",
  });
  const notices = el("div", {}, named.notice, saved.notice);
  const [caveat, results] = [el("div"), el("div")];
  const progress = el("span", { class: "td-dim", role: "status" });
  const status = el("p", { class: "td-dim", role: "status" });
  const controls = el("div", { class: "td-search" }, choice, box, kind);
  fill(root, notices, controls, caveat, status, progress, results);
  enableCopying(root);

  /** The chosen model, with its `entries` once they have loaded. */
  let current;
  let query, lists;

  function readBox() {
    query = readQuery(box.value);
    // One number, or a range, is looked up instead of decoded.
    lists = query.isRange || /^\s*\d+\s*$/.test(box.value) ? [] : query.lists;
    kind.disabled = lists.length > 0;
    box.rows = box.value.split("\n", 5).length; // for browsers that do not fit it to its text
  }

  function save() {
    const choices = Object.entries({ model: choice.value, kind: kind.value });
    fill(notices, saveInAddress(choices, fragmentOf({ text: box.value })).notice);
  }

  function update() {
    readBox();
    show();
    save();
  }

  function show() {
    if (!current) {
      status.textContent = `Choose a model to ${query.ids.size ? "read these IDs" : "search its vocabulary"}.`;
    } else if (current.entries) (lists.length ? showLists : showMatches)();
  }

  function showLists() {
    status.textContent = listsSummary(lists, query.leftOut);
    results.replaceChildren(...drawLists(lists, current));
    // Something like `[1]` or `1,000` may be an entry's text as well as a list.
    if (box.value.length > LONGEST_QUERY) return;
    const { byText } = searchEntries(current.entries, box.value);
    const title = "Entries with this text";
    if (byText.length) results.append(el("h2", {}, title), entryTable(title, byText));
  }

  function showMatches(asStored = false) {
    const { byText, byStored } = searchEntries(current.entries, box.value, kind.value, query.ids);
    const isStored = byStored.length > 0 && (asStored || !byText.length);
    const found = isStored ? byStored : byText;
    const other = isStored
      ? `${counted(byText.length, "entry", "entries")} by text`
      : `${withCommas(byStored.length)} by stored spelling`;
    status.replaceChildren(
      `${counted(found.length, "entry", "entries")}${isStored ? ", by stored spelling" : ""}. `,
      byStored.length && byText.length ? button(`Show ${other}`, () => showMatches(!isStored)) : "",
    );
    results.replaceChildren(
      found.length
        ? entryTable("Entries", found)
        : explainNoMatch(current.model, box.value, kind.value, query.ids),
    );
  }

  function showProgress(share) {
    progress.textContent = share < 1 ? `Loading the decoder… ${percent(share)}` : "";
  }

  async function load() {
    current?.engine.close();
    const model = models.find(({ name }) => name === choice.value);
    const chosen = model && { model, engine: tokenizerEngine(model, showProgress) };
    current = chosen;
    results.replaceChildren();
    showProgress(1);
    caveat.replaceChildren(model && !model.vocabulary ? explainNoVocabulary(model) : "");
    if (!chosen) return show();
    chosen.decode = (sequences) => chosen.engine.decode(sequences).finally(() => showProgress(1));
    // The reader may choose another model in the meantime.
    const report = (words) => current === chosen && status.replaceChildren(words);
    report("Loading the vocabulary…");
    try {
      chosen.entries = await loadEntries(model, (share) =>
        report(`Loading the vocabulary… ${percent(share)}`),
      );
    } catch (error) {
      report(error.message);
    }
    if (current === chosen) show();
  }

  // It is a search box, which has several lines only for the sake of pasted logs.
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) event.preventDefault();
  });
  followAddress(root, () => current?.engine.close());
  readBox();
  await load();
}

/** Says why a model has no vocabulary here, and what is left. */
function explainNoVocabulary({ title, url, builtIn, whyWithheld }) {
  const link = el("a", { href: url }, title);
  if (whyWithheld) return hint(link, ": ", whyWithheld, " Only its special tokens are here.");
  if (builtIn)
    return hint(
      link,
      " is a built-in family. Its special tokens are known, but not its vocabulary.",
    );
  return hint(
    "The files of ",
    link,
    " hold no base vocabulary, so only its added and special tokens with a known ID are here. ",
    "Its tokenizer.json, vocab.json, vocab.txt or tokenizer.model would supply the rest.",
  );
}

function explainNoMatch(model, text, kind, ids) {
  if (kind)
    return hint(`No entry of the kind “${kind}” matches. Choose “All kinds” to see any others.`);
  if (!model.vocabulary) return "";
  if (ids.size) return hint("No entry has such an ID, or has these digits in its text.");
  if (/[[(]\s*-?\d/.test(text))
    return hint("No list of IDs could be read in this text. Write one as [9707, 1879].");
  return hint("No single entry holds this text. A tokenizer would write it as several.");
}
