"""The top of the site. Every page repeats the navigation, so it never grows: tabs lead on."""

from collections.abc import Collection
from typing import NamedTuple

LOOK_UP = {
    "find/": "Find a token",
    "inspect/": "Inspect a prompt",
    "vocabulary/": "Vocabulary",
    "glossary/": "Glossary",
}
"""The titles of the pages that share a row of tabs, by path."""


class Item(NamedTuple):
    """A link of the navigation."""

    title: str
    paths: tuple[str, ...]
    """It leads to the first, and stands for every page at or below any of them."""


_ITEMS = (
    Item("Models", ("models/",)),
    Item("Compare", ("compare/",)),
    Item("Look up", tuple(LOOK_UP)),
    Item("Checks", ("checks/",)),
    Item("Changes", ("changes/",)),
)


def menu(paths: Collection[str]) -> list[Item]:
    """The links of a site that has these pages."""
    return [item for item in _ITEMS if item.paths[0] in paths]
