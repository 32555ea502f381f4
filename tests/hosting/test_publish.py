import itertools
import subprocess
import sys

import pytest

from tests.support import git, refusal, run, write_files
from tokdocs.hosting.branch import PagesBranch

MARKS = (".nojekyll", ".tokdocs")


@pytest.fixture
def site(tmp_path):
    count = itertools.count()
    return lambda files=(): write_files(
        tmp_path / f"site{next(count)}", {"index.html": "home", **dict(files)}
    )


def succeed(*arguments):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (0, ""), result.output
    return result.stderr


def test_the_site_and_each_preview_replace_only_themselves(remote, site):
    succeed("publish", site({"stale.html": ""}), "--pull-request", 1)
    assert ".nojekyll" in remote.files()
    succeed("publish", site(), "--pull-request", 12)
    succeed("publish", site({"old.html": "", "previews/index.html": "", "CNAME": "example.org"}))
    succeed("publish", site({"index.html": "second"}), "--pull-request", 1)
    succeed("publish", site({"new.html": ""}))
    rest = {*MARKS, "CNAME", "index.html", "new.html", "previews/pr-12/index.html"}
    assert remote.files() == rest | {"previews/pr-1/index.html"}
    assert remote.read("previews/pr-1/index.html") == "second"
    assert "Removed previews/pr-1/" in succeed("unpublish", "--pull-request", 1)
    assert remote.files() == rest


def test_nothing_new_makes_no_commit(remote, site):
    assert "No preview" in succeed("unpublish", "--pull-request", 5)
    assert not remote.tip()
    succeed("publish", site())
    tip = remote.tip()
    assert "up to date" in succeed("publish", site())
    assert "No preview" in succeed("unpublish", "--pull-request", 5)
    assert remote.tip() == tip


def test_the_clone_is_left_as_it_was(remote, site, monkeypatch):
    write_files(remote.clone, {"staged": "1", "README.md": "edited", "deep/untracked": "2"})
    git(remote.clone, "add", "staged")
    monkeypatch.chdir(remote.clone / "deep")
    looks = ["status --short --branch", "diff HEAD", "branch", "rev-parse --is-shallow-repository"]
    before = [git(remote.clone, *look.split()) for look in looks]
    succeed("publish", site())
    succeed("publish", site(), "--pull-request", 1)
    assert [git(remote.clone, *look.split()) for look in looks] == before
    assert remote.files() == {*MARKS, "index.html", "previews/pr-1/index.html"}


def test_files_arrive_byte_for_byte_whatever_the_repository_says(remote):
    remote.push({".gitattributes": "* text\n*.json filter=pointer\n", ".gitignore": "site\n"})
    git(remote.clone, "config", "filter.pointer.clean", "echo pointer")
    files = {"index.html": "a\r\nb", "tokens.json": "{}", 'ğ "x"\t/-y z': "1", ".well-known/x": "2"}
    write_files(remote.clone / "site", files)
    succeed("publish", "site")
    assert remote.files() == {*MARKS, *files}
    for name, text in files.items():
        assert int(git(remote.bare, "cat-file", "-s", f"gh-pages:{name}")) == len(text)


def test_commits_carry_the_users_name_if_there_is_one(remote, site):
    succeed("publish", site())
    git(remote.clone, "config", "user.name", "Test")
    git(remote.clone, "config", "user.email", "test@example.invalid")
    succeed("publish", site({"a": ""}))
    assert git(remote.bare, "log", "--format=%an", "gh-pages").split() == ["Test", "tokdocs"]


@pytest.mark.parametrize("branch_exists", [False, True])
def test_the_loser_of_a_race_builds_on_the_winner(remote, site, monkeypatch, branch_exists):
    if branch_exists:
        succeed("publish", site({"old": ""}))
    commit = PagesBranch._commit

    def overtaken(self, *arguments):
        monkeypatch.setattr(PagesBranch, "_commit", commit)
        self.publish(site(), 2)
        return commit(self, *arguments)

    monkeypatch.setattr(PagesBranch, "_commit", overtaken)
    assert "Trying again" in succeed("publish", site())
    assert remote.files() == {*MARKS, "index.html", "previews/pr-2/index.html"}


def test_runs_at_the_same_time_all_land(remote, site, tmp_path):
    remote.hook("pre-receive", "sleep 0.5")  # so that they overlap
    runs = []
    for number in range(4):
        git(tmp_path, "clone", "--depth=1", remote.bare.as_uri(), f"clone{number}")
        option = ["--pull-request", str(number)] if number else []
        command = [sys.executable, "-m", "tokdocs", "publish", site(), *option]
        runs.append(subprocess.Popen(command, cwd=tmp_path / f"clone{number}"))
    assert [process.wait() for process in runs] == [0] * 4
    previews = {f"previews/pr-{number}/index.html" for number in (1, 2, 3)}
    assert remote.files() == {*MARKS, "index.html", *previews}


