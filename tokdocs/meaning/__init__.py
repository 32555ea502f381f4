"""Gives each token a category, group, concept and description, and keeps the reason."""

from typing import NamedTuple

from tokdocs.meaning.context import MAX_READ_SINGLY, Item
from tokdocs.meaning.evidence import role_concept, with_evidence
from tokdocs.meaning.lexicon import Lexicon
from tokdocs.meaning.makers import with_makers
from tokdocs.meaning.notes import with_notes
from tokdocs.meaning.reading import read_names
from tokdocs.meaning.series import find_series, numbered_runs, shape
from tokdocs.model import Chat, Meaning, Pairing, Series
from tokdocs.model.family import Kinship
from tokdocs.model.spec import Spec
from tokdocs.model.tokenizer import Tokenizer


class Understanding(NamedTuple):
    """The parts of a `Model` that this package supplies."""

    meanings: dict[str, Meaning]
    pairings: dict[str, Pairing]
    series: tuple[Series, ...]
    kinship: Kinship | None


def understand(
    tokenizer: Tokenizer, chat: Chat | None, spec: Spec, lexicon: Lexicon, kinship: Kinship | None
) -> Understanding:
    """Work out every token's meaning, and the model's pairs and series.

    The evidence, weakest first: the name, the maker, the template, roles, the author.
    """
    runs = numbered_runs(tokenizer.tokens)
    # A long run is read through its first special member, and its first ordinary one.
    long_runs = {
        alike[0].text: alike
        for run in runs
        for is_special in (True, False)
        if len(run) > MAX_READ_SINGLY
        if (alike := [token for token in run if bool(token.special) == is_special])
    }
    unread = {token.text for run in long_runs.values() for token in run[1:]}
    counts = {token.text: len(run) for run in runs for token in run}
    shared, used = set(kinship.shared if kinship else ()), chat.used if chat else ()
    items = [
        Item(token, counts.get(text, 1), lexicon.reader.read(text), text in shared, text in used)
        for token in tokenizer.tokens
        if (text := token.text) not in unread
    ]
    role_concepts = (role_concept(role, lexicon) for role in (*tokenizer.ids, *tokenizer.roles))
    used_groups = {concept.group for concept in role_concepts if concept}
    if chat and "image" in chat.examples:
        used_groups.add("image")
    meanings, pairings = read_names(items, used_groups, lexicon)
    for first, run in long_runs.items():
        meanings.update(dict.fromkeys((token.text for token in run), meanings[first]))
    if sided := long_runs.keys() & pairings.keys():
        # A long run has no pairs, and so neither have the tokens that would be its partners.
        shapes = {shape(text) for first in sided for text in (first, pairings[first][1] or first)}
        pairings = {text: own for text, own in pairings.items() if shape(text) not in shapes}

    if kinship:
        meanings, kinship = with_makers(meanings, pairings, tokenizer, chat, kinship, lexicon)
    meanings = with_evidence(meanings, tokenizer, chat, lexicon)
    meanings = with_notes(meanings, spec, lexicon, pairings)

    series = tuple(find_series(runs, meanings, pairings))
    for found in series:
        if (slot := meanings[found.members[0].text]).group == "single slots":
            slot = slot._replace(group=found.pattern)
            meanings.update(dict.fromkeys((token.text for token in found.members), slot))
    return Understanding(meanings, pairings, series, kinship)
