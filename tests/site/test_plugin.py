"""The plugin in other people's sites."""

from urllib.parse import urlsplit

import pytest
from mkdocs.exceptions import Abort

from tests.site.building import MATERIAL, broken_links, build, command, page, project, row_of
from tests.support import numbered
from tokdocs.site.markup import anchor

MODEL = {"specs/m/added_tokens.json": numbered(["<|im_start|>", "<|im_end|>", " x"])}


def nav_titles(site):
    return [a.get_text().strip() for a in page(site, "").select(".md-nav--primary a.md-nav__link")]


def failure(folder, caplog):
    with pytest.raises(Abort):
        build(folder)
    return caplog.text


@pytest.mark.parametrize("nav", [None, [{"Start": "index.md"}]])
def test_links_follow_the_users_pages_and_docs_stay_untouched(tmp_path, nav):
    titles = nav_titles(build(project(tmp_path, MODEL, nav=nav)))
    assert titles[1:] == ["m", "Compare", "Playground", "Look up", "Checks"]
    assert [path.name for path in (tmp_path / "docs").rglob("*")] == ["index.md"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = project(tmp_path_factory.mktemp("plain"), MODEL, {"compare": {"Mine": ["m"]}})
    return build(folder).resolve()


def test_an_unlisted_page_marks_the_link_that_leads_to_it(site):
    links = {"models/m/control": "m", "compare/pick": "Compare", "glossary": "Look up"}
    for path, title in links.items():
        (active,) = page(site, path).select(".md-nav__item--active:not(.md-nav__item--nested)")
        assert active.get_text().strip() == title


def test_every_page_is_reached_by_links_from_the_front_page(site):
    reached, waiting = set(), [site]
    while waiting:
        reached.add(folder := waiting.pop())
        links = page(folder, "").select("a[href]")
        targets = {(folder / urlsplit(a["href"]).path).resolve() for a in links}
        waiting += (t for t in targets - reached if (t / "index.html").is_file())
    assert reached == {file.parent for file in site.rglob("index.html")}


@pytest.mark.parametrize(
    ("nav", "hidden"), [(None, True), ([{"Tokens": ["models/index.md", "find/index.md"]}], False)]
)
def test_under_tabs_a_sidebar_with_nothing_to_list_is_hidden(tmp_path, nav, hidden):
    theme = MATERIAL | {"features": ["navigation.tabs"]}
    soup = page(build(project(tmp_path, MODEL, nav=nav, theme=theme)), "find")
    assert soup.select_one(".md-sidebar--primary").has_attr("hidden") == hidden


def test_a_nav_that_names_a_generated_page_is_left_alone(tmp_path):
    nav = ["index.md", {"Tokens": "models/index.md"}]
    assert nav_titles(build(project(tmp_path, MODEL, nav=nav))) == ["Home", "Tokens"]


@pytest.mark.parametrize("directory_urls", [True, False])
def test_prefix_and_both_kinds_of_address(tmp_path, directory_urls):
    files = MODEL | {"docs/models.md": "# Mine\n\n[`<|im_end|>`](token:m)"}
    folder = project(tmp_path, files, {"prefix": "/ref/tokens"}, use_directory_urls=directory_urls)
    site = build(folder)
    link = page(site, "ref/tokens/models").select_one("tbody a")["href"]
    assert link == ("../models/m/" if directory_urls else "../models/m/index.html")
    own = (site / ("models/index.html" if directory_urls else "models.html")).read_text()
    assert f'href="{"../" * directory_urls}ref/tokens/models/m/control/' in own
    assert broken_links(site) == []


def test_a_site_with_no_front_page_gets_the_index(tmp_path):
    (project(tmp_path, MODEL | {"specs/n.json": {"<s>": 1}}) / "docs/index.md").unlink()
    assert page(build(tmp_path), "").h1.get_text() == "Models"


def test_a_clash_names_the_users_page(tmp_path, caplog):
    message = failure(project(tmp_path, MODEL | {"docs/compare.md": "# Mine"}), caplog)
    assert "compare.md and tokdocs both make compare/index.html" in message


def test_every_bad_file_is_listed_without_a_traceback(tmp_path):
    files = {
        "specs/a/added_tokens.json": '{\n"<a>": 1,\n}',
        "specs/b/added_tokens.json": {"<b>": None},
        "specs/c.json": {"<c>": 1},
        "specs/c.yml": "titel: C",
    }
    result = command(project(tmp_path, files), "mkdocs", "build")
    assert result.returncode == 1
    assert "specs/a/added_tokens.json:2: a trailing comma" in result.stderr
    assert "specs/b/added_tokens.json:2:" in result.stderr
    assert 'specs/c.yml:1: unknown key "titel". Did you mean "title"?' in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"specs/m/tokdocs.yml": "parent: n"}, {}, 'the parent "n" is not another model'),
        ({"specs/deep/M.json": {"<a>": 1}}, {}, "are both named"),
        ({}, {"compare": {"Set": ["mm"]}}, 'names no model "mm". Did you mean "m"?'),
        ({}, {"compare": {"A b": ["m"], "a-b": ["m"]}}, '"a-b" would both be at compare/sets/a-b/'),
        ({}, {"templates_dir": "nowhere"}, "nowhere is not a folder"),
        ({}, {"specs_dir": "nowhere"}, "the specs folder does not exist"),
        ({"t/index.html": "\n{% if %}"}, {"templates_dir": "t"}, "index.html:2: Expected"),
        ({"t/index.html": "{{ title|dictsort }}"}, {"templates_dir": "t"}, "index.html:1: 'str'"),
        ({"specs/m&.json": {"<a>": 1}, "specs/m#.json": {"<a>": 1}}, {}, "both be at models/m-/"),
        ({"t/index.html": "\n\n{{ nope }}"}, {"templates_dir": "t"}, "index.html:3: 'nope'"),
    ],
)
def test_mistakes(tmp_path, caplog, files, options, message):
    assert message in failure(project(tmp_path, MODEL | files, options), caplog)


