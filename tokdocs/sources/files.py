"""Which files of a model's folder are worth opening. Content then decides their format."""

import os
import re
from collections.abc import Sequence
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

from tokdocs.decoding import decode, unreadable
from tokdocs.errors import bad_input
from tokdocs.sources import signatures

TEMPLATES_FOLDER = "additional_chat_templates"
SPEC_NAMES = ("tokdocs.yml", "tokdocs.yaml")
YAML_SUFFIXES = (".yml", ".yaml")

# What browsers and file managers add to a name: "added_tokens (1).JSON", "vocab - Copy.json.txt".
_COPY_MARKS = re.compile(r"(?:\s*\(\d+\)|[ _-]+copy(?: \d+)?| \d+)+(?=\.|$)|(?<=\.json)\.txt$")
_STANDARD = re.compile(
    r"(tokenizer|tokenizer_config|added_tokens|special_tokens_map|vocab|encoder|tekken)\.(json|txt)"
    r"|(tokenizer|spiece|sentencepiece(\.bpe)?)\.model(\.v\w+)?"
)
_TOKENIZER = re.compile(
    rf"{_STANDARD.pattern}|.*tekken.*\.json|.*\.(tiktoken|gguf|spm)"
    r"|.*(token|piece|spm|bpe|vocab|unigram).*\.model(\.v\w+)?"
)
_COMPANION = re.compile(r"(generation_)?config\.json|chat_template\.(jinja2?|json)")
_LONE = re.compile(r"\.(json(\.txt)?|txt|model(\.v\w+)?|tiktoken|gguf|spm)$", re.IGNORECASE)


class SourceFile(NamedTuple):
    """A file of a model, and its name within that model."""

    name: str
    path: Path


def usual_name(name: str) -> str:
    """The name as its maker wrote it, before it was downloaded twice or renamed by a system."""
    return _COPY_MARKS.sub("", name.lower())


def has_standard_name(name: str) -> bool:
    """Whether the name is a format's own, and so says nothing about the model."""
    return bool(_STANDARD.fullmatch(usual_name(name)))


def is_tokenizer_file(name: str) -> bool:
    """Whether a file of this name makes its folder a model."""
    return not name.startswith(".") and bool(_TOKENIZER.fullmatch(usual_name(name)))


def is_model_file(name: str) -> bool:
    """Whether a file of this name is read when its folder is a model."""
    return is_tokenizer_file(name) or bool(_COMPANION.fullmatch(usual_name(name)))


def lone_stem(name: str) -> str | None:
    """The model name that a lone token file of this name would get; None for other files."""
    stem = _LONE.sub("", name)
    return stem if stem != name and not name.startswith(".") else None


def starts_like_tokens(path: Path) -> bool:
    """Whether the first bytes of a file under an unusual name show it to be a token file."""
    try:
        with path.open("rb") as stream:
            head = stream.read(4096)
    except OSError:
        return False
    if head.startswith(signatures.GGUF_MAGIC) or signatures.is_sentencepiece(head):
        return True
    text = decode(head, errors="replace").lstrip()
    first, second, *_ = *text.splitlines()[:2], "", ""
    return bool(
        is_tokenizer_file(first.strip())
        or (
            signatures.RANK_LINE.match(first)
            and signatures.RANK_LINE.match(second)
            and "=" in first
        )
        or signatures.VOCAB_LINE.search(text)
        or signatures.TOKEN_JSON.search(text)
    )


def is_excluded(name: str, exclude: Sequence[str]) -> bool:
    """Whether the author's `exclude` names this file or folder."""
    patterns = (pattern.replace("\\", "/").removeprefix("./").rstrip("/") for pattern in exclude)
    return any(name == pattern or fnmatch(name, pattern) for pattern in patterns)


def entries(folder: Path) -> list[Path]:
    """What the folder holds, in order, less what is hidden."""
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise bad_input(folder, unreadable(folder, error)) from error


def real_path(path: Path) -> Path:
    """The path with its links followed. `resolve` would raise on a link to itself."""
    return Path(os.path.realpath(path))


def work_tree_around(folder: Path) -> Path | None:
    """The nearest folder at or above this one that holds `.git`. It needs no git command."""
    return next((f for f in (folder, *folder.parents) if (f / ".git").exists()), None)


def is_file(path: Path) -> bool:
    """Whether it is a regular file, or a broken link that should be reported."""
    return path.is_file() or (path.is_symlink() and not path.exists())


def model_files(path: Path, exclude: Sequence[str] = ()) -> list[SourceFile]:
    """The files to read for the model in this file or folder."""
    if not path.is_dir():
        return [SourceFile(path.name, path)]
    present = [p for p in entries(path) if is_file(p) and not is_excluded(p.name, exclude)]
    chosen = [p for p in present if is_model_file(p.name)]
    others = [p for p in present if p not in chosen and lone_stem(p.name)]
    if any(is_tokenizer_file(p.name) for p in chosen):
        # SentencePiece models go by any name, but so do weights. Any other file is a spare.
        others = [p for p in others if p.suffix.lower() == ".model"]
    chosen += filter(starts_like_tokens, others)
    found = [SourceFile(p.name, p) for p in chosen]
    if (path / TEMPLATES_FOLDER).is_dir() and not is_excluded(TEMPLATES_FOLDER, exclude):
        for template in entries(path / TEMPLATES_FOLDER):
            name = f"{TEMPLATES_FOLDER}/{template.name}"
            if template.suffix == ".jinja" and not is_excluded(name, exclude):
                found.append(SourceFile(name, template))
    return found
