"""Checks on how the tokens are spelt, taken together."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from tokdocs.base.markers import is_marker
from tokdocs.base.token_text import is_invisible, quoted
from tokdocs.checks.analysis.likeness import (
    Typo,
    core,
    fold_lookalikes,
    is_formula,
    is_well_spelt,
    typo_kind,
)
from tokdocs.checks.analysis.lookups import is_inherited
from tokdocs.checks.analysis.wording import files_of, names
from tokdocs.checks.report import origin_of
from tokdocs.checks.rule import Case, Cases, Fault, Results, Severity, check, is_only_a_role
from tokdocs.model import Model

_MAX_ALIKE = 12
_MAX_ORIGINALS = 2000  # far more hand-named markers than any model has
_SHORTEST_WORD = 4
_NUMBER = re.compile(r"\d+")


@check
def near_duplicate(model: Model) -> Results:
    """Two markers differ only by a typo.

    Finds: Markers that differ by look-alike or invisible characters, letter case, one character
    of the wrapper or one mistyped letter, and a lone marker with such a character in it.
    Openers and closers, numbered series, language codes and a fullwidth style are not typos.

    Why: They are different tokens with different embeddings. Whoever types the wrong one sends
    the model a token that it has hardly seen, and no error says so.

    Example:
        added_tokens.json:
            {"<|im_end|>": 7, "<|im_end>": 8}

    Fix: Use one spelling in templates and data. If you added the other by mistake, rename it to a
    reserved slot: removing it would move the IDs after it.
    """
    single = [t for t in model.meanings if t not in model.series_of and _is_name(model, t)]
    causes: dict[tuple[Severity, Typo], list[Case]] = {}
    alike = _same_core([*_members_like(model, single), *single])
    pairs: dict[frozenset[str], tuple[str, str]] = {}
    for pair in (*alike, *_one_letter_apart(model, single)):
        pairs.setdefault(frozenset(pair), pair)
    for pair in pairs.values():
        if (how := typo_kind(*pair, model.lexicon)) and not _both_intended(model, pair, how):
            case = Case(pair, f"{quoted(pair[1])} is almost the same as {quoted(pair[0])}")
            # Code corpora have used both `<reponame>` and `<repo_name>`, and models keep the two.
            in_code = all(model.meanings[t].group == "code and fill-in-the-middle" for t in pair)
            level: Severity = "note" if how == Typo.SEPARATOR and in_code else "warning"
            causes.setdefault((level, how), []).append(case)
    reported: set[str] = set()
    for (severity, how), cases in causes.items():
        found = Cases(cases, f"They differ only by {how}, yet each has its own embedding.")
        reported.update(found.tokens)
        yield found.fault(severity, _fix(model, cases), origin_of(model, cases[0].tokens[1]))
    if disguised := [text for text in _disguised(model, single) if text not in reported]:
        yield Fault(
            "warning",
            disguised,
            lambda texts: (
                f"There is an invisible or look-alike character in {names(texts)}. Typed as "
                f"{quoted(fold_lookalikes(texts[0]))}, it is split into ordinary pieces."
            ),
            "Copy the token exactly wherever it is used."
            if all(is_inherited(model, text) for text in disguised)
            else "Write it in the characters that it appears to have, under the same ID, and "
            "likewise in the chat template and the training data.",
        )


def _fix(model: Model, cases: Sequence[Case]) -> str:
    """Which spelling to give up. It is never one of the base model's."""
    own = [text for case in cases for text in case.tokens if not is_inherited(model, text)]
    keep = "Keep the spelling that the chat template and the training data use."
    if not own:
        return f"{keep} Both came from the base model, so leave the tokens as they are."
    files = files_of(claim for text in own for claim in model.tokenizer.by_text[text].claims)
    other = "the other" if len(own) == 2 * len(cases) else names(own)
    return (
        f"{keep} If you added {other} and never trained it, rename it to a reserved slot in "
        f"{files or 'the vocabulary'}: removing it would move the IDs after it."
    )


def _is_name(model: Model, text: str) -> bool:
    token = model.tokenizer.by_text[text]
    # role-without-token reports a misspelt role.
    if is_only_a_role(token) or model.meanings[text].category in ("punctuation", "emoji"):
        return False
    if is_formula(text) or (sum(map(str.isalpha, text)) < 2 and not text.startswith(("<", "["))):
        return False
    is_wrapped = (
        text.startswith(("<", "[")) or text.endswith((">", "]")) or is_marker(fold_lookalikes(text))
    )
    return is_wrapped or bool(token.special and "_" in text)


