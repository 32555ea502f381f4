import pytest

import tokdocs
from tests.support import git, write_files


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
        return git(self.root, *arguments)

    def write(self, files):
        write_files(self.root, files)

    def commit(self, files=()):
        self.write(dict(files))
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message", "Change")


@pytest.fixture
def make_repository(tmp_path, own_git):
    return lambda name: Repository(tmp_path / name)


@pytest.fixture
def repo(make_repository, monkeypatch):
    """A project with no specs yet, which is the working folder."""
    repository = make_repository("project")
    repository.commit({"mkdocs.yml": "site_name: x\nplugins: [tokdocs]\n"})
    monkeypatch.chdir(repository.root)
    return repository
