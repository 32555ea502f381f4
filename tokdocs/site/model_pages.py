"""The pages and the data files of one model."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from tokdocs.base.packing import compact_json
from tokdocs.base.wording import counted
from tokdocs.changes import Change
from tokdocs.compare.lineage import NewTokens
from tokdocs.model import Model
from tokdocs.model.categories import CATEGORIES
from tokdocs.model.tokenizer import Token
from tokdocs.reports import versioned
from tokdocs.reports.tokens import model_record
from tokdocs.site.overview import first_answers, role_table, written_chat
from tokdocs.site.render import Page, Renderer
from tokdocs.site.row_notes import RowFlags
from tokdocs.site.view import View


class Relations(NamedTuple):
    """What a model's pages show of other models and revisions. Templates get it as `ties`."""

    parent: tuple[str, str] | None = None
    """The parent's title and address."""
    lineage: str | None = None
    """The path of the page on which related models' IDs are compared."""
    changes: tuple[Change, ...] = ()
    family: str | None = None
    """The address of its built-in family's page, if the site has those."""
    new: NewTokens = NewTokens()


def model_files(view: View) -> dict[str, bytes]:
    """tokens.json and, if the tokenizer can be run, vectors.json, by path."""
    files = {f"{view.path}tokens.json": compact_json(versioned(model_record(view.model)))}
    if view.run.vectors:
        files[f"{view.path}vectors.json"] = view.run.vectors
    return files


def overview_page(renderer: Renderer, view: View, ties: Relations, path: str) -> Page:
    """The overview, which is also the front page of a site of one model."""
    model = view.model
    return renderer.page(
        "overview.html",
        path,
        view.title,
        model.spec.description or f"The {counted(len(model.tokens), 'token')} of {model.name}.",
        roles=role_table(model.tokenizer),
        chat=written_chat(view),
        answers=first_answers(view),
        **_context(view, ties),
    )


def _context(view: View, ties: Relations) -> dict[str, Any]:
    marks = RowFlags(view, ties.changes, ties.new.texts)
    return {"view": view, "model": view.model, "ties": ties, "marks": marks}


def model_pages(renderer: Renderer, view: View, ties: Relations) -> Iterator[Page]:
    """Each category's pages, the chat format and the author's examples."""
    model, shared = view.model, _context(view, ties)
    for category in view.categories:
        in_use = _slots_in_use(model) if category == "reserved" else ()
        for number, sheet in enumerate(view.sheets_of(category), 1):
            part = f", page {number}" if number > 1 else ""
            yield renderer.page(
                "category.html",
                view.path_of(category, number),
                f"{view.title}: {CATEGORIES[category].title.lower()} tokens{part}",
                category=category,
                sheet=sheet,
                number=number,
                slots_in_use=in_use,
                characters=view.run.characters.get(category) if number == 1 else None,
                **shared,
            )
    if model.chat:
        path, title = f"{view.path}chat/", f"{view.title}: chat format"
        yield renderer.page("chat.html", path, title, answers=first_answers(view), **shared)
    if model.examples:
        title = f"{view.title}: examples"
        yield renderer.page("examples.html", f"{view.path}examples/", title, **shared)


def _slots_in_use(model: Model) -> list[Token]:
    """The tokens that a template or config refers to, and that are named like reserved ones."""
    slots = model.by_category["reserved"]
    firsts = {model.meanings[token.text].group: token.text for token in slots}
    shapes = {re.sub(r"\d+", "", text) for text in firsts.values()}
    pointed = {text for text in model.tokenizer.pointed_at.values() if text}
    used = pointed | (model.chat.used if model.chat else set())
    return [
        token
        for token in model.tokens
        if token.roles or token.text in used
        if re.sub(r"\d+", "", token.text) in shapes
        or model.meanings[token.text].category == "reserved"
    ]
