"""Which family a model comes from, judged by its tokens, their IDs and its base vocabulary."""

import re
from dataclasses import replace

from tokdocs.families import described_ids, family_names, load_family
from tokdocs.model.family import Family, Kinship
from tokdocs.model.tokenizer import Stops, Tokenizer, TokenRef

# Unrelated models rarely have the same token at an ID this high.
_DISTINCTIVE_ID = 1000
_ENOUGH_LOW_IDS = 3
_COMMON_TOKEN = re.compile(
    r"(?i)\W*(s|unk|pad|[be]os|cls|sep|mask|(start|end)oftext|unused\d+|special_\d+|)\W*"
)
_WORD_MARKS = re.compile(r"^(##|▁|Ġ)")


def recognise(tokenizer: Tokenizer) -> Kinship | None:
    """The model's kinship with the family that explains most of its tokens, if any does.

    In a tie, the family with the fewest tokens wins.
    """
    ids = {(token.text, token.id) for token in tokenizer.tokens if token.id is not None}
    candidates = []
    for name in family_names():
        # A model that has under half of a family's described tokens does not belong to it.
        if len(ids & described_ids(name)) * 2 < len(described_ids(name)):
            continue
        family = load_family(name)
        if not (same := ids.intersection(family.ids)):
            continue
        same_vocabulary = _same_vocabulary(tokenizer, family)
        if same_vocabulary or (same_vocabulary is None and _is_distinctive(same)):
            candidates.append((-len(same), len(family.tokens), family.name, same_vocabulary))
    if not candidates:
        return None
    *_, name, same_vocabulary = min(candidates)
    return _kinship(tokenizer, load_family(name), same_vocabulary)


def with_makers_stops(tokenizer: Tokenizer, kinship: Kinship | None) -> Tokenizer:
    """The tokenizer with its family's stop tokens, where no file determines any runtime's.

    A model with another eos or with turn markers of its own does not get them.
    """
    stops = tokenizer.stops
    if kinship is None or kinship.has_own_turns or stops.by_runtime:
        return tokenizer
    documented = [t for t in map(kinship.family.tokens.__getitem__, kinship.shared) if t.stop]
    tokens = tuple(TokenRef(t.text, tokenizer.by_text[t.text].id) for t in documented)
    if not tokens or not stops.texts <= {token.text for token in tokens}:
        return tokenizer
    return replace(tokenizer, stops=Stops(tokens, "maker", source=documented[0].source))


def _same_vocabulary(tokenizer: Tokenizer, family: Family) -> bool | None:
    if not (tokenizer.vocabulary and family.vocabulary):
        return None
    # Formats mark the start of a word differently: a GGUF has `▁` where WordPiece has no `##`.
    return all(
        _WORD_MARKS.sub("", tokenizer.vocabulary.text_of(number) or "") == _WORD_MARKS.sub("", text)
        for number, text in family.vocabulary.items()
    )


def _is_distinctive(same: set[tuple[str, int]]) -> bool:
    """Whether unrelated models are unlikely to have these tokens at these IDs."""
    if any(number >= _DISTINCTIVE_ID for _, number in same):
        return True
    return sum(not _COMMON_TOKEN.fullmatch(text) for text, _ in same) >= _ENOUGH_LOW_IDS


def _kinship(tokenizer: Tokenizer, family: Family, same_vocabulary: bool | None) -> Kinship:
    family_texts = {number: text for text, number in family.ids}
    shared, reused, added = [], [], []
    for token in tokenizer.tokens:
        known = family.tokens.get(token.text)
        if known and (known.id == token.id or None in (known.id, token.id)):
            shared.append(token.text)
        elif token.id is not None and token.id in family_texts:
            reused.append((token.text, family_texts[token.id]))
        else:
            added.append(token.text)
    return Kinship(family, same_vocabulary, tuple(shared), tuple(reused), tuple(added))
