"""The branch that Pages serves. tokdocs removes or replaces only the files that it put there.

Commits are made with git's plumbing, away from the work tree.
"""

import json
import logging
import os
import random
import re
import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory
from typing import Self

from tokdocs.base.errors import InputError, bad_input
from tokdocs.base.token_text import printable
from tokdocs.base.wording import listed
from tokdocs.hosting.addresses import PREVIEWS, preview_folder, preview_of
from tokdocs.hosting.built_site import site_files
from tokdocs.sources.files import CONFIG_NAMES
from tokdocs.sources.git import git, git_error, git_output, is_shallow, repository_root

log = logging.getLogger("tokdocs")

Tree = dict[str, str]
"""Each file's path, with its mode and object as `git ls-tree` prints them."""

MANIFEST = ".tokdocs"
"""The list of tokdocs' files, at the top of the branch and in each preview."""
# GitHub itself commits CNAME when a custom domain is set.
_PAGES_FILES = ("CNAME", ".nojekyll")

ATTEMPTS = 10
_HISTORY = 1000  # commits
_CATALOGUE = "assets/tokdocs/catalogue.json"
_CREDENTIALS = re.compile(r"(?<=://)[^/\s]*@")
_FALLBACK_IDENTITY = {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in (("NAME", "tokdocs"), ("EMAIL", "tokdocs@example.invalid"))
}


