// Copies text exactly, or as a string literal.
import { button, el } from "./dom.js";
import { hex, isInvisible } from "./text.js";
import { exactText } from "./token.js";

const SHORT_ESCAPES = { "\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t" };
const CONFIRM_MS = 1200;

function pythonEscape(char) {
  const code = char.codePointAt(0);
  return code > 0xffff ? `\\U${hex(code, 8)}` : `\\u${hex(code, 4)}`;
}

const jsonEscape = (char) => char.replace(/./gs, (unit) => `\\u${hex(unit.charCodeAt(0), 4)}`);

/** The text as a string literal in which every character can be seen. */
function literal(text, escapeChar) {
  const isHidden = (char) => isInvisible(char) || /\p{Default_Ignorable_Code_Point}/u.test(char);
  const write = (char) => SHORT_ESCAPES[char] ?? (isHidden(char) ? escapeChar(char) : char);
  return `"${Array.from(text, write).join("")}"`;
}

export const LITERALS = {
  exact: (text) => text,
  python: (text) => literal(text, pythonEscape),
  json: (text) => literal(text, jsonEscape),
};

async function copyText(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // Plain http has no clipboard API. A text area would turn CR into LF, so fill the event instead.
  const setData = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", setData);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", setData);
  if (!isCopied) throw new Error("not copied");
}

/** Copies the text for a button, and puts `message`, or else the failure, in `status`. */
export async function copyAndReport(text, control, status, message) {
  try {
    await copyText(text);
    status.textContent = message;
    control.dataset.done = "";
    setTimeout(() => delete control.dataset.done, CONFIRM_MS);
  } catch {
    status.textContent = "The browser did not allow copying.";
  }
}

/** A button that copies what `getText` returns, and for a moment says so itself. */
export function copyButton(label, getText) {
  const control = button(label, async () => {
    await copyAndReport(getText(), control, control, "Copied");
    setTimeout(() => control.replaceChildren(label), CONFIRM_MS);
  });
  return control;
}

/** The small button beside a token. */
export const copyIcon = () => el("button", { class: "td-copy", "aria-label": "Copy token" });

/** Makes the copy icons inside `root` work. `style` gives the name of one of LITERALS. */
export function enableCopying(root, style = () => "exact") {
  const status = el("span", { class: "td-unseen", role: "status" });
  root.append(status);
  root.addEventListener("click", ({ target }) => {
    const icon = target.closest(".td-copy");
    if (!icon) return;
    const text = LITERALS[style()](exactText(icon.parentElement.querySelector(".td-t")));
    copyAndReport(text, icon, status, `Copied ${text}`);
  });
  // A triple click also selects the white space around a token.
  root.addEventListener("copy", (event) => {
    const selection = getSelection();
    const code = selection.anchorNode?.parentElement.closest(".td-t");
    if (!code || String(selection).trim() !== code.textContent) return;
    event.clipboardData.setData("text/plain", exactText(code));
    event.preventDefault();
  });
}
