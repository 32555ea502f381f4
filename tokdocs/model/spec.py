"""Where a model's files are, and what its author knows about it."""

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from tokdocs.base import limits
from tokdocs.base.errors import InputError, Problem, bad_input, suggestion
from tokdocs.base.paths import KeyPath, try_path_test
from tokdocs.base.token_text import quoted
from tokdocs.base.yaml_files import read_yaml, schema

_PLAIN_KEYS = (
    *("hub", "revision", "subfolder", "title", "description", "details", "parent"),
    *("split_pattern", "publish_tokenizer"),
)


class Note(NamedTuple):
    """What the author says about a token or a pattern."""

    category: str | None = None
    group: str | None = None
    concept: str | None = None
    label: str | None = None
    """The words for a concept of the author's own."""
    description: str | None = None
    details: str | None = None
    status: str | None = None
    declares: bool = False
    """Whether the entry has an `id` key, and so adds a token that no file names."""
    id: int | None = None
    special: bool | None = None
    roles: tuple[str, ...] = ()


class Ignore(NamedTuple):
    """A check that the author silences, for the whole model or for some tokens."""

    check: str
    reason: str
    tokens: tuple[str, ...] = ()


class GivenExample(NamedTuple):
    """A text, or the arguments of `apply_chat_template`, as the author wrote them."""

    text: str | None
    inputs: Mapping[str, Any]
    details: str | None


class Withheld(StrEnum):
    """Why a model's vocabulary, tokenizer and template source are not published."""

    AUTHOR = "author"
    PRIVATE = "private"
    GATED = "gated"
    UNKNOWN = "unknown"
    """The Hub has not said whether the repository is public."""


class Spec(NamedTuple):
    """One model to document. It has either a `path` or a `hub`."""

    name: str
    path: Path | None = None
    hub: str | None = None
    revision: str | None = None
    subfolder: str | None = None
    title: str | None = None
    description: str | None = None
    details: str | None = None
    """Markdown about the model."""
    parent: str | None = None
    exclude: tuple[str, ...] = ()
    split_pattern: str | None = None
    groups: Mapping[str, str] = {}
    """Markdown about each group, by its name."""
    tokens: Mapping[str, Note] = {}
    patterns: Mapping[str, Note] = {}
    examples: Mapping[str, GivenExample] = {}
    ignore: tuple[Ignore, ...] = ()
    file: Path | None = None
    """The author's YAML, if there is one."""
    lines: Mapping[KeyPath, int] = {}
    within: Path | None = None
    """The model or clone that this one, or its YAML, lies in. Nothing may lead out of that."""
    ancestors: tuple["Spec", ...] = ()
    """The parent, its parent and so on, whose notes pass down."""
    ignored: frozenset[Path] = frozenset()
    """The paths in its folder that are left out because git ignores them."""
    publish_tokenizer: bool | None = None
    local_only: bool = False
    """Whether its pages never leave this machine, so that they withhold nothing."""

    @property
    def slug(self) -> str:
        """The name as a folder of the site: without what addresses or file systems reserve."""
        return re.sub(r"[^\w .+@=,()-]|^[. ]|[. ]$|\.(?=md$)", "-", self.name)

    @property
    def hub_name(self) -> str:
        """A Hub model as a command line names it."""
        place = "/".join(filter(None, [self.hub, self.subfolder]))
        return f"hf:{place}{f'@{self.revision}' if self.revision else ''}"

    @property
    def where(self) -> Path | str:
        """What to name in a message about the model as a whole."""
        return self.file or self.path or self.hub_name

    def with_ancestors(self, find: Callable[[str], "Spec | None"]) -> "Spec":
        """The spec with the ancestors that `find` knows by name, up to any loop among them."""
        line, parent = {self.name: self}, self.parent
        while parent and parent not in line and (found := find(parent)):
            line[parent], parent = found, found.parent
        return self._replace(ancestors=tuple(line.values())[1:])

    def group_details(self, group: str) -> str | None:
        """The Markdown about a group, from this YAML or else the nearest ancestor's."""
        return next((s.groups[group] for s in (self, *self.ancestors) if group in s.groups), None)

    def problem(self, cause: str, *keys: str) -> Problem:
        """A mistake at these keys of the author's YAML."""
        return Problem(self.where, cause, self.lines.get(keys))

    def missing_token(self, text: str, known: Iterable[str]) -> Problem:
        """The problem to report when an entry under `tokens` names a text that the model lacks."""
        cause = (
            f"the model has no token {quoted(text)}.{suggestion(text, known, 0.4)} "
            "To declare one that exists only in code, give it an `id`."
        )
        return self.problem(cause, "tokens", text)


