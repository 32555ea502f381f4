"""A model's own pages."""

import json
import re

import jsonschema
import pytest
from bs4 import BeautifulSoup
from hypothesis import example, given
from hypothesis import strategies as st

from tests.site.building import broken_links, build, cells, page, project, row_of, token_text
from tests.support import AWKWARD, CORPUS, ROOT, decoder, needs_shared, numbered, run, write_files
from tokdocs.base.errors import InputError
from tokdocs.base.yaml_files import schema
from tokdocs.project.settings import Settings
from tokdocs.site import Builder
from tokdocs.site.markup import anchor
from tokdocs.site.prompts import drawn
from tokdocs.site.render import Renderer

CHATML = "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"


def listed_tokens(soup):
    return [token_text(code) for code in soup.select("tr[id] > th code, li[id] code")]


def test_every_link_leads_somewhere(specs_site):
    assert broken_links(specs_site) == []


def test_no_page_shows_its_own_markup(specs_site):
    for file in specs_site.rglob("index.html"):
        for body in page(file.parent, "").select(".td"):
            texts = (text for text in body.strings if not text.find_parent(["code", "pre"]))
            assert not re.search(r"</?(code|span|a)\b|&#?\w+;|`", "".join(texts)), file


def test_index_counts(specs_site):
    counts = row_of(page(specs_site, "models"), "Turkish chat turkish-chat")
    assert counts[1:] == ["836", "26", "2", "4", "512", "96", "196", "1 error"]


@pytest.mark.parametrize("name", ["vision-ocr", "speech-agent", "turkish-chat"])
def test_each_token_is_on_exactly_one_page_and_in_the_json(specs_site, name):
    folder = specs_site / "models" / name
    data = json.loads((folder / "tokens.json").read_bytes())
    jsonschema.validate(data, schema("tokens"))
    assert data == json.loads(run("show", ROOT / "specs" / name, "--format", "json").stdout)
    on_pages = [
        (path.name, text)
        for path in folder.iterdir()
        if path.is_dir()
        for text in listed_tokens(page(folder, path.name))
    ]
    assert sorted(on_pages) == sorted((t["category"], t["text"]) for t in data["tokens"])


def test_rows(specs_site):
    control = page(specs_site, "models/vision-ocr/control")
    texts = listed_tokens(control)
    assert texts[texts.index("<|user|>") + 1] == "<|endofuser|>"
    row = control.find(id=anchor("<|im_end>"))
    assert cells(row)[1] == "151659"
    assert "warning: near-duplicate" in row.get_text()
    assert row.select_one("summary").get_text() == "inferred"
    emoji = page(specs_site, "models/turkish-chat/emoji").find(id=anchor("🔥"))
    assert "U+1F525 FIRE" in emoji.get_text()
    reserved = page(specs_site, "models/turkish-chat/reserved")
    assert len(reserved.select("tbody tr")) == 1
    assert len(reserved.select("details li")) == 512
    assert "untrained" in reserved.get_text()


def overridden(folder, templates):
    """The pages of a model with a pair and a series, built with these templates."""
    config = {
        "added_tokens_decoder": decoder(["<think>", "</think>", *(f"<x{n}>" for n in range(4))]),
        "eos_token": "</think>",
    }
    files = {f"own/{name}": text for name, text in templates.items()}
    files["specs/m/tokenizer_config.json"] = config
    return build(project(folder, files, {"templates_dir": "own"})) / "models/m"


def test_the_small_print_and_a_series_list_can_be_overridden(tmp_path):
    rows = """{% extends "base/partials/tokens.html" %}
        {% block small_print %}{{ super() }}<em>{{ text|length }} long</em>{% endblock %}
        {% block series %}<em>{{ series.members|length }} in all</em>{% endblock %}"""
    small_print = """{% extends "base/partials/small_print.html" %}
        {% block reason %}<em>{{ meaning.category }}</em>{% endblock %}"""
    templates = {"partials/tokens.html": rows, "partials/small_print.html": small_print}
    folder = overridden(tmp_path, templates)
    closer = page(folder, "control").find(id=anchor("</think>")).select_one(".td-tags")
    assert [part.get_text() for part in closer.select("em")] == ["control", "8 long"]
    assert closer.select_one(".td-role").get_text() == "eos"
    assert not closer.select("details")
    pages = [page(folder, path.name) for path in folder.iterdir() if path.is_dir()]
    assert any("4 in all" in soup.get_text() for soup in pages)
    assert not any(soup.select(".td-members") for soup in pages)