def test_templates_are_overridden_by_file_and_by_block(tmp_path):
    files = MODEL | {
        "t/glossary.html": "<h1>Ours</h1>",
        "t/layout.html": '{% extends "base/layout.html" %}{% block footer %}FOOT{% endblock %}',
        "t/partials/tokens.html": '{% extends "base/partials/tokens.html" %}'
        "{% block description %}About {{ token.text }}{% endblock %}",
        "t/assets/extra.css": "a {}",
    }
    site = build(project(tmp_path, files, {"templates_dir": "t"}))
    assert page(site, "glossary").h1.get_text() == "Ours"
    text = page(site, "models/m/control").get_text()
    assert "About <|im_end|>" in text
    assert "FOOT" in text
    assert (site / "assets/tokdocs/extra.css").is_file()


def test_references_in_the_authors_pages(tmp_path):
    text = f"""
[`<|im_start|>`](token:m) and [a word](token:m/%20x)
and [plain](models/m/control/index.md#{anchor("<|im_end|>")})

| Token |
| --- |
| [`<\\|im_end\\|>`](token:m) |

[Its control tokens](tokens:m/control)

## [The fix](checks/id-gap/index.md#fix)

[Compared](compare:control?models=m)

    [`<nope>`](token:m)
"""
    soup = page(build(project(tmp_path, MODEL | {"docs/index.md": text})), "")
    links = [a["href"] for a in soup.select("article > p a, article > table a")]
    assert links == [
        f"models/m/{category}/#{anchor(token)}"
        for category, token in [
            ("control", "<|im_start|>"),
            ("other", " x"),
            ("control", "<|im_end|>"),
            ("control", "<|im_end|>"),
        ]
    ]
    assert row_of(soup, "<|im_start|> <|im_end|>")[1] == "1000 1001"
    assert row_of(soup, "End of turn")[1] == "<|im_end|> 1001"
    assert broken_links(tmp_path / "site") == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[`<|im_edn|>`](token:m)", 'm has no token "<|im_edn|>". Did you mean "<|im_end|>"?'),
        ("[x](checks/index.md#ignored)", "does not contain an anchor"),
        ('<a class="x" href="token:m">gone</a>', 'm has no token "gone"'),
        ("[x](tokens:m/emoji)", "m has no emoji tokens"),
        ("[x](compare:contrl)", 'Did you mean "control"?'),
        ("See [x](tokens:m/control).", "must be a paragraph of its own"),
    ],
)
def test_a_dead_reference_fails_a_strict_build(tmp_path, caplog, text, message):
    assert message in failure(project(tmp_path, MODEL | {"docs/index.md": text}), caplog)


def test_an_override_of_the_heading_reaches_the_tools(tmp_path):
    layout = '{% extends "base/layout.html" %}{% block heading %}<h1>Mine</h1>{% endblock %}'
    files = {"own/layout.html": layout, "specs/m/added_tokens.json": {"<|a|>": 7}}
    site = build(project(tmp_path, files, {"templates_dir": "own"}))
    assert {page(site, path).h1.get_text() for path in ("find", "glossary", "compare/pick")} == {
        "Mine"
    }


def test_the_host_is_left_as_it_was(tmp_path):
    hook = """
import gc
report = open("report.txt", "w")  # never closed

def on_page_context(context, *, config, **_):
    assert gc.isenabled() and gc.get_freeze_count() == frozen
    report.write(".")

def on_env(env, **_):
    assert env.optimized

frozen = gc.get_freeze_count()
"""
    result = command(project(tmp_path, MODEL | {"h.py": hook}, hooks=["h.py"]), "mkdocs", "build")
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "report.txt").read_text().startswith("...")
