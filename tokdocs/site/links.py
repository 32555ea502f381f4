"""Links that templates write by the thousand, where a Jinja macro's call costs too much."""

from collections.abc import Mapping, Sequence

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
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return Markup(", ".join(links) + more)


def row_ids(row: Row) -> str:
    """A token's ID, or a family's range and size."""
    span = row.id_range
    if row.family is None:
        return str(span[0]) if span else "no ID"
    return f"{f'{span[0]}–{span[1]}' if span else 'no ID'} ({len(row.members):,})"
