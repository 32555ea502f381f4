// @huggingface/jinja's interpreter, where it differs from Python's Jinja on released templates.
// It would ignore the argument of `strip("\n")`, for one, and drop the text before a `continue`.
import { pythonStrip } from "../lib/text.js";
import { Environment, Interpreter } from "../libraries/jinja.js";
import { asDict, asList, equal, forJson, isText, iterated, str, toValue } from "./python-values.js";

const SILENT = new Set(["Set", "Comment", "Macro"]);
const DICT_METHODS = new Set(["get", "items", "keys", "values"]);

/** A `break` or `continue` on its way to its loop, with what was written before it. */
class Jump extends Error {
  isBreak = false;
  text = "";
}

function loopState(items, at) {
  const { length } = items;
  const [first, last] = [at === 0, at === length - 1];
  const counts = { index: at + 1, index0: at, revindex: length - at, revindex0: length - at - 1 };
  const state = toValue({ ...counts, first, last, length });
  if (!first) state.value.set("previtem", items[at - 1]);
  if (!last) state.value.set("nextitem", items[at + 1]);
  return state;
}

/** A node for a value that is known already, so that nothing is evaluated twice. */
const known = (value) => ({ type: "Known", value });

export class PythonInterpreter extends Interpreter {
  evaluate(node, scope) {
    if (node?.type === "Known") return node.value;
    if (node?.type !== "ObjectLiteral") return super.evaluate(node, scope);
    const pairs = [...node.value].map((pair) => pair.map((part) => this.evaluate(part, scope)));
    return asDict(pairs.map(([key, value]) => [key.value, value]));
  }

  evaluateMemberExpression(node, scope) {
    const object = this.evaluate(node.object, scope);
    if (object.type === "UndefinedValue") throw new Error("it reads a field of an undefined value");
    // The library would index a text by UTF-16 units.
    const isIndexed = isText(object) && node.computed && node.property.type !== "SliceExpression";
    const hasPairs = isIndexed && /[\ud800-\udfff]/.test(object.value);
    const rest = { ...node, object: known(hasPairs ? iterated(object) : object) };
    if (object.type !== "ObjectValue") return super.evaluateMemberExpression(rest, scope);
    const key = node.computed ? this.evaluate(node.property, scope).value : node.property.value;
    const item = object.value.get(key);
    const method = DICT_METHODS.has(key) && object.builtins.get(key);
    return (node.computed ? item || method : method || item) || toValue(undefined);
  }

  renderBlock(nodes, scope) {
    let text = "";
    try {
      for (const node of nodes) {
        if (node.type === "Continue") throw new Jump();
        if (node.type === "Break") throw Object.assign(new Jump(), { isBreak: true });
        const value = this.evaluate(node, scope);
        if (!SILENT.has(node.type)) text += str(value);
      }
    } catch (error) {
      if (error instanceof Jump) error.text = text + error.text;
      throw error;
    }
    return text;
  }

  /** Each iteration of a loop has variables of its own, and keeps what it wrote before a jump. */
  renderFor({ iterable, loopvar, body, defaultBlock }, scope) {
    const scopeOf = (item) => {
      const inner = new Environment(scope);
      const unpacks = loopvar.type !== "Identifier";
      if (unpacks && item.value?.length !== loopvar.value.length)
        throw new Error("it unpacks a wrong number of values");
      this.bindLoopVariable(loopvar, unpacks ? iterated(item) : item, inner);
      return inner;
    };
    const { lhs, test } = iterable.type === "SelectExpression" ? iterable : { lhs: iterable };
    const items = iterated(this.evaluate(lhs, scope)).value.filter(
      (item) => !test || this.evaluate(test, scopeOf(item)).__bool__().value,
    );
    let [text, hasCompletedOne] = ["", false];
    for (const [at, item] of items.entries()) {
      const inner = scopeOf(item);
      inner.setVariable("loop", loopState(items, at));
      try {
        text += this.renderBlock(body, inner);
        hasCompletedOne = true;
      } catch (error) {
        if (!(error instanceof Jump)) throw error;
        text += error.text;
        if (error.isBreak) break;
      }
    }
    return hasCompletedOne ? text : text + this.renderBlock(defaultBlock, new Environment(scope));
  }

