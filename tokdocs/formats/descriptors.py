"""All that the rest of tokdocs knows about each format.

File names, what the Hub and Git LFS are asked for, and which file wins are derived from this table.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Literal, NamedTuple

from tokdocs.formats import chat_template, gguf, id_tables, lines, sentencepiece, tekken
from tokdocs.formats.content import Content
from tokdocs.formats.look_alike_json import json_format
from tokdocs.formats.model_config import read_model_config
from tokdocs.formats.token_config import read_processor_config, read_token_config
from tokdocs.formats.tokenizer_json import read_tokenizer
from tokdocs.model.claims import FileClaims, Format

Subject = Literal["roles", "templates", "config IDs"]

# What some tokenizer classes read beside the vocabulary. tokdocs only passes these on.
_CLASS_FILES = (
    r"bpe\.codes|dict\.txt"
    r"|(byte_maps|emoji|entity_vocab|target_vocab|word_pronunciation|word_shape)\.json"
)


class Descriptor(NamedTuple):
    """One format. Names are regular expressions over a file's name in lower case."""

    read: Callable[[Content], FileClaims]
    rank: int
    """Of two files, the lower rank gives IDs, the vocabulary and the pipeline's settings."""
    ranks: Mapping[Subject, int] = {}
    """The same for each other subject on which it has a say."""
    recognise: Callable[[Content], bool] | None = None
    """None for the JSON formats that `look_alike_json` tells apart."""
    suffixes: tuple[str, ...] = (".json",)
    """How its files' names end, where `*` is any word."""
    standard_names: str = ""
    """Names that are the format's own, and so say nothing of the model."""
    other_names: str = ""
    """Names that show the format, such as `my-model.gguf`."""
    has_common_name: bool = False
    """Whether files that are no tokenizer's, such as a data set's, often have its standard name."""
    is_companion: bool = False
    """Whether it holds no tokens, so that it is read only beside a file that does."""
    holds_weights: bool = False
    lists_every_token: bool = False
    """Whether it holds the base vocabulary and all added tokens."""
    has_typed_pieces: bool = False
    """Whether its tokens are entries of its own vocabulary, with a type."""
    yields_to_decoder: bool = False
    """Whether loaders skip it when a config has `added_tokens_decoder`."""


