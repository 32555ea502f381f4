"""The life of pull requests, through the workflows that `tokdocs init` writes."""

import json
import shutil

import pytest

from tests.hosting.runner import Runner
from tests.support import decoder, git, run, write_files
from tokdocs.hosting.scaffold import REQUIREMENTS

SITE = "https://owner.github.io/tokens/"
FILLED_IN = {REQUIREMENTS: "./tokdocs.whl\n"}
PREVIEWED = {"check": True, "build": True, "publish": True}


def model(*extra, **settings):
    tokens = decoder(["<|endoftext|>", "<|pad|>", *extra])
    config = {"added_tokens_decoder": tokens, "eos_token": "<|endoftext|>", **settings}
    return {"tokenizer_config.json": config}


def texts(remote, folder=""):
    listing = json.loads(remote.read(f"{folder}models/tokens/tokens.json"))
    return [token["text"] for token in listing["tokens"]][2:]


def propose(remote, branch, files):
    git(remote.clone, "switch", *([branch] if remote.tip(branch) else ["--create", branch]))
    commit = remote.push(files)
    git(remote.clone, "switch", "main")
    return commit


def expect(result, jobs):
    assert result.passed == jobs, result.log
    assert "secret-" not in result.log
    return result


@pytest.fixture
def github(remote, api, tmp_path, monkeypatch):
    """A model repository on which `tokdocs init` was run."""
    monkeypatch.setattr("tokdocs.hosting.scaffold.own_requirement", lambda: None)
    write_files(remote.clone, model())
    assert run("init").exit_code == 0
    return Runner(remote, api, tmp_path)


def test_main_open_update_main_again_and_close(github, remote, api):
    remote.push(FILLED_IN)
    expect(github.push(), {"build": True, "publish": True})
    assert {".nojekyll", "index.html"} <= remote.files()
    assert f'rel="canonical" href="{SITE}"' in remote.read("index.html")
    assert "changes/index.html" not in remote.files()

    branch = "$(touch${IFS}ran)"
    first = propose(remote, branch, model("<|image|>"))
    opened = expect(github.pull_request("opened", 7, branch), PREVIEWED)
    assert (texts(remote), texts(remote, "previews/pr-7/")) == ([], ["<|image|>"])
    assert f'href="{SITE}previews/pr-7/"' in remote.read("previews/pr-7/index.html")
    assert "|image|" in remote.read("previews/pr-7/changes/index.html")
    [body] = api.bodies(7)
    assert f"({SITE}previews/pr-7/)" in body and first in body
    assert "image" in opened.summary and body.endswith(opened.summary.strip())
    assert "warning:" not in opened.log

    # Main moves on meanwhile, which is no change of the pull request's.
    remote.push({"other/added_tokens.json": {"<|unrelated|>": 5}})
    api.add(7, "reviewer", body)
    second = propose(remote, branch, model("<|image|>", "<|audio|>"))
    expect(github.pull_request("synchronize", 7, branch), PREVIEWED)
    assert texts(remote, "previews/pr-7/") == ["<|image|>", "<|audio|>"]
    updated, copied = api.bodies(7)
    assert "audio" in updated and second in updated and "other" not in updated
    assert copied == body

    preview = git(remote.bare, "rev-parse", "gh-pages:previews/pr-7")
    expect(github.push(), {"build": True, "publish": True})
    assert "models/other/index.html" in remote.files()
    assert git(remote.bare, "rev-parse", "gh-pages:previews/pr-7") == preview

    site = {path for path in remote.files() if not path.startswith("previews/")}
    expect(github.pull_request("closed", 7, branch), {"remove": True})
    assert remote.files() == site
    closed, copied = api.bodies(7)
    assert SITE not in closed and "no preview" in closed and "audio" in closed
    assert copied == body
    assert not list(github.folder.rglob("ran"))
    assert api.builds == git(remote.bare, "rev-list", "--reverse", "gh-pages").split()


def test_the_first_run_warns_and_running_it_again_puts_the_site_online(github, remote, api):
    remote.push(FILLED_IN)
    settings, api.pages = api.pages, None
    github.starts_processes = True
    first = expect(github.push(), {"build": True, "publish": True})
    assert "::warning::GitHub Pages is off" in first.log and not api.builds
    api.pages, github.starts_processes = settings, False
    expect(github.push(), {"build": True, "publish": True})
    assert api.builds == [remote.tip()]


def test_a_private_repository_publishes_once_pages_is_access_controlled(github, remote, api):
    github.private = True
    remote.push(FILLED_IN)
    settings, api.pages = api.pages, None
    first = expect(github.push(), {"build": True, "publish": True})
    assert "::warning::Nothing was published" in first.log and "TOKDOCS_PUBLIC_SITE" in first.log
    assert remote.files() == {".nojekyll", ".tokdocs"}  # enough to choose the branch
    assert not api.writes
    assert (first.artifacts / "site/site/index.html").is_file()
    api.pages = settings | {"public": False}
    assert "warning" not in expect(github.push(), {"build": True, "publish": True}).log
    assert "index.html" in remote.files() and api.builds == [remote.tip()]


