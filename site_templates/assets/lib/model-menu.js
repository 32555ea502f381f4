// Choosing a model, by a menu, a typed name or the address. An unknown name is always reported.
import { el, hint, separated, slowMenu } from "./dom.js";
import { queryParameters } from "./io.js";
import { oneEditApart } from "./lookalikes.js";
import { hasWholeWord, wordsOf, wordTest } from "./query.js";

const FAMILY_PREFIX = "family:";
const SUGGESTED = 3;

const lettersAndDigits = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
const shortName = ({ name, builtIn }) => (builtIn ? name.slice(FAMILY_PREFIX.length) : name);

/** The text in which a word is looked for, to see whether it names the model. */
export const namesOf = (model) => `${shortName(model)}\n${model.plainTitle}`;

export const isWholeName = (model, words) =>
  [shortName(model), model.plainTitle].map(lettersAndDigits).includes(lettersAndDigits(`${words}`));

/** The models whose names have all these words: the site's own first, and then whole names. */
export function modelsNamed(models, words) {
  const tests = words.map(wordTest);
  return models
    .filter((model) => tests.length && tests.every((has) => has(namesOf(model))))
    .sort((a, b) => a.builtIn - b.builtIn || isWholeName(b, words) - isWholeName(a, words));
}

/**
 * The text with the site's name in place of each longer one that holds it, as the Hub's names do:
 * "Qwen/Qwen2.5-7B-Instruct" becomes "qwen2-5". The site's own models win, and then the longest.
 */
export function withSiteNames(models, text) {
  const names = models
    .toSorted((a, b) => a.builtIn - b.builtIn || b.name.length - a.name.length)
    .map(shortName);
  const heldBy = (long) =>
    names.find((name) => wordsOf(name).every((word) => hasWholeWord(long, word)));
  // The part before a slash names the owner.
  return text.replace(
    /(?<!\S)[\w:]+[-_./][\w./-]+(?!\S)/g,
    (typed) => heldBy(typed.split("/").at(-1)) ?? typed,
  );
}

/** The models that a typed name may mean, whether it is a part of theirs or holds it. */
export function modelsMeant(models, text) {
  const found = modelsNamed(models, wordsOf(text));
  return found.length ? found : modelsNamed(models, wordsOf(withSiteNames(models, text)));
}

/**
 * The model that an address names, as {model, notice}. For an unknown name there is no model,
 * and the notice says so. A family may go without its prefix.
 */
export function findModel(models, name) {
  if (!name) return { notice: "" };
  const model =
    models.find((known) => known.name === name) ??
    models.find((known) => shortName(known) === name);
  if (model) return { model, notice: "" };
  const links = similarModels(models, name).map((near) =>
    el("a", { href: addressWith(name, near.name) }, near.title),
  );
  const advice = links.length ? [" Did you mean ", separated(links, " or "), "?"] : "";
  return { notice: hint(`This site has no model named “${name}”.`, advice) };
}

function similarModels(models, name) {
  const wanted = lettersAndDigits(name);
  const typos = models.filter((model) => oneEditApart(lettersAndDigits(shortName(model)), wanted));
  const matches = modelsMeant(models, name.replace(FAMILY_PREFIX, ""));
  const found = [...new Set([...matches, ...typos])];
  return found.sort((a, b) => a.builtIn - b.builtIn).slice(0, SUGGESTED);
}

/** This page's address with one model's name corrected. */
function addressWith(wrong, right) {
  const pairs = [...queryParameters()].map(([key, value]) => [
    key,
    key === "model" && value === wrong ? right : value,
  ]);
  return `${location.pathname}?${new URLSearchParams(pairs)}${location.hash}`;
}

/**
 * A menu of the site's models and then the built-in families. `first` is the text of a choice that
 * names none. `onChange` and `prompt` are those of `slowMenu`.
 */
export function modelMenu(label, models, chosen, { first, onChange, prompt }) {
  const option = ({ name, title, builtIn, vocabulary }) => {
    const note = !builtIn && !vocabulary && " (no vocabulary)";
    return el("option", { value: name, selected: name === chosen }, title, note);
  };
  const select = slowMenu(label, first ? [["", first]] : [], onChange, prompt);
  select.append(...models.filter(({ builtIn }) => !builtIn).map(option));
  const families = models.filter(({ builtIn }) => builtIn).map(option);
  if (families.length) select.append(el("optgroup", { label: "Built-in families" }, families));
  return select;
}
