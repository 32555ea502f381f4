"""Fetches what tokdocs reads from Git LFS into a CI checkout: token files and GGUF metadata."""

import hashlib
import json
import logging
import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, cast

from tokdocs.base import limits
from tokdocs.base.errors import InputError, bad_input, shown_path
from tokdocs.base.text_files import write_whole
from tokdocs.base.token_text import printable
from tokdocs.formats.file_names import is_model_file, lone_stem, starts_like_tokens
from tokdocs.formats.gguf import read_metadata
from tokdocs.formats.signatures import GGUF_MAGIC
from tokdocs.hosting.lfs_server import Download, Pointer, Server
from tokdocs.model.claims import SourceFile
from tokdocs.sources.git import Commit, git, git_error, lfs_oid

log = logging.getLogger("tokdocs")

SMALL_TEXT_BYTES = 16 * 2**20
_HEAD_BYTES = 4096


def fetch_token_files(folder: Path, bases: Iterable[str], *, merge_base: bool) -> None:
    """Fill in the work tree's pointers, and put the bases' files where `--base` looks for them."""
    head = Commit.find(folder, "HEAD")
    root, current = head.root, _pointers(head.root, head.id)
    pointers = list(current)
    for ref in bases:
        tip = Commit.find(root, ref)
        pointers += _pointers(root, (tip.merge_base() if merge_base else tip).id)
    if not pointers:
        log.info("No token files are in Git LFS.")
        return
    settings = dict(re.findall(r"^(\w+)=(.*)", _lfs(root, "env"), re.MULTILINE))
    server = Server(root, settings.get("Endpoint", "").partition(" ")[0].rstrip("/"))
    store = Path(root, settings["LocalMediaDir"])

    def stored(pointer: Pointer) -> Path:
        # git-lfs knows a partial object by its size, and fetches it again when it needs it.
        return store / pointer.oid[:2] / pointer.oid[2:4] / pointer.oid

    for pointer in dict.fromkeys(pointers):
        if not stored(pointer).is_file():
            _fetch(server, pointer, stored(pointer))
    for pointer in current:
        if stored(pointer).is_file():
            _check_out(root, pointer, stored(pointer))


def _lfs(root: Path, *arguments: str) -> str:
    done = git(root, "lfs", *arguments)
    if done.returncode:
        raise bad_input("git lfs", f"it failed, or is not installed: {git_error(done)}")
    return os.fsdecode(done.stdout)


def _pointers(root: Path, commit: str) -> list[Pointer]:
    """The commit's files in Git LFS whose names a token file could have."""
    if git(root, "grep", "--quiet", "filter=lfs", commit, "--", "*.gitattributes").returncode:
        return []
    files = json.loads(_lfs(root, "ls-files", "--json", commit))["files"] or []
    every = (Pointer(root / file["name"], file["oid"], file["size"]) for file in files)
    return [p for p in every if _has_token_name(p.path) or lone_stem(p.path.name)]


def _has_token_name(path: Path) -> bool:
    return is_model_file(path.name) or path.suffix == ".jinja"


def _fetch(server: Server, pointer: Pointer, target: Path) -> None:
    download = server.open(pointer)
    download.extend_to(_HEAD_BYTES)
    name = printable(shown_path(pointer.path))
    if download.data.startswith(GGUF_MAGIC) or pointer.path.suffix.lower() == ".gguf":
        _fetch_metadata(pointer, download)
    elif _should_fetch(pointer, bytes(download.data)):
        download.extend_to(pointer.size)
    else:
        log.info("Left %s in Git LFS: it is not a token file that tokdocs reads.", name)
        return
    data = download.data
    if len(data) == pointer.size and hashlib.sha256(data).hexdigest() != pointer.oid:
        raise bad_input(pointer.path, "the Git LFS server sent other content. Run this again.")
    write_whole(target, bytes(data))
    log.info("Fetched %s of %s bytes of %s.", f"{len(data):,}", f"{pointer.size:,}", name)


def _fetch_metadata(pointer: Pointer, download: Download) -> None:
    """Download as much as the GGUF reader reads."""
    try:
        read_metadata(SourceFile(pointer.path.name, pointer.path), cast(BinaryIO, download))
    except InputError as error:
        # A corrupt file is for the build to report, and only if a model uses it.
        if not isinstance(error.__cause__, ValueError):
            raise


def _should_fetch(pointer: Pointer, head: bytes) -> bool:
    """Whether to fetch all of it. Data sets and weights are also named .json, .txt and .model."""
    if pointer.size > limits.FILE_BYTES:
        return False
    is_text = pointer.path.suffix.lower() in (".json", ".txt")
    if _has_token_name(pointer.path) or (is_text and pointer.size <= SMALL_TEXT_BYTES):
        return True
    with TemporaryDirectory(prefix="tokdocs-") as scratch:
        (sample := Path(scratch, "head")).write_bytes(head)
        return starts_like_tokens(sample)


def _check_out(root: Path, pointer: Pointer, content: Path) -> None:
    """Replace the file with its content, if it is still that pointer."""
    path = pointer.path
    if path.is_file() and not path.is_symlink() and lfs_oid(path) == pointer.oid:
        # So that a later `git commit --all` cannot replace a model with its metadata.
        git(root, "update-index", "--assume-unchanged", "--", str(path))
        shutil.copyfile(content, path)