def read_spec(file: Path, name: str, beside: Path | None) -> Spec:
    """The spec in a YAML file. `beside` is the model's file or folder, if it lies next to it."""
    data, lines = read_yaml(file, schema("spec"))
    if "path" in data and "hub" in data:
        raise bad_input(file, "give `path` or `hub`, not both.", lines["hub",])
    for key in ("revision", "subfolder"):
        if key in data and "hub" not in data:
            raise bad_input(file, f"`{key}` needs `hub`. Add that, or remove this.", lines[key,])
    if "path" in data:
        # `Path.expanduser` would raise on an unknown user.
        beside = file.parent / os.path.expanduser(data["path"].replace("\\", "/"))  # noqa: PTH111
        if not try_path_test(beside.exists):
            cause = f"`path`: {data['path']} does not exist. Write it from this file's folder."
            raise InputError(Problem(file, cause, lines["path",], awaited=beside))
    elif "hub" in data:
        beside = None
    elif beside is None:
        remedy = f"Add `path:` or `hub:`, or put a token file or folder named {name} beside it."
        raise bad_input(file, f"this file describes no model. {remedy}")
    tokens = {text: _note(entry) for text, entry in (data.get("tokens") or {}).items()}
    holders: dict[str, str] = {}
    for text, role in ((text, role) for text, note in tokens.items() for role in note.roles):
        if holders.setdefault(role, text) != text:
            cause = f"{quoted(holders[role])} has the role {role} already. Give it to one token."
            raise bad_input(file, cause, lines["tokens", text])
    return Spec(
        name=name,
        path=beside,
        **{key: data[key] for key in _PLAIN_KEYS if key in data},
        exclude=tuple(_as_list(data.get("exclude"))),
        groups={group: entry["details"] for group, entry in (data.get("groups") or {}).items()},
        tokens=tokens,
        patterns={text: _note(entry) for text, entry in (data.get("patterns") or {}).items()},
        examples={
            name: _example(entry, file, lines.get(("examples", name)))
            for name, entry in (data.get("examples") or {}).items()
        },
        ignore=tuple(
            _ignore(check, entry)
            for check, entries in (data.get("ignore") or {}).items()
            for entry in _as_list(entries)
        ),
        file=file,
        lines=lines,
    )


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _note(entry: dict[str, Any]) -> Note:
    roles = tuple(role.removesuffix("_token") for role in entry.get("roles", ()))
    return Note(**{**entry, "declares": "id" in entry, "roles": roles})


def _example(entry: dict[str, Any], file: Path, line: int | None) -> GivenExample:
    inputs = {key: value for key, value in entry.items() if key not in ("text", "details")}
    if bool(inputs) == ("text" in entry) or (inputs and not inputs.get("messages")):
        cause = "an example needs either `text` alone, or `messages` and their arguments."
        raise bad_input(file, cause, line)
    pieces = json.JSONEncoder(allow_nan=False).iterencode(entry)
    try:
        size = sum(map(len, islice(pieces, limits.EXAMPLE_CHARS)))
    except ValueError as error:
        cause = "this example has .nan or .inf, which JSON does not allow. Put it in quotes."
        raise bad_input(file, cause, line) from error
    if size >= limits.EXAMPLE_CHARS:
        cause = f"this example is over the limit of {limits.EXAMPLE_CHARS:,} characters."
        raise bad_input(file, cause, line)
    return GivenExample(entry.get("text"), inputs, entry.get("details"))


def _ignore(check: str, entry: str | dict[str, Any]) -> Ignore:
    if isinstance(entry, str):
        return Ignore(check, entry)
    return Ignore(check, entry["reason"], tuple(entry.get("tokens", ())))
