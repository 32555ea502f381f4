"""Reads an author's YAML against a JSON Schema, with a line and a remedy for each mistake.

It walks YAML nodes rather than loaded values, because only nodes know their line, their
repeated keys, and that `no` or `[SEP]` was meant as text.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from tokdocs import limits
from tokdocs.claims import KeyPath
from tokdocs.decoding import decode_file, read_bytes
from tokdocs.errors import InputError, Problem, bad_input, suggestion
from tokdocs.text import listed, quoted

Schema = Mapping[str, Any]
FastLoader: type[yaml.SafeLoader] = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

_TYPES = {
    "str": "string",
    "int": "integer",
    "float": "number",
    "bool": "boolean",
    "null": "null",
    "seq": "array",
    "map": "object",
    "timestamp": "date",
}
_WORDS = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "null": "nothing",
    "array": "a list",
    "object": "a mapping",
    "date": "a date",
}


@cache
def schema(name: str) -> Schema:
    """One of the published schemas: `spec`, `lexicon` or `tokens`."""
    found: Schema = json.loads((files("tokdocs") / "schemas" / f"{name}.schema.json").read_bytes())
    return found


def read_yaml(path: Path, rules: Schema) -> tuple[dict[str, Any], dict[KeyPath, int]]:
    """The file's mapping, and the line of each key in it."""
    text = decode_file(read_bytes(path, limits.YAML_BYTES), path)
    walk = _Walk(path, text, rules)
    try:
        root = yaml.compose(text, yaml.SafeLoader)
        data = walk.value(root, rules, ()) if root else {}
    except yaml.YAMLError as error:
        raise yaml_error(path, error) from error
    except RecursionError as error:
        raise bad_input(path, "the YAML is nested too deeply to be a tokdocs file.") from error
    if walk.problems:
        raise InputError(*walk.problems)
    return data or {}, walk.lines


def yaml_error(path: Path, error: yaml.YAMLError) -> InputError:
    """A syntax error, with its line."""
    mark = getattr(error, "problem_mark", None)
    cause = getattr(error, "problem", None) or getattr(error, "reason", "unreadable")
    return bad_input(
        path,
        f"not valid YAML: {cause}. Indent with spaces, and quote text that holds `: `, "
        "`#` or brackets.",
        mark.line + 1 if mark else None,
    )


@dataclass
class _Walk:
    path: Path
    text: str
    root: Schema
    problems: list[Problem] = field(default_factory=list)
    lines: dict[KeyPath, int] = field(default_factory=dict)

    def value(self, node: yaml.Node, rules: Schema, at: KeyPath) -> Any:
        kind = _TYPES.get(node.tag.rpartition(":")[2], "")
        options = [self._resolved(option) for option in self._resolved(rules).get("anyOf", [rules])]
        fitting = next((option for option in options if option["type"] == kind), None)
        if fitting is None:
            self._wrong_type(node, kind, [option["type"] for option in options], at)
            return None
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, fitting, at)
        if isinstance(node, yaml.SequenceNode):
            return [self.value(item, fitting["items"], at) for item in node.value]
        return self._scalar(node, fitting, at)

    def _resolved(self, rules: Schema) -> Schema:
        return self.root["$defs"][rules["$ref"].rpartition("/")[2]] if "$ref" in rules else rules

    def _scalar(self, node: yaml.Node, rules: Schema, at: KeyPath) -> Any:
        try:
            value = yaml.constructor.SafeConstructor().construct_object(node)
        except (ValueError, KeyError):
            self._refuse(node, f"{_name(at)} cannot be read as {_WORDS[rules['type']]}.")
            return None
        if value not in rules.get("enum", [value]):
            hint = suggestion(value, rules["enum"]) or f" Use {', '.join(rules['enum'])}."
            self._refuse(node, f"{quoted(value)} is no {at[-1]}.{hint}")
        elif "minimum" in rules and not rules["minimum"] <= value <= rules["maximum"]:
            self._refuse(node, f"{_name(at)} must be {rules['minimum']} to {rules['maximum']}.")
        elif "minLength" in rules and not value.strip():
            self._refuse(node, f"{_name(at)} must not be empty.")
        return value

    def _mapping(self, node: yaml.MappingNode, rules: Schema, at: KeyPath) -> dict[str, Any]:
        known, found = rules.get("properties", {}), {}
        merges = any(key.tag.endswith(":merge") for key, _ in node.value)
        if merges:
            node = yaml.MappingNode(node.tag, list(node.value), node.start_mark, node.end_mark)
            yaml.constructor.SafeConstructor().flatten_mapping(node)
        for key_node, value_node in node.value:
            key = self.value(key_node, {"type": "string"}, (*at, "a key"))
            if key is None:
                continue
            if key in found and not merges:
                self._refuse(key_node, f"{quoted(key)} is given twice. Join the two entries.")
            elif inner := known.get(key, rules.get("additionalProperties")):
                self.lines[(*at, key)] = key_node.start_mark.line + 1
                found[key] = self.value(value_node, inner, (*at, key))
            else:
                hint = suggestion(key, known) or f" The keys here are {listed(known, 20)}."
                self._refuse(key_node, f"unknown key {quoted(key)}.{hint}")
        for key in rules.get("required", ()):
            if key not in found:
                self._refuse(node, f"{_name(at)} needs `{key}`.")
        return found

    def _wrong_type(self, node: yaml.Node, kind: str, wanted: list[str], at: KeyPath) -> None:
        written = self.text[node.start_mark.index : node.end_mark.index].strip()
        if "string" in wanted and written and "\n" not in written:
            cause = f"YAML reads {written[:60]} as {_WORDS.get(kind, 'a special value')}, not as"
            self._refuse(node, f"{cause} text. Quote it: {quoted(written)}.")
        else:
            self._refuse(node, f"{_name(at)} must be {' or '.join(_WORDS[w] for w in wanted)}.")

    def _refuse(self, node: yaml.Node, cause: str) -> None:
        self.problems.append(Problem(self.path, cause, node.start_mark.line + 1))


def _name(at: KeyPath) -> str:
    return f"`{at[-1]}`" if at else "the file"
