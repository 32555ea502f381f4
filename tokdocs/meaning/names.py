"""Reads a token's text as a name: its wrapper, its words, and whether it opens or closes."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from tokdocs.model import Side

_PARTS = re.compile(r"([\W_]*)((?:.*[^\W_])?)([\W_]*)", re.DOTALL)
_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_A-Za-z]+")
_WRITTEN = re.compile(r"[^\W_]+")
_TWO_AS_TO = re.compile(r"(?<=[A-Za-z]{3})2(?=[A-Za-z]{3})")
INITIALS = re.compile(r"(?i)[bse]o([a-z]{1,2})")  # such as `eoa`, for "end of A"
REMEMBERED_NAMES = 8192
_MAX_LENGTH = 200
_ONE_BAR_SIDES: dict[tuple[str, str], Side] = {("<|", ">"): "start", ("<", "|>"): "end"}
# The only two-letter words that are looked for inside a run of letters.
_SHORT_PARTS = frozenset({"of", "to", "no", "id", "im"})
_INFLECTED = re.compile(r"(.{3,})(?:ing|ed|(?<=[hisx])es)")


class Name(NamedTuple):
    """A token's text taken apart."""

    before: str
    body: str
    after: str
    words: tuple[str, ...]
    """In the lexicon's spelling, without numbers."""
    numbers: tuple[str, ...]
    side: Side | None
    side_word: str | None
    """The word that gave the side, unless the wrapper did."""

    @property
    def wrapper(self) -> tuple[str, str]:
        """The characters around the name, without a closer's slash."""
        return self.before.replace("/", ""), self.after

    @property
    def is_tag(self) -> bool:
        """Whether it is written as HTML writes a tag."""
        return self.wrapper == ("<", ">") and self.body.isalpha() and self.body.islower()


class NameReader:
    """Splits names by the lexicon's words."""

    def __init__(
        self,
        known: Collection[str],
        synonyms: Mapping[str, tuple[str, ...]],
        sides: Mapping[str, Side],
    ) -> None:
        self.known, self.synonyms, self.sides = known, synonyms, sides
        # Models and families share many of their tokens, and names many of their words.
        self.read = lru_cache(REMEMBERED_NAMES)(self._read)
        """The name in a text."""
        self._words = lru_cache(REMEMBERED_NAMES)(self._words_in)
        # The first letters of every word, so that `_split` can skip most positions quickly.
        self._heads = frozenset(word[:3] for word in known if len(word) > 2) | _SHORT_PARTS

    def _read(self, text: str) -> Name:
        parts = _PARTS.fullmatch(unicodedata.normalize("NFKC", text[:_MAX_LENGTH]))
        assert parts
        before, body, after = parts.groups()
        before = before.lstrip("▁ ")
        chunks = _WORD.findall(_TWO_AS_TO.sub(" to ", body) if "2" in body else body)
        words = tuple(w for chunk in chunks if not chunk.isdigit() for w in self._words(chunk))
        numbers = tuple(chunk for chunk in chunks if chunk.isdigit())
        side_word = next((word for word in reversed(words) if word in self.sides), None)
        side = self.sides[side_word] if side_word else None
        if ("/" in before or "\\" in before) and len(before) > 1:
            side, side_word = "end", None
        elif side is None:
            side = _ONE_BAR_SIDES.get((before, after))
        return Name(before, body, after, words, numbers, side, side_word)

    def without(self, name: Name, known: Collection[str | None]) -> list[str]:
        """The name's words as it writes them, without the `known` ones and without bare numbers."""
        left: list[str] = []
        for chunk in _WRITTEN.findall(name.body):
            words = [word for part in _WORD.findall(chunk) for word in self._words(part)]
            new = [word for word in words if word not in known and not word.isdigit()]
            left += [chunk] if new and len(new) == sum(not w.isdigit() for w in words) else new
        return left

    def _words_in(self, chunk: str) -> tuple[str, ...]:
        lower = chunk.lower()
        parts = self._uninflected(lower) or self._split(lower) or self._split_off_side(lower)
        return tuple(word for part in parts for word in self.synonyms.get(part, (part,)))

    def _singular(self, word: str) -> str | None:
        if word in self.known:
            return word
        is_plural = len(word) > 3 and word[-1] == "s" != word[-2]
        return word[:-1] if is_plural and word[:-1] in self.known else None

    def _uninflected(self, word: str) -> tuple[str, ...] | None:
        """The known base form of an inflected word, if any: `clapping` gives `clap`."""
        if not self._singular(word) and (match := _INFLECTED.fullmatch(word)):
            stem = match[1]
            for base in (f"{stem}e", stem, stem.removesuffix(stem[-2]), f"{stem.rstrip('i')}y"):
                # Abbreviations and other spellings have no inflections: `diving` is no `div`.
                is_word = len(base) > 3 and base not in self.synonyms and base not in self.sides
                if is_word and base in self.known:
                    return (base,)
        return None

    def _split(self, run: str) -> tuple[str, ...] | None:
        """The fewest known words that spell the run: `endofimg` is `end of img`."""
        if word := self._singular(run):
            return (word,)
        best: dict[int, tuple[str, ...]] = {0: ()}
        for start in range(len(run)):
            if start not in best or not self._heads.intersection(
                (run[start : start + 2], run[start : start + 3])
            ):
                continue
            for stop in range(start + 2, min(start + 16, len(run)) + 1):
                word = self._singular(run[start:stop])
                if not word or (len(word) == 2 and word not in _SHORT_PARTS):
                    continue
                if stop not in best or len(best[start]) + 1 < len(best[stop]):
                    best[stop] = (*best[start], word)
        return best.get(len(run))

    def _split_off_side(self, run: str) -> tuple[str, ...]:
        """Split an opening or closing word off an unknown run: `endofzorp` is `end of zorp`."""
        if match := re.fullmatch(r"(start|begin|end)of(.+)|(.{3,})(start|begin)", run):
            return (match[1], "of", match[2]) if match[1] else (match[3], match[4])
        return (run,)
