"""How one tokenizer writes a category's characters, and how several differ in that."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from tokdocs.base.packing import pack, unpack
from tokdocs.meaning.characters import EMOJI_GROUPS, Character, named_character
from tokdocs.model.categories import CATEGORIES
from tokdocs.run.characters import Outcome, Written, common_emoji, common_marks


@cache
def common_characters(category: str) -> tuple[Character, ...]:
    """The category's characters that every model is asked about."""
    named = map(named_character, (*common_marks(), *common_emoji()))
    return tuple(found for found in named if found and found.category == category)


class Glyph(NamedTuple):
    """One character on a model's page."""

    text: str
    name: str
    becomes: str
    """The text that the tokenizer changes it into, if any."""
    ids: str
    """Its IDs, in words."""


def _written(outcome: str, *fields: Any) -> Written:
    return Written(Outcome(outcome), *fields)


def _ids_in_words(written: Written) -> str:
    label = "IDs " if len(written.ids) > 1 else "ID " if written.ids else ""
    space = " with space" if written.with_space else ""
    entry = "" if written.entry_id is None else f"; bare entry {written.entry_id}"
    return f"{label}{' '.join(map(str, written.ids))}{space}{entry}"


class CharacterTable:
    """One tokenizer's characters of one category. They are packed, as a site may have hundreds."""

    def __init__(self, category: str, written: Mapping[str, Written]) -> None:
        named = filter(None, map(named_character, written))
        own = {c.text: written[c.text] for c in named if c.category == category}
        self.category = category
        self.total = len(own)
        self.counts = Counter(found.outcome for found in own.values())
        common = [own.pop(character.text, None) for character in common_characters(category)]
        self.common_outcomes = [found and found.outcome for found in common]
        """One for each of `common_characters`, or None where the tokenizer refuses it."""
        self.common_counts = Counter(self.common_outcomes)
        self.common_key = pack(common)
        """Equal for tables that write the common characters alike."""
        self._others = pack(own)

    def common(self) -> list[Written | None]:
        """How each of `common_characters` is written."""
        return [row and _written(*row) for row in unpack(self.common_key)]

    def sections(self) -> dict[Outcome, dict[str, list[Glyph]]]:
        """All the characters by outcome and then by group, the common ones first."""
        common = zip(common_characters(self.category), self.common(), strict=True)
        others = ((named_character(t), _written(*row)) for t, row in unpack(self._others).items())
        is_emoji = self.category == "emoji"
        groups = EMOJI_GROUPS.values() if is_emoji else CATEGORIES[self.category].groups
        found: dict[Outcome, dict[str, list[Glyph]]] = {
            outcome: {group: [] for group in groups} for outcome in Outcome if self.counts[outcome]
        }
        for own, written in (*common, *others):
            if own and written:
                glyph = Glyph(own.text, own.name, written.becomes, _ids_in_words(written))
                found[written.outcome][own.group].append(glyph)
        return found


class CharacterRow(NamedTuple):
    """One character across models."""

    character: Character
    cells: Sequence[Written | None]
    """One for each of the comparison's columns."""
    by_outcome: Mapping[Outcome, tuple[str, ...]]
    """The models' names."""


class CharacterSet(NamedTuple):
    """Characters that are one token in the same models or, without columns, in about as many."""

    names: tuple[str, ...]
    """Those models, if the comparison has columns."""
    fewest: int
    most: int
    rows: list[CharacterRow]


class CharacterComparison(NamedTuple):
    """The common characters of a category, in the models that can be run."""

    models: int
    columns: list[tuple[str, ...]]
    """Models that write every character alike share a column. Too many models get none."""
    sets: list[CharacterSet]
    """First those that the most models write as one token."""


def by_character(
    tables: Mapping[str, CharacterTable], category: str, most_columns: int
) -> CharacterComparison:
    """Compare these models' tables, which are given by model name."""
    alike: dict[bytes, list[str]] = {}
    for name, table in tables.items():
        alike.setdefault(table.common_key, []).append(name)
    columns = list(map(tuple, alike.values())) if len(tables) <= most_columns else []
    cells = [tables[names[0]].common() for names in columns]
    sets: dict[tuple[int, tuple[str, ...]], list[tuple[int, CharacterRow]]] = {}
    for at, character in enumerate(common_characters(category) if tables else ()):
        models: dict[Outcome | None, list[str]] = {}
        for names in alike.values():
            models.setdefault(tables[names[0]].common_outcomes[at], []).extend(names)
        by_outcome = {outcome: tuple(models[outcome]) for outcome in Outcome if outcome in models}
        whole = sorted([*models.get(Outcome.ADDED, ()), *models.get(Outcome.ONE, ())])
        quarter = math.ceil(4 * len(whole) / len(tables))
        key = (len(whole), tuple(whole)) if columns else (quarter, ())
        row = CharacterRow(character, [cell[at] for cell in cells], by_outcome)
        sets.setdefault(key, []).append((len(whole), row))
    found = []
    for key in sorted(sets, key=lambda key: (-key[0], -len(sets[key]))):
        counts, rows = zip(*sets[key], strict=True)
        found.append(CharacterSet(key[1], min(counts), max(counts), list(rows)))
    return CharacterComparison(len(tables), columns, found)
