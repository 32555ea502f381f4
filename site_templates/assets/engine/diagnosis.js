// What a template does with each part of a conversation, found by rendering without that part.
// `attempt` takes the arguments of `apply_chat_template`, and gives {text} or {failure}.
import { listOf } from "../lib/text.js";
import { REASONING_FIELDS } from "./chat-template.js";

/** The object without a field. A message keeps an empty text, since most templates need one. */
function without(object, field) {
  const { [field]: _, ...rest } = object;
  return field === "content" ? { ...rest, content: "" } : rest;
}

function withMessage(inputs, at, message) {
  return { ...inputs, messages: inputs.messages.with(at, message) };
}

/** Each part of a message that should reach the prompt, as [name, the message without it, text]. */
function* partsOf(message) {
  const { content, tool_calls: calls } = message;
  if (typeof content === "string" && content.trim())
    yield ["the text", without(message, "content"), content];
  for (const [at, part] of listOf(content).entries()) {
    const rest = content.toSpliced(at, 1, ...(part?.text ? [{ ...part, text: "" }] : []));
    if (part?.text !== "") yield [`the ${part?.type}`, { ...message, content: rest }, part?.text];
  }
  if (REASONING_FIELDS.some((field) => message[field]))
    yield ["the reasoning", REASONING_FIELDS.reduce(without, message)];
  if (listOf(calls).length === 1) yield ["the tool call", without(message, "tool_calls")];
  else
    for (const at of listOf(calls).keys())
      yield [`tool call ${at + 1}`, { ...message, tool_calls: calls.toSpliced(at, 1) }];
}

/** The names of the parts that make no difference to the prompt, or lose some of their words. */
export function* droppedParts(inputs, prompt, attempt) {
  for (const field of ["tools", "documents"])
    if (inputs[field]?.length && attempt(without(inputs, field)).text === prompt)
      yield `the ${field}`;
  const all = JSON.stringify(inputs);
  for (const [at, message] of inputs.messages.entries()) {
    for (const [part, rest, given] of partsOf(message)) {
      const name = `${part} of message ${at + 1} (${message.role})`;
      const text = `${given ?? ""}`.trim();
      // A long text that is given once and found whole needs no rendering.
      const isUnique = all.split(JSON.stringify(text).slice(1, -1), 3).length === 2;
      if (text.length > 20 && isUnique && prompt.includes(text)) continue;
      if (attempt(withMessage(inputs, at, rest)).text === prompt) yield name;
      else if (text.match(/[a-z]{3,}/gi)?.some((word) => !prompt.includes(word)))
        yield `some of ${name}`;
    }
  }
}

/** The first message that brings the failure about, and the field without which it changes. */
export function placeOfFailure(inputs, failure, attempt) {
  const failsSo = (changed) => attempt(changed).failure === failure;
  const upTo = (at) => ({ ...inputs, messages: inputs.messages.slice(0, at + 1) });
  const at = inputs.messages.findIndex((_, index) => failsSo(upTo(index)));
  const [start, message] = [upTo(at), inputs.messages[at]];
  const isCause = (field) => field !== "messages" && !failsSo(without(start, field));
  const argument = Object.keys(start).find(isCause);
  if (argument) return `the argument “${argument}”`;
  const changed = (field) =>
    field === "role"
      ? { ...message, role: message.role === "user" ? "assistant" : "user" }
      : without(message, field);
  // Another role avoids most failures, so it is blamed last.
  const fields = [...Object.keys(without(message, "role")).reverse(), "role"];
  const field = fields.find((one) => !failsSo(withMessage(start, at, changed(one))));
  return `message ${at + 1} (${message.role})${field ? `, field “${field}”` : ""}`;
}