def test_a_refused_push_is_reported_without_credentials(remote, site):
    remote.hook("pre-receive", "echo denied to https://me:hunter2@example.org/x; exit 1")
    said = refusal("publish", site())
    assert "denied to https://example.org/x" in said and "contents: write" in said
    assert "hunter2" not in said and "Trying again" not in said


@pytest.mark.parametrize(
    "files", [{"model.json": "{}"}, {"index.html": "", "mkdocs.yml": ""}], ids=["model", "project"]
)
def test_a_branch_of_sources_is_not_replaced(remote, site, files):
    tip = remote.push(files)
    assert "checked out" in refusal("publish", site(), "--branch", "main")
    git(remote.clone, "switch", "--detach")
    assert "other than a tokdocs site" in refusal("publish", site(), "--branch", "main")
    assert remote.tip("main") == tip


@pytest.mark.parametrize(
    ("names", "replaced"),
    [
        (["index.html", ".nojekyll", "paper.pdf"], False),
        (["index.html", "sitemap.xml"], False),
        (["index.html", "sitemap.xml", "tokens/assets/tokdocs/catalogue.json"], False),
        (["index.html", "assets/tokdocs/catalogue.json"], True),
        (["index.html", "paper.pdf", ".tokdocs"], True),
        (["CNAME", ".nojekyll", "previews/pr-9/index.html"], True),
    ],
)
def test_only_a_tokdocs_site_is_replaced(remote, site, names, replaced):
    git(remote.clone, "switch", "--orphan", "gh-pages")
    tip = remote.push(dict.fromkeys(names, "theirs"))
    git(remote.clone, "switch", "main")
    for options in (["--pull-request", 1], []):
        assert run("publish", site(), *options).exit_code == (0 if replaced else 2)
    assert remote.read("index.html") == ("home" if replaced else "theirs")
    assert (remote.tip() != tip) == replaced


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"previews/pr-3/index.html": ""}, [], "previews are published at this path"),
        ({"previews": ""}, [], "previews are published at this path"),
        ({"mkdocs.yml": ""}, [], "not a built site"),
        ({"a/.git/config": ""}, [], "a repository, not a built site"),
        ({"a\nb": ""}, [], "line break"),
        ({}, ["--remote", "upstream"], "no such remote. Choose origin."),
        ({}, ["--branch", "a:b"], "not a valid name"),
        ({}, ["--pull-request", "0"], "not in the range"),
        ({}, ["--pull-request", "../x"], "not a valid integer"),
    ],
)
def test_bad_input_publishes_nothing(remote, site, files, options, message):
    assert message in refusal("publish", site(files), *options)
    assert not remote.tip()


def test_what_is_no_site_is_refused(remote, site, tmp_path):
    assert "Run `mkdocs build` first" in refusal("publish", "site")
    assert "not a built site" in refusal("publish", write_files(tmp_path / "empty", {}))
    linked = site()
    (linked / "config").symlink_to(remote.clone / ".git" / "config")
    assert "no links" in refusal("publish", linked)
    assert not remote.tip()


def test_there_must_be_a_repository_and_a_remote_that_answers(remote, site, tmp_path, monkeypatch):
    git(remote.clone, "remote", "set-url", "origin", tmp_path / "gone")
    assert "`git ls-remote` failed" in refusal("publish", site())
    monkeypatch.chdir(tmp_path)
    assert "not in a git repository" in refusal("publish", site())


@pytest.mark.parametrize(("path", "warns"), [("", True), ("previews/pr-4/", False)])
def test_a_preview_built_for_another_address_gets_a_warning(remote, site, path, warns):
    page = f'<link rel="canonical" href="https://example.org/{path}">'
    said = succeed("publish", site({"index.html": page}), "--pull-request", 4)
    assert ("TOKDOCS_SITE_URL" in said) == warns


def test_closed_and_deleted_pull_requests_lose_their_previews(remote, site, api):
    for number in (1, 2, 3):
        succeed("publish", site(), "--pull-request", number)
    tip = remote.tip()
    api.scripted = [(404, {"message": "Not Found"})] * 2  # a token that cannot see the repository
    assert "404" in refusal("unpublish", "--closed")
    assert remote.tip() == tip
    api.states = {1: "closed", 2: "open"}
    succeed("unpublish", "--closed")
    assert remote.files() == {*MARKS, "previews/pr-2/index.html"}


@pytest.mark.parametrize("options", [[], ["--closed", "--pull-request", 1]])
def test_unpublish_needs_one_choice(options):
    assert "Give either" in refusal("unpublish", *options)
