"""Tokens added, removed, renamed and moved: with one change for each cause."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum

from tokdocs.base.markers import HALF_MARKER, WHOLE_MARKER, is_marker
from tokdocs.base.token_text import quoted
from tokdocs.base.wording import counted, listed
from tokdocs.changes import MAX_NAMED, Change, Kind, Level, Slot, SlotChange
from tokdocs.changes.alignment import is_reserved
from tokdocs.changes.pair import Pair
from tokdocs.model import Model
from tokdocs.model.categories import CHARACTER_CATEGORIES

_MAX_SHIFTS = 4
_MIN_SHIFTED = 3
_TAG = re.compile(r"</?[a-z][a-z0-9]*/?>|\[[A-Za-z0-9]+\]")
_NOT_PROSE = re.compile(r"[_<>\[\]{}|｜]|[^\W\d]\d")
_RESERVED_ONLY = "Only a fine-tune that uses a reserved slot is affected."
_UNTRAINED = "Ordinary text keeps its IDs. Older checkpoints are not trained on new tokens."
_WORD = "Existing text with such a word gets an ID that older checkpoints are not trained on."


class _Cause(Enum):
    """A row's kind, whether it breaks, and why. In the order of the rows."""

    REMOVED = (
        Kind.REMOVED,
        True,
        "Prompts that use a removed token are split into ordinary pieces. Keep it, or take it out "
        "of your prompts and data.",
    )
    REPLACED = (
        Kind.RENAMED,
        True,
        "Prompts with the old spelling no longer give this token. Keep that spelling, or write "
        "the new one in your prompts and data.",
    )
    MOVED = (
        Kind.MOVED,
        True,
        "A checkpoint trained with the old IDs reads the wrong embeddings. Restore the IDs, or "
        "reorder its embeddings to match.",
    )
    CLASHING = Kind.ADDED, True, "Another token has the same ID, and loaders keep only one there."
    WORD = Kind.ADDED, True, _WORD
    TAKEN_BY_WORD = Kind.RENAMED, True, _WORD
    TAKEN = Kind.RENAMED, False, "The slot was free. Older checkpoints are not trained on it."
    ADDED = Kind.ADDED, False, _UNTRAINED
    RENUMBERED = Kind.RENUMBERED, False, f"The slots stay free. {_RESERVED_ONLY}"
    RESERVED_MOVED = Kind.MOVED, False, _RESERVED_ONLY
    RESERVED_REMOVED = Kind.REMOVED, False, _RESERVED_ONLY


def token_changes(pair: Pair) -> Iterator[Change]:
    """The tokens added, removed, renamed and moved, grouped into changes by cause."""
    old, new = pair.old.model, pair.new.model
    by_cause: dict[_Cause, list[SlotChange]] = {cause: [] for cause in _Cause}
    loaded = {(t.text, t.id) for t in new.tokens if t.loaded and t.id is not None}
    unmoved = {t.id for t in old.tokens if t.loaded and (t.text, t.id) in loaded}
    for step in pair.steps:
        by_cause[_cause(old, new, step, unmoved)].append(step)
    for cause, steps in by_cause.items():
        (kind, breaking, reason), concern = cause.value, Level.OK
        if cause is _Cause.ADDED and (tags := listed(map(quoted, _plain_tags(new, steps)), 3)):
            reason = f"Existing text that contains {tags} gets an untrained ID."
            concern = Level.WARNING
        if cause in (_Cause.ADDED, _Cause.WORD):
            reason += _resize_advice(old, steps)
        for message, own in _rows(cause, steps) if steps else ():
            yield Change(kind, breaking, message, reason, tuple(own), concern=concern)

    for start, texts in (
        ("The new files do not say whether the model has", pair.only_old),
        ("The old files do not say whether the model has", pair.only_new),
        ("Only one model's files give an ID for", pair.unnumbered),
    ):
        if texts:
            names = listed(map(quoted, texts), 3)
            pair.not_comparable.append(f"{start} {counted(len(texts), 'token')}: {names}.")


def _cause(old: Model, new: Model, step: SlotChange, unmoved: set[int | None]) -> _Cause:
    was, now = step
    if was is None:
        if now and now.id in unmoved:
            return _Cause.CLASHING
        return _Cause.WORD if now and _is_word(new, now) else _Cause.ADDED
    reserved = is_reserved(old, was)
    if now is None:
        return _Cause.RESERVED_REMOVED if reserved else _Cause.REMOVED
    if was.text == now.text:
        return _Cause.RESERVED_MOVED if reserved else _Cause.MOVED
    if reserved and _is_word(new, now):
        return _Cause.TAKEN_BY_WORD
    if reserved:
        return _Cause.RENUMBERED if is_reserved(new, now) else _Cause.TAKEN
    return _Cause.REPLACED


