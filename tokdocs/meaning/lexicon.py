"""The lexicon: what names mean. Its content is the YAML in `data/`, and a site's own."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from tokdocs.categories import CATEGORY_OF_GROUP
from tokdocs.errors import bad_input, suggestion
from tokdocs.meaning.names import NameReader
from tokdocs.model import Concept, Side
from tokdocs.yamlfile import FastLoader, read_yaml, schema

_FILES = ("words", "control", "task", "modality", "reserved")
_PHRASE_KEYS = ("names", "weak", "exact", "leading", "numbered", "nearby", "selects", "selected")


@dataclass(frozen=True, eq=False)
class Entry:
    """One subject of the lexicon. It yields up to three concepts: alone, start and end."""

    id: str
    group: str
    order: int
    label: str
    alone: str | None
    span: str | None
    when: Mapping[str, str]
    otherwise: str | None
    rank: int

    @cached_property
    def category(self) -> str:
        """The category of its group."""
        return CATEGORY_OF_GROUP[self.group]

    def concept(self, side: Side | None) -> Concept:
        """The concept of a token on this side. A span's lone marker counts as its opener."""
        if side == "end":
            closed = self.span or f"the {self.label} part, so that what follows is not taken for it"
            parts = f"{self.id}_end", f"End of {self.label}", f"Marks the end of {closed}."
        elif self.alone and not (side and self.span):
            parts = self.id, self.label[0].upper() + self.label[1:], self.alone
        else:
            parts = f"{self.id}_start", f"Start of {self.label}", f"Marks the start of {self.span}."
        return Concept(*parts, self.category, self.group, self.order + (side == "end") / 2)


class Phrase(NamedTuple):
    """Words that point to an entry, and the lexicon key that says when they do."""

    words: tuple[str, ...]
    kind: str
    entry: Entry


class Lexicon:
    """The built-in lexicon, with any further documents laid over it."""

    def __init__(self, documents: Sequence[Mapping[str, Any]]) -> None:
        def gathered(key: str) -> list[str]:
            return [word.lower() for document in documents for word in document.get(key, ())]

        self.digest = sha256(repr(documents[len(_FILES) :]).encode()).hexdigest()
        """Equal for lexicons with equal additions."""
        self.fillers = frozenset(gathered("fillers"))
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
        known = {*self.fillers, *sides, *synonyms, *(w for ws in synonyms.values() for w in ws)}
        for order, (name, fields) in enumerate(_merged_entries(documents).items()):
            entry = self.entries[name] = _entry(name, order, fields)
            for text, side in fields.get("spelled", {}).items():
                self.spelled[text] = entry, None if side == "alone" else side
            for kind in _PHRASE_KEYS:
                for phrase in filter(str.strip, fields.get(kind, ())):
                    written = phrase.lower().split()
                    words = tuple(w for word in written for w in synonyms.get(word, (word,)))
                    self.phrases.setdefault(words[0], []).append(Phrase(words, kind, entry))
                    known.update(words)
        self.reader = NameReader(known, synonyms, sides)

    @cached_property
    def concepts(self) -> Mapping[str, Concept]:
        """Every concept that an entry can yield, by ID."""
        sides: tuple[Side | None, ...] = ("end", "start", None)
        found = (entry.concept(side) for side in sides for entry in self.entries.values())
        return {concept.id: concept for concept in found}


def load_lexicon(own: Iterable[Path] = ()) -> Lexicon:
    """The built-in lexicon, extended by a site's files."""
    documents = list(_built_in_documents())
    for path in own:
        document, lines = read_yaml(path, schema("lexicon"))
        documents.append(document)
        entries = _merged_entries(documents)
        for group, name, _ in _entries_of(document):
            if cause := _fault(entries[name], entries):
                raise bad_input(path, f"`{name}` {cause}", lines["groups", group, name])
    return Lexicon(documents) if len(documents) > len(_FILES) else _built_in()


@cache
def _built_in() -> Lexicon:
    return Lexicon(_built_in_documents())


@cache
def _built_in_documents() -> tuple[Mapping[str, Any], ...]:
    """Tests hold these to the schema, so a build need not."""
    folder = Path(__file__).with_name("data")
    return tuple(yaml.load((folder / f"{name}.yml").read_bytes(), FastLoader) for name in _FILES)


def _entries_of(document: Mapping[str, Any]) -> Iterator[tuple[str, str, dict[str, Any]]]:
    for group, entries in document.get("groups", {}).items():
        for name, fields in entries.items():
            yield group, name, fields


def _merged_entries(documents: Iterable[Mapping[str, Any]]) -> dict[str, dict[str, Any]]:
    """A later entry of the same ID adds to the earlier one's lists and replaces its texts."""
    merged: dict[str, dict[str, Any]] = {}
    for document in documents:
        for group, name, fields in _entries_of(document):
            old = merged.get(name, {})
            lists = {key: [*old.get(key, ()), *fields.get(key, ())] for key in _PHRASE_KEYS}
            spelled = old.get("spelled", {}) | fields.get("spelled", {})
            merged[name] = {**old, **fields, **lists, "spelled": spelled, "group": group}
    return merged


def _fault(fields: Mapping[str, Any], entries: Mapping[str, object]) -> str | None:
    if not fields.get("label") or not (fields.get("alone") or fields.get("span")):
        return "is new, so it needs `label`, and `alone` or `span`."
    for target in filter(None, (*fields.get("when", {}).values(), fields.get("otherwise"))):
        if target not in entries:
            return f"refers to `{target}`, which is no entry.{suggestion(target, entries)}"
    return None


def _entry(name: str, order: int, fields: Mapping[str, Any]) -> Entry:
    return Entry(
        id=name,
        group=fields["group"],
        order=order,
        label=fields["label"],
        alone=fields.get("alone"),
        span=fields.get("span"),
        when=fields.get("when", {}),
        otherwise=fields.get("otherwise"),
        rank=fields.get("rank", 0),
    )
