"""Jinja's shortcuts, and the precompiled files, never change a page."""

import py_compile
import shutil
from pathlib import Path

import jinja2
import markupsafe
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.site.building import build, page, project
from tests.support import SPECS, contents
from tokdocs import precompiled
from tokdocs.meaning.built_in import built_in_documents
from tokdocs.site import engine

SOURCE = b"{{ value }}"


def rendered(source, value):
    environment = engine.environment({"t": (Path("t"), source)})
    return environment.get_template("t").render(value=value)


@given(st.text("<>&'\"aé") | st.integers() | st.booleans() | st.none() | st.lists(st.text("<a")))
@example(markupsafe.Markup("<b>"))
def test_output_is_escaped_as_jinja_escapes_it(value):
    assert rendered(SOURCE, value) == markupsafe.escape(value)


def test_a_site_is_the_same_with_nothing_precompiled(tmp_path, monkeypatch):
    shutil.copytree(SPECS, tmp_path / "specs")
    first = contents(build(project(tmp_path, {})))
    monkeypatch.setattr(precompiled, "PACKAGE", "absent")
    assert contents(build(tmp_path)) == first
    assert built_in_documents.__wrapped__() == built_in_documents()


@pytest.fixture
def module(tmp_path, monkeypatch):
    """The precompiled file of SOURCE. It writes a mark, which shows when it is used."""
    monkeypatch.setattr(precompiled, "PACKAGE", "prepared")
    (tmp_path / "prepared").mkdir()
    (tmp_path / "prepared/__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    file = tmp_path / f"prepared/{precompiled.template_module(SOURCE, jinja2.__version__)}.py"
    code = jinja2.Environment().compile("precompiled", raw=True)
    file.write_bytes(precompiled.sealed(code.encode()))
    return file


def test_a_precompiled_template_serves_only_its_own_source_and_jinja(module, monkeypatch):
    assert rendered(SOURCE, "fresh") == "precompiled"
    assert rendered(SOURCE + b"!", "fresh") == "fresh!"
    monkeypatch.setattr(jinja2, "__version__", "99")
    assert rendered(SOURCE, "fresh") == "fresh"


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-60], lambda data: data.replace(b"pre", b"x")]
)
def test_a_damaged_module_is_passed_over(module, damage):
    module.write_bytes(damage(module.read_bytes()))
    assert rendered(SOURCE, "fresh") == "fresh"


def test_damaged_bytecode_is_passed_over(module):
    timed = py_compile.PycInvalidationMode.TIMESTAMP
    bytecode = Path(py_compile.compile(module, invalidation_mode=timed))
    bytecode.write_bytes(bytecode.read_bytes()[:100])
    assert rendered(SOURCE, "fresh") == "fresh"


def test_a_macro_follows_its_callers_autoescape():
    source = (
        "{% macro m() %}<b>{% endmacro %}{% autoescape false %}{{ '<i>' + m() }}{% endautoescape %}"
    )
    assert rendered(source.encode(), None) == "<i><b>"


def test_an_override_of_the_heading_reaches_the_tools(tmp_path):
    layout = '{% extends "base/layout.html" %}{% block heading %}<h1>Mine</h1>{% endblock %}'
    files = {"own/layout.html": layout, "specs/m/added_tokens.json": {"<|a|>": 7}}
    site = build(project(tmp_path, files, {"templates_dir": "own"}))
    assert {page(site, path).h1.get_text() for path in ("find", "glossary", "compare/pick")} == {
        "Mine"
    }
