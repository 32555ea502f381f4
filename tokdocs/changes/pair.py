"""The two models of a comparison, and what every part of the diff needs to know about them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from tokdocs.changes import Slot
from tokdocs.changes.alignment import Alignment
from tokdocs.meaning import understand
from tokdocs.model import Model
from tokdocs.model.claims import Format
from tokdocs.model.pipeline import Algorithm, Tables
from tokdocs.run.runner import Runner


class ComparedModel:
    """A model without its author's notes, which must not change the verdict, and its runner."""

    def __init__(self, model: Model) -> None:
        self.tokenizer = tokenizer = model.tokenizer
        if model.spec.tokens or model.spec.patterns or model.spec.ancestors:
            plain = model.spec._replace(tokens={}, patterns={}, ancestors=())
            understood = understand(tokenizer, model.chat, plain, model.lexicon, model.kinship)
            model = replace(model, meanings=understood.meanings)
        self.model, self.runner, self.format = model, Runner(tokenizer), tokenizer.base_format
        file = tokenizer.algorithm_file
        self._algorithm = (file and file.algorithm) or Algorithm({}, Tables())
        self.settings = self._algorithm.settings
        """The steps and options of the file that is run, under its format's own names."""
        self.config = tokenizer.file(Format.TOKENIZER_CONFIG)
        self.is_configured = bool(self.config) or self.format is Format.GGUF
        """Whether its files say what a loader adds to the vocabulary's own file."""
        self.is_bare = not self.is_configured and self.format is not Format.TOKENIZER
        """Whether it is only a vocabulary, which does not say how markers are matched or added."""

    @cached_property
    def tables(self) -> Tables:
        """Its merges and scores. A column that is not a list is left empty."""
        return Tables(*(c if isinstance(c, list | tuple) else () for c in self._algorithm.tables))

    @cached_property
    def added(self) -> Mapping[str, Mapping[str, Any]]:
        """The texts that are matched before anything else, each with its ID and flags."""
        return {token["content"]: token for token in self.runner.definition.added_tokens}

    def slot(self, text: str) -> Slot:
        """The text with the ID that it has as an added token, or else as an entry."""
        if text in self.added:
            return Slot(text, self.added[text]["id"])
        vocabulary = self.tokenizer.vocabulary
        return Slot(text, vocabulary.id_of(text) if vocabulary else None)

    def use_loaded_ids(self) -> None:
        """Give the tokens the IDs that a loader gives them, which the files may contradict."""
        loaded = {text: token["id"] for text, token in self.added.items()}
        if all(loaded.get(token.text, token.id) == token.id for token in self.model.tokens):
            return
        tokens = tuple(t._replace(id=loaded.get(t.text, t.id)) for t in self.model.tokens)
        texts = {number: text for text, number in loaded.items()}
        pointed = {
            number: texts.get(number, None if text in loaded else text)
            for number, text in self.tokenizer.pointed_at.items()
        }
        self.tokenizer = replace(self.tokenizer, tokens=tokens, pointed_at=pointed)
        self.model = replace(self.model, tokenizer=self.tokenizer)


class Pair(Alignment):
    """An old and a new model, with their tokens aligned."""

    def __init__(self, old: Model, new: Model, *, is_revision: bool = False) -> None:
        self.old, self.new = self.sides = ComparedModel(old), ComparedModel(new)
        self.is_withheld = bool(old.withheld or new.withheld)
        self.same_format = self.old.format is self.new.format
        self.is_port = not self.same_format and Format.GGUF in (self.old.format, self.new.format)
        """Whether just one is a GGUF file, as before and after a conversion."""
        is_copy = old.tokenizer.digest == new.tokenizer.digest  # so that no table is unpacked
        self.same_vocabulary = is_copy or _entries(self.old) == _entries(self.new)
        self.same_input = is_copy or (self.same_vocabulary and _has_same_input(*self.sides))
        """Whether the two define the same tokenizer, so that neither needs to be run."""
        self.can_run = not self.same_input and all(side.runner.is_defined for side in self.sides)
        for side in self.sides if self.can_run else ():
            side.use_loaded_ids()
        super().__init__(self.old.model, self.new.model, is_revision=is_revision)
        self.tokenizers = self.old.tokenizer, self.new.tokenizer
        self.same_files = self.old_files.same_files
        self.not_comparable: list[str] = []
        """A sentence for each fact that only one model's files state. Every part adds its own."""


def _entries(side: ComparedModel) -> object:
    vocabulary = side.tokenizer.vocabulary
    return vocabulary and (vocabulary.texts, vocabulary.ids)


def _has_same_input(old: ComparedModel, new: ComparedModel) -> bool:
    """Whether all else that defines the tokenizer is equal. The large tables come last."""
    was, now = (
        ([(f.format, f.has_decoder, f.tokens, f.roles) for f in t.files], t.tokens, t.pipeline)
        for t in (old.tokenizer, new.tokenizer)
    )
    return was == now and old.settings == new.settings and old.tables == new.tables
