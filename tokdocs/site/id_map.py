"""The picture of a model's ID range."""

from collections import Counter
from itertools import groupby, pairwise
from typing import NamedTuple

from tokdocs.model import Model

_MOST_BLOCKS = 4
_MOST_RUNS = 120
_SMALL_GAP = 64


class Run(NamedTuple):
    """Neighbouring tokens of one category, or mostly of one."""

    category: str
    first: int
    last: int
    tokens: int


def id_blocks(model: Model) -> list[list[Run]]:
    """The stretches of IDs that hold tokens, cut at the widest gaps.

    With no IDs at all, tokens stand at their place in the order of declaration, from 1.
    """
    places = [(t.id, model.meanings[t.text].category) for t in model.tokens if t.id is not None]
    places = places or [
        (at, model.meanings[t.text].category) for at, t in enumerate(model.tokens, 1)
    ]
    gaps = [
        (b[0] - a[0], at)
        for at, (a, b) in enumerate(pairwise(places), 1)
        if b[0] - a[0] > _SMALL_GAP
    ]
    cuts = sorted(at for _, at in sorted(gaps, reverse=True)[: _MOST_BLOCKS - 1])
    return [_runs(places[a:b]) for a, b in pairwise([0, *cuts, len(places)]) if b > a]


def _runs(places: list[tuple[int, str]]) -> list[Run]:
    parts = [list(part) for _, part in groupby(places, key=lambda place: place[1])]
    if len(parts) > _MOST_RUNS:
        size = -(-len(places) // _MOST_RUNS)
        parts = [places[start : start + size] for start in range(0, len(places), size)]
    return [
        Run(Counter(c for _, c in part).most_common(1)[0][0], part[0][0], part[-1][0], len(part))
        for part in parts
    ]
