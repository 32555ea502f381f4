"""One model's files merged into the tokenizer that a loader would build from them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple, Self

from tokdocs.base.packing import digest, expand, shrink
from tokdocs.model.claims import (
    NO_FLAGS,
    FileClaims,
    Flags,
    Format,
    IdClaim,
    Origin,
    SizeClaim,
    Template,
    TokenClaim,
)
from tokdocs.model.pipeline import Pipeline
from tokdocs.model.vocabulary import Vocabulary


class Token(NamedTuple):
    """The facts about one added, special, control, user-defined or reserved token."""

    text: str
    id: int | None
    special: bool | None
    roles: tuple[str, ...]
    flags: Flags
    claims: tuple[TokenClaim, ...]
    """Every declaration of it, the most believed first; none for a bare role or base entry."""
    loaded: bool = True
    """False if only files that loaders skip name it."""

    @property
    def other_ids(self) -> list[int]:
        """IDs that a repeated key or another file gives it instead."""
        if len(self.claims) < 2:
            return []
        return sorted({c.id for c in self.claims if c.id is not None and c.id != self.id})


class Gap(NamedTuple):
    """A fact that the files do not give, and what would supply it."""

    missing: str
    remedy: str


class TokenRef(NamedTuple):
    """A token that a fact is about. The files may give only its text, or only its ID."""

    text: str | None
    id: int | None


class Role(NamedTuple):
    """The token that has a role, and who says so. Its text is None if a file sets it to null."""

    text: str | None
    id: int | None
    origin: Origin | None
    """Where a file assigns it. None if it is a default of the tokenizer's class."""
    default_of: str | None = None
    """The name of that class."""
    flags: Flags = NO_FLAGS


class RuntimeStops(NamedTuple):
    """The tokens on which one runtime stops."""

    name: str
    tokens: tuple[TokenRef, ...]
    is_converted: bool = False
    """Whether the model has no GGUF file, so that these are what a conversion would give."""
    is_complete: bool = True
    """False if it may also stop on tokens that these files do not name."""

    def stops_on_any(self, ends: Iterable[Token]) -> bool:
        """Whether any of these tokens is among its own."""
        texts, ids = {t.text for t in self.tokens}, {t.id for t in self.tokens} - {None}
        return any(end.text in texts or end.id in ids for end in ends)

    def runs_past(self, ends: Collection[Token]) -> bool:
        """Whether it is certain to stop on none of these tokens."""
        is_known = bool(ends) and self.is_complete and all(end.id is not None for end in ends)
        return is_known and not self.stops_on_any(ends)


@dataclass(frozen=True)
class Stops:
    """The tokens on which generation stops."""

    tokens: tuple[TokenRef, ...] = ()
    basis: Literal["files", "maker", "eos"] | None = None
    """A file's stop IDs, or else the family's documentation, or else the eos role alone."""
    by_runtime: tuple[RuntimeStops, ...] = ()
    """For each runtime that the files determine."""
    source: str | None = None
    """The address of the maker's page."""

    @cached_property
    def texts(self) -> frozenset[str]:
        """Those of the tokens whose text is known."""
        return frozenset(token.text for token in self.tokens if token.text is not None)

    def includes(self, token: Token) -> bool | None:
        """Whether generation stops on the token, or None if that is not known."""
        if token.text in self.texts:
            return True
        # A stop ID without a text may be that of a token without an ID.
        may_be_listed = token.id is None and len(self.texts) < len(self.tokens)
        return False if self.basis == "files" and not may_be_listed else None


class Coverage(NamedTuple):
    """Whether the files list all of the model's tokens. If not, it may have others."""

    lists_added: bool = False
    """Whether a file lists every added token."""
    is_complete: bool = False
    """Whether the base vocabulary is here too, so that any other text is certainly no token."""
    looks_complete: bool = False
    """Also true of a vocabulary and a config, which is how a model with no added token is saved."""


