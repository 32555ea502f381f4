"""When two spellings are probably meant to be one token."""

import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from tokdocs.base.token_text import LOOKALIKES, is_invisible
from tokdocs.meaning.lexicon import Lexicon
from tokdocs.model import Model

_FOLD = str.maketrans(LOOKALIKES)
_WRAPPER = "<>|[]() \t\r\n"
_SHORTEST_TYPO = 3
_LONG_NAME = 6
_SEPARATORS = re.compile(r"[_ |]|(?<=[a-z])-(?=[a-z])")
_FORMULA = re.compile(r"\\[A-Za-z]{2}|[_^}]\{|^[^A-Za-z]*[A-Za-z]{0,2}[^A-Za-z]*[{}][^A-Za-z]*$")
_NUMBERS = re.compile(r"-?\d+")


class Typo(StrEnum):
    """How two spellings differ. The values are the words for it."""

    INVISIBLE = "invisible characters"
    LOOKALIKE = "look-alike characters"
    CASE = "letter case"
    SEPARATOR = "a separator"
    WRAPPER = "one character of the wrapper"
    LETTER = "one letter"


@lru_cache(maxsize=4096)
def fold_lookalikes(text: str) -> str:
    """The text with look-alike characters replaced and invisible ones removed."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_FOLD)
        text = re.sub("[\ufe00-\ufe0f]", "", text)  # variation selectors only choose a glyph
    if not (text.isascii() and text.isprintable()):
        text = "".join(char for char in text if not is_invisible(char))
    return text.strip()


def is_formula(text: str) -> bool:
    """Whether the text is a piece of LaTeX, whose brackets wrap no name."""
    return not text.startswith("<") and bool(_FORMULA.search(text))


def core(text: str) -> str:
    """The name without wrapper, case or separators. A closer keeps its slash."""
    return _SEPARATORS.sub("", fold_lookalikes(text).lower().strip(_WRAPPER))


@lru_cache(maxsize=4096)
def is_well_spelt(text: str, lexicon: Lexicon) -> bool:
    """Whether the lexicon knows every word of the name."""
    reader = lexicon.reader
    return all(word in reader.known for word in reader.read(text).words)


def typo_kind(a: str, b: str, lexicon: Lexicon) -> Typo | None:
    """How two texts differ, if a person could take one for the other; otherwise None."""
    folded_a, folded_b = fold_lookalikes(a), fold_lookalikes(b)
    if folded_a == folded_b:
        visible = ("".join(c for c in text if not is_invisible(c)).strip() for text in (a, b))
        return Typo.INVISIBLE if len(set(visible)) == 1 else Typo.LOOKALIKE
    if folded_a.lower() == folded_b.lower():
        return Typo.CASE if len(core(a)) > 2 else None
    is_close = OSA.distance(folded_a, folded_b, score_cutoff=1) <= 1
    if not (is_close and _same_numbers(folded_a, folded_b)):
        return None
    if core(a) == core(b):
        inner = folded_a.strip(_WRAPPER) != folded_b.strip(_WRAPPER)
        return Typo.SEPARATOR if inner else Typo.WRAPPER
    letters = [re.sub(r"[\W\d]", "", core(text)) for text in (a, b)]
    if letters[0] == letters[1] or max(map(len, letters)) < _SHORTEST_TYPO:
        return None
    if is_well_spelt(folded_a, lexicon) != is_well_spelt(folded_b, lexicon):
        return Typo.LETTER  # `eot` and `eom` are both words. `end` and `emd` are not.
    is_plural = letters[0].replace("s", "") == letters[1].replace("s", "")
    is_dropped = len(folded_a) != len(folded_b) and min(map(len, letters)) >= _LONG_NAME
    return Typo.LETTER if is_dropped and not is_plural else None


def _same_numbers(a: str, b: str) -> bool:
    return _NUMBERS.findall(a) == _NUMBERS.findall(b)


def intended_token(
    model: Model, text: str, known: Iterable[str], *, any_wrapper: bool
) -> str | None:
    """The known token of which this text is probably a misspelling.

    It is looser than `typo_kind`, which compares two tokens that may both be intended.
    """
    folded, lexicon = fold_lookalikes(text), model.lexicon
    # A series may have thousands of members, and only a text with a number can be meant for one.
    skipped = () if any(map(str.isdigit, text)) else model.series_of
    close = process.extract(
        folded.lower(),
        [other for other in known if other != text and other not in skipped],
        scorer=OSA.distance,
        processor=lambda other: fold_lookalikes(other).lower(),
        score_cutoff=4,
        limit=20,
    )
    for other, distance, _ in close:
        if typo_kind(text, other, lexicon) or _is_misspelling(
            folded, fold_lookalikes(other), distance, lexicon, any_wrapper
        ):
            return other
    return None


def _is_misspelling(
    text: str, token: str, distance: float, lexicon: Lexicon, any_wrapper: bool
) -> bool:
    if not _same_numbers(text, token) or ("/" in text or "\\" in text) != ("/" in token):
        return False
    if core(text) == core(token):
        return any_wrapper or (text[:2], text[-2:]) == (token[:2], token[-2:])
    if distance == 1 and sorted(text.replace("\\", "/")) == sorted(token):
        return True
    # Short names lie close together, as `<bos>` and `<eos>` do.
    if len(token) < 10:
        return distance == 1 and len(token) > 4 and not is_well_spelt(text, lexicon)
    return distance == 1 or (distance == 2 and not is_well_spelt(text, lexicon))
