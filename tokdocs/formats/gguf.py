"""The header of a GGUF. The weights after it are never read, whatever their size."""

import struct
from collections.abc import Iterator
from typing import Any, BinaryIO

from tokdocs.base import limits
from tokdocs.base.errors import bad_input
from tokdocs.formats.content import Content
from tokdocs.formats.sentencepiece import typed_pieces
from tokdocs.formats.signatures import GGUF_MAGIC
from tokdocs.formats.token_objects import flag
from tokdocs.model.claims import (
    FileClaims,
    Format,
    IdClaim,
    Origin,
    RoleClaim,
    SourceFile,
    Template,
)
from tokdocs.model.pipeline import Algorithm, PieceType, Pipeline, Tables
from tokdocs.model.vocabulary import Notation, Vocabulary

_STRING, _ARRAY = 8, 9
_NUMBERS = dict(zip((0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12), "BbHhIif?Qqd", strict=True))
_CUT_OFF = "it ends inside its metadata"
_TOO_LARGE = f"its metadata claims more than {limits.FILE_BYTES // 2**20} MiB"
_PREFIX = "tokenizer.ggml."
_TEMPLATE = "tokenizer.chat_template"
_ROLE_NAMES = {"unknown": "unk", "padding": "pad", "seperator": "sep", "separator": "sep"}
_NOTATIONS: dict[str, Notation] = {
    "gpt2": "byte-level",
    "llama": "sentencepiece",
    "t5": "sentencepiece",
    "bert": "sentencepiece",  # the converter rewrites WordPiece's ## marks
    "gemma4": "sentencepiece",
}
_TABLES = ("tokens", "token_type", "merges", "scores")
_NAMES = ("general.name", "general.architecture")  # llama.cpp treats some models by their names


class _Metadata:
    """Reads the header's values, and refuses any length that the file or the limit cannot hold."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._left = limits.FILE_BYTES
        version = self._take(8)[4:]
        self._order = "<" if version[0] else ">"
        if (number := struct.unpack(f"{self._order}I", version)[0]) not in (2, 3):
            raise ValueError(f"its version is {number}, not 2 or 3")
        self._length = struct.Struct(f"{self._order}Q")
        self.tensors, self._keys = self._numbers("Q", 2)

    def read(self) -> dict[str, Any]:
        count = self._keys
        if count > limits.TOKENS:
            raise ValueError(f"it claims {count:,} keys")
        entries = [(self._string(), self._value(self._numbers("I")[0])) for _ in range(count)]
        if len(data := dict(entries)) < count:
            raise ValueError("a key is given twice")  # llama.cpp refuses that too
        return data

    def shapes(self) -> Iterator[tuple[str, tuple[int, ...]]]:
        """Each tensor's name and shape, rows last. They follow what `read` reads."""
        for _ in range(min(self.tensors, limits.TOKENS)):
            name, (dimensions,) = self._string(), self._numbers("I")
            yield name, self._numbers("Q", dimensions)
            self._take(12)  # its type and offset

    def _take(self, size: int) -> bytes:
        self._left -= size
        if self._left < 0:
            raise ValueError(_TOO_LARGE)
        if len(data := self._stream.read(size)) < size:
            raise ValueError(_CUT_OFF)
        return data

    def _numbers(self, code: str, count: int = 1) -> tuple[Any, ...]:
        layout = f"{self._order}{count}{code}"
        return struct.unpack(layout, self._take(struct.calcsize(layout)))

    def _string(self) -> str:
        return self._strings(1)[0]

    def _strings(self, count: int) -> list[str]:
        """Read `count` strings. The loop inlines `_take`, since it reads whole vocabularies."""
        read, length, left, strings = self._stream.read, self._length.unpack, self._left, []
        try:
            for _ in range(count):
                (size,) = length(read(8))
                left -= size + 8
                if left < 0 or len(data := read(size)) < size:
                    raise ValueError(_TOO_LARGE if left < 0 else _CUT_OFF)
                strings.append(data.decode("utf-8", "surrogateescape"))
        except struct.error as error:
            raise ValueError(_CUT_OFF) from error
        self._left = left
        return strings

    def _value(self, kind: int, depth: int = 0) -> Any:
        if kind == _STRING:
            return self._string()
        if kind in _NUMBERS:
            return self._numbers(_NUMBERS[kind])[0]
        if kind != _ARRAY or depth > limits.NESTING:
            raise ValueError("a value has an unknown type")
        (inner,), (count,) = self._numbers("I"), self._numbers("Q")
        if count > limits.VOCABULARY:
            raise ValueError(f"a list claims {count:,} entries, over {limits.VOCABULARY:,}")
        if inner in _NUMBERS:
            return list(self._numbers(_NUMBERS[inner], count))
        if inner == _STRING:
            return self._strings(count)
        return [self._value(inner, depth + 1) for _ in range(count)]


