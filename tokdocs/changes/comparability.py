"""What one side's files are able to show. A token that they could not show is not missing."""

from functools import cached_property
from math import inf

from tokdocs.model.claims import STANDARD_ROLES, Format, TokenClaim
from tokdocs.model.tokenizer import Token, Tokenizer
from tokdocs.runtimes.transformers.classes import GENERIC_CLASSES

_ROLE_FILES = {Format.TOKENIZER_CONFIG, Format.SPECIAL_TOKENS_MAP}
_TEMPLATE_FILES = {Format.TEMPLATE, Format.TEMPLATE_JSON}


def _formats(tokenizer: Tokenizer) -> set[Format]:
    """The formats that loaders read from these files. The author's YAML may come and go."""
    read = {file.format for file in tokenizer.files if file.name not in tokenizer.skipped}
    return read - {Format.SPEC}


class Comparability:
    """Whether one side's files would show what the other side has, if their model had it too."""

    def __init__(self, own: Tokenizer, other: Tokenizer, *, is_complete: bool = False) -> None:
        self._own, self._other = own, other
        self.is_complete = is_complete
        """Whether these are all of a later revision's files, so that any other was deleted."""
        self.formats, self._other_formats = _formats(own), _formats(other)
        self._has_decoder, self._is_whole = own.has_decoder, own.coverage.looks_complete
        self.same_files = self._lacks_only() and other.has_decoder == self._has_decoder

    def shows_token(self, token: Token) -> bool:
        """Whether these files would show a token that only the other side has, if they had it."""
        is_known = self.is_complete or self._is_whole or token.id in self._own.by_id
        if is_known or self.has_place_for(token):
            return True
        if token.id is None:
            return bool(token.claims) and (self._has_list or self._has_decoder)
        if self._own.vocabulary and token.id < self._own.vocabulary.end:
            return True
        if not any(claim.kind == "added" for claim in token.claims):
            # A piece or a marker, which only a base vocabulary holds. Rank files hold neither.
            return self._own.vocabulary is not None and Format.RANKS not in self.formats
        lists_added = self._has_decoder or Format.TOKENIZER in self.formats
        return lists_added or token.id >= self._first_added

    def shows_special(self, token: Token) -> bool:
        """Whether these files would mark the other side's token as special, if it were so here."""
        saying = tuple(claim for claim in token.claims if claim.special)
        if any(map(self._has_place, saying)):
            return True
        # Before there were flags, a whole tokenizer's map listed all its special tokens.
        older = {Format.ADDED_TOKENS, Format.SPECIAL_TOKENS_MAP} <= self.formats
        return older and self._is_whole and bool(saying) and token.text in self._own.by_text

    def has_place_for(self, token: Token) -> bool:
        """Whether this side has the very file, and part of it, that declares the other's token."""
        return any(map(self._has_place, token.claims))

    def _has_place(self, claim: TokenClaim) -> bool:
        kind = self._other.format_of(claim.origin)
        if kind is Format.SPEC:
            return self.same_files
        if kind is Format.TOKENIZER_CONFIG and claim.kind == "added":
            return self._has_decoder
        return kind in self.formats

    @cached_property
    def _first_added(self) -> float:
        """The first ID that this side's added_tokens.json covers, after the base vocabulary."""
        if (file := self._own.file(Format.ADDED_TOKENS)) is None:
            return inf
        starts = [claim.id for claim in file.tokens if claim.id is not None]
        return min([*starts, self._other.vocabulary.end if self._other.vocabulary else inf])

    @cached_property
    def _has_list(self) -> bool:
        return any(claim.kind == "listed" for file in self._own.files for claim in file.tokens)

    def shows_role(self, role: str) -> bool:
        """Whether these files would show a role that only the other side assigns, were it set."""
        kind = self._other.format_of(self._other.role_origins[role])
        if self.is_complete or self.same_files or role in self._own.role_origins:
            return True
        if kind not in _ROLE_FILES:
            return kind in self.formats
        files = [file for file in self._own.files if file.format in self.formats & _ROLE_FILES]
        naming = {file.format for file in files if file.roles}
        if kind in naming or Format.TOKENIZER_CONFIG in naming:
            return True
        return bool(naming) and role in STANDARD_ROLES

    def may_default(self, role: str) -> bool:
        """Whether the tokenizer's class may set the role in code. A re-save writes it down."""
        if self.same_files or role in self._own.role_origins or role not in STANDARD_ROLES:
            return False
        return self._own.pipeline.tokenizer_class not in GENERIC_CLASSES

    def shows_template(self) -> bool:
        """Whether these files would hold the other side's chat template, if the model had one."""
        kind = self._other.format_of(next(iter(self._other.templates.values())).origin)
        if self.is_complete or kind in self.formats or self._lacks_only(*_TEMPLATE_FILES):
            return True
        if Format.TOKENIZER_CONFIG in self.formats:
            return self._is_whole
        return Format.GGUF in self.formats

    def shows_stops(self) -> bool:
        """Whether these files would hold the other side's stop IDs, if the model had them."""
        stops, generation = self._other.stop_ids, Format.GENERATION_CONFIG
        if self.is_complete or stops is None or self._other.format_of(stops.origin) in self.formats:
            return True
        if self._own.stop_ids is None or Format.GGUF in self.formats ^ self._other_formats:
            return False
        # Without generation_config.json, config.json's list is used, unless this is a partial copy.
        return generation in self.formats or self._is_whole or self._lacks_only(generation)

    def _lacks_only(self, *kinds: Format) -> bool:
        """Whether both sides have the same formats, apart from `kinds`.

        Such a file was then deleted or added, and neither side is a partial copy.
        """
        return self._other_formats - set(kinds) == self.formats - set(kinds)
