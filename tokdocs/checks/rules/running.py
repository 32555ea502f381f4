"""Checks that the tokenizer loads, and gives text back."""

import re
from collections.abc import Callable, Iterator
from functools import wraps

from tokdocs.base.markers import is_marker
from tokdocs.base.token_text import quoted
from tokdocs.base.wording import counted, listed, pieces_with_ids
from tokdocs.checks.analysis.lookups import step_origin
from tokdocs.checks.analysis.wording import HOW_TO_COMPARE, shown_encoding
from tokdocs.checks.rule import NEEDS_RUNNING, Fault, Results, Severity, Unchecked, check
from tokdocs.model import Model
from tokdocs.model.claims import FileClaims, Format, Origin
from tokdocs.model.pipeline import PostProcessor, flattened
from tokdocs.model.vocabulary import BYTE_ALPHABET, BYTE_NAMES, Vocabulary, readable
from tokdocs.run.classes import TransformersError
from tokdocs.run.engine import EngineRefusalError
from tokdocs.run.runner import Runner
from tokdocs.run.samples import sentences
from tokdocs.runtimes.added_tokens import all_ids
from tokdocs.runtimes.steps import SPACE, CannotRunError

# A character for each byte that UTF-8 uses in assigned text, control characters aside.
_UP_TO_TWO_BYTES = (9, 10, *range(32, 127), *range(0xA0, 0x100), *range(0x100, 0x800, 0x40))
_MORE_BYTES = (0x905, *range(0x1000, 0xD000, 0x1000), 0xD55C, 0xE000, 0xFF01, 0x1F600)
_EVERY_BYTE = "".join(map(chr, _UP_TO_TWO_BYTES + _MORE_BYTES))
_BYTE_NAME = re.compile(r"<0x[0-9A-F]{2}>")
_CASED_SHARE = 0.05
_SAMPLED = 3000
# The other formats' steps are fixed by their libraries, and cannot be put together wrongly.
_EDITABLE = (Format.TOKENIZER, Format.VOCAB_JSON, Format.VOCAB_TXT)
_Broken = tuple[int, object, str | None]
"""An invalid merge's position, the merge, and the entry that it lacks if it is a pair."""


def _of_edited_steps(
    function: Callable[[Model, Runner, Vocabulary], Results],
) -> Callable[[Model], Results]:
    """Make a check that needs a running tokenizer, and judges only steps that people edit."""

    @wraps(function)
    def run(model: Model) -> Results:
        runner, vocabulary = Runner(model.tokenizer), model.tokenizer.vocabulary
        if not (vocabulary and runner.is_defined):
            yield Unchecked(NEEDS_RUNNING)
        elif model.tokenizer.base_format in _EDITABLE:
            yield from function(model, runner, vocabulary)
        else:
            runner.observe(_run_sentences)

    return run


def _run_sentences(runner: Runner) -> None:
    """Raises `CannotRunError` if the tokenizer fails on plain text."""
    texts = filter(runner.can_encode, ["a é", *sentences().values()])
    runner.ids(list(texts), add_special_tokens=True)


@check
@_of_edited_steps
def tokenizer_does_not_load(model: Model, runner: Runner, vocabulary: Vocabulary) -> Results:
    """The `tokenizers` library refuses the files.

    Finds: A merge whose parts or result the vocabulary lacks, as after entries were removed or
    renamed, and a step that the library cannot read, or cannot run on a plain sentence.

    Why: transformers and most servers load the tokenizer with that library, and fail at once.

    Example:
        tokenizer.json:
            {"added_tokens": [], "model": {"vocab": {"a": 0, "b": 1}, "merges": ["a b"]}}

    Fix: Restore the entry, or write merges that hold a space as pairs. Deleting a merge changes
    the IDs of text. Correct the step that the message names.
    """
    try:
        runner.observe(_run_sentences)
    except TransformersError:
        raise  # its class runs it, so transformers-does-not-load reports that
    except CannotRunError as error:
        file = model.tokenizer.algorithm_file
        if file and (broken := list(_broken_merges(runner, vocabulary, file))):
            yield _merge_fault(model, file, broken)
        elif file and file.algorithm and file.algorithm.settings.get("version", "") is None:
            raise  # the library writes a version, so this is an excerpt
        else:
            level: Severity = "error" if isinstance(error, EngineRefusalError) else "warning"
            message = f"{model.tokenizer.base_file} fails: {error}"
            fix = "Correct that step, or save the tokenizer again from a copy that loads."
            yield Fault(level, [], message, fix, step_origin(model, "model"))