  evaluateBinaryExpression(node, scope) {
    const operator = node.operator.value;
    if (operator === "and" || operator === "or") return super.evaluateBinaryExpression(node, scope);
    const sides = [node.left, node.right].map((side) => this.evaluate(side, scope));
    const [a, b] = sides;
    if (operator === "~") return toValue(str(a) + str(b));
    if (operator === "==" || operator === "!=") return toValue(equal(a, b) === (operator === "=="));
    if (operator.endsWith("in") && !isText(b))
      return toValue(iterated(b).value.some((item) => equal(a, item)) === (operator === "in"));
    if (operator === "*" && isText(a)) return toValue(a.value.repeat(Math.max(0, b.value)));
    if (operator === "+" && isText(a) !== isText(b))
      throw new Error("it adds text to another type");
    const [left, right] = sides.map((side) =>
      known(side.type === "BooleanValue" ? toValue(Number(side.value)) : side),
    );
    const result = super.evaluateBinaryExpression({ ...node, left, right }, scope);
    // Python's remainder has the sign of the divisor.
    if (operator === "%" && result.value * b.value < 0) result.value += b.value;
    return result;
  }

  evaluateCallExpression(node, scope) {
    const { callee, args } = node;
    const method = callee.type === "MemberExpression" && !callee.computed && callee.property.value;
    if (!/^[lr]?strip$/.test(method)) return super.evaluateCallExpression(node, scope);
    const [text, characters] = [callee.object, args[0]].map((part) => this.evaluate(part, scope));
    if (!isText(text)) throw new Error(`it calls ${method} on something that is not text`);
    return toValue(pythonStrip(text.value, method, characters.value));
  }

  evaluateTestExpression(node, scope) {
    if (node.test.value !== "iterable") return super.evaluateTestExpression(node, scope);
    const { type } = this.evaluate(node.operand, scope);
    return toValue(/^(String|Array|Tuple|Object|Undefined)/.test(type) !== node.negate);
  }

  applyFilter(operand, node, scope) {
    const name = node.callee?.value ?? node.value;
    const isUndefined = operand.type === "UndefinedValue";
    const given = () => (node.args ?? []).map((part) => this.evaluate(part, scope));
    if (name === "string") return toValue(str(operand));
    if (name === "trim") return toValue(pythonStrip(str(operand), "strip", given()[0]?.value));
    if (name === "length" && (isText(operand) || isUndefined))
      return toValue([...str(operand)].length);
    if (name === "items" && isUndefined) return toValue([]);
    if (name === "list") return iterated(operand);
    if (name === "first" || name === "last")
      return iterated(operand).value.at(name === "first" ? 0 : -1) ?? toValue(undefined);
    if (name === "select" || name === "reject")
      return selected(operand, given(), name === "select", scope);
    if (name === "dictsort" && typeof [...operand.value.keys()][0] === "number") {
      const pairs = [...operand.value].sort(([a], [b]) => a - b);
      return asList(pairs.map(([key, value]) => asList([toValue(key), value])));
    }
    if (name === "tojson") operand = forJson(operand);
    if (name === "join" && Array.isArray(operand.value)) operand = toValue(operand.value.map(str));
    return super.applyFilter(operand, node, scope);
  }
}

/** The filters `select` and `reject`, which the library lacks. */
function selected(operand, [test, ...values], keeps, scope) {
  const passes = test ? scope.tests.get(test.value) : (item) => item.__bool__().value;
  if (!passes) throw new Error(`the browser lacks the test ${test.value}`);
  const items = operand.__bool__().value ? iterated(operand).value : [];
  return asList(items.filter((item) => passes(item, ...values) === keeps));
}
