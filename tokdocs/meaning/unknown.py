"""Describes a marker that the lexicon does not explain, from its form and its neighbours."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import median, mode

from tokdocs.base.token_text import quoted
from tokdocs.meaning.context import CHAT, FIELDS, LONG_RUN, Item, has_unambiguous_word
from tokdocs.meaning.lexicon import Lexicon
from tokdocs.meaning.names import INITIALS
from tokdocs.model import Meaning
from tokdocs.model.categories import CATEGORY_OF_GROUP

_MIN_TAGS = 3
_LABELS = "modes"
_ABBREVIATION = 3  # letters at most
_WORDY = re.compile(r"[A-Za-z].|[^\W\d_\x00-\u0143]")  # not the signs for bytes
# What is said of a lone marker whose own name suggests one of these groups.
_SUGGESTED = {
    "tasks": "Probably asks the model for the task {}.",
    _LABELS: "Probably labels the text, or steers what the model writes: {}.",
}

_UNEXPLAINED = "Nothing in the files or its name explains it."
_UNRECOGNISED = Meaning("other", "unrecognised markers", None, None, "none", _UNEXPLAINED)
_LEVEL = Meaning("task", _LABELS, None, None, "neighbours", "It is one of a few numbered tags.")


def read_siblings(items: Sequence[Item], lexicon: Lexicon) -> None:
    """Read each run of tags in one wrapper together.

    If much of a run is in one category, its unknown members join that category. Other runs of
    unpaired tags are sets of labels, such as genres, even if one of them is `<action>`.
    """
    for run in _runs(items):
        if not (group := _common_group(run)):
            continue
        for item in run:
            if group == _LABELS and not (item.side or _is_certain(item, lexicon)):
                item.match, item.meaning = None, _label(item, lexicon)
            elif not (item.group or group == _LABELS):
                item.hint, item.is_vague = group, True


def _is_certain(item: Item, lexicon: Lexicon) -> bool:
    """Whether its match is surer than one everyday word that could name a field."""
    if not (match := item.match):
        return False
    is_field = match.entry.category == "control" and match.entry.group != CHAT
    is_value = match.kind == "names" and bool(match.entry.variant)  # such as `verse`
    return (
        not is_field or is_value or len(match.words) > 1 or has_unambiguous_word(item.name, lexicon)
    )


def _common_group(run: Sequence[Item]) -> str | None:
    groups = [item.group for item in run if item.group]
    for kind, count in Counter(map(CATEGORY_OF_GROUP.get, groups)).most_common(1):
        minimum = 3 if kind == "modality" else 2
        if count >= max(minimum, len(run) / (2 if run[0].partner else 4)):
            if kind == "control":
                return FIELDS
            return mode(group for group in groups if CATEGORY_OF_GROUP[group] == kind)
    if run[0].partner or len(run) - len(groups) < max(_MIN_TAGS, len(run) / 2):
        return None
    # Fields and types are abbreviated far more often than labels.
    is_short = median(max(map(len, item.name.words), default=0) for item in run) <= _ABBREVIATION
    return FIELDS if is_short else _LABELS


def _runs(items: Sequence[Item]) -> Iterator[list[Item]]:
    def form(item: Item) -> object:
        is_fixed = item.match and item.match.entry.group in ("sequence", "single slots")
        free = not (is_fixed or item.meaning or item.used or item.inherited or item.count > 1)
        return free and _WORDY.search(item.name.body) and (item.name.wrapper, bool(item.partner))

    return (list(run) for key, run in groupby(items, form) if key)


def _label(item: Item, lexicon: Lexicon) -> Meaning:
    name = " ".join(lexicon.reader.without(item.name, ()))
    description = "One of a set of tags that probably label or steer the text"
    reason = "It is one of several unpaired tags that are written alike, as labels are."
    return Meaning("task", _LABELS, None, f"{description}: {name}.", "neighbours", reason)


def by_form(item: Item, lexicon: Lexicon) -> Meaning:
    """The meaning that a marker's partner, its opening or closing word, or a hint gives it."""
    group = item.hint or FIELDS
    category, reason = CATEGORY_OF_GROUP[group], "Only the form of its name suggests this."
    side_words = (item.name.side_word, "of") if item.name.side_word else ()
    name = " ".join(lexicon.reader.without(item.name, side_words))
    if initials := INITIALS.fullmatch(item.name.body):
        name = initials[1] if item.name.side_word else name  # not "audio", which nothing supports
    if initials and item.name.body[0] in "eE" and not item.partner:
        description = "By its initials, it ends some part of the text. Which part is not known."
    elif item.side and (item.partner or (name and category == "control")):
        verb, other = ("Opens", "closes") if item.side == "start" else ("Closes", "opens")
        what = f"the field {name}" if name else "a field"
        if item.partner and not item.stands_for_run:
            what += f", which {quoted(item.partner)} {other}"
        description = f"{verb} {what}."
    elif not item.hint:
        is_named = any(len(word) > 1 for word in item.name.words)  # unlike `<P1>`
        return _LEVEL if is_named and _MIN_TAGS <= item.count < LONG_RUN else _UNRECOGNISED
    elif name and group in _SUGGESTED and not item.is_vague and item.count < LONG_RUN:
        description = _SUGGESTED[group].format(name)
    else:
        reason = "Its purpose is not known, but its name or the tokens around it suit this group."
        return Meaning(category, group, None, None, "name", reason)
    return Meaning(category, group, None, description, "name", reason)


def mark_misspellings(items: Sequence[Item]) -> None:
    """Describe `<|x>` or `<x|>` as a misspelling where the model also has `<|x|>`."""
    by_text = {item.token.text: item for item in items}
    for text, item in by_text.items():
        before, body, after = item.name[:3]
        lacks_a_bar = (before, after) in (("<|", ">"), ("<", "|>"))
        if not lacks_a_bar or item.used or item.token.roles or item.stands_for_run:
            continue
        mirrored = f"<{body}|>" if before == "<|" else f"<|{body}>"
        if mirrored not in by_text and (twin := by_text.get(f"<|{body}|>")) and twin.meaning:
            item.meaning = twin.meaning._replace(
                concept=None,
                description=f"Looks like a misspelling of {quoted(twin.token.text)}.",
                reason=f"{quoted(text)} lacks one of that token's two bars.",
            )
