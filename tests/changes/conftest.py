import os
import subprocess

import pytest

import tokdocs
from tests.support import write_files


@pytest.fixture
def diff(load_files):
    """The diff of two sets of files."""
    return lambda old, new: tokdocs.diff(load_files(old), load_files(new))


class Repository:
    def __init__(self, root):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)
        self.git("init", "--initial-branch=main")

    def git(self, *arguments):
        who = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
        command = ["git", *who, "-c", "protocol.file.allow=always", *map(str, arguments)]
        done = subprocess.run(command, cwd=self.root, check=True, capture_output=True, text=True)
        return done.stdout.strip()

    def write(self, files):
        write_files(self.root, files)

    def commit(self, files=()):
        self.write(dict(files))
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message", "Change")


@pytest.fixture
def make_repository(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    return lambda name: Repository(tmp_path / name)


@pytest.fixture
def repo(make_repository, monkeypatch):
    """A project with no specs yet, which is the working folder."""
    repository = make_repository("project")
    repository.commit({"mkdocs.yml": "site_name: x\nplugins: [tokdocs]\n"})
    monkeypatch.chdir(repository.root)
    return repository
