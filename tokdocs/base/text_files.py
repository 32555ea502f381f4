"""Reads a file as text, and writes one atomically."""

import json
import os
import secrets
from pathlib import Path
from typing import BinaryIO

from tokdocs.base.errors import LEAVE_OUT, bad_input

PARTIAL = ".tokdocs-partial*"


def read_bytes(path: Path, limit: int) -> bytes:
    """The file's content, unless it is larger than the limit."""
    try:
        with path.open("rb") as stream:
            return read_stream(stream, path, limit)
    except OSError as error:
        raise bad_input(path, unreadable(path, error)) from error


def read_stream(stream: BinaryIO, path: Path, limit: int) -> bytes:
    """Like `read_bytes`, for an open file. A pipe, which has no size, can be read only once."""
    size = os.fstat(stream.fileno()).st_size
    data = stream.read(size or limit + 1) if size <= limit else b""
    if max(size, len(data)) > limit:
        raise bad_input(path, f"the file is over the limit of {limit // 2**20} MiB. {LEAVE_OUT}")
    return data


def unreadable(path: Path, error: OSError) -> str:
    """Why the file could not be opened."""
    if isinstance(error, FileNotFoundError) and path.is_symlink():
        return "this link's target is missing. Copy the real file here, or download it again."
    return f"cannot be read: {error.strerror}. Check its path and permissions."


def decode(data: bytes, errors: str = "strict") -> str:
    """UTF-8, UTF-16 or UTF-32 bytes as text, without the byte order mark."""
    encoding = json.detect_encoding(data)
    # Without that mark, the guess rests on a zero byte at the start. A lone one is a token.
    if encoding.endswith(("-le", "-be")) and data.count(b"\0", 0, 200) == 1:
        encoding = "utf-8"
    return data.decode(encoding, errors)


def decode_file(data: bytes, path: Path) -> str:
    """Like `decode`, with an error that names the file and the line."""
    try:
        return decode(data)
    except UnicodeDecodeError as error:
        cause = "the text is cut off or is not Unicode. Save it as UTF-8, or download it again."
        raise bad_input(path, cause, data.count(b"\n", 0, error.start) + 1) from error


def write_whole(path: Path, data: bytes) -> None:
    """Replace the file atomically. A killed run leaves at most a hidden `PARTIAL` file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(PARTIAL.replace("*", f"-{secrets.token_hex(8)}"))
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
