"""Checks on how the tokens are spelt, taken together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

from tokdocs.checks.likeness import core, is_well_spelt, looks, slip
from tokdocs.checks.roles import is_only_a_role
from tokdocs.checks.rule import Fault, Results, check, concept_id, names, origin_of
from tokdocs.meaning.lexicon import load_lexicon
from tokdocs.model import Model
from tokdocs.text import is_invisible, is_marker, listed, quoted

_MOST_ALIKE = 12
_SEQUENCE_SET = ("bos", "eos", "padding", "unknown")


@check
def near_duplicate(model: Model) -> Results:
    """Two markers differ only by a slip.

    Finds: Markers that differ by look-alike or invisible characters, letter case, one character
    of the wrapper or one mistyped letter, and a lone marker with an invisible character in it.
    Openers and closers, numbered families and language codes are not slips.

    Why: They are different tokens with different embeddings. Whoever types the wrong one sends
    the model a token that it has hardly seen, and no error says so.

    Example:
        added_tokens.json:
            {"<|im_end|>": 7, "<|im_end>": 8}

    Fix: Use one spelling in templates and data. Rename the other to a reserved slot: removing
    it would move the IDs after it.
    """
    # A role's misspelling is role-without-token's to report.
    markers = [
        token.text
        for token in model.tokens
        if not is_only_a_role(token) and model.meanings[token.text].category != "punctuation"
        if is_marker(looks(token.text)) or token.text.startswith("<")
    ]
    causes: dict[str, list[tuple[str, str]]] = {}
    for pair in dict.fromkeys((*_same_core(markers), *_one_letter_apart(model, markers))):
        if (how := slip(*pair)) and not _both_meant(model, pair, how):
            causes.setdefault(how, []).append(pair)
    told: set[str] = set()
    for how, pairs in causes.items():
        texts = list(dict.fromkeys(text for pair in pairs for text in pair))
        told.update(texts)
        yield Fault(
            "note" if how == "a separator" else "warning",
            texts,
            partial(_alike, pairs, how),
            "Use one spelling everywhere, and rename the other to a reserved slot.",
            origin_of(model, model.tokenizer.by_text[pairs[0][1]]),
        )
    hiding = [t for t in markers if not t.isascii() and t not in told and any(map(is_invisible, t))]
    if hiding:
        yield Fault(
            "warning",
            hiding,
            lambda texts: (
                f"There is an invisible character in {names(texts)}. Typed as it looks, "
                "such a marker is split into ordinary pieces."
            ),
            "Remove the character from the token's text.",
            origin_of(model, model.tokenizer.by_text[hiding[0]]),
        )


def _alike(pairs: Sequence[tuple[str, str]], how: str, texts: Sequence[str]) -> str:
    wanted = set(texts)
    # Naming either spelling in an ignore covers the pair.
    kept = [pair for pair in pairs if wanted.issuperset(pair)]
    cases = listed((f"{quoted(b)} beside {quoted(a)}" for a, b in kept), 3)
    return f"{cases}: they differ only by {how}, yet each has its own embedding." if kept else ""


def _same_core(markers: Sequence[str]) -> Iterator[tuple[str, str]]:
    alike: dict[str, list[str]] = {}
    for text in markers:
        alike.setdefault(core(text), []).append(text)
    for texts in alike.values():
        if len(texts) > 1:
            yield from combinations(texts[:_MOST_ALIKE], 2)


def _one_letter_apart(model: Model, markers: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Two texts one edit apart are equal once each loses at most one character."""
    single = [
        text
        for text in markers
        if text not in model.family_of and model.meanings[text].group != "languages"
    ]
    index: dict[str, list[str]] = {}
    for text in single:
        # A short word is one letter from other words, as `code` is from `node`.
        is_long = len(core(text)) > 5 or "_" in looks(text)
        if is_long and concept_id(model, text) and is_well_spelt(text):
            for key in _shortened(text):
                index.setdefault(key, []).append(text)
    sound = {text for texts in index.values() for text in texts}
    sizes = {len(text) + step for text in sound for step in (-1, 0, 1)}
    near: dict[str, dict[str, None]] = {}
    for text in single:
        if len(text) in sizes and text not in sound:
            for key in filter(index.__contains__, _shortened(text)):
                for other in index[key][:_MOST_ALIKE]:
                    near.setdefault(other, {})[text] = None
    variants = Counter(text for texts in near.values() for text in texts)
    for other, texts in near.items():  # three or more variants are a series, not slips
        yield from ((other, text) for text in texts if len(texts) < 3 and variants[text] < 3)


def _shortened(text: str) -> list[str]:
    return [text[:at] + text[at + 1 :] for at in range(len(text) + 1)]


