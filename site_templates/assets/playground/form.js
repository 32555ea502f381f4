// The form for a conversation: its tools, messages and switches.
// A conversation is the arguments of `apply_chat_template`, and is edited in place.
import { SAMPLE_TOOL } from "../constants.js";
import { button, checkBox, el, fill, menu, slowMenu, textArea } from "../lib/dom.js";
import { listOf, parseExactly } from "../lib/text.js";
import { dumps, parseOr } from "./shapes.js";

const ROLES = ["system", "user", "assistant", "tool"];
const ENDINGS = ["add_generation_prompt", "continue_final_message"];
const ADDITIONS = { above: "A message above", below: "A message below", call: "A tool call" };

export const switchRow = (...children) => el("div", { class: "td-tools td-switches" }, children);

/** `chats` are those of the models' playground.json files, with their switches and roles. */
export function formEditor(conversation, chats, modeButton, onChange) {
  const list = el("div", { class: "td-messages" });
  const { messages } = conversation;
  const roles = chats.flatMap((chat) => chat.roles);
  const known = [...new Set([...ROLES, ...roles, ...messages.map(({ role }) => role)])];
  const roleChoices = known.map((one) => [one, one]);
  const setter = (owner, key) => (value) => {
    owner[key] = value;
    onChange();
  };

  const draw = () =>
    fill(list, listOf(conversation.tools).map(drawTool), messages.map(drawMessage));

  /** After a change to the rows. The focus goes to the control with this label. */
  function redraw(label) {
    draw();
    (list.querySelector(`[aria-label="${label}"]`) ?? add).focus();
    onChange();
  }

  /** A button that removes an item of `owner[key]`. An empty list of tools or calls goes too. */
  function remover(name, owner, key, at) {
    const remove = button("×", () => {
      owner[key].splice(at, 1);
      if (!owner[key].length && key !== "messages") delete owner[key];
      redraw();
    });
    return Object.assign(remove, { ariaLabel: `Remove ${name}` });
  }

  function addMessage(at) {
    const isFirst = at === 0 && messages[0]?.role === "user";
    const role = ["user", "tool"].includes(messages[at - 1]?.role) ? "assistant" : "user";
    messages.splice(at, 0, { role: isFirst ? "system" : role, content: "" });
    redraw(`Text of message ${at + 1}`);
  }

  /** Adds a call to the reply at this place, or in a new reply after it, and the call's result. */
  function addCall(place) {
    const at = messages[place].role === "assistant" ? place : place + 1;
    if (at > place) messages.splice(at, 0, { role: "assistant", content: "" });
    const taken = new Set(messages.flatMap((one) => listOf(one.tool_calls)).map((one) => one?.id));
    const ids = Array.from(Array(taken.size + 1), (_, n) => `call${`${n + 1}`.padStart(5, 0)}`);
    const id = ids.find((one) => !taken.has(one));
    const name = conversation.tools?.[0]?.function?.name ?? SAMPLE_TOOL.function.name;
    const call = { id, type: "function", function: { name, arguments: { city: "Lisbon" } } };
    const count = listOf(messages[at].tool_calls).length + 1;
    messages[at].tool_calls = [...listOf(messages[at].tool_calls), call];
    let end = at + 1;
    while (messages[end]?.role === "tool") end++;
    messages.splice(end, 0, { role: "tool", content: "21 C", name, tool_call_id: id });
    redraw(`Name of call ${count} in message ${at + 1}`);
  }

  function drawTool(tool, at) {
    const area = jsonArea(`Tool ${at + 1}`, tool, setter(conversation.tools, at));
    const remove = remover(`tool ${at + 1}`, conversation, "tools", at);
    return el("div", {}, el("code", {}, "tools"), area, el("span", {}, remove));
  }

  function drawMessage(message, at) {
    const name = `message ${at + 1}`;
    const role = menu(`Role of ${name}`, roleChoices, message.role, setter(message, "role"));
    const onAdd = (what) => (what === "call" ? addCall(at) : addMessage(at + (what === "below")));
    const adder = slowMenu(`Add at ${name}`, Object.entries(ADDITIONS), onAdd, "Add…");
    const remove = remover(name, conversation, "messages", at);
    const [area, note] = textOf(message, `Text of ${name}`, onChange);
    const calls = listOf(message.tool_calls).map((call, index) => {
      const [label, fields] = [`call ${index + 1} in ${name}`, call?.function ?? call ?? {}];
      return el(
        "div",
        {},
        textArea(`Name of ${label}`, fields.name ?? "", setter(fields, "name"), { rows: 1 }),
        jsonArea(`Arguments of ${label}`, fields.arguments ?? {}, setter(fields, "arguments")),
        el("span", {}, remover(label, message, "tool_calls", index)),
      );
    });
    return [el("div", {}, role, area, el("span", {}, adder, remove), note), calls];
  }

  const add = button("Add a message", () => addMessage(messages.length));
  const addTool = button("Add a tool", () => {
    conversation.tools = [...listOf(conversation.tools), SAMPLE_TOOL];
    redraw(`Tool ${conversation.tools.length}`);
  });
  draw();

  // At most one of the two can be set.
  const endings = ENDINGS.map((name) =>
    checkBox(el("code", {}, name), Boolean(conversation[name]), (isOn) => {
      ENDINGS.forEach((other, at) => {
        delete conversation[other];
        endings[at].control.checked = isOn && other === name;
      });
      if (isOn) conversation[name] = true;
      onChange();
    }),
  );
  const offered = chats.flatMap((chat) => chat.switches);
  const switches = Map.groupBy(offered, ({ name }) => name);
  const controls = [...switches].map((same) => switchControl(same, conversation, onChange));
  const shown = ["messages", "tools", ...ENDINGS, ...switches.keys()];
  const others = Object.keys(conversation).filter((key) => !shown.includes(key));
  return [
    list,
    switchRow(add, addTool, modeButton, endings, controls),
    others.length > 0 &&
      el(
        "p",
        { class: "td-dim" },
        `Also passed: ${others.join(", ")}. Choose “Edit as JSON” to see them.`,
      ),
  ];
}