def _is_word(model: Model, slot: Slot) -> bool:
    """Whether ordinary text can contain the token, unlike `<|x|>`, `en_XX` or `END_OF_TURN`."""
    text, meaning = slot.text.strip(), model.meanings.get(slot.text)
    if is_marker(text) or re.search(f"{WHOLE_MARKER}|{HALF_MARKER}", text):
        return False
    is_explained = meaning is not None and meaning.category not in ("other", *CHARACTER_CATEGORIES)
    return not (is_explained and _NOT_PROSE.search(text))


def _plain_tags(model: Model, steps: Sequence[SlotChange]) -> list[str]:
    """The tokens, such as `<div>` or `[1]`, that are not special and could be markup as well."""
    texts = (now.text for _, now in steps if now and _TAG.fullmatch(now.text))
    tokens = (model.tokenizer.by_text[text] for text in texts if text in model.meanings)
    concepts = {t.text: model.meanings[t.text].concept for t in tokens if t.special is False}
    return [text for text, found in concepts.items() if not found or found.id.startswith("html")]


def _rows(cause: _Cause, steps: list[SlotChange]) -> Iterator[tuple[str, list[SlotChange]]]:
    slots = counted(len(steps), "reserved slot")
    match cause:
        case _Cause.MOVED | _Cause.RESERVED_MOVED:
            yield from _moves(steps)
        case _Cause.REMOVED | _Cause.RESERVED_REMOVED:
            yield f"Removes {_with_ids([was for was, _ in steps if was])}.", steps
        case _Cause.ADDED | _Cause.WORD | _Cause.CLASHING:
            yield f"Adds {_with_ids([now for _, now in steps if now])}.", steps
        case _Cause.REPLACED:
            yield f"Replaces {_replacements(steps)}.", steps
        case _Cause.TAKEN | _Cause.TAKEN_BY_WORD:
            yield f"Gives {slots} a meaning, replacing {_replacements(steps)}.", steps
        case _Cause.RENUMBERED:
            yield f"Renumbers the names of {slots}, replacing {_replacements(steps, 1)}.", steps


def _moves(steps: list[SlotChange]) -> Iterator[tuple[str, list[SlotChange]]]:
    """A message and its steps for each large set that moves by one distance, then for the rest."""
    by_shift: dict[int, list[tuple[Slot, Slot]]] = {}
    for was, now in steps:
        if was and now:
            by_shift.setdefault((now.id or 0) - (was.id or 0), []).append((was, now))
    for shift in sorted(by_shift, key=lambda shift: -len(by_shift[shift]))[:_MAX_SHIFTS]:
        if len(by_shift[shift]) >= _MIN_SHIFTED:
            block = by_shift.pop(shift)
            span = f"from {_move(*block[0])} to {_move(*block[-1])}"
            message = f"Shifts {len(block):,} IDs by {shift:+,}, {span}."
            yield message, [SlotChange(*move) for move in block]
    if rest := [move for block in by_shift.values() for move in block]:
        yield f"Moves {listed((_move(*move) for move in rest), 4)}.", [SlotChange(*m) for m in rest]


def _resize_advice(old: Model, steps: Sequence[SlotChange]) -> str:
    size = old.tokenizer.embedding_size
    if size and any(now and (now.id or 0) >= size.rows for _, now in steps):
        if old.tokenizer.is_ctc:
            return f" Their {size.rows:,} outputs do not cover them."
        return f" Their {size.rows:,} embeddings must be resized first."
    return ""


def _move(was: Slot, now: Slot) -> str:
    return f"{quoted(was.text)} ({was.id} → {now.id})"


def _with_ids(slots: Sequence[Slot]) -> str:
    shown = (quoted(s.text) if s.id is None else f"{quoted(s.text)} ({s.id})" for s in slots)
    texts = listed(shown, MAX_NAMED[Kind.ADDED])
    return texts if len(slots) == 1 else f"{len(slots):,} tokens: {texts}"


def _replacements(steps: Sequence[SlotChange], most: int = MAX_NAMED[Kind.RENAMED]) -> str:
    return listed((f"{quoted(a.text)} with {quoted(b.text)}" for a, b in steps if a and b), most)
