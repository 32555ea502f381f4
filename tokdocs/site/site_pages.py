"""The pages that belong to no model: the findings, the checks, the families and the tools."""

from collections.abc import Collection

from tokdocs.checks import CHECKS, SEVERITIES
from tokdocs.checks.ignores import FORMER_NAMES
from tokdocs.reports.findings import tally
from tokdocs.site.menu import LOOK_UP
from tokdocs.site.paging import PAGE_ROWS
from tokdocs.site.render import Page, Renderer
from tokdocs.site.view import FAMILIES, View, Views

_TOOLS = {
    "find/": ("td-finder", "Search every model's tokens by text, ID, role or purpose."),
    "inspect/": ("td-playground", "Tokenise a text or a conversation with each model's tokenizer."),
    "vocabulary/": (
        "td-vocabulary",
        "Search a full vocabulary, or paste IDs from a log to read them.",
    ),
    "compare/pick/": ("td-picker", "Compare the tokens of any models and built-in families."),
}
_TITLES = LOOK_UP | {"compare/pick/": "Pick models"}


def tool_pages(renderer: Renderer) -> list[Page]:
    """The finder, the playground, the vocabulary explorer and the picker."""
    return [
        renderer.page("tool.html", path, _TITLES[path], summary, element=element, here=path)
        for path, (element, summary) in _TOOLS.items()
    ]


def findings_page(renderer: Renderer, views: Views, with_page: Collection[str]) -> Page:
    """All models' findings, worst first."""
    found = [(view, finding) for view in views.values() for finding in view.report.findings]
    found.sort(key=lambda item: SEVERITIES.index(item[1].severity))
    return renderer.page(
        "checks.html",
        "checks/",
        "Checks",
        "Faults that are visible in the models' token files.",
        findings=found[:PAGE_ROWS],
        left_out=max(0, len(found) - PAGE_ROWS),
        tally=tally([finding for _, finding in found]),
        views=views,
        checks=dict(sorted(CHECKS.items())),
        with_page=with_page,
    )


def check_page(renderer: Renderer, name: str) -> Page:
    """The page of the check with this name, or of the one that replaced it."""
    check = CHECKS[FORMER_NAMES[name][0] if name in FORMER_NAMES else name]
    title, summary = check.title.replace("`", ""), f"{name}: {check.finds.replace('`', '')}"
    return renderer.page("check.html", f"checks/{name}/", title, summary, check=check)


def families_page(renderer: Renderer, families: Views) -> Page:
    """The list of families."""
    summary = "Well-known models' tokens, as their makers describe them."
    return renderer.page("families.html", FAMILIES, "Built-in families", summary, views=families)


def family_page(renderer: Renderer, view: View) -> Page:
    """One family's tokens."""
    title = f"{view.title} (built-in)"
    return renderer.page("family.html", view.path, title, view=view, model=view.model)
