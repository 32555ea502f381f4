"""A documented model: its merged tokenizer, what each token means, and its chat format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from tokdocs.base.display import Displayed
from tokdocs.base.errors import Problem
from tokdocs.base.token_text import printable
from tokdocs.model.categories import CATEGORIES
from tokdocs.model.claims import SourceFile, Template
from tokdocs.model.family import Kinship
from tokdocs.model.shipped import Shipped
from tokdocs.model.spec import Spec, Withheld
from tokdocs.model.tokenizer import Gap, Token, Tokenizer

if TYPE_CHECKING:
    from tokdocs.meaning.lexicon import Lexicon

Evidence = Literal["author", "maker", "role", "template", "name", "neighbours", "unicode", "none"]
Basis = Literal["author", "maker", "files", "inferred"]
Side = Literal["start", "end"]

_BASIS_OF: Mapping[Evidence, Basis] = {
    "author": "author",
    "maker": "maker",
    "role": "files",
    "unicode": "files",
}


class Concept(NamedTuple):
    """What a token is for, whatever its spelling."""

    id: str
    label: str
    description: str
    category: str
    group: str
    order: float = float("inf")
    """Its place among concepts in a table."""
    pair_label: str | None = None
    """What an opener and its closer are called together."""
    pair_description: str | None = None
    """What the two do together, if that differs from the opener's description."""


class Meaning(NamedTuple):
    """What tokdocs says about a token, and on what evidence."""

    category: str
    group: str
    concept: Concept | None
    description: str | None
    evidence: Evidence
    """What the description rests on."""
    reason: str
    """Why the token is in its category, as a sentence."""
    status: str | None = None
    source: str | None = None
    """The address of the maker's page that the description follows."""
    variant: str | None = None
    """What the name adds to the concept, such as a language, a format or a level."""
    details: str | None = None
    """The author's Markdown."""
    follows_partner: bool = False
    """Whether it only mirrors the author's note on the token's opener or closer."""

    @property
    def basis(self) -> Basis | None:
        """Who vouches for the description, if there is one."""
        return _BASIS_OF.get(self.evidence, "inferred") if self.description else None

    @property
    def inferred(self) -> bool:
        """Whether the description is tokdocs' reading rather than a statement of the files."""
        return self.basis == "inferred"


class Pairing(NamedTuple):
    """A token opens or closes a span; `partner` is its other half, if the model has one."""

    side: Side
    partner: str | None


class Series(NamedTuple):
    """A numbered run of tokens with one meaning."""

    pattern: str
    """The spelling with `N`, `M`... for the numbers."""
    members: tuple[Token, ...]
    """In order of their numbers."""
    holes: tuple[tuple[int, int], ...]
    """Inclusive ranges of the whole numbers missing from the run."""
    descending: bool
    """Whether IDs fall as the numbers rise."""


class TemplateFailure(NamedTuple):
    """Why a template gives no prompt."""

    kind: Literal["syntax", "refusal", "error", "limit", "bad request"]
    """`refusal` is its own `raise_exception`. A `bad request` does not reach the template."""
    message: str
    line: int | None = None
    undefined: str | None = None
    """The variable that it needs and does not get."""

    def __str__(self) -> str:
        if self.kind == "refusal":
            return f"it raises: {self.message}"
        return f"line {self.line}: {self.message}" if self.line else self.message

    @property
    def reason(self) -> str:
        """The same in printable characters, to end a sentence."""
        return printable(str(self)).rstrip(".")


class Example(NamedTuple):
    """A sample input and the prompt that a chat template makes of it."""

    name: str
    """`conversation`, `prompt`, `tools`, `reasoning` or `image`."""
    template: str
    """The name of the template used."""
    inputs: Mapping[str, object]
    """The arguments of `apply_chat_template`."""
    text: str


class OwnExample(NamedTuple):
    """One of the author's examples, and the text that the tokenizer gets for it."""

    inputs: Mapping[str, object]
    """The arguments of `apply_chat_template`. A plain text has none."""
    template: str | None
    text: str
    failure: TemplateFailure | None
    """Why the conversation gives no text."""
    details: str | None


