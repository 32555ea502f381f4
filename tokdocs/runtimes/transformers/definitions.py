"""A tokenizer's definition, from what its class makes of the files."""

from collections.abc import Iterator

import orjson

from tokdocs.model.claims import Format
from tokdocs.model.tokenizer import Tokenizer
from tokdocs.model.vocabulary import Vocabulary
from tokdocs.runtimes import sentencepiece, steps
from tokdocs.runtimes.added_tokens import with_authors_tokens
from tokdocs.runtimes.steps import TokenizerDefinition
from tokdocs.runtimes.transformers.classes import LoadedClass

PYTHON = "Python"
"""The type of the model in a definition that only the class's own code can run."""


def define(
    tokenizer: Tokenizer, vocabulary: Vocabulary, loaded: LoadedClass
) -> TokenizerDefinition:
    """The class's own definition. A SentencePiece model keeps its steps, which are its truth."""
    if loaded.backend and tokenizer.base_format is Format.SENTENCEPIECE:
        return sentencepiece.define(tokenizer, vocabulary, loaded)
    source = f"{tokenizer.base_file}, as {loaded.title} reads it"
    definition = TokenizerDefinition(
        source if tokenizer.base_file else loaded.title,
        {"type": PYTHON},
        post_processor=steps.wrapping(loaded.before, loaded.after),
        added_tokens=loaded.added_tokens,
        splits_special=bool(tokenizer.pipeline.options.get("split_special_tokens")),
    )
    if loaded.backend is None:
        return definition
    backend = orjson.loads(loaded.backend)
    return definition._replace(
        **{key: backend[key] for key in ("model", "normalizer", "pre_tokenizer", "decoder")},
        added_tokens=with_authors_tokens(tokenizer, loaded.added_tokens, vocabulary.id_table()),
    )


def stand_ins(
    tokenizer: Tokenizer, vocabulary: Vocabulary, loaded: LoadedClass
) -> Iterator[TokenizerDefinition]:
    """Definitions that a browser can run, and that may do what a class in Python does."""
    file = tokenizer.algorithm_file
    if file and file.format is Format.SENTENCEPIECE:
        yield sentencepiece.define(tokenizer, vocabulary, loaded)
        return
    # Such a class matches every token in one pass, before it changes anything.
    added = [{**token, "normalized": False} for token in loaded.added_tokens]
    plain = define(tokenizer, vocabulary, loaded)._replace(added_tokens=added)
    ids = vocabulary.id_table()
    if tokenizer.base_file is None:
        spelling = steps.byte_level()
        yield plain._replace(
            model=steps.byte_pairs(ids, []), pre_tokenizer=spelling, decoder=spelling
        )
        return
    unknown = None if loaded.unknown_id is None else vocabulary.text_of(loaded.unknown_id)
    if delimiter := tokenizer.role_texts.get("word_delimiter"):
        yield plain._replace(
            model=steps.byte_pairs(ids, [], unk_token=unknown),
            normalizer=steps.replace(" ", delimiter),
            decoder=steps.sequence("decoders", [steps.replace(delimiter, " "), {"type": "Fuse"}]),
        )
    yield plain._replace(
        model=steps.byte_pairs(ids, [], unk_token=unknown, fuse_unk=True),
        pre_tokenizer={"type": "WhitespaceSplit"},
    )
