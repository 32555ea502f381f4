// Draws what the finder found.
import { BASIS_WORDS } from "../constants.js";
import { idLabel, tokenLink } from "../lib/catalogue.js";
import { copyIcon } from "../lib/copying.js";
import { andMoreModels, counted, dim, el, flag, hint, separated, showMore } from "../lib/dom.js";

const MODELS_SHOWN = 8;
const MODELS_NAMED = 3;

const spacedFlag = (level, text) => [" ", flag(level, text)];

/** A token's roles in its model, and whether generation stops on it. */
export const roleFlags = ({ roles, stop }) => [
  roles.map((role) => spacedFlag("role", role)),
  stop && spacedFlag("changed", "stops generation"),
];

const someModels = (models, draw) =>
  showMore(models, draw, {
    first: MODELS_SHOWN,
    step: 500,
    label: (count) => counted(count, "more model"),
  });

/** A sentence that ends in a link for each of these models, if there are any. */
export function modelsCard(sentence, models, urlOf) {
  if (!models.length) return null;
  const links = someModels(models, (model) => el("a", { href: urlOf(model) }, model.title));
  return el(
    "div",
    { class: "td-card" },
    el("p", {}, sentence),
    el("div", { class: "td-uses" }, links),
  );
}

/** Enter follows a card's first link, so that one names no model unless the reader has. */
export function vocabularyCard({ question, models, model, urlOf }) {
  return modelsCard(model ? question : el("a", { href: urlOf() }, question), models, urlOf);
}

export function tokenCard({ label, isSeries, tokens, note }, categories) {
  const [first] = tokens;
  const { meaning } = first;
  // Dozens of families would bury the site's own models.
  const shown = tokens.filter(({ model }) => model.builtIn === first.model.builtIn);
  const families = tokens.filter(({ model }) => model.builtIn !== first.model.builtIn);
  const draw = (token) => modelLine(token, isSeries, meaning, categories);
  const familyLabel = (count) => counted(count, "built-in family", "built-in families");
  return el(
    "div",
    { class: `td-card td-${meaning.category}` },
    el(
      "p",
      { class: "td-card-head" },
      el("span", {}, tokenLink(first, label), !isSeries && copyIcon()),
      el("span", { class: "td-badge" }, categories[meaning.category]),
      meaning.label && el("b", {}, meaning.label),
      meaning.variant && el("span", { class: "td-variant" }, meaning.variant),
      first.model.builtIn && spacedFlag("note", "built-in"),
    ),
    note && hint(`Not spelt as typed. ${note}`),
    el("p", {}, meaning.description ?? "Nothing describes this token.", basis(tokens)),
    el(
      "div",
      { class: "td-uses td-by-model" },
      someModels(shown, draw),
      showMore(families, draw, { first: 0, step: 500, label: familyLabel }),
    ),
  );
}

/** The basis of the first token's description. It names the model if the others' differ. */
function basis([{ meaning, model }, ...others]) {
  if (!meaning.basis) return "";
  const words = BASIS_WORDS[meaning.basis];
  const differs = others.some((token) => token.meaning.description !== meaning.description);
  const source = meaning.source
    ? el("a", { href: meaning.source, rel: "noreferrer" }, words)
    : words;
  return dim(" (", source, differs && `, for ${model.title}`, ")");
}

/** One model's line on a card. `shown` is the meaning that the card's heading gives. */
function modelLine(token, isSeries, shown, categories) {
  const { concept, label, category } = token.meaning;
  // A reader would assume that a token of this kind stops generation.
  const seemsToStop = token.roles.includes("eos") || ["eos", "turn_end"].includes(concept);
  const doubt = token.stop === null ? "may or may not stop" : "not a listed stop token";
  return el(
    "div",
    {},
    el("a", { href: token.url }, token.model.title),
    " ",
    idLabel(token, isSeries),
    isSeries && dim(` ${counted(token.series.members.length, "token")}`),
    !isSeries && roleFlags(token),
    seemsToStop && !token.stop && spacedFlag("note", doubt),
    concept !== shown.concept && dim(` ${label ?? categories[category]}`),
  );
}

/** Says what the finder cannot see, since the token may exist although nothing matches. */
export function explainNoMatch(query, within, models) {
  if (query.trim() === "-100")
    return hint("-100 is no token. It is a label that training ignores.");
  const searched = within?.models ?? models;
  const where = searched.length === 1 ? searched[0].title : "the models with that name";
  const partial = searched.filter((model) => !model.isComplete && !model.builtIn);
  const link = ({ url, title }) => el("a", { href: url }, title);
  const links = separated(partial.slice(0, MODELS_NAMED).map(link));
  const more = andMoreModels(partial.length - MODELS_NAMED);
  return hint(
    within && `No token for “${within.rest}” is known for ${where}. `,
    "The finder searches only added and special tokens, not the rest of a vocabulary.",
    partial.length > 0 && [" The files of ", links, more, " may not list every token."],
    searched.every(({ builtIn }) => builtIn) &&
      " A built-in family has only the tokens that its maker documents.",
  );
}