class Chat(NamedTuple):
    """What the model's chat templates produce."""

    template: Template
    """The default one, or the first if none is the default."""
    examples: Mapping[str, Example]
    """Those that the templates support, by name."""
    errors: Mapping[str, TemplateFailure]
    """Why a template does not render, by template name."""
    used: frozenset[str]
    """The markers that a template holds or writes."""
    after_reply: tuple[str, ...]
    """The markers written after the last assistant reply, in order."""
    between_turns: tuple[str, ...]
    """The markers between an earlier reply and the next question, in order."""
    positions: Mapping[str, str]
    """The concept that a marker's place in the conversation suggests, by its text."""


class ReplyEnd(NamedTuple):
    """How the chat template ends a reply."""

    tokens: tuple[Token, ...] = ()
    """Those that it writes for that, the likeliest stop token first."""
    unwritten_stop: Token | None = None
    """The stop token that it should write, if only white space or the next turn follows."""
    has_stop_string: bool = False
    """Whether what follows is a tag that is no token, so that a request can stop on its text."""


@dataclass(frozen=True, eq=False, repr=False)
class Model(Displayed):
    """Everything known about one model."""

    spec: Spec
    tokenizer: Tokenizer
    meanings: Mapping[str, Meaning]
    """By token text."""
    pairings: Mapping[str, Pairing]
    """By token text, for openers and closers."""
    series: tuple[Series, ...]
    kinship: Kinship | None
    """The built-in family that the model's content shows it to come from."""
    chat: Chat | None
    examples: Mapping[str, OwnExample]
    """The author's, by name."""
    gaps: tuple[Gap, ...]
    lexicon: "Lexicon"
    """The one that gave the meanings, with the project's additions. Checks read names by it."""
    commit: str | None = None
    """The Hub commit that was read."""
    shipped: Shipped = field(default_factory=Shipped)
    shipped_files: tuple[SourceFile, ...] = ()
    """The local files that `shipped` was read from."""
    parent: Tokenizer | None = None
    """The tokenizer of its `parent`, if that was found."""
    withheld: Withheld | None = None
    """If set, nothing that is published may hold its vocabulary, tokenizer or template source."""
    warnings: tuple[Problem, ...] = ()
    """Mistakes in the author's YAML that do not keep the model from being read."""
    reply_end: ReplyEnd = field(default_factory=ReplyEnd)

    @property
    def name(self) -> str:
        """The name in addresses and reports."""
        return self.spec.name

    @property
    def title(self) -> str:
        """The author's title, or the name."""
        return self.spec.title or self.spec.name

    @property
    def tokens(self) -> tuple[Token, ...]:
        """The model's tokens in order of ID; those with none follow, as declared."""
        return self.tokenizer.tokens

    def concept_id(self, text: str) -> str | None:
        """The concept of this text, if it is a token that has one."""
        meaning = self.meanings.get(text)
        return meaning.concept.id if meaning and meaning.concept else None

    @property
    def unstopped_ending(self) -> Token | None:
        """The token that ends a reply, if the stop IDs are known and lack it."""
        stop_ids, tokens = self.tokenizer.stop_ids, self.reply_end.tokens
        if stop_ids is None or not tokens or tokens[0].id is None:
            return None
        return None if any(token.id in stop_ids.ids for token in tokens) else tokens[0]

    @property
    def reply_stops(self) -> list[str]:
        """The tokens that can end what the model writes."""
        return sorted(self.tokenizer.end_texts.union(t.text for t in self.reply_end.tokens[:1]))

    @cached_property
    def series_of(self) -> Mapping[str, Series]:
        """The series of each token that has one."""
        return {token.text: series for series in self.series for token in series.members}

    @cached_property
    def by_category(self) -> Mapping[str, list[Token]]:
        """The tokens of each category that has any."""
        found: dict[str, list[Token]] = {name: [] for name in CATEGORIES}
        for token in self.tokens:
            found[self.meanings[token.text].category].append(token)
        return {name: tokens for name, tokens in found.items() if tokens}