@dataclass(frozen=True)
class PagesBranch:
    """A branch of a remote: the site at its top, and a folder for each preview."""

    root: Path
    remote: str
    name: str

    @classmethod
    def find(cls, folder: Path, remote: str, name: str) -> Self:
        """The branch on a remote of the repository around the folder."""
        if (root := repository_root(folder)) is None:
            raise bad_input(folder, "not in a git repository, so there is nowhere to publish.")
        remotes = git_output(root, "remote").split()
        if remote not in remotes:
            known = f"Choose {listed(remotes)}" if remotes else "Add one with `git remote add`"
            raise bad_input(_CREDENTIALS.sub("", remote), f"no such remote. {known}.")
        if git(root, "check-ref-format", f"refs/heads/{name}").returncode:
            raise bad_input(name or "--branch", "not a valid name for a branch.")
        if git_output(root, "branch", "--show-current") == name:
            raise bad_input(name, "this branch is checked out. The site needs one of its own.")
        return cls(root, remote, name)

    def publish(self, site: Path, pull_request: int | None = None) -> bool:
        """Replace the site or one preview, and keep the rest. False if nothing changed."""
        folder = preview_folder(pull_request)
        new = self._store_files({folder + name: file for name, file in site_files(site).items()})
        for path in () if pull_request else new:
            if path == PREVIEWS or preview_of(f"{path}/"):
                raise bad_input(site / path, "previews are published at this path. Rename it.")
        new[folder + MANIFEST] = self._blob(_manifest_text(_files_of(new, folder), folder))
        empty = self._blob("")

        def edit(old: Tree, tip: str | None) -> Tree:
            own = self._own_files(old, tip, folder)
            theirs = {p: entry for p, entry in _files_of(old, folder).items() if p not in own}
            conflicts = _conflicts(theirs, new)
            # A branch without a list of files is from an old release, or its owner has opted in.
            if conflicts and self._read_manifest(old, folder) is not None:
                cause = f"{listed(conflicts)}, which tokdocs did not put here. Rename either."
                raise bad_input(self.name, f"the site would replace {cause}")
            if others := theirs.keys() - conflicts:
                names = printable(listed(sorted(others), 3))
                log.info("Keeping %s on %s: tokdocs did not put it there.", names, self.name)
            kept = {p: entry for p, entry in _without(old, own).items() if p not in conflicts}
            return {MANIFEST: empty} | kept | {".nojekyll": empty} | new

        source = git_output(self.root, "rev-parse", "--verify", "--quiet", "HEAD")[:12]
        return self._push_edit(edit, f"{_subject(folder)}{f' from {source}' if source else ''}")

    def has_pages(self) -> bool:
        """Whether the branch has a site or a preview."""
        return any(path.endswith(".html") for path in self._read(self._tip()))

    def create(self) -> None:
        """Start the branch without a site, unless it exists, so that Pages can be set up for it."""
        empty = dict.fromkeys([MANIFEST, ".nojekyll"], self._blob(""))
        self._push_edit(lambda old, tip: old if tip else empty, "Start the branch for GitHub Pages")

    def previews(self) -> list[int]:
        """The pull requests that have a preview."""
        return sorted({number for path in self._read(self._tip()) if (number := preview_of(path))})

    def remove(self, pull_requests: Collection[int]) -> bool:
        """Remove these previews. False if none was there."""

        def edit(tree: Tree, tip: str | None) -> Tree:
            for folder in map(preview_folder, pull_requests):
                tree = _without(tree, self._own_files(tree, tip, folder))
                tree.pop(folder + MANIFEST, None)
            return tree

        return self._push_edit(edit, f"Remove {listed(map(preview_folder, pull_requests))}")

    def _own_files(self, tree: Tree, tip: str | None, folder: str) -> dict[str, str]:
        """The object of each file that tokdocs last published in the folder."""
        files = _files_of(tree, folder)
        if (own := self._read_manifest(tree, folder)) is not None or not (tip and files):
            return own or {}
        # Neither the first release nor `mkdocs gh-deploy` keeps a manifest, but each of their
        # commits holds only the site. Their subjects are all that marks those commits.
        self._fetch(tip, _HISTORY)
        is_tokdocs_site = any(path.endswith(_CATALOGUE) for path in files)
        wanted = [f"--grep=^{_subject(folder)}( from [0-9a-f]+)?$"]
        if is_tokdocs_site and not folder:
            wanted.append("--grep=^Deployed [0-9a-f]* with MkDocs version")
        if commit := self._git("rev-list", "--max-count=1", "-E", *wanted, tip).strip():
            tree = self._tree(commit)
            return self._read_manifest(tree, folder) or _objects(_files_of(tree, folder))
        # Without history, only a preview is sure to be tokdocs' own.
        return _objects(files) if folder and is_tokdocs_site else {}

    def _read_manifest(self, tree: Tree, folder: str) -> dict[str, str] | None:
        """The object of each listed path. None if there is no list, as in the first release."""
        if (entry := tree.get(folder + MANIFEST)) is None:
            return None
        try:
            files = json.loads(self._git("cat-file", "-p", entry.split()[-1]))["files"]
            return {folder + name: str(blob) for name, blob in files.items()}
        except (AttributeError, KeyError, TypeError, ValueError):
            return None

    def _blob(self, text: str) -> str:
        return f"100644 blob {self._git('hash-object', '-w', '--stdin', feed=text).strip()}"

    def _push_edit(self, edit: Callable[[Tree, str | None], Tree], message: str) -> bool:
        """Commit the edit and push it. Whoever loses a race edits the winner's commit instead."""
        tip = self._tip()
        for attempt in range(1, ATTEMPTS + 1):
            old = self._read(tip)
            if (new := edit(old, tip)) == old:
                return False
            commit = self._commit(new, tip, message)
            pushed = git(self.root, "push", "--quiet", "--", self.remote, f"{commit}:{self._ref}")
            if pushed.returncode == 0:
                return True
            time.sleep(random.uniform(0.1, 0.3) * attempt)
            before, tip = tip, self._tip()
            if tip == before:
                hint = " In a workflow, the job needs `contents: write`."
                raise self._failure("push", pushed, hint)
            log.info("Another run changed %s first. Trying again.", self.name)
        raise bad_input(self.name, f"other runs pushed first {ATTEMPTS} times. Run this again.")

    @property
    def _ref(self) -> str:
        return f"refs/heads/{self.name}"

    def _tip(self) -> str | None:
        lines = self._git("ls-remote", "--", self.remote, self._ref).splitlines()
        return next((line.split()[0] for line in lines if line.split()[1] == self._ref), None)

    def _read(self, tip: str | None) -> Tree:
        if tip is None:
            return {}
        self._fetch(tip, 1)
        tree = self._tree(tip)
        cause = "this branch holds something other than a tokdocs site. Name another with --branch"
        if tree.keys() & CONFIG_NAMES:
            raise bad_input(self.name, f"{cause}.")
        site = _files_of(tree, "")
        if site and MANIFEST not in tree and _CATALOGUE not in site:
            raise bad_input(self.name, f"{cause}, or commit a file {MANIFEST} to publish here.")
        return tree

    def _fetch(self, tip: str, depth: int) -> None:
        # A depth would make a full clone shallow; a shallow one is spared the branch's history.
        options = ["--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules"]
        options += [f"--depth={depth}"] if is_shallow(self.root) else []
        self._git("fetch", *options, "--", self.remote, tip)

    def _tree(self, commit: str) -> Tree:
        lines = filter(None, self._git("ls-tree", "-rz", commit).split("\0"))
        return {path: entry for entry, _, path in (line.partition("\t") for line in lines)}

    def _store_files(self, files: Mapping[str, Path]) -> Tree:
        # No filters: a model repository's attributes would turn JSON into Git LFS pointers.
        paths = "".join(f"{file.absolute()}\n" for file in files.values())
        blobs = self._git("hash-object", "-w", "--no-filters", "--stdin-paths", feed=paths).split()
        return {path: f"100644 blob {blob}" for path, blob in zip(files, blobs, strict=True)}

    def _commit(self, tree: Tree, parent: str | None, message: str) -> str:
        with TemporaryDirectory(prefix="tokdocs-") as scratch:
            index = {"GIT_INDEX_FILE": str(Path(scratch, "index"))}
            entries = "".join(f"{entry}\t{path}\0" for path, entry in tree.items())
            self._git("update-index", "-z", "--index-info", feed=entries, env=index)
            written = self._git("write-tree", env=index).strip()
        named = git(self.root, "-c", "user.useConfigOnly=true", "var", "GIT_COMMITTER_IDENT")
        identity = _FALLBACK_IDENTITY if named.returncode else {}
        parents = ["-p", parent] if parent else []
        return self._git("commit-tree", *parents, "-m", message, written, env=identity).strip()

    def _git(self, *arguments: str, feed: str = "", env: Mapping[str, str] | None = None) -> str:
        done = git(self.root, *arguments, feed=feed, env=env)
        if done.returncode:
            raise self._failure(arguments[0], done)
        return os.fsdecode(done.stdout)

    def _failure(self, command: str, done: CompletedProcess[bytes], hint: str = "") -> InputError:
        stderr = _CREDENTIALS.sub("", git_error(done)).rstrip(".")
        return bad_input(f"{self.remote}/{self.name}", f"`git {command}` failed: {stderr}.{hint}")


