"""A bare repository in place of GitHub's, and a clone of it."""

from dataclasses import dataclass
from pathlib import Path

from tests.support import git, write_files


@dataclass
class Remote:
    bare: Path
    clone: Path

    @classmethod
    def create(cls, folder):
        remote = cls(folder / "remote.git", folder / "work" / "tokens")
        git(folder, "init", "--bare", "--initial-branch=main", remote.bare)
        git(folder, "init", "--initial-branch=main", remote.clone)
        git(remote.clone, "remote", "add", "origin", remote.bare.as_uri())
        remote.push({"README.md": "A model.\n"})
        return remote

    def push(self, files):
        """Commit these files and all else in the clone, push, and return the commit."""
        write_files(self.clone, files)
        git(self.clone, "add", "--all")
        git(self.clone, "commit", "--message", "Change")
        git(self.clone, "push", "origin", "HEAD")
        return git(self.clone, "rev-parse", "HEAD")

    def hook(self, name, script):
        write_files(self.bare / "hooks", {name: f"#!/bin/sh\n{script}\n"})
        (self.bare / "hooks" / name).chmod(0o755)

    def tip(self, branch="gh-pages"):
        return git(self.bare, "for-each-ref", "--format=%(objectname)", f"refs/heads/{branch}")

    def files(self, branch="gh-pages"):
        return set(git(self.bare, "ls-tree", "-rz", "--name-only", branch).split("\0")) - {""}

    def read(self, path):
        return git(self.bare, "cat-file", "blob", f"gh-pages:{path}")
