"""JSON as token files need it: repeated keys kept, and mistakes placed on a line."""

import json
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sized
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from tokdocs.base import limits
from tokdocs.base.errors import (
    LEAVE_OUT,
    InputError,
    NotATokenFileError,
    Problem,
    bad_input,
    check_count,
)
from tokdocs.base.paths import KeyPath
from tokdocs.base.repeats import remembered
from tokdocs.base.token_text import quoted
from tokdocs.model.claims import Origin, Repeat, SourceFile

_LARGE = 2**18
_LAST_KEY = re.compile(r',[ \t\r\n]*"model"[ \t\r\n]*:(?=\s*\{\s*"type")')
_VALUE_START = re.compile(r"[^\s,:]")
_CONFLICT, _COMMENT = ("<<<<<<<", "======="), ("//", "/*", "#")
_CAUSE_BY_START = {
    _CONFLICT: "a merge conflict is still in the file. Resolve it.",
    _COMMENT: "a comment, which JSON does not allow. Remove it.",
    ("True", "False", "None"): "a Python value. JSON spells them true, false and null.",
    tuple("'“”‘’"): 'JSON needs plain double quotes ("). Replace the quotes here.',
}
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"')
_TRAILING_COMMA = re.compile(r",\s*[}\]]")
_skip_value = json.JSONDecoder().raw_decode


class _Repeating(dict[str, Any]):
    """An object in which some key repeats. As in any parser, the last value counts."""

    pairs: list[tuple[str, Any]]


def pairs(mapping: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """The object's entries as written, repeats included."""
    return mapping.pairs if isinstance(mapping, _Repeating) else list(mapping.items())


class JsonFile(NamedTuple):
    """A parsed JSON object, and typed access to it that fails with file and line."""

    file: SourceFile
    text: str
    data: dict[str, Any]
    has_repeats: bool = False

    def origin(self, *path: str | int) -> Origin:
        """A place in this file."""
        return Origin(self.file.name, path)

    def error(self, path: KeyPath, cause: str) -> InputError:
        """A mistake at a place in this file."""
        return bad_input(self.file.path, cause, line_of(self.text, path))

    def get(self, kind: type, *path: str) -> Any:
        """The value at these keys, which must be of this type; None if absent or null."""
        value: Any = self.data
        for key in path:
            value = value.get(key) if isinstance(value, dict) else None
        if value is not None and not isinstance(value, kind):
            wanted = "a whole number" if kind is int else described(kind())
            cause = f"`{path[-1]}` must be {wanted}, not {described(value)}. Correct it."
            raise self.error(path, cause)
        return value

    def check_added(self, entries: Sized) -> None:
        """Refuse too many added tokens before making a claim of each."""
        check_count(self.file.path, len(entries), limits.TOKENS, "added tokens")

    def token_id(self, value: object, owner: str, path: KeyPath) -> int:
        """The value, if it can be the ID of the token `owner`."""
        if type(value) is int and 0 <= value <= limits.ID:
            return value
        raise self.error(
            path,
            f"the ID of {quoted(owner)} is {described(value)}. "
            "Give it a whole number from 0 to 2^53 - 1, without quotes.",
        )

    def id_table(self, table: dict[str, Any], *path: str) -> dict[str, int]:
        """A text-to-ID object, with every ID checked."""
        values = [n for _, n in table.pairs] if type(table) is _Repeating else table.values()
        if set(map(type, values)) != {int} or min(values) < 0 or max(values) > limits.ID:
            for text, value in pairs(table):
                self.token_id(value, text, (*path, text))
        return table

    def repeats(self, mapping: object, *path: str | int, of_ids: bool = False) -> Iterator[Repeat]:
        """The keys that this object repeats."""
        if isinstance(mapping, _Repeating):
            values: dict[str, list[Any]] = {}
            for key, value in mapping.pairs:
                values.setdefault(key, []).append(value)
            for key, found in values.items():
                if len(found) > 1:
                    yield Repeat(key, self.origin(*path, key), tuple(found) if of_ids else ())

    def repeats_below(self, value: object, *path: str | int) -> Iterator[Repeat]:
        """The keys repeated in this value and at any depth inside it."""
        if self.has_repeats and isinstance(value, dict | list):
            yield from self.repeats(value, *path)
            for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
                yield from self.repeats_below(inner, *path, key)


def described(value: object) -> str:
    """A wrong value in words. Text is not repeated, as it might be a credential."""
    for kind, words in ((str, "text"), (list, "a list"), (dict, "an object")):
        if isinstance(value, kind):
            return words
    return json.dumps(value)[:40]


def parse_json(file: SourceFile, text: str) -> JsonFile:
    """The JSON object in the text."""
    repeating: list[_Repeating] = []

    def keep_repeats(entries: list[tuple[str, Any]]) -> dict[str, Any]:
        plain = dict(entries)
        if len(plain) == len(entries):
            return plain
        repeating.append(_Repeating(plain))
        repeating[-1].pairs = entries
        return repeating[-1]

    # Counted first, since parsing so many takes a gigabyte. No shorter text can have that many.
    if len(text) > limits.VOCABULARY * len('"":0,'):
        keys = text.count('":') - text.count('\\":')
        check_count(file.path, keys, limits.VOCABULARY, "entries")
    data = _large_object(text) if len(text) > _LARGE else None
    # orjson has refused any depth that could exhaust the stack, so this skips the vocabulary.
    if data is None or _is_too_deep(data, widest=200):
        data = load_json(file.path, text, keep_repeats)
    if not isinstance(data, dict):
        cause = f"the JSON is {described(data)}, but a token file is an object in {{ }}."
        raise NotATokenFileError(Problem(file.path, f"{cause} {LEAVE_OUT}", 1))
    return JsonFile(file, text, data, bool(repeating))


def _large_object(text: str) -> Any:
    """The value of a large text, or None if it has a mistake or a repeated key.

    The `model` of a tokenizer.json is parsed and cached separately, since fine-tunes share it.
    """
    if model := _LAST_KEY.search(text):
        head = _without_repeats(text[: model.start()] + "}")
        end = text.rfind("}")
        body = "" if text[end + 1 :].strip(" \t\r\n") else text[model.end() : end]
        if head and "model" not in head and (tail := _remembered_value(body)) is not None:
            return {**head, "model": tail}
    return _remembered_value(text)


def _without_repeats(text: str) -> Any:
    try:
        data = orjson.loads(text)
        # A parser drops a repeated key, and with it a colon.
        is_whole = orjson.dumps(data).count(b":") == text.count(":")
    except (orjson.JSONDecodeError, orjson.JSONEncodeError):
        return None
    return data if is_whole and not re.search(r"\\u003[aA]", text) else None


_remembered_value = remembered(_without_repeats)


def load_json(path: Path, text: str, hook: Callable[..., object] | None = None) -> Any:
    """Any JSON value. A mistake in it is an error with its line and a remedy."""
    too_deep = f"the JSON is nested more than {limits.NESTING} levels deep. {LEAVE_OUT}"
    try:
        data = json.loads(text, object_pairs_hook=hook)
    except json.JSONDecodeError as error:
        cause, at = _syntax_cause(text, error)
        raise bad_input(path, cause, text.count("\n", 0, at) + 1) from error
    except RecursionError as error:
        raise bad_input(path, too_deep, 1) from error
    except ValueError as error:
        raise bad_input(path, "a number has thousands of digits. Correct it.") from error
    if _is_too_deep(data):
        raise bad_input(path, too_deep, 1)
    return data


def _is_too_deep(data: object, widest: float = math.inf) -> bool:
    level = [data]
    for _ in range(limits.NESTING):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list) and len(parent) < widest
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
        if not level:
            return False
    return True


