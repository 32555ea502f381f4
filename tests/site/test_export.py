import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch
from urllib.parse import urljoin

import pytest
from markdown import Markdown
from markdown.preprocessors import Preprocessor

from tests.site.building import broken_links, build, command, page, project
from tests.support import contents, refusal, run, write_files
from tokdocs.site.markup import anchor

MODELS = {"specs/a.json": {"<s>": 1}, "specs/b.json": {"<image>": 1}}


def export(folder):
    return run("export", folder / "docs", "--config-file", folder / "mkdocs.yml")


def test_only_its_own_files_are_removed(tmp_path):
    project(tmp_path, MODELS | {"docs/models/b/notes.md": "Mine"})
    assert export(tmp_path).exit_code == 0
    write_files(tmp_path, {"docs/models/b/index.md": "Edited since"})
    (tmp_path / "specs/b.json").unlink()
    assert export(tmp_path).exit_code == 0
    assert sorted(p.name for p in (tmp_path / "docs/models/b").iterdir()) == [
        "index.md",
        "notes.md",
    ]
    assert (tmp_path / "docs/models/a/control/index.md").is_file()


@pytest.mark.parametrize("name", ["checks/index.md", "checks.md"])
def test_a_users_page_is_never_replaced(tmp_path, name):
    before = contents(project(tmp_path, MODELS | {f"docs/{name}": "Mine"}))
    result = export(tmp_path)
    assert result.exit_code == 2
    assert name in result.stderr
    assert contents(tmp_path) == before


@pytest.mark.parametrize("manifest", ["{", '{"files": {"../mkdocs.yml": ["x"], "index.md": 1}}'])
def test_a_damaged_manifest_removes_nothing(tmp_path, manifest):
    export(project(tmp_path, MODELS))
    before = contents(tmp_path)
    write_files(tmp_path, {"docs/.tokdocs-export.json": manifest})
    assert export(tmp_path).exit_code == 0
    assert contents(tmp_path) == before


def test_an_interruption_leaves_whole_files_and_a_rerun_finishes(tmp_path, monkeypatch):
    edit = {"specs/a.json": {"<s>": 2}}
    export(project(tmp_path / "clean", MODELS | edit))
    export(folder := project(tmp_path / "cut", MODELS))
    old, new = contents(folder / "docs"), contents(tmp_path / "clean/docs")
    write_files(folder, edit)
    write, calls = Path.write_bytes, []

    def cut_off(path, data):
        calls.append(path)
        if len(calls) == 4:
            write(path, data[:10])
            raise KeyboardInterrupt
        return write(path, data)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", cut_off)
        assert export(folder).exit_code != 0
    for name, data in contents(folder / "docs").items():
        assert data in (old[name], new[name]) or name == ".tokdocs-export.json"
    assert export(folder).exit_code == 0
    assert contents(folder / "docs") == new


def test_the_plugin_still_builds_beside_an_export(tmp_path):
    export(project(tmp_path, MODELS))
    write_files(tmp_path, {"specs/a.json": {"<s>": 222}})
    assert "222" in page(build(tmp_path), "models/a/control").get_text()


def as_first_release(manifest):
    files = json.loads(manifest.read_text())["files"]
    manifest.write_text(json.dumps({"schema_version": 1, "files": files}))


@pytest.mark.parametrize("first_release", [False, True])
@pytest.mark.parametrize(("old", "new"), [("", "ref"), ("ref", ""), ("a/b", "a"), ("a", "models")])
def test_an_earlier_prefix_leaves_nothing_behind(tmp_path, old, new, first_release):
    export(project(tmp_path / "clean", MODELS, {"prefix": new}))
    export(folder := project(tmp_path / "moved", MODELS, {"prefix": old}))
    if first_release:
        as_first_release(folder / "docs" / old / ".tokdocs-export.json")
    project(folder, {}, {"prefix": new})
    assert len(list(build(folder).rglob("tokens.json"))) == 2  # the plugin passes over them too
    assert export(folder).exit_code == 0
    assert contents(folder / "docs") == contents(tmp_path / "clean/docs")


def test_two_projects_share_a_docs_folder(tmp_path):
    for name in ("one", "two"):
        config = project(tmp_path / name, MODELS, {"prefix": name}) / "mkdocs.yml"
        assert run("export", tmp_path / "docs", "-f", config).exit_code == 0
    assert len(list((tmp_path / "docs").rglob("tokens.json"))) == 4


def test_an_export_of_the_first_release_by_another_project_is_kept(tmp_path):
    for name in ("two", "one"):
        models = {f"specs/{name}.json": {"<|a|>": 1}}
        config = project(tmp_path / name, models, {"prefix": name}) / "mkdocs.yml"
        result = run("export", tmp_path / "docs", "-f", config)
        as_first_release(tmp_path / "docs" / name / ".tokdocs-export.json")
    assert len(list((tmp_path / "docs").rglob("tokens.json"))) == 2
    assert "two: it is an export of other models" in result.stderr