def _members_like(model: Model, single: Sequence[str]) -> list[str]:
    """The series members whose numbers all occur in the lone tokens.

    Series are large and regular, so only members that a lone token could copy are compared.
    """
    numbers = {number for text in single for number in _NUMBER.findall(text)}
    members = model.series_of if numbers else ()
    return [text for text in members if numbers.issuperset(_NUMBER.findall(text))]


def _disguised(model: Model, single: Sequence[str]) -> Iterator[str]:
    """The markers that contain an invisible or look-alike character which nobody would type."""
    unusual = [text for text in single if not (text.isascii() and text.isprintable())]
    # A fullwidth pipe is odd only in a model whose other markers have plain ones.
    is_odd_pipe = bool(unusual) and sum("｜" in text for text in model.meanings) == 1
    is_odd_pipe = is_odd_pipe and sum(text.startswith("<|") for text in model.meanings) > 1
    for text in filter(lambda text: is_marker(fold_lookalikes(text)), unusual):
        hidden = any(is_invisible(char) and char not in "\n\r\t" for char in text)
        foreign = any(char.isalpha() and not char.isascii() for char in text)
        mixed = fold_lookalikes(text).isascii() and foreign and re.search("[A-Za-z]{2}", text)
        if hidden or mixed or ("｜" in text and ("|" in text or is_odd_pipe)):
            yield text


def _same_core(markers: Sequence[str]) -> Iterator[tuple[str, str]]:
    alike: dict[str, list[str]] = {}
    for text in markers:
        alike.setdefault(core(text), []).append(text)
    for texts in alike.values():
        yield from combinations(texts[:_MAX_ALIKE], 2)


def _one_letter_apart(model: Model, markers: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Pairs of a well-spelt marker and another that may be a one-letter typo of it.

    They are found by index: texts one edit apart are equal once each loses at most one character.
    """
    single = [text for text in markers if model.meanings[text].group != "languages"]
    in_use = model.chat.used if model.chat else ()
    index: dict[str, list[str]] = {}
    originals = [text for text in single if model.concept_id(text)]
    for text in sorted(originals, key=lambda text: text not in in_use)[:_MAX_ORIGINALS]:
        # A short word is one letter from other words, as `code` is from `node`.
        is_long = len(core(text)) > 5 or "_" in fold_lookalikes(text)
        if (is_long or text in in_use) and is_well_spelt(text, model.lexicon):
            for key in _deletions(text):
                index.setdefault(key, []).append(text)
    indexed = {text for texts in index.values() for text in texts}
    sizes = {len(text) + step for text in indexed for step in (-1, 0, 1)}
    near: dict[str, dict[str, None]] = {}
    for text in single:
        if len(text) in sizes:
            for key in filter(index.__contains__, _deletions(text)):
                for other in index[key][:_MAX_ALIKE]:
                    if other != text and (text not in indexed or other not in near.get(text, ())):
                        near.setdefault(other, {})[text] = None
    variants = Counter(text for texts in near.values() for text in texts)
    for other, texts in near.items():  # three or more variants are a series, not typos
        yield from ((other, text) for text in texts if len(texts) < 3 and variants[text] < 3)


def _deletions(text: str) -> list[str]:
    return [text[:at] + text[at + 1 :] for at in range(len(text) + 1)]


def _share_a_common_stem(model: Model, pair: tuple[str, str]) -> bool:
    """Whether a letter or two before one word distinguish many markers, as in `[lbreak]`."""
    first, second = sorted(map(core, pair), key=len)
    for word in (first[1:], first[2:]):
        if len(word) >= _SHORTEST_WORD and second.endswith(word):
            related = {name for name in map(core, model.meanings) if word in (name[1:], name[2:])}
            if len(related - {first, second}) > 2:
                return True
    return False


def _both_intended(model: Model, pair: tuple[str, str], how: Typo) -> bool:
    if all(text in model.series_of for text in pair):
        return True
    if not any(is_marker(fold_lookalikes(text)) for text in pair):
        return how not in (Typo.INVISIBLE, Typo.LOOKALIKE)  # bare names, such as language codes
    if how == Typo.WRAPPER:
        # `<|image>` closed by `<image|>` is no typo of `<|image|>`.
        name = pair[0].strip("<|>")
        halves = (f"<|{name}>", f"<{name}|>")
        return f"<|{name}|>" in pair and all(half in model.meanings for half in halves)
    first, second = map(core, pair)
    if how == Typo.LETTER and min(len(first), len(second)) < 4 and set(first) != set(second):
        return True  # `eos`, `eoh` and `eoa`; but `edn` is `end`
    if how == Typo.LETTER and _share_a_common_stem(model, pair):
        return True
    partners = [model.pairings[text].partner for text in pair if text in model.pairings]
    return how == Typo.LETTER and len(partners) == 2 and all(partners)