def _syntax_cause(text: str, error: json.JSONDecodeError) -> tuple[str, int]:
    """The mistake in words, and its position, from the text around the parser's error."""
    at = error.pos
    before, after = text[:at].rstrip(), text[at:].strip()
    is_complete = _starts_with_value(text)
    if is_complete and not after.startswith((*_CONFLICT, *_COMMENT)):
        return "more text follows the end of the JSON. Remove it.", at
    ends_in_word = after[-1:] not in "}]" and "\n" not in after and not is_complete
    ends_in_string = before[-1:] in "{[,:" and after[:1] == '"' and not _STRING.match(after)
    if not after or ends_in_word or ends_in_string:
        return "the JSON is cut off before its end. Download or save it again.", len(text.rstrip())
    if '"' in _STRING.sub("", text[:at].rpartition("\n")[2]):  # inside a string
        if text[at] < " ":
            return "a line break or tab inside quotes. Close the quotes, or write \\n or \\t.", at
        return "a backslash that does not start a JSON escape. Double it.", at
    # Python 3.13 stops at a trailing comma, and earlier versions after it.
    comma = len(before) - 1 if before.endswith(",") else at
    if _TRAILING_COMMA.match(text, comma) and before[-1:] not in "{[:":
        return "a trailing comma, which JSON does not allow. Remove it.", comma
    for starts, cause in _CAUSE_BY_START.items():
        if after.startswith(starts):
            return cause, at
    return f"not valid JSON at column {error.colno}: {error.msg}. Correct it there.", at


def _starts_with_value(text: str) -> bool:
    try:
        _skip_value(text.lstrip(" \t\r\n"))
    except json.JSONDecodeError:
        return False
    return True


def line_of(text: str, path: KeyPath) -> int | None:
    """The line of the key or list item at this path, or of as much of the path as exists."""
    found, value = None, text.find("{")
    try:
        for step in path:
            if (place := _place_of(text, value, step)) is None:
                break
            found, value = place
    except (ValueError, RecursionError):  # the file has changed since it was read
        return None
    return None if found is None else text.count("\n", 0, found) + 1


def _place_of(text: str, start: int, step: str | int) -> tuple[int, int] | None:
    """The positions of an entry and its value in the container at `start`. The last repeat wins."""
    is_object = text.startswith("{", start)
    if not text.startswith("{" if isinstance(step, str) else "[", start):
        return None
    # Most keys are written once, and a search is far quicker than skipping a megabyte of values.
    if str(step).isidentifier():
        key_pattern = re.compile(re.escape(json.dumps(step)) + r"\s*:")
        written = list(islice(key_pattern.finditer(text, start), 2))
        if len(written) == 1:
            return written[0].start(), _next_value(text, written[0].end())
    found, at = None, start + 1
    for position in count():
        entry = value = _next_value(text, at)
        if text.startswith(("}", "]"), entry):
            break
        key: object = position
        if is_object:
            key, after = _skip_value(text, entry)
            value = _next_value(text, after)
        if key == step:
            found = entry, value
            if not is_object or text.find(text[entry:after], after) < 0:
                break
        at = _skip_value(text, value)[1]
    return found


def _next_value(text: str, at: int) -> int:
    match = _VALUE_START.search(text, at)
    return match.start() if match else len(text)