def test_one_link_macro_can_be_replaced(tmp_path):
    macro = "{% macro token_link(root, view, text) %}<u>{{ text }}</u>{% endmacro %}"
    folder = overridden(tmp_path, {"partials/links.html": macro})
    assert page(folder, "").select_one(".td-grid u").get_text() == "</think>"
    assert row_of(page(folder, "../../compare/control"), "Start of reasoning")[1] == "<think> 1000"


def test_a_mistake_in_the_link_macros_names_its_line(tmp_path):
    write_files(tmp_path, {"partials/links.html": "\n{% macro %}"})
    with pytest.raises(InputError, match=r"links\.html:2"):
        Renderer(tmp_path, directory_urls=True).page("layout.html", "", "Title")


def test_only_the_built_in_templates_lose_their_indentation(tmp_path):
    layout = '{% extends "base/layout.html" %}{% block footer %}<pre>a\n  b</pre>{% endblock %}'
    write_files(tmp_path, {"layout.html": layout})
    html = Renderer(tmp_path, directory_urls=True).page("layout.html", "", "Title").html
    assert [line for line in html.splitlines() if line.startswith(" ")] == ["  b</pre></td-page>"]


@pytest.mark.parametrize(
    ("text", "signs"),
    [
        ("a\ufe0fb\u200b", ["U+FE0F", "U+200B"]),
        ("a \u2764\ufe0f \U0001f469\u200d\U0001f680 1\ufe0f\u20e3", []),
        ("a \U0001f3f4\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f", []),
        ("a\U000e0067", ["U+E0067"]),
    ],
    ids=["hidden", "emoji", "a region's flag", "a tag alone"],
)
def test_a_prompt_draws_what_is_invisible_but_not_the_parts_of_an_emoji(text, signs):
    body = BeautifulSoup(drawn(text), "html5lib").body
    assert (body.text, [span["data-sign"] for span in body("span")]) == (text, signs)


def test_anchors_are_stable():
    assert anchor("<|im_start|>") == "im_start-ab528dab"
    assert anchor("<think>") != anchor("</think>")


def test_two_builds_are_equal_and_hold_no_local_path(specs_site, tmp_path):
    again = build(project(tmp_path, {}, {"specs_dir": str(ROOT / "specs")}))
    for file in filter(lambda path: path.is_file(), specs_site.rglob("*")):
        content = file.read_bytes()
        assert str(ROOT).encode() not in content
        if not file.name.startswith("sitemap"):
            assert content == (again / file.relative_to(specs_site)).read_bytes(), file


@pytest.fixture(scope="module")
def builder():
    return Builder()


@given(
    st.lists(st.text(st.characters()) | st.sampled_from(AWKWARD), min_size=1, unique=True),
    st.just(False),
)
@example(AWKWARD, True)
@example([f"<b x='{n}'>\n" for n in range(4)], True)
def test_any_text_survives_exactly_and_never_becomes_markup(builder, tmp_path, texts, families):
    texts = list(json.loads(json.dumps(numbered(texts))))  # JSON joins two halves of a pair
    config = {"added_tokens_decoder": decoder(texts), "pad_token": texts[0]}
    write_files(tmp_path, {"specs/m/tokenizer_config.json": config})
    site = builder.build(Settings(tmp_path, tmp_path / "specs", families=families))
    tokens = json.loads(site.files["models/m/tokens.json"])["tokens"]
    assert [token["text"] for token in tokens] == texts
    found = []
    for own in site.pages:
        if own.path.startswith(("models/", "compare/")) or own.path in ("checks/", "glossary/"):
            soup = BeautifulSoup(own.html.encode(), "html5lib", from_encoding="utf-8")
            assert not soup.select("img, script, [onerror], [x], code :not(.td-ws, wbr)")
            found += listed_tokens(soup)
    assert sorted(found) == sorted(texts)


def test_titles_and_names_stay_text(tmp_path):
    title = "</title><img src=x> {{ 7 * 7 }}"
    files = {
        "specs/a #1 <b>/added_tokens.json": {"<s>": 1},
        "specs/a #1 <b>/tokdocs.yml": {"title": title, "description": title},
    }
    site = build(project(tmp_path, files))
    soup = page(site, "models/a -1 -b-")
    assert soup.h1.get_text() == title
    assert soup.title.get_text().startswith(title)
    assert not soup.select("img[src=x]")
    assert broken_links(site) == []


def test_a_title_hides_no_character_on_any_page(tmp_path):
    files = {"specs/m.json": {"<s>": 1, "<S>": 1}, "specs/m.yml": {"title": "a\u202eb"}}
    site = build(project(tmp_path, files))
    for path in ("models", "checks", "compare"):
        assert "\u202e" not in page(site, path).select_one(".td").text


