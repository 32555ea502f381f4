// All that a query finds: models, tokens, and where the vocabulary page would know more.
// The finder and the header search draw the same results.
import { toolUrl } from "../lib/address.js";
import { isWholeName, modelsNamed, namesOf, withSiteNames } from "../lib/model-menu.js";
import { readQuery, wordTest } from "../lib/query.js";
import { EXACT, SAME_NAME, tokenSearch } from "./token-search.js";

const ESCAPES = { n: "\n", r: "\r", t: "\t" };

/** A token as it is pasted from JSON or Python, without the quotes and escapes. */
const fromLiteral = (text) =>
  text
    .replace(/^\s*(["'`])(.+)\1\s*[,:]?\s*$/s, "$2")
    .replace(/\\(?:u([\da-fA-F]{4})|([nrt"'\\]))/g, (_, code, char) =>
      code ? String.fromCharCode(Number.parseInt(code, 16)) : (ESCAPES[char] ?? char),
    );

const isGood = (hits) => hits.some(({ rank }) => rank <= SAME_NAME);

/**
 * Returns a function from a query to {models, hits, vocabulary, order, isEmpty, within, readAs}.
 * `order` names the first three, the most relevant first. `within` is {models, rest} if some of the
 * words name models. `readAs` is the query that was searched, if a model's name had to be shortened.
 * The options are `only`, the one model to search, and `preferred`, a model to put first.
 */
export function siteSearch(catalogue) {
  const search = tokenSearch(catalogue);

  /**
   * Searches the models that some words name for the other words. As many as possible count as the
   * name, or else one fewer, since "vision" may be part of a name and also what is wanted.
   */
  function searchNamed(words, candidates, preferred) {
    const tests = words.map(wordTest);
    const readings = candidates.flatMap((model) => {
      const named = words.filter((_, at) => tests[at](namesOf(model)));
      return [named, ...named.map((one) => named.filter((word) => word !== one))]
        .filter((name) => name.length < words.length && /\p{L}.{2}/u.test(name.join("")))
        .map((name) => ({ model, name, rest: words.filter((w) => !name.includes(w)).join(" ") }));
    });
    readings.sort((a, b) => b.name.length - a.name.length);
    const found = [...Map.groupBy(readings, ({ rest }) => rest)].map(([rest, same]) => {
      const models = same.map(({ model }) => model);
      const whole = same.find(({ model, name }) => !model.builtIn && isWholeName(model, name));
      const first = whole?.model ?? preferred;
      return { rest, models, preferred: first, hits: search(rest, new Set(models), first) };
    });
    const best = found.find(({ hits }) => isGood(hits)) ?? found.find(({ hits }) => hits.length);
    // Failing that, a reading in which only other models have what is asked for.
    return best ?? found.find(({ rest }) => readQuery(rest).ids.size || search(rest).length);
  }

  function results(typed, { only, preferred = only }) {
    const searched = only ? [only] : catalogue.models;
    const find = (text) => search(text, only && new Set(searched), preferred);
    const { words } = readQuery(typed);
    const models = only ? [] : modelsNamed(searched, words);
    let hits = find(typed);
    const orBetter = (others) => (!hits.length || isGood(others) ? others : hits);
    if (!hits.some(({ rank }) => rank === EXACT) && fromLiteral(typed) !== typed)
      hits = orBetter(find(fromLiteral(typed)));
    const within = isGood(hits) || models.length ? null : searchNamed(words, searched, preferred);
    if (within) hits = orBetter(within.hits);
    const [text, candidates] = within ? [within.rest, within.models] : [typed, searched];
    const vocabulary = vocabularyLinks(catalogue, text, candidates, within?.preferred ?? preferred);
    const isOwnAnswer = isGood(hits.filter(({ isFamily }) => !isFamily));
    const isOwnModel = models[0] && !models[0].builtIn && isWholeName(models[0], words);
    let first = models.length && (isOwnModel || !isOwnAnswer) ? "models" : "hits";
    // An ID is the reader's model's, even if it is another model's special token.
    const isAnswered = isOwnAnswer && (hits[0].isPreferred || !vocabulary?.model);
    if (vocabulary?.isList || (vocabulary?.isIds && !isAnswered)) first = "vocabulary";
    const order = [...new Set([first, "hits", "models", "vocabulary"])];
    const isEmpty = !hits.length && !models.length && !vocabulary?.isIds;
    return { models, hits, vocabulary, order, within, isEmpty };
  }

  return (typed, options) => {
    const found = results(typed, options);
    if (!found.isEmpty || !readQuery(typed).words.length) return found;
    const readAs = withSiteNames(catalogue.models, typed);
    const again = readAs === typed ? found : results(readAs, options);
    return again.isEmpty ? found : { ...again, readAs };
  };
}

/**
 * Links that repeat the query on the vocabulary page, or null if no vocabulary could answer it.
 * `model` is the one to read it with. The reader must choose if that is not clear, since any
 * vocabulary makes some text of any IDs.
 */
function vocabularyLinks(catalogue, text, candidates, preferred) {
  const { ids, isRange } = readQuery(text);
  const [id] = ids;
  // The reader's model is offered even without a vocabulary. Its page then says what is missing.
  let canAnswer = (model) => model.vocabulary || (ids.size && model === preferred);
  let question = ids.size ? "Read these IDs with" : "Search for this text in";
  if (ids.size === 1) {
    const mayHave = (model) => (model.vocabulary ? id < model.vocabularyEnd : model === preferred);
    canAnswer = (model) => id >= 0 && mayHave(model) && !model.tokens.some((t) => t.id === id);
    question = `Look up the ordinary ID ${id} in`;
  }
  question += " the vocabulary of";
  const models = candidates.filter(canAnswer).sort((a, b) => (b === preferred) - (a === preferred));
  if (!text || !models.length) return null;
  // A site's only model needs no choosing.
  const model = catalogue.own.length === 1 || models[0] === preferred ? models[0] : undefined;
  const urlOf = (chosen) => toolUrl(catalogue, "vocabulary/", chosen, { text });
  return { question, models, model, urlOf, isIds: ids.size > 0, isList: ids.size > 1 && !isRange };
}
