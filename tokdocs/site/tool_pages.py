"""The pages that a script fills."""

from collections.abc import Iterator

from tokdocs.site.menu import LOOK_UP
from tokdocs.site.render import Page, Renderer

_TOOLS = {
    "find/": ("td-finder", "Search every model's tokens by text, ID or purpose."),
    "inspect/": ("td-inspector", "See which markers in a prompt are real tokens."),
    "vocabulary/": ("td-vocabulary", "Search a full vocabulary, or read a list of IDs."),
    "compare/pick/": ("td-picker", "Compare any models by purpose."),
}
_TITLES = LOOK_UP | {"compare/pick/": "Pick models"}


def tool_pages(renderer: Renderer) -> Iterator[Page]:
    """The finder, the inspector, the vocabulary explorer and the picker."""
    for path, (element, summary) in _TOOLS.items():
        yield renderer.page("tool.html", path, _TITLES[path], summary, element=element, here=path)
