"""Copies the specs of a git revision into a scratch folder. The work tree is not touched."""

import hashlib
import os
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tokdocs.errors import InputError, bad_input
from tokdocs.sources.files import YAML_SUFFIXES, is_model_file, lone_stem
from tokdocs.yamlfile import read_yaml, schema

_LINK, _SUBMODULE = "120000", "160000"
_LFS_POINTER = re.compile(rb"version https://git-lfs\S+\s+oid sha256:([0-9a-f]{64})")


def git(folder: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    """Run git in the folder. The caller judges its exit status."""
    try:
        return subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=False)
    except FileNotFoundError as error:
        raise bad_input("git", "not installed, or not on PATH.") from error


def repository_root(folder: Path) -> Path | None:
    """The top of the work tree that holds the folder."""
    found = git(folder, "rev-parse", "--show-toplevel")
    return None if found.returncode else Path(os.fsdecode(found.stdout.rstrip(b"\r\n")))


@dataclass
class Revision:
    """A commit, of which parts are copied to the same paths below `scratch`."""

    ref: str
    root: Path
    commit: str
    scratch: Path
    _copied: set[Path] = field(default_factory=set)

    @classmethod
    def find(cls, folder: Path, ref: str, scratch: Path) -> "Revision":
        """The commit that `ref` names in the repository around the folder."""
        if (root := repository_root(folder)) is None:
            raise bad_input(folder, f"not in a git repository, so {ref} cannot be read.")
        found = git(
            root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}"
        )
        if found.returncode == 0:
            return cls(ref, root, found.stdout.decode().strip(), scratch)
        if git(root, "rev-parse", "--is-shallow-repository").stdout.strip() == b"true":
            raise bad_input(
                ref,
                "this revision is not in this shallow clone. Run `git fetch --unshallow`, or "
                "give actions/checkout `fetch-depth: 0`.",
            )
        cause = "unknown git revision. Run `git fetch`, and write a remote branch as origin/NAME."
        raise bad_input(ref, cause)

    def mirror(self, path: Path) -> Path:
        """Where this path of the work tree lies in the scratch folder."""
        real = path.parent.resolve() / path.name
        return self.scratch / real.relative_to(real.anchor)

    def copy(self, path: Path) -> Path:
        """Copy the token files and YAML at this path, and whatever they lead to."""
        path = Path(os.path.normpath(path))
        target = self.mirror(path)
        if target in self._copied:
            return target
        self._copied.add(target)
        entries = list(self._entries(path))
        if not entries and self._is_foreign(path) and not os.path.lexists(target):
            # Files that git does not keep have no history, so both sides see the same ones.
            target.parent.mkdir(parents=True, exist_ok=True)
            target.symlink_to(path.resolve())
        for mode, blob, file in entries:
            self._copy_entry(mode, blob, file, wanted=len(entries) == 1)
        return target

    def _entries(self, path: Path) -> Iterator[tuple[str, str, Path]]:
        real = path.parent.resolve() / path.name
        if real.is_relative_to(self.root):
            inside = real.relative_to(self.root).as_posix()
            listing = git(
                self.root, "--literal-pathspecs", "ls-tree", "-rz", self.commit, "--", inside
            )
            for line in filter(None, os.fsdecode(listing.stdout).split("\0")):
                mode, _, blob, name = re.split(r"[ \t]", line, maxsplit=3)
                if ".." not in name.split("/"):
                    yield mode, blob, self.root / name

    def _is_foreign(self, path: Path) -> bool:
        if not path.exists():
            return False
        outside = not path.resolve().is_relative_to(self.root)
        return outside or git(self.root, "check-ignore", "--quiet", str(path)).returncode == 0

    def _copy_entry(self, mode: str, blob: str, file: Path, *, wanted: bool) -> None:
        target = self.scratch / file.relative_to(file.anchor)
        is_yaml = file.suffix.lower() in YAML_SUFFIXES
        readable = (
            is_yaml or is_model_file(file.name) or lone_stem(file.name) or file.suffix == ".jinja"
        )
        if os.path.lexists(target) or not target.resolve().is_relative_to(self.scratch.resolve()):
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        if mode == _SUBMODULE:
            if (file / ".git").exists():
                Revision.find(file, blob, self.scratch).copy(file)
        elif mode == _LINK:
            leads_to = os.fsdecode(self._blob(blob, file))
            target.symlink_to(self.copy(file.parent / leads_to))
        elif wanted or readable:
            data = self._blob(blob, file)
            if pointer := _LFS_POINTER.match(data):
                target.symlink_to(self._lfs_content(pointer[1].decode(), file))
            else:
                target.write_bytes(data)
            if is_yaml:
                self._follow(target, file)

    def _blob(self, blob: str, file: Path) -> bytes:
        found = git(self.root, "cat-file", "blob", blob)
        if found.returncode:
            raise bad_input(
                file, f"its content at {self.ref} is not in this clone. Run `git fetch`."
            )
        return found.stdout

    def _follow(self, copy: Path, file: Path) -> None:
        try:
            elsewhere = read_yaml(copy, schema("spec"))[0].get("path")
        except InputError:
            return  # no spec, or one that loading will report
        if elsewhere:
            self.copy(file.parent / Path(elsewhere.replace("\\", "/")).expanduser())

    def _lfs_content(self, oid: str, file: Path) -> Path:
        folder = os.fsdecode(git(self.root, "rev-parse", "--git-common-dir").stdout.strip())
        stored = self.root / folder / "lfs" / "objects" / oid[:2] / oid[2:4] / oid
        if stored.is_file():
            return stored
        if file.is_file():
            with file.open("rb") as stream:
                if hashlib.file_digest(stream, "sha256").hexdigest() == oid:
                    return file
        raise bad_input(
            file,
            f"at {self.ref} this file is in Git LFS, and its content is not in this clone. "
            f"Run `git lfs fetch origin {self.commit[:12]}`.",
        )
