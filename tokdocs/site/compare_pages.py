"""The pages that set models side by side, and the glossary."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any

from markupsafe import Markup

from tokdocs.compare.characters import CharacterComparison, by_character
from tokdocs.compare.lineage import divergence
from tokdocs.compare.tables import Purpose, by_purpose
from tokdocs.model import Model
from tokdocs.model.categories import CATEGORIES, CHARACTER_CATEGORIES
from tokdocs.model.claims import STANDARD_ROLES
from tokdocs.run.samples import sentences
from tokdocs.site.comparison import MOST_COLUMNS, companions, compare, glance, support
from tokdocs.site.overview import WrittenChat, written_chat
from tokdocs.site.paging import PAGE_ROWS
from tokdocs.site.render import Page, Renderer
from tokdocs.site.view import Views, categories_in

_FEW_FORMATS = 4  # with more models, those that write the same text share a box


def compare_pages(
    renderer: Renderer,
    views: Views,
    families: Views,
    base: str,
    title: str,
    sets: Mapping[str, str],
) -> list[Page]:
    """The overview at `base`, and each category below it.

    One or two models are shown beside a few `families`. `sets` has the named sets' paths.
    """
    tabs = categories_in(views)
    has_chat = any(view.model.chat or written_chat(view) for view in views.values())
    shared: dict[str, Any] = {"views": views, "base": base, "tabs": tabs, "has_chat": has_chat}
    assigned = {role for view in views.values() for role in view.model.tokenizer.role_texts}
    pages = [
        renderer.page(
            "compare.html",
            base,
            title,
            "Vocabulary, support for tools and media, tokens per language and roles, side by side.",
            support={name: support(view) for name, view in views.items()},
            glance=glance(views, families, MOST_COLUMNS),
            roles=[role for role in STANDARD_ROLES if role in assigned],
            sets=sets,
            sentences=sentences(),
            **shared,
        )
    ]
    if has_chat:
        pages.append(_chat_page(renderer, companions(views, families, "control"), title, shared))
    for category in tabs:
        pages.append(
            renderer.page(
                "compare_category.html",
                f"{base}{category}/",
                f"{title}: {CATEGORIES[category].title.lower()} tokens",
                comparison=(comparison := compare(views, category, families)),
                spellings=comparison.spellings,
                characters=_compare_characters(views, category),
                titles_of=cache(partial(_titles, views)),  # thousands of characters ask
                **shared,
            )
        )
    return pages


def _compare_characters(views: Views, category: str) -> CharacterComparison | None:
    if category not in CHARACTER_CATEGORIES:
        return None
    shown = (view for view in views.values() if not (view.run.failure or view.model.withheld))
    tables = {view.name: view.run.characters[category] for view in shown}
    return by_character(tables, category, MOST_COLUMNS)


def _titles(views: Views, names: Sequence[str], most: int) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return Markup(", ").join(views[name].title_html for name in names[:most]) + more


def _chat_page(renderer: Renderer, beside: Views, title: str, shared: Mapping[str, Any]) -> Page:
    """The chat formats of the compared models, and of the families `beside` them."""
    views: Views = shared["views"]
    formats: dict[tuple[object, ...], WrittenChat] = {}
    without = []
    for view in (*views.values(), *beside.values()):
        if not (own := written_chat(view)):
            if view.name in views:
                without.append(view)
            continue
        opening = view.run.chat and view.run.chat.guide.habits.generation_prompt
        alone = view.name if len(views) <= _FEW_FORMATS else None
        key: tuple[object, ...] = own.prompt.text, opening, own.source, alone
        if view.name not in views:  # a family joins a model that writes the same text
            key = next((k for k, f in formats.items() if f.prompt.text == own.prompt.text), key)
        formats.setdefault(key, own._replace(views=[])).views.append(view)
    return renderer.page(
        "compare_chat.html",
        f"{shared['base']}chat/",
        f"{title}: chat formats",
        "One conversation in each model's format, and what each template supports.",
        formats=list(formats.values()),
        without=without,
        **shared,
    )


def glossary_page(renderer: Renderer, views: Views, families: Views) -> Page:
    """The concepts that the site's models use, then those that only its families have."""
    every = {**views, **families}
    rows = {v.model: [row for found in v.rows.values() for row in found] for v in every.values()}
    own: dict[tuple[str, str], list[Purpose]] = {}
    others: dict[tuple[str, str], list[Purpose]] = {}
    for purpose in by_purpose(rows):
        sections = others if views.keys().isdisjoint(purpose.cells) else own
        sections.setdefault((purpose.concept.category, purpose.concept.group), []).append(purpose)
    return renderer.page(
        "glossary.html",
        "glossary/",
        "Glossary",
        "What each kind of token is for, and what each model calls it.",
        sections=own,
        family_sections=others,
        views=every,
    )


def lineage_path(models: Sequence[Model]) -> str:
    """The path of the related models' page, which is named after the first of them."""
    return f"compare/ids/{models[0].spec.slug}/"


def lineage_page(renderer: Renderer, views: Views) -> Page:
    """The IDs on which these related models disagree."""
    models = [view.model for view in views.values()]
    return renderer.page(
        "lineage.html",
        lineage_path(models),
        f"IDs in {models[0].title} and its relatives",
        divergence=divergence(models),
        most=PAGE_ROWS // 2,
        views=views,
    )
