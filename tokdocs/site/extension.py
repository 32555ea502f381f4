"""The Markdown extension that resolves references under Zensical, from an export's answers."""

import json
import logging
import sys
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote

from markdown import Extension, Markdown  # type: ignore[import-untyped]
from markdown.postprocessors import Postprocessor  # type: ignore[import-untyped]
from markdown.preprocessors import Preprocessor  # type: ignore[import-untyped]

from tokdocs.base.token_text import printable
from tokdocs.site.export_pages import ANSWERS, ROOT
from tokdocs.site.references import BrokenReferenceError, Reference, resolve
from tokdocs.site.render import SCRIPT

log = logging.getLogger("tokdocs")

_CONTEXT = "rendering_context"  # where Zensical tells extensions which page is being rendered


class ExportedReferences(Extension):  # type: ignore[misc]
    """It does nothing under MkDocs, where the plugin resolves references."""

    def extendMarkdown(self, md: Markdown) -> None:
        """References are resolved last, when raw HTML is back in the page."""
        md.preprocessors.register(_Banner(md), "tokdocs", 22)  # before raw HTML is put aside
        md.postprocessors.register(_Resolver(md), "tokdocs", 0)


class _Banner(Preprocessor):  # type: ignore[misc]
    def run(self, lines: list[str]) -> list[str]:
        # An exported page has its banner, and looking for exports from each would be quadratic.
        is_exported = any(line.endswith(f'{SCRIPT}"></script>') for line in lines)
        if _CONTEXT not in self.md.preprocessors or is_exported:
            return lines
        banner = _Page(self.md.preprocessors[_CONTEXT]).banner()
        return [self.md.htmlStash.store(banner), "", *lines] if banner else lines


class _Resolver(Postprocessor):  # type: ignore[misc]
    def run(self, text: str) -> str:
        if _CONTEXT not in self.md.preprocessors:
            return text
        context: Any = self.md.preprocessors[_CONTEXT]
        page = _Page(context)
        mistakes: list[str] = []
        text = resolve(text, page.answer, mistakes.append)
        for cause in mistakes:
            log.warning("warning: %s", printable(f"{context.page.path}: {cause}"))
        # Zensical does not count an extension's warnings, nor tell it of the option.
        if mistakes and (context.config.get("strict") or {"--strict", "-s"} & set(sys.argv)):
            raise BrokenReferenceError(f"{context.page.path} has a broken reference.")
        return text + "".join(page.assets)


class _Page:
    def __init__(self, context: Any) -> None:
        self._docs = Path(context.config["root_dir"], context.config["docs_dir"])
        self._path, self._url = context.page.path, context.page.url
        self.assets: dict[str, None] = {}
        """The tags that load what the page's embeds need."""

    def banner(self) -> str:
        """The line above a preview's pages, with its stylesheet."""
        found = (self._placed(export, export.get("banner", "")) for export in self._exports)
        return next(filter(None, found), "") + "".join(self.assets)

    def answer(self, reference: Reference) -> str:
        mistake = "this reference was added after the last `tokdocs export`. Run that again."
        for export in self._exports:
            for one in export["answers"]:
                if (one["scheme"], one["target"], one["text"]) == reference:
                    if "html" in one:
                        return self._placed(export, one["html"])
                    mistake = one["mistake"]
        raise BrokenReferenceError(mistake)

    @cached_property
    def _exports(self) -> list[dict[str, Any]]:
        """The answers of every export in the docs folder, each with its `folder`."""
        files = sorted(self._docs.rglob(ANSWERS))
        return [json.loads(file.read_bytes()) | {"folder": file.parent} for file in files]

    def _placed(self, export: dict[str, Any], html: str) -> str:
        """Zensical turns `href` and `src` from paths into addresses, but not a form's `action`."""
        folder = "".join(f"{quote(p)}/" for p in export["folder"].relative_to(self._docs).parts)
        from_source, from_address = (
            "../" * at.count("/") + folder for at in (self._path, self._url)
        )
        if html.startswith("<"):  # not only an address
            self.assets[export["assets"].replace(ROOT, from_source)] = None
        return html.replace(f'action="{ROOT}', f'action="{from_address}').replace(ROOT, from_source)
