"""What one side's files are able to tell. A token that they could not show is not missing."""

from tokdocs.claims import Format
from tokdocs.tokenizer import Token, Tokenizer

_FULL_LISTS = {Format.TOKENIZER, Format.GGUF, Format.TEKKEN}
ROLE_FILES = {Format.TOKENIZER_CONFIG, Format.SPECIAL_TOKENS_MAP}


def formats(tokenizer: Tokenizer) -> set[Format]:
    """The formats that loaders read from these files."""
    return {file.format for file in tokenizer.files if file.name not in tokenizer.skipped}


class Sight:
    """Answers for the files of one tokenizer."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._formats = formats(tokenizer)
        self._has_decoder = any(file.has_decoder for file in tokenizer.files)
        self._vocabulary = tokenizer.vocabulary
        self._taken = tokenizer.by_id.keys()
        added = tokenizer.file(Format.ADDED_TOKENS)
        self._first_added = min((c.id or 0 for c in added.tokens), default=0) if added else None

    def would_show(self, token: Token) -> bool:
        """Whether these files would name the other side's token, if this model had it too."""
        kinds = {claim.kind for claim in token.claims}
        if self._formats & _FULL_LISTS or ("added" in kinds and self._has_decoder):
            return True
        if token.id in self._taken:
            return True
        if token.id is None:
            return bool(self._formats & ROLE_FILES)
        if self._vocabulary and token.id < self._vocabulary.end:
            return True
        if "added" in kinds:
            # added_tokens.json goes on from the base vocabulary, and says nothing of what is in it.
            if self._first_added is not None:
                in_both = any(claim.origin.path == (token.text,) for claim in token.claims)
                return in_both or token.id >= self._first_added
            # A whole tokenizer with no added tokens is saved with no list of them.
            return bool(self._vocabulary and self._formats & ROLE_FILES)
        return bool(self._vocabulary) and Format.RANKS not in self._formats
