"""Which token closes which."""

from collections.abc import Mapping

from tokdocs.meaning.lexicon import Lexicon
from tokdocs.meaning.names import Name
from tokdocs.model import Pairing

_MOST_ALIKE = 24  # more spellings of one name than this are no pairs, and would be quadratic


def find_pairs(names: Mapping[str, Name], lexicon: Lexicon) -> dict[str, Pairing]:
    """Every opener and closer among these names, with its partner if it has one."""
    alike: dict[tuple[object, ...], list[str]] = {}
    for text, name in names.items():
        stem = tuple(w for w in name.words if w != name.side_word and w not in lexicon.fillers)
        alike.setdefault((stem or name.words, name.numbers), []).append(text)

    pairings = {text: Pairing(name.side, None) for text, name in names.items() if name.side}
    for texts in alike.values():
        if not 1 < len(texts) <= _MOST_ALIKE:
            continue
        candidates = [
            (opener, closer)
            for closer in texts
            for opener in texts
            if names[closer].side == "end" and names[opener].side != "end"
        ]
        candidates.sort(key=lambda pair: _fit(names[pair[0]], names[pair[1]]), reverse=True)
        taken: set[str] = set()
        for opener, closer in candidates:
            if taken.isdisjoint((opener, closer)):
                taken.update((opener, closer))
                pairings[opener], pairings[closer] = (
                    Pairing("start", closer),
                    Pairing("end", opener),
                )
    return pairings


def _fit(opener: Name, closer: Name) -> tuple[bool, ...]:
    """`</x>` wants `<x>`, `x_end` wants `x_start`, and `<x|>` wants `<|x>`."""
    slashed = "/" in closer.before
    return (
        (opener.side is None) == slashed,
        (opener.side_word is None) == (closer.side_word is None),
        opener.wrapper == closer.wrapper,
        opener.body == closer.body or opener.body in closer.body,
    )
