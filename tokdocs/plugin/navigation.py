"""Adds tokdocs' pages to a site's navigation."""

from collections.abc import Iterable, Iterator, Mapping
from typing import cast

from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page

from tokdocs.site.markup import safe_title
from tokdocs.site.menu import Item


def titles_in(nav: object) -> Iterator[tuple[str, str]]:
    """Source paths with their titles in the user's `nav`, which MkDocs gives only its own pages."""
    if isinstance(nav, list):
        for item in nav:
            yield from titles_in(item)
    elif isinstance(nav, dict):
        for title, target in nav.items():
            yield from [(target, str(title))] if isinstance(target, str) else titles_in(target)


def extend(navigation: Navigation, menu: Iterable[Item], pages: Mapping[str, Page]) -> None:
    """Append tokdocs' sections, unless the user's `nav` places any of its pages itself."""
    placed = {id(page) for page in navigation.pages}
    if any(id(page) in placed for path, page in pages.items() if path):
        return
    for item in menu:
        listed = [pages[path] for path in item.listed]
        for page, title in zip(listed, item.listed.values(), strict=True):
            page.title = safe_title(title if len(listed) > 1 else item.title)
        entry = Section(item.title, [*listed]) if len(listed) > 1 else listed[0]
        for path, page in pages.items():
            if page is not entry and path.startswith((*item.listed, *item.tabs)):
                page.parent = cast(Section, entry)  # which themes then show as the current one
        navigation.items.append(entry)
        navigation.pages += listed
