"""Other builders, themes and plugins."""

import pytest

from tests.hosting.programs import succeed_in
from tests.site.building import broken_links, command, page, project, token_text
from tests.support import AWKWARD, decoder

TEMPLATE = "{% for m in messages %}{{ m.content }}\t<|end|>\n\n\n{% endfor %}"
CONFIG = {"added_tokens_decoder": decoder([*AWKWARD, "<|end|>"]), "chat_template": TEMPLATE}
FILES = {"specs/m/tokenizer_config.json": CONFIG, "specs/m/tokdocs.yml": {"title": "{{ 6 * 7 }}"}}


def succeed(folder, *line):
    result = command(folder, *line)
    assert result.returncode == 0, result.stdout + result.stderr


def assert_whole(site):
    folder = site / "models/m"
    pages = [page(folder, path.name) for path in folder.iterdir() if path.is_dir()]
    found = [token_text(code) for soup in pages for code in soup.select("tr[id] > th > code")]
    assert sorted(found) == sorted([*AWKWARD, "<|end|>"])
    assert not any(soup.select("[onerror]") for soup in pages)
    assert "Paris.\t<|end|>\n\n\nAnd" in page(folder, "chat").select_one(".td-prompt").get_text()
    assert page(folder, "").select_one(".td h1").get_text() == "{{ 6 * 7 }}"


def test_the_stock_theme(tmp_path):
    project(tmp_path, FILES, theme={"name": "mkdocs", "highlightjs": False})
    succeed_in(tmp_path, "mkdocs", "build", "--strict")
    assert_whole(tmp_path / "site")
    assert broken_links(tmp_path / "site") == []


def test_properdocs(tmp_path):
    pytest.importorskip("properdocs")
    succeed(project(tmp_path, FILES), "properdocs", "build", "--strict", "-f", "mkdocs.yml")
    assert_whole(tmp_path / "site")
    assert broken_links(tmp_path / "site") == []


@pytest.mark.parametrize("directory_urls", [True, False])
def test_zensical(tmp_path, directory_urls):
    pytest.importorskip("zensical")
    project(tmp_path, FILES, use_directory_urls=directory_urls)
    succeed_in(tmp_path, "tokdocs", "export", "docs")
    succeed(tmp_path, "zensical", "build", "--strict")
    assert_whole(tmp_path / "site")
    assert broken_links(tmp_path / "site") == []


@pytest.mark.parametrize("first", [True, False])
def test_beside_other_plugins(tmp_path, first):
    for module in ("mkdocs_macros", "mkdocs_minify_plugin", "mkdocstrings"):
        pytest.importorskip(module)
    others = ["search", "macros", "offline", "mkdocstrings", {"minify": {"minify_html": True}}]
    own = "# {{ 6 * 7 }}\n\n::: tokdocs.api.load\n\n[`<|end|>`](token:m)\n\n[x](tokens:m/other)"
    ours = {"tokdocs": {"families": False}}
    plugins = [ours, *others] if first else [*others, ours]
    project(tmp_path, FILES | {"docs/index.md": own}, plugins=plugins)
    succeed(tmp_path, "mkdocs", "build", "--strict")
    assert_whole(tmp_path / "site")
    home = page(tmp_path / "site", "")
    assert home.h1.get_text() == "42"
    assert home.find(id="tokdocs.api.load")
    assert home.select_one('a[href^="models/m/control/index.html#"]')
