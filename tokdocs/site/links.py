"""Links that templates write by the thousand, where a Jinja macro's call costs too much."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from markupsafe import Markup

from tokdocs.layout import Row
from tokdocs.site.markup import token, token_html
from tokdocs.site.view import View


def token_link(root: str, view: View, text: str) -> Markup:
    """The token in its category's colour, linked to its row; plain if the model lacks it."""
    if text not in view.anchors:
        return token(text)
    category = view.model.meanings[text].category
    return Markup(f'<a href="{root}{view.link(text)}" class="td-{category}">{token_html(text)}</a>')


def model_links(root: str, views: Mapping[str, View], names: Sequence[str], most: int) -> Markup:
    """The first few models, linked to their overviews."""
    links = (f'<a href="{root}{views[n].url}">{views[n].title_html}</a>' for n in names[:most])
    return _joined(links, len(names) - most)


def model_ids(root: str, views: Mapping[str, View], cells: Mapping[str, Row], most: int) -> Markup:
    """The first few models that have a spelling, each linked to its row, with the ID."""
    links = (
        f'<a href="{root}{views[name].link(row.token.text)}">{views[name].title_html}</a> '
        f'<span class="td-id">{row_ids(row)}</span>'
        for name, row in islice(cells.items(), most)
    )
    return _joined(links, len(cells) - most)


def _joined(links: Iterable[str], left_out: int) -> Markup:
    return Markup(", ".join(links) + (f" and {left_out:,} more" if left_out > 0 else ""))


def row_ids(row: Row) -> str:
    """A token's ID, or a family's range and size."""
    span = row.id_range
    if row.family is None:
        return str(span[0]) if span else "no ID"
    return f"{f'{span[0]}–{span[1]}' if span else 'no ID'} ({len(row.members):,})"
