"""Changes to the base vocabulary and to the size of the embeddings."""

from collections.abc import Iterator

from tokdocs.base.token_text import quoted
from tokdocs.base.wording import counted
from tokdocs.changes import Change, Kind, Slot, SlotChange
from tokdocs.changes.pair import Pair
from tokdocs.model.tokenizer import Tokenizer
from tokdocs.runtimes.llama_cpp.names import from_wordpiece


def vocabulary_changes(pair: Pair) -> Iterator[Change]:
    """Changes to the ordinary entries, and to the config's `vocab_size`."""
    old, new = pair.tokenizers
    if old.vocabulary and new.vocabulary:
        yield from () if pair.same_vocabulary else _entry_changes(pair)
    elif new.vocabulary or (old.vocabulary and not pair.is_revision):
        which = "old" if old.vocabulary else "new"
        pair.not_comparable.append(f"Only the {which} files have the base vocabulary.")
    was, now = old.embedding_size, new.embedding_size
    if was and now and was.size != now.size:
        if shrinks := now.size < was.size:
            reason = "The last embeddings of older checkpoints no longer fit."
        else:
            reason = "Every old ID keeps its row. Older checkpoints load once they are resized."
        message = f"vocab_size was {was.size:,} and is now {now.size:,}."
        yield Change(Kind.VOCAB_SIZE, shrinks, message, reason)


def _entry_changes(pair: Pair) -> Iterator[Change]:
    """One change for all the ordinary entries that differ, compared by ID."""
    old, new = pair.tokenizers
    assert old.vocabulary and new.vocabulary
    was = _ordinary(old, new, {step.old for step in pair.steps})
    now = _ordinary(new, old, {step.new for step in pair.steps})
    numbers = sorted(n for n in was.keys() | now.keys() if was.get(n) != now.get(n))
    if not numbers:
        return
    altered = [number for number in numbers if number in was]
    cases = [f"{n} was {_entry(was, n)} and is {_entry(now, n)}" for n in (altered or numbers)[:2]]
    sizes = " → ".join(dict.fromkeys(f"{v.size:,}" for v in (old.vocabulary, new.vocabulary)))
    message = f"The base vocabulary ({sizes} entries) differs at {counted(len(numbers), 'ID')}"
    if len(numbers) > len(cases):
        message += ", such as these"
    if altered:
        reason = "Ordinary text becomes other IDs than the model was trained on."
    else:
        reason = "Old entries keep their IDs. Older checkpoints are not trained on the new ones."
    steps = tuple(SlotChange(_slot(was, n), _slot(now, n)) for n in numbers)
    yield Change(Kind.VOCABULARY, bool(altered), f"{message}: {'; '.join(cases)}.", reason, steps)


def _ordinary(own: Tokenizer, other: Tokenizer, reported: set[Slot | None]) -> dict[int, str]:
    """The entries that are not a token of either model, and that no other change reports."""
    assert own.vocabulary and other.vocabulary
    taken = {token.id for token in own.tokens if token.loaded} | {s.id for s in reported if s}
    tokens = {(token.text, token.id) for token in other.tokens if token.loaded}
    entries = {
        number: text
        for text, number in zip(own.vocabulary.texts, own.vocabulary.ids, strict=True)
        if number not in taken and (text, number) not in tokens
    }
    if (own.vocabulary.notation, other.vocabulary.notation) == ("wordpiece", "sentencepiece"):
        return {number: from_wordpiece(text) for number, text in entries.items()}
    return entries


def _entry(entries: dict[int, str], number: int) -> str:
    return quoted(entries[number]) if number in entries else "no ordinary entry"


def _slot(entries: dict[int, str], number: int) -> Slot | None:
    return Slot(entries[number], number) if number in entries else None
