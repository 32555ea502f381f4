// The page at find/?model=NAME#token=TEXT.
import { followAddress, fragmentOf, saveInAddress, typedInAddress } from "../lib/address.js";
import { loadCatalogue } from "../lib/catalogue.js";
import { enableCopying } from "../lib/copying.js";
import { button, counted, el, fill, searchBox, showMore, toolRow } from "../lib/dom.js";
import { queryParameters } from "../lib/io.js";
import { findModel, modelMenu } from "../lib/model-menu.js";
import { listed } from "../lib/text.js";
import { explainNoMatch, modelsCard, tokenCard, vocabularyCard } from "./cards.js";
import { siteSearch } from "./search-results.js";

const CARDS_SHOWN = 20;
const EXAMPLES = ["eos", "stop token", "pad_token", "tool call", "image token"];

export default async function finder(root) {
  const catalogue = await loadCatalogue();
  const { models, categories } = catalogue;
  const search = siteSearch(catalogue);
  const asked = findModel(models, queryParameters().get("model"));
  const box = searchBox("Token, ID, role, purpose or model");
  const choice = modelMenu("Model", models, asked.model?.name, {
    first: "All models",
    onChange: () => setQuery(query),
  });
  const saved = typedInAddress();
  const notices = el("div", {}, asked.notice, saved.notice);
  const status = el("p", { class: "td-dim", role: "status" });
  const results = el("div");
  fill(root, notices, el("div", { class: "td-search" }, box, choice), status, results);
  enableCopying(root);
  followAddress(root);

  // A box drops line breaks, so the address's text is searched until the reader types.
  let query = saved.typed.get("token") ?? "";

  function show() {
    const chosen = models.find(({ name }) => name === choice.value);
    const searched = chosen ? [chosen] : models;
    if (!query) {
      const count = searched.reduce((sum, { tokens }) => sum + tokens.length, 0);
      status.textContent = `${counted(count, "token")} to search.`;
      return fill(results, toolRow("Try", EXAMPLES.map(exampleButton)));
    }
    const found = search(query, { only: chosen });
    const { hits, vocabulary, order, isEmpty } = found;
    const draw = (hit) => tokenCard(hit, categories);
    const cards = {
      hits: showMore(hits, draw, { first: CARDS_SHOWN }),
      models: modelsCard("Models with this name", found.models, ({ url }) => url),
      vocabulary: vocabulary && (vocabulary.isIds || isEmpty) && vocabularyCard(vocabulary),
    };
    status.textContent = isEmpty ? "No token matches." : describeResults(found);
    const advice = isEmpty && explainNoMatch(query, found.within, searched);
    fill(results, advice, ...order.map((part) => cards[part]));
  }

  function setQuery(text) {
    query = text;
    show();
    fill(notices, saveInAddress([["model", choice.value]], fragmentOf({ token: query })).notice);
  }

  const exampleButton = (text) =>
    button(text, () => {
      box.value = text;
      box.focus();
      setQuery(text);
    });

  box.addEventListener("input", () => setQuery(box.value));
  box.addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) results.querySelector(".td-card a")?.click();
  });
  box.value = query;
  show();
  box.focus({ preventScroll: true });
}

function describeResults({ hits, models, vocabulary, readAs }) {
  const own = hits.filter(({ tokens }) => !tokens[0].model.builtIn).length;
  const matches = (count, place) => count && `${counted(count, "match", "matches")} in ${place}`;
  const parts = [
    matches(own, "this site's models"),
    vocabulary?.isIds && "IDs to read with a vocabulary",
    matches(hits.length - own, "the built-in families"),
    models.length && counted(models.length, "model"),
  ];
  return `${listed(parts.filter(Boolean))}${readAs ? ` for “${readAs}”` : ""}.`;
}
