"""`mkdocs serve` and `tokdocs serve`, as real processes on loopback."""

import shutil

import pytest

from tests.site.building import project
from tests.site.server import serving
from tests.support import SPECS, commit_all, git, run, write_files
from tokdocs.project.settings import Settings
from tokdocs.site import Builder

SPEC, BANNER = "specs/m/added_tokens.json", "last good pages"
LENIENT = ("mkdocs", "serve", "-a", "127.0.0.1:{port}")
SERVE = (*LENIENT, "--strict")


@pytest.mark.parametrize("line", [LENIENT, SERVE], ids=["lenient", "strict"])
def test_reloads_keeps_the_last_good_site_and_recovers(tmp_path, capfd, line):
    template, error = "t/layout.html", "the JSON is cut off"
    layout = '{% extends "base/layout.html" %}{% block footer %}WORD{% endblock %}'
    project(tmp_path, {SPEC: {"<bos>": 111}, template: layout}, {"templates_dir": "t"})
    with serving(tmp_path, *line) as wait_for:
        wait_for("models/m/control/", ">111<")
        # MkDocs would log an error only the first time.
        for old, new in [(111, 333), (333, 222)] if line == SERVE else [(111, 222)]:
            capfd.readouterr()
            write_files(tmp_path, {SPEC: '{"<bos>": '})
            page = wait_for("models/m/control/", BANNER)
            assert f">{old}<" in page and page.count(error) == 1 and "Aborted" not in page
            terminal = capfd.readouterr().err
            assert error in terminal and "Aborted" not in terminal
            write_files(tmp_path, {SPEC: {"<bos>": new}})
            assert BANNER not in wait_for("models/m/control/", f">{new}<")
        write_files(tmp_path, {template: layout.replace("WORD", "{{ oops }}")})
        assert ">222<" in wait_for("models/m/control/", "is undefined")
        write_files(tmp_path, {template: layout.replace("WORD", "MENDED")})
        wait_for("models/m/control/", "MENDED")


@pytest.mark.parametrize(
    ("options", "folders"), [({}, ["specs", "docs"]), ({"sources": ["specs/m"]}, ["specs/m"])]
)
def test_a_folder_that_is_removed_and_made_again_is_still_watched(tmp_path, options, folders):
    project(tmp_path, {SPEC: {"<bos>": (number := 111)}}, options)
    with serving(tmp_path, *SERVE) as wait_for:
        wait_for("models/m/control/", ">111<")
        for gone in folders:
            shutil.rmtree(tmp_path / gone)
            assert f">{number}<" in wait_for("models/m/control/", BANNER)
            for _ in range(2):
                number += 111
                write_files(tmp_path, {SPEC: {"<bos>": number}, "docs/index.md": f"Page {number}"})
                wait_for("models/m/control/", f">{number}<", without=BANNER)
        write_files(tmp_path, {"docs/index.md": "Only the page"})
        wait_for("", "Only the page")


def test_any_mistake_is_a_banner_and_mending_it_recovers(tmp_path):
    options = {"templates_dir": "t"}
    embed = {"docs/index.md": "[x](tokens:m/control)", "t/.keep": ""}
    config = (
        project(tmp_path, {SPEC: {"<bos>": 111}, **embed}, options) / "mkdocs.yml"
    ).read_text()

    def named(option):
        return {"mkdocs.yml": config.replace("templates_dir: t", option)}

    # The mistake, what the banner says, and what mends it. None removes the mistake's file.
    steps = [
        ({"docs/glossary.md": "# Mine"}, "both make glossary", None),
        ({"t/embed.html": "{{ oops }}"}, "embed.html:1", None),
        ({"t/failure.html": "{% if %}", "specs/x.yml": "a: b"}, "unknown key", None),
        ({"docs/a.md": "[`<eos>`](token:m)"}, "has no token", None),
        ({"mkdocs.yml": "a: ["}, "parsing the configuration", {"mkdocs.yml": config}),
        (named("lexicon: new.yml"), "new.yml: cannot be read", {"new.yml": "fillers: [x]"}),
        (named("templates_dir: u"), "is not a folder", {"u/.keep": ""}),
        ({"mkdocs.yml": f"INHERIT: base.yml\n{config}"}, "base.yml", {"base.yml": "copyright: x"}),
        ({"mkdocs.yml": f"hooks: [hook.py]\n{config}"}, "hook.py", {"hook.py": ""}),
        ({"specs/p.yml": "path: ../out/p"}, "does not exist", {"out/p/added_tokens.json": "{"}),
    ]
    with serving(tmp_path, *SERVE) as wait_for:
        wait_for("models/m/control/", ">111<")
        for mistake, said, mending in steps:
            write_files(tmp_path, mistake)
            assert ">111<" in wait_for("models/m/control/", said)
            for name in () if mending else mistake:
                (tmp_path / name).unlink()
            write_files(tmp_path, mending or {})
            wait_for("models/m/control/", ">111<", without=said)
        wait_for("models/m/control/", "the JSON is cut off")
        write_files(tmp_path, {"out/p/added_tokens.json": {"<eos>": 5}})
        wait_for("models/p/control/", ">5<", without=BANNER)


