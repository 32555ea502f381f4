"""Adds tokdocs' pages to a site's navigation."""

from collections.abc import Iterator, Mapping
from typing import cast

from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page

from tokdocs.site.menu import MENU


def titles_in(nav: object) -> Iterator[tuple[str, str]]:
    """Source paths with their titles in the user's `nav`, which MkDocs gives only its own pages."""
    if isinstance(nav, list):
        for item in nav:
            yield from titles_in(item)
    elif isinstance(nav, dict):
        for title, target in nav.items():
            yield from [(target, str(title))] if isinstance(target, str) else titles_in(target)


def extend(navigation: Navigation, pages: Mapping[str, Page]) -> None:
    """Append tokdocs' links, unless the user's `nav` places any of its pages itself."""
    placed = {id(page) for page in navigation.pages}
    if any(id(page) in placed for path, page in pages.items() if path):
        return
    for title, paths in MENU.items():
        if (listed := pages.get(paths[0])) is None:
            continue
        listed.title = title
        for path, page in pages.items():
            if page is not listed and path.startswith(paths):
                page.parent = cast(Section, listed)  # so that the theme's tab stays lit
        navigation.items.append(listed)
        navigation.pages.append(listed)
