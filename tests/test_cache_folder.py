"""The cache folder and the extra processes change how long a run takes, and nothing else."""

import json
import os
import pickle
import subprocess
import sys

import pytest

from tests.site.tiny_tokenizers import byte_level
from tests.support import SPECS, commit_all, contents, run, write_files
from tokdocs.base import limits
from tokdocs.project import jobs
from tokdocs.project.settings import Settings
from tokdocs.run import cache, store
from tokdocs.run.sandbox import Sandbox
from tokdocs.site import Builder, render

TEMPLATE = "{% for m in messages %}<|a|>{{ m.content }}<|b|>{% endfor %}"
CONFIG = "site_name: T\ntheme: material\nplugins: [{tokdocs: {families: false}}]\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TOKDOCS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(Sandbox, "has_failed", False)
    return tmp_path / "cache"


def entries(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file())


def model(where, **more):
    files = {"tokenizer.json": byte_level(), "chat_template.jinja": TEMPLATE}
    return write_files(where, {**files, "added_tokens.json": {"<|a|>": 5}, **more})


def checked(*sources):
    cache.clear()
    return run("check", "--format", "json", *sources).stdout


def test_a_cached_site_equals_a_fresh_one_and_one_made_by_many_processes(folder, tmp_path):
    project = write_files(tmp_path / "project", {"mkdocs.yml": CONFIG, "docs/a.md": "A"})
    write_files(project / "specs", contents(SPECS))
    model(project / "specs/tiny")

    def start(name, setup="", **environment):
        script = "import tokdocs.site, tokdocs.project.jobs as jobs, mkdocs.__main__ as m; "
        script += f"{setup}m.cli()"
        line = [sys.executable, "-c", script, "build", "--strict", "--quiet", "-d", name]
        return subprocess.Popen(line, cwd=project, env={**os.environ, **environment})

    at_once = [
        start("fresh", TOKDOCS_CACHE="off"),
        start("first"),
        start("spread", "jobs._process_count = lambda _: 2; "),
    ]
    assert [process.wait() for process in at_once] == [0, 0, 0]
    assert start("cached", "jobs.load = tokdocs.site.model_pages = None; ").wait() == 0
    fresh = contents(project / "fresh")
    for name in ("first", "spread", "cached"):
        assert contents(project / name) == fresh, name


def test_a_cached_model_and_its_fresh_revision_have_equal_spare_files(folder, tmp_path, own_git):
    project = write_files(tmp_path / "project", {"mkdocs.yml": CONFIG, "docs/a.md": "A"})
    source = model(project / "specs/m", **{"merges.txt": "#version: 0.2\na b\n"})
    commit_all(project)
    write_files(source, {"tokdocs.yml": "description: A tiny model."})

    def in_new_process(hash_seed, *arguments):
        line = [sys.executable, "-m", "tokdocs", *arguments, "--format", "json"]
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        return json.loads(
            subprocess.run(line, cwd=project, env=environment, stdout=subprocess.PIPE).stdout
        )

    in_new_process("1", "check")
    changes = in_new_process("2", "diff", "--base", "HEAD")["changes"]
    assert [change["kind"] for change in changes] == ["docs"]


def test_an_edit_is_seen(folder, tmp_path):
    source = model(tmp_path / "m")
    before = checked(source)
    model(source, **{"added_tokens.json": {"<|a|>": 5, "<|c|>": 5}})
    assert checked(source) != before


@pytest.mark.parametrize(
    "edit",
    [
        {"specs/base/added_tokens.json": {"<|a|>": 5, "<|c|>": 6}},
        {"specs/base/tokdocs.yml": "title: Another title"},
        {"own/model.html": "Another page"},
    ],
    ids=["the parent's tokens", "the parent's title", "a template"],
)
def test_cached_pages_follow_what_lies_outside_their_model(edit, folder, tmp_path, monkeypatch):
    def pages():
        settings = Settings(tmp_path, tmp_path / "specs", tmp_path / "own", families=False)
        return [page for page in Builder().build(settings).pages if "/tuned/other" in page.path]

    files = {
        "own/unused.html": "",
        "specs/base/added_tokens.json": {"<|a|>": 5},
        "specs/tuned/added_tokens.json": {"<|a|>": 5, "<|c|>": 6},
        "specs/tuned/tokdocs.yml": "parent: base",
    }
    write_files(tmp_path, files)
    before = pages()
    write_files(tmp_path, edit)
    after = pages()
    monkeypatch.setenv("TOKDOCS_CACHE", "off")
    assert before != after == pages()