def _broken_merges(runner: Runner, vocabulary: Vocabulary, file: FileClaims) -> Iterator[_Broken]:
    merges = file.algorithm.tables.merges if file.algorithm and runner.engine.has_merges else None
    ids, prefix = vocabulary.id_table(), runner.definition.model.get("continuing_subword_prefix")
    cut = len(prefix) if isinstance(prefix, str) else 0
    for position, merge in enumerate(merges if isinstance(merges, list) else ()):
        match merge.split(" ") if isinstance(merge, str) else merge:
            case [str(left), str(right)]:
                if lacking := [
                    part for part in (left, right, left + right[cut:]) if part not in ids
                ]:
                    yield position, merge, lacking[0]
            case _:
                yield position, merge, None


def _merge_fault(model: Model, file: FileClaims, broken: list[_Broken]) -> Fault:
    position, merge, entry = broken[0]
    why = "is not a pair"
    fix = f"Restore the merges of {file.name} from the tokenizer that the model was trained with."
    if entry is not None:
        why = f"needs {quoted(entry)}, which the vocabulary lacks"
        fix = (
            "If the model was trained with that entry, restore it. If it was trained with the "
            f"smaller vocabulary, delete such merges from {file.name}. To find out, compare "
            "the number of entries with the rows of its embeddings."
        )
    elif isinstance(merge, str) and merge.count(" ") > 1:
        why = "has a space inside one of its halves"
        fix = (
            'In tokenizer.json, write every merge as a pair, such as [" ", "the"]. Keep them '
            "all, or text gets other IDs."
        )
    written = " ".join(map(str, merge)) if isinstance(merge, list) else str(merge)
    message = (
        f"{file.name} has {counted(len(broken), 'invalid merge')}, so the tokenizer does not "
        f"load. The merge {quoted(written)} {why}."
    )
    origin = step_origin(model, "model", "merges", position)._replace(file=file.name)
    return Fault("error", [], message, fix, origin)


@check
@_of_edited_steps
def bytes_are_lost(model: Model, runner: Runner, vocabulary: Vocabulary) -> Results:
    """A tokenizer that should spell any text cannot.

    Finds: A byte-level vocabulary that lacks a byte of printable text. Also entries such as
    `<0xF0>` that are incomplete, or that `byte_fallback` does not use.

    Why: Each character that needs such a byte is dropped or becomes the unknown token, and no
    error says so.

    Example:
        tokenizer.json:
            {"added_tokens": [], "model": {"vocab": {"a": 0, "Ġ": 1}, "merges": []},
             "pre_tokenizer": {"type": "ByteLevel", "add_prefix_space": false,
                               "trim_offsets": true}}

    Fix: Add the missing bytes after the last ID and train them, or set `byte_fallback` to true.
    """
    definition, entries = runner.definition, vocabulary.id_table()
    steps = (*flattened(definition.pre_tokenizer), *flattened(definition.normalizer))
    is_spelt = any(step.get("type") == "ByteLevel" for step in steps)
    spellings = BYTE_ALPHABET if is_spelt else BYTE_NAMES
    lacking = {byte for byte, spelling in enumerate(spellings) if spelling not in entries}
    if not is_spelt and len(lacking) >= len(spellings) // 2:
        return  # it never had entries for bytes
    uses_bytes = is_spelt or definition.model.get("byte_fallback")
    doubtful = [
        char
        for char in _EVERY_BYTE
        if (is_spelt or char not in entries)
        and (not uses_bytes or lacking.intersection(char.encode()))
    ]
    texts = sorted((f"a{char}a" for char in doubtful), key=lambda text: not text.isprintable())
    found = runner.ids(texts)
    lost = [
        text
        for text, own, back in zip(texts, found, runner.decode(found) if found else [], strict=True)
        if runner.engine.unknown_id in own or (uses_bytes and text[1] not in back)
    ]
    if not lost:
        return
    if uses_bytes:
        some = listed(f"0x{byte:02X}" for byte in sorted(lacking & set(_EVERY_BYTE.encode())))
        cause = f"The vocabulary lacks the bytes {some}"
        fix = "Add those bytes after the last ID, and train them."
    else:
        cause = "byte_fallback is off"
        fix = (
            "If the base model has byte_fallback, set it to true in tokenizer.json. Otherwise "
            "the embeddings of the bytes are untrained, so train them first."
        )
    message = f"{cause}, so {quoted(lost[0])} becomes {shown_encoding(runner, lost[0])}."
    yield Fault("warning", [], message, fix, step_origin(model, "model"))


