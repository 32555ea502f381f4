import itertools
import subprocess
import sys

import pytest

from tests.hosting.programs import succeed_in
from tests.site.building import command, project
from tests.support import git, refusal, run, write_files
from tokdocs.hosting.branch import PagesBranch
from tokdocs.site.inventory import INVENTORY, inventory

MARKS = (".nojekyll", ".tokdocs")
FINISHED = {INVENTORY: inventory({})}


def pages(remote):
    """The branch's files, without each build's inventory and each preview's record."""
    return {path for path in remote.files() if not path.endswith((INVENTORY, "/.tokdocs"))}


@pytest.fixture
def site(tmp_path):
    count = itertools.count()
    return lambda files=(): write_files(
        tmp_path / f"site{next(count)}", {"index.html": "home", **FINISHED, **dict(files)}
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
    assert pages(remote) == rest | {"previews/pr-1/index.html"}
    assert remote.read("previews/pr-1/index.html") == "second"
    assert "Removed previews/pr-1/" in succeed("unpublish", "--pull-request", 1)
    assert pages(remote) == rest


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
    assert pages(remote) == {*MARKS, "index.html", "previews/pr-1/index.html"}


def test_files_arrive_byte_for_byte_whatever_the_repository_says(remote):
    remote.push({".gitattributes": "* text\n*.json filter=pointer\n", ".gitignore": "site\n"})
    git(remote.clone, "config", "filter.pointer.clean", "echo pointer")
    files = {"index.html": "a\r\nb", "tokens.json": "{}", 'ğ "x"\t/-y z': "1", ".well-known/x": "2"}
    write_files(remote.clone / "site", files | FINISHED)
    succeed("publish", "site")
    assert pages(remote) == {*MARKS, *files}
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
    assert pages(remote) == {*MARKS, "index.html", "previews/pr-2/index.html"}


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
    assert pages(remote) == {*MARKS, "index.html", *previews}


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
    assert pages(remote) == {*MARKS, "previews/pr-2/index.html"}


@pytest.mark.parametrize("options", [[], ["--closed", "--pull-request", 1]])
def test_unpublish_needs_one_choice(options):
    assert "Give either" in refusal("unpublish", *options)


def commit_to_pages(remote, files, message="Change"):
    """As a person would, or the first release, which kept no record."""
    other = remote.clone.with_name(f"other{len(list(remote.clone.parent.iterdir()))}")
    git(remote.clone, "clone", remote.bare.as_uri(), other)
    git(other, "switch", *(["gh-pages"] if remote.tip() else ["--orphan", "gh-pages"]))
    write_files(other, files)
    for step in (["add", "--all"], ["commit", "-m", message], ["push", "origin", "gh-pages"]):
        git(other, *step)


THEIRS = {"paper.pdf": "theirs", "models/notes.txt": "theirs", "previews/pr-1/notes.txt": "theirs"}


def test_files_that_others_put_on_the_branch_stay(remote, site):
    succeed("publish", site({"stale.html": "", "edited.html": "", "models/index.html": ""}))
    succeed("publish", site({"stale.html": ""}), "--pull-request", 1)
    commit_to_pages(remote, THEIRS | {"edited.html": "theirs", "index.html": "a quick fix"})
    assert "Keeping models/notes.txt and paper.pdf" in succeed("publish", site())
    succeed("publish", site(), "--pull-request", 1)
    kept = {*MARKS, *THEIRS, "edited.html", "index.html"}
    assert pages(remote) == kept | {"previews/pr-1/index.html"}
    assert remote.read("index.html") == "home"
    succeed("unpublish", "--pull-request", 1)
    assert remote.files() == kept | {INVENTORY}
    assert "No preview" in succeed("unpublish", "--pull-request", 1)


@pytest.mark.parametrize("name", ["paper.pdf", "paper.pdf/index.html", "models"])
def test_a_file_of_others_is_not_replaced(remote, site, name):
    succeed("publish", site())
    commit_to_pages(remote, THEIRS)
    tip = remote.tip()
    assert "which tokdocs did not put here" in refusal("publish", site({name: "ours"}))
    assert remote.tip() == tip


@pytest.mark.parametrize("shallow", [False, True])
def test_a_branch_of_the_first_release(remote, site, tmp_path, monkeypatch, shallow):
    old = {"index.html": "old", "stale.html": "old"}
    commit_to_pages(remote, old | dict.fromkeys(MARKS, ""), "Publish the site from 0123456789ab")
    for number in (1, 12):
        preview = {f"previews/pr-{number}/{name}": text for name, text in old.items()}
        commit_to_pages(remote, preview, f"Publish the preview of pull request {number}")
    commit_to_pages(remote, THEIRS)
    git(tmp_path, "clone", *["--depth=1"] * shallow, remote.bare.as_uri(), "ci")
    monkeypatch.chdir(tmp_path / "ci")
    succeed("publish", site(), "--pull-request", 12)
    succeed("unpublish", "--pull-request", 1)
    succeed("publish", site())
    assert pages(remote) == {*MARKS, *THEIRS, "index.html", "previews/pr-12/index.html"}


ENDINGS = {
    "killed among the pages": "def on_post_page(html, *, page, **_):\n"
    "    if 'compare' in page.url: __import__('os')._exit(9)",
    "killed in another plugin's last step": "def on_post_build(**_): __import__('os')._exit(9)",
    "out of disk": "def on_post_page(html, *, page, **_):\n"
    "    if 'checks' in page.url: raise OSError(28, 'No space left on device')",
    "warned in strict mode": "def on_nav(nav, **_):\n"
    "    __import__('logging').getLogger('mkdocs').warning('x')",
}


@pytest.mark.parametrize("flags", [[], ["--dirty"]])
@pytest.mark.parametrize("ending", ENDINGS)
def test_only_a_finished_build_is_published(remote, tmp_path, ending, flags):
    files = {"specs/m.json": {"<|a|>": 7}, "hook.py": ""}
    folder = project(tmp_path / "project", files, {"prefix": "ref"}, hooks=["hook.py"])
    succeed_in(folder, "mkdocs", "build", "--strict")
    succeed("publish", folder / "site")
    tip = remote.tip()
    write_files(folder, {"hook.py": ENDINGS[ending]})
    assert command(folder, "mkdocs", "build", "--strict", *flags).returncode != 0
    assert "site: " in refusal("publish", folder / "site")
    assert remote.tip() == tip


@pytest.mark.parametrize("builder", ["mkdocs", "zensical"])
def test_a_build_that_has_lost_a_part_is_refused(remote, tmp_path, builder):
    pytest.importorskip(builder)
    folder = project(tmp_path / "project", {"specs/m.json": {"<|a|>": 7}})
    if builder == "zensical":
        succeed_in(folder, "tokdocs", "export", "docs")
        assert command(folder, "zensical", "build").returncode == 0
    else:
        succeed_in(folder, "mkdocs", "build")
    page = folder / "site/models/m/index.html"
    page.write_text(page.read_text().replace("<body", "<!-- added later --><body"))
    succeed("publish", folder / "site")
    page.write_text(page.read_text()[:2000])
    assert "models/m/index.html missing or cut off" in refusal("publish", folder / "site")
    page.unlink()
    assert "models/m/index.html missing or cut off" in refusal("publish", folder / "site")


def test_an_exported_site_that_lacks_a_page_of_the_users_is_refused(remote, tmp_path):
    files = {"specs/m.json": {"<|a|>": 7}, "docs/z é.md": "# Last"}
    folder = project(tmp_path / "project", files)
    succeed_in(folder, "tokdocs", "export", "docs")
    write_files(folder, {"mkdocs.yml": "site_name: x\nsite_url: https://example.org/x/"})
    succeed_in(folder, "mkdocs", "build")
    succeed("publish", folder / "site")
    (folder / "site/z é/index.html").unlink()
    assert "z é/index.html missing" in refusal("publish", folder / "site")


def test_a_model_that_gh_deploy_published_can_be_removed(remote):
    folder = project(remote.clone, {f"specs/{name}.json": {"<|a|>": 7} for name in ("m", "gone")})
    succeed_in(folder, "mkdocs", "gh-deploy")
    commit_to_pages(remote, THEIRS)
    (folder / "specs/gone.json").unlink()
    succeed_in(folder, "mkdocs", "build")
    succeed("publish", folder / "site")
    assert not [path for path in remote.files() if "gone" in path]
    assert remote.files() >= {*THEIRS, "models/m/index.html"}