/** A box for a value as JSON. While that is unfinished, `onChange` gets the text itself. */
function jsonArea(label, value, onChange) {
  const onInput = (typed) => onChange(parseOr(typed, () => typed));
  return textArea(label, typeof value === "string" ? value : dumps(value), onInput, { rows: 1 });
}

/** The box for a message's text, and a note on what else the message holds. */
function textOf(message, label, onChange) {
  const parts = listOf(message.content);
  const lastText = () => parts.findLast((one) => typeof one?.text === "string");
  const text = lastText()?.text ?? (typeof message.content === "string" ? message.content : "");
  function setText(value) {
    if (lastText()) lastText().text = value;
    else if (parts.length) parts.push({ type: "text", text: value });
    else message.content = value;
    onChange();
  }
  const fields = Object.keys(message).filter(
    (key) => !["role", "content", "tool_calls"].includes(key),
  );
  const more = [...parts.filter((one) => one !== lastText()).map((one) => one?.type), ...fields];
  return [
    textArea(label, text, setText, { rows: Math.min(8, text.split("\n").length) }),
    more.length > 0 && el("small", {}, `With ${more.join(", ")}`),
  ];
}

const PARSERS = {
  text: (typed) => typed,
  number: (typed) => (Number.isFinite(Number(typed)) ? Number(typed) : typed),
  list: (typed) => typed.split(",").map((item) => item.trim()),
};

/** A switch is {values, takes} in each model. `takes` names one of PARSERS if any value will do. */
function switchControl([name, inModels], conversation, onChange) {
  const values = inModels.flatMap((one) => one.values);
  const takes = inModels.find((one) => one.takes)?.takes;
  const current = conversation[name];
  function set(value) {
    if (value === undefined) delete conversation[name];
    else conversation[name] = value;
    onChange();
  }
  let control;
  if (takes) {
    const oninput = ({ target }) => set(target.value ? PARSERS[takes](target.value) : undefined);
    const placeholder = values.length ? values.join(", ") : "not set";
    control = el("input", { type: "text", value: String(current ?? ""), placeholder, oninput });
  } else {
    const all = current === undefined ? values : [...values, current];
    const distinct = new Set(all.map((one) => JSON.stringify(one)));
    const choices = [["", "not set"], ...Array.from(distinct, (json) => [json, json])];
    const choose = (json) => set(json ? parseExactly(json) : undefined);
    control = menu(name, choices, JSON.stringify(current), choose);
  }
  return el("label", {}, el("code", {}, name), " ", control);
}