def test_exports_at_the_same_time_all_finish(tmp_path):
    export(project(tmp_path / "clean", MODELS))
    folder, line = project(tmp_path / "raced", MODELS), [sys.executable, "-m", "tokdocs"]
    runs = [subprocess.Popen([*line, "export", "docs"], cwd=folder) for _ in range(4)]
    assert [process.wait() for process in runs] == [0] * 4
    assert contents(folder / "docs") == contents(tmp_path / "clean/docs")


def test_a_front_page_is_written_until_the_author_has_one(tmp_path):
    (project(tmp_path, MODELS) / "docs/index.md").unlink()
    export(tmp_path)
    assert "models/a/" in (tmp_path / "docs/index.md").read_text()
    write_files(tmp_path, {"docs/index.md": "# Mine"})
    assert page(build(tmp_path), "").h1.get_text() == "Mine"
    assert export(tmp_path).exit_code == 0
    assert (tmp_path / "docs/index.md").read_text() == "# Mine"


ZENSICAL = """
[project]
site_name = "Test"
extra_css = ["own.css"]
watch = ["docs"]
[project.theme]
font = false
[project.markdown_extensions]
tokdocs = {}
[project.plugins.tokdocs]
specs_dir = "models"
prefix = "ref"
families = false
"""
GUIDE = "# Guide\n\n[`<s>`](token:acme-7b)\n\n[x](tokens:acme-7b/sequence)\n\n[x](find:)\n"


def test_a_zensical_project(tmp_path, monkeypatch):
    pytest.importorskip("zensical")
    files = {"zensical.toml": ZENSICAL, "models/acme-7b.json": {"<s>": 111}, "docs/own.css": ""}
    files["models/acme-7b.yml"] = "title: Chat\ndescription: Ours."
    pages = {"docs/index.md": "", "docs/deep/guide.md": "deep/guide", "docs/ref/own.md": "ref/own"}
    monkeypatch.chdir(write_files(tmp_path, files | dict.fromkeys(pages, GUIDE)))
    site = tmp_path / "site"
    for number in (111, 222):  # the second time, Zensical has a cache
        write_files(tmp_path, {"models/acme-7b.json": {"<s>": number}})
        assert "warning" not in run("export", "docs").stderr
        os.utime("docs/ref/.tokdocs-references.json", (number, number))  # it counts whole seconds
        assert command(tmp_path, "zensical", "build", "--strict").returncode == 0
        for source, path in pages.items():
            assert (tmp_path / source).read_text() == GUIDE
            soup = page(site, path)
            assert str(number) in soup.select_one(".td tbody").get_text()
            link = urljoin(f"/{path}/".replace("//", "/"), soup.select_one("article p a")["href"])
            assert link == f"/ref/models/acme-7b/control/#{anchor('<s>')}"
    assert broken_links(site) == []
    for path in ("", "ref/models/acme-7b"):
        sheets = [link["href"] for link in page(site, path).select("link[rel=stylesheet]")]
        assert [Path(sheet).name for sheet in sheets[-2:]] == ["tokdocs.css", "own.css"]
    index = json.loads((site / "search.json").read_text())["items"]
    found = [item for item in index if item["location"].startswith("ref/models/acme-7b/")]
    assert [item["text"] for item in found] == ["<p>Ours. (acme-7b)</p>"]


def test_an_exported_page_does_not_search_the_docs_folder_again(tmp_path):
    """With thousands of pages, that would take quadratic time."""
    export(project(tmp_path, MODELS))
    converter = Markdown(extensions=["tokdocs"])
    context = Preprocessor()  # as Zensical's, which names the page
    context.run, context.page = list, SimpleNamespace(path="models/index.md", url="models/")
    context.config = {"root_dir": tmp_path, "docs_dir": "docs"}
    converter.preprocessors.register(context, "rendering_context", 0)
    with patch.object(Path, "rglob", side_effect=AssertionError):
        assert "td-table" in converter.convert(
            (tmp_path / "docs/models/index.md").read_text("utf-8")
        )


def test_an_export_warns_of_a_mistake_and_of_what_the_config_lacks(tmp_path):
    told = export(project(tmp_path, MODELS | {"docs/index.md": "[`<z>`](token:a)"})).stderr
    assert "index.md: [<z>](token:a): in these files, a has no token" in told
    assert "`tokdocs` to `markdown_extensions` and `docs` to `watch`" in told


def test_a_broken_reference_fails_a_strict_export_and_a_strict_zensical(tmp_path, monkeypatch):
    pytest.importorskip("zensical")
    files = {"zensical.toml": ZENSICAL, "models/a.json": {"<s>": 1}, "docs/own.css": ""}
    monkeypatch.chdir(write_files(tmp_path, files))
    for token, status in (("<s>", 0), ("<z>", 1)):
        write_files(tmp_path, {"docs/index.md": f"[`{token}`](token:a)"})
        assert run("export", "docs").exit_code == 0
        assert run("export", "docs", "--strict").exit_code == status
        assert command(tmp_path, "zensical", "build", "--strict").returncode == status


def test_a_broken_zensical_config(tmp_path):
    write_files(tmp_path, {"zensical.toml": "[project]\nsite_name = x\n"})
    told = refusal("export", tmp_path / "docs", "-f", tmp_path / "zensical.toml")
    assert "zensical.toml:2: not valid TOML" in told
