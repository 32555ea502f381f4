"""One model as the site lays it out: which page each token is on, and how to link to it."""

from collections.abc import Callable, Mapping
from functools import cached_property
from urllib.parse import urlencode

from tokdocs.base.token_text import printable
from tokdocs.checks import Report
from tokdocs.checks.analysis.conversations import RULES
from tokdocs.compare.tables import Purpose, Rows, undeclared_markers
from tokdocs.model import Model
from tokdocs.model.categories import CATEGORIES
from tokdocs.model.rows import Row, category_groups
from tokdocs.model.spec import Withheld
from tokdocs.model.tokenizer import Token
from tokdocs.project.families import PREFIX
from tokdocs.site.markup import anchor, exact
from tokdocs.site.paging import Sheet, paginate
from tokdocs.site.runs import TokenizerRun

FAMILIES = "glossary/families/"

_WHY_WITHHELD = {
    Withheld.AUTHOR: "its author chose to withhold them",
    Withheld.PRIVATE: "its repository on the Hub is private",
    Withheld.GATED: "its repository on the Hub is gated",
    Withheld.UNKNOWN: "the Hub did not confirm that its repository is public",
}

_CHAT_CHECKS = {*RULES, "template-marker-not-a-token"}


class View:
    """A model, its findings and its addresses."""

    has_page = True
    built_in = False
    """Whether it is a family of the catalogue, rather than one of the site's models."""

    def __init__(
        self, model: Model, report: Report, run: TokenizerRun, address: Callable[[str], str]
    ) -> None:
        self.model = model
        self.report = report
        self.chat_findings = [found for found in report.findings if found.rule in _CHAT_CHECKS]
        self.run = run
        self.name = model.name
        self.title = model.title
        self.title_html = exact(printable(model.title))
        self.is_complete = model.tokenizer.coverage.is_complete
        """Whether the files list every token, so that one that they lack is absent."""
        self.path = f"models/{model.spec.slug}/"
        self.address = address
        self.url = address(self.path)
        self.counts = {category: len(tokens) for category, tokens in model.by_category.items()}
        """The number of added tokens in each category that has any."""
        self.categories = [c for c in CATEGORIES if c in self.counts or c in run.characters]
        """Those that have a page."""
        self.groups = {category: category_groups(model, category) for category in self.counts}

    @property
    def why_withheld(self) -> str | None:
        """The sentence that pages and scripts show in place of what is not published."""
        if not self.model.withheld:
            return None
        return (
            "This model's vocabulary, tokenizer and template source are not published, "
            f"because {_WHY_WITHHELD[self.model.withheld]}."
        )

    @property
    def size(self) -> str | None:
        """The size of the vocabulary, or else of the embedding table, as comparisons show it."""
        tokenizer = self.model.tokenizer
        if tokenizer.vocab_size:
            return f"{'' if self.is_complete else 'at least '}{tokenizer.vocab_size:,}"
        return f"{table.size:,} embeddings" if (table := tokenizer.embedding_size) else None

    @cached_property
    def sheets(self) -> dict[str, list[Sheet]]:
        """The rows of each page, by category."""
        return {category: paginate(groups) for category, groups in self.groups.items()}

    @cached_property
    def anchors(self) -> dict[str, str]:
        """The anchor of each token's row, by its text."""
        return {token.text: anchor(token.text) for token in self.model.tokens}

    @cached_property
    def page_urls(self) -> dict[str, str]:
        """The address of the page that each token is on, by its text."""
        urls: dict[str, str] = {}
        for category, sheets in self.sheets.items():
            for number, sheet in enumerate(sheets, 1):
                texts = [t.text for entries in sheet.values() for e in entries for t in e.shown]
                urls.update(dict.fromkeys(texts, self.address(self.path_of(category, number))))
        return urls

    def path_of(self, category: str, number: int = 1) -> str:
        """The path of one of a category's pages."""
        return f"{self.path}{category}/{f'{number}/' if number > 1 else ''}"

    def sheets_of(self, category: str) -> list[Sheet]:
        """The rows of each of a category's pages. One with only the vocabulary has no rows."""
        return self.sheets.get(category, [{}])

    def link(self, text: str) -> str:
        """The address of a token's row."""
        return f"{self.page_urls[text]}#{self.anchors[text]}"

    @cached_property
    def rows(self) -> dict[str, list[Row]]:
        """Each category's rows, without the groups."""
        return {
            category: [row for rows in groups.values() for row in rows]
            for category, groups in self.groups.items()
        }

    @property
    def template_writes_bos(self) -> bool:
        """Whether the chat template starts a prompt with the BOS token."""
        bos = self.model.tokenizer.role_texts.get("bos")
        first = next(iter(self.run.chat.samples.values()), None) if self.run.chat else None
        return bool(bos and first and first.text.startswith(bos))

    def concepts_in(self, category: str) -> set[str]:
        """The IDs of the concepts that the category's tokens serve."""
        meanings = (self.model.meanings[row.token.text] for row in self.rows.get(category, ()))
        return {meaning.concept.id for meaning in meanings if meaning.concept}

    @cached_property
    def main_rows(self) -> list[Row]:
        """A few control tokens whose purpose is known: stop tokens, then the chat template's."""
        model = self.model
        used = model.chat.used if model.chat else ()
        rows = (r for r in self.rows.get("control", ()) if model.meanings[r.token.text].concept)
        return sorted(
            rows, key=lambda r: (r.token.text not in self.stop_tokens, r.token.text not in used)
        )[:6]

    @cached_property
    def words(self) -> str:
        """Its name and its title, between tabs, for a table's filter."""
        plain = self.name.removeprefix(PREFIX), self.title
        return "\t".join(map(printable, dict.fromkeys(plain)))

    @cached_property
    def stop_tokens(self) -> dict[str, Token]:
        """Those of the stop tokens that have a row, by text."""
        tokenizer = self.model.tokenizer
        tokens = (tokenizer.by_text.get(stop.text or "") for stop in tokenizer.stops.tokens)
        return {token.text: token for token in tokens if token and tokenizer.stops.includes(token)}

    @cached_property
    def undeclared(self) -> dict[str, str | None]:
        """The markers that only the chat template holds, each with its concept's ID, if known."""
        return undeclared_markers(self.model)

    def undeclared_for(self, purpose: Purpose) -> list[str]:
        """The undeclared markers that are named for the purpose, or spelt like a token for it."""
        if not self.undeclared:
            return []
        spelt = {row.label for rows in purpose.cells.values() for row in rows}
        found = self.undeclared.items()
        return [text for text, concept in found if concept == purpose.concept.id or text in spelt]


