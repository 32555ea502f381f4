"""The site's navigation. Every page repeats it, so it lists less as the site grows."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from tokdocs.base.packing import compact_json
from tokdocs.model.categories import CATEGORIES
from tokdocs.site.view import Views

LOOK_UP = {
    "find/": "Find a token",
    "inspect/": "Playground",
    "vocabulary/": "Vocabulary",
    "glossary/": "Glossary",
}
"""The titles of the pages that share a row of tabs, by path."""

_MODEL_PAGES = ("", *(f"{name}/" for name in (*CATEGORIES, "chat", "examples", "parent")))
_MOST_LISTED = 40


class MenuItem(NamedTuple):
    """A link to the first of `paths`, or a section if it has children."""

    title: str
    paths: Sequence[str] = ()
    """It is highlighted on the pages at or below these, unless another item is more specific."""
    children: Sequence["MenuItem"] = ()


def menu(titles: Mapping[str, str]) -> list[MenuItem]:
    """The navigation of a site whose pages have these titles, by path."""
    found = [path for path in titles if path.startswith("models/") and path.count("/") == 2]
    models = [MenuItem(titles[path], [path]) for path in found]
    if len(models) == 1:
        first = MenuItem(models[0].title, [*found, "models/"])
    elif 0 < len(models) <= _MOST_LISTED:
        first = MenuItem("Models", children=[MenuItem("All models", ["models/"]), *models])
    else:
        first = MenuItem("Models", ["models/"])
    entries = [
        first,
        MenuItem("Compare", ["compare/"]),
        MenuItem("Playground", ["inspect/"]),
        MenuItem("Look up", [path for path in LOOK_UP if path != "inspect/"]),
        MenuItem("Checks", ["checks/"]),
        MenuItem("Changes", ["changes/"]),
    ]
    return [entry for entry in entries if entry.children or entry.paths[0] in titles]


def models_file(views: Views, paths: Container[str]) -> bytes:
    """Which pages each model has, for the script that leads from one model to another."""
    models = [
        {
            "name": view.name,
            "title": view.title,
            "url": view.url,
            "pages": [path for path in _MODEL_PAGES if view.path + path in paths],
        }
        for view in views.values()
    ]
    return compact_json({"models": models})
