"""The pages of changes: since the base revision, and from a model's parent."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tokdocs.base.wording import counted
from tokdocs.changes import Change, Diff, Kind
from tokdocs.changes.differ import diff_models
from tokdocs.reports.changes import changed_lines, publishable, summary
from tokdocs.site.model_pages import Relations
from tokdocs.site.paging import PAGE_ROWS
from tokdocs.site.render import Page, Renderer
from tokdocs.site.view import View, Views

_STEPS_SHOWN = 100


def changes_page(
    renderer: Renderer, views: Views, diff: Diff, ref: str, merge_base: str | None
) -> Page:
    """What differs from the base revision."""
    context = _context(diff, diff.changes) | {"ref": ref, "merge_base": merge_base, "views": views}
    return renderer.page(
        "changes.html", "changes/", "Changes", "", verdict=summary(diff), **context
    )


def parent_page(renderer: Renderer, view: View, ties: Relations, parent: View) -> Page:
    """How a model differs from its parent."""
    diff = diff_models(parent.model, view.model, (parent.report, view.report))
    changes = [change for change in diff.changes if change.kind is not Kind.DOCS]
    # The parent is another model, so no difference from it counts as breaking.
    verdict = counted(len(changes), "difference") if changes else "No differences"
    if diff.not_comparable:
        verdict += f" found. {counted(len(diff.not_comparable), 'thing')} could not be compared"
    context = _context(diff, changes) | {"view": view, "model": view.model, "ties": ties}
    path, title = f"{view.path}parent/", f"{view.title}: differences from its parent"
    return renderer.page("parent.html", path, title, "", verdict=f"{verdict}.", **context)


def _context(diff: Diff, changes: Sequence[Change]) -> dict[str, Any]:
    return {
        "diff": replace(diff, changes=list(map(publishable, changes))),
        "lines": changed_lines,
        "most_steps": max(3, min(_STEPS_SHOWN, PAGE_ROWS // max(1, len(changes)))),
    }
