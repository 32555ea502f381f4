"""The one way to run a model: its tokenizer and its chat templates."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from operator import ne
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from tokdocs.formats.post_processor import read_post_processor
from tokdocs.model.claims import Template
from tokdocs.model.tokenizer import Tokenizer, TokenRef
from tokdocs.model.vocabulary import readable
from tokdocs.run.cache import cached
from tokdocs.run.classes import clean_folder, load_class
from tokdocs.run.engine import Encoding, Engine
from tokdocs.run.templates import Rendered, Templates
from tokdocs.runtimes.define import define
from tokdocs.runtimes.steps import CannotRunError, TokenizerDefinition
from tokdocs.runtimes.transformers.definitions import PYTHON

Arguments = TypeVarTuple("Arguments")
Observed = TypeVar("Observed")

_BATCH = 20_000
_STARTS = 3  # the shortest text found need not shrink the furthest
_MOST_CUTS = 64


class Wrapping(NamedTuple):
    """What `add_special_tokens` puts around a text."""

    before: list[TokenRef]
    after: list[TokenRef]


class Witness(NamedTuple):
    """A text to which two tokenizers give different IDs."""

    text: str
    before: Encoding
    after: Encoding


class Runner:
    """Runs one model. It is cheap to make, since all that it works out is in the shared cache.

    What needs the tokenizer raises `CannotRunError` where that cannot be run. Keyword options are
    those of transformers.
    """

    def __init__(self, tokenizer: Tokenizer, roles: Mapping[str, str] | None = None) -> None:
        """The templates get `roles` in place of the tokenizer's own."""
        self.tokenizer = tokenizer
        self._templates = Templates(tokenizer, tokenizer.role_texts if roles is None else roles)

    @classmethod
    def of_template(cls, tokenizer: Tokenizer, template: Template) -> "Runner":
        """A runner whose only template is this one, such as a copy that is not in force."""
        return cls(replace(tokenizer, templates={template.name: template}))

    @cached_property
    def engine(self) -> Engine:
        """The tokenizer as the sandbox gets it."""
        return cached(("engine", self.tokenizer.digest), self._new_engine)

    def _new_engine(self) -> Engine:
        definition = define(self.tokenizer, lambda: load_class(self.tokenizer))
        if definition.model["type"] != PYTHON:
            return Engine.of(definition)
        unknown_id = load_class(self.tokenizer).unknown_id
        return Engine.in_transformers(definition, clean_folder(self.tokenizer), unknown_id)

    @property
    def definition(self) -> TokenizerDefinition:
        """The tokenizer's steps, without the vocabulary and the merges."""
        return self.engine.definition

    @property
    def is_defined(self) -> bool:
        """Whether the files say how text is split. The engine may still refuse the steps."""
        try:
            return bool(self.engine)
        except CannotRunError:
            return False

    @cached_property
    def failure(self) -> CannotRunError | None:
        """Why the tokenizer cannot be run. Finding out loads it."""
        try:
            self.ids([""])
        except CannotRunError as error:
            return error
        return None

    def can_encode(self, text: str) -> bool:
        """Whether the files determine the text's IDs."""
        return self.engine.can_encode(text)

    def ids(
        self,
        texts: Sequence[str],
        *,
        add_special_tokens: bool = False,
        split_special_tokens: bool = False,
    ) -> list[list[int]]:
        """Each text's IDs."""
        engine = self.engine
        return engine.ids(texts, add_special_tokens, split_special_tokens) if texts else []

    def encode(self, texts: Sequence[str], **options: bool) -> list[Encoding]:
        """Each text's tokens. The options are those of `ids`."""
        found, vocabulary = self.ids(texts, **options), self.tokenizer.vocabulary
        assert vocabulary
        entries = self.engine.entries({n for ids in found for n in ids}) if found else {}
        if self.engine.folder and self.tokenizer.base_file is None:  # its entries are raw bytes
            entries = {n: vocabulary.text_of(n) or entry for n, entry in entries.items()}
        word_end = self.definition.model.get("end_of_word_suffix")
        pieces = {
            n: entry
            if self.engine.added.get(n) == entry
            else readable(entry, vocabulary.notation, word_end)
            for n, entry in entries.items()
        }
        return [Encoding(ids, [pieces[n] for n in ids], [entries[n] for n in ids]) for ids in found]

    def decode(self, sequences: Sequence[Sequence[int]]) -> list[str]:
        """Each sequence's text, special tokens included."""
        return self.engine.decode(sequences)

    @cached_property
    def wrapping(self) -> Wrapping | None:
        """The tokens around every text, or None if the files do not determine them."""
        around = self.tokenizer.pipeline.post_processor
        if around is None and self.is_defined:
            around = read_post_processor(self.definition.post_processor)
        if around is None:
            return None
        added = self.engine.added if self.is_defined else {}

        def token(name: str | None, number: int | None) -> TokenRef:
            if number is None or self.tokenizer.vocabulary is None:
                return TokenRef(name, number)
            return TokenRef(added.get(number) or self.tokenizer.text_of(number), number)

        sides = around.before, around.after
        return Wrapping(*([token(part.name, part.id) for part in side] for side in sides))

    def render(self, inputs: Mapping[str, Any], **options: bool) -> Rendered:
        """What `apply_chat_template` writes for these arguments. `Templates` has the options."""
        return self._templates.render(inputs, **options)

    def render_batch(self, requests: Sequence[Mapping[str, Any]]) -> list[Rendered]:
        """The same for many requests at once, which are not kept."""
        return self._templates.render_batch(requests)

    def observe(
        self, find: Callable[["Runner", *Arguments], Observed], *arguments: *Arguments
    ) -> Observed:
        """What `find` returns, worked out once for all the models whose tokenizer is the same."""
        key = find.__qualname__, self.engine.key, arguments
        return cached(key, lambda: find(self, *arguments))

    def observe_templates(
        self, find: Callable[["Runner", *Arguments], Observed], *arguments: *Arguments
    ) -> Observed:
        """The same, for all the models whose templates and roles are the same."""
        key = find.__qualname__, self._templates.key, arguments
        return cached(key, lambda: find(self, *arguments))

    def with_steps(self, **steps: Any) -> "Runner":
        """A runner of the same vocabulary, with these parts of the definition replaced."""
        return self.with_engine(self.engine.with_steps(**steps))

    def with_engine(self, engine: Engine) -> "Runner":
        """A runner of the same model on another engine."""
        runner = Runner(self.tokenizer)
        runner.engine = engine
        return runner

    def ids_of_both(
        self, other: "Runner", texts: Iterable[str], **options: bool
    ) -> list[tuple[str, list[int], list[int]]]:
        """Each text that both tokenizers can encode, with its IDs in this one and in the other."""
        kept = [t for t in dict.fromkeys(texts) if self.can_encode(t) and other.can_encode(t)]
        return list(zip(kept, self.ids(kept, **options), other.ids(kept, **options), strict=True))

    def shortest_difference(
        self,
        other: "Runner",
        texts: Iterable[str],
        allowed: Callable[[str], bool] = bool,
        differ: Callable[[list[int], list[int]], bool] = ne,
        **options: bool,
    ) -> Witness | None:
        """The shortest `allowed` part of any of the texts whose IDs `differ` in the other."""

        def differing(tried: Iterable[str]) -> list[str]:
            results = self.ids_of_both(other, filter(allowed, tried), **options)
            return sorted((text for text, was, now in results if differ(was, now)), key=_plainness)

        def shrunk(text: str) -> str:
            while shorter := differing(_cuts(text)):
                text = shorter[0]
            return text

        left = iter(texts)
        while batch := list(islice(left, _BATCH)):
            if found := differing(batch):
                text = min(map(shrunk, found[:_STARTS]), key=_plainness)
                return Witness(text, *(side.encode([text], **options)[0] for side in (self, other)))
        return None


def _plainness(text: str) -> tuple[int, bool, bool]:
    """A sort key: short first, then easy to read."""
    return len(text), not text.isprintable(), not text.isascii()


def _cuts(text: str) -> Iterator[str]:
    """The text without a stretch of it, and such stretches alone."""
    size = len(text) // 2
    while size:
        for start in range(0, len(text), size)[:_MOST_CUTS]:
            yield from (text[:start] + text[start + size :], text[start : start + size])
        size //= 2