def test_overview_chat_and_reserved_pages(tmp_path):
    texts = ["<|im_start|>", "<|im_end|>", "<|zorblax|>", *(f"<|unused_{n}|>" for n in range(4))]
    config = {
        "added_tokens_decoder": decoder(texts),
        "eos_token": "<|im_end|>",
        "pad_token": "<|unused_1|>",
        "chat_template": CHATML,
        "hf_token": "hf_secret",
    }
    files = {
        "specs/m/tokenizer_config.json": config,
        "specs/m/special_tokens_map.json": {"eos_token": "<|zorblax|>"},
        "specs/m/generation_config.json": {"eos_token_id": [1001, 5]},
        "specs/m/tokdocs.yml": {"ignore": {"role-conflict": "The map is for old loaders."}},
        "specs/ignoring/tokenizer_config.json": {"eos_token": "</s>"},
        "specs/ignoring/special_tokens_map.json": {"eos_token": "<|endoftext|>"},
        "specs/ignoring/tokdocs.yml": {"ignore": {"role-conflict": "It is known."}},
        "specs/endless/tokenizer_config.json": {"chat_template": "{{ 'x' * 10**10 }}"},
    }
    site = build(project(tmp_path, files))
    overview = page(site, "models/m")
    assert row_of(overview, "eos")[1:] == ["<|im_end|> 1001", "<|zorblax|> 1002 overridden", ""]
    assert row_of(overview, "stop IDs")[3] == "<|im_end|> 1001 no known token 5"
    assert "The map is for old loaders." in overview.get_text()
    ignoring = page(site, "models/ignoring").find(id="findings").find_next("p")
    assert ignoring.text == "The checks found only what the author ignores."
    assert "Add tokenizer.json" in overview.get_text()
    prompt = page(site, "models/m/chat").select_one(".td-prompt")
    assert prompt.get_text().startswith(
        "<|im_start|>system\nYou are a helpful assistant.<|im_end|>\n"
    )
    assert prompt.a["href"].endswith(f"models/m/control/#{anchor('<|im_start|>')}")
    assert "cannot be shown" in page(site, "models/endless/chat").get_text()
    hint = page(site, "models/m/reserved").select_one(".td-hint").get_text()
    assert "refers to <|unused_1|>. No template" in " ".join(hint.split())
    assert '"<|zorblax|>":\n    category: other' in page(site, "models/m/other").pre.get_text()
    assert not any(b"hf_secret" in f.read_bytes() for f in site.rglob("*") if f.is_file())
    assert broken_links(site) == []


def test_long_categories_are_split_and_lose_nothing(tmp_path):
    texts = [f"<loc_{n}>" for n in range(2500)] + [f"<|audio_{n}|>" for n in range(1200)]
    texts += ["<image>", *("word" + "".join(chr(97 + int(d)) for d in str(n)) for n in range(1300))]
    site = build(project(tmp_path, {"specs/m/added_tokens.json": numbered(texts)}))
    folder = site / "models/m"
    pages = [listed_tokens(page(folder, p.parent)) for p in folder.glob("*/**/index.html")]
    assert max(map(len, pages)) <= 1100
    assert sorted(text for found in pages for text in found) == sorted(texts)
    assert "<image>" in listed_tokens(page(folder, "modality"))
    assert broken_links(site) == []


@needs_shared
def test_the_whole_corpus_builds(tmp_path):
    options = {"sources": [str(CORPUS), str(ROOT / "specs")]}
    site = build(project(tmp_path, {}, options))
    assert len(list(site.glob("models/*/tokens.json"))) == 48
    assert max(p.read_text("utf-8").count("<tr") for p in site.rglob("index.html")) <= 1200
    (related,) = (a for a in page(site, "models/qwen3").select("a") if "related" in a.get_text())
    meanings = row_of(page(site / "models/qwen3", related["href"]), "151655")[1]
    assert "<|endofexecution|> Vision OCR" in meanings
    assert "<|image_pad|>" in meanings
    assert "no special tokens" in page(site, "models/llama-4").get_text()


def test_series_that_differ_only_in_their_wrappers_get_their_own_headings(tmp_path):
    texts = [pattern.format(n) for pattern in ("<|unused_{}|>", "<unused_{}>") for n in range(3)]
    soup = page(build(project(tmp_path, {"specs/m.json": numbered(texts)})), "models/m/reserved")
    assert len({heading["id"] for heading in soup.select(".td h2")}) == 2
