"""SentencePiece models, through the makers' protobuf schema."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from typing import Any

from tokdocs.base.errors import bad_input
from tokdocs.formats.content import Content
from tokdocs.formats.signatures import starts_with_pieces
from tokdocs.model.claims import FileClaims, Format, Origin, RoleClaim, TokenClaim
from tokdocs.model.pipeline import Algorithm, PieceType, Pipeline, Tables
from tokdocs.model.vocabulary import Vocabulary

_TOKEN_TYPES = frozenset(PieceType) - {PieceType.NORMAL, PieceType.BYTE}


def is_sentencepiece(content: Content) -> bool:
    """Whether the file starts as a protobuf list of pieces."""
    return starts_with_pieces(content.data[:300])


def read_sentencepiece(content: Content) -> FileClaims:
    """The pieces, and the four roles that the trainer assigned."""
    from google.protobuf.message import DecodeError  # slow to import
    from sentencepiece.sentencepiece_model_pb2 import ModelProto

    file = content.file
    corrupt = bad_input(
        file.path, "the SentencePiece model is corrupt or cut off. Download it again, as binary."
    )
    try:
        model = ModelProto.FromString(content.data)
    except DecodeError as error:
        raise corrupt from error
    pieces = list(model.pieces)
    texts = [piece.piece for piece in pieces]
    # The trainer's settings come last, so a file cut between two pieces lacks them.
    if not model.HasField("trainer_spec") or set(map(type, texts)) != {str}:
        raise corrupt
    types, scores = [piece.type for piece in pieces], [piece.score for piece in pieces]
    tokens = tuple(typed_pieces(file.name, texts, types))
    # The library finds a role by its piece's text, and only among control pieces.
    control = {claim.text for claim in tokens if claim.special}
    named = {r: getattr(model.trainer_spec, f"{r}_piece") for r in ("bos", "eos", "unk", "pad")}
    return FileClaims(
        *file,
        Format.SENTENCEPIECE,
        tokens=tokens,
        roles=tuple(RoleClaim(r, t, Origin(file.name)) for r, t in named.items() if t in control),
        vocabulary=Vocabulary(texts, None, "sentencepiece"),
        pipeline=Pipeline(byte_level=False),
        algorithm=Algorithm(_settings(model), Tables((), scores, types, texts)),
        clean=content.data,
    )


def typed_pieces(file: str, texts: list[str], types: Iterable[int]) -> Iterator[TokenClaim]:
    """The pieces that are neither ordinary text nor fallback bytes. GGUF has the same types."""
    origin = Origin(file)
    for token_id, kind in enumerate(types):
        if kind in _TOKEN_TYPES:
            special = kind in (PieceType.UNKNOWN, PieceType.CONTROL)
            yield TokenClaim(texts[token_id], token_id, origin, special, kind="piece")


def _settings(model: Any) -> dict[str, Any]:
    """The options that change encoding. The others include the trainer's local paths."""
    trainer, normaliser = model.trainer_spec, model.normalizer_spec
    flags = ("add_dummy_prefix", "remove_extra_whitespaces", "escape_whitespaces")
    return {
        "model_type": trainer.ModelType.Name(trainer.model_type),
        "byte_fallback": trainer.byte_fallback,
        "treat_whitespace_as_suffix": trainer.treat_whitespace_as_suffix,
        "precompiled_charsmap": b64encode(normaliser.precompiled_charsmap).decode(),
        **{name: getattr(normaliser, name) for name in flags},
    }