def test_a_built_in_template_counts_where_an_override_extends_it(tmp_path, monkeypatch):
    own = write_files(tmp_path / "own", {"a.html": '{% extends "base/a.html" %}'})
    monkeypatch.setattr(render, "built_in_templates", lambda: tmp_path / "ours")
    digests = set()
    for text in ("Old", "New"):
        write_files(tmp_path / "ours", {"a.html": text})
        digests.add(render.Renderer(own, directory_urls=True).digest)
    assert len(digests) == 2


def test_a_mistake_in_a_template_ends_the_processes_that_still_load(tmp_path):
    files = {f"specs/m{number}.json": {"<|a|>": number} for number in range(12)}
    config = CONFIG.replace("false", "false, templates_dir: own")
    files |= {"own/category.html": "{{ nope }}", "mkdocs.yml": config, "docs/a.md": "A"}
    # Every model but the first would take for ever.
    script = """
import time, mkdocs.__main__, tokdocs.site, tokdocs.project.jobs as jobs
def run_model(model):
    time.sleep(0 if model.name == "m0" else 3600)
jobs._process_count, real = lambda _: 2, tokdocs.site.load_models
tokdocs.site.load_models = lambda *given, **more: real(*given[:3], run_model, **more)
mkdocs.__main__.cli(["build"])
"""
    line, project = [sys.executable, "-c", script], write_files(tmp_path, files)
    done = subprocess.run(line, cwd=project, capture_output=True, text=True, timeout=120)
    assert "category.html:1" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_finding_names_its_own_copy_of_the_files(folder, tmp_path):
    checked(model(tmp_path / "one/m"))
    assert "one" not in checked(model(tmp_path / "two/m")).replace(tmp_path.name, "").split("/")


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[::-1], lambda _: b""])
def test_a_damaged_entry_is_made_again(damage, folder, tmp_path):
    source = model(tmp_path / "m")
    right = checked(source)
    (entry,) = entries(folder)
    entry.write_bytes(damaged := damage(entry.read_bytes()))
    assert checked(source) == right
    assert entry.read_bytes() != damaged


def test_a_folder_that_cannot_be_written_changes_nothing(folder, tmp_path):
    folder.write_text("a file")
    assert '"findings"' in checked(model(tmp_path / "m"))


def test_the_switch_turns_it_off(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    checked(model(tmp_path / "m"))
    assert not (tmp_path / "home").exists()


def test_a_private_model_is_not_kept(folder, tmp_path):
    checked(model(tmp_path / "m", **{"tokdocs.yml": "publish_tokenizer: false"}))
    Builder().build(Settings(tmp_path, tmp_path / "m", families=False))
    assert entries(folder) == []


def test_nothing_is_kept_after_a_worker_was_ended(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(Sandbox, "has_failed", True)
    checked(model(tmp_path / "m"))
    assert entries(folder) == []


def test_the_folder_stays_within_its_limit(folder, monkeypatch):
    monkeypatch.setattr(limits, "CACHE_FOLDER_BYTES", 50_000)
    for number in range(200):
        store.keep(number, bytes(1000))
    assert 0 < sum(path.stat().st_size for path in entries(folder)) <= 50_000


@pytest.mark.parametrize("value", [os.system, eval, subprocess.Popen, jobs.load, type])
def test_an_entry_holds_only_data(value):
    with pytest.raises(pickle.UnpicklingError, match="not plain data"):
        store.from_bytes(pickle.dumps(value), {})
