"""Checks that each token has one ID, and each ID one token."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from tokdocs.checks.rule import Fault, Results, check
from tokdocs.claims import FileClaims, Format, Origin, TokenClaim
from tokdocs.model import Model
from tokdocs.text import counted, listed, quoted
from tokdocs.vocabulary import spell_bytes

_TEXT_TABLES = (Format.TOKENIZER, Format.VOCAB_JSON, Format.VOCAB_TXT)


class _Clash(NamedTuple):
    """Two claims that cannot both hold; the first is the more believed."""

    first: TokenClaim
    second: TokenClaim

    @property
    def files(self) -> tuple[str, str]:
        return self.first.origin.file, self.second.origin.file

    def __str__(self) -> str:
        a, b = self
        here, there = (f" in {name}" if len(set(self.files)) > 1 else "" for name in self.files)
        if a.text == b.text:
            return f"{quoted(a.text)} is {a.id}{here} and {b.id}{there}"
        return f"{a.id} is {quoted(a.text)}{here} and {quoted(b.text)}{there}"


def _clashes(model: Model) -> Iterator[_Clash]:
    tokenizer, vocabulary = model.tokenizer, model.tokenizer.vocabulary
    base = next((file for file in tokenizer.files if file.vocabulary), None)
    holders: dict[int, TokenClaim] = {}
    for token in tokenizer.tokens:
        first = None
        for claim in token.claims:
            if claim.id is None:
                continue
            first = first or claim
            holder = holders.setdefault(claim.id, claim)
            if claim.id != first.id:
                yield _Clash(first, claim)
            elif holder is not claim and not _same_text(holder.text, claim.text):
                yield _Clash(holder, claim)
        if first and first.id is not None and first.kind == "added" and base and vocabulary:
            stored = vocabulary.text_of(first.id)
            if stored is not None and not _same_text(first.text, stored):
                if stored not in tokenizer.by_text or not tokenizer.by_text[stored].claims:
                    yield _Clash(TokenClaim(stored, first.id, Origin(base.name)), first)
            elif stored is None and (number := vocabulary.id_of(first.text)) is not None:
                yield _Clash(TokenClaim(first.text, number, Origin(base.name)), first)


def _same_text(text: str, stored: str) -> bool:
    if text == stored or text.replace(" ", "▁") == stored.replace(" ", "▁"):
        return True
    return spell_bytes(text.encode(errors="replace")) == stored


def _table_clashes(files: Sequence[FileClaims]) -> Iterator[_Clash]:
    tables = [(f.name, f.vocabulary) for f in files if f.format in _TEXT_TABLES and f.vocabulary]
    for (name, first), (other_name, other) in pairwise(tables):
        if first.texts[: other.size] == other.texts[: first.size] and first.ids[0] == other.ids[0]:
            continue
        for text, number in zip(other.texts, other.ids, strict=True):
            if (stored := first.text_of(number)) is not None and stored != text:
                yield _Clash(
                    TokenClaim(stored, number, Origin(name)),
                    TokenClaim(text, number, Origin(other_name, (text,))),
                )


def _texts(clashes: Sequence[_Clash]) -> list[str]:
    return list(dict.fromkeys(claim.text for clash in clashes for claim in clash))


def _told(clashes: Sequence[_Clash], damage: str, texts: Sequence[str]) -> str:
    wanted = set(texts)
    kept = [clash for clash in clashes if {clash.first.text, clash.second.text} <= wanted]
    more = f", and {counted(len(kept) - 3, 'more such case')}" if len(kept) > 3 else ""
    return f"{'; '.join(map(str, kept[:3]))}{more}. {damage}" if kept else ""


@check
def id_conflict(model: Model) -> Results:
    """Files disagree on an ID or on its text.

    Finds: One token with different IDs in two files, or one ID with different texts. A reserved
    slot that was renamed in one file only is a warning, since some loaders honour the new name.

    Why: Loaders believe different files, so the same prompt reaches the model as different IDs,
    and one of them selects the wrong embedding.

    Example:
        added_tokens.json:
            {"<|tool|>": 7}
        tokenizer_config.json:
            {"added_tokens_decoder": {"8": {"content": "<|tool|>"}}}

    Fix: Find which ID the checkpoint was trained with and write it in every file. Loading and
    saving the tokenizer rewrites them together.
    """
    causes: dict[tuple[frozenset[str], bool], dict[frozenset[object], _Clash]] = {}
    for clash in (*_clashes(model), *_table_clashes(model.tokenizer.files)):
        if len(files := frozenset(clash.files)) > 1:
            meanings = [model.meanings.get(claim.text) for claim in clash]
            free = any(meaning and meaning.category == "reserved" for meaning in meanings)
            renamed = free and clash.first.id == clash.second.id
            same = frozenset((claim.text, claim.id) for claim in clash)
            causes.setdefault((files, renamed), {}).setdefault(same, clash)
    told: set[frozenset[object]] = set()  # a third file that sides with one is no new cause
    for (files, renamed), found in causes.items():
        clashes = [clash for same, clash in found.items() if same not in told]
        told.update(found)
        if clashes:
            damage = (
                "Only some loaders see the new name."
                if renamed
                else ("Which embedding a token gets depends on the loader.")
            )
            yield Fault(
                "warning" if renamed else "error",
                _texts(clashes),
                partial(_told, clashes, damage),
                f"Make {listed(sorted(files))} agree on the IDs that the model was trained with.",
                clashes[0].second.origin,
            )


@check
def duplicate_entry(model: Model) -> Results:
    """One file gives an ID to two tokens, or repeats a key.

    Finds: A shared ID, or a token or key that stands twice in one JSON object. A repeat with the
    same ID both times is only a note.

    Why: JSON parsers keep the last of two keys without a word, and loaders renumber tokens that
    share an ID. Either way some token ends up with an ID that the author did not write.

    Example:
        added_tokens.json:
            {"<|a|>": 5, "<|b|>": 5}

    Fix: Keep one entry for each token, and give each token its own ID.
    """
    within = [clash for clash in _clashes(model) if len(set(clash.files)) == 1]
    for file in model.tokenizer.files:
        clashes = [clash for clash in within if clash.files[0] == file.name]
        clashes += _shared_in_vocabulary(file)
        if clashes:
            yield Fault(
                "error",
                _texts(clashes),
                partial(
                    _told, clashes, f"A loader keeps or renumbers one in {file.name} silently."
                ),
                "Keep one entry for each token, each with its own ID.",
                clashes[0].second.origin,
            )
        told = {
            str(part) for clash in clashes for claim in clash for part in (claim.text, claim.id)
        }
        for repeat in (repeat for repeat in file.repeats if repeat.key not in told):
            harmless = len(set(repeat.ids)) == 1
            ids = f", as {listed(map(str, repeat.ids))}" if repeat.ids else ""
            yield Fault(
                "note" if harmless else "error",
                [repeat.key] if repeat.ids else [],
                f"{file.name} has the key {quoted(repeat.key)} more than once{ids}. Parsers keep "
                "only the last.",
                "Delete all but the right one.",
                repeat.origin,
            )


def _shared_in_vocabulary(file: FileClaims) -> Iterator[_Clash]:
    vocabulary = file.vocabulary
    if vocabulary and vocabulary.size < len(vocabulary.texts):
        shared = {number for number, count in Counter(vocabulary.ids).items() if count > 1}
        inside = ("model", "vocab") if file.format is Format.TOKENIZER else ()
        claims = [
            TokenClaim(text, number, Origin(file.name, (*inside, text)))
            for text, number in zip(vocabulary.texts, vocabulary.ids, strict=True)
            if number in shared
        ]
        yield from (_Clash(a, b) for a, b in pairwise(claims) if a.id == b.id)
