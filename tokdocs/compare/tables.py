"""The rows of a category's comparison: by purpose and by spelling."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tokdocs.base.markers import WHOLE_MARKER, is_piped
from tokdocs.meaning.evidence import role_concept
from tokdocs.model import Concept, Model
from tokdocs.model.categories import CATEGORY_OF_GROUP
from tokdocs.model.rows import Row

_MOST_MARKERS = 200
_GROUP_ORDER = {group: at for at, group in enumerate(CATEGORY_OF_GROUP)}
_ROLE_CONCEPTS = {
    "bos": "bos",
    "eos": "eos",
    "pad": "padding",
    "unk": "unknown",
    "sep": "separator",
    "cls": "classification",
}

Rows = Mapping[Model, Sequence[Row]]
"""The rows to compare, by model."""


class Purpose(NamedTuple):
    """A concept, and the rows that serve it in each model that has any."""

    concept: Concept
    cells: dict[str, list[Row]]

    @property
    def spellings(self) -> dict[str, list[tuple[str, Row]]]:
        """Each spelling with the models that use it, the commonest first."""
        found: dict[str, list[tuple[str, Row]]] = {}
        for name, rows in self.cells.items():
            for row in rows:
                found.setdefault(row.label, []).append((name, row))
        return dict(sorted(found.items(), key=lambda item: -len(item[1])))

    def is_by_role(self, model: Model, row: Row) -> bool:
        """Whether the row serves the purpose only through a role that a file gives its token."""
        return bool(row.token.roles) and model.meanings[row.token.text].concept != self.concept


class SpellingRow(NamedTuple):
    """A text or a series' pattern, and its row in each model that has it."""

    label: str
    cells: dict[str, Row]


def by_purpose(rows: Rows) -> list[Purpose]:
    """The concepts by group, in the lexicon's order. Of languages, the most shared comes first.

    The token with a role comes first under the role's concept, whatever its name says: a reader
    who looks for the end of a sequence must not miss the real eos token. A role alone makes no
    row.
    """
    purposes: dict[str, Purpose] = {}
    for model, own in rows.items():
        for row in own:
            if concept := model.meanings[row.token.text].concept:
                purpose = purposes.setdefault(concept.id, Purpose(concept, {}))
                purpose.cells.setdefault(model.name, []).append(row)
    for model in rows:
        for role, concept_id in _ROLE_CONCEPTS.items():
            if (token := model.tokenizer.role_token(role)) and concept_id in purposes:
                cell = purposes[concept_id].cells.setdefault(model.name, [])
                first = next((row for row in cell if token in row.members), Row((token,)))
                cell[:] = [first, *(row for row in cell if row is not first)]

    def place(purpose: Purpose) -> tuple[float, float, int, str]:
        concept = purpose.concept
        group = _GROUP_ORDER.get(concept.group, len(_GROUP_ORDER))
        return group, concept.order, -len(purpose.cells), concept.label

    return sorted(purposes.values(), key=place)


def by_spelling(rows: Rows) -> list[SpellingRow]:
    """Every spelling, the most shared first."""
    found: dict[tuple[str, bool], SpellingRow] = {}
    for model, own in rows.items():
        for row in own:
            key = row.label, row.series is not None
            cells = found.setdefault(key, SpellingRow(row.label, {})).cells
            # One pattern can make several series, if its members differ in meaning.
            earlier = cells[model.name].members if model.name in cells else ()
            cells[model.name] = Row(earlier + row.members, row.series)
    # A model has the token even if it lies in a series there, or in another category.
    singles = {label for label, is_series in found if not is_series}
    for model in rows:
        tokens = model.tokenizer.by_text
        for text in tokens.keys() & singles:
            found[text, False].cells.setdefault(model.name, Row((tokens[text],)))
    return sorted(found.values(), key=lambda spelling: -len(spelling.cells))


def undeclared_markers(model: Model) -> dict[str, str | None]:
    """The markers that the chat template writes but no file declares, each with its concept's ID.

    A concept is inferred only for a name with a pipe, since `<name>` may be part of a sentence.
    """
    examples = model.chat.examples.values() if model.chat else ()
    written = (text for example in examples for text in re.findall(WHOLE_MARKER, example.text))
    undeclared = [text for text in dict.fromkeys(written) if text not in model.meanings]
    concepts = {
        text: role_concept(text, model.lexicon) if is_piped(text) else None
        for text in undeclared[:_MOST_MARKERS]
    }
    return {text: concept.id if concept else None for text, concept in concepts.items()}
