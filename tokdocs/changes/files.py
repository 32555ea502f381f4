"""Changes to whole files: one that is deleted, or one that only other runtimes read."""

from collections.abc import Iterator

from tokdocs.base.token_text import quoted
from tokdocs.base.wording import listed
from tokdocs.changes import Change, Kind, Level
from tokdocs.changes.pair import Pair
from tokdocs.checks.analysis.ggufs import ggufs
from tokdocs.model import Model
from tokdocs.model.claims import Format
from tokdocs.model.shipped import Document
from tokdocs.model.spec import Spec
from tokdocs.project.loading import model_of

_OF_ENTRIES = (Kind.VOCABULARY, Kind.ADDED, Kind.REMOVED, Kind.RENAMED, Kind.RENUMBERED)


def deletions(pair: Pair) -> Iterator[Change]:
    """The loss of the file that had the vocabulary, unless a tokenizer.json takes its place."""
    base, new = pair.old.tokenizer.base, pair.new.tokenizer
    has_successor = new.file(Format.TOKENIZER) and new.vocabulary
    if pair.is_revision and base and not (new.file(base.format) or has_successor):
        reason = "Runtimes that read that file can no longer load the tokenizer."
        yield Change(Kind.FILE, True, f"Deletes {quoted(base.name)}.", reason)


def spare_changes(pair: Pair, rows: list[Change]) -> list[Change]:
    """The change to a file that tokenizer.json overrides, if none of the `rows` explains it."""
    old, new = pair.tokenizers
    kinds = [kind for kind, digest in new.spares.items() if old.spares.get(kind, digest) != digest]
    files = (new.file(kind) for kind in kinds if kind is not Format.GGUF)  # a GGUF is run itself
    names = [quoted(file.name) for file in files if file]
    if not names or any(row.breaking or row.kind in _OF_ENTRIES for row in rows):
        return []
    message = f"Changes {listed(names)}, although the main vocabulary stays the same."
    reason = "Slow tokenizers and converters read that file, and may now give other IDs."
    return [Change(Kind.FILE, True, message, reason)]


def gguf_pairs(old: Model, new: Model) -> Iterator[tuple[str, Pair]]:
    """Each GGUF that comparing the models leaves out, by name, paired with its old self.

    A file is compared with the old one of its name, or else with the first.
    """
    earlier, main = ggufs(old), (old.tokenizer.base_file, new.tokenizer.base_file)
    by_name = {file.name: gguf for gguf in earlier for file in gguf.files}
    for gguf in ggufs(new) if earlier else ():
        counterparts: dict[str, list[str]] = {}
        for file in gguf.files:
            was = by_name.get(file.name, earlier[0])
            counterparts.setdefault(was.files[0].name, []).append(file.name)
        for first, names in counterparts.items():
            if (first, gguf.files[0].name) != main and by_name[first].content != gguf.content:
                sides = (side.tokenizer for side in (by_name[first], gguf))
                before, after = (model_of(Spec(new.name), side, new.lexicon) for side in sides)
                yield listed(map(quoted, names), 3), Pair(before, after)


def modelfile_changes(old: Model, new: Model) -> Iterator[Change]:
    """Changes to the markers with which Ollama builds prompts and stops."""
    earlier = {document.file: document for document in old.shipped.modelfiles}
    for now in new.shipped.modelfiles:
        was = earlier.get(now.file, now)
        edits = [
            f"{part} had {_markers(was, in_prompt)}, and now {verb} {_markers(now, in_prompt)}"
            for part, verb, in_prompt in (("template", "has", True), ("stops", "have", False))
            if _markers(was, in_prompt) != _markers(now, in_prompt)
        ]
        if edits:
            message = f"Changes {quoted(now.file)}. Its {'; its '.join(edits)}."
            reason = "Ollama builds its prompts and stops by this file."
            yield Change(Kind.FILE, False, message, reason, concern=Level.WARNING)


def _markers(document: Document, in_prompt: bool) -> str:
    texts = sorted({m.text for m in document.mentions if m.in_prompt == in_prompt})
    return listed(map(quoted, texts), len(texts)) if texts else "no markers"
