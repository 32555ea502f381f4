// Picks models with ?model=A&model=B: at compare/pick/, and above a comparison, which it replaces.
import { carryModels, saveInAddress } from "../lib/address.js";
import { loadCatalogue } from "../lib/catalogue.js";
import { copyButton } from "../lib/copying.js";
import { button, checkBox, counted, el, fill, hint, menu, searchBox, toolRow } from "../lib/dom.js";
import { queryParameters } from "../lib/io.js";
import { findModel, modelsMeant } from "../lib/model-menu.js";
import { factRows, pickerTable } from "./picker-table.js";
import { comparisonRows, toCsv } from "./purposes.js";

const DEFAULT_COUNT = 3;
const FEW_MODELS = 12;
const CHOICES_SHOWN = 60;

/** Above a comparison the picker is folded, and fetches nothing until it is opened. */
export default async function picker(root) {
  if (root.matches(".td-tool")) return start(root, root);
  const summary = el("summary", {}, "Pick models to see side by side");
  const fold = el("details", { class: "td-pick" }, summary);
  fill(root, fold);
  if (!queryParameters().has("model"))
    await new Promise((opened) => fold.addEventListener("toggle", opened, { once: true }));
  return start(root, fold);
}

async function start(root, choices) {
  const isAlone = choices === root;
  const catalogue = await loadCatalogue();
  const { models, categories } = catalogue;
  if (!models.length) throw new Error("This site has no models yet.");
  const asked = queryParameters();
  const named = asked.getAll("model").map((name) => findModel(models, name));
  const chosen = new Set(
    isAlone && !named.length ? defaultModels(catalogue) : named.flatMap(({ model }) => model ?? []),
  );
  const wanted = root.dataset.category ?? asked.get("category") ?? "";
  const category = menu(
    "Category",
    [["", "All categories"], ...Object.entries(categories)],
    wanted,
  );
  const notices = el("div", {}, ...named.map(({ notice }) => notice));
  if (category.value !== wanted)
    notices.append(hint(`There is no category named “${wanted}”, so all are shown.`));
  const onlyDifferences = el("input", { type: "checkbox", checked: asked.has("differences") });
  const status = el("span", { role: "status" });
  const table = el("div");
  const save = button("Download CSV", download);

  const picks = () => Array.from(chosen, ({ name }) => ["model", name]);
  let rows;
  function show() {
    const columns = [...chosen];
    const all = comparisonRows(columns, catalogue).filter(
      (row) => !category.value || row.category === category.value,
    );
    rows = onlyDifferences.checked ? all.filter(({ differs }) => differs !== false) : all;
    const facts = (category.value ? [] : factRows(columns)).filter(
      ({ values }) => !onlyDifferences.checked || new Set(values.filter(Boolean)).size > 1,
    );
    status.textContent = describeRows(rows, columns, onlyDifferences.checked);
    save.disabled = !rows.length;
    fill(
      table,
      rows.length ? pickerTable(facts, rows, columns, categories) : hint(whyEmpty(all, columns)),
    );
    result.hidden = !isAlone && !chosen.size;
    carryModels(picks());
  }

  function changed({ target }) {
    if (target.type === "search") return;
    notices.replaceChildren();
    show();
    const state = {
      category: isAlone && category.value,
      differences: onlyDifferences.checked && "1",
    };
    saveInAddress([...picks(), ...Object.entries(state)], location.hash.slice(1));
  }

  function download() {
    const href = URL.createObjectURL(new Blob([toCsv(rows, [...chosen])], { type: "text/csv" }));
    el("a", { href, download: "comparison.csv" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 10000);
  }

  const share = copyButton("Copy address", () => location.href);
  const tick = el("label", {}, onlyDifferences, " Differences only");
  const tools = toolRow(isAlone && category, tick, status, save, share);
  const result = el("div", { class: "td-picked" }, tools, table);
  if (isAlone) fill(root);
  choices.append(modelCheckBoxes(catalogue, chosen));
  root.prepend(notices);
  root.append(result);
  root.addEventListener("change", changed);
  show();
}

/** The site's first models. One or two are joined by their own family and by well-known ones. */
function defaultModels({ models, own, companions }) {
  if (own.length >= DEFAULT_COUNT) return own.slice(0, DEFAULT_COUNT);
  const names = [...own.map(({ family }) => family), ...companions];
  const families = names.flatMap((name) => models.find((model) => model.name === name) ?? []);
  const found = [...new Set([...own, ...families])].slice(0, DEFAULT_COUNT + 1);
  return found.length > 1 ? found : models.slice(0, DEFAULT_COUNT);
}

/** Check boxes that keep `chosen` up to date. The filter or a button shows those left out. */
function modelCheckBoxes({ models, own }, chosen) {
  const checkBoxOf = (model) =>
    checkBox(model.title, chosen.has(model), (isOn) => chosen[isOn ? "add" : "delete"](model));
  const labels = new Map(models.map((model) => [model, checkBoxOf(model)]));
  const first = own.slice(0, CHOICES_SHOWN);
  const status = el("span", { role: "status" });
  const filter = searchBox("Filter models", { oninput: () => show(first) });
  const others = models.length > own.length ? ", with the built-in families" : "";
  const all = button(`Show all${others}`, () => {
    filter.value = "";
    show(models);
  });

  function show(unfiltered) {
    const matches = filter.value.trim() && modelsMeant(models, filter.value);
    const kept = new Set(matches || [...unfiltered, ...chosen]);
    for (const [model, label] of labels) label.hidden = !kept.has(model);
    status.textContent = kept.size ? "" : "No model has this name.";
    all.hidden = kept.size === models.length;
  }

  show(first);
  return el(
    "div",
    { role: "group", "aria-label": "Models" },
    el("div", { class: "td-choices" }, [...labels.values()]),
    models.length > FEW_MODELS && toolRow(filter, all, status),
  );
}

function describeRows(rows, models, onlyDifferences) {
  if (!onlyDifferences)
    return `${counted(rows.length, "row")} in ${counted(models.length, "model")}`;
  const unsure = rows.filter(({ differs }) => differs === null).length;
  const sure = counted(rows.length - unsure, "row differs", "rows differ");
  return unsure ? `${sure}, and ${counted(unsure, "row")} may` : sure;
}

function whyEmpty(rows, models) {
  if (!models.length) return "Tick the models to compare.";
  if (!rows.length) return "No added or special token of this kind is known for these models.";
  if (models.length === 1) return "Tick a second model to see differences.";
  const lacksIds = models.some(({ tokens }) => tokens.some(({ id }) => id === null));
  const same = lacksIds ? "spellings, and the same IDs where they are known" : "spellings and IDs";
  return `The tokens listed for these models have the same ${same}. Base vocabularies are not compared here.`;
}
