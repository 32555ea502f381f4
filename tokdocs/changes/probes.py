"""The texts that are tried on both models: fixed ones, and those that a difference suggests."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, product

from tokdocs.base.markers import is_marker
from tokdocs.changes.pair import ComparedModel, Pair
from tokdocs.model.vocabulary import readable, spell_bytes
from tokdocs.run.samples import fixed_texts
from tokdocs.runtimes.steps import SPACE

_MAX_DERIVED = 2_000
_MAX_JOINED = 30
_MAX_MARKERS = 6
_CHARACTERS = (*range(0x3400), *range(0xFB00, 0x10000))  # the scripts that normalisers change
_LONG_WORD = "a" * 250  # WordPiece gives up on a long word
# Patterns differ in whether the last space of a run goes with the character after it.
_AFTER_SPACES = [f"a{spaces}{char}" for spaces in ("  ", "\n\n") for char in "a1."]


def usual(pair: Pair) -> list[str]:
    """The fixed texts, and the author's examples for either model."""
    examples = (example.text for side in pair.sides for example in side.model.examples.values())
    return [*fixed_texts(), _LONG_WORD, *_AFTER_SPACES, *examples]


def shared_markers(pair: Pair) -> list[str]:
    """A few of the tokens that both models match, special ones first."""
    both = [text for text in pair.old.added if text in pair.new.added]
    return sorted(both, key=lambda text: not pair.old.added[text]["special"])[:_MAX_MARKERS]


def around(tokens: Iterable[str]) -> Iterator[str]:
    """Each token alone, and beside letters and white space."""
    for text in islice(tokens, _MAX_DERIVED):
        yield from (text, f" {text}", f"a {text} the", f"a{text}the", f"a\n{text}\nthe")
        if not is_marker(text):
            yield from (text.lower(), text.upper())


def of_entries(entries: Iterable[str], model: ComparedModel) -> Iterator[str]:
    """Texts in which each entry of the model's vocabulary can occur."""
    vocabulary = model.tokenizer.vocabulary
    assert vocabulary
    word_end = model.runner.definition.model.get("end_of_word_suffix")
    for entry in entries:
        yield (text := readable(entry, vocabulary.notation, word_end))
        if vocabulary.notation != "byte-level":  # where a space may be put before any text
            yield text[1:] if text.startswith(" ") else f"a{text.removeprefix('##')}"


def containing(tokens: Sequence[str], model: ComparedModel) -> Iterator[str]:
    """Texts of the entries that contain one of these tokens, which would now split them."""
    vocabulary = model.tokenizer.vocabulary
    assert vocabulary
    for text in tokens[:_MAX_JOINED]:
        is_bytes = vocabulary.notation == "byte-level"
        spelt = spell_bytes(text.encode(errors="replace")) if is_bytes else text.replace(" ", SPACE)
        entries = (entry for entry in vocabulary.texts if spelt in entry)
        yield from of_entries(islice(entries, _MAX_JOINED), model)


def of_parts(parts: Sequence[Sequence[str]], model: ComparedModel) -> Iterator[str]:
    """Texts that need these merges or entries, and in which they compete."""
    entries = ["".join(part) for part in parts[:_MAX_DERIVED]]
    pairs = list(product(parts[:_MAX_JOINED], repeat=2))
    joined = ("".join((*a, *b)) for a, b in pairs)
    overlapping = ("".join((*a, *b[1:])) for a, b in pairs if a[-1] == b[0])
    yield from of_entries(chain(entries, overlapping, joined), model)


def of_steps(step: object) -> Iterator[str]:
    """Texts made of the strings in a step, such as the one that it replaces."""
    if isinstance(step, str) and len(step) < len(_LONG_WORD):
        yield from (step, f"a{step}a")
    elif type(step) is int and 0 < step <= _MAX_DERIVED:
        yield "a" * (step + 1)  # it may be the length of the longest word
    elif isinstance(step, Mapping | list):
        for inner in step.values() if isinstance(step, Mapping) else step:
            yield from of_steps(inner)


def thorough(model: ComparedModel, most: int | None) -> Iterator[str]:
    """An even sample of `most` entries. With no limit, every entry and then single characters."""
    entries = model.tokenizer.vocabulary.texts if model.tokenizer.vocabulary else []
    yield from of_entries(entries[:: len(entries) // most + 1 if most else 1], model)
    if not most:
        yield from (f"a{c}a" for c in map(chr, _CHARACTERS) if unicodedata.category(c) != "Cn")