class FamilyView(View):
    """A built-in family. All its tokens are on one page, where a series is a single row."""

    built_in = True

    def __init__(self, model: Model, address: Callable[[str], str], has_page: bool) -> None:
        run = TokenizerRun("The catalogue holds a family's tokens, but not its vocabulary.")
        super().__init__(model, Report((), (), {}), run, address)
        assert model.kinship
        self.family = model.kinship.family
        self.has_page = has_page
        """Without a page, links lead to the picker and the finder, which know every family."""
        self.path = f"{FAMILIES}{self.family.name}/"
        picker = f"{address('compare/pick/')}?{urlencode({'model': self.name})}"
        self.url = address(self.path) if has_page else picker

    def path_of(self, category: str, number: int = 1) -> str:
        """The path of the family's page, which holds every category."""
        return self.path

    @cached_property
    def anchors(self) -> dict[str, str]:
        """The anchor of each token's row, by its text."""
        heads = ((row, anchor(row.token.text)) for rows in self.rows.values() for row in rows)
        return {token.text: head for row, head in heads for token in row.members}

    @cached_property
    def page_urls(self) -> dict[str, str]:
        """The address of the family's page, by the text of each token."""
        return dict.fromkeys(self.model.meanings, self.url)

    def link(self, text: str) -> str:
        """The address of a token's row, or of its result in the finder."""
        if self.has_page:
            return super().link(text)
        return f"{self.address('find/')}?{urlencode({'token': text, 'model': self.name})}"


Views = Mapping[str, View]
"""By name."""


def categories_in(views: Views) -> list[str]:
    """The categories that any of these models has a page for, in their usual order."""
    return [name for name in CATEGORIES if any(name in view.categories for view in views.values())]


def rows_in(views: Views, category: str) -> Rows:
    """Each model's rows of one category."""
    return {view.model: view.rows.get(category, ()) for view in views.values()}
