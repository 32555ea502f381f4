"""Reading a file as text."""

import json
from pathlib import Path

from tokdocs.errors import bad_input


def read_bytes(path: Path, limit: int) -> bytes:
    """The file's content, unless it is larger than the limit."""
    try:
        if (size := path.stat().st_size) > limit:
            raise bad_input(
                path,
                f"the file has {size / 2**20:,.0f} MiB and the limit is {limit // 2**20} MiB. "
                "If it is no token file, list it under `exclude`.",
            )
        return path.read_bytes()
    except OSError as error:
        raise bad_input(path, unreadable(path, error)) from error


def unreadable(path: Path, error: OSError) -> str:
    """Why the file could not be opened."""
    if path.is_symlink() and not path.exists():
        return "this link's target is missing. Copy the real file here, or download it again."
    return f"cannot be read: {error.strerror}."


def decode(data: bytes, errors: str = "strict") -> str:
    """UTF-8, UTF-16 or UTF-32 bytes as text, without the byte order mark."""
    return data.decode(json.detect_encoding(data), errors)


def decode_file(data: bytes, path: Path) -> str:
    """Like `decode`, with an error that names the file and the line."""
    try:
        return decode(data)
    except UnicodeDecodeError as error:
        cause = "the text is cut off or is not Unicode. Save it as UTF-8, or download it again."
        raise bad_input(path, cause, data.count(b"\n", 0, error.start) + 1) from error
