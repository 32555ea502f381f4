"""Which models and families are compared, and which rows they share."""

import heapq
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from tokdocs.base.errors import bad_input, suggestion
from tokdocs.base.token_text import quoted
from tokdocs.compare.tables import Purpose, SpellingRow, by_purpose, by_spelling
from tokdocs.families import family_names
from tokdocs.meaning.evidence import role_concept
from tokdocs.model.rows import Row
from tokdocs.project.families import PREFIX
from tokdocs.site.markup import slug
from tokdocs.site.paging import PAGE_ROWS
from tokdocs.site.view import View, Views, categories_in, rows_in

MOST_COLUMNS = 6
"""With more models, each row lists its spellings instead of giving each model a column."""
DOCUMENTED = ("control", "task", "modality")
"""The categories that makers document, in which families can stand beside a site's models."""

_WELL_KNOWN = ("llama-3-1", "qwen3", "gemma-3", "gpt-oss", "mistral-v7", "whisper", "bert", "t5")
_SMALL_SITE = 2
_COMPANIONS = 4
_GLANCE_ROWS = 10
# Each feature's group of tokens, and the sample requests that show it in a chat template.
_FEATURES = {
    "Tools": ("tools and agents", ("tools", "tool-list")),
    "Reasoning": ("reasoning", ("reasoning",)),
    "Images": ("image", ("image",)),
    "Audio": ("audio and speech", ("audio",)),
    "Video": ("video", ("video",)),
}


class Support(StrEnum):
    """How far a model's files show a feature, such as tool calls."""

    TEMPLATE = "template"
    TOKENS = "tokens"
    NONE = "none"
    UNKNOWN = "unknown"


SUPPORT_WORDS = dict(zip(Support, ("✓ Yes", "Tokens only", "–", "?"), strict=True))


def support(view: View) -> dict[str, Support]:
    """What the files show of each feature."""
    model, chat = view.model, view.run.chat
    texts = (row.token.text for rows in view.rows.values() for row in rows)
    # A marker of plain text is grouped with speech, but image models have one too.
    relevant = (t for t in texts if not (model.concept_id(t) or "").startswith("text_stream"))
    groups = {model.meanings[text].group for text in relevant}
    # A template such as gpt-oss's drops earlier reasoning, but has a switch for it.
    switches = (role_concept(name, model.lexicon) for name in (chat.switches if chat else ()))
    reasons = any(c and (c.group == "reasoning" or c.id.startswith("thinking")) for c in switches)
    found = {}
    for feature, (group, requests) in _FEATURES.items():
        renders = chat and any(chat.guide.features[name].verdict == "yes" for name in requests)
        if renders or (group == "reasoning" and reasons):
            found[feature] = Support.TEMPLATE
        elif group in groups:
            found[feature] = Support.TOKENS
        elif model.tokenizer.coverage.lists_added:
            found[feature] = Support.NONE
        else:
            found[feature] = Support.UNKNOWN
    return found


class OwnRows(NamedTuple):
    """What only one of the compared models has."""

    purposes: dict[str, list[Row]]
    """By the label of their purpose, or else by their group."""
    left_out: int


class Comparison(NamedTuple):
    """One category across some models."""

    category: str
    views: Views
    """The models that have a token in it, and the families that stand beside them."""
    without: list[View]
    """The other models."""
    purposes: dict[str, list[Purpose]]
    """Those that several models have, by group."""
    spellings: list[SpellingRow]
    """Those that several models have, as far as they fit on a page."""
    more_spellings: int
    only: dict[str, OwnRows]
    """By model name."""

    @property
    def columns(self) -> list[View]:
        """The models that get a column: none, if there are too many."""
        return list(self.views.values()) if len(self.views) <= MOST_COLUMNS else []


