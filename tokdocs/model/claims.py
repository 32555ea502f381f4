"""What each file says, before the files are merged."""

from enum import StrEnum
from pathlib import Path
from typing import Literal, NamedTuple

from tokdocs.base.paths import KeyPath
from tokdocs.model.pipeline import Algorithm, Pipeline
from tokdocs.model.vocabulary import Vocabulary

STANDARD_ROLES = ("bos", "eos", "unk", "sep", "pad", "cls", "mask")
TABLE_ROLES = ("language", "task")
"""Roles of a whole table of IDs, such as Whisper's `lang_to_id`, rather than of one token."""


class Format(StrEnum):
    """The kinds of file, by the names that pages show. `formats.descriptors` describes each."""

    TOKENIZER = "tokenizer.json"
    TOKENIZER_CONFIG = "tokenizer_config.json"
    ADDED_TOKENS = "added_tokens.json"
    VOCAB_JSON = "vocab.json"
    VOCAB_TXT = "vocab.txt"
    MERGES = "merges.txt"
    GGUF = "GGUF"
    TEKKEN = "tekken.json"
    SENTENCEPIECE = "SentencePiece model"
    RANKS = "tiktoken ranks"
    SPECIAL_TOKENS_MAP = "special_tokens_map.json"
    TEMPLATE = "chat template"
    TEMPLATE_JSON = "chat_template.json"
    PROCESSOR_CONFIG = "processor_config.json"
    CLASS_FILE = "file of the tokenizer's class"
    GENERATION_CONFIG = "generation_config.json"
    CONFIG = "config.json"
    SPEC = "author's YAML"


class SourceFile(NamedTuple):
    """A file of a model, and its name within that model."""

    name: str
    path: Path


class Origin(NamedTuple):
    """The place of a claim: the file's name within its model, and the place in it."""

    file: str
    path: KeyPath = ()


class Flags(NamedTuple):
    """How an added token is matched in text. None where the file does not say."""

    lstrip: bool | None = None
    rstrip: bool | None = None
    single_word: bool | None = None
    normalized: bool | None = None


NO_FLAGS = Flags()


class TokenClaim(NamedTuple):
    """A file declares a token."""

    text: str
    id: int | None
    origin: Origin
    special: bool | None = None
    flags: Flags = NO_FLAGS
    kind: Literal["added", "listed", "piece"] = "added"
    """Added with an ID, listed as special by its text, or a typed piece of the vocabulary."""


class RoleClaim(NamedTuple):
    """A file gives a role to a token named by its text; None is an explicit null."""

    role: str
    text: str | None
    origin: Origin
    flags: Flags = NO_FLAGS
    may_be_secret: bool = False
    """Whether it could as well be a credential. The merge keeps it only if its text is a token."""


class IdClaim(NamedTuple):
    """A model config points at tokens by ID, as `eos_token_id` does."""

    role: str
    ids: tuple[int, ...]
    origin: Origin
    scope: str = ""
    """The dotted name of the sub-config, or nothing at the top level."""
    names: tuple[str, ...] = ()
    """In a table, the key of each ID."""


class SizeClaim(NamedTuple):
    """A model config's `vocab_size`: the rows of an embedding table."""

    size: int
    origin: Origin
    scope: str = ""
    extra: int = 0
    """The rows that the model's code adds to it."""

    @property
    def rows(self) -> int:
        """How many IDs have an embedding."""
        return self.size + self.extra


class Template(NamedTuple):
    """A chat template's Jinja source."""

    name: str
    source: str
    origin: Origin


class Repeat(NamedTuple):
    """A key that one JSON object holds more than once; parsers keep the last."""

    key: str
    origin: Origin
    """Its path ends with the key."""
    ids: tuple[int, ...] = ()
    """The values, where the key is a token's text and they are its IDs."""


class FileClaims(NamedTuple):
    """Everything that tokdocs understands in one file, and nothing else from it."""

    name: str
    path: Path
    format: Format
    tokens: tuple[TokenClaim, ...] = ()
    roles: tuple[RoleClaim, ...] = ()
    ids: tuple[IdClaim, ...] = ()
    sizes: tuple[SizeClaim, ...] = ()
    templates: tuple[Template, ...] = ()
    repeats: tuple[Repeat, ...] = ()
    vocabulary: Vocabulary | None = None
    pipeline: Pipeline = Pipeline()
    algorithm: Algorithm | None = None
    has_decoder: bool = False
    """Whether it has `added_tokens_decoder`, which makes loaders skip the two older files."""
    other_ids: tuple[IdClaim, ...] = ()
    """IDs under keys that transformers does not read, such as `eos_id`. They decide nothing."""
    local_paths: tuple[Origin, ...] = ()
    """The keys that hold a path out of the model's folder. The paths are not kept."""
    unnamed_extras: Origin | None = None
    """The place of `extra_special_tokens`, if its value is not an object."""
    is_named_for_chat: bool = False
    """Whether it was saved from a model whose name says that it is tuned for chat."""
    suggests_base: bool = False
    """Whether it turns no sampling on, although it was not just derived from config.json."""
    has_bom: bool = False
    """Whether it starts with a byte order mark."""
    digest: str = ""
    """A hash of the bytes that were read."""
    clean: bytes = b""
    """The file as its maker would have saved it, for the tokenizer's class to read."""

    @property
    def is_unread_template(self) -> bool:
        """Whether it is a `.jinja2`, which transformers never opens."""
        return self.format is Format.TEMPLATE and self.name.lower().endswith(".jinja2")
