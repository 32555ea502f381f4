"""Phrases that findings share. An edit in a fix always names its file, key and value."""

import json
from collections.abc import Iterable, Sequence

from tokdocs.base.token_text import quoted
from tokdocs.base.wording import counted, listed, pieces_with_ids
from tokdocs.formats.descriptors import FORMATS
from tokdocs.model import Model
from tokdocs.model.claims import Format, IdClaim, Origin, RoleClaim, SizeClaim, TokenClaim
from tokdocs.model.tokenizer import Tokenizer
from tokdocs.run.runner import Runner

# A SentencePiece or GGUF file keeps its own roles, which a config is meant to override.
EDITED = {kind for kind, form in FORMATS.items() if not form.has_typed_pieces} - {Format.SPEC}
HOW_TO_COMPARE = "To find out, compare with the IDs in a batch of the training run."
_MOST_IDS = 16


def dotted(origin: Origin) -> str:
    """The key with the sub-configs that lead to it."""
    return ".".join(map(str, origin.path))


def setting(places: Iterable[Origin], value: str | int | list[int] | None) -> str:
    """The clause that gives these keys the value."""
    written = quoted(value) if isinstance(value, str) else json.dumps(value)
    files: dict[str, dict[str, None]] = {}
    for place in places:
        files.setdefault(dotted(place), {})[place.file] = None
    return ", and ".join(f"set {key} to {written} in {listed(at)}" for key, at in files.items())


def role_setting(tokenizer: Tokenizer, role: str, text: str | None) -> str:
    """The clause that gives the role to this text in every file that gives it to another."""
    claims = (c for file in tokenizer.files if file.format in EDITED for c in file.roles)
    places = [claim.origin for claim in claims if claim.role == role and claim.text != text]
    return setting(places or [Origin(Format.TOKENIZER_CONFIG, (f"{role}_token",))], text)


def sentence(*clauses: str) -> str:
    """The clauses as one instruction."""
    text = "; ".join(dict.fromkeys(filter(None, clauses)))
    return f"{text[:1].upper()}{text[1:]}."


def names(texts: Sequence[str]) -> str:
    """The tokens, quoted and listed for use in a sentence."""
    return listed(map(quoted, texts))


def shown_encoding(runner: Runner, text: str, **options: bool) -> str:
    """The pieces and IDs of a short text, for use in a sentence."""
    (found,) = runner.encode([text], **options)
    return pieces_with_ids(found.pieces, found.ids)


def shown_ids(ids: Sequence[int]) -> str:
    """IDs for use in a sentence: `3 IDs (5, 6, 7)`."""
    numbers = ", ".join(map(str, ids[:_MOST_IDS]))
    return f"{counted(len(ids), 'ID')} ({numbers}{', …' if len(ids) > _MOST_IDS else ''})"


def key_of(claim: IdClaim | SizeClaim) -> str:
    """The claim's key and file, for a sentence."""
    return f"{dotted(claim.origin)} in {claim.origin.file}"


def id_setting(claims: Iterable[IdClaim], wrong: Sequence[int], right: int | None) -> str:
    """The clause that puts the right ID in place of the wrong ones, and keeps a list's others."""
    places: dict[tuple[int, ...], list[Origin]] = {}
    for claim in claims:
        ids = dict.fromkeys(right if number in wrong else number for number in claim.ids)
        places.setdefault(tuple(n for n in ids if n is not None), []).append(claim.origin)
    return ", and ".join(
        setting(at, ids[0] if len(ids) == 1 else list(ids)) for ids, at in places.items()
    )


def files_of(claims: Iterable[TokenClaim | RoleClaim]) -> str:
    """The files that make these claims, for use in a sentence."""
    return listed(dict.fromkeys(claim.origin.file for claim in claims))


def adding_files(model: Model, texts: Iterable[str]) -> str:
    """The files that add or list these tokens, for use in a sentence."""
    claims = (claim for text in texts for claim in model.tokenizer.by_text[text].claims)
    return files_of(claim for claim in claims if claim.kind != "piece")