def _both_meant(model: Model, pair: tuple[str, str], how: str) -> bool:
    """`<|image>` closed by `<image|>` is no slip for `<|image|>`."""
    partners = {text: model.pairings[text].partner for text in pair if text in model.pairings}
    if how == "one character of the wrapper":
        return any(partner and core(partner) == core(text) for text, partner in partners.items())
    return how == "one letter" and len(partners) == 2 and all(partners.values())


@check
def unpaired_marker(model: Model) -> Results:
    """An opener has no closer, or a closer no opener.

    Finds: A marker such as `<|box_start|>` or `</think>` whose other half is not a token.

    Why: One end of the span is a single token and the other is spelt out in ordinary pieces.
    Usually one was forgotten or misspelt.

    Example:
        added_tokens.json:
            {"<|box_start|>": 7, "<|quad_start|>": 8, "<|quad_end|>": 9}

    Fix: Add the missing half, or ignore the check if the span needs no end.
    """
    paired_otherwise = {"turn_end", "message_end"}  # a role marker may be their opener
    if any(concept_id(model, text) == "turn_end" for text in model.meanings):
        paired_otherwise.add("turn_start")
    lone = [
        token
        for token in model.tokens
        if (pairing := model.pairings.get(token.text)) and not pairing.partner
        if model.meanings[token.text].group not in ("sequence", "languages")
        if concept_id(model, token.text) not in paired_otherwise
    ]
    if lone:
        yield Fault(
            "note",
            [token.text for token in lone],
            lambda texts: (
                f"No token is the other half of {names(texts)}, so that end of the "
                "span would be spelt in ordinary pieces."
            ),
            "Add the missing half if the span needs one.",
            origin_of(model, lone[0]),
        )


@check
def odd_closer(model: Model) -> Results:
    """One closer is written in a style of its own.

    Finds: A closer whose wrapper is not its opener's, with or without a slash before the name,
    and which no other closer of the model shares.

    Why: People and scripts write closers by the model's usual pattern, and for this one that
    gives text which is no token.

    Example:
        added_tokens.json:
            {"<|ref|>": 1, "<|/ref|>": 2, "<|pron|>": 3, "</|pron|>": 4}

    Fix: Before training, rename it to match the rest. Afterwards, describe it in the model's YAML.
    """
    reader = load_lexicon().reader
    styles: dict[tuple[str, str], list[tuple[str, str]]] = {}
    for text, (side, partner) in model.pairings.items():
        if side == "end" and partner:
            closer = reader.read(text)
            styles.setdefault((closer.before, closer.after), []).append((partner, text))
    for (before, after), pairs in styles.items():
        opener, text = reader.read(pairs[0][0]), pairs[0][1]
        usual = after == opener.after and before in (opener.before, f"{opener.before}/")
        mirrored = (before, after) == ("<", "|>") and opener.wrapper == ("<|", ">")
        if len(pairs) == 1 and len(styles) > 1 and not usual and not mirrored:
            yield Fault(
                "note",
                [text],
                f"{quoted(text)} closes {quoted(pairs[0][0])} in a style that no other closer "
                "has. Written the model's usual way, it is not a token.",
                "Rename it before training, or copy it exactly from the reference.",
                origin_of(model, model.tokenizer.by_text[text]),
            )


@check
def two_sequence_sets(model: Model) -> Results:
    """The model has two full sets of bos, eos, pad and unk.

    Finds: At least two tokens for each of those four purposes.

    Why: Usually only one set was trained. Code that picks the other by its familiar name gets
    untrained embeddings, or a stop token that never comes.

    Example:
        added_tokens.json:
            {"<s>": 1, "</s>": 2, "<pad>": 3, "<unk>": 4,
             "<|bos|>": 5, "<|eos|>": 6, "<|pad|>": 7, "<|unk|>": 8}

    Fix: Assign the roles in tokenizer_config.json, and give the other set a `status` in the
    model's YAML.
    """
    found: dict[str | None, list[str]] = {}
    for token in model.by_category.get("control", ()):
        found.setdefault(concept_id(model, token.text), []).append(token.text)
    if all(len(found.get(concept, ())) > 1 for concept in _SEQUENCE_SET):
        texts = [text for concept in _SEQUENCE_SET for text in found[concept]]
        yield Fault(
            "note",
            texts,
            f"There are two of each of bos, eos, pad and unk: {listed(map(quoted, texts), 12)}. "
            "Probably only one set was trained.",
            "Say which set counts, with roles in tokenizer_config.json.",
            origin_of(model, model.tokenizer.by_text[texts[1]]),
        )
