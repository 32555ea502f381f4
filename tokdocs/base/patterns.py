"""Patterns over token text, in which `*` is any text, `?` is one character and all else literal."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection
from functools import cached_property


class PatternSearch:
    """Finds the texts that match. It tries only those that start as the pattern does."""

    def __init__(self, texts: Collection[str]) -> None:
        self._texts = texts

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self._texts)

    def matching(self, pattern: str) -> list[str]:
        """The texts that the whole pattern matches, sorted."""
        start = re.split(r"[*?]", pattern)[0]
        low = bisect_left(self._sorted, start)
        high = bisect_right(self._sorted, start, key=lambda text: text[: len(start)])
        # Not fnmatch: brackets are common in tokens, and must match themselves.
        pieces = [re.escape(piece).replace(r"\?", ".") for piece in pattern.split("*")]
        inner = "".join(f"(?>.*?{piece})" for piece in pieces[1:-1])
        regex = pieces[0] + inner + (f".*{pieces[-1]}" if len(pieces) > 1 else "")
        return list(filter(re.compile(regex, re.DOTALL).fullmatch, self._sorted[low:high]))
