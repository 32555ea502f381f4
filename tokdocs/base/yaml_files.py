"""Reads an author's YAML against a JSON Schema, with a line and a remedy for each mistake."""

import json
import re
from collections.abc import Iterable
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import yaml
from yaml.composer import ComposerError
from yaml.scanner import ScannerError

from tokdocs.base import limits
from tokdocs.base.errors import InputError, bad_input
from tokdocs.base.paths import KeyPath
from tokdocs.base.text_files import decode, decode_file, read_bytes
from tokdocs.base.yaml_walk import Schema, Walk, kind_of

FastLoader: type[yaml.SafeLoader] = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

SCHEMAS = Path(__file__).parent.with_name("schemas")

_SLOW_CHARS = 2**20
_PASTED = re.compile(r"^```|^ *\xa0|:\xa0", re.MULTILINE)


@cache
def schema(name: str) -> Schema:
    """One of the published schemas: `spec`, `lexicon` or `tokens`."""
    found: Schema = json.loads((SCHEMAS / f"{name}.schema.json").read_bytes())
    return found


def read_yaml(path: Path, rules: Schema) -> tuple[dict[str, Any], dict[KeyPath, int]]:
    """The file's mapping, and the line of each key in it."""
    text = decode_file(read_bytes(path, limits.YAML_BYTES), path)
    walk = Walk(path, text, rules)
    try:
        root = _parse(path, text)
        data = walk.value(root, rules, ()) if root and kind_of(root) != "null" else {}
    except yaml.reader.ReaderError as error:
        cause = "a control character, which YAML forbids. Write it as an escape in double quotes."
        found = yaml.reader.Reader.NON_PRINTABLE.search(text)  # libyaml's position is in bytes
        raise bad_input(path, cause, found and text.count("\n", 0, found.start()) + 1) from error
    except yaml.YAMLError as error:
        raise yaml_error(path, error) from error
    except (ValueError, OverflowError) as error:
        raise bad_input(path, "a \\U escape is beyond Unicode. Correct it.") from error
    except RecursionError as error:
        cause = "the YAML is nested too deeply, or merges itself. Flatten it."
        raise bad_input(path, cause) from error
    if walk.problems:
        raise InputError(*walk.problems)
    return data or {}, walk.lines


def _parse(path: Path, text: str) -> yaml.Node | None:
    """The file's nodes, once it is known to be within the limits."""
    try:
        return _compose(path, text, FastLoader)
    except yaml.YAMLError:
        # The Python parser is ten times slower, but has better messages and reads \ud800.
        if len(text) > _SLOW_CHARS and "\\ud" not in text.lower():
            raise
    return _compose(path, text, yaml.SafeLoader)


def _compose(path: Path, text: str, loader: type[yaml.SafeLoader]) -> yaml.Node | None:
    _check_size(path, yaml.parse(text, loader))
    root: yaml.Node | None = yaml.compose(text, loader)
    return root


def _check_size(path: Path, events: Iterable[yaml.Event]) -> None:
    """Refuse a file that is too deep, too large or circular, before any of it is built.

    Aliases of aliases make a small file expand into a huge one, so each counts at its full size.
    """
    total, sizes = 0, dict[str | None, int]()
    opened: list[tuple[str | None, int]] = []
    for event in events:
        if isinstance(event, yaml.ScalarEvent):
            total += 1
        elif isinstance(event, yaml.AliasEvent):
            if any(event.anchor == anchor for anchor, _ in opened):
                raise RecursionError
            total += sizes.get(event.anchor, 1)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, total))
            total += 1
            if len(opened) > limits.NESTING:
                raise RecursionError
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = total - before
        if total > limits.YAML_VALUES:
            cause = f"it unfolds to over {limits.YAML_VALUES:,} values. Use `patterns` instead."
            raise bad_input(path, cause)


def top_keys(path: Path) -> list[str]:
    """The top-level keys of any YAML file, even a broken one. They show which tool it is for."""
    keys, depth, is_key = [], 0, True
    text = _text_or_nothing(path)
    try:
        for event in islice(yaml.parse(text, FastLoader), limits.YAML_VALUES):
            if depth == 0 and isinstance(event, yaml.SequenceStartEvent):
                break
            if depth == 1 and isinstance(event, yaml.NodeEvent):
                if is_key and isinstance(event, yaml.ScalarEvent):
                    keys.append(event.value)
                is_key = not is_key
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > limits.NESTING:
                break
    except (yaml.YAMLError, ValueError, OverflowError):
        return re.findall(r"^(\w+) *:", text, re.MULTILINE)
    return keys


def yaml_error(path: Path, error: yaml.YAMLError) -> InputError:
    """A syntax error, with its line and a remedy that fits the text at that place."""
    mark = getattr(error, "problem_mark", None)
    cause = getattr(error, "problem", None) or getattr(error, "reason", "unreadable")
    remedy = "Indent with spaces, and quote text that holds `: `, `#` or brackets."
    text = _text_or_nothing(path)
    line = next(islice(text.splitlines(), mark.line, None), "") if mark else ""
    before = line[: mark.column] if mark else ""
    if isinstance(error, ComposerError) and line.startswith("---") and not before:
        cause, remedy = "a second document starts here", "Remove the `---`."
    elif isinstance(error, ScannerError) and '"' in before and "\\" in before[-2:]:
        remedy = "Double the backslash, or use single quotes."
    elif pasted := _PASTED.search(text):
        number = text.count("\n", 0, pasted.start()) + 1
        what = "a Markdown fence" if pasted[0] == "```" else "a no-break space"
        remedy = f"Line {number} has {what}, as pasted text often does. Remove it. {remedy}"
    return bad_input(path, f"not valid YAML: {cause}. {remedy}", mark.line + 1 if mark else None)


def _text_or_nothing(path: Path) -> str:
    try:
        return decode(read_bytes(path, limits.YAML_BYTES), errors="replace")
    except InputError:
        return ""