@check
@_of_edited_steps
def decoder_does_not_fit(model: Model, runner: Runner, vocabulary: Vocabulary) -> Results:
    """Decoding does not undo the tokenizer's own spelling.

    Finds: A decoder that leaves `Ġ`, `▁` or `<0xF0>` in the text, or that loses the spaces.

    Why: Every reply is garbled, although the model wrote the right tokens.

    Example:
        tokenizer.json:
            {"added_tokens": [], "model": {"vocab": {"a": 0, "▁": 1}, "merges": []},
             "pre_tokenizer": {"type": "Metaspace", "replacement": "▁"},
             "decoder": {"type": "Fuse"}}

    Fix: Use the decoder that goes with the pre-tokenizer: ByteLevel, Metaspace or ByteFallback.
    """
    letter = next((text for text in vocabulary.texts if len(text) == 1 and text.islower()), "a")
    texts = [f"{letter} {letter}", f"{letter}😀"]
    encodings = runner.encode(texts)
    decoded = runner.decode([encoding.ids for encoding in encodings])
    for text, encoding, back in zip(texts, encodings, decoded, strict=True):
        marks = {mark for entry in encoding.entries for mark in ("Ġ", SPACE) if mark in entry}
        is_joined = " " in text and " " not in back.strip()
        is_known = runner.engine.unknown_id not in encoding.ids
        if _BYTE_NAME.search(back):
            step = "ByteFallback"
        elif any(mark in back or (is_joined and is_known) for mark in marks):
            step = "ByteLevel" if "Ġ" in marks else "Metaspace"
        else:
            continue
        pieces = pieces_with_ids(encoding.pieces, encoding.ids)
        message = f"{quoted(text)} becomes {pieces}, which decodes as {quoted(back)}."
        fix = f"Put a step of the type {step} in the decoder of tokenizer.json."
        yield Fault("warning", [], message, fix, step_origin(model, "decoder"))
        return


