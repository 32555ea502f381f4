"""Numbered runs of tokens, such as `<loc_0>` to `<loc_999>`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from tokdocs.model import Meaning, Pairing, Series
from tokdocs.model.tokenizer import Token

_MIN_SERIES = 3
_NUMBER = re.compile(r"([0-9]{1,15}(?:\.[0-9]{1,9})?)")
_LETTERS = "NMKL"


def shape(text: str) -> str:
    """The text with `0` for each number, which the members of a run have in common."""
    return _NUMBER.sub("0", text)


def numbered_runs(tokens: Iterable[Token]) -> list[list[Token]]:
    """The sets of tokens that differ only in their numbers."""
    runs = defaultdict[str, list[Token]](list)
    for token in tokens:
        runs[shape(token.text)].append(token)
    return [
        run
        for common, run in runs.items()
        if len(run) >= _MIN_SERIES and common.count("0") <= len(_LETTERS)
    ]


def find_series(
    runs: list[list[Token]], meanings: Mapping[str, Meaning], pairings: Mapping[str, Pairing]
) -> Iterator[Series]:
    """The series in the numbered runs: members of one run that share a meaning.

    A member with a role, a partner or a meaning of its own is left out, and leaves a hole.
    """
    paired = {text for text, pairing in pairings.items() if pairing.partner}
    for run in runs:
        alike = defaultdict[Meaning, list[Token]](list)
        for token in run:
            if not token.roles and token.text not in paired:
                alike[meanings[token.text]].append(token)
        for tokens in sorted(alike.values(), key=len, reverse=True):
            if len(tokens) >= _MIN_SERIES:
                yield _series(tokens)


def _series(tokens: Sequence[Token]) -> Series:
    """The series of tokens that differ only in their numbers."""
    numbers = _NUMBER.findall(" ".join(token.text for token in tokens))
    each = len(numbers) // len(tokens)
    varying = {at: column for at in range(each) if len(set(column := numbers[at::each])) > 1}
    order = list(range(len(tokens)))
    for column in reversed(varying.values()):  # so that the first number counts most
        order.sort(key=list(map(float, column)).__getitem__)
    members = tuple(map(tokens.__getitem__, order))

    parts = _NUMBER.split(members[0].text)
    for letter, at in zip(_LETTERS, varying, strict=False):
        parts[2 * at + 1] = letter
    column, *others = varying.values()
    counts = sorted(map(int, column)) if not others and all(map(str.isdigit, column)) else []
    holes = tuple((low + 1, high - 1) for low, high in pairwise(counts) if high - low > 1)
    first, last = members[0].id, members[-1].id
    descending = first is not None and last is not None and first > last
    return Series("".join(parts), members, holes, descending)