def _subject(folder: str) -> str:
    """How the message of a commit that publishes this folder begins."""
    number = preview_of(folder)
    return f"Publish the preview of pull request {number}" if number else "Publish the site"


def _manifest_text(files: Tree, folder: str) -> str:
    """The content of the manifest for a site or preview of these files."""
    objects = {path.removeprefix(folder): blob for path, blob in _objects(files).items()}
    return json.dumps({"schema_version": 1, "files": objects}, indent=0, sort_keys=True) + "\n"


def _objects(tree: Tree) -> dict[str, str]:
    return {path: entry.split()[-1] for path, entry in tree.items()}


def _files_of(tree: Tree, folder: str) -> Tree:
    """The content of one preview or, with no folder, of the site around the previews."""
    number, others = preview_of(folder), (*_PAGES_FILES, folder + MANIFEST)
    return {p: entry for p, entry in tree.items() if preview_of(p) == number and p not in others}


def _without(tree: Tree, own: Mapping[str, str]) -> Tree:
    """The tree less tokdocs' files. One that somebody has edited since is theirs, and stays."""
    return {path: tree[path] for path, blob in _objects(tree).items() if own.get(path) != blob}


def _conflicts(theirs: Tree, new: Tree) -> list[str]:
    """The files of others that the new ones would replace, as files or as folders."""
    folders = {folder for path in new for folder in _folders_above(path)}
    return [
        path
        for path, entry in theirs.items()
        if new.get(path, entry) != entry
        or path in folders
        or not new.keys().isdisjoint(_folders_above(path))
    ]


def _folders_above(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[:length]) for length in range(1, len(parts))]
