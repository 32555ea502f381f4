// The table under a prompt: each of its markers, and what it is in the model.
import { idLabel, tokenLink } from "../lib/catalogue.js";
import { andMoreModels, counted, el, flag, scrollingTable, showMore } from "../lib/dom.js";
import { describeDifference } from "../lib/lookalikes.js";
import { tokenCode } from "../lib/token.js";
import { isOfTurns } from "./markers.js";

const FIRST_ROWS = 50;

/**
 * A row is {text, times, and `unknown`, or `token` with `id` or `isSplit`}. `opener` is what the
 * model writes before a user's text, if that is known.
 */
export function markerTable(rows, model, opener) {
  // It is said once, at the first marker of another chat format.
  const first = opener?.trim() && rows.find(({ unknown }) => unknown?.others.some(isOfTurns));
  const draw = (row) => drawRow(row, row === first && opener);
  const body = el("tbody", {}, showMore(rows, draw, { first: FIRST_ROWS, columns: 2 }));
  return scrollingTable(`Markers in ${model.title}`, ["Marker", "In this model"], body);
}

function drawRow(row, opener) {
  const marker = row.token ? tokenLink(row.token) : tokenCode(row.text);
  const times = row.times > 1 && el("small", {}, counted(row.times, "time"));
  const lines = row.token ? [describeToken(row)] : describeUnknown(row.text, row.unknown);
  if (opener) lines.push(["This model opens a user's turn with ", tokenCode(opener)]);
  const verdict = lines.map((line) => el("div", {}, line));
  return el("tr", {}, el("th", { scope: "row" }, marker, times), el("td", {}, verdict));
}

const withId = (token) => [tokenLink(token), " ", idLabel(token)];

function describeToken({ token: { meaning }, id, isSplit }) {
  if (isSplit)
    return [
      flag("warning", "not matched"),
      " The model has this token, but this text does not become it.",
    ];
  return [
    flag("changed", "token"),
    ` ID ${id ?? "unknown"}. `,
    meaning.label ?? meaning.description,
  ];
}

function describeUnknown(text, { near, others, equivalents }) {
  const lines = [];
  const note = near && describeDifference(text, near.text);
  if (near) lines.push([flag("error", "near miss"), " of ", withId(near), `. ${note}`]);
  if (others.length) {
    const { model, meaning } = others[0];
    const where = model.title + andMoreModels(others.length - 1);
    lines.push([flag("warning", "another model's"), ` ${meaning.label ?? "A token"} in ${where}.`]);
    const instead = equivalents.filter((token) => token !== near).slice(0, 3);
    if (instead.length)
      lines.push(["This model's equivalent: ", instead.map((token) => [withId(token), " "])]);
    else if (others.some(isOfTurns)) lines.push("It is part of that model's chat format.");
    else if (!near) lines.push("This model has no known equivalent.");
  }
  if (!lines.length) lines.push([flag("note", "plain text"), " No model here has this token."]);
  return lines;
}
