"""A base vocabulary: every ordinary entry, as its file spells it."""

import codecs
import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from hashlib import sha256
from itertools import repeat
from operator import indexOf, itemgetter
from typing import Literal, Self

from tokdocs.base.packing import pack, unpack
from tokdocs.base.repeats import remembered

Notation = Literal["byte-level", "sentencepiece", "wordpiece", "plain"]

FAIRSEQ_FIRST = ("<s>", "<pad>", "</s>", "<unk>")
"""What fairseq puts before every vocabulary, although the files do not list it."""


def _byte_alphabet() -> str:
    kept = {*range(33, 127), *range(161, 173), *range(174, 256)}
    substitutes = iter(range(256, 324))
    return "".join(chr(byte if byte in kept else next(substitutes)) for byte in range(256))


BYTE_ALPHABET = _byte_alphabet()
"""The character that byte-level vocabularies write for each byte value."""
BYTE_OF = {char: byte for byte, char in enumerate(BYTE_ALPHABET)}
BYTE_NAMES = [f"<0x{byte:02X}>" for byte in range(256)]
"""The entry that stands for each byte value in a vocabulary with a fallback to bytes."""


_LOOSE_BYTE = re.compile("[\udc80-\udcff]")
_LANDMARKS = (2_000, 5_000, 10_000)
_SEARCHES_BEFORE_INDEX = 8  # building the index costs about ten searches


def spell_bytes(data: bytes) -> str:
    """Raw bytes in the byte-level notation."""
    return spell_all([data])[0]


def spell_all(entries: Iterable[bytes]) -> list[str]:
    """A whole vocabulary in the byte-level notation, with no Python call for each entry."""
    decoded = map(codecs.charmap_decode, entries, repeat("strict"), repeat(BYTE_ALPHABET))
    return list(map(itemgetter(0), decoded))


def readable(entry: str, notation: Notation, word_end: str | None = None) -> str:
    """The entry with its spaces and bytes decoded. WordPiece's `##` stays, as it marks a join."""
    if word_end and entry.endswith(word_end):
        return f"{readable(entry.removesuffix(word_end), notation)} "
    if notation == "sentencepiece":
        is_ascii = re.fullmatch(r"<0x([0-7][0-9A-F])>", entry)
        return chr(int(is_ascii[1], 16)) if is_ascii else entry.replace("▁", " ")
    if notation != "byte-level" or not BYTE_OF.keys() >= set(entry):
        return entry
    text = bytes(map(BYTE_OF.__getitem__, entry)).decode(errors="surrogateescape")
    return _LOOSE_BYTE.sub(lambda byte: f"<0x{ord(byte[0]) - 0xDC00:02X}>", text)


class _Entries:
    """A vocabulary while it is unpacked."""

    def __init__(self, texts: list[str], ids: Sequence[int]) -> None:
        self.texts, self.ids = texts, ids
        self._searches = 0

    @cached_property
    def index(self) -> dict[str, int]:
        return _id_table(self.texts, self.ids)

    def id_of(self, text: str) -> int | None:
        self._searches += 1
        if self._searches > _SEARCHES_BEFORE_INDEX:
            return self.index.get(text)
        try:
            return self.ids[-1 - indexOf(reversed(self.texts), text)]
        except ValueError:
            return None


@lru_cache(maxsize=4)  # those that are being run or compared
def _unpack(packed: bytes) -> _Entries:
    content = unpack(packed)
    return _Entries(content["texts"], content["ids"] or range(len(content["texts"])))


class Vocabulary:
    """Entries in order of ID. IDs may have gaps, and a text or an ID may repeat."""

    def __init__(
        self, texts: list[str], ids: Sequence[int] | None = None, notation: Notation | None = None
    ) -> None:
        self._entries: _Entries | None = _Entries(texts, ids or range(len(texts)))
        self.notation: Notation = notation or _guess_notation(texts)
        self.size = len(set(ids)) if ids else len(texts)
        """The number of distinct IDs."""
        self.end = ids[-1] + 1 if ids else len(texts)
        """One past the highest ID."""
        self.landmarks = tuple(map(self.text_of, _LANDMARKS))
        """A few ordinary entries, equal in vocabularies that differ only in their tokens."""

    @classmethod
    def from_ids(cls, ids: Mapping[str, int], notation: Notation | None = None) -> Self:
        """From a text-to-ID mapping in any order."""
        return cls(*_in_order(ids), notation)

    @property
    def texts(self) -> list[str]:
        """Each entry as stored."""
        return self._unpacked().texts

    @property
    def ids(self) -> Sequence[int]:
        """The ID of each of `texts`, ascending."""
        return self._unpacked().ids

    def id_of(self, text: str) -> int | None:
        """The ID of the entry stored as exactly this text, which is how loaders look tokens up."""
        return self._unpacked().id_of(text)

    def id_table(self) -> dict[str, int]:
        """A new table of each entry's ID. Of a repeated text, the last counts."""
        return _id_table(self.texts, self.ids).copy()

    def text_of(self, token_id: int) -> str | None:
        """The entry stored under this ID."""
        texts, ids = self.texts, self.ids
        at = bisect_left(ids, token_id)
        return texts[at] if at < len(ids) and ids[at] == token_id else None

    @cached_property
    def packed(self) -> bytes:
        """Gzipped JSON of `notation`, `texts` and `ids` (null when they count from 0)."""
        return _packed(self.notation, self.texts, self.ids)

    @cached_property
    def digest(self) -> str:
        """A short hash of the packed form, equal for equal vocabularies."""
        return sha256(self.packed).hexdigest()[:16]

    def compact(self) -> None:
        """Keep only the packed form from now on, at a tenth of the memory."""
        if self.packed:
            self._entries = None

    def _unpacked(self) -> _Entries:
        return self._entries or _unpack(self.packed)


@remembered
def _in_order(ids: Mapping[str, int]) -> tuple[list[str], list[int] | None]:
    """The texts in order of ID, and their IDs unless those count from 0."""
    dense = list(range(len(ids)))
    if list(ids.values()) == dense:
        return list(ids), None
    numbers = sorted(ids.values())
    return sorted(ids, key=ids.__getitem__), None if numbers == dense else numbers


@remembered
def _id_table(texts: list[str], ids: Sequence[int]) -> dict[str, int]:
    return dict(zip(texts, ids, strict=True))


@remembered
def _packed(notation: Notation, texts: list[str], ids: Sequence[int]) -> bytes:
    return pack(
        {"notation": notation, "texts": texts, "ids": None if isinstance(ids, range) else ids}
    )


def _guess_notation(texts: list[str]) -> Notation:
    """Guess the notation from how the entries mark a space or a continuation."""
    sample = texts[:: len(texts) // 3000 + 1]
    marks: dict[Notation, tuple[str, ...]] = {
        "byte-level": ("Ġ", "Ã", "â", "à", "ð"),
        "sentencepiece": ("▁",),
        "wordpiece": ("##",),
    }
    if not set(texts[:2000]).issuperset("ĠĊ"):
        marks["byte-level"] = ("Ġ",)
    counts = {name: sum(text.startswith(mark) for text in sample) for name, mark in marks.items()}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] > len(sample) // 200 else "plain"
