"""What each reference in an author's page stands for: an address, or a part of the reference."""

import re
from collections.abc import Callable, Collection
from functools import partial
from urllib.parse import parse_qsl, unquote

from tokdocs.base.errors import suggestion
from tokdocs.base.token_text import quoted
from tokdocs.base.wording import listed
from tokdocs.model.categories import CATEGORIES
from tokdocs.project.settings import Settings
from tokdocs.reports.changes import summary
from tokdocs.site import Site
from tokdocs.site.comparison import Comparison, compare
from tokdocs.site.markup import slug
from tokdocs.site.references import BrokenReferenceError, Reference, resolve
from tokdocs.site.row_notes import RowFlags
from tokdocs.site.view import View, Views


def answer(site: Site, root: str, reference: Reference) -> str:
    """The address or HTML. `root` leads from the author's page to tokdocs' pages."""
    scheme, target, text = reference
    render = partial(site.renderer.fragment, "embed.html", root, scheme=scheme)
    if scheme in ("find", "models"):
        if target:
            raise BrokenReferenceError(f"nothing may follow `{scheme}:`.")
        return render(views=site.views)
    if scheme == "compare":
        comparison = _comparison(site, target) if target else site.glance
        return render(comparison=comparison, is_short=not target, views=site.views)
    view, rest = _model_in(site.views, unquote(target))
    if scheme == "token":
        return root + view.link(_token(view, text if rest is None else rest))
    if scheme == "tokens":
        return render(**_table(view, rest or ""))
    if scheme == "example":
        name = _one_of(view.run.prompts, rest or "", f"{view.name} has no example")
        return render(view=view, model=view.model, name=name)
    if rest:
        raise BrokenReferenceError("nothing may follow the model's name.")
    return render(view=view, model=view.model)


def _one_of(known: Collection[str], name: str, missing: str) -> str:
    if name not in known:
        choice = f" There are {listed(map(quoted, known), 12)}." if known else ""
        raise BrokenReferenceError(f"{missing} {quoted(name)}.{suggestion(name, known) or choice}")
    return name


def _model_in(views: Views, target: str) -> tuple[View, str | None]:
    """The model that the target starts with, whose name may hold slashes, and what follows it."""
    if target in views:
        return views[target], None
    heads = [target[:at] for at, char in enumerate(target) if char == "/"]
    name = next((head for head in reversed(heads) if head in views), None)
    if name is None and "?" in target:
        raise BrokenReferenceError("only `compare:` takes a `?`. Name the model after the colon.")
    name = _one_of(views, name or target.partition("/")[0], "there is no model")
    return views[name], target[len(name) + 1 :]


def _token(view: View, text: str) -> str:
    for spelling in (text, text.replace("\\|", "|")):  # as a Markdown table needs it written
        if spelling in view.anchors:
            return spelling
    scope = "" if view.is_complete else "in these files, "
    cause = f"{scope}{view.name} has no token {quoted(text)}."
    raise BrokenReferenceError(cause + suggestion(text, view.anchors))


def _table(view: View, path: str) -> dict[str, object]:
    """The context for `CATEGORY`, `GROUP` or `CATEGORY/GROUP`."""
    category, _, group = path.partition("/")
    if category not in CATEGORIES:
        category, group = "", path
    elif category not in view.sheets:
        raise BrokenReferenceError(f"{view.name} has no {category} tokens among its added ones.")
    if group or not category:
        categories = [category] if category else view.groups
        category_of = {name: found for found in categories for name in view.groups[found]}
        if group not in category_of:
            group = next((name for name in category_of if slug(name) == group), group)
        known = [*category_of] if category else [*view.groups, *category_of]
        category = category_of[_one_of(known, group, f"{view.name} has no category or group")]
    sheets = [
        (number, {group: sheet[group]} if group else sheet)
        for number, sheet in enumerate(view.sheets[category], 1)
        if not group or group in sheet
    ]
    return {
        "view": view,
        "model": view.model,
        "category": category,
        "sheet": sheets[0][1],
        "more": view.path_of(category, sheets[1][0]) if len(sheets) > 1 else None,
        "marks": RowFlags(view),
    }


def _comparison(site: Site, target: str) -> Comparison:
    category, _, query = target.partition("?")
    _one_of(CATEGORIES, category, "there is no category")
    known, named = site.known, {}
    for key, value in parse_qsl(query.replace("+", "%2B"), keep_blank_values=True):
        _one_of(["models"], key, "there is no parameter")
        for name in value.split(","):
            view = known[_one_of(known, name.strip(), "there is no model")]
            named[view.name] = view
    views = named or site.views
    if not any(category in view.counts for view in views.values()):
        raise BrokenReferenceError(f"none of these models has added {category} tokens.")
    return compare(views, category, None if named else site.families)


def with_token_links(site: Site, root: str, html: str, warn: Callable[[str], None]) -> str:
    """The HTML with the references in `details` resolved. They need the whole site."""

    def resolved(link: re.Match[str]) -> str:
        if link[1] == "token":
            return resolve(link[0], partial(answer, site, root), warn)
        warn(f"`details` can link to a token, but cannot embed `{link[1]}:`.")
        return link[2]

    return re.sub(r'<a href="(\w+):[^"]*" data-reference[^>]*>(.*?)</a>', resolved, html)


def preview_banner(site: Site, root: str, settings: Settings) -> str:
    """The banner above every page of a pull request's preview. Other builds have none."""
    if site.diff is None or (number := settings.pull_request) is None:
        return ""
    context = {"verdict": summary(site.diff), "is_breaking": bool(site.diff.breaking)}
    return site.renderer.fragment("preview.html", root, pull_request=number, **context)
