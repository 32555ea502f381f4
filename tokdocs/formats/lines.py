"""Files of one entry a line: vocab.txt and tiktoken ranks."""

import re
from binascii import a2b_base64

from tokdocs import limits
from tokdocs.claims import FileClaims, Format
from tokdocs.errors import bad_input
from tokdocs.sources.files import SourceFile
from tokdocs.vocabulary import Vocabulary, spell_bytes

RANK_LINE = re.compile(r"[A-Za-z0-9+/]*={0,2}[ \t]+[0-9]{1,15}[ \t\r]*$", re.MULTILINE)


def read_vocab_txt(file: SourceFile, text: str) -> FileClaims:
    """A token's ID is its line number, from 0. Only line feeds end lines: U+2028 is a token."""
    texts = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n").split("\n")
    return FileClaims(*file, Format.VOCAB_TXT, vocabulary=Vocabulary(texts))


def read_ranks(file: SourceFile, text: str) -> FileClaims:
    """Base64 bytes and a rank on each line. Special tokens are not in the file."""
    fields = text.split()
    try:
        texts = [spell_bytes(a2b_base64(field)) for field in fields[::2]]
        ranks = list(map(int, fields[1::2]))
        if len(texts) != len(ranks) or min(ranks) < 0 or max(ranks) > limits.ID:
            raise ValueError
    except ValueError as error:
        lines = enumerate(text.splitlines(), 1)
        line = next((n for n, line in lines if line.strip() and not _is_rank(line)), None)
        cause = "a rank file needs base64 bytes and a rank on each line. Download it again."
        raise bad_input(file.path, cause, line) from error
    if ranks == list(range(len(ranks))):
        vocabulary = Vocabulary(texts, None, "byte-level")
    else:
        ordered = sorted(zip(ranks, texts, strict=True))
        vocabulary = Vocabulary([t for _, t in ordered], [n for n, _ in ordered], "byte-level")
    return FileClaims(*file, Format.RANKS, vocabulary=vocabulary)


def _is_rank(line: str) -> bool:
    return bool(RANK_LINE.match(line)) and (line[0] == "=" or len(line.split()[0]) % 4 == 0)
