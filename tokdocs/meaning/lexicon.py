"""The lexicon: what names mean. Its content is the YAML in `data/`, and a site's own."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from tokdocs.base.errors import bad_input, suggestion
from tokdocs.base.yaml_files import FastLoader, read_yaml, schema
from tokdocs.meaning.names import NameReader
from tokdocs.model import Concept, Side
from tokdocs.model.categories import CATEGORY_OF_GROUP

FOLDER = Path(__file__).with_name("data")
# In the order in which concepts are listed.
FILES = (
    *("words", "chat", "agents", "code", "text", "task", "mode"),
    *("image", "audio", "document", "signals", "reserved", "hints"),
)
_PHRASE_KEYS = ("names", "weak", "exact", "leading", "numbered", "nearby", "selects", "selected")
_LIST_KEYS = (*_PHRASE_KEYS, "patterns")
_SIDES: tuple[Side | None, ...] = ("end", "start", None)


@dataclass(frozen=True, eq=False)
class Entry:
    """One subject of the lexicon. It yields concepts for a lone token, an opener and a closer."""

    id: str
    group: str
    order: int
    label: str
    alone: str | None = None
    span: str | None = None
    ends: str | None = None
    variant: str | None = None
    when: Mapping[str, str] = field(default_factory=dict)
    otherwise: str | None = None
    rank: int = 0
    tags_only: bool = False

    @cached_property
    def category(self) -> str:
        """The category of its group."""
        return CATEGORY_OF_GROUP[self.group]

    def concept(self, side: Side | None) -> Concept:
        """The concept of a token on this side. A span's lone marker counts as its opener."""
        return self._concepts[side]

    @cached_property
    def _concepts(self) -> dict[Side | None, Concept]:
        return {side: self._concept(side) for side in _SIDES}

    def _concept(self, side: Side | None) -> Concept:
        title, together = self.label[0].upper() + self.label[1:], None
        if side == "end":
            closed = self.span or self.ends or f"the stretch that its {self.label} token applies to"
            parts = f"{self.id}_end", f"End of {self.label}", f"Marks the end of {closed}."
        elif self.alone and not (side and self.span):
            parts = self.id, title, self.alone
        else:
            start = f"Marks the start of {self.span}."
            parts = f"{self.id}_start", f"Start of {self.label}", start
            together = f"Encloses {self.span}."
        order = self.order + (0.5 if side == "end" else 0)
        return Concept(*parts, self.category, self.group, order, title, together)

    def marker(self) -> Concept:
        """The concept of a token that names the span, but does not open it."""
        description = f"Marks {self.span}."
        label = f"{self.label[0].upper()}{self.label[1:]} marker"
        order = self.order + 0.75
        return Concept(f"{self.id}_marker", label, description, self.category, self.group, order)


class Phrase(NamedTuple):
    """Words that point to an entry, and the lexicon key that says when they do."""

    words: tuple[str, ...]
    kind: str
    entry: Entry


