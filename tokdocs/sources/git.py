"""Reads commits with the git command. The work tree and the index are not touched."""

import hashlib
import logging
import os
import re
import subprocess
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Self

from tokdocs.base.errors import bad_input
from tokdocs.base.token_text import printable

log = logging.getLogger("tokdocs")

FOLDER, LINK, SUBMODULE = "040000", "120000", "160000"
_LFS_POINTER = re.compile(rb"version https://git-lfs\S+\s+oid sha256:([0-9a-f]{64})")
_DEEPEN = (
    "Run `git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'`, "
    "or give actions/checkout `fetch-depth: 0`."
)
# Hooks set these for the top folder, and they mislead git in any other.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")


def _environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in _HOOK_VARIABLES}


def git(
    folder: Path, *arguments: str, feed: str = "", env: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[bytes]:
    """Run git in the folder. The caller checks its exit status."""
    try:
        return subprocess.run(
            # A downloaded folder's own configuration could name a program as its monitor.
            ["git", "-c", "core.fsmonitor=false", *arguments],
            cwd=folder,
            input=os.fsencode(feed),
            env={**_environment(), **(env or {})},
            capture_output=True,
            check=False,
        )
    except FileNotFoundError as error:
        raise bad_input("git", "not installed, or not on PATH.") from error


def git_output(folder: Path, *arguments: str) -> str:
    """The command's standard output, which is empty if it fails."""
    return os.fsdecode(git(folder, *arguments).stdout).strip()


def is_shallow(root: Path) -> bool:
    """Whether the clone lacks its older history."""
    return git_output(root, "rev-parse", "--is-shallow-repository") == "true"


def repository_root(folder: Path) -> Path | None:
    """The top of the work tree that holds the folder."""
    found = git(folder, "rev-parse", "--show-toplevel")
    return None if found.returncode else Path(os.fsdecode(found.stdout.rstrip(b"\r\n")))


def git_error(result: subprocess.CompletedProcess[bytes]) -> str:
    """The command's standard error, on one line."""
    return " ".join(result.stderr.decode(errors="replace").split())


@dataclass
class Commit:
    """One commit's files, all read through one git process. Close it afterwards."""

    root: Path
    ref: str
    id: str
    _reader: subprocess.Popen[bytes] | None = None

    @classmethod
    def find(cls, folder: Path, ref: str) -> Self:
        """The commit that `ref` names in the repository around the folder."""
        if (root := repository_root(folder)) is None:
            said = git_error(git(folder, "rev-parse", "--show-toplevel"))
            cause = f"not in a git work tree, so {ref} cannot be read. Git says: {said}"
            raise bad_input(folder, cause)
        name = f"{ref}^{{commit}}"
        found = git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", name)
        if found.returncode == 0:
            return cls(root, ref, found.stdout.decode().strip())
        if is_shallow(root):
            raise bad_input(ref, f"this revision is not in this shallow clone. {_DEEPEN}")
        cause = "unknown git revision. Run `git fetch`, and write a remote branch as origin/NAME."
        raise bad_input(ref, cause)

    def merge_base(self) -> Self:
        """The newest commit that the work tree has in common with this one."""
        # During a merge, the work tree already holds the other side's changes.
        merging = git_output(self.root, "rev-parse", "--verify", "--quiet", "MERGE_HEAD").split()
        if found := git_output(self.root, "merge-base", self.id, "HEAD", *merging):
            if found != self.id:
                message = "Comparing with %s, the last commit that this branch shares with %s."
                log.info(message, found[:12], printable(self.ref))
            return type(self)(self.root, self.ref, found)
        # A shallow clone hides a commit's parents from `merge-base`, but the commit names them.
        is_parent = f"\nparent {self.id}\n" in git_output(self.root, "cat-file", "commit", "HEAD")
        if is_shallow(self.root) and not is_parent:
            cause = "the last commit that it shares with your branch is not in this shallow clone."
            raise bad_input(self.ref, f"{cause} {_DEEPEN}")
        return self

    def entries(self) -> Iterator[tuple[Path, str, str]]:
        """The place in the work tree, mode and object ID of everything, folders included."""
        found = git(self.root, "ls-tree", "-rtz", self.id)
        if found.returncode:
            raise bad_input(self.root, f"{self.ref} cannot be read. Git says: {git_error(found)}")
        for line in os.fsdecode(found.stdout).split("\0")[:-1]:
            details, _, name = line.partition("\t")
            if ".." not in name.split("/"):
                mode, _, object_id = details.split()
                yield self.root / name, mode, object_id

    def write_blob(self, object_id: str, target: IO[bytes]) -> bool:
        """Write the object's content. False if this clone lacks it."""
        if self._reader is None:
            self._reader = subprocess.Popen(
                ["git", "cat-file", "--batch"],
                cwd=self.root,
                env=_environment(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        requests, replies = self._reader.stdin, self._reader.stdout
        assert requests and replies
        requests.write(f"{object_id}\n".encode())
        requests.flush()
        header = replies.readline().split()
        left = int(header[2]) if len(header) == 3 else -1
        while left > 0 and (chunk := replies.read(min(left, 2**20))):
            left -= target.write(chunk)
        if not left:
            replies.read(1)  # the line break after it
        return not left

    def lfs_stored(self, oid: str) -> Path | None:
        """The Git LFS object, if it is in this clone's store."""
        stored = self._lfs_store / oid[:2] / oid[2:4] / oid
        return stored if stored.is_file() else None

    def lfs_content(self, oid: str, file: Path) -> Path | None:
        """Where this clone has a Git LFS object: in its store, or as the unchanged file."""
        if stored := self.lfs_stored(oid):
            return stored
        if file.is_file():
            with file.open("rb") as stream:
                if hashlib.file_digest(stream, "sha256").hexdigest() == oid:
                    return file
        return None

    @cached_property
    def _lfs_store(self) -> Path:
        common = git_output(self.root, "rev-parse", "--git-common-dir")
        storage = git_output(self.root, "config", "lfs.storage") or "lfs"
        return self.root / common / storage / "objects"

    def close(self) -> None:
        """End the git process."""
        if self._reader:
            self._reader.communicate()


def lfs_oid(file: Path) -> str | None:
    """The object that the file stands for, if it is a Git LFS pointer."""
    with file.open("rb") as stream:
        pointer = _LFS_POINTER.match(stream.read(200))
    return pointer[1].decode() if pointer else None
