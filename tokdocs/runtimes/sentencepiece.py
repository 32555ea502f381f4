"""A SentencePiece model, as its library runs it. A class may renumber it and add tokens."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import orjson

from tokdocs.model.pipeline import PieceType, Pipeline, flattened
from tokdocs.model.tokenizer import Tokenizer
from tokdocs.model.vocabulary import Vocabulary
from tokdocs.runtimes import steps
from tokdocs.runtimes.added_tokens import declared_tokens, with_authors_tokens
from tokdocs.runtimes.piece_models import as_byte_pairs, as_unigram
from tokdocs.runtimes.steps import SPACE, CannotRunError, Step, TokenizerDefinition
from tokdocs.runtimes.transformers.classes import LoadedClass

_TIES = (
    "Where two ways to cut a word score the same, as in a row of dots, SentencePiece chooses by "
    "its rounding, and may give the same pieces in another order."
)
_ALONE = (
    "As in SentencePiece, no text becomes a control token and no BOS or EOS is added. The model's "
    "own code may add them."
)


def define(
    tokenizer: Tokenizer, vocabulary: Vocabulary, loaded: LoadedClass | None
) -> TokenizerDefinition:
    """The model's own normaliser and algorithm, with the IDs of the merged vocabulary."""
    file = tokenizer.algorithm_file
    assert file and file.algorithm
    options, tables = file.algorithm.settings, file.algorithm.tables
    _require_support(file.name, options)
    ids = vocabulary.id_table()
    if loaded and not len(ids) == len(vocabulary.texts) == vocabulary.end:
        cause = f"{loaded.title} leaves gaps or repeats among the IDs of {file.name}."
        raise CannotRunError(cause, "Add tokenizer.json.")
    typed = {
        kind: [p for p, t in zip(tables.pieces, tables.types, strict=True) if t == kind]
        for kind in PieceType
    }
    unknown = typed[PieceType.UNKNOWN][0] if typed[PieceType.UNKNOWN] else None
    if unknown not in ids and loaded and loaded.unknown_id is not None:
        unknown = vocabulary.text_of(loaded.unknown_id)
    if unknown is None or unknown not in ids:
        raise CannotRunError(f"{file.name} has no unknown piece.", "Download it again.")
    settings = tokenizer.pipeline if loaded else Pipeline()
    prefix = _prefix(options, settings)
    added = _added(tokenizer, loaded, ids, typed) if loaded else []

    # As added tokens, user-defined pieces would each start a text of its own, with a prefix.
    taken = {token["content"] for token in added}
    user = [piece for piece in typed[PieceType.USER_DEFINED] if piece not in taken and piece in ids]
    is_plain = not (options["precompiled_charsmap"] or options["remove_extra_whitespaces"])
    if prefix == "first" or (prefix == "never" and is_plain):
        whole = [piece for piece in user if SPACE not in piece]
        added += (steps.added_token(piece, ids[piece], special=False) for piece in whole)
        user = [piece for piece in user if SPACE in piece]

    is_unigram = options["model_type"] == "UNIGRAM"
    definition = TokenizerDefinition(
        f"{file.name}, as SentencePiece runs it",
        {},
        steps.sequence("normalizers", _normalisers(options, prefix, loaded)),
        steps.metaspace("first") if prefix == "first" else None,
        steps.piece_decoder(has_prefix=prefix != "never"),
        added_tokens=added,
        differences=[_TIES] if is_unigram else [],
        doubles_leading_space=prefix == "first" and not options["remove_extra_whitespaces"],
        charsmap=options["precompiled_charsmap"],
        refused=[re.escape(piece) for piece in user if _is_altered(piece, options)],
        keeps_whole_characters=True,
    )
    if loaded:
        definition = definition._replace(
            follows=f"{definition.follows}, with the tokens and numbering of {loaded.title}",
            post_processor=steps.wrapping(loaded.before, loaded.after),
            splits_special=bool(settings.options.get("split_special_tokens")),
        )
    else:
        definition = definition._replace(differences=[*definition.differences, _ALONE])
    build = as_unigram if is_unigram else as_byte_pairs
    return build(definition, vocabulary, tables, user, unknown, options["byte_fallback"])


def _require_support(name: str, options: Mapping[str, Any]) -> None:
    for is_unusual, what in (
        (options["model_type"] not in ("BPE", "UNIGRAM"), f"is a {options['model_type']} model"),
        (options["treat_whitespace_as_suffix"], "puts spaces at the ends of pieces"),
        (not options["escape_whitespaces"], "does not write spaces as ▁"),
    ):
        if is_unusual:
            raise CannotRunError(f"{name} {what}, which tokdocs cannot run.", "Add tokenizer.json.")


def _prefix(options: Mapping[str, Any], settings: Pipeline) -> str:
    """Whether a space goes before each stretch between tokens, only the first, or none."""
    if not options["add_dummy_prefix"] or settings.options.get("add_prefix_space") is False:
        return "never"
    return "first" if settings.options.get("legacy") is False else "always"


def _added(
    tokenizer: Tokenizer,
    loaded: LoadedClass,
    ids: Mapping[str, int],
    typed: Mapping[PieceType, Sequence[str]],
) -> list[Step]:
    """The class's added tokens, and the model's control pieces."""
    declared = {token.text for token in declared_tokens(tokenizer)} | {
        *tokenizer.role_texts.values()
    }
    # SentencePiece matches these itself, and puts no space after one.
    matched = set(typed[PieceType.USER_DEFINED]) - declared
    added = {t["content"]: t for t in loaded.added_tokens if t["content"] not in matched}
    for piece in typed[PieceType.CONTROL] if loaded.backend else ():
        if piece in ids:
            added.setdefault(piece, steps.added_token(piece, ids[piece], special=True))
    # Normalised, a token would get the prefix too, and then match only after a space.
    every = with_authors_tokens(tokenizer, list(added.values()), ids)
    return [{**token, "normalized": False} for token in every]


def _normalisers(
    options: Mapping[str, Any], prefix: str, loaded: LoadedClass | None
) -> Iterator[Step]:
    if loaded and loaded.backend:
        yield from filter(_changes_letters, flattened(orjson.loads(loaded.backend)["normalizer"]))
    if charsmap := options["precompiled_charsmap"]:
        yield {"type": "Precompiled", "precompiled_charsmap": charsmap}
    if options["remove_extra_whitespaces"]:
        # Where the config and not the model decides on the prefix, a text's own first space stays.
        leading = r"\A +|" if prefix == _prefix(options, Pipeline()) else ""
        yield steps.replace(rf"{leading}[ {SPACE}]+\z|(?<= ) +", "", is_regex=True)
    if prefix == "always":
        yield {"type": "Prepend", "prepend": SPACE}
    if prefix != "first":
        yield steps.replace(" ", SPACE)


def _changes_letters(step: Step) -> bool:
    """Whether a class's step is its own, such as lower-casing, and no copy of the model's."""
    if step["type"] == "Replace":
        return bool(step["content"].strip(f" {SPACE}"))
    return step["type"] in ("Lowercase", "NFKD", "StripAccents")


def _is_altered(piece: str, options: Mapping[str, Any]) -> bool:
    """Whether the normaliser may change a user-defined piece, which SentencePiece keeps from it."""
    is_stable = piece.replace(SPACE, "").isprintable() and unicodedata.is_normalized("NFKC", piece)
    return " " in piece or (bool(options["precompiled_charsmap"]) and not is_stable)