def test_a_new_subfolder_of_a_model_repository_appears(tmp_path):
    project(tmp_path, {"added_tokens.json": {"<bos>": 1}}, {"specs_dir": "."})
    with serving(tmp_path, *SERVE) as wait_for:
        wait_for("models/", "1 model")
        write_files(tmp_path, {"runs/last/added_tokens.json": {"<bos>": 2}})
        wait_for("models/", "2 models")


def test_the_changes_follow_a_base_that_is_missing_then_made_then_moved(tmp_path, own_git):
    commit_all(project(tmp_path, {SPEC: {"<bos>": 111}}))
    write_files(tmp_path, {SPEC: {"<bos>": 222}})
    with serving(tmp_path, *SERVE) as wait_for:
        wait_for("models/m/control/", ">222<")
        wait_for("models/gone/", "livereload(", status=404)  # a missing page reloads too
        project(tmp_path, {}, {"base_ref": "v1"})
        wait_for("models/m/control/", "unknown git revision")
        git(tmp_path, "switch", "--create", "v1")
        wait_for("changes/", "1 breaking change", without=BANNER)
        git(tmp_path, "commit", "--all", "--message", "Move the base")
        wait_for("changes/", "No changes.")


def test_a_new_model_in_a_linked_folder_appears(tmp_path):
    write_files(tmp_path, {"all/one/added_tokens.json": {"<bos>": 1}})
    folder = project(tmp_path / "home", {SPEC: {"<bos>": 1}})
    (folder / "specs/all").symlink_to(tmp_path / "all")
    with serving(folder, *SERVE) as wait_for:
        wait_for("models/", "2 models")
        write_files(tmp_path, {"all/two/added_tokens.json": {"<bos>": 2}})
        wait_for("models/", "3 models")


def test_serve_needs_no_project(tmp_path):
    sources = SPECS / "vision-ocr", SPECS / "turkish-chat/special_tokens_map.json"
    with serving(tmp_path, "tokdocs", "serve", *sources, "--port", "{port}") as wait_for:
        assert "special_tokens_map" in wait_for("", "Vision OCR")
    assert list(tmp_path.iterdir()) == []


def test_serve_refuses_bad_input(tmp_path):
    assert run("serve", tmp_path / "nothing").exit_code == 2


def test_a_rebuild_equals_a_cold_build(tmp_path):
    settings, builder = Settings(tmp_path, tmp_path / "specs"), Builder()
    for files in (
        {"specs/a.json": {"<s>": 1000}, "specs/b.json": {"<s>": 7}},
        {"specs/a.json": {"<s>": 1001}},
        {"specs/b.yml": "parent: a"},
        {"specs/a.yml": "title: Renamed"},
        {"specs/c.json": {"<s>": 1001}},
    ):
        write_files(tmp_path, files)
        warm, cold = builder.build(settings), Builder().build(settings)
        assert [page.html for page in warm.pages] == [page.html for page in cold.pages]
        assert warm.files == cold.files
