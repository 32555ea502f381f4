"""The top of the site. Every page repeats the navigation, so the rest is reached through tabs."""

from collections.abc import Mapping
from typing import NamedTuple

from tokdocs.site.view import View

_MOST_MODELS = 12

LOOK_UP = {
    "find/": "Find a token",
    "inspect/": "Inspect a prompt",
    "vocabulary/": "Vocabulary",
    "glossary/": "Glossary",
}
"""The titles of the pages that share a row of tabs, by path."""


class Item(NamedTuple):
    """An entry of the navigation: a section, or a link if it lists one page."""

    title: str
    listed: Mapping[str, str]
    """Titles by path."""
    tabs: tuple[str, ...] = ()
    """Other pages that belong to it, as do all pages below a listed one."""


def menu(views: Mapping[str, View], sets: Mapping[str, str], *, has_changes: bool) -> list[Item]:
    """`sets` has the named comparisons' paths by title."""
    models = views.values() if len(views) <= _MOST_MODELS else ()
    items = [
        Item("Models", {"models/": "All models"} | {view.path: view.title for view in models}),
        Item("Compare", {"compare/": "Overview"} | {path: title for title, path in sets.items()}),
        Item("Look up", {"find/": LOOK_UP["find/"]}, tuple(LOOK_UP)),
        Item("Checks", {"checks/": "Checks"}),
    ]
    return [*items, Item("Changes", {"changes/": "Changes"})] if has_changes else items
