// A prompt's buttons: copy it exactly, and show its IDs.
import { useArrowKeys } from "../lib/arrow-keys.js";
import { toUtf8 } from "../lib/bytes.js";
import { copyAndReport, LITERALS } from "../lib/copying.js";
import { el } from "../lib/dom.js";
import { exactText, tokenCode } from "../lib/token.js";

export default function enhancePrompt(root) {
  const [text, markers, ids, pieces] = JSON.parse(root.dataset.prompt);
  const markerIds = new Map(markers);
  const pre = root.querySelector(".td-prompt");
  const status = el("span", { class: "td-unseen", role: "status" });
  function copy(label, what, content) {
    const onclick = ({ target }) => copyAndReport(content, target, status, `Copied as ${what}.`);
    return el("button", { type: "button", "aria-label": `Copy as ${what}`, onclick }, label);
  }
  const buttons = [
    copy("Text", "text", text),
    copy("Python", "a Python literal", LITERALS.python(text)),
    copy("JSON", "a JSON literal", LITERALS.json(text)),
    ids && copy("IDs", "IDs", `[${ids.join(", ")}]`),
  ];
  const show = ids ? piecesView(pre, text, ids, pieces) : markersView(pre, markerIds);
  const tools = el(
    "span",
    { class: "td-prompt-tools" },
    (ids || markerIds.size > 0) && toggleButton(ids ? "Show IDs" : "Show markers' IDs", show),
    el("span", { role: "group", "aria-label": "Copy" }, "Copy", buttons),
  );
  root.querySelector(".td-prompt-bar").append(tools, status);
  root.addEventListener("copy", (event) => copySelection(event, pre));
  useArrowKeys(pre, "a");
}

function toggleButton(label, onToggle) {
  function onclick({ target }) {
    const isOn = target.ariaPressed !== "true";
    target.ariaPressed = isOn;
    onToggle(isOn);
  }
  return el("button", { type: "button", "aria-pressed": "false", onclick }, label);
}

/** A mouse cannot select a block's last line breaks, so a selection that reaches them has them. */
function copySelection(event, pre) {
  const selection = getSelection();
  if (selection.isCollapsed) return;
  const selected = selection.getRangeAt(0);
  const [inside, rest] = [new Range(), new Range()];
  inside.selectNodeContents(pre);
  rest.selectNodeContents(pre);
  if (pre.contains(selected.startContainer))
    inside.setStart(selected.startContainer, selected.startOffset);
  if (pre.contains(selected.endContainer)) {
    rest.setStart(selected.endContainer, selected.endOffset);
    if (/[^\n]/.test(rest)) inside.setEnd(selected.endContainer, selected.endOffset);
  }
  // Text selected beside the prompt is the browser's to copy.
  if (String(selected).trim() !== String(inside).trim()) return;
  event.clipboardData.setData("text/plain", String(inside));
  event.preventDefault();
}

/** Without a tokenizer to run, only the markers have known IDs. */
const markersView = (pre, markerIds) => (isOn) => {
  for (const code of pre.querySelectorAll(".td-t")) {
    const id = markerIds.get(exactText(code));
    if (isOn && id !== undefined) code.dataset.id = id;
    else delete code.dataset.id;
  }
};

/** Every token with its ID, in place of the text. It is built when first asked for. */
function piecesView(pre, text, ids, pieces) {
  let list;
  return (isOn) => {
    if (!list) {
      const shaded = shadedPieces(pre, text, pieces);
      const items = pieces.flatMap((piece, at) => [
        el(
          "span",
          { class: shaded[at] && "td-shaded" },
          tokenCode(piece),
          el("small", {}, ids[at]),
        ),
        piece.endsWith("\n") && !pieces[at + 1]?.startsWith("\n") && el("br"),
      ]);
      list = el("div", { class: "td-pieces" }, items);
      pre.after(list);
    }
    list.hidden = !isOn;
    pre.hidden = isOn;
  };
}

/** Whether each piece starts in a shaded part. None does if the pieces do not spell the text. */
function shadedPieces(pre, text, pieces) {
  const isShaded = [...pre.children].flatMap((part) =>
    Array(part.textContent.length).fill(part.matches(".td-shaded")),
  );
  const isByteShaded = [];
  let unit = 0;
  for (const char of text) {
    isByteShaded.push(...Array(toUtf8(char).length).fill(isShaded[unit]));
    unit += char.length;
  }
  const bytes = toUtf8(text);
  const found = [];
  let at = 0;
  for (const piece of pieces) {
    const own = piece
      .split(/<0x([89A-F][0-9A-F])>/)
      .flatMap((part, n) => (n % 2 ? Number.parseInt(part, 16) : [...toUtf8(part)]));
    // A tokenizer may put a space of its own first, and a marker may swallow those around it.
    const fits = (part, from) => part.every((byte, n) => bytes[from + n] === byte);
    if (!fits(own, at) && own[0] === 32) own.shift();
    while (!fits(own, at) && [9, 10, 32].includes(bytes[at])) at += 1;
    if (!fits(own, at)) return [];
    found.push(isByteShaded[at]);
    at += own.length;
  }
  return found;
}
