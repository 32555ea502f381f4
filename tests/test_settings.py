"""The command line reads mkdocs.yml as MkDocs does."""

import pytest

from tests.site.building import build
from tests.support import refusal, run, write_files
from tokdocs.project.site_config import find_settings

MODELS = {f"{name}/{name}-model.json": {"<|a|>": 7} for name in ("specs", "one", "two")}


def config(folder, options, more=""):
    return (
        write_files(folder, {"mkdocs.yml": f"{more}plugins:\n- tokdocs: {options}"}) / "mkdocs.yml"
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("{sources: a/b}", "`sources`: Expected a list"),
        ("{lexicon: true}", "`lexicon`: Expected a list"),
        ("{compare: {set: a}}", "`compare`: Expected a list"),
        ("{prefix: ../up}", "`prefix`: Expected a plain path"),
        ("{base_ref: !ENV OCTAL}", "add ^0"),
        ("[a]", "must be a mapping"),
    ],
)
def test_wrong_options(tmp_path, monkeypatch, options, message):
    monkeypatch.setenv("OCTAL", "0123456")
    assert message in refusal("check", "--config-file", config(tmp_path, options))


def test_an_unknown_option_is_a_warning(tmp_path):
    result = run("check", "-f", config(write_files(tmp_path, MODELS), "{spec_dir: a}"))
    assert result.exit_code == 0
    assert 'no option "spec_dir". Did you mean "specs_dir"?' in result.stderr


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"mkdocs.yml": "INHERIT: mkdocs.yml"}, "inherits from itself"),
        ({"mkdocs.yml": "INHERIT: gone.yml"}, "does not exist"),
        (
            {"mkdocs.yml": "INHERIT: base.yml", "base.yml": "a: 1\nb: ["},
            "base.yml:2: not valid YAML",
        ),
        ({"mkdocs.yml": "INHERIT: base.yml", "base.yml": "[a]"}, "not an MkDocs configuration"),
        ({"mkdocs.yml": "7"}, "not an MkDocs configuration"),
        ({"mkdocs.yml": b"a: \xff"}, "not valid YAML"),
    ],
)
def test_a_broken_config(tmp_path, files, message):
    assert message in refusal("check", "-f", write_files(tmp_path, files) / "mkdocs.yml")


@pytest.mark.parametrize(
    ("own", "inherited", "expected"),
    [
        ("[tokdocs: {enabled: true, specs_dir: one}]", "[]", "one"),
        ("[tokdocs]", "[tokdocs: {specs_dir: one}]", "specs"),
        ("{tokdocs: {prefix: p}}", "{tokdocs: {specs_dir: one}}", "one"),
        ("[group: {enabled: true, plugins: [tokdocs: {specs_dir: one}]}]", "[]", "one"),
        (
            "[group: {plugins: [tokdocs: {specs_dir: one}]},"
            " group: {enabled: true, plugins: {tokdocs: {specs_dir: two}}}]",
            "[]",
            "two",
        ),
    ],
)
def test_check_reads_the_models_that_the_site_builds(tmp_path, own, inherited, expected):
    files = {
        "mkdocs.yml": f"INHERIT: base.yml\nplugins: {own}",
        "base.yml": f"site_name: A\ntheme: {{name: material, font: false}}\nplugins: {inherited}",
        "docs/index.md": "",
    }
    built = (build(write_files(tmp_path, MODELS | files))).rglob("tokens.json")
    assert [file.parent.name for file in built] == [f"{expected}-model"]
    assert run("check", "-f", tmp_path / "mkdocs.yml").stdout.startswith(f"{expected}-model:")


def test_other_plugins_tags_and_hooks_are_not_loaded(tmp_path, monkeypatch):
    monkeypatch.setenv("REF", "1234567")
    monkeypatch.setenv("URLS", "false")
    text = f"""
    use_directory_urls: !ENV [URLS, true]
    theme: absent
    hooks: [hook.py]
    x: [!!python/name:absent.b , !relative , !!python/object/apply:os.mkdir [{tmp_path}/ran]]
    plugins: [absent, tokdocs: {{enabled: false, base_ref: !ENV REF , prefix: ref}}]
    """
    write_files(tmp_path, {"mkdocs.yml": text, "hook.py": f"open('{tmp_path}/ran', 'w')"})
    settings = find_settings(tmp_path / "mkdocs.yml")
    assert (settings.base_ref, settings.prefix) == ("1234567", "ref/")
    assert not settings.directory_urls and not (tmp_path / "ran").exists()
