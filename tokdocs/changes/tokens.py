"""Tokens added, removed, renamed and moved."""

from bisect import bisect
from collections.abc import Iterator, Sequence

from tokdocs.changes.change import Change, Incomparable, Slot, Step
from tokdocs.changes.sight import Sight
from tokdocs.model import Model
from tokdocs.text import counted, listed, quoted

_MOST_SHIFTS = 4


def token_changes(old: Model, new: Model) -> Iterator[Change | Incomparable]:
    """One change for each cause."""
    before, after = _slots(old, new), _slots(new, old)
    gone = {text: slot for text, slot in before.items() if text not in after}
    come = {text: slot for text, slot in after.items() if text not in before}
    both = [Step(slot, after[text]) for text, slot in before.items() if text in after]
    numbered = [(a, b) for a, b in both if a and b and a.id is not None and b.id is not None]
    if one_sided := [a.text for a, b in both if a and b and (a.id is None) != (b.id is None)]:
        yield Incomparable(f"Only one side gives an ID for {counted(len(one_sided), 'token')}.")
    for slots, own, other, side in ((gone, old, new, "old"), (come, new, old, "new")):
        sight = Sight(other.tokenizer)
        hidden = [text for text in slots if not sight.would_show(own.tokenizer.by_text[text])]
        for text in hidden:
            del slots[text]
        if hidden:
            yield Incomparable(
                f"Only the {side} files can tell of {counted(len(hidden), 'token')}: "
                f"{listed(map(quoted, hidden), 3)}."
            )

    moves = [(a, b) for a, b in numbered if a.id != b.id]
    renumbered = _take_renumbered(old, new, moves, gone, come)
    renames = _take_renames(old, numbered, gone, come)
    taken = [Step(a, b) for a, b in renames if _is_free(old, a) and a.id == b.id]
    others = [Step(a, b) for a, b in renames if not (_is_free(old, a) and a.id == b.id)]
    if gone:
        only_free = all(_is_free(old, slot) for slot in gone.values())
        yield Change(
            "removed",
            not only_free,
            f"Removes {_these(list(gone.values()))}.",
            "Free slots hold nothing that a prompt relies on."
            if only_free
            else "Prompts that use a removed token are split into ordinary pieces.",
            tuple(Step(slot, None) for slot in gone.values()),
        )
    if others:
        reason = "Prompts with the old spelling are split into ordinary pieces."
        yield Change("renamed", True, f"Replaces {_pairs(others)}.", reason, tuple(others))
    yield from _shifts(moves)
    if taken:
        message = (
            f"Gives {counted(len(taken), 'reserved slot')} a meaning, replacing {_pairs(taken)}."
        )
        reason = "No ID moves. Older checkpoints have not been trained on these embeddings."
        yield Change("renamed", False, message, reason, tuple(taken))
    if renumbered:
        message = f"Renumbers the names of {counted(len(renumbered), 'reserved slot')}."
        reason = "The slots stay free. Only a fine-tune that uses one by its name is affected."
        yield Change("renumbered", False, message, reason, tuple(renumbered))
    if come:
        yield _added(old, list(come.values()))


def _slots(model: Model, other: Model) -> dict[str, Slot]:
    """The model's tokens, and those of the other that its base vocabulary holds."""
    slots = {token.text: Slot(token.text, token.id) for token in model.tokens if token.loaded}
    if vocabulary := model.tokenizer.vocabulary:
        for token in other.tokens:
            if token.loaded and token.text not in slots:
                number = vocabulary.id_of(token.text)
                if number is not None and token.id in (number, None):
                    slots[token.text] = Slot(token.text, number)
    return slots


def _is_free(model: Model, slot: Slot) -> bool:
    return slot.text in model.meanings and model.meanings[slot.text].category == "reserved"