# A file is of the first format that recognises it.
FORMATS = {
    Format.GGUF: Descriptor(
        gguf.read_gguf,
        rank=6,
        ranks={"roles": 5, "templates": 5, "config IDs": 3},
        recognise=gguf.is_gguf,
        suffixes=(".gguf",),
        other_names=r".*\.gguf",
        holds_weights=True,
        lists_every_token=True,
        has_typed_pieces=True,
    ),
    Format.SENTENCEPIECE: Descriptor(
        sentencepiece.read_sentencepiece,
        rank=8,
        ranks={"roles": 7},
        recognise=sentencepiece.is_sentencepiece,
        suffixes=(".model", ".model.v*", ".spm"),
        standard_names=r"(tokenizer|spiece|sentencepiece(\.bpe)?)\.model(\.v\w+)?",
        other_names=r".*\.spm|.*(token|piece|spm|bpe|vocab|unigram).*\.model(\.v\w+)?",
        has_typed_pieces=True,
    ),
    Format.CLASS_FILE: Descriptor(
        lambda content: FileClaims(*content.file, Format.CLASS_FILE, clean=content.data),
        rank=17,
        recognise=lambda content: bool(re.fullmatch(_CLASS_FILES, content.name)),
        suffixes=(".json", ".txt", ".codes"),
        standard_names=_CLASS_FILES,
        is_companion=True,
    ),
    Format.PROCESSOR_CONFIG: Descriptor(
        read_processor_config,
        rank=18,
        ranks={"templates": 4},  # only processors read it
        recognise=lambda content: content.name == Format.PROCESSOR_CONFIG,
        standard_names=r"processor_config\.json",
        is_companion=True,
    ),
    Format.TEMPLATE: Descriptor(
        chat_template.read_template,
        rank=11,
        ranks={"templates": 1},
        recognise=chat_template.is_template,
        suffixes=(".jinja", ".jinja2"),
        standard_names=r"chat_template\.jinja2?",
        is_companion=True,
    ),
    Format.MERGES: Descriptor(
        lines.read_merges,
        rank=16,
        recognise=lambda content: content.name == Format.MERGES,  # any two words look like a merge
        suffixes=(".txt",),
        standard_names=r"merges\.txt",
        is_companion=True,
    ),
    Format.RANKS: Descriptor(
        lines.read_ranks,
        rank=9,
        recognise=lines.is_ranks,
        suffixes=(".tiktoken",),
        other_names=r".*\.tiktoken",
    ),
    Format.TEKKEN: Descriptor(
        tekken.read_tekken,
        rank=7,
        ranks={"roles": 6},
        recognise=tekken.is_tekken,
        standard_names=r"tekken\.(json|txt)",
        other_names=r".*tekken.*\.json",
        lists_every_token=True,
        has_typed_pieces=True,
    ),
    Format.TOKENIZER: Descriptor(
        read_tokenizer,
        rank=1,
        ranks={"roles": 4},
        standard_names=r"tokenizer\.(json|txt)",
        lists_every_token=True,
    ),
    Format.TOKENIZER_CONFIG: Descriptor(
        partial(read_token_config, kind=Format.TOKENIZER_CONFIG),
        rank=2,
        ranks={"roles": 3, "templates": 2},
        standard_names=r"tokenizer_config\.(json|txt)",
    ),
    Format.SPECIAL_TOKENS_MAP: Descriptor(
        partial(read_token_config, kind=Format.SPECIAL_TOKENS_MAP),
        rank=10,
        ranks={"roles": 2},
        standard_names=r"special_tokens_map\.(json|txt)",
        yields_to_decoder=True,
    ),
    Format.TEMPLATE_JSON: Descriptor(
        partial(read_token_config, kind=Format.TEMPLATE_JSON),
        rank=12,
        ranks={"templates": 3},  # only processors read it
        standard_names=r"chat_template\.json",
        is_companion=True,
    ),
    Format.GENERATION_CONFIG: Descriptor(
        partial(read_model_config, kind=Format.GENERATION_CONFIG),
        rank=13,
        ranks={"config IDs": 1},
        standard_names=r"generation_config\.json",
        is_companion=True,
    ),
    Format.CONFIG: Descriptor(
        partial(read_model_config, kind=Format.CONFIG),
        rank=14,
        ranks={"config IDs": 2},
        standard_names=r"config\.json",
        is_companion=True,
    ),
    Format.ADDED_TOKENS: Descriptor(
        id_tables.read_added_tokens,
        rank=3,
        standard_names=r"added_tokens\.(json|txt)",
        yields_to_decoder=True,
    ),
    Format.VOCAB_JSON: Descriptor(
        id_tables.read_vocab_json,
        rank=4,
        standard_names=r"(vocab|encoder)\.json",
        has_common_name=True,
    ),
    Format.VOCAB_TXT: Descriptor(
        lines.read_vocab_txt,
        rank=5,
        recognise=lines.is_vocab_txt,
        suffixes=(".txt",),
        standard_names=r"(vocab|encoder)\.txt",
        has_common_name=True,
    ),
    # `run.reading` makes these claims from a spec. No file is recognised as one.
    Format.SPEC: Descriptor(
        lambda content: FileClaims(*content.file, Format.SPEC), 15, {"roles": 1}, suffixes=()
    ),
}


def format_of(content: Content) -> Format:
    """The file's format. Raises `NotATokenFileError` if it has none."""
    for kind, form in FORMATS.items():
        if form.recognise and form.recognise(content):
            return kind
    if content.json.text and (found := json_format(content.json.data, content.json_name)):
        return found
    raise content.unknown()


def in_rank(files: Iterable[FileClaims], subject: Subject) -> list[FileClaims]:
    """The files that have a say on the subject, the most believed first."""
    heard = (file for file in files if subject in FORMATS[file.format].ranks)
    return sorted(heard, key=lambda file: FORMATS[file.format].ranks[subject])