def is_gguf(content: Content) -> bool:
    """Whether the file starts with GGUF's magic number."""
    return content.stream.peek(4).startswith(GGUF_MAGIC)


def read_gguf(content: Content) -> FileClaims:
    """The tokenizer in a file that is on disk."""
    return read_metadata(content.file, content.stream)


def read_metadata(file: SourceFile, stream: BinaryIO) -> FileClaims:
    """The tokenizer in the metadata. Later shards and projectors have none, and claim nothing."""
    try:
        return _claims(file, _Metadata(stream).read())
    except ValueError as error:
        cause = f"the GGUF file is corrupt: {error}. Download it again, as binary."
        raise bad_input(file.path, cause) from error


def embedding_rows(stream: BinaryIO) -> dict[str, int]:
    """The rows of the token table by its name, if it is in this file. Raises `ValueError`."""
    header = _Metadata(stream)
    if header.tensors:
        header.read()
        for name, shape in header.shapes():
            if name == "token_embd.weight" and len(shape) == 2:
                return {name: shape[1]}
    return {}


def _claims(file: SourceFile, data: dict[str, Any]) -> FileClaims:
    texts = data.get(f"{_PREFIX}tokens")
    if texts is None:
        return FileClaims(*file, Format.GGUF)
    if not isinstance(texts, list) or set(map(type, texts)) != {str}:
        raise ValueError("its tokens are not a list of text")
    types = data.get(f"{_PREFIX}token_type", [1] * len(texts))
    if not isinstance(types, list) or len(types) != len(texts) or set(map(type, types)) != {int}:
        raise ValueError("it does not give one type for each token")
    ids = {
        _ROLE_NAMES.get(name, name): (value, Origin(file.name, (key,)))
        for key, value in data.items()
        if key.startswith(_PREFIX) and key.endswith("_token_id") and type(value) is int
        for name in [key.removeprefix(_PREFIX).removesuffix("_token_id")]
        if value not in (-1, 2**32 - 1)  # both spell "none"
    }
    known = {role: claim for role, claim in ids.items() if 0 <= claim[0] < len(texts)}
    return FileClaims(
        *file,
        Format.GGUF,
        tokens=tuple(typed_pieces(file.name, texts, types)),
        roles=tuple(RoleClaim(role, texts[n], origin) for role, (n, origin) in known.items()),
        ids=tuple(IdClaim(r, (n,), origin) for r, (n, origin) in ids.items() if r not in known),
        templates=tuple(
            Template(key[len(_TEMPLATE) + 1 :] or "default", source, Origin(file.name, (key,)))
            for key, source in data.items()
            if f"{key}.".startswith(f"{_TEMPLATE}.") and isinstance(source, str)
        ),
        vocabulary=Vocabulary(texts, None, _notation(data, texts, types)),
        algorithm=_algorithm(data, types),
        pipeline=Pipeline(
            byte_level=False,  # llama.cpp writes added tokens as they are
            add_bos=flag(data, f"{_PREFIX}add_bos_token"),
            add_eos=flag(data, f"{_PREFIX}add_eos_token"),
        ),
    )


def _notation(data: dict[str, Any], texts: list[str], types: list[int]) -> Notation | None:
    # Some `gpt2` vocabularies hold text. One that spells bytes has no ordinary entry `▁`.
    if "▁" in texts and types[texts.index("▁")] == PieceType.NORMAL:
        return "sentencepiece"
    return _NOTATIONS.get(str(data.get(f"{_PREFIX}model")))


def _algorithm(data: dict[str, Any], types: list[int]) -> Algorithm:
    """What only running needs, unchecked, so that a fault in it does not stop the reading."""
    settings = {
        name: value
        for key, value in data.items()
        if key.startswith(_PREFIX) or key in _NAMES
        if (name := key.removeprefix(_PREFIX)) not in _TABLES
    }
    merges, scores = (data.get(f"{_PREFIX}{name}", []) for name in ("merges", "scores"))
    return Algorithm(settings, Tables(merges, scores, types))
