"""A model of nothing but token texts, made without a file."""

from pathlib import Path

from tests.support import numbered
from tokdocs.meaning.lexicon import load_lexicon
from tokdocs.merge import merge
from tokdocs.model.claims import FileClaims, Format, Origin, TokenClaim
from tokdocs.model.spec import Spec
from tokdocs.project.loading import model_of


def read(texts):
    """The model whose only file is an added_tokens.json of these texts."""
    name = "added_tokens.json"
    tokens = tuple(TokenClaim(text, n, Origin(name)) for text, n in numbered(texts).items())
    claims = FileClaims(name, Path(name), Format.ADDED_TOKENS, tokens)
    return model_of(Spec("model"), merge([claims]), load_lexicon())
