// Every model's tokens, fetched once and only when a feature needs them.
import { toolUrl } from "./address.js";
import { el } from "./dom.js";
import { cachedLoader, fetchJson, ROOT } from "./io.js";
import { tokenCode } from "./token.js";

export const loadCatalogue = cachedLoader(() => fetchJson("catalogue.json").then(unpack));

const STOPS = { y: true, n: false, "?": null };
const NO_ROLES = [];

/** `stop` is whether generation stops on the token, or null if that is not known. */
class Token {
  roles = NO_ROLES;
  series = null;

  constructor(model, spelling, id, meaning, pageUrl, stop) {
    this.model = model;
    this.spelling = spelling;
    this.text = spelling.text;
    this.id = id;
    this.meaning = meaning;
    this.pageUrl = pageUrl;
    this.stop = stop;
  }

  get url() {
    const { hasPage, url } = this.model;
    // For a family without a page, the finder and the picker lead to each other.
    if (!hasPage && location.href.startsWith(`${ROOT}find/`)) return url;
    if (!hasPage) return toolUrl(this.model, "find/", this.model, { token: this.text });
    // A family's page has one row for a whole series.
    const row = (this.model.builtIn && this.series?.members[0]) || this;
    return `${ROOT}${this.pageUrl}#${row.spelling.anchor}`;
  }
}

/** Turns the positions in catalogue.json into references. `own` has the models that are no families. */
function unpack(data) {
  // A spelling is one text, with its token in each model that has it.
  const spellings = data.texts.map((text, at) => ({
    text,
    anchor: data.anchors[at],
    isDistinctive: Boolean(data.distinctive[at]),
    tokens: [],
  }));
  const models = data.models.map((packed) => unpackModel(packed, spellings, data));
  return { ...data, spellings, models, own: models.filter(({ builtIn }) => !builtIn) };
}

/** A list of numbers or nulls, in which [first, count, step] stands for a run of them. */
function expandRuns(runs) {
  const numbers = [];
  for (const run of runs) {
    if (!Array.isArray(run)) numbers.push(run);
    else for (let at = 0; at < run[1]; at++) numbers.push(run[0] + at * run[2]);
  }
  return numbers;
}

function unpackModel(packed, spellings, data) {
  const { texts, ids, meanings, pageUrls, pages, roles, stops, series, ...facts } = packed;
  const [idAt, meaningAt, pageAt] = [ids, meanings, pages].map(expandRuns);
  const url = ROOT + packed.url;
  const model = { ...facts, url, folder: new URL(".", url).href, suffix: data.suffix };
  model.plainTitle = packed.title;
  if (packed.builtIn) model.title += " (built-in)";
  model.tokens = expandRuns(texts).map((text, at) => {
    const [meaning, pageUrl] = [data.meanings[meaningAt[at]], pageUrls[pageAt[at]]];
    const token = new Token(model, spellings[text], idAt[at], meaning, pageUrl, STOPS[stops[at]]);
    token.spelling.tokens.push(token);
    return token;
  });
  for (const [at, names] of Object.entries(roles)) model.tokens[at].roles = names;
  // `ids` may leave out some runs of IDs, and `allIds` has them all.
  model.series = series.map(([pattern, ids, allIds, positions]) => {
    const members = expandRuns(positions).map((at) => model.tokens[at]);
    const run = { pattern, ids, allIds, members };
    for (const member of members) member.series = run;
    return run;
  });
  // An entry is a token, or a series by its first token, that serves a purpose.
  model.purposeEntries = packed.purposeEntries.map(([purpose, at, isSeries, byRole]) => ({
    purpose: data.purposes[purpose],
    token: model.tokens[at],
    series: isSeries ? model.tokens[at].series : null,
    byRole: Boolean(byRole),
  }));
  return model;
}

/** The model whose pages the reader is on, if any. */
export const modelOfPage = (models) =>
  models.find(({ folder, hasPage }) => hasPage && location.href.startsWith(folder));

/** A token's ID, or the IDs of the series that it stands for. */
export const idText = (token, isSeries) =>
  isSeries ? (token.series.ids ?? "no IDs") : String(token.id ?? "no ID");

export const idLabel = (token, isSeries) => el("span", { class: "td-id" }, idText(token, isSeries));

/** CSS draws white space and the empty token, so a screen reader would have no name for them. */
function spokenName(text) {
  if (text.trim()) return null;
  return text ? `White space, ${text.length} long` : "Empty token";
}

export function tokenLink(token, label = token.text, options = {}) {
  const link = { href: token.url, class: `td-${token.meaning.category}` };
  return el("a", { ...link, "aria-label": spokenName(label) }, tokenCode(label, options));
}
