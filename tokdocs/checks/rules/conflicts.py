"""Checks that each token has one ID, and each ID one token."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tokdocs.base.markers import is_marker
from tokdocs.base.token_text import quoted
from tokdocs.base.wording import listed
from tokdocs.checks.analysis.wording import EDITED
from tokdocs.checks.report import entry_origin
from tokdocs.checks.rule import Case, Cases, Fault, Results, check
from tokdocs.model import Model
from tokdocs.model.claims import FileClaims, Format, Origin, TokenClaim
from tokdocs.model.tokenizer import Tokenizer
from tokdocs.model.vocabulary import spell_bytes
from tokdocs.run.classes import class_defaults

# Converters renumber typed pieces and ranks, so only the other vocabularies must agree.
_TEXT_TABLES = EDITED - {Format.RANKS}


class Clash(NamedTuple):
    """Two claims that cannot both hold; the first is the more believed."""

    first: TokenClaim
    second: TokenClaim

    @property
    def files(self) -> tuple[str, str]:
        return self.first.origin.file, self.second.origin.file

    @property
    def case(self) -> Case:
        a, b = self
        here, there = (f" in {name}" if len(set(self.files)) > 1 else "" for name in self.files)
        if a.text == b.text:
            return Case((a.text,), f"{quoted(a.text)} is {a.id}{here} and {b.id}{there}")
        told = f"{a.id} is {quoted(a.text)}{here} and {quoted(b.text)}{there}"
        return Case((a.text, b.text), told)


@check
def id_conflict(model: Model) -> Results:
    """Files disagree on an ID or on its text.

    Finds: One token with different IDs in two files, or one ID with different texts. A reserved
    slot that was renamed in one file only is a warning, since some loaders honour the new name.

    Why: Loaders read different files, so the same prompt reaches the model as different IDs,
    and one of them selects the wrong embedding.

    Example:
        added_tokens.json:
            {"<|tool|>": 7}
        tokenizer_config.json:
            {"added_tokens_decoder": {"8": {"content": "<|tool|>"}}}

    Fix: Find which ID the checkpoint was trained with and write it in every file. Loading and
    saving the tokenizer rewrites them together.
    """
    causes: dict[tuple[frozenset[str], bool], list[Clash]] = {}
    for clash in (*_token_clashes(model), *_table_clashes(model.tokenizer)):
        files, renamed = frozenset(clash.files), _is_renamed_slot(model, clash)
        if len(files) > 1 or renamed:
            causes.setdefault((files, renamed), []).append(clash)
    reported: set[object] = set()
    for (files, renamed), found in causes.items():
        if not (clashes := _new(found, reported)):
            continue
        where = listed(sorted(files)) if len(files) > 1 else "the vocabulary and added tokens"
        edits = (
            f"give {quoted(right.text)} ID {right.id} in {wrong.origin.file}"
            for right, wrong in (clashes[0], clashes[0][::-1])
        )
        fix = (
            f"Make {where} agree. Either {', or '.join(edits)}. The right ID is the one that the "
            "training run saved, and with which the model's output decodes correctly."
        )
        damage = "Which embedding a token gets depends on the loader."
        if renamed:
            damage = "Only some loaders see the new name."
        cases = Cases([clash.case for clash in clashes], damage)
        yield cases.fault("warning" if renamed else "error", fix, clashes[0].second.origin)


@check
def duplicate_entry(model: Model) -> Results:
    """One file gives an ID to two tokens, or repeats a key.

    Finds: A shared ID, or a token or key that occurs twice in one JSON object. A repeat with the
    same ID both times is only a note.

    Why: JSON parsers keep the last of two keys silently, and loaders renumber tokens that
    share an ID. Either way some token ends up with an ID that the author did not write.

    Example:
        added_tokens.json:
            {"<|a|>": 5, "<|b|>": 5}

    Fix: Keep one entry for each token, and give each token its own ID.
    """
    within = [clash for clash in _token_clashes(model) if len(set(clash.files)) == 1]
    within = [clash for clash in within if not _is_renamed_slot(model, clash)]
    reported: set[object] = set()
    for file in model.tokenizer.files:
        clashes = [clash for clash in within if clash.files[0] == file.name]
        clashes += _shared_in_vocabulary(file)
        if cases := [clash.case for clash in _new(clashes, reported)]:
            damage = f"Loaders silently drop or renumber one of these entries of {file.name}."
            fix = (
                f"In {file.name}, keep one entry for each token, each with its own ID. Leave a "
                "shared ID to the token that the model was trained with."
            )
            yield Cases(cases, damage).fault("error", fix, clashes[0].second.origin)
        keys = {str(part) for clash in clashes for c in clash for part in (c.text, c.id)}
        for key, origin, ids in (repeat for repeat in file.repeats if repeat.key not in keys):
            values = f", as {listed(map(str, ids))}" if ids else ""
            yield Fault(
                "note" if len(set(ids)) == 1 else "error",
                [key] if ids else [],
                f"{file.name} has the key {quoted(key)} more than once{values}. Parsers keep "
                "only the last.",
                f"Keep one {quoted(key)} in {file.name}: the last, if the model works now.",
                origin,
            )


def _new(clashes: Iterable[Clash], reported: set[object]) -> list[Clash]:
    """Those not yet `reported`. One mistake that is saved into several files is one finding."""
    found = []
    for clash in clashes:
        if (key := frozenset((claim.text, claim.id) for claim in clash)) not in reported:
            reported.add(key)
            found.append(clash)
    return found


def _token_clashes(model: Model) -> Iterator[Clash]:
    """The ID clashes among the declared tokens, and between them and the base vocabulary."""
    holders: dict[int, TokenClaim] = {}
    added: list[TokenClaim] = []
    for token in model.tokens:
        first = None
        for claim in token.claims:
            if claim.id is None:
                continue
            first = first or claim
            holder = holders.setdefault(claim.id, claim)
            if claim.id != first.id:
                yield _within_a_file(model, Clash(first, claim))
            elif holder is not claim and not _same_text(holder.text, claim.text):
                yield _within_a_file(model, Clash(holder, claim))
        if first and first.kind == "added":
            added.append(first)
    yield from _base_clashes(model, added)


def _within_a_file(model: Model, clash: Clash) -> Clash:
    """The clash restated within one file, if one makes both claims; otherwise unchanged.

    That file is then the cause, whichever claim the other files repeat.
    """
    firsts, seconds = (
        {c.origin.file: c for c in model.tokenizer.by_text[claim.text].claims if c.id == claim.id}
        for claim in clash
    )
    both = next((file for file in firsts if file in seconds), None)
    return Clash(firsts[both], seconds[both]) if both else clash


def _base_clashes(model: Model, added: Sequence[TokenClaim]) -> Iterator[Clash]:
    vocabulary, by_text = model.tokenizer.vocabulary, model.tokenizer.by_text
    base = model.tokenizer.base_file
    if base is None or vocabulary is None:
        return
    beyond = {}
    for claim in added:
        stored = vocabulary.text_of(claim.id or 0)
        if stored is None:
            beyond[claim.text] = claim
        elif not _same_text(claim.text, stored):
            rivals = by_text[stored].claims if stored in by_text else ()
            if all(rival.id is None for rival in rivals):  # or the two claims have clashed
                yield Clash(TokenClaim(stored, claim.id, Origin(base)), claim)
    for text in sorted(beyond.keys() & vocabulary.texts) if beyond else ():
        # An ordinary entry added again in its own file only loads under another ID: see id-gap.
        if is_marker(text) or beyond[text].origin.file != base:
            yield Clash(TokenClaim(text, vocabulary.id_of(text), Origin(base)), beyond[text])


def _same_text(text: str, stored: str) -> bool:
    if text == stored or text.replace(" ", "▁") == stored.replace(" ", "▁"):
        return True
    return spell_bytes(text.encode(errors="replace")) == stored


def _table_clashes(tokenizer: Tokenizer) -> Iterator[Clash]:
    """The ID clashes between files that each hold the base vocabulary."""
    files = [file for file in tokenizer.files if not _is_stray(tokenizer, file)]
    tables = [(f, f.vocabulary) for f in files if f.format in _TEXT_TABLES and f.vocabulary]
    for (file, first), (other_file, other) in pairwise(tables):
        size = min(len(first.texts), len(other.texts))
        if first.texts[:size] == other.texts[:size] and first.ids[:size] == other.ids[:size]:
            continue
        for text, number in zip(other.texts, other.ids, strict=True):
            if (stored := first.text_of(number)) == text:
                continue
            claim = TokenClaim(text, number, entry_origin(other_file, text))
            if (stored_id := first.id_of(text)) is not None:
                yield Clash(TokenClaim(text, stored_id, Origin(file.name)), claim)
            elif stored is not None:
                yield Clash(TokenClaim(stored, number, Origin(file.name)), claim)


def _is_stray(tokenizer: Tokenizer, file: FileClaims) -> bool:
    """Whether the file is a vocabulary of a kind that the tokenizer's class never opens."""
    if file.name == tokenizer.base_file or file.format not in (Format.VOCAB_JSON, Format.VOCAB_TXT):
        return False
    defaults = class_defaults(tokenizer)
    return defaults is not None and file.format not in defaults.file_names


def _is_renamed_slot(model: Model, clash: Clash) -> bool:
    """Whether one side is a free slot's old name, and not a second entry of the same table."""
    a, b = clash
    if a.id != b.id or (a.origin.file == b.origin.file and a.origin.path):
        return False
    # A config that points at the slot gives it a purpose, so its series is asked too.
    texts = [a.text, b.text]
    for series in filter(None, [model.series_of.get(text) for text in texts]):
        texts += (series.members[0].text, series.members[-1].text)
    return any(m.category == "reserved" for m in filter(None, map(model.meanings.get, texts)))


def _shared_in_vocabulary(file: FileClaims) -> Iterator[Clash]:
    """The clashes between entries of this file's vocabulary that share an ID."""
    vocabulary = file.vocabulary
    if vocabulary and vocabulary.size < len(vocabulary.texts):
        shared = {number for number, count in Counter(vocabulary.ids).items() if count > 1}
        claims = [
            TokenClaim(text, number, entry_origin(file, text))
            for text, number in zip(vocabulary.texts, vocabulary.ids, strict=True)
            if number in shared
        ]
        yield from (Clash(a, b) for a, b in pairwise(claims) if a.id == b.id)
