// Turns a conversation into one model's prompt. Every failure's message is a whole sentence.
import { failWith, setupToRun } from "../engine/engine.js";
import { WorkerClient } from "../engine/worker-calls.js";
import { inShapes } from "./shapes.js";

const USE_PYTHON = "The command “tokdocs encode --chat” runs the template in Python.";
const FAMILY_NOTE = "This is the maker's format. A model's template may add to it.";

export function promptRenderer(model) {
  const worker = new WorkerClient("template-worker.js");
  let checking;

  /** {text, note, dropped}. The last names the parts that did not reach the prompt. */
  async function render(conversation) {
    if (model.builtIn) {
      if (!model.chatFormat) throw new Error("tokdocs knows no chat format for this family.");
      const { inputs } = inShapes(conversation, { content: "text" });
      return { text: renderInFormat(model.chatFormat, inputs), note: FAMILY_NOTE };
    }
    const { chat } = await setupToRun(model, "No prompt");
    if (!chat) throw new Error("This model's files hold no chat template.");
    checking ??= worker.call("load", JSON.stringify(chat));
    const example = await checking.catch(fail);
    if (example !== undefined)
      throw new Error(
        `The browser renders the example “${example}” differently from Python. ${USE_PYTHON}`,
      );
    const { inputs, note } = inShapes(conversation, chat.shapes);
    const result = await worker.call("render", JSON.stringify(inputs)).catch(fail);
    if ("text" in result) return { ...result, note };
    const cause = `${result.place}: ${result.failure.replace(/\.$/, "")}.`;
    if (result.isRefusal) throw new Error(`The template refuses ${cause}`);
    throw new Error(`The template fails on ${cause} ${USE_PYTHON}`);
  }

  function close() {
    worker.stop();
    checking = undefined;
  }

  return { render, close };
}

const fail = failWith("No prompt");

/** A plain conversation in a built-in family's format, which has no template to run. */
function renderInFormat({ start, turns }, { messages, tools, ...switches }) {
  const unknown = (what) => new Error(`tokdocs does not know how this family writes ${what}.`);
  if (tools?.length) throw unknown("tools");
  const parts = messages.map(({ role, content, ...rest }, at) => {
    const place = `message ${at + 1} (${role})`;
    const field = typeof content === "string" ? Object.keys(rest)[0] : "content";
    if (!Object.hasOwn(turns, role)) throw unknown(`the role of ${place}`);
    if (field) throw unknown(`the field “${field}” of ${place}`);
    const isOpen = switches.continue_final_message && at === messages.length - 1;
    return turns[role][0] + content + (isOpen ? "" : turns[role][1]);
  });
  const [opener] = turns.assistant;
  return start + parts.join("") + (switches.add_generation_prompt && opener.trim() ? opener : "");
}