def compare(views: Views, category: str, families: Views | None = None) -> Comparison:
    """Compare one category. Beside one or two models, some `families` add columns but no rows."""
    shown = {**views, **companions(views, families or {}, category)}
    rows = rows_in(shown, category)

    def is_shared(users: set[str]) -> bool:
        return len(users) > 1 and not users.isdisjoint(views)

    purposes: dict[str, list[Purpose]] = {}
    present: set[str] = set()
    own: dict[str, list[tuple[str, Row]]] = {name: [] for name in views}
    for purpose in by_purpose(rows):
        name, cell = next(iter(purpose.cells.items()))
        writers = {view.name for view in views.values() if view.undeclared_for(purpose)}
        if is_shared(users := writers.union(purpose.cells)) or len(shown) == 1:
            present |= users
            purposes.setdefault(purpose.concept.group, []).append(purpose)
        elif name in own:
            label = purpose.concept.pair_label or purpose.concept.label
            own[name] += ((label, row) for row in cell)
    spellings = []
    for spelling in by_spelling(rows):
        name, row = next(iter(spelling.cells.items()))
        meaning = shown[name].model.meanings[row.token.text]
        writers = {view.name for view in views.values() if spelling.label in view.undeclared}
        if is_shared(users := writers.union(spelling.cells)):
            present |= users
            spellings.append(spelling)
        elif name in own and not meaning.concept:
            own[name].append((meaning.group.capitalize(), row))

    own = {name: found for name, found in own.items() if found}
    present.update(own)
    most = max(10, PAGE_ROWS // max(1, len(own)))
    return Comparison(
        category,
        {name: view for name, view in shown.items() if name in present},
        [view for name, view in views.items() if name not in present],
        purposes,
        spellings[:PAGE_ROWS],
        max(0, len(spellings) - PAGE_ROWS),
        {name: _own_rows(found, most) for name, found in own.items()},
    )


def _own_rows(labelled: Sequence[tuple[str, Row]], most: int) -> OwnRows:
    purposes: dict[str, list[Row]] = {}
    for label, row in labelled[:most]:
        purposes.setdefault(label, []).append(row)
    return OwnRows(purposes, max(0, len(labelled) - most))


def glance(views: Views, families: Views, models: int = 4) -> Comparison | None:
    """A short comparison: the commonest purposes of the first category that has shared ones.

    It has the models with the most purposes. Four fit the text column of an author's page.
    """
    for category in categories_in(views):
        sizes = {name: len(view.concepts_in(category)) for name, view in views.items()}
        chosen = heapq.nlargest(models, sizes, key=sizes.__getitem__)
        few = {name: view for name, view in views.items() if name in chosen}
        whole = compare(few, category, families if len(few) == len(views) else None)
        if purposes := [purpose for found in whole.purposes.values() for purpose in found]:
            top = heapq.nlargest(_GLANCE_ROWS, purposes, key=lambda purpose: len(purpose.cells))
            top.sort(key=lambda purpose: purpose.concept.order)
            return whole._replace(purposes={"": top})
    return None


def companions(views: Views, families: Views, category: str) -> dict[str, View]:
    """The families to show beside a small site: those closest to its models, one per maker."""
    if len(views) > _SMALL_SITE or category not in DOCUMENTED:
        return {}
    wanted = {concept for view in views.values() for concept in view.concepts_in(category)}
    # A name that the reader knows is worth more than a fuller column.
    scores = {
        view: shared * (4 if name.removeprefix(PREFIX) in _WELL_KNOWN else 1)
        for name, view in families.items()
        if (shared := len(wanted & view.concepts_in(category)))
    }
    by_maker: dict[str, View] = {}
    for view in sorted(scores, key=lambda view: -scores[view]):
        assert view.model.kinship
        by_maker.setdefault(view.model.kinship.family.maker, view)
    return {view.name: view for view in list(by_maker.values())[:_COMPANIONS]}


class NamedSet(NamedTuple):
    """Some models or families that are compared on pages of their own."""

    title: str
    path: str
    members: Views


def by_any_name(views: Views, families: Views) -> Views:
    """The views by name. A family needs its prefix only if one of the models has its name."""
    return {**{name.removeprefix(PREFIX): v for name, v in families.items()}, **families, **views}


def named_sets(option: Mapping[str, Sequence[str]], known: Views) -> list[NamedSet]:
    """The option's sets. The site's own models come before the families in each."""
    sets: list[NamedSet] = []
    for title, names in option.items():
        for name in names:
            if name not in known:
                cause = f"the set {quoted(title)} names no model {quoted(name)}."
                if name.removeprefix(PREFIX) in family_names():
                    cause += " That is a built-in family, but the option `families` is off."
                raise bad_input("the `compare` option", cause + suggestion(name, known))
        members = sorted((known[name] for name in names), key=lambda view: view.built_in)
        path = f"compare/sets/{slug(title)}/"
        if other := next((found.title for found in sets if found.path == path), None):
            cause = f"the sets {quoted(other)} and {quoted(title)} would both be at {path}."
            raise bad_input("the `compare` option", f"{cause} Rename one.")
        sets.append(NamedSet(title, path, {view.name: view for view in members}))
    return sets
