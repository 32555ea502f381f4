"""When two spellings are probably meant to be one token."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz.distance import OSA

from tokdocs.meaning.lexicon import load_lexicon
from tokdocs.text import LOOKALIKES, is_invisible

_FOLD = str.maketrans(LOOKALIKES)
_WRAPPER = "<>|[]() \t\r\n"
_SHORTEST_TYPO = 3


def looks(text: str) -> str:
    """The text as a reader takes it: look-alikes folded, and nothing invisible."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_FOLD)
    if not (text.isascii() and text.isprintable()):
        text = "".join(char for char in text if not is_invisible(char))
    return text.strip()


def core(text: str) -> str:
    """The name without wrapper, case or separators. A closer keeps its slash."""
    return looks(text).lower().strip(_WRAPPER).replace("_", "").replace(" ", "").replace("|", "")


@lru_cache(maxsize=4096)
def is_well_spelt(text: str) -> bool:
    """Whether the lexicon knows every word of the name."""
    reader = load_lexicon().reader
    return all(word in reader.known for word in reader.read(text).words)


def slip(a: str, b: str) -> str | None:
    """How two texts differ, if a person could take one for the other; otherwise None."""
    seen_a, seen_b = looks(a), looks(b)
    if seen_a == seen_b:
        visible = ("".join(c for c in text if not is_invisible(c)).strip() for text in (a, b))
        return "invisible characters" if len(set(visible)) == 1 else "look-alike characters"
    if seen_a.lower() == seen_b.lower():
        return "letter case" if len(core(a)) > 2 else None
    if OSA.distance(seen_a, seen_b, score_cutoff=1) > 1:
        return None
    if core(a) == core(b):
        inner = seen_a.strip(_WRAPPER) != seen_b.strip(_WRAPPER)
        return "a separator" if inner else "one character of the wrapper"
    letters = [re.sub(r"[\W\d]", "", core(text)) for text in (a, b)]
    if letters[0] == letters[1] or max(map(len, letters)) < _SHORTEST_TYPO:
        return None
    # `eot` and `eom` are both words. `end` and `emd` are not.
    return "one letter" if is_well_spelt(seen_a) != is_well_spelt(seen_b) else None


def nearest(text: str, known: Iterable[str]) -> str | None:
    """The known text that this one is probably a slip for."""
    size = len(looks(text))
    near = (other for other in known if other != text and abs(len(other) - size) <= 2)
    return next((other for other in near if slip(text, other)), None)
