"""Which token closes which."""

import re
from collections.abc import Container, Mapping

from tokdocs.meaning.lexicon import Lexicon
from tokdocs.meaning.names import Name
from tokdocs.model import Pairing, Side

_MAX_SPELLINGS = 24  # of one name; pairing more of them would take quadratic time
# A side given by an initial, or run together with the name: `boq`, `s_x`, `X-E`, `Stts`, `endx`.
_JOINED_SIDE = re.compile(
    r"(?i:(?:begin|start|end|[bse]os[_-]|[bse]o(?=[a-z]{1,2}(?:_|$))|[bse][_:-])(.+)|(.+)[_-][bse])"
    r"|[SE]([a-z]{3,})"
)


def sides_from_partners(
    names: Mapping[str, Name], explained: Container[str], lexicon: Lexicon
) -> dict[str, Name]:
    """Corrected names, by text, for the tokens whose side only their partner shows."""
    corrected = {}
    closed = {(name.wrapper, name.body) for name in names.values() if "/" in name.before}
    halves: dict[tuple[tuple[str, str], str], dict[Side, str]] = {}
    for text, name in names.items():
        if closed and (name.wrapper, name.body) in closed:
            if name.side_word:  # `</end_date>` shows that `<end_date>` opens
                corrected[text] = name._replace(side=None, side_word=None)
        elif found := _JOINED_SIDE.fullmatch(name.body):
            side: Side = "end" if name.body[-1 if found[2] else 0] in "eE" else "start"
            # `<boc>` and `<eoc>` are a pair, but `<bot>` is a speaker and `<bos>` starts a text.
            if side == "end" or text not in explained or not (name.side or len(name.body) == 3):
                halves.setdefault((name.wrapper, found[found.lastindex or 0]), {})[side] = text
    for (_, body), pair in halves.items():
        is_plain = all(names[t].side and names[t].side_word in (None, s) for s, t in pair.items())
        if len(pair) == 2 and (len(body) < 3 or not is_plain):
            words = (body.lower(),) if len(body) < 3 else lexicon.reader.read(body).words
            for side, text in pair.items():
                corrected[text] = names[text]._replace(
                    body=body, words=(*words, side), side=side, side_word=side
                )
    return corrected


def stem(name: Name, lexicon: Lexicon) -> tuple[object, ...]:
    """What an opener and its closer have in common."""
    words = tuple(w for w in name.words if w != name.side_word and w not in lexicon.fillers)
    return words or name.words, name.numbers


def find_pairs(names: Mapping[str, Name], lexicon: Lexicon) -> dict[str, Pairing]:
    """Every opener and closer among these names, with its partner if it has one."""
    by_stem: dict[tuple[object, ...], list[str]] = {}
    for text, name in names.items():
        by_stem.setdefault(stem(name, lexicon), []).append(text)

    pairings = {text: Pairing(name.side, None) for text, name in names.items() if name.side}
    for texts in by_stem.values():
        if not 1 < len(texts) <= _MAX_SPELLINGS:
            continue
        candidates = [
            (opener, closer)
            for closer in texts
            for opener in texts
            if names[closer].side == "end" and names[opener].side != "end"
        ]
        candidates.sort(key=lambda pair: _pair_score(names[pair[0]], names[pair[1]]), reverse=True)
        taken: set[str] = set()
        for opener, closer in candidates:
            if taken.isdisjoint((opener, closer)):
                taken.update((opener, closer))
                pairings[opener] = Pairing("start", closer)
                pairings[closer] = Pairing("end", opener)
    return pairings


def _pair_score(opener: Name, closer: Name) -> tuple[bool, ...]:
    """A sort key for how well an opener suits a closer; higher is better.

    `</x>` suits `<x>`, `x_end` suits `x_start`, and `<x|>` suits `<|x>`.
    """
    slashed = "/" in closer.before
    return (
        (opener.side is None) == slashed,
        (opener.side_word is None) == (closer.side_word is None),
        opener.wrapper == closer.wrapper,
        opener.body == closer.body or opener.body in closer.body,
    )
