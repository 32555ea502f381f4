"""Keeps what was observed in the user's cache folder, between runs.

An entry is keyed by content, and by the code that made it. One that is missing, damaged or cannot
be written only costs the time to work it out again. Nothing is kept under the key None.
"""

import io
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from tokdocs.base import limits
from tokdocs.base.packing import digest
from tokdocs.base.text_files import write_whole
from tokdocs.run.sandbox import Sandbox

Value = TypeVar("Value")
Shared = dict[str | bytes, object]
"""Objects that entries refer to by name and do not hold, and large values that several hold."""

_SHARDS = 16  # by a key's first digit. Each has its part of the limit, so a write lists only one.
_LARGE_BYTES = 4096
_OTHER_TYPES = {("collections", "Counter"), ("collections", "defaultdict"), ("re", "_compile")}
_PLAIN_TYPES = (Path, list, dict, set, range)


class _Writer(pickle.Pickler):
    names: dict[int, str | bytes]

    def persistent_id(self, value: object) -> str | bytes | None:
        if type(value) is bytes and len(value) > _LARGE_BYTES:
            return value
        return self.names.get(id(value))


class _Reader(pickle.Unpickler):
    """Makes only containers, paths, patterns and tokdocs' own records, and calls no function."""

    shared: Shared

    def persistent_load(self, name: str | bytes) -> object:
        return self.shared.setdefault(name, name)

    def find_class(self, module: str, name: str) -> Any:
        package = module.partition(".")[0]
        if (module, name) in _OTHER_TYPES:
            return super().find_class(module, name)
        if package in ("tokdocs", "pathlib", "builtins") and "." not in name:
            found = super().find_class(module, name)
            is_own = package == "tokdocs" and getattr(found, "__module__", None) == module
            if isinstance(found, type) and (is_own or issubclass(found, _PLAIN_TYPES)):
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is not plain data")


def to_bytes(value: object, shared: Shared) -> bytes:
    """The value, without the objects that `shared` names."""
    writer = _Writer(stream := io.BytesIO())
    writer.names = {id(held): name for name, held in shared.items() if isinstance(name, str)}
    writer.dump(value)
    return stream.getvalue()


def from_bytes(data: bytes, shared: Shared) -> Any:
    """The value again. Its large parts are added to `shared`, so that equal ones are held once."""
    reader = _Reader(io.BytesIO(data))
    reader.shared = shared
    return reader.load()


def cache_folder() -> Path | None:
    """Where entries are kept, or None if the cache is turned off."""
    chosen = os.environ.get("TOKDOCS_CACHE")
    if chosen == "off":
        return None
    return Path(chosen) if chosen else platformdirs.user_cache_path("tokdocs")


@cache
def _code_digest() -> str:
    """Changes with Python, with any installed release, and with an edit to tokdocs itself."""
    releases = sorted(found.name for path in sys.path for found in Path(path).glob("*.dist-info"))
    package = Path(__file__).parent.parent
    sources = sorted([*package.rglob("*.py"), *package.rglob("*.yml")])
    return digest([sys.version, releases, sha256(b"".join(map(Path.read_bytes, sources))).digest()])


def _path(key: object) -> Path | None:
    if key is None or (folder := cache_folder()) is None:
        return None
    name = digest((_code_digest(), key))
    return folder / "observed" / name[0] / name


def _checksum(path: Path, data: bytes) -> bytes:
    return sha256(path.name.encode() + data).digest()


def fetch(key: object) -> bytes | None:
    """The data that was kept under this key, if it is whole."""
    if (path := _path(key)) is None:
        return None
    try:
        content = path.read_bytes()
        with suppress(OSError):
            os.utime(path)  # the entries that were not used for longest go first
    except OSError:
        return None
    checksum, data = content[:32], content[32:]
    return data if checksum == _checksum(path, data) else None


def keep(key: object, data: bytes) -> None:
    """Keep the data, and delete old entries to stay within the limit."""
    # A worker may have been killed from outside, so what followed says nothing of the files.
    if (path := _path(key)) is None or Sandbox.has_failed:
        return
    with suppress(OSError):  # the disk is full or read-only, or another run deletes too
        write_whole(path, _checksum(path, data) + data)
        room = limits.CACHE_FOLDER_BYTES // _SHARDS
        for entry in sorted(os.scandir(path.parent), key=lambda entry: -entry.stat().st_mtime):
            if entry.stat().st_size > room:
                Path(entry).unlink()
            else:
                room -= entry.stat().st_size


def stored(key: object, compute: Callable[[], Value]) -> Value:
    """The value that was kept under this key, or else a new one, which is then kept."""
    if _path(key) is None:
        return compute()
    if data := fetch(key):
        value: Value = from_bytes(data, {})
    else:
        keep(key, to_bytes(value := compute(), {}))
    return value
