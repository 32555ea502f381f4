"""The API's results as one line and as HTML, both made of the other reports."""

from collections.abc import Iterable

from markdown_it import MarkdownIt

from tokdocs.base.token_text import printable, quoted
from tokdocs.base.wording import counted, pieces_with_ids
from tokdocs.changes import Diff
from tokdocs.checks import Report
from tokdocs.model import Model
from tokdocs.reports.changes import diff_markdown, summary
from tokdocs.reports.findings import tally
from tokdocs.reports.markdown import cell_code, model_markdown, prose, table_lines
from tokdocs.reports.table import token_count
from tokdocs.run.engine import Encoding

_MAX_ROWS = 300


def headline(result: object) -> str:
    """The result in one short line."""
    if isinstance(result, Model):
        return f"{printable(result.name)}, {token_count(result)}"
    if isinstance(result, Report):
        return f"{tally(list(result.findings))} in {result.coverage}"
    if isinstance(result, Diff):
        return summary(result).removesuffix(".")
    assert isinstance(result, Encoding)
    return pieces_with_ids(result.pieces, result.ids)


def as_html(result: object) -> str:
    """The result's table. It is made as Markdown, in which token text is already safe."""
    if isinstance(result, Diff):
        text = diff_markdown(result)
    else:
        lines = _lines(result)
        text = "".join(lines[: _MAX_ROWS + 2])
        if len(lines) > _MAX_ROWS + 2:
            text += f"\nThe table leaves out {counted(len(lines) - _MAX_ROWS - 2, 'more row')}."
        is_encoding = isinstance(result, Encoding)
        title = counted(len(lines) - 2, "token") if is_encoding else headline(result)
        text = f"{prose(title)}\n\n{text if len(lines) > 2 else ''}"
    return str(MarkdownIt().enable("table").render(text))


def _lines(result: object) -> list[str]:
    if isinstance(result, Model):
        return model_markdown(result).splitlines(keepends=True)
    if isinstance(result, Report):
        rows = ((f.severity, f.rule, f.place, f.message, f.fix) for f in result.findings)
        titles = "Level", "Check", "Place", "Finding", "Fix"
        return table_lines(titles, (map(prose, row) for row in rows))
    assert isinstance(result, Encoding)
    columns: dict[str, Iterable[str]] = {
        "ID": map(str, result.ids),
        "Piece": (cell_code(quoted(piece)) for piece in result.pieces),
        "Entry": (cell_code(quoted(entry)) for entry in result.entries),
    }
    if result.mask:
        columns["Trained on"] = ("yes" if is_trained else "" for is_trained in result.mask)
    return table_lines(list(columns), zip(*columns.values(), strict=True))