def _take_renumbered(
    old: Model,
    new: Model,
    moves: list[tuple[Slot, Slot]],
    gone: dict[str, Slot],
    come: dict[str, Slot],
) -> list[Step]:
    """Free slots that stay where they are are compared by ID, whatever their names."""
    free = [(a, b) for a, b in moves if _is_free(old, a) and _is_free(new, b)]
    before = {s.id: s for s in (*gone.values(), *(a for a, _ in free)) if _is_free(old, s)}
    after = {s.id: s for s in (*come.values(), *(b for _, b in free)) if _is_free(new, s)}
    if any(b.id not in before for _, b in free):
        return []  # the block itself has moved
    moved = set(free)
    moves[:] = [move for move in moves if move not in moved]
    gone.update((a.text, a) for a, _ in free)
    steps = [Step(slot, after[n]) for n, slot in before.items() if n is not None and n in after]
    for was, now in steps:
        assert was and now
        gone.pop(was.text)
        come.pop(now.text, None)
    return steps


def _take_renames(
    old: Model, kept: Sequence[tuple[Slot, Slot]], gone: dict[str, Slot], come: dict[str, Slot]
) -> list[tuple[Slot, Slot]]:
    """A new text in an old one's place, allowing for a shift of the tokens around it."""
    shifts = sorted((a.id or 0, (b.id or 0) - (a.id or 0)) for a, b in kept)
    arrivals = {slot.id: slot for slot in come.values() if slot.id is not None}
    renames = []
    for slot in list(gone.values()):
        if slot.id is None:
            continue
        at = bisect(shifts, (slot.id,))
        around = [shift for _, shift in shifts[max(0, at - 1) : at + 1]]
        shift = around[0] if len(around) == 2 and around[0] == around[1] else 0
        if arrival := arrivals.pop(slot.id + shift, None) or arrivals.pop(slot.id, None):
            renames.append((gone.pop(slot.text), come.pop(arrival.text)))
    if vocabulary := old.tokenizer.vocabulary:
        for number, arrival in arrivals.items():
            if (
                number not in old.tokenizer.by_id
                and (text := vocabulary.text_of(number)) is not None
            ):
                renames.append((Slot(text, number), come.pop(arrival.text)))
    return renames


def _shifts(moves: Sequence[tuple[Slot, Slot]]) -> Iterator[Change]:
    by_shift: dict[int, list[tuple[Slot, Slot]]] = {}
    for a, b in moves:
        by_shift.setdefault((b.id or 0) - (a.id or 0), []).append((a, b))
    largest = sorted(by_shift.items(), key=lambda item: -len(item[1]))[:_MOST_SHIFTS]
    blocks = {shift: block for shift, block in largest if len(block) > 2}
    reason = "A checkpoint trained with the old IDs reads another token's embedding for each."
    for shift, block in blocks.items():
        (first, moved), last = block[0], block[-1][0]
        message = (
            f"Shifts {len(block):,} IDs by {shift:+,}, from {quoted(first.text)} "
            f"({first.id} → {moved.id}) to {quoted(last.text)}."
        )
        yield Change("moved", True, message, reason, tuple(Step(*move) for move in block))
    if rest := [move for shift, block in by_shift.items() if shift not in blocks for move in block]:
        cases = listed((f"{quoted(a.text)} ({a.id} → {b.id})" for a, b in rest), 4)
        yield Change("moved", True, f"Moves {cases}.", reason, tuple(Step(*move) for move in rest))


def _added(old: Model, slots: Sequence[Slot]) -> Change:
    reason = "Existing IDs keep their tokens. Older checkpoints have not been trained on new ones."
    size = old.tokenizer.embedding_size
    if size and any(slot.id is not None and slot.id >= size.size for slot in slots):
        reason += f" Their {size.size:,} embeddings must be resized before these are used."
    if any(slot.id in old.tokenizer.by_id for slot in slots):
        reason = "Adding breaks nothing in itself, but it takes an ID from a token that moves."
    steps = tuple(Step(None, slot) for slot in slots)
    return Change("added", False, f"Adds {_these(slots)}.", reason, steps)


def _these(slots: Sequence[Slot]) -> str:
    texts = listed(quoted(s.text) + ("" if s.id is None else f" ({s.id})") for s in slots)
    return texts if len(slots) == 1 else f"{len(slots):,} tokens: {texts}"


def _pairs(steps: Sequence[Step]) -> str:
    return listed((f"{quoted(a.text)} with {quoted(b.text)}" for a, b in steps if a and b), 7)
