// The template interpreter's values, where Python and JavaScript differ: how they print,
// what equals what, and what a loop goes through.
import { hex, isRawNumber } from "../lib/text.js";
import { Environment } from "../libraries/jinja.js";

const UNPRINTABLE = /(?! )[\p{C}\p{Z}]/gu;
const ESCAPES = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** The interpreter's value for one of JavaScript's. */
export const toValue = (value) => new Environment().set("value", value);
/** A value of the type of `like`, with contents that need no converting. */
const withValue = (like, value) => Object.assign(toValue(like), { value });
export const asList = (items) => withValue([], items);
export const asDict = (pairs) => withValue({}, new Map(pairs));
export const isText = ({ type }) => type === "StringValue";

/** A value of JSON as the interpreter holds it. */
export function fromJson(value) {
  if (isRawNumber(value) || (typeof value === "number" && Math.abs(value) >= 2 ** 53)) {
    const written = JSON.stringify(value);
    if (/^-?\d+$/.test(written)) throw new Error(`the browser cannot hold the number ${written}`);
    return withValue(0.5, Number(written));
  }
  if (Array.isArray(value)) return asList(value.map(fromJson));
  if (value?.constructor !== Object) return toValue(value);
  const keys = Object.keys(value);
  if (keys.length > 1 && /^\d+$/.test(keys[0]))
    throw new Error(`the browser would move the key "${keys[0]}" to the front of its object`);
  return asDict(keys.map((key) => [key, fromJson(value[key])]));
}

function floatText(number) {
  const size = Math.abs(number);
  if (size && (size < 1e-4 || size >= 1e16))
    return number.toExponential().replace(/(?<=e.)\d$/, "0$&");
  return Number.isInteger(number) ? `${Object.is(number, -0) ? "-0" : number}.0` : String(number);
}

function quoted(text) {
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
  const escaped = text.replaceAll("\\", "\\\\").replaceAll(quote, `\\${quote}`);
  const code = (char) => {
    const point = char.codePointAt(0);
    const [letter, digits] = point <= 0xff ? ["x", 2] : point <= 0xffff ? ["u", 4] : ["U", 8];
    return ESCAPES[char] ?? `\\${letter}${hex(point, digits)}`;
  };
  return quote + escaped.replace(UNPRINTABLE, code) + quote;
}

const REPRS = {
  StringValue: quoted,
  NullValue: () => "None",
  UndefinedValue: () => "Undefined",
  BooleanValue: (value) => (value ? "True" : "False"),
  IntegerValue: String,
  FloatValue: floatText,
  ArrayValue: (items) => `[${items.map(repr).join(", ")}]`,
  TupleValue: (items) => `(${items.map(repr).join(", ")}${items.length === 1 ? "," : ""})`,
  ObjectValue: (map) => `{${[...map].map(([k, v]) => `${quoted(k)}: ${repr(v)}`).join(", ")}}`,
};

function repr({ type, value }) {
  if (!REPRS[type]) throw new Error(`the browser cannot print a ${type}`);
  return REPRS[type](value);
}

/** Python's `str`. */
export const str = (item) =>
  isText(item) ? item.value : item.type === "UndefinedValue" ? "" : repr(item);

export function equal({ type, value }, other) {
  if (Array.isArray(value) || value instanceof Map) {
    const at = (key) => (value instanceof Map ? other.value.get(key) : other.value[key]);
    return (
      type === other.type &&
      (value.size ?? value.length) === (other.value.size ?? other.value.length) &&
      [...value.entries()].every(([key, item]) => at(key) && equal(item, at(key)))
    );
  }
  const isNumber = (found) => typeof found === "number" || typeof found === "boolean";
  if (isNumber(value) && isNumber(other.value)) return Number(value) === Number(other.value);
  return type === other.type && value === other.value;
}

/** A copy for `tojson`, in which a float keeps its point. */
export function forJson(item) {
  const { type, value } = item;
  if (type === "UndefinedValue") throw new Error("an undefined value cannot be written as JSON");
  if (type === "FloatValue") return { type, value: JSON.rawJSON?.(floatText(value)) ?? value };
  if (Array.isArray(value)) return asList(value.map(forJson));
  if (type !== "ObjectValue") return item;
  return asDict([...value].map(([key, inner]) => [key, forJson(inner)]));
}

/** What a loop goes through, as a list. */
export function iterated({ type, value }) {
  if (type === "UndefinedValue") return toValue([]);
  if (type === "StringValue") return toValue([...value]);
  if (type === "ObjectValue") return toValue([...value.keys()]);
  if (!Array.isArray(value)) throw new Error("it loops over something that is not a list");
  return asList(value);
}
