from copy import copy

import pytest

import tokdocs
from tests.support import git, write_files
from tokdocs.changes.differ import diff_models


@pytest.fixture(scope="module")
def diff(tmp_path_factory):
    """The diff of two sets of files. Each set is loaded and checked once."""
    folder, known = tmp_path_factory.mktemp("sides"), {}

    def checked(files):
        if (key := repr(files)) not in known:
            model = tokdocs.load(write_files(folder / str(len(known)) / "model", files))
            known[key] = model, tokdocs.check(model)
        return known[key]

    def diff(old, new):
        (was, old_report), (now, new_report) = checked(old), checked(new)
        return diff_models(was, copy(now), (old_report, new_report))  # one object is not compared

    return diff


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
