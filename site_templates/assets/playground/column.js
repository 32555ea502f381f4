// One model's result: its prompt, cut into pieces, with a count and the table of markers.
import { loadSetup, tokenizerEngine } from "../engine/engine.js";
import { copyButton } from "../lib/copying.js";
import { button, counted, el, fill, hint, toolRow } from "../lib/dom.js";
import { modelMenu } from "../lib/model-menu.js";
import { listed } from "../lib/text.js";
import { textAnalyser } from "./analysis.js";
import { markerTable } from "./marker-table.js";
import { pieceDrawer } from "./pieces.js";
import { promptRenderer } from "./prompt-renderer.js";

const TOKENS_DRAWN = 5_000; // at first, and more with each request
const SLOW_MS = 250;

/** `onReplace` gets the name of another model to show here, or nothing to remove the column. */
export function modelColumn(model, catalogue, onReplace) {
  // Its playground.json, or nothing for a family or if that fails to load.
  const setup = model.builtIn ? Promise.resolve({}) : loadSetup(model).catch(() => ({}));
  const renderer = promptRenderer(model);
  let engine = tokenizerEngine(model, onProgress);
  let [most, isBusy, hasRun] = [TOKENS_DRAWN, false, false];
  let request, shown, tableKey, analyse, opener;

  const count = el("b", { role: "status" });
  const copyIds = copyButton("Copy IDs", () => `[${shown.encoding.ids.join(", ")}]`);
  const copyText = copyButton("Copy prompt", () => shown.text);
  const progress = el("progress", { "aria-label": "Progress" });
  const activity = el("span", {}, "Working…");
  const waiting = el("div", { class: "td-waiting" }, progress, activity, button("Stop", stop));
  const alert = el("div", { role: "alert" });
  const box = el("div", { class: "td-tokenised", role: "region", tabindex: 0 });
  box.ariaLabel = `Tokens of ${model.title}`;
  const draw = pieceDrawer(box);
  const more = button("Show more tokens", () => {
    most += TOKENS_DRAWN;
    show({ ...request });
  });
  const plainText = el("pre", { class: "td-decoded", tabindex: 0 });
  const plain = el("details", { class: "td-fold" }, el("summary", {}, "Plain prompt"), plainText);
  const [notes, table, source] = [el("div", { class: "td-dim" }), el("div"), el("div")];
  const menu = modelMenu("Model", catalogue.models, model.name, { onChange: onReplace });
  const remove = button("Remove", () => onReplace());
  const element = el("section", { class: "td-column" }, toolRow(menu, remove));
  const totals = el("div", { class: "td-tools td-count" }, count, el("div", {}, copyIds, copyText));

  const ready = setup.then((found) => {
    if (found.files?.length && element.isConnected) engine.prepare();
    opener = found.chat?.turnOpener ?? model.chatFormat?.turns.user?.[0];
    analyse = textAnalyser(model, catalogue, templateText(model, found));
    source.append(idSourceNote(found));
    setWaiting(false);
    present({});
    element.append(totals, waiting, alert, box, more, plain, notes, table, source);
  });

  /** A request is {text, addsSpecialTokens} or {conversation}. The latest one wins. */
  async function show(latest) {
    request = latest;
    if (isBusy) return;
    isBusy = true;
    await ready;
    const slow = setTimeout(setWaiting, SLOW_MS, true);
    for (let done; done !== request && request; ) {
      done = request;
      const result = await run(done);
      if (done === request) present(result);
    }
    clearTimeout(slow);
    setWaiting(false);
    isBusy = false;
  }

  function close() {
    request = undefined;
    engine.close();
    renderer.close();
  }

  function stop() {
    const stopped = request;
    close();
    engine = tokenizerEngine(model, onProgress);
    present({});
    const again = button("Run again", () => show({ ...stopped }));
    fill(alert, hint("Stopped. ", again));
  }

  async function run({ conversation, ...given }) {
    let result = given;
    try {
      if (conversation?.messages.length) result = await renderer.render(conversation);
      if (!result.text || !request) return result;
      if (!hasRun) present(result); // the markers can be shown while the tokenizer loads
      hasRun = true;
      const { text, addsSpecialTokens } = result;
      return { ...result, encoding: await engine.encode(text, { addsSpecialTokens, most }) };
    } catch (error) {
      return { ...result, failure: error.message };
    }
  }

  function onProgress(share, bytes) {
    if (share < 1) progress.value = share;
    else progress.removeAttribute("value");
    const size = `${Math.max(0.1, bytes / 1e6).toFixed(1)} MB`;
    activity.textContent = share < 1 ? `Fetching the tokenizer (${size})…` : "Working…";
  }

  function setWaiting(isWaiting) {
    waiting.hidden = !isWaiting;
    element.ariaBusy = isWaiting;
  }

  function present(result) {
    const { text = "", encoding, failure, note, dropped } = result;
    shown = result;
    const { pieces, rows, isCut } = analyse(text, encoding, most);
    draw(pieces);
    const characters = el("span", {}, text && counted([...text].length, "character"));
    fill(count, encoding && counted(encoding.ids.length, "token"), characters);
    copyIds.hidden = source.hidden = !encoding;
    // The pieces lack any white space that a token absorbs, and show the text as it is normalised.
    plain.hidden = copyText.hidden = !text || "addsSpecialTokens" in result;
    plainText.textContent = plain.hidden ? "" : text;
    box.hidden = !pieces.length;
    more.hidden = !isCut;
    const loss = dropped?.length && `The template leaves out ${listed(dropped)}.`;
    const warning = sentences(loss, failure);
    // A screen reader would announce the same alert again.
    if (alert.textContent !== warning) fill(alert, warning && hint(warning));
    notes.textContent = sentences(
      note,
      text && failure && "Only the markers are shown, with the IDs that the files declare.",
      hasDoubleBos(pieces) && "The text starts with BOS, and the tokenizer adds another.",
    );
    const key = JSON.stringify(rows.map((row) => [row.text, row.times, row.id, row.isSplit]));
    if (key !== tableKey) fill(table, rows.length > 0 && markerTable(rows, model, opener));
    tableKey = key;
  }

  return { model, setup, element, menu, remove, show, close };
}

const sentences = (...some) => some.filter(Boolean).join(" ");

const hasDoubleBos = ([first, second]) =>
  first?.ids && first.token?.roles.includes("bos") && first.token === second?.token;

/** All the text that the model's chat template or format is known to write. */
function templateText({ chatFormat }, { chat }) {
  if (chatFormat) return [chatFormat.start, ...Object.values(chatFormat.turns).flat()].join("\n");
  if (!chat) return "";
  const samples = chat.examples.filter(({ isOwn }) => !isOwn).map(({ text }) => text);
  return [...Object.values(chat.templates), ...samples].join("\n");
}

function idSourceNote({ follows, differences = [] }) {
  const sentence = `The IDs follow ${follows}. The browser's engine agrees with vectors.json.`;
  if (!differences.length) return el("p", { class: "td-dim" }, sentence);
  const items = differences.map((difference) => el("li", {}, difference));
  const summary = el("summary", {}, `${sentence} Other runtimes may differ.`);
  return el("details", { class: "td-dim" }, summary, el("ul", {}, items));
}
