"""How much of a model its files show, and which file would show the rest."""

from collections.abc import Iterator, Sequence

from tokdocs.base.wording import counted
from tokdocs.formats.descriptors import FORMATS
from tokdocs.merge.vocabulary import base_file
from tokdocs.model.claims import FileClaims, Format
from tokdocs.model.tokenizer import Coverage, Gap, Token, Tokenizer
from tokdocs.model.vocabulary import Vocabulary

_DECLARE = "declare them under `tokens` in the model's YAML"


def coverage(files: Sequence[FileClaims], vocabulary: Vocabulary | None) -> Coverage:
    """Whether the files that loaders read list every token."""
    formats, base = {file.format for file in files}, base_file(files)
    has_vocabulary = vocabulary is not None
    lists_added = any(
        FORMATS[file.format].lists_every_token
        or (file.has_decoder and file.tokens)
        # Alone, this file may hold only the last few of the added tokens.
        or (file.format is Format.ADDED_TOKENS and has_vocabulary)
        for file in files
    )
    # A rank file leaves all markers to the model's code.
    is_complete = lists_added and base is not None and base.format is not Format.RANKS
    has_config = not formats.isdisjoint((Format.TOKENIZER_CONFIG, Format.SPECIAL_TOKENS_MAP))
    return Coverage(lists_added, is_complete, has_vocabulary and (lists_added or has_config))


def missing_files(tokenizer: Tokenizer) -> Iterator[Gap]:
    """A gap for each fact that the files do not give, with what would supply it."""
    formats = {file.format for file in tokenizer.files}
    if not tokenizer.tokens:
        why = "A rank file holds" if Format.RANKS in formats else "These files name"
        yield Gap(
            f"{why} no special tokens.",
            f"Add tokenizer.json or tokenizer_config.json, or {_DECLARE}.",
        )
    elif unnumbered := [token for token in tokenizer.tokens if token.id is None]:
        yield _missing_ids(tokenizer, unnumbered)
    if tokenizer.vocabulary is None:
        yield Gap(
            "The base vocabulary is not here, so its size and any markers in it are unknown.",
            "Add tokenizer.json, vocab.json, vocab.txt or tokenizer.model.",
        )
    roles = [role for role in tokenizer.roles.values() if role.text]
    by = {role.origin and tokenizer.format_of(role.origin) for role in roles}
    if by == {Format.SENTENCEPIECE} and formats & {Format.TOKENIZER, Format.TOKENIZER_CONFIG}:
        yield Gap(
            "Only the SentencePiece model assigns roles; the tokenizer's class may set more.",
            "Add special_tokens_map.json, or give `roles` in the model's YAML.",
        )
    elif tokenizer.tokens and not roles:
        yield Gap(
            "No file assigns roles such as bos, eos and pad.",
            "Add tokenizer_config.json or special_tokens_map.json, or give `roles` in the "
            "model's YAML if only code sets them.",
        )
    is_makers = tokenizer.stops.basis == "maker"
    if is_makers or (tokenizer.templates and tokenizer.stop_ids is None):
        instead = ", so the stop tokens are those that the family's maker documents"
        yield Gap(
            f"No file lists the IDs on which generation stops{instead if is_makers else ''}.",
            "Add generation_config.json with `eos_token_id`.",
        )


def _missing_ids(tokenizer: Tokenizer, unnumbered: Sequence[Token]) -> Gap:
    loaded = sum(token.loaded for token in unnumbered)
    if tokenizer.vocabulary is None:
        why, remedy = "", "Add tokenizer.json, or added_tokens.json with the base vocabulary."
    elif not loaded:
        why = "; loaders skip the file that names such tokens"
        remedy = "Add them to the tokenizer and save it again, or delete the stale file."
    elif tokenizer.base_format is Format.RANKS:
        why, remedy = "; the model's own code sets such IDs", f"Add tokenizer.json, or {_DECLARE}."
    else:
        why = "; a loader appends such tokens to the vocabulary"
        remedy = "Load and save the tokenizer, so that tokenizer.json records them."
    count = loaded if loaded and tokenizer.vocabulary else len(unnumbered)
    return Gap(f"No file gives an ID for {counted(count, 'token')}{why}.", remedy)
