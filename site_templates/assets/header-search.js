// The theme's search splits `<|im_start|>` into nothing, so tokens are listed above its results.
import { idText, loadCatalogue, ROOT } from "./catalogue.js";
import { counted, el } from "./dom.js";
import { tokenCode } from "./token.js";

const BOX = '[data-md-component="search-query"], #mkdocs-search-query';
const RESULTS = ".md-search-result, #mkdocs-search-results";
const SHOWN = 4;

let ready;

async function prepare() {
  const [catalogue, module] = await Promise.all([loadCatalogue(), import("./search.js")]);
  return { ...module, search: module.searcher(catalogue), suffix: catalogue.suffix };
}

async function update(box) {
  const { search, suffix, LOOKALIKE } = await (ready ??= prepare());
  const hits = search(box.value);
  document.querySelector(".td-header-hits")?.remove();
  if (!hits.length) return;
  const link = ({ tokens: [token, ...others] }) =>
    el(
      "a",
      { href: token.url, class: `td-${token.meaning.category}` },
      tokenCode(token.text),
      ` ${token.model.title}, ${idText(token)}`,
      others.length > 0 && ` and ${counted(others.length, "more model")}`,
    );
  const finder = `${ROOT}find/${suffix}?${new URLSearchParams({ token: box.value })}`;
  const panel = el(
    "div",
    { class: "td td-header-hits", "data-exact": hits[0].rank <= LOOKALIKE },
    hits.slice(0, SHOWN).map(link),
    el("a", { href: finder }, `${counted(hits.length, "token")} in the finder`),
  );
  // A link within the page would leave the search open over its target.
  panel.addEventListener("click", () => document.querySelector("#__search:checked")?.click());
  document.querySelector(RESULTS)?.before(panel);
}

document.addEventListener("input", ({ target }) => {
  if (target.matches?.(BOX)) update(target).catch(() => (ready = undefined));
});

addEventListener(
  "keydown",
  (event) => {
    const first = event.key === "Enter" && event.target.matches?.(BOX) && document.querySelector(".td-header-hits[data-exact] a");
    if (!first) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    first.click();
  },
  { capture: true },
);
