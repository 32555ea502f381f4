"""Reads a Git LFS object from its server, only as far as needed. git-lfs fetches whole files."""

import io
import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tokdocs.base.errors import Problem, bad_input
from tokdocs.hosting.web import Retries, TemporaryError, is_safe_for_credentials, send
from tokdocs.sources.git import git_output

_MIN_READ_AHEAD, _MAX_READ_AHEAD = 2**12, 2**20  # bytes
_MEDIA_TYPE = "application/vnd.git-lfs+json"
_HEADER = re.compile(r"([\w-]+): *([ -~]*)", re.ASCII)


class Pointer(NamedTuple):
    """A file of a commit whose content is in Git LFS."""

    path: Path
    oid: str
    size: int


@dataclass(frozen=True)
class Server:
    """The Git LFS server of the clone at `root`."""

    root: Path
    endpoint: str
    retries: Retries = field(default_factory=Retries)

    def open(self, pointer: Pointer) -> "Download":
        """Ask the Batch API where the object is."""
        objects = [{"oid": pointer.oid, "size": pointer.size}]
        data = json.dumps({"operation": "download", "objects": objects}).encode()
        url, headers = f"{self.endpoint}/objects/batch", {"Accept": _MEDIA_TYPE}
        headers = self._headers(url, headers | {"Content-Type": _MEDIA_TYPE})
        _, body = self.retries.run(lambda: send(url, headers, data))
        try:
            (found,) = json.loads(body)["objects"]
            if "error" in found:
                cause = f"the Git LFS server says: {found['error']['message'].rstrip('.')}."
                raise bad_input(pointer.path, cause)
            action = found["actions"]["download"]
            url = action["href"]
            headers = self._headers(url, action.get("header") or {})
            return Download(pointer, url, headers, self.retries)
        except (AttributeError, KeyError, TypeError, ValueError):
            raise bad_input(self.endpoint, "the answer is not that of a Git LFS server.") from None

    def _headers(self, url: str, extra: dict[str, str]) -> dict[str, str]:
        """These headers, and those that git has for the address: actions/checkout's token."""
        if not is_safe_for_credentials(url):
            cause = "the server must have a plain https address. Otherwise run `git lfs pull`."
            raise bad_input("Git LFS", cause)
        place = url.partition("?")[0]
        ours = git_output(self.root, "config", "--get-urlmatch", "http.extraheader", place)
        lines = [*ours.split("\n"), *(f"{name}: {value}" for name, value in extra.items())]
        found = filter(None, map(_HEADER.fullmatch, lines))
        return {match[1].title(): match[2] for match in found}


class Download(io.RawIOBase):
    """A stream that requests an object's bytes as they are read, and keeps them in `data`."""

    def __init__(
        self, pointer: Pointer, url: str, headers: dict[str, str], retries: Retries
    ) -> None:
        self.data = bytearray()
        self._pointer, self._url, self._headers, self._retries = pointer, url, headers, retries
        self._position = 0

    def read(self, size: int = -1, /) -> bytes:
        """The next bytes, or all the rest."""
        start, total = self._position, self._pointer.size
        self._position = total if size < 0 else min(start + size, total)
        self.extend_to(self._position)
        return bytes(self.data[start : self._position])

    def extend_to(self, end: int) -> None:
        """Make `data` hold at least this many of the object's first bytes, or all that it has."""
        have = len(self.data)
        if have < min(end, self._pointer.size):
            ahead = min(max(have, _MIN_READ_AHEAD), _MAX_READ_AHEAD)
            end = min(max(end, have + ahead), self._pointer.size)
            self.data += self._retries.run(lambda: self._range(have, end))

    def _range(self, start: int, end: int) -> bytes:
        status, body = send(self._url, self._headers, part=range(start, end))
        part = body if status == 206 else body[start:]  # a server may ignore Range
        if len(part) != end - start:
            raise TemporaryError(Problem(self._pointer.path, "its download was cut off."))
        return part