class Lexicon:
    """The built-in lexicon, with a site's documents laid over it. `load_lexicon` makes one."""

    def __init__(self, additions: str) -> None:
        """`additions` is the list of the site's documents, as JSON."""
        documents = [*_built_in_documents(), *(added := json.loads(additions))]

        def gathered(key: str) -> list[str]:
            return [word.lower() for document in documents for word in document.get(key, ())]

        self._additions = additions
        self.own_entries = {name for document in added for _, name, _ in _entries_of(document)}
        """The entries that a site wrote or extended. A match with one needs no other evidence."""
        self.digest = sha256(additions.encode()).hexdigest()
        """Equal for lexicons with equal additions."""
        self.fillers = frozenset(gathered("fillers"))
        self.plain_words = frozenset(gathered("plain_words"))
        self.unambiguous_words = frozenset(gathered("telling"))
        self.common_languages = frozenset(gathered("common_languages"))
        self.languages = {k: v for d in documents for k, v in d.get("languages", {}).items()}
        synonyms = {
            spelling.lower(): tuple(words.lower().split())
            for document in documents
            for words, spellings in document.get("synonyms", {}).items()
            for spelling in spellings
        }
        sides: dict[str, Side] = dict.fromkeys(gathered("openers"), "start")
        sides |= dict.fromkeys(gathered("closers"), "end")

        self.entries: dict[str, Entry] = {}
        self.spelled: dict[str, tuple[Entry, Side | None]] = {}
        self.phrases: dict[str, list[Phrase]] = {}
        """By first word."""
        self.patterned: dict[str, Entry] = {}
        """By the name of their group in `patterns`."""
        patterns = []
        self.nearby_words = {*self.fillers, *sides}
        self.hints: dict[str, str] = {}
        """The group that a word suggests, in a name that no entry explains."""
        known = {*self.fillers, *sides, *synonyms, *(w for ws in synonyms.values() for w in ws)}
        for order, (name, fields) in enumerate(_merged_entries(documents).items()):
            texts = {key: fields[key] for key in fields.keys() - {*_LIST_KEYS, "spelled"}}
            entry = self.entries[name] = Entry(id=name, order=order, **texts)
            for text, side in fields.get("spelled", {}).items():
                self.spelled[text] = entry, None if side == "alone" else side
            if own := fields.get("patterns"):
                self.patterned[f"p{order}"] = entry
                patterns.append(f"(?P<p{order}>{'|'.join(own)})")
            for kind in filter(fields.__contains__, _PHRASE_KEYS):
                for phrase in fields[kind]:
                    written = phrase.lower().split()
                    words = tuple(w for word in written for w in synonyms.get(word, (word,)))
                    if not words:
                        continue
                    self.phrases.setdefault(words[0], []).append(Phrase(words, kind, entry))
                    known.update(words)
                    if kind == "nearby":
                        self.nearby_words.update(words)
                    elif entry.category == "control" and len(phrase) > 3 and " " not in phrase:
                        self.hints.setdefault(phrase, "output structure")
        for document in documents:
            for group, hints in document.get("hints", {}).items():
                self.hints |= dict.fromkeys(hints.lower().split(), group)
        known.update(self.hints, self.plain_words)
        phrases = (phrase for found in self.phrases.values() for phrase in found)
        self.selectors = {phrase.words[0] for phrase in phrases if phrase.kind == "selects"}
        self.patterns = re.compile("|".join(patterns))  # as one, since every name is tried
        self.reader = NameReader(known, synonyms, sides)

    def __reduce__(self) -> tuple[object, ...]:
        """Send only the additions to another process, which builds its lexicon once."""
        return _lexicon, (self._additions,)

    @cached_property
    def concepts(self) -> Mapping[str, Concept]:
        """Every concept that an entry can yield, by ID."""
        found = (entry.concept(side) for side in _SIDES for entry in self.entries.values())
        markers = (entry.marker() for entry in self.entries.values() if entry.span)
        return {concept.id: concept for concept in (*markers, *found)}


def load_lexicon(own: Iterable[Path] = ()) -> Lexicon:
    """The built-in lexicon, extended by a site's files."""
    documents = list(_built_in_documents())
    for path in own:
        document, lines = read_yaml(path, schema("lexicon"))
        documents.append(document)
        entries = _merged_entries(documents)
        for group, name, _ in _entries_of(document):
            if cause := _entry_error(entries[name], entries):
                raise bad_input(path, f"`{name}` {cause}", lines["groups", group, name])
    return _lexicon(json.dumps(documents[len(FILES) :]))


@cache
def _built_in_documents() -> tuple[Mapping[str, Any], ...]:
    """The built-in lexicon's parsed files. Tests check them against the schema; this does not."""
    return tuple(yaml.load((FOLDER / f"{name}.yml").read_bytes(), FastLoader) for name in FILES)


@lru_cache(maxsize=2)
def _lexicon(additions: str) -> Lexicon:
    return Lexicon(additions)


def _entries_of(document: Mapping[str, Any]) -> Iterator[tuple[str, str, dict[str, Any]]]:
    for group, entries in document.get("groups", {}).items():
        for name, fields in entries.items():
            yield group, name, fields


def _merged_entries(documents: Iterable[Mapping[str, Any]]) -> dict[str, dict[str, Any]]:
    """A later entry of the same ID adds to the earlier one's lists and replaces its texts."""
    merged: dict[str, dict[str, Any]] = {}
    for document in documents:
        for group, name, fields in _entries_of(document):
            if (old := merged.get(name)) is None:
                merged[name] = {**fields, "group": group}
                continue
            lists = {key: [*old.get(key, ()), *fields.get(key, ())] for key in _LIST_KEYS}
            maps = {key: old.get(key, {}) | fields.get(key, {}) for key in ("spelled", "when")}
            merged[name] = {**old, **fields, **lists, **maps, "group": group}
    return merged


def _entry_error(fields: Mapping[str, Any], entries: Mapping[str, object]) -> str | None:
    if not fields.get("label") or not (fields.get("alone") or fields.get("span")):
        return "is new, so it needs `label`, and `alone` or `span`."
    for target in filter(None, (*fields.get("when", {}).values(), fields.get("otherwise"))):
        if target not in entries:
            return f"refers to `{target}`, but no entry has that ID.{suggestion(target, entries)}"
    for pattern in fields.get("patterns", ()):
        if re.search(r"\\[1-9]|\(\?P|\(\?\(|\(\?[a-zA-Z]+\)", pattern):
            remedy = "Write flags as `(?i:...)`, and use no named groups or back references."
            return f"has the pattern `{pattern}`. {remedy}"
        try:
            re.compile(pattern)
        except (re.error, OverflowError, RecursionError) as error:
            return f"has the pattern `{pattern}`, which is not a valid regular expression: {error}."
    return None
