"""Nothing is published that a model only points at, or that only lies near one."""

import shutil

import pytest

import tokdocs
from tests.site.building import build, project
from tests.support import commit_all, contents, git, refusal, run, write_files
from tokdocs.project import load_project
from tokdocs.project.site_config import find_settings

A, TOKENS = "added_tokens.json", {"<|a|>": 7}
PRIVATE = {
    A: {"<|SECRET|>": 7},
    "text": "[PAD]\nSECRET\n",
    "notes.yml": "title: SECRET",
    "rag.jinja": "SECRET",
}

pytestmark = pytest.mark.usefixtures("own_git")


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A project, with private files beside it."""
    write_files(tmp_path / "private", PRIVATE)
    monkeypatch.chdir(project(tmp_path / "home", {}))
    return tmp_path / "home"


def link(folder, name, target):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).symlink_to(target)


def names(folder):
    return list(load_project(find_settings(folder / "mkdocs.yml")).models)


@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("chat_template.jinja", "../../../private/text"),
        ("vocab.txt", "../../../private/text"),
        ("chat_template.jinja", ".git/config"),
        ("chat_template.jinja", ".env"),
        ("chat_template.jinja", "hop"),
        ("chat_template.jinja", "keys.env"),
        ("additional_chat_templates", "../../../private"),
        ("additional_chat_templates/rag.jinja", "../../../../private/text"),
        ("tokdocs.yml", "../../../private/notes.yml"),
    ],
)
def test_a_link_out_of_a_model_is_refused(home, name, target):
    model = write_files(home / "specs/m", {A: TOKENS, ".git/config": "SECRET", ".env": "SECRET"})
    write_files(model, {".gitignore": "*.env", "keys.env": "SECRET"})
    link(model, "hop", "../../../private/text")
    link(model, name, target)
    for arguments in (["check"], ["show", model], ["export", "docs"]):
        said = refusal(*arguments)
        assert f"{name}" in said and "leads out of the model" in said
        assert "SECRET" not in said and "private" not in said


def test_such_a_link_is_refused_when_named_alone_and_can_be_excluded(home):
    model = write_files(home / "specs/m", {A: TOKENS, "tokdocs.yml": "exclude: [vocab.txt]"})
    link(model, "vocab.txt", "../../../private/text")
    assert "leads out of the model" in refusal("show", model / "vocab.txt")
    assert names(home) == ["m"]


@pytest.mark.parametrize(
    "files",
    [
        {A: TOKENS, "tokdocs.yml": "path: ../../../private"},
        {A: TOKENS, "other.yml": "path: ../../../private"},
        {A: TOKENS, "deep/tokdocs.yml": "path: ../../../../private"},
        {A: TOKENS, "other.yml": "path: .git", f".git/{A}": PRIVATE[A]},
        {"model.safetensors": "", "tokdocs.yml": "path: ../../../private"},
        {".git/config": "", f"tokenizer/{A}": TOKENS, "other.yml": "path: ../../../private"},
        {"model_index.json": {}, f"tokenizer/{A}": TOKENS, "other.yml": "path: ../../../private"},
    ],
)
def test_a_path_that_came_with_a_model_stays_in_it(home, files):
    write_files(home / "specs/m", files)
    assert ".yml:1: `path` leads out of the model" in refusal("check")


@pytest.mark.parametrize("mark", [{A: TOKENS}, {".git/config": "", f"m/{A}": TOKENS}])
@pytest.mark.parametrize(("name", "target"), [("sub", ""), ("x.json", A), ("x.yml", "notes.yml")])
def test_other_links_out_of_a_model_or_a_clone_are_passed_over(home, mark, name, target):
    link(write_files(home / "specs/m", mark), name, home.parent / "private" / target)
    result = run("check")
    assert "in 1 model." in result.stdout
    assert f"specs/m/{name}: a link that leads out of its model" in result.stderr


def test_a_link_in_the_base_revision_is_not_followed_either(home):
    link(write_files(home / "specs/m", {A: TOKENS}), "chat_template.jinja", "../../../private/text")
    commit_all(home)
    (home / "specs/m/chat_template.jinja").unlink()
    result = run("diff", "--base", "HEAD", "--format", "markdown")
    assert "cannot be read" in result.stdout and "SECRET" not in result.output


def test_a_users_own_links_and_paths_lead_anywhere(home):
    for name in "abcd":
        write_files(home.parent / name, {A: TOKENS})
    write_files(home / "specs", {"a.yml": "path: ../../a", "b/tokdocs.yml": "path: ../../../b"})
    write_files(home / "specs", {"b/LICENSE": "MIT"})
    link(home / "specs", "org/c", home.parent / "c")
    link(home / "specs", "d.json", home.parent / "d" / A)
    link(home.parent / "c", f"checkpoint/{A}", f"../{A}")
    commit_all(home)
    assert names(home) == ["a", "b", "c", "checkpoint", "d"]


def test_links_into_the_hubs_shared_store_are_followed(tmp_path):
    blob, own = "ab" * 32, "cd" * 20
    repository = write_files(tmp_path, {f"blobs/ab/{blob}": TOKENS}) / "models--org--m"
    link(repository, f"blobs/{own}", f"../../blobs/ab/{blob}")
    link(repository, f"snapshots/{own}/{A}", f"../../blobs/{own}")
    link(tmp_path / "download", A, repository / "blobs" / own)
    for source in (repository, repository / "snapshots" / own, tmp_path / "download"):
        assert tokdocs.load(source).tokens[0].text == "<|a|>"


REPOSITORY = {
    ".gitignore": "/site/\nruns/\n*.model\n",
    f"runs/unreleased/{A}": PRIVATE[A],
    "more/.gitignore": "draft\n",
    f"more/draft/{A}": PRIVATE[A],
    f"more/kept/{A}": TOKENS,
    "tokenizer.model": "SECRET",
    "logs/tekken_results.json": {"SECRET": 1},
    "train_args.json": {"eos_token": "SECRET", "lr": 1},
    "data/vocab.json": {"SECRET": 0},
    "notes/todo.txt": "[PAD]\nSECRET\n",
    "gpt/vocab.json": {"a": 0, "b": 1, "ab": 2},
    "gpt/merges.txt": "a b\n",
    "described.json": TOKENS,
    "described.yml": "title: Described",
}


@pytest.mark.parametrize("in_git", [True, False])
@pytest.mark.parametrize("top", [{A: TOKENS}, {}], ids=["a model", "no model"])
def test_a_repository_gives_only_plain_models_that_git_does_not_ignore(
    tmp_path, caplog, top, in_git
):
    folder = project(tmp_path / "top", REPOSITORY | top, {"specs_dir": "."})
    if in_git:
        commit_all(folder)
    caplog.set_level("INFO")
    site = build(folder)
    told = (
        "4 models: described, gpt, kept and top." if top else "3 models: described, gpt and kept."
    )
    assert f"Publishing {told}" in caplog.text
    assert not any(b"SECRET" in data for data in contents(site).values())
    for name in ("runs: git ignores it", "train_args.json: it may not", "vocab.json: it may not"):
        assert name in caplog.text


def test_the_base_of_a_repository_has_the_same_models(tmp_path, monkeypatch):
    commit_all(project(tmp_path / "top", REPOSITORY | {A: TOKENS}, {"specs_dir": "."}))
    monkeypatch.chdir(tmp_path / "top")
    assert run("diff", "--base", "HEAD").stdout == "No changes.\n"


def test_what_is_tracked_or_named_is_published_although_a_pattern_ignores_it(tmp_path):
    files = {".gitignore": "*.json\nout/\n", A: TOKENS, f"out/{A}": TOKENS, "run.yml": "path: out"}
    folder = project(tmp_path / "top", files, {"specs_dir": "."})
    commit_all(folder)
    git(folder, "add", "--force", A)
    assert names(folder) == ["run", "top"]


def test_a_project_in_an_ignored_folder_goes_by_its_own_patterns(tmp_path):
    commit_all(write_files(tmp_path, {".gitignore": "top/\n"}))
    folder = project(tmp_path / "top", REPOSITORY | {A: TOKENS}, {"specs_dir": "."})
    assert names(folder) == ["described", "gpt", "kept", "top"]
    shutil.rmtree(folder / "docs")
    project(folder, {}, {"sources": ["."]})
    assert names(folder) == ["top"]


def test_a_repository_inside_the_project_ignores_by_its_own_patterns(tmp_path):
    files = {".gitignore": "draft/", f"kept/{A}": TOKENS, f"draft/{A}": PRIVATE[A]}
    commit_all(project(tmp_path, {}, {"specs_dir": "."}))
    commit_all(write_files(tmp_path / "inner", files))
    assert names(tmp_path) == ["kept"]


def test_a_source_loses_its_ignored_files_unless_they_are_the_model(tmp_path):
    files = {".gitignore": "*.jinja\nb/*.json", f"a/{A}": TOKENS, f"b/{A}": TOKENS}
    project(tmp_path, files | {"a/chat_template.jinja": "SECRET"}, {"sources": ["a", "b"]})
    commit_all(tmp_path)
    models = load_project(find_settings(tmp_path / "mkdocs.yml")).models
    assert [[file.name for file in m.tokenizer.files] for m in models.values()] == [[A], [A]]


def test_init_in_a_clone_from_the_hub_follows_no_link_out_of_it(tmp_path):
    write_files(tmp_path / "private", PRIVATE)
    commit_all(clone := write_files(tmp_path / "clone", {f"tokenizer/{A}": TOKENS}))
    git(clone, "remote", "add", "origin", "https://huggingface.co/owner/name")
    link(clone, "specs/x.txt", "../../private/text")
    assert run("init", clone).exit_code == 0
    assert names(clone) == ["tokenizer"]


@pytest.mark.parametrize("mark", [".cache/huggingface/x", ".git/config", "model_index.json"])
def test_a_yaml_beside_a_download_is_the_users_own(home, mark):
    write_files(home / "specs", {f"m/{A}": TOKENS, f"m/{mark}": "", "m.yml": "title: Mine"})
    assert load_project(find_settings(home / "mkdocs.yml")).models["m"].title == "Mine"
    link(home / "specs/m", "vocab.txt", "../../../private/text")
    assert "leads out of the model" in refusal("check")
