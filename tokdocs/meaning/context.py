"""What a token's neighbours say about it. Makers add related tokens side by side."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from tokdocs.categories import CATEGORY_OF_GROUP
from tokdocs.meaning.languages import Language
from tokdocs.meaning.lexicon import Lexicon
from tokdocs.meaning.matching import Match, nearby_matches
from tokdocs.meaning.names import Name
from tokdocs.model import Meaning, Side
from tokdocs.tokenizer import Token

_NEAR = 8
_FAR = 40  # past a run of unknown names


@dataclass(slots=True)
class Item:
    """A token being read, or the first of a numbered run that stands for all of it."""

    token: Token
    count: int
    name: Name
    match: Match | None = None
    side: Side | None = None
    language: Language | None = None
    meaning: Meaning | None = None
    is_name: bool = True


def languages_among(items: Sequence[Item]) -> list[Item]:
    """`<|tr|>` is Turkish beside `<|en|>`, and a table row beside `<|td|>`."""
    found = []
    for _, group in groupby(items, key=lambda item: item.language and item.name.wrapper):
        run = [(item, item.language) for item in group if item.language]
        named = sum(bool(lang.concept) and (lang.certain or not item.match) for item, lang in run)
        anchored = any(language.certain for _, language in run)
        for item, language in run:
            if item.match and not language.concept:
                continue
            # A three-letter word that the lexicon knows, or a code that CLDR does not, needs more.
            doubtful = not language.concept or (item.match and len(item.name.body) > 2)
            in_company = named >= (4 if doubtful else 1 if anchored else 2) and named * 2 >= len(
                run
            )
            if language.certain or in_company:
                found.append(item)
    return found


def settle_shared_names(items: Sequence[Item], lexicon: Lexicon) -> None:
    """`<code>` is a region of a page among `<formula>` and `<footnote>`."""
    options = {
        at: found
        for at, item in enumerate(items)
        if item.meaning is None and (found := nearby_matches(item.name, lexicon))
    }
    groups = [None if at in options else _group(item) for at, item in enumerate(items)]
    for at, matches in options.items():
        before = [group for group in groups[max(0, at - _NEAR) : at] if group][-3:]
        after = [group for group in groups[at + 1 : at + 1 + _NEAR] if group][:3]
        near = Counter(before + after)
        for match in matches:
            votes = near[match.entry.group]
            surrounded = {CATEGORY_OF_GROUP.get(group) for group in near} == {match.entry.category}
            was_task = (own := items[at].match) is not None and own.entry.category == "task"
            if (votes > 1 and votes * 2 >= near.total()) or (votes and surrounded and was_task):
                items[at].match = match


def _group(item: Item) -> str | None:
    if item.meaning:
        return item.meaning.group if item.is_name else None
    return item.match.entry.group if item.match else None


class Surroundings:
    """Places an unknown name by the known ones around it."""

    def __init__(self, items: Sequence[Item]) -> None:
        self._items = items
        self._known = [
            item.meaning
            if item.is_name and item.meaning and item.meaning.category != "reserved"
            else None
            for item in items
        ]
        by_first_word: dict[tuple[object, ...], list[Meaning]] = {}
        for item, meaning in zip(items, self._known, strict=True):
            if meaning and len(item.name.words) > 1:
                by_first_word.setdefault(_stem(item), []).append(meaning)
        self._siblings = {
            stem: found[0]
            for stem, found in by_first_word.items()
            if len({meaning.group for meaning in found}) == 1
        }

    def like(self, at: int, *, paired: bool) -> tuple[Meaning, str] | None:
        """A known meaning whose category and group this item probably shares, and why."""
        item = self._items[at]
        if len(item.name.words) > 1 and (sibling := self._siblings.get(_stem(item))):
            return sibling, "the other names that start like it"
        before = list(filter(None, self._known[max(0, at - _FAR) : at]))[::-1][:3]
        after = list(filter(None, self._known[at + 1 : at + 1 + _FAR]))[:3]
        if before and after and before[0].category == after[0].category:
            # Control tokens are everywhere, so a pair of them says less.
            every = {meaning.category for meaning in before + after}
            if before[0].category != "control" or (len(before + after) > 4 and len(every) == 1):
                return before[0], "its neighbours on both sides"
        for side, other in ((before, after), (after, before)):
            alike = len(side) > 1 and {meaning.category for meaning in side} == {"modality"}
            if alike and (paired or (len(side) > 2 and not other)):
                return side[0], "the tokens next to it"
        return None


def _stem(item: Item) -> tuple[object, ...]:
    words = [word for word in item.name.words if word not in (item.name.side_word, "of")]
    return item.name.wrapper, *words[:1]
