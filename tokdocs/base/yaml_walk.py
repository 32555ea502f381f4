"""Turns YAML nodes into values, and checks them against a JSON Schema.

It walks nodes rather than loaded values, because only nodes know their line, their repeated
keys, and that `no` or `[SEP]` was meant as text.
"""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from tokdocs.base.errors import Problem, suggestion
from tokdocs.base.paths import KeyPath
from tokdocs.base.token_text import quoted
from tokdocs.base.wording import listed

Schema = Mapping[str, Any]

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


class Walk:
    """One pass over a file, which gathers its mistakes and the line of each key."""

    def __init__(self, path: Path, text: str, root: Schema) -> None:
        self.path, self.text, self.root = path, text, root
        self.problems: list[Problem] = []
        self.lines: dict[KeyPath, int] = {}

    def value(self, node: yaml.Node, rules: Schema, at: KeyPath) -> Any:
        """The node's value, or None if it is of the wrong type."""
        kind = kind_of(node)
        options = [self._resolved(option) for option in self._resolved(rules).get("anyOf", [rules])]
        fitting = next((option for option in options if option["type"] == kind), None)
        if fitting is None:
            self._wrong_type(node, kind, options, at)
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
        except (ValueError, KeyError, IndexError):
            self._report(node, f"{_name(at)} cannot be read as {_WORDS[rules['type']]}.")
            return None
        if rules["type"] == "integer" and re.match(r"[-+]?0[0-9_]|.*:", node.value):
            self._report(node, f"YAML reads {node.value} as {value}. Write it in plain digits.")
        elif value not in rules.get("enum", [value]):
            hint = suggestion(value, rules["enum"]) or f" Use {', '.join(rules['enum'])}."
            self._report(node, f"{quoted(value)} is not a valid {at[-1]}.{hint}")
        elif "minimum" in rules and not rules["minimum"] <= value <= rules["maximum"]:
            self._report(node, f"{_name(at)} must be {rules['minimum']} to {rules['maximum']}.")
        elif "minLength" in rules and not value.strip():
            self._report(node, f"{_name(at)} must not be empty.")
        return value

    def _mapping(self, node: yaml.MappingNode, rules: Schema, at: KeyPath) -> dict[str, Any]:
        known, found = rules.get("properties", {}), {}
        for key_node, value_node in self._entries(node):
            key = self.value(key_node, {"type": "string"}, (*at, "a key"))
            if key is None:
                continue
            if key in found:
                self._report(key_node, f"{quoted(key)} is given twice. Join the two entries.")
            elif inner := known.get(key, rules.get("additionalProperties")):
                self.lines[(*at, key)] = key_node.start_mark.line + 1
                found[key] = self.value(value_node, inner, (*at, key))
            else:
                hint = suggestion(key, known) or f" The keys here are {listed(known, 20)}."
                self._report(key_node, f"unknown key {quoted(key)}.{hint}")
        for key in rules.get("required", ()):
            if key not in found:
                self._report(node, f"{_name(at)} needs `{key}`.")
        return found

    def _entries(self, node: yaml.MappingNode) -> list[tuple[yaml.Node, yaml.Node]]:
        """The mapping's own entries, then those that `<<` merges in and it does not override."""
        own: list[tuple[yaml.Node, yaml.Node]] = []
        sources: list[Any] = []
        for key, value in node.value:
            merged = value.value if isinstance(value, yaml.SequenceNode) else [value]
            if key.tag.endswith(":merge") and all(isinstance(m, yaml.MappingNode) for m in merged):
                sources += merged
            else:
                own.append((key, value))
        for source in sources:
            taken = {str(key.value) for key, _ in own}
            own += [entry for entry in self._entries(source) if str(entry[0].value) not in taken]
        return own

    def _wrong_type(self, node: yaml.Node, kind: str, options: list[Schema], at: KeyPath) -> None:
        wanted = [option["type"] for option in options]
        written = self.text[node.start_mark.index : node.end_mark.index].strip()
        if "string" in wanted and written and "\n" not in written:
            cause = f"YAML reads {written[:60]} as {_WORDS.get(kind, 'a special value')}, not as"
            self._report(node, f"{cause} text. Quote it: {quoted(written)}.")
        else:
            forms = " or ".join(dict.fromkeys(map(_expected_form, options)))
            bare = ", without quotes" if written[:1] in ("'", '"') and kind == "string" else ""
            self._report(node, f"{_name(at)} must be {forms}{bare}.")

    def _report(self, node: yaml.Node, cause: str) -> None:
        self.problems.append(Problem(self.path, cause, node.start_mark.line + 1))


def kind_of(node: yaml.Node) -> str:
    """The node's JSON type. A tag such as `!!str` does not make text of a list."""
    if isinstance(node, yaml.CollectionNode):
        return "object" if isinstance(node, yaml.MappingNode) else "array"
    kind = _TYPES.get(node.tag.rpartition(":")[2], "")
    return "" if kind in ("object", "array") else kind


def _expected_form(rules: Schema) -> str:
    """How a value of this schema is written."""
    if rules["type"] == "array":
        return "a list, in [ ] or one `- item` a line"
    if "properties" in rules:
        return f"a mapping with keys such as {listed(list(rules['properties'])[:4])}"
    return "a mapping, one `name: …` a line" if rules["type"] == "object" else _WORDS[rules["type"]]


def _name(at: KeyPath) -> str:
    return f"`{at[-1]}`" if at else "the file"
