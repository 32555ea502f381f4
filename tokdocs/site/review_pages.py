"""The pages for a reviewer: findings, the checks' own pages, and changes."""

from collections.abc import Iterator, Mapping
from typing import Any

from tokdocs.changes import Diff
from tokdocs.checks import CHECKS, SEVERITIES
from tokdocs.reports.changes import changed_lines, summary
from tokdocs.reports.findings import tally
from tokdocs.site.model_pages import Ties
from tokdocs.site.paging import PAGE_ROWS
from tokdocs.site.render import Page, Renderer
from tokdocs.site.view import View

_STEPS_SHOWN = 100


def check_pages(renderer: Renderer, views: Mapping[str, View]) -> Iterator[Page]:
    """All models' findings, worst first, and a page for each check."""
    found = [(view, finding) for view in views.values() for finding in view.report.findings]
    found.sort(key=lambda item: SEVERITIES.index(item[1].severity))
    yield renderer.page(
        "checks.html",
        "checks/",
        "Checks",
        "Faults that are visible in the models' token files.",
        findings=found[:PAGE_ROWS],
        left_out=max(0, len(found) - PAGE_ROWS),
        tally=tally([finding for _, finding in found]),
        views=views,
        checks=dict(sorted(CHECKS.items())),
    )
    for name, check in CHECKS.items():
        summary_text = f"{name}: {check.finds.replace('`', '')}"
        yield renderer.page(
            "check.html", f"checks/{name}/", check.title.replace("`", ""), summary_text, check=check
        )


def changes_page(renderer: Renderer, views: Mapping[str, View], diff: Diff, ref: str) -> Page:
    """What differs from the base revision."""
    return renderer.page(
        "changes.html",
        "changes/",
        "Changes",
        by_model=diff.by_model,
        ref=ref,
        views=views,
        **_diff(diff),
    )


def parent_page(renderer: Renderer, view: View, ties: Ties, diff: Diff) -> Page:
    """How a model differs from its parent."""
    title = f"{view.title}: differences from its parent"
    return renderer.page(
        "parent.html",
        f"{view.path}parent/",
        title,
        view=view,
        model=view.model,
        ties=ties,
        **_diff(diff),
    )


def _diff(diff: Diff) -> dict[str, Any]:
    steps = max(3, min(_STEPS_SHOWN, PAGE_ROWS // max(1, len(diff.changes))))
    return {"diff": diff, "verdict": summary(diff), "lines": changed_lines, "most_steps": steps}
