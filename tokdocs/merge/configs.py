"""Which of the model configs' IDs and sizes belong to the text model."""

from collections.abc import Sequence
from typing import NamedTuple

from tokdocs.formats.descriptors import in_rank
from tokdocs.model.claims import FileClaims, IdClaim, SizeClaim
from tokdocs.runtimes.stops import stop_claim

_TEXT_SCOPES = (
    "text_config",
    "decoder",
    "generator",
    "text_encoder",
    "language_config",
    "llm_config",
)


class Configs(NamedTuple):
    """The claims in force, as `Tokenizer` documents them."""

    ids: dict[str, IdClaim]
    stop: IdClaim | None
    size: SizeClaim | None
    foreign_scopes: frozenset[str]


def merge_configs(files: Sequence[FileClaims]) -> Configs:
    """The text model's token IDs, stop IDs and embedding size, and the foreign sub-configs.

    generation_config.json beats config.json, whose top level beats its text sub-config.
    """
    sizes = [claim for file in files for claim in file.sizes]
    # A `decoder` may write audio codes. Then the text encoder beside it has the larger table.
    candidates = (claim for claim in sizes if _rank(claim.scope) < 2)
    size = min(candidates, key=lambda claim: (_rank(claim.scope), -claim.size), default=None)
    claims = [claim for file in files for claim in (*file.ids, *file.other_ids)]
    shared = [claim.scope for claim in sizes if size and claim.size == size.size]
    foreign = {claim.scope for claim in claims if not _is_text_model(claim.scope, shared)}
    if size and size.scope == "text_encoder" and len({claim.size for claim in sizes}) > 1:
        foreign = {claim.scope for claim in claims} - {size.scope}  # their IDs are codes
    ids: dict[str, IdClaim] = {}
    for file in in_rank(files, "config IDs"):
        own = [claim for claim in file.ids if claim.scope not in foreign]
        for claim in sorted(own, key=lambda claim: _rank(claim.scope)):
            ids.setdefault(claim.role, claim)
    return Configs(ids, stop_claim(files, ids), size, frozenset(foreign))


def _is_text_model(scope: str, shared: Sequence[str]) -> bool:
    """Whether the sub-config is the text model's, holds it, or has its vocabulary size."""
    if not scope or scope in _TEXT_SCOPES:
        return True
    return any(f"{other}.".startswith(f"{scope}.") for other in shared)


def _rank(scope: str) -> int:
    return 0 if not scope else 1 if scope.rpartition(".")[2] in _TEXT_SCOPES else 2