@dataclass(frozen=True)
class Tokenizer:
    """The final facts. Each file's own claims are kept for the rules about files that disagree."""

    files: tuple[FileClaims, ...]
    """The most believed first."""
    skipped: frozenset[str]
    """Names of the files among them that loaders do not read."""
    tokens: tuple[Token, ...]
    """By ID; those with none follow, as declared."""
    coverage: Coverage
    roles: Mapping[str, Role]
    ids: Mapping[str, IdClaim]
    """The claim that wins for each `*_token_id` of the text model."""
    stop_ids: IdClaim | None
    """The list of stop IDs that is in force, if a file has one."""
    stops: Stops
    embedding_size: SizeClaim | None
    """The text model's `vocab_size`."""
    foreign_scopes: frozenset[str]
    """Sub-configs, such as a speech decoder's, whose IDs are not the text model's."""
    pipeline: Pipeline
    """The settings in force."""
    algorithm_file: FileClaims | None
    """The file whose merges or scores go with the vocabulary, if any does."""
    templates: Mapping[str, Template]
    """The chat templates in force, by name."""
    vocabulary: Vocabulary | None
    base_file: str | None
    """The name of the file that the vocabulary comes from."""
    vocab_size: int | None
    """The number of tokens, or None without a base vocabulary."""
    spares: Mapping[Format, bytes]
    """A hash of each vocabulary or list of merges that another file outranks."""
    pointed_at: Mapping[int, str | None]
    """The text behind each ID in a config."""
    is_slim: bool = False
    """Whether the files' `clean` bytes are packed."""

    @property
    def base(self) -> FileClaims | None:
        """The file that the vocabulary comes from."""
        return next((file for file in self.files if file.name == self.base_file), None)

    @property
    def base_format(self) -> Format | None:
        """That file's format."""
        return base.format if (base := self.base) else None

    @property
    def has_decoder(self) -> bool:
        """Whether a config has `added_tokens_decoder`."""
        return any(file.has_decoder for file in self.files)

    @property
    def is_ctc(self) -> bool:
        """Whether it spells out a speech recogniser's output letter by letter."""
        return "word_delimiter" in self.roles or "CTC" in (self.pipeline.tokenizer_class or "")

    @cached_property
    def digest(self) -> str:
        """Equal for tokenizers that are merged from equal files."""
        return digest([(file.name, file.digest) for file in self.files])

    @cached_property
    def by_text(self) -> Mapping[str, Token]:
        """Each token by its exact text."""
        return {token.text: token for token in self.tokens}

    @cached_property
    def by_id(self) -> Mapping[int, Token]:
        """Each token by its ID. Of two that share one, the more believed."""
        return {token.id: token for token in reversed(self.tokens) if token.id is not None}

    @cached_property
    def role_texts(self) -> Mapping[str, str]:
        """The text of each role that is set."""
        return {name: role.text for name, role in self.roles.items() if role.text is not None}

    @cached_property
    def role_origins(self) -> Mapping[str, Origin]:
        """The place of each role that a file assigns or sets to null."""
        return {name: role.origin for name, role in self.roles.items() if role.origin}

    @cached_property
    def end_texts(self) -> frozenset[str]:
        """The stop tokens and eos, which training and some runtimes take for the end as well."""
        return self.stops.texts.union(filter(None, [self.role_texts.get("eos")]))

    def role_token(self, role: str) -> Token | None:
        """The token that has this role, if any does."""
        text = self.role_texts.get(role)
        return None if text is None else self.by_text.get(text)

    def text_of(self, token_id: int) -> str | None:
        """The token or the ordinary entry that has this ID."""
        if token := self.by_id.get(token_id):
            return token.text
        return self.vocabulary.text_of(token_id) if self.vocabulary else None

    def file(self, kind: Format) -> FileClaims | None:
        """The most believed file of this format."""
        return next((file for file in self.files if file.format is kind), None)

    def format_of(self, origin: Origin) -> Format:
        """The format of the file that holds a claim."""
        return next(file.format for file in self.files if file.name == origin.file)

    def clean_bytes(self, file: FileClaims) -> bytes:
        """One of the files, as its maker would have saved it."""
        data: bytes = expand(file.clean)[0] if self.is_slim else file.clean
        return data

    def slimmed(self) -> Self:
        """A copy without the files' own vocabularies. Also packs the base one, to save memory."""
        if self.vocabulary:
            self.vocabulary.compact()
        kept = self.algorithm_file and self.algorithm_file._replace(vocabulary=None, clean=b"")
        if kept and kept.algorithm:
            kept.algorithm.compact()
        # Beside a tokenizer.json, no class is ever given the clean copies.
        is_needed = self.base_format is not Format.TOKENIZER

        def slim(file: FileClaims) -> FileClaims:
            if file.format is Format.GGUF and file.vocabulary and file.algorithm:
                file.vocabulary.compact()  # each GGUF is run by itself, so it keeps its tables
                file.algorithm.compact()
            else:
                file = file._replace(vocabulary=None, algorithm=None)
            return file._replace(clean=shrink(file.clean if is_needed else b""))

        files = tuple(map(slim, self.files))
        return replace(self, files=files, algorithm_file=kept, is_slim=True)
