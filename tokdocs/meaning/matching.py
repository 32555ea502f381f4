"""Finds the lexicon entry that best explains a name."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tokdocs.meaning.lexicon import Entry, Lexicon, Phrase
from tokdocs.meaning.names import REMEMBERED_NAMES, Name

_WHOLE_NAME = ("exact", "numbered", "nearby")
# Of two equal matches, `<|audio_plan|>` is about audio before it is about plans.
_PRECEDENCE = {"modality": 2, "control": 1}


class Match(NamedTuple):
    """An entry, and the words of the name that led to it."""

    entry: Entry
    words: tuple[str, ...]
    whole: bool
    """Whether those words are all that the name says."""
    takes_side: bool = False
    """Whether they include its opening or closing word, as `end of text` does."""
    kind: str = "spelled"
    """The lexicon key that lists them."""


@lru_cache(REMEMBERED_NAMES)
def best_match(name: Name, lexicon: Lexicon) -> Match | None:
    """The entry that the name alone points to."""
    candidates = list(_candidates(name, lexicon))
    # After a word such as `task`, only the entries of that word's category count.
    selector = next((p.entry for p, _ in candidates if p.kind == "selects"), None)
    if selector and not any(p.kind == "leading" and _applies(p, m, name) for p, m in candidates):
        narrowed = [(p, m) for p, m in candidates if p.entry.category == selector.category]
        specific = [(p, m) for p, m in narrowed if p.kind not in ("selects", "nearby")]
        matches = [(p, m._replace(kind="selected")) for p, m in specific or narrowed]
    else:
        matches = [(p, m) for p, m in candidates if _applies(p, m, name)]
    return max(matches, key=lambda pair: _score(pair, name))[1] if matches else None


def pattern_match(name: Name, lexicon: Lexicon) -> Match | None:
    """The entry for a name that is a notation rather than words, such as `e2e4`."""
    if not (found := lexicon.patterns.fullmatch(name.body)):
        return None
    if (known := best_match(name, lexicon)) and known.whole and len(known.words) > 2:
        return known  # the entry for `text2image` is more specific than the pattern `x2y`
    entry = lexicon.patterned[found.lastgroup or ""]
    is_symbol = entry.category == "modality" and not entry.span  # the slash of `[/Si]` is a bond
    return Match(entry, (), True, is_symbol or name.side_word is not None, "patterns")


def nearby_matches(name: Name, lexicon: Lexicon) -> list[Match]:
    """The entries that the name would point to among the right neighbours."""
    if not lexicon.nearby_words.issuperset(name.words):
        return []
    return [match for p, match in _candidates(name, lexicon) if p.kind == "nearby" and match.whole]


def _candidates(name: Name, lexicon: Lexicon) -> Iterator[tuple[Phrase, Match]]:
    present = set(name.words)
    for word in dict.fromkeys(name.words):
        for phrase in lexicon.phrases.get(word, ()):
            if not present.issuperset(phrase.words):
                continue
            if phrase.entry.tags_only and not name.is_tag:
                continue
            takes_side = name.side_word in phrase.words
            # Word order matters in "end text" and in "speech to text".
            strict = (
                takes_side or "to" in phrase.words or len(set(phrase.words)) < len(phrase.words)
            )
            if strict and not _in_order(phrase.words, name.words):
                continue
            rest = present.difference(phrase.words, lexicon.fillers) - {name.side_word}
            yield phrase, Match(phrase.entry, phrase.words, not rest, takes_side, phrase.kind)


def _applies(phrase: Phrase, match: Match, name: Name) -> bool:
    if phrase.kind in ("nearby", "selected") or (phrase.kind in _WHOLE_NAME and not match.whole):
        return False
    if phrase.kind != "numbered" and len(phrase.words[0]) == 1 and name.body[0].isupper():
        return len(phrase.words) > 1  # `<s>` is a convention, but `[S]` may stand for anything
    if phrase.kind == "leading":
        return name.words[: len(phrase.words)] == phrase.words and name.words != phrase.words
    return phrase.kind != "numbered" or bool(name.numbers)


def _score(candidate: tuple[Phrase, Match], name: Name) -> tuple[int, ...]:
    phrase, match = candidate
    weak = phrase.kind == "weak"
    return (
        match.whole and len(phrase.words) > 1 and not weak,
        phrase.kind == "leading",
        0 if weak else phrase.entry.rank,
        match.whole,
        not weak,
        len(phrase.words),
        phrase.kind in _WHOLE_NAME,
        _in_order(phrase.words, name.words),
        phrase.entry.category != "modality" if weak else _PRECEDENCE.get(phrase.entry.category, 0),
        name.words.index(phrase.words[-1]),  # the head of an English compound comes last
    )


def _in_order(wanted: tuple[str, ...], words: tuple[str, ...]) -> bool:
    remaining = iter(words)
    return all(word in remaining for word in wanted)
