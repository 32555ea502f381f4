"""What tokens' names say, each read in the context of its neighbours."""

import re
from collections.abc import Mapping, Sequence

from tokdocs.meaning.characters import character_meaning
from tokdocs.meaning.context import Item, Surroundings, languages_among, settle_shared_names
from tokdocs.meaning.languages import read_language
from tokdocs.meaning.lexicon import Lexicon
from tokdocs.meaning.matching import Match, best_match
from tokdocs.meaning.pairs import find_pairs
from tokdocs.model import Basis, Concept, Meaning, Pairing, Side
from tokdocs.text import is_marker, quoted
from tokdocs.tokenizer import Token

_CODEBOOK_SIZE = 256
_NAME_WITHOUT_WRAPPER = re.compile(r"[<\[/]/?[A-Za-z]\S*|[A-Za-z]+(_\w+)+|[a-z]+\d+|[A-Z]{3,}\d*")

UNRECOGNISED = Meaning(
    "other",
    "unrecognised markers",
    None,
    None,
    "none",
    "Nothing in the files or its name explains it.",
)
_WORD = Meaning(
    "other",
    "words",
    None,
    "Ordinary text that the tokenizer keeps in one piece wherever it occurs.",
    "unicode",
    "It is plain text, with no marker's wrapper around it.",
)


def meaning_of(concept: Concept, basis: Basis, reason: str) -> Meaning:
    """The meaning of a token that serves this concept."""
    return Meaning(concept.category, concept.group, concept, concept.description, basis, reason)


def concept_of(match: Match, side: Side | None, lexicon: Lexicon) -> Concept:
    """The concept that an entry gives a token on this side."""
    entry = match.entry
    side = None if match.takes_side else side
    if target := entry.when.get(side or "alone"):
        entry = lexicon.entries[target]
        side = side if entry.span else None
    return entry.concept(side)


def read_names(
    tokens: Sequence[Token], counts: Mapping[str, int], lexicon: Lexicon
) -> tuple[dict[str, Meaning], dict[str, Pairing]]:
    """Meanings and pairs by text. `counts` has the size of each run that a token stands for."""
    items = [_first_look(token, counts.get(token.text, 1), lexicon) for token in tokens]
    names = {
        item.token.text: item.name
        for item in items
        if item.is_name and not (item.match and item.match.takes_side)
    }
    pairings = find_pairs(names, lexicon)
    for item in items:
        if pairing := pairings.get(item.token.text):
            item.side = item.side or pairing.side
            if pairing.partner:
                item.language = None
                if (
                    item.match
                    and item.match.entry.group == "sequence"
                    and not item.match.entry.span
                ):
                    item.match = None  # `<unknown>` that has a closer is no unk token
    for item in languages_among(items):
        item.match, item.meaning = None, _as_language(item)
    settle_shared_names(items, lexicon)

    present = {item.match.entry.id for item in items if item.match}
    for item in items:
        if item.meaning is None:
            item.meaning = _by_name(item, present, lexicon)
    around = Surroundings(items)
    return {
        item.token.text: item.meaning or _unknown(at, pairings.get(item.token.text), around)
        for at, item in enumerate(items)
    }, pairings


def _first_look(token: Token, count: int, lexicon: Lexicon) -> Item:
    item = Item(token, count, lexicon.reader.read(token.text))
    if spelled := lexicon.spelled.get(token.text):
        item.match, item.side = Match(spelled[0], (), whole=True), spelled[1]
        return item
    if meaning := character_meaning(token.text):
        item.meaning, item.is_name = meaning, False
        return item
    item.language = read_language(item.name, lexicon)
    wrapped = is_marker(token.text)
    if wrapped or token.special or _NAME_WITHOUT_WRAPPER.fullmatch(token.text):
        item.match = best_match(item.name, lexicon)
    if not wrapped and not (item.language and item.language.certain):
        # Without a wrapper, only a name that the lexicon knows in full is more than a word.
        opened = token.text.startswith("<") and token.text[1:].strip("/")[:1].isalpha()
        if not opened and not (item.match and item.match.whole):
            item.match, item.meaning, item.is_name = None, _WORD, False
    return item


def _as_language(item: Item) -> Meaning:
    assert item.language
    concept = item.language.concept
    if concept and item.language.certain:
        return meaning_of(concept, "name", "Its name is a language or its code.")
    reason = "Its name can be a language's, and its neighbours are languages."
    if concept:
        return meaning_of(concept, "neighbours", reason)
    return Meaning("task", "languages", None, None, "neighbours", reason)


def _by_name(item: Item, present: set[str], lexicon: Lexicon) -> Meaning | None:
    if (match := item.match) is None:
        return _by_numbers(item, lexicon)
    if (other := match.entry.otherwise) and other not in present:
        match = match._replace(entry=lexicon.entries[other])
    concept = concept_of(match, item.side, lexicon)
    if item.count >= _CODEBOOK_SIZE and concept.id in ("image_placeholder", "video_placeholder"):
        concept = lexicon.concepts["image_code"]
    reason = f"Its name {'reads as' if match.whole else 'holds'} {quoted(' '.join(match.words))}."
    return meaning_of(concept, "name", reason if match.words else "The lexicon lists its spelling.")


def _by_numbers(item: Item, lexicon: Lexicon) -> Meaning | None:
    if re.fullmatch(r"([a-z]_)?\d+\.\d+", item.name.body):
        return meaning_of(lexicon.concepts["timestamp"], "name", "Its name is a decimal number.")
    if item.count >= _CODEBOOK_SIZE:
        reason = f"It is one of a run of {item.count:,} numbers."
        return meaning_of(lexicon.concepts["discrete_code"], "name", reason)
    return None


def _unknown(at: int, pairing: Pairing | None, around: Surroundings) -> Meaning:
    """A marker whose words mean nothing to the lexicon gets a place, but never a concept."""
    description = None
    if pairing and pairing.partner:
        verb, other = ("Opens", "closes") if pairing.side == "start" else ("Closes", "opens")
        partner = quoted(pairing.partner)
        description = f"{verb} a span that {partner} {other}. What it holds is not known."
    if found := around.like(at, paired=description is not None):
        like, who = found
        reason = f"Its name is not known, but {who} are {like.category} tokens."
        return Meaning(like.category, like.group, None, description, "neighbours", reason)
    if description:
        reason = "Its name is not known, but it is one of an opening and closing pair."
        return Meaning("control", "output structure", None, description, "name", reason)
    return UNRECOGNISED
