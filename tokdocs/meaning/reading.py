"""What tokens' names say, each read in the context of its neighbours."""

import re
from collections.abc import Collection, Sequence

from tokdocs.base.markers import is_marker
from tokdocs.base.token_text import quoted
from tokdocs.meaning.characters import character_meaning
from tokdocs.meaning.context import (
    CHAT,
    FIELDS,
    LONG_RUN,
    Item,
    drop_unsupported_matches,
    languages_among,
    resolve_ambiguous_names,
)
from tokdocs.meaning.describing import CODEBOOK_SIZE, by_numbers, describe, meaning_of
from tokdocs.meaning.languages import read_language
from tokdocs.meaning.lexicon import Lexicon
from tokdocs.meaning.matching import Match, best_match, pattern_match
from tokdocs.meaning.pairs import find_pairs, sides_from_partners
from tokdocs.meaning.unknown import mark_misspellings, read_siblings
from tokdocs.model import Meaning, Pairing
from tokdocs.model.categories import CATEGORY_OF_GROUP

# A piece of LaTeX or of a program, such as `\hat{`, `(1-x)` or `_{i}`.
_CODE = re.compile(
    r"(?![<\[]).*\\[A-Za-z].*|.*[({]|\}.*\{.*|[($&].*\w[^\w\s]+\w.*|[({}_^/$&](?!.*[^\W\d_]{2}).*"
)
_MARKER_PREFIX = re.compile(r"</*[^\W\d_]|<[|｜].+[|｜]>$|[A-Za-z][A-Za-z ]*: ?$")
_NAME_WITHOUT_WRAPPER = re.compile(
    r"[<\[/]/?[A-Za-z]\S*|[A-Za-z]+_\w[\w./]*|[a-z]+\d+|[A-Z]{3,}\d*"
)

_WORD = Meaning(
    "other",
    "words",
    None,
    "Added to the vocabulary, so that the tokenizer keeps it in one piece wherever it occurs.",
    "unicode",
    "It is not written like a marker, and is not flagged special.",
)
_SPECIAL_WORD = _WORD._replace(
    group="unrecognised markers",
    description="Kept in one piece, and flagged special, so decoding can leave it out.",
    reason="It is flagged special, but is not written like a marker.",
)


def read_names(
    items: Sequence[Item], used_groups: Collection[str], lexicon: Lexicon
) -> tuple[dict[str, Meaning], dict[str, Pairing]]:
    """Meanings and pairs by text. `used_groups` are those that the config or template uses."""
    for item in items:
        _read_alone(item, lexicon)
    pairings = _pair(items, lexicon)
    for item in languages_among(items):
        item.match, item.meaning = None, _as_language(item)
    resolve_ambiguous_names(items, lexicon)
    for item in items:
        _drop_loose_match(item, lexicon)
        if not (item.meaning or item.match):
            item.meaning = by_numbers(item, lexicon)
            item.hint = item.hint or _hint(item, lexicon)
    drop_unsupported_matches(items, used_groups, lexicon)
    read_siblings(items, lexicon)
    describe(items, lexicon)
    mark_misspellings(items)
    return {item.token.text: item.meaning for item in items if item.meaning}, pairings


def _read_alone(item: Item, lexicon: Lexicon) -> None:
    token = item.token
    # `<loc_` is the head of a marker whose number is spelt out, and `Title:` heads a field.
    marked = is_marker(token.text) or bool(_MARKER_PREFIX.match(token.text))
    if spelled := lexicon.spelled.get(token.text):
        entry, item.side = spelled
        item.match = Match(entry, (), whole=True, takes_side=item.side is None)
    elif meaning := character_meaning(token.text):
        item.meaning, item.is_name = meaning, False
    elif _CODE.fullmatch(token.text) and not token.special:
        item.meaning, item.is_name = _WORD, False
    elif (marked or token.special) and (match := pattern_match(item.name, lexicon)):
        item.match = match
    else:
        item.language = read_language(item.name, lexicon)
        if marked or token.special or _NAME_WITHOUT_WRAPPER.fullmatch(token.text):
            item.match = best_match(item.name, lexicon)
        if not (marked or (item.language and item.language.certain) or _is_bare_marker(item)):
            item.match, item.is_name = None, False
            item.meaning = _SPECIAL_WORD if token.special else _WORD


