"""Changes to the base vocabulary and to the size of the embeddings."""

from collections.abc import Iterator

from tokdocs.changes.change import Change, Incomparable, Slot, Step
from tokdocs.text import counted, listed, quoted
from tokdocs.tokenizer import Tokenizer
from tokdocs.vocabulary import Vocabulary

_MOST_STEPS = 1000


def size_changes(old: Tokenizer, new: Tokenizer) -> Iterator[Change]:
    """The config's `vocab_size`. The token count changes with tokens, which have their rows."""
    was, now = old.embedding_size, new.embedding_size
    if was and now and was.size != now.size:
        yield Change(
            "vocab-size",
            now.size < was.size,
            f"vocab_size was {was.size:,} and is now {now.size:,}.",
            "Embeddings that older checkpoints have are cut off."
            if now.size < was.size
            else "Every old ID keeps its row. Older checkpoints load once they are resized.",
        )


def vocabulary_changes(old: Tokenizer, new: Tokenizer) -> Iterator[Change | Incomparable]:
    """The ordinary entries, by ID."""
    if not (old.vocabulary and new.vocabulary):
        if old.vocabulary or new.vocabulary:
            yield Incomparable("Only one side's files hold the base vocabulary.")
        return
    if old.vocabulary.texts == new.vocabulary.texts and old.vocabulary.ids == new.vocabulary.ids:
        return
    mixed = {old.vocabulary.spelling, new.vocabulary.spelling} == {"wordpiece", "sentencepiece"}
    was, now = (_entries(v, as_pieces=mixed) for v in (old.vocabulary, new.vocabulary))
    tokens = old.by_id.keys() | new.by_id.keys()
    numbers = [n for n in sorted(was.keys() | now.keys()) if was.get(n) != now.get(n)]
    numbers = [number for number in numbers if number not in tokens]
    if not numbers:
        return
    altered = [number for number in numbers if number in was]
    cases = (f"{n} was {_entry(was, n)} and is {_entry(now, n)}" for n in (altered or numbers)[:2])
    yield Change(
        "vocabulary",
        bool(altered),
        f"The base vocabulary ({old.vocabulary.size:,} → {new.vocabulary.size:,} entries) differs "
        f"at {counted(len(numbers), 'ID')}: {listed(cases)}.",
        "Ordinary text becomes other IDs than the model was trained on."
        if altered
        else "Old entries keep their IDs. Older checkpoints have not been trained on the new ones.",
        tuple(Step(_slot(was, n), _slot(now, n)) for n in numbers[:_MOST_STEPS]),
    )


def _entries(vocabulary: Vocabulary, *, as_pieces: bool) -> dict[int, str]:
    texts = vocabulary.texts
    if as_pieces and vocabulary.spelling == "wordpiece":  # as llama.cpp's converter rewrites them
        texts = [
            t[2:] if t.startswith("##") else t if t[:1] + t[-1:] == "[]" else f"▁{t}" for t in texts
        ]
    return dict(zip(vocabulary.ids, texts, strict=True))


def _entry(entries: dict[int, str], number: int) -> str:
    return quoted(entries[number]) if number in entries else "absent"


def _slot(entries: dict[int, str], number: int) -> Slot | None:
    return Slot(entries[number], number) if number in entries else None
