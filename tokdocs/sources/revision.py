"""Paths that read from a git commit, so that a revision is searched as the work tree is.

Links are followed as they were in that commit, and none is made on disk.
"""

import errno
import io
import os
import sys
from collections.abc import Generator
from pathlib import Path
from typing import IO, Any, ClassVar, NamedTuple, Self

from tokdocs.base.errors import InputError, Problem
from tokdocs.base.paths import try_path_test
from tokdocs.sources.git import FOLDER, LINK, SUBMODULE, Commit, git_output, lfs_oid
from tokdocs.sources.ignored import GitIgnores

if sys.platform == "win32":
    from pathlib import WindowsPath as _SystemPath
else:
    from pathlib import PosixPath as _SystemPath

_MOST_LINKS = 40
_MOST_COPIED = 32 * 2**20


class NotInCloneError(Exception):
    """The clone lacks part of the commit. Unlike a broken model, this must not be skipped."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems


class _TreeEntry(NamedTuple):
    mode: str
    object_id: str
    commit: Commit


class Revision:
    """A commit with its submodules. What git does not keep is read from the work tree."""

    def __init__(self, commit: Commit, scratch: Path) -> None:
        """Files that are opened are copied to `scratch`."""
        self._root, self._scratch = commit.root, scratch
        self._commits: list[Commit] = []
        self._entries = {commit.root: _TreeEntry(FOLDER, commit.id, commit)}
        self._children: dict[Path, dict[str, None]] = {}
        self._ignored: set[Path] = set()
        self._links: dict[Path, str | None] = {}
        self._contents: dict[Path, Path] = {}
        self._lfs_pointers: dict[Path, Problem] = {}
        self._path_class = type("RevisionPath", (_RevisionPath,), {"revision": self})
        self._add(commit)

    def path(self, path: Path) -> Path:
        """The path as it was in this revision."""
        then: Path = self._path_class(path.absolute())
        return then

    def close(self) -> None:
        """End the git processes."""
        for commit in self._commits:
            commit.close()

    def require_content(self, files: list[Path]) -> None:
        """Refuse files of which this clone has only the Git LFS pointer."""
        copies = dict.fromkeys(self.content(file) for file in files if file.is_file())
        if missing := [self._lfs_pointers[copy] for copy in copies if copy in self._lfs_pointers]:
            raise NotInCloneError(*missing)

    def real(self, path: Path, links: int = 0) -> Path:
        """The path with its links followed."""
        here = Path(path.anchor)
        for part in path.parts[1:]:
            here = here.parent if part == ".." else here / part
            if links < _MOST_LINKS and (link := self.link(here)) is not None:
                here = self.real(here.parent / link, links + 1)
        return here

    def link(self, path: Path) -> str | None:
        """Where the path points, if it is a link. Its folder must be a real path."""
        if path not in self._links:
            target = None
            if (entry := self._entry(path)) and entry.mode == LINK:
                self._write(entry, path, text := io.BytesIO())
                target = os.fsdecode(text.getvalue())
            elif self._is_on_disk(path) and try_path_test(path.is_symlink):
                target = str(path.readlink())
            self._links[path] = target
        return self._links[path]

    def is_kind(self, path: Path, *, folder: bool) -> bool:
        """Whether the path leads to a folder, or else to a regular file."""
        if entry := self._entry(real := self.real(path)):
            return entry.mode != LINK and (entry.mode == FOLDER) == folder
        return self._is_on_disk(real) and (real.is_dir() if folder else real.is_file())

    def names_in(self, folder: Path) -> list[str]:
        """What the folder holds."""
        if self._is_on_disk(real := self.real(folder)):
            return [path.name for path in real.iterdir()]
        self._entry(real)
        return list(self._children.get(real, ()))

    def content(self, path: Path) -> Path:
        """A file on disk that holds what this one held."""
        if not self.is_kind(path, folder=False):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))
        if (entry := self._entry(real := self.real(path))) and real not in self._contents:
            copy, commit = self._copy(entry, real), entry.commit
            content = commit.lfs_content(oid, real) if (oid := lfs_oid(copy)) else copy
            self._contents[real] = content or copy
            if content is None:
                self._lfs_pointers[copy] = Problem(
                    real,
                    f"at {commit.ref} this file is in Git LFS, and its content is not in this "
                    f"clone. Run `git lfs fetch origin {commit.id}`.",
                )
        return self._contents.get(real, real)

    def is_cheap_to_open(self, path: Path) -> bool:
        """Whether the file can be opened without copying or hashing a model's weights."""
        entry = self._entry(real := self.real(path))
        if entry is None or real in self._contents:
            return True
        size = git_output(entry.commit.root, "cat-file", "-s", entry.object_id)
        if not size.isdigit() or int(size) > _MOST_COPIED:
            return False
        oid = lfs_oid(self._copy(entry, real))
        return oid is None or entry.commit.lfs_stored(oid) is not None

    def _add(self, commit: Commit) -> None:
        self._commits.append(commit)
        for path, mode, object_id in commit.entries():
            self._entries[path] = _TreeEntry(mode, object_id, commit)
            self._children.setdefault(path.parent, {})[path.name] = None
        for path in (commit.root / ".git", *GitIgnores().under(commit.root)):
            self._ignored.add(path)
            self._children.setdefault(path.parent, {})[path.name] = None

    def _entry(self, path: Path) -> _TreeEntry | None:
        """The commit's entry for a real path. A submodule is opened when it is first needed."""
        entry = self._entries.get(path)
        if entry and entry.mode == SUBMODULE:
            if (path / ".git").exists():
                try:
                    self._add(Commit.find(path, entry.object_id))
                except InputError as error:
                    cause = f"this submodule lacks commit {entry.object_id[:12]}. Fetch it there."
                    raise NotInCloneError(Problem(path, cause)) from error
            entry = self._entries[path] = entry._replace(mode=FOLDER)
        return entry

    def _is_on_disk(self, path: Path) -> bool:
        """Whether the path is ignored or outside the repository, and so is read from the disk."""
        if path in self._entries:
            return False
        is_outside = not path.is_relative_to(self._root)
        return is_outside or not self._ignored.isdisjoint((path, *path.parents))

    def _copy(self, entry: _TreeEntry, path: Path) -> Path:
        copy = self._scratch / entry.object_id
        try:
            with copy.open("wb") as stream:
                self._write(entry, path, stream)
        except OSError as error:
            cause = f"it cannot be copied to a temporary folder: {error.strerror}."
            raise NotInCloneError(Problem(path, cause)) from error
        return copy

    @staticmethod
    def _write(entry: _TreeEntry, path: Path, target: IO[bytes]) -> None:
        if not entry.commit.write_blob(entry.object_id, target):
            ref = entry.commit.ref
            cause = f"its content at {ref} is not in this clone. Run `git fetch --refetch`."
            raise NotInCloneError(Problem(path, cause))


def is_cheap_to_open(path: Path) -> bool:
    """Whether the file can be read with no download and no large copy, if it is in a revision."""
    return not isinstance(path, _RevisionPath) or path.revision.is_cheap_to_open(path)


class _RevisionPath(_SystemPath):
    """A path that reads from a revision.

    Before Python 3.12, a derived path keeps nothing but its class, so each revision has a subclass.
    """

    revision: ClassVar[Revision]

    def resolve(self, strict: bool = False) -> Self:
        return type(self)(self.revision.real(self))

    def is_dir(self, **_: Any) -> bool:
        return self.revision.is_kind(self, folder=True)

    def is_file(self, **_: Any) -> bool:
        return self.revision.is_kind(self, folder=False)

    def exists(self, **_: Any) -> bool:
        return self.is_dir() or self.is_file()

    def is_symlink(self) -> bool:
        return self.revision.link(self.revision.real(self.parent) / self.name) is not None

    def iterdir(self) -> Generator[Self, None, None]:
        return (self / name for name in self.revision.names_in(self))

    def stat(self, **_: Any) -> os.stat_result:
        return self.revision.content(self).stat()

    def open(self, *arguments: Any, **options: Any) -> Any:
        return self.revision.content(self).open(*arguments, **options)
