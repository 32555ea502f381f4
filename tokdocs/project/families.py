"""The built-in families as models, so that pages can compare them with a project's own."""

import math
from dataclasses import replace
from functools import lru_cache

from tokdocs.families import family_names, load_family
from tokdocs.families.recognition import with_makers_stops
from tokdocs.meaning import understand
from tokdocs.meaning.lexicon import Lexicon
from tokdocs.merge import merge
from tokdocs.model import Model
from tokdocs.model.claims import NO_FLAGS
from tokdocs.model.family import Family, Kinship
from tokdocs.model.spec import Spec
from tokdocs.model.tokenizer import Token

PREFIX = "family:"
"""Before a family's name, since a project's own model may have that name too."""
_NO_FILES = merge([])


@lru_cache(maxsize=1)
def family_models(lexicon: Lexicon) -> list[Model]:
    """Every family, read with this lexicon."""
    return [_as_model(load_family(name), lexicon) for name in family_names()]


def _as_model(family: Family, lexicon: Lexicon) -> Model:
    tokens = (
        Token(text, token.id, None, (), NO_FLAGS, ()) for text, token in family.tokens.items()
    )
    in_order = sorted(tokens, key=lambda token: math.inf if token.id is None else token.id)
    tokenizer = replace(_NO_FILES, tokens=tuple(in_order))
    spec = Spec(PREFIX + family.name, title=family.title, description=family.about)
    itself = Kinship(family, True, tuple(family.tokens), (), ())
    tokenizer = with_makers_stops(tokenizer, itself)
    understood = understand(tokenizer, None, spec, lexicon, itself)
    return Model(spec, tokenizer, *understood, None, {}, (), lexicon)
