"""Which file's vocabulary is the model's, and which merges or scores go with it."""

from collections.abc import Iterator, Sequence

from tokdocs.formats.descriptors import FORMATS
from tokdocs.model.claims import FileClaims, Format
from tokdocs.model.pipeline import Pipeline
from tokdocs.model.vocabulary import BYTE_ALPHABET, FAIRSEQ_FIRST, Vocabulary
from tokdocs.runtimes.transformers.classes import LoadedClass


def base_file(files: Sequence[FileClaims]) -> FileClaims | None:
    """The most believed file that has a vocabulary."""
    return next((file for file in files if file.vocabulary and file.vocabulary.size), None)


def base_vocabulary(files: Sequence[FileClaims], loaded: LoadedClass | None) -> Vocabulary | None:
    """The vocabulary of `base_file`, numbered as the tokenizer's class numbers it."""
    file = base_file(files)
    own = file.vocabulary if file else None
    if loaded and own is None:  # such a class has a character for each byte
        entries = {_as_byte(text): number for text, number in loaded.entries.items()}
        return Vocabulary.from_ids(entries, "byte-level")
    if loaded and own:
        is_same = loaded.entries == own.id_table()
        return own if is_same else Vocabulary.from_ids(loaded.entries, own.notation)
    if file and own and file.format is Format.SENTENCEPIECE and _is_fairseq(files, own):
        return Vocabulary([*FAIRSEQ_FIRST, *own.texts[3:]], None, "sentencepiece")
    return own


def _as_byte(text: str) -> str:
    return BYTE_ALPHABET[ord(text)] if len(text) == 1 and ord(text) < 256 else text


def class_tokens(files: Sequence[FileClaims], loaded: LoadedClass | None) -> dict[str, int]:
    """The ID of each token that the class adds, such as a language code.

    A role that names no entry is appended too, but the model was not trained with that ID.
    """
    if loaded is None:
        return {}
    listed = {claim.text for file in files for claim in file.tokens}
    appended = {role.text for file in files for role in file.roles} - listed - {*loaded.entries}
    return {t["content"]: t["id"] for t in loaded.added_tokens if t["content"] not in appended}


def _is_fairseq(files: Sequence[FileClaims], pieces: Vocabulary) -> bool:
    """Whether fairseq's four tokens come first, which moves every ordinary piece up by one."""
    if pieces.texts[:3] != ["<unk>", "<s>", "</s>"]:
        return False
    return any(
        [(claim.id, claim.text) for claim in file.tokens[:4]] == list(enumerate(FAIRSEQ_FIRST))
        for file in files
    )


def stray_pieces(files: Sequence[FileClaims], vocabulary: Vocabulary | None) -> frozenset[str]:
    """Tokens that only an outranked vocabulary has, such as a GGUF's padding."""
    outranked = [
        file
        for file in files
        if FORMATS[file.format].has_typed_pieces and file.vocabulary is not vocabulary
    ]
    texts = {text for file in outranked for text in _named(file)}
    if not texts or vocabulary is None:
        return frozenset()
    names = {file.name for file in outranked}
    others = (_named(file) for file in files if file.name not in names)
    return frozenset(texts.difference(vocabulary.texts, *others))


def _named(file: FileClaims) -> Iterator[str]:
    yield from (claim.text for claim in file.tokens)
    yield from (role.text for role in file.roles if role.text)


def algorithm_file(files: Sequence[FileClaims]) -> FileClaims | None:
    """The file whose merges or scores go with the base vocabulary."""
    base = base_file(files)
    if base is None or base.format is not Format.VOCAB_JSON:
        return base if base and base.algorithm else None
    # Translation models number a SentencePiece model's pieces in vocab.json.
    kinds = Format.MERGES, Format.SENTENCEPIECE
    return next((file for kind in kinds for file in files if file.format is kind), None)


def with_byte_level(settings: Pipeline, vocabulary: Vocabulary | None) -> Pipeline:
    """The settings with `byte_level` taken from the vocabulary, if no file has it."""
    if settings.byte_level is None and vocabulary and vocabulary.notation != "plain":
        return settings._replace(byte_level=vocabulary.notation == "byte-level")
    return settings
