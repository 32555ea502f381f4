"""Decides which old token became which new one: by text, or else by ID."""

from bisect import bisect
from collections.abc import Callable

from tokdocs.changes import Slot, SlotChange
from tokdocs.changes.comparability import Comparability
from tokdocs.checks.rule import is_only_a_role
from tokdocs.model import Model
from tokdocs.model.claims import Format

Slots = dict[str, Slot]


class Alignment:
    """How the tokens of two models correspond."""

    def __init__(self, old: Model, new: Model, *, is_revision: bool) -> None:
        self.is_revision = is_revision
        """Whether the new model is a later revision, so that a file which it lacks was deleted."""
        self.old_files = Comparability(old.tokenizer, new.tokenizer)
        self.new_files = Comparability(new.tokenizer, old.tokenizer, is_complete=is_revision)
        before, after = _slots(old, new), _slots(new, old)
        self.only_old = _drop_incomparable(before, after, old, self.new_files)
        """Old tokens that the new files would not list even if the model had them."""
        self.only_new = _drop_incomparable(after, before, new, self.old_files)
        kept = {text: (slot, after[text]) for text, slot in before.items() if text in after}
        self.unnumbered = [t for t, (a, b) in kept.items() if (a.id is None) != (b.id is None)]
        """Tokens of both models for which only one gives an ID."""
        for text in _renumbered(old, new, before, kept):
            del kept[text]
        numbered = (SlotChange(a, b) for a, b in kept.values() if None not in (a.id, b.id))
        self.steps = [step for step in numbered if step.old != step.new]
        """What turns the old model's tokens into the new one's."""

        added = {text: slot for text, slot in after.items() if text not in kept}
        by_id = {slot.id: slot for slot in added.values() if slot.id is not None}
        shift_at = _shifts(kept)
        for slot in (slot for text, slot in before.items() if text not in kept):
            # A token may have shifted with its neighbours. A reserved slot more often keeps its ID.
            ids = [] if slot.id is None else [slot.id + shift_at(slot.id), slot.id]
            if is_reserved(old, slot):
                ids.reverse()
            successor = next((by_id.pop(number) for number in ids if number in by_id), None)
            self.steps.append(SlotChange(slot, successor and added.pop(successor.text)))
        self.steps += (SlotChange(_overwritten(old, new, slot), slot) for slot in added.values())

        both = [(a, b) for a, b in self.steps if a and b]
        self.moved = {a.id: b.id for a, b in both if a.id is not None and b.id is not None}
        """Where each moved or replaced ID went."""
        self.renamed = {a.text: b.text for a, b in both if a.text != b.text}
        """What each renamed token is called now."""


def is_reserved(model: Model, slot: Slot) -> bool:
    """Whether the slot is reserved: it has a name but no meaning."""
    return slot.text in model.meanings and model.meanings[slot.text].category == "reserved"


def _slots(model: Model, other: Model) -> Slots:
    """The model's tokens, and those of the other that are in its base vocabulary."""
    slots, others = _tokens(model, other), _tokens(other, model)
    if vocabulary := model.tokenizer.vocabulary:
        for text in others:
            number = None if text in slots else vocabulary.id_of(text)
            if number is not None and number not in model.tokenizer.by_id:
                slots[text] = Slot(text, number)
    return slots


def _tokens(model: Model, other: Model) -> Slots:
    # llama.cpp's converter fills the vocabulary up to the embeddings' size with [PADn].
    converted = model.tokenizer.file(Format.GGUF) and not other.tokenizer.file(Format.GGUF)
    return {
        token.text: Slot(token.text, token.id)
        for token in model.tokens
        if token.loaded
        and not (
            converted and token.text == f"[PAD{token.id}]" and token.text not in other.meanings
        )
    }


def _drop_incomparable(slots: Slots, others: Slots, own: Model, files: Comparability) -> list[str]:
    """Remove and return the tokens that the other model's files could not list."""
    dropped = []
    for text in [text for text in slots if text not in others]:
        token = own.tokenizer.by_text[text]
        if not files.shows_token(token):
            del slots[text]
            if not is_only_a_role(token):  # which is reported with the role
                dropped.append(text)
    return dropped


def _renumbered(
    old: Model, new: Model, before: Slots, kept: dict[str, tuple[Slot, Slot]]
) -> list[str]:
    """The names of reserved slots that only move among reserved IDs, and so are paired by ID."""
    moved = [
        b
        for a, b in kept.values()
        if a != b and a.id is not None and is_reserved(old, a) and is_reserved(new, b)
    ]
    reserved = {
        slot.id for slot in before.values() if slot.id is not None and is_reserved(old, slot)
    }
    # If any gets an ID that was not reserved, the block itself has moved.
    return [slot.text for slot in moved] if all(slot.id in reserved for slot in moved) else []


def _shifts(kept: dict[str, tuple[Slot, Slot]]) -> Callable[[int], int]:
    """A function from an old ID to how far its two neighbours moved; 0 if they disagree."""
    moves = sorted(
        (a.id, b.id - a.id) for a, b in kept.values() if a.id is not None and b.id is not None
    )

    def shift_at(token_id: int) -> int:
        at = bisect(moves, (token_id,))
        around = {shift for _, shift in moves[at - 1 : at + 1]} if at else set()
        return around.pop() if len(around) == 1 else 0

    return shift_at


def _overwritten(old: Model, new: Model, slot: Slot) -> Slot | None:
    """The ordinary entry whose ID a new token takes, unless that entry has moved to another ID."""
    was, now = old.tokenizer.vocabulary, new.tokenizer.vocabulary
    if was is None or slot.id is None or slot.id in old.tokenizer.by_id:
        return None
    text = was.text_of(slot.id)
    if text is None or text in new.meanings or (now and now.id_of(text) not in (None, slot.id)):
        return None
    return Slot(text, slot.id)