@check
@_of_edited_steps
def case_does_not_fit(model: Model, runner: Runner, vocabulary: Vocabulary) -> Results:
    """Lower-casing does not fit the vocabulary.

    Finds: A tokenizer that lower-cases although many entries have capitals, and a WordPiece
    tokenizer that keeps capitals although no entry has one.

    Why: In the first case the model never sees the entries that it learnt for names and the starts
    of sentences. In the second, every word with a capital is unknown.

    Example:
        vocab.txt:
            [UNK]
            [CLS]
            [SEP]
            oslo
            Oslo
        tokenizer_config.json:
            {"tokenizer_class": "BertTokenizer", "do_lower_case": true}

    Fix: Set `do_lower_case` and the normaliser's `lowercase` as they were in training.
    """
    steps = flattened(runner.definition.normalizer)
    lowers = any(step.get("type") == "Lowercase" or step.get("lowercase") for step in steps)
    if not lowers and runner.definition.model["type"] != "WordPiece":
        return
    entries = vocabulary.texts[:: vocabulary.size // _SAMPLED + 1]
    spelt = (readable(text, vocabulary.notation).strip() for text in entries if not is_marker(text))
    words = [w for w in spelt if w.isascii() and w.isalpha() and w not in model.meanings]
    if vocabulary.notation != "wordpiece":  # an alphabet has capitals, trained or not
        words = [word for word in words if len(word) > 1]
    cased = [word for word in words if not word.islower()]
    if lowers and len(cased) > _CASED_SHARE * len(words):
        word, share = max(cased[:20], key=len), len(cased) / len(words)
        cause = f"The tokenizer lower-cases, but {share:.0%} of its words are cased"
    elif not (lowers or cased) and words:
        word = words[-1].capitalize()
        cause = "The tokenizer keeps capitals, but its words have none"
        if runner.engine.unknown_id not in runner.ids([word])[0]:
            return
    else:
        return
    origin = step_origin(model, "normalizer")
    edit = f"set do_lower_case to {str(not lowers).lower()} in tokenizer_config.json"
    if model.tokenizer.file(Format.TOKENIZER):
        edit += f", and {'remove' if lowers else 'add'} lower-casing in tokenizer.json's normalizer"
    elif config := model.tokenizer.file(Format.TOKENIZER_CONFIG):
        origin = Origin(config.name, ("do_lower_case",))
    message = f"{cause}. {quoted(word)} becomes {shown_encoding(runner, word)}."
    fix = f"Unless the model was trained that way, {edit}. {HOW_TO_COMPARE}"
    yield Fault("warning", [], message, fix, origin)


@check
@_of_edited_steps
def post_processor_stale_ids(model: Model, runner: Runner, vocabulary: Vocabulary) -> Results:
    """The post-processor writes other IDs than its tokens have.

    Finds: A token in tokenizer.json's `post_processor` whose ID there is not its ID in the
    vocabulary, as after the vocabulary was trained again or trimmed.

    Why: The post-processor uses its own numbers, so every input starts or ends with another token.

    Example:
        tokenizer.json:
            {"added_tokens": [],
             "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 2], "sep": ["[SEP]", 1]},
             "model": {"vocab": {"[CLS]": 0, "[SEP]": 1, "a": 2}, "merges": []}}

    Fix: Write each token's real ID in the post-processor.
    """
    around = model.tokenizer.pipeline.post_processor or PostProcessor()
    parts = (*around.single, *around.pair)
    written = {part.name: part.id for part in parts if part.name and part.id is not None}
    ids = all_ids(vocabulary.id_table(), runner.definition.added_tokens) if written else {}

    def is_stale(name: str, number: int) -> bool:
        if name in ids:
            return ids[name] != number
        # A name that no token has any longer is harmless, as long as its ID is a marker's.
        return not any(t in model.meanings or is_marker(t) for t, n in ids.items() if n == number)

    if stale := [name for name, number in written.items() if is_stale(name, number)]:
        cases = (f"{written[t]} for {quoted(t)} ({ids.get(t, 'no token')})" for t in stale)
        right = listed(f"{ids[text]} for {quoted(text)}" for text in stale if text in ids)
        right = right or "tokens that the model has"
        yield Fault(
            "error",
            stale,
            f"The post-processor writes {listed(cases)}. "
            f'"a" becomes {shown_encoding(runner, "a", add_special_tokens=True)}.',
            f"In the post_processor of tokenizer.json, write {right}. A model that was already "
            f"trained with the stale IDs expects them until it is trained again. {HOW_TO_COMPARE}",
            step_origin(model, "post_processor"),
        )
