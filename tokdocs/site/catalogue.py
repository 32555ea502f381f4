"""The site's data files: every model's tokens in one catalogue, vocabularies and schemas."""

from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import NamedTuple, TypeVar

from tokdocs.base.markers import is_marker
from tokdocs.base.packing import compact_json
from tokdocs.base.yaml_files import SCHEMAS
from tokdocs.compare.tables import Purpose, by_purpose
from tokdocs.model import Meaning
from tokdocs.model.categories import CATEGORIES
from tokdocs.project.families import PREFIX
from tokdocs.site.comparison import companions, support
from tokdocs.site.render import ASSETS
from tokdocs.site.view import View, Views, rows_in

Key = TypeVar("Key")

_STOPS = {True: "y", False: "n", None: "?"}


class _Shared(NamedTuple):
    """What the catalogue lists once for all models. The numbers are positions in those lists."""

    texts: dict[str, int]
    anchors: dict[str, str]
    meanings: dict[Meaning, int]
    purposes: list[tuple[str, Purpose]]
    """Each with its category, in the order of the comparison pages."""


def schema_files() -> dict[str, bytes]:
    """The JSON Schemas, so that editors and validators have an address for them."""
    return {f"{ASSETS}/schemas/{file.name}": file.read_bytes() for file in SCHEMAS.iterdir()}


def vocabulary_files(views: Views) -> dict[str, bytes]:
    """A file for each distinct base vocabulary, by path."""
    found = (view.model.tokenizer.vocabulary for view in views.values() if not view.model.withheld)
    # Not named .gz, which some hosts would unpack on the way and others not.
    return {f"{ASSETS}/vocabularies/{v.digest}.bin": v.packed for v in found if v and v.size}


def catalogue_file(views: Views, suffix: str) -> tuple[str, bytes]:
    """The path and content of catalogue.json, which the scripts read.

    Texts, meanings and purposes are listed once, and each model refers to them by position.
    """
    purposes = [(name, p) for name in CATEGORIES for p in by_purpose(rows_in(views, name))]
    shared = _Shared({}, {}, {}, purposes)
    models = [_model_record(view, shared) for view in views.values()]
    own = {name: view for name, view in views.items() if not view.built_in}
    families = {name: view for name, view in views.items() if view.built_in}
    content = {
        "suffix": suffix,
        "categories": {name: category.title for name, category in CATEGORIES.items()},
        "texts": list(shared.texts),
        "anchors": [shared.anchors.get(text, "") for text in shared.texts],
        # Whether a text stands out from prose, as `<s>` and `eng_Latn` do.
        "distinctive": [int("_" in text or is_marker(text)) for text in shared.texts],
        "meanings": [_meaning_record(meaning) for meaning in shared.meanings],
        "purposes": [_purpose_record(category, purpose) for category, purpose in shared.purposes],
        "models": models,
        "companions": list(companions(own, families, "control")),
    }
    return f"{ASSETS}/catalogue.json", compact_json(content)


def _model_record(view: View, shared: _Shared) -> dict[str, object]:
    """One model, in the form that catalogue.js unpacks."""
    model, tokens = view.model, view.model.tokens
    vocabulary = None if model.withheld else model.tokenizer.vocabulary
    positions = {token.text: at for at, token in enumerate(tokens)}
    rows = [row for category in view.rows.values() for row in category]
    # A family's series is one row, whose first token gives the anchor and the meaning of all.
    heads = {m.text: row.token.text for row in rows for m in row.members} if view.built_in else {}
    own = [token.text for token in tokens if heads.get(token.text, token.text) == token.text]
    shared.anchors.update((text, view.anchors[text]) for text in own)
    meanings = {text: _position(shared.meanings, model.meanings[text]) for text in own}
    family, stops = model.kinship and model.kinship.family, model.tokenizer.stops

    page_urls: dict[str, int] = {}
    pages = [_position(page_urls, view.page_urls[token.text]) for token in tokens]
    return {
        "name": view.name,
        "title": view.title,
        "url": view.url,
        "builtIn": view.built_in,
        "family": PREFIX + family.name if family else None,
        "chatFormat": family.chat._asdict() if view.built_in and family and family.chat else None,
        "hasPage": view.has_page,
        "isComplete": view.is_complete,
        "size": view.size,
        "support": support(view),
        "costs": {name: cost._asdict() for name, cost in view.run.costs.items()},
        "undeclared": list(view.undeclared.items()),
        "vocabulary": vocabulary.digest if vocabulary and vocabulary.size else None,
        "canEncode": bool(view.run.files) and not model.withheld,
        "hasTemplate": bool(view.run.chat) and not model.withheld,
        "whyWithheld": view.why_withheld,
        "vocabularyEnd": vocabulary.end if vocabulary else 0,
        "texts": _runs(_position(shared.texts, token.text) for token in tokens),
        "ids": _runs(token.id for token in tokens),
        "pageUrls": list(page_urls),
        "pages": _runs(pages),
        "meanings": _runs(meanings[heads.get(token.text, token.text)] for token in tokens),
        "roles": {at: token.roles for at, token in enumerate(tokens) if token.roles},
        "stops": "".join(_STOPS[stops.includes(token)] for token in tokens),
        "bareStopIds": [stop.id for stop in stops.tokens if stop.text not in view.stop_tokens],
        "hasAllStops": stops.basis == "files" and len(stops.tokens) == len(view.stop_tokens),
        "series": [
            (r.label, r.id_text(), r.id_text(None), _runs(positions[t.text] for t in r.members))
            for r in rows
            if r.series
        ],
        # The model's column of the comparison by purpose.
        "purposeEntries": [
            (at, positions[row.token.text], int(bool(row.series)), int(p.is_by_role(model, row)))
            for at, (_, p) in enumerate(shared.purposes)
            for row in p.cells.get(model.name, ())
        ],
    }


def _runs(numbers: Iterable[int | None]) -> list[object]:
    """The numbers, with each evenly spaced stretch as [first, count, step]. Series make many."""
    found: list[object] = []
    values = list(numbers)
    steps = [None if a is None or b is None else b - a for a, b in pairwise(values)]
    at = done = 0
    for step, same in groupby(steps):
        end = at + len(list(same)) + 1
        start = max(at, done)
        if step is not None and end - start > 3:
            found += [*values[done:start], [values[start], end - start, step]]
            done = end
        at = end - 1
    return found + list(values[done:])


def _position(positions: dict[Key, int], key: Key) -> int:
    """The key's position in a list of distinct keys, to which a new key is added."""
    return positions.setdefault(key, len(positions))


def _purpose_record(category: str, purpose: Purpose) -> dict[str, str]:
    concept = purpose.concept
    return {
        "category": category,
        "group": concept.group,
        "concept": concept.id,
        "label": concept.label,
        "pairLabel": concept.pair_label or concept.label,
        "description": concept.description,
    }


def _meaning_record(meaning: Meaning) -> dict[str, object]:
    concept = meaning.concept
    return {
        "category": meaning.category,
        "group": meaning.group,
        "concept": concept and concept.id,
        "label": concept and concept.label,
        "description": meaning.description,
        "basis": meaning.basis,
        "source": meaning.source,
        "variant": meaning.variant,
    }