def _is_bare_marker(item: Item) -> bool:
    """Whether a text with no wrapper is a marker: `PAD` and `Pitch_60` are, but `DNA` is not."""
    match, name, special = item.match, item.name, item.token.special
    if name.side_word and "_" in name.body and name.body.isupper():
        return True  # `TRACK_START`
    if not match or not (match.whole or (special and match.kind in ("leading", "selected"))):
        return False
    is_shaped = name.before or name.side_word or (name.numbers and "_" in name.body)
    is_usual = match.entry.group in ("sequence", "single slots")
    return bool(is_shaped or is_usual or (special and match.kind != "exact"))


def _pair(items: Sequence[Item], lexicon: Lexicon) -> dict[str, Pairing]:
    """Gives items their sides and partners, and corrects the readings that these rule out."""
    named = {item.token.text: item for item in items if item.is_name}
    names = {text: item.name for text, item in named.items()}
    explained = {
        t for t, i in named.items() if i.match and (i.match.whole or i.match.kind != "weak")
    }
    for text, name in sides_from_partners(names, explained, lexicon).items():
        named[text].name, named[text].match = name, best_match(name, lexicon)
    pairings = find_pairs(
        {t: i.name for t, i in named.items() if not (i.match and i.match.takes_side)}, lexicon
    )
    for text, (side, partner) in pairings.items():
        item = named[text]
        item.side, item.partner = item.side or side, partner
        if not (partner and (match := item.match)):
            continue
        entry, closer = match.entry, named[partner].name
        by_side = entry.when.get(side) if entry.category == "task" else None
        if other := entry.when.get("paired", by_side):
            item.match = match._replace(entry=lexicon.entries[other])
        elif entry.group == "sequence" and not entry.span:
            item.match = None  # `<unknown>` that has a closer is no unk token
        elif (
            "alone" in entry.when
            and not item.name.side
            and closer.words[-1:] == (closer.side_word,)
        ):
            item.side = None  # `[IMG]` is repeated for each patch, up to `[IMG_END]`
    return pairings


def _as_language(item: Item) -> Meaning:
    assert item.language
    concept, certain = item.language
    if concept and certain:
        return meaning_of(concept, "name", "Its name is a language or its code.")
    about = concept.description if concept else f"Sets the language {quoted(item.name.body)}."
    reason = "Its name can stand for a language, and the tokens around it are languages."
    return Meaning("task", "languages", concept, about, "neighbours", reason)


def _drop_loose_match(item: Item, lexicon: Lexicon) -> None:
    """Drop a match that leaves too much of the name unexplained.

    A match on one word of a longer name is kept if that word is unambiguous and comes last, as in
    `<quick_breath>`. In `<route_diff>` it is ambiguous, and in `<image_reg>` it is not last.
    """
    match, words = item.match, item.name.words
    if not match or match.entry.id in lexicon.own_entries or len(match.words) != 1:
        return
    word, entry = match.words[0], match.entry
    enough = LONG_RUN if len(item.name.numbers) == 1 else CODEBOOK_SIZE
    if match.kind == "numbered" and len(word) == 1 and item.count < enough:
        item.match = None  # `<t5>` is no time, but one of `<t0>` to `<t99>` is
    ignored = {word, item.name.side_word, *lexicon.fillers, *lexicon.plain_words}
    if match.kind in ("names", "weak") and not ignored.issuperset(words):
        is_head = ignored.issuperset(words[words.index(word) :])
        is_value = match.kind == "names" and (entry.variant or entry.group == CHAT)
        is_sure = is_value or word in lexicon.unambiguous_words
        encloses = item.side and entry.span and not _hint(item, lexicon)  # unlike `<audio_report>`
        if not (is_sure and (is_head or entry.variant or encloses)):
            item.match, item.hint = None, entry.group if is_sure else None


def _hint(item: Item, lexicon: Lexicon) -> str | None:
    """The group that the name's last word suggests. A paired task word marks a field."""
    ignored = {item.name.side_word, *lexicon.fillers}
    group = lexicon.hints.get(next((w for w in item.name.words[::-1] if w not in ignored), ""))
    return FIELDS if group and item.side and CATEGORY_OF_GROUP[group] == "task" else group
