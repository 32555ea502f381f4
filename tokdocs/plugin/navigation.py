"""Adds tokdocs' pages to a site's navigation."""

from collections.abc import Iterator, Mapping

from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page

from tokdocs.site import Nav
from tokdocs.site.markup import safe_title


def titles_in(nav: object) -> Iterator[tuple[str, str]]:
    """Source paths with their titles in the user's `nav`, which MkDocs gives only its own pages."""
    if isinstance(nav, list):
        for item in nav:
            yield from titles_in(item)
    elif isinstance(nav, dict):
        for title, target in nav.items():
            yield from [(target, str(title))] if isinstance(target, str) else titles_in(target)


def extend(navigation: Navigation, wanted: Nav, pages: Mapping[str, Page]) -> None:
    """Append tokdocs' sections, unless the user's `nav` places any of its pages itself."""
    placed = {id(page) for page in navigation.pages}
    if any(id(page) in placed for path, page in pages.items() if path):
        return
    for title, target in wanted.items():
        titles = {target: title} if isinstance(target, str) else target
        children: list[StructureItem] = []
        for path, name in titles.items():
            pages[path].title = safe_title(name)
            children.append(pages[path])
            navigation.pages.append(pages[path])
        if isinstance(target, str):
            navigation.items += children
        else:
            section = Section(title, children)
            # Unlisted pages below a listed one belong to the section too, which then stays open.
            for path, page in pages.items():
                if path.startswith(tuple(titles)):
                    page.parent = section
            navigation.items.append(section)
