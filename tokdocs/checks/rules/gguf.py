"""Checks on what llama.cpp makes of a GGUF."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, zip_longest

from tokdocs.base.markers import WHOLE_MARKER
from tokdocs.base.token_text import quoted
from tokdocs.base.wording import listed
from tokdocs.checks.analysis.embeddings import level_without_row
from tokdocs.checks.analysis.ggufs import Gguf, ggufs
from tokdocs.checks.analysis.lookups import known_ids
from tokdocs.checks.analysis.wording import HOW_TO_COMPARE, names, shown_ids
from tokdocs.checks.rule import Case, Cases, Fault, Results, Unchecked, check
from tokdocs.merge import merge
from tokdocs.model import Model
from tokdocs.model.claims import FileClaims, Format
from tokdocs.model.pipeline import PieceType
from tokdocs.model.tokenizer import Tokenizer
from tokdocs.model.vocabulary import readable
from tokdocs.run.classes import with_class
from tokdocs.run.runner import Runner
from tokdocs.runtimes.llama_cpp.names import KEY_TYPES, KINDS, needs_merges
from tokdocs.runtimes.llama_cpp.splits import KNOWN_SPLITS
from tokdocs.runtimes.steps import CannotRunError

_SAMPLES = ("It's what we'll do.", "In 2024, 1234567 of them", "if (a):\n    return b.c\n\nHello")
_USUAL_SPLITS = "`llama-bpe` for Llama 3, `qwen2` for Qwen, `gpt-2` for GPT-2"
_USUAL_KINDS = "`gpt2` with merges, `llama` with scores"
_SHARD = re.compile(r"-\d+-of-\d+(?=\.gguf$)")
_SPACED_SIGNS = re.compile(r"Ġ[!-/:-@]+")
_MOST_MARKERS = 200
_MOST_ENTRIES = 500
_NEEDS_RUNNING = "a GGUF tokenizer that tokdocs can run"


@check
def gguf_does_not_load(model: Model) -> Results:
    """llama.cpp refuses a GGUF's tokenizer.

    Finds: A repeated entry, a missing kind or merges, too few scores, a key of the wrong type, or
    an embedding table with another number of rows than there are entries. A kind or a `pre`
    that tokdocs does not know is a warning, as a later llama.cpp may know it.

    Why: llama.cpp aborts or reports an error as it loads the file, and so does every program
    that is built on it.

    Example:
        model.gguf:
            {"tokenizer.ggml.model": "llama", "tokenizer.ggml.tokens": ["a", "b", "a"]}

    Fix: Correct the key that the message names, best by converting the model again.
    """
    for gguf in ggufs(model):
        yield from _repeats(gguf)
        yield from _wrong_rows(model, gguf)
        for key, cause, fix in _bad_keys(gguf):
            told = f"{gguf.name} {cause}, so llama.cpp does not load it."
            yield Fault("error", [], told, fix, gguf.origin(key))
        key, known = ("pre", KNOWN_SPLITS) if gguf.setting("model") == "gpt2" else ("model", KINDS)
        if isinstance(value := gguf.setting(key), str) and value and value not in known:
            usual = _USUAL_SPLITS if key == "pre" else _USUAL_KINDS
            yield Fault(
                "warning",
                [],
                f"{gguf.name} has {quoted(value)} as `tokenizer.ggml.{key}`, which tokdocs does "
                "not know. llama.cpp refuses a name that it does not know.",
                f"Unless your llama.cpp loads the file, correct `tokenizer.ggml.{key}`: {usual}.",
                gguf.origin(key),
            )


def _repeats(gguf: Gguf) -> Iterator[Fault]:
    # llama.cpp reads an entry up to its first NUL, and gives an empty one a name of its own.
    texts = [text.partition("\0")[0] for text in gguf.vocabulary.texts]
    places: dict[str, list[int]] = {t: [] for t, n in Counter(texts).items() if t and n > 1}
    if not places:
        return
    for number, text in enumerate(texts):
        if text in places:
            places[text].append(number)
    cases = [
        Case((t,), f"{quoted(t)} is entry {listed(map(str, ids))}") for t, ids in places.items()
    ]
    later = next(iter(places.values()))[1]
    fix = (
        f"In `tokenizer.ggml.tokens` of {gguf.files[0].name}, give the copy that the model was not "
        f'trained on a text of its own, such as "[PAD{later}]" for entry {later}. Deleting it '
        "would shift the IDs after it."
    )
    damage = f"llama.cpp aborts on a repeated entry as it loads {gguf.name}."
    yield Cases(cases, damage).fault("error", fix, gguf.origin("tokens"))


def _wrong_rows(model: Model, gguf: Gguf) -> Results:
    own, size = {_SHARD.sub("", file.name) for file in gguf.files}, gguf.vocabulary.end
    if own.difference(_SHARD.sub("", table.origin.file) for table in model.shipped.gguf_tables):
        yield Unchecked("each GGUF file with its tensors")
    for table in model.shipped.gguf_tables:
        if table.rows != size and _SHARD.sub("", table.origin.file) in own:
            yield Fault(
                "error",
                [],
                f"{table.origin.path[0]} in {table.origin.file} has {table.rows:,} rows for "
                f"{size:,} entries, so llama.cpp does not load it.",
                "Convert the checkpoint that was trained with every entry. If there is none, "
                f"call `resize_token_embeddings({size})`, save the model and convert it again."
                if table.rows < size
                else f"Set vocab_size in config.json to {table.rows} and convert the model again, "
                "which pads `tokenizer.ggml.tokens` to that length.",
                table.origin,
            )
            return


def _bad_keys(gguf: Gguf) -> Iterator[tuple[str, str, str]]:
    """Each key that llama.cpp refuses, with the cause and the fix."""
    kind, tables = gguf.setting("model"), gguf.algorithm.tables
    if kind in (None, ""):
        fix = f"Set `tokenizer.ggml.model`: {_USUAL_KINDS}."
        yield "model", "has no `tokenizer.ggml.model`", fix
    for key, wanted in KEY_TYPES.items():
        if gguf.setting(key) is not None and type(gguf.setting(key)) is not wanted:
            name = "a string" if wanted is str else "a boolean"
            cause = f"has a `tokenizer.ggml.{key}` that is not {name}"
            yield key, cause, f"Store `tokenizer.ggml.{key}` as {name}."
    if needs_merges(kind, gguf.setting("pre")) and not tables.merges:
        fix = "Convert the model again with a current converter, from a folder with tokenizer.json."
        yield "merges", "has no `tokenizer.ggml.merges`", fix
    if isinstance(tables.scores, list) and 0 < len(tables.scores) < gguf.vocabulary.end:
        cause = f"has {len(tables.scores):,} scores for {gguf.vocabulary.end:,} entries"
        yield "scores", cause, "Give each entry a score in `tokenizer.ggml.scores`: 0 for a token."


@check
def gguf_without_pre(model: Model) -> Results:
    """A GGUF does not say how text is split into words.

    Finds: A vocabulary with merges and no `tokenizer.ggml.pre`.

    Why: llama.cpp falls back on a split that hardly any model was trained with. Text with
    apostrophes, digits or code gets other IDs, and the output degrades.

    Example:
        model.gguf:
            {"tokenizer.ggml.model": "gpt2", "tokenizer.ggml.tokens": ["'", "s", "'s"],
             "tokenizer.ggml.merges": ["' s"]}

    Fix: Convert the model again with a current converter, or set `tokenizer.ggml.pre`.
    """
    for gguf in ggufs(model):
        if gguf.setting("model") == "gpt2" and gguf.setting("pre") in (None, ""):
            yield Fault(
                "warning",
                [],
                f"{gguf.name} has no `tokenizer.ggml.pre`, so llama.cpp guesses how to split "
                f"text.{_example_of_guess(gguf)}",
                f"Set `tokenizer.ggml.pre` in {gguf.files[0].name} to the base model's split: "
                f"{_USUAL_SPLITS}. A current converter finds it from tokenizer.json.",
                gguf.origin("pre"),
            )


def _example_of_guess(gguf: Gguf) -> str:
    """A sentence with a text on which the guess and a usual split differ, if one is found."""
    # The guess separates a symbol from the space before it, so it never yields such an entry.
    signs = (f" {text[1:]}" for text in gguf.vocabulary.texts if _SPACED_SIGNS.fullmatch(text))
    texts = [*_SAMPLES, *islice(signs, 5)]
    with suppress(CannotRunError):
        if witness := gguf.runner().shortest_difference(gguf.runner(pre="llama-bpe"), texts):
            return (
                f" {quoted(witness.text)} becomes {shown_ids(witness.before.ids)}, where a split "
                f"such as `llama-bpe` gives {shown_ids(witness.after.ids)}."
            )
    return ""


@check
def gguf_marker_is_text(model: Model) -> Results:
    """A GGUF types a marker as ordinary text.

    Finds: An entry that the chat template writes, or that a file beside the GGUF makes special,
    and that llama.cpp does not find in a text because of its `token_type`.

    Why: The marker reaches the model as ordinary pieces, and not as the token that it knows.

    Example:
        model.gguf:
            {"tokenizer.ggml.model": "gpt2", "tokenizer.ggml.pre": "gpt-2",
             "tokenizer.ggml.tokens": ["<", "|", "u", ">", "<|", "<|u|>"],
             "tokenizer.ggml.token_type": [1, 1, 1, 1, 1, 1], "tokenizer.ggml.merges": ["< |"],
             "tokenizer.chat_template": "{% for m in messages %}<|u|>{{ m.content }}{% endfor %}"}

    Fix: Set its `tokenizer.ggml.token_type` to 3, which is a control token.
    """
    for gguf in ggufs(model):
        if not (plain := _plain_markers(model, gguf)):
            continue
        runner, cases = gguf.runner(), []
        for text, number in list(plain.items())[:_MOST_MARKERS]:
            ids = known_ids(runner, text)
            if ids is None:
                yield Unchecked(_NEEDS_RUNNING)
            elif number not in ids:
                told = f"llama.cpp encodes {quoted(text)} as {shown_ids(ids)} instead of {number}"
                cases.append(Case((text,), told))
        if numbers := [str(plain[case.tokens[0]]) for case in cases]:
            fix = (
                f"In {gguf.files[0].name}, set `tokenizer.ggml.token_type` to 3 (control) for ID "
                f"{listed(numbers, 20)}. Use 4 (user-defined) for one that must show in replies."
            )
            damage = f"In {gguf.name} it is not a control or user-defined token."
            yield Cases(cases, damage).fault("warning", fix, gguf.origin("token_type"))


def _plain_markers(model: Model, gguf: Gguf) -> dict[str, int]:
    """The ID of each entry that should be a token, and has another type."""
    file = gguf.files[0]
    source = " ".join(t.source for t in file.templates or model.tokenizer.templates.values())
    texts = [t for t in re.findall(WHOLE_MARKER, source) if t[0] != "[" or t.isupper()]
    texts += (role.text for role in file.roles if role.text and f"{role.role}_token" in source)
    texts += (c.text for other in _beside(model) for c in other.tokens if c.special)
    types = gguf.algorithm.tables.types
    return {
        text: number
        for text in dict.fromkeys(texts)
        if (number := gguf.vocabulary.id_of(text)) is not None
        if types[number] in (PieceType.NORMAL, PieceType.UNUSED)
    }


def _beside(model: Model) -> list[FileClaims]:
    return [f for f in model.tokenizer.files if f.format not in (Format.GGUF, Format.SPEC)]


@check
def gguf_differs(model: Model) -> Results:
    """A GGUF disagrees with the token files or the other GGUFs beside it.

    Finds: An added token that the GGUF lacks, an ordinary entry with another ID, an eos that the
    other files never stop on, or a text for which the two give different IDs.

    Why: The same prompt reaches the model as different IDs in llama.cpp and in transformers.
    Usually the GGUF was converted before the tokenizer's last change.

    Example:
        added_tokens.json:
            {"<|tool|>": 2}
        model.gguf:
            {"tokenizer.ggml.model": "llama", "tokenizer.ggml.tokens": ["a", "b"]}

    Fix: Convert the model again from the files that it was trained with.
    """
    found = sorted(ggufs(model), key=lambda gguf: -len(gguf.files))
    others = with_class(merge(files)) if found and (files := _beside(model)) else None
    pairs = [(gguf, others) for gguf in found] if others else []
    if len(found) > 1 and not (others and Runner(others).is_defined):
        pairs += ((gguf, found[0].tokenizer) for gguf in found[1:])  # which most files share
    for gguf, other in pairs:
        yield from _other_eos(gguf, other)
        if result := _other_entries(model, gguf, other) or _other_ids(gguf, other):
            yield result


def _convert_again(gguf: Gguf, others: Tokenizer) -> str:
    name = gguf.files[0].name
    if others.base_format is Format.GGUF:
        return (
            f"Compare {name} and {others.base_file} with the tokenizer that the model was trained "
            "with, using `tokdocs diff`. Convert the one that differs again."
        )
    return (
        f"If the model was trained with the files beside it, convert {name} again from them. If "
        f"they are the older ones, replace them. {HOW_TO_COMPARE}"
    )


def _other_eos(gguf: Gguf, others: Tokenizer) -> Iterator[Fault]:
    own = next((role for role in gguf.files[0].roles if role.role == "eos"), None)
    text, origin = others.role_texts.get("eos"), others.role_origins.get("eos")
    if (
        not (own and own.text and text and origin)
        or (number := gguf.vocabulary.id_of(text)) is None
    ):
        return
    stop_ids = others.stop_ids.ids if others.stop_ids else ()
    stops = {*others.end_texts, *map(gguf.vocabulary.text_of, stop_ids)}
    # Publishers often make the end of a turn the GGUF's eos, on purpose.
    is_intended = own.text in stops or any(own.text in t.source for t in gguf.files[0].templates)
    if own.text != text and (others.base_format is Format.GGUF or not is_intended):
        yield Fault(
            "warning",
            [own.text, text],
            f"eos is {quoted(own.text)} in {gguf.name} and {quoted(text)} in {origin.file}.",
            f"If replies end with {quoted(text)}, set `tokenizer.ggml.eos_token_id` in "
            f"{gguf.files[0].name} to {number}. Otherwise correct the other file.",
            own.origin,
        )


def _other_entries(model: Model, gguf: Gguf, others: Tokenizer) -> Fault | None:
    texts, types, origin = gguf.vocabulary.texts, gguf.algorithm.tables.types, gguf.origin("tokens")
    # The converter leaves out what has no embedding, and id-out-of-range reports that.
    size, fix = others.embedding_size, _convert_again(gguf, others)
    lacking = [
        token.text
        for token in others.tokens
        if token.loaded and token.id is not None and token.id >= len(texts)
        if not (size and token.id >= size.size) and token.text in model.meanings
        if level_without_row(model, token) == "error"
    ]
    if lacking:
        ends = f"{gguf.name} ends at ID {len(texts) - 1:,}"
        return Fault("warning", lacking, lambda t: f"{ends}, and lacks {names(t)}.", fix, origin)
    base = others.vocabulary
    # The converter respells WordPiece entries.
    if not base or base.notation != gguf.vocabulary.notation or gguf.setting("model") == "bert":
        return None
    cases = [
        Case((texts[n], text), f"{n} is {quoted(texts[n])} and not {quoted(text)}")
        for text, n in zip(base.texts, base.ids, strict=True)
        if n < len(texts) and text != texts[n] and types[n] == PieceType.NORMAL
        if n not in others.by_id and "\0" not in text
    ]
    damage = f"{gguf.name} and {others.base_file} have different vocabularies."
    return Cases(cases, damage).fault("warning", fix, origin) if cases else None


def _suspect_texts(gguf: Gguf, others: Tokenizer) -> tuple[str | None, list[str]]:
    """The table in which the two differ, if any, and the texts of the entries concerned."""
    file, texts = others.algorithm_file, gguf.vocabulary.texts
    ours, theirs = gguf.algorithm.tables, file.algorithm.tables if file and file.algorithm else None
    key, entries = None, []
    if theirs and all(isinstance(t.merges, list) and t.merges for t in (ours, theirs)):
        own, other = ([_merged(merge) for merge in t.merges] for t in (ours, theirs))
        entries = sorted(set(own) ^ set(other))
        entries = entries or [a for a, b in zip(own, other, strict=False) if a != b]
        key = "merges"
    elif theirs and others.base_format is Format.GGUF and isinstance(ours.scores, list):
        scores = zip_longest(ours.scores, theirs.scores if isinstance(theirs.scores, list) else ())
        key, entries = "scores", [t for t, (a, b) in zip(texts, scores, strict=False) if a != b]
    words = [readable(entry, gguf.vocabulary.notation) for entry in entries[:_MOST_ENTRIES]]
    return key if entries else None, [text for word in words for text in (word, f"a{word}")]


def _merged(merge: object) -> str:
    return "".join(map(str, merge)) if isinstance(merge, list) else str(merge).replace(" ", "", 1)


def _other_ids(gguf: Gguf, others: Tokenizer) -> Fault | Unchecked | None:
    is_split = gguf.setting("model") == "gpt2"
    if (is_split and not gguf.setting("pre")) or others.vocabulary is None:
        return None  # gguf-without-pre reports a missing `pre`

    def is_trimmed(text: str) -> bool:  # llama.cpp has its own rules for the edges of a text
        return bool(text) and text == text.strip()

    own, theirs = gguf.runner(), Runner(others)
    table, suspects = _suspect_texts(gguf, others)
    key = table or ("pre" if is_split else "add_space_prefix")
    try:
        witness = own.shortest_difference(theirs, [*_SAMPLES, *suspects], is_trimmed)
        if witness is None:
            witness = own.shortest_difference(theirs, ["a"], add_special_tokens=True)
            starts_alike = witness and witness.before.ids[:1] == witness.after.ids[:1]
            key = "add_eos_token" if starts_alike else "add_bos_token"
    except CannotRunError:
        return Unchecked(_NEEDS_RUNNING)
    name = others.base_file if others.base_format is Format.GGUF else "the files beside it"
    return witness and Fault(
        "warning",
        [],
        f"{quoted(witness.text)} is {shown_ids(witness.before.ids)} in {gguf.name}, and "
        f"{shown_ids(witness.after.ids)} in {name}.",
        f"{_convert_again(gguf, others)} Look first at `tokenizer.ggml.{key}`.",
        gguf.origin(key),
    )