def test_a_private_repository_previews_only_while_its_owner_allows_it(github, remote, api):
    github.private = True
    remote.push(FILLED_IN)
    propose(remote, "image", model("<|image|>"))
    github.variables["vars.TOKDOCS_PUBLIC_SITE"] = "true"
    expect(github.pull_request("opened", 7, "image"), PREVIEWED)
    assert f"({SITE}previews/pr-7/)" in api.bodies(7)[0]

    github.variables["vars.TOKDOCS_PUBLIC_SITE"] = ""
    before = remote.tip()
    commit = propose(remote, "image", model("<|image|>", "<|secret|>"))
    result = expect(github.pull_request("synchronize", 7, "image"), PREVIEWED)
    expect(github.push(), {"build": True, "publish": True})
    assert (remote.tip(), api.builds) == (before, [before])
    assert "::warning::gh-pages still has pages from earlier runs" in result.log
    assert (result.artifacts / "preview/site/changes/index.html").is_file()
    [body] = api.bodies(7)
    assert f"No preview of {commit}" in body and "secret" in body and SITE not in body

    expect(github.pull_request("closed", 7, "image"), {"remove": True})
    assert not any(path.startswith("previews/") for path in remote.files())
    assert api.builds[-1] == remote.tip()


def test_a_preview_that_fails_to_publish_gets_a_comment_without_a_link(github, remote, api):
    github.private = True
    remote.push(FILLED_IN)
    propose(remote, "image", model("<|image|>"))
    api.scripted = [(403, {"message": "No."})]
    result = expect(github.pull_request("opened", 7, "image"), PREVIEWED | {"publish": False})
    assert "nothing was published" in result.log and not remote.tip()
    [body] = api.bodies(7)
    assert "image" in body and SITE not in body


@pytest.mark.parametrize("who", [{"source": "FORK/tokens"}, {"author": "dependabot[bot]"}])
def test_outsiders_get_a_summary_and_an_artifact(github, remote, api, who):
    remote.push(FILLED_IN)
    propose(remote, "theirs", model("<|image|>"))
    result = expect(
        github.pull_request("opened", 8, "theirs", **who), {"check": True, "build": True}
    )
    assert "image" in result.summary
    assert (result.artifacts / "preview/site/changes/index.html").is_file()
    expect(github.pull_request("closed", 8, "theirs", **who), {})
    assert (remote.tip(), api.requests) == ("", [])


def test_a_new_error_is_annotated_and_still_previewed(github, remote, api):
    remote.push(FILLED_IN | {"old/added_tokens.json": {"<|a|>": 1, "<|b|>": 1}})
    propose(remote, "faulty", {"new/added_tokens.json": {"<|c|>": 1, "<|d|>": 1}})
    github.variables["vars.TOKDOCS_PAGES_URL"] = "https://docs.example.org"
    result = expect(github.pull_request("opened", 9, "faulty"), PREVIEWED | {"check": False})
    assert "::error file=new/added_tokens.json," in result.log
    assert "file=old/" not in result.log
    assert "(https://docs.example.org/previews/pr-9/)" in api.bodies(9)[0]

    api.states[9] = "closed"  # with a conflict, so that no workflow ran
    expect(github.push(), {"build": True, "publish": True})
    assert not any(path.startswith("previews/") for path in remote.files())
    assert api.builds[-1] == remote.tip()


def test_an_unfilled_requirements_file_fails_with_the_fix(github, remote):
    remote.push({})
    result = expect(github.push(), {"build": False})
    assert f"::error file={REQUIREMENTS}::Say in {REQUIREMENTS} where to get tokdocs" in result.log


@pytest.mark.skipif(not shutil.which("git-lfs"), reason="git-lfs is not on PATH")
def test_token_files_come_out_of_lfs_and_weights_stay(github, remote, api, lfs):
    github.lfs = lfs
    git(remote.clone, "lfs", "install", "--local")
    git(remote.clone, "lfs", "track", "*.json", "*.safetensors")
    remote.push(FILLED_IN | {"model.safetensors": "weights"})
    propose(remote, "image", model("<|image|>"))
    expect(github.push(), {"build": True, "publish": True})
    expect(github.pull_request("opened", 3, "image"), PREVIEWED)
    assert texts(remote, "previews/pr-3/") == ["<|image|>"]
    assert "1 change" in api.bodies(3)[0]
    fetched = {file.read_text() for file in github.folder.glob("*/OWNER/*/model.safetensors")}
    assert len(fetched) == 1 and fetched.pop().startswith("version ")
