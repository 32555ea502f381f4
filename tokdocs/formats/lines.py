"""Files of one entry a line: vocab.txt, merges.txt and tiktoken ranks."""

import re
import string
from binascii import a2b_base64

from tokdocs.base import limits
from tokdocs.base.errors import InputError, bad_input, check_count
from tokdocs.base.repeats import remembered
from tokdocs.formats.content import Content
from tokdocs.formats.signatures import RANK_LINE, VOCAB_LINE
from tokdocs.model.claims import FileClaims, Format, SourceFile
from tokdocs.model.pipeline import Algorithm, Tables
from tokdocs.model.vocabulary import FAIRSEQ_FIRST, Vocabulary, spell_all

_RANK_BYTES = f"{string.ascii_letters}{string.digits}+/={string.whitespace}".encode()
_COUNTED_WORDS = re.compile(r"(?:\S++ [0-9]++(?:\r?\n|\Z)){3}")
# Only a first line can be a header, and only this one: real merges start with `#` too.
_MERGES_HEADER = re.compile(r"\A#version.*\n?")


def _has_counts(text: str) -> bool:
    """Whether it is a fairseq dictionary, as PhoBERT's is: words with counts, the highest first."""
    match = _COUNTED_WORDS.match(text)
    counts = [float(count) for count in match[0].split()[1::2]] if match else []
    return bool(counts) and counts == sorted(counts, reverse=True)


def is_vocab_txt(content: Content) -> bool:
    """Whether it is a text file that is named as a vocabulary, or has BERT's markers as lines."""
    is_text = content.name.endswith(".txt") and not content.json.text
    return is_text and ("vocab" in content.name or bool(VOCAB_LINE.search(content.body)))


def is_ranks(content: Content) -> bool:
    """Whether its first line is base64 and a number, and it is not a fairseq dictionary."""
    if content.starts_as_json or not RANK_LINE.match(content.body.lstrip()):
        return False
    return not (content.name.endswith(".txt") and _has_counts(content.body))


def read_vocab_txt(content: Content) -> FileClaims:
    """The vocabulary of one entry a line, numbered from 0.

    A fairseq dictionary loses its counts, and is numbered after fairseq's four tokens.
    """
    file, text, above = content.file, content.body, content.title_lines
    # Not splitlines, which also breaks at U+2028: that is a token.
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n")
    check_count(file.path, text.count("\n") + 1, limits.VOCABULARY, "entries")
    texts, clean = text.split("\n"), f"{text}\n".encode()
    if _has_counts(text):
        texts = [*FAIRSEQ_FIRST, *(line.rpartition(" ")[0] for line in texts)]
    elif len(texts) > 1 and all(line.endswith((" ", "\t")) for line in texts[:20]):
        cause = "the lines end in white space, which would be part of each token. Remove it."
        raise bad_input(file.path, cause, above + 1)
    return FileClaims(*file, Format.VOCAB_TXT, vocabulary=Vocabulary(texts), clean=clean)


def read_merges(content: Content) -> FileClaims:
    """The lines as they are. Whether they fit the vocabulary shows when the tokenizer is run."""
    try:
        text, settings = content.body.replace("\r\n", "\n"), {}
    except InputError as error:  # only running the tokenizer needs this file
        text, settings = "", {"unreadable": error.problems[0].cause}
    check_count(content.file.path, text.count("\n"), limits.VOCABULARY, "merges")
    merges, clean = _merges(text)
    algorithm = Algorithm(settings, Tables(merges))
    return FileClaims(*content.file, Format.MERGES, algorithm=algorithm, clean=clean)


@remembered
def _merges(text: str) -> tuple[list[str], bytes]:
    merges = list(filter(None, _MERGES_HEADER.sub("", text).split("\n")))
    # Some classes skip the first and the last line, whatever they hold.
    return merges, "\n".join(["#version: 0.2", *merges, ""]).encode()


def read_ranks(content: Content) -> FileClaims:
    """The vocabulary in a tiktoken rank file, which has no special tokens."""
    file, text, above = content.file, content.body, content.title_lines
    check_count(file.path, text.count("\n"), limits.VOCABULARY, "entries")
    fields = text.split()
    try:
        # Not base64's strict mode, since Whisper's files write the empty token as a lone `=`.
        if text.encode().translate(None, _RANK_BYTES):
            raise ValueError
        texts = spell_all(map(a2b_base64, fields[::2]))
        ranks = list(map(int, fields[1::2]))
        if len(texts) != len(ranks) or min(ranks) < 0 or max(ranks) > limits.ID:
            raise ValueError
    except ValueError as error:
        raise _bad_line(file, text, above) from error
    dense = list(range(len(ranks)))
    if ranks == dense:
        return FileClaims(*file, Format.RANKS, vocabulary=Vocabulary(texts, None, "byte-level"))
    if ranks[:-1] == dense[:-1] and text[-1].isdigit() and str(dense[-1]).startswith(fields[-1]):
        cause = "the file is cut off in its last rank. Download it again."
        raise bad_input(file.path, cause, above + len(text.splitlines()))
    ordered = sorted(zip(ranks, texts, strict=True))
    vocabulary = Vocabulary([t for _, t in ordered], [n for n, _ in ordered], "byte-level")
    return FileClaims(*file, Format.RANKS, vocabulary=vocabulary)


def _bad_line(file: SourceFile, text: str, above: int) -> InputError:
    lines = enumerate(map(str.strip, text.splitlines()), above + 1)
    number = next((n for n, line in lines if line and not _is_rank(line)), None)
    cause = "a rank file needs base64 bytes and a rank on each line. Download it again."
    return bad_input(file.path, cause, number)


def _is_rank(line: str) -> bool:
    return bool(RANK_LINE.match(line)) and (line[0] == "=" or len(line.split()[0]) % 4 == 0)
