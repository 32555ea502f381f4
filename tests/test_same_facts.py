"""Each fact has one owner, so every page, file and command gives the same answer."""

import json
import re
from functools import cache

import pytest

import tokdocs
from tests.run.small_tokenizer import tokenizer_json
from tests.site.building import about, build, page, project, text_of, token_text
from tests.support import CORPUS, contents, decoder, needs_shared, run, write_files

TEMPLATE = "{% for m in messages %}{{ m.content }}<|end|>{% endfor %}"
MADE = {
    # As stock GPT-2, whose roles only its class knows.
    "class-roles": {
        "vocab.json": {"a": 0, "b": 1, "ab": 2, "<|endoftext|>": 3},
        "merges.txt": "#version: 0.2\na b\n",
        "config.json": {"model_type": "gpt2", "eos_token_id": 3},
    },
    "listed-stops": {
        "tokenizer_config.json": {
            "added_tokens_decoder": decoder(["<s>", "</s>", "<|end|>"], 5),
            "bos_token": "<s>",
            "eos_token": "</s>",
            "chat_template": TEMPLATE,
        },
        "generation_config.json": {"eos_token_id": [7, 6]},
    },
    "eos-alone": {
        "tokenizer.json": tokenizer_json(),
        "tokenizer_config.json": {"eos_token": "<s>"},
    },
}
REAL = ("llama-3-1", "bert-base-uncased", "qwen2-5", "gguf-phi-3", "gpt-oss", "t5-small")
NAMES = [*MADE, *(pytest.param(name, marks=needs_shared) for name in REAL)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    models = MADE | {name: contents(CORPUS / name) for name in REAL if CORPUS.is_dir()}
    files = {f"specs/{m}/{name}": data for m, own in models.items() for name, data in own.items()}
    folder = project(tmp_path_factory.mktemp("project"), files)
    build(folder)
    return folder


@cache
def surfaces(folder, name):
    """The model, its tokens.json, what `show` prints, and its entry in the scripts' catalogue."""
    source, site = folder / "specs" / name, folder / "site"
    published = json.loads((site / f"models/{name}/tokens.json").read_bytes())
    assert published == json.loads(run("show", source, "--format", "json").stdout)
    catalogue = json.loads((site / "assets/tokdocs/catalogue.json").read_bytes())
    entry = next(model for model in catalogue["models"] if model["name"] == name)
    return tokdocs.load(source), published, run("show", source).stdout, entry


def tokens_in(element):
    return {token_text(code) for code in element.select(".td-t")}


def answer(site, name, question):
    items = page(site, f"models/{name}").select("#answers > div")
    found = {text_of(item.dt): item.dd for item in items}
    return found.get(question) or found["Not known"]


def comparison_cell(site, name, column):
    table = page(site, "compare").select_one(".td-roles")
    headings = [text_of(heading) for heading in table.select("thead th")]
    return table.select(f'tr[data-row="{name}"] > *')[headings.index(column)]


def flagged(site, model, flag):
    """The tokens whose rows on the category pages have this flag."""
    pages = (page(site, f"models/{model.name}/{category}") for category in model.by_category)
    rows = ((soup, code) for soup in pages for code in soup.select("tr[id] > th code"))
    return {
        token_text(code)
        for soup, code in rows
        if flag in map(text_of, about(soup, token_text(code)).select(".td-role"))
    }


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    ("role", "question"), [("bos", "BOS and EOS"), ("eos", "BOS and EOS"), ("pad", "Padding")]
)
def test_roles(folder, name, role, question):
    model, published, table, entry = surfaces(folder, name)
    site, text = folder / "site", published["roles"].get(role)
    expected = {text} - {None}
    assert {token.text for token in model.tokens if role in token.roles} == expected
    assert {t["text"] for t in published["tokens"] if role in t["roles"]} == expected
    assert {model.tokens[int(at)].text for at, r in entry["roles"].items() if role in r} == expected
    assert flagged(site, model, role) == expected
    if role != "pad" or CORPUS.is_dir():  # else no model has the column
        assert tokens_in(comparison_cell(site, name, role)) == expected
    said = text_of(answer(site, name, question))
    if role == "pad":
        assert tokens_in(answer(site, name, question)) == expected
    else:
        assert (
            (f"{role.upper()} is {text} " in f"{said} ")
            == (f"{role.upper()} is" in said)
            == bool(text)
        )
    assert ("No file assigns roles" in table) == (not published["roles"])


def test_a_role_that_only_the_class_sets_is_known_and_says_so(folder):
    _, published, _, _ = surfaces(folder, "class-roles")
    assert published["roles"] == dict.fromkeys(("bos", "eos", "unk"), "<|endoftext|>")
    assert "default of GPT2Tokenizer" in text_of(
        comparison_cell(folder / "site", "class-roles", "bos")
    )


@pytest.mark.parametrize("name", NAMES)
def test_stop_tokens(folder, name):
    model, published, table, entry = surfaces(folder, name)
    site = folder / "site"
    expected = {token["text"] for token in published["tokens"] if token["stop"]}
    assert bool(expected) == (name != "bert-base-uncased")
    assert {
        t.text for t, mark in zip(model.tokens, entry["stops"], strict=True) if mark == "y"
    } == expected
    assert flagged(site, model, "stops generation") == expected
    assert tokens_in(comparison_cell(site, name, "Stop tokens")) == expected
    assert len(re.findall("(?:, |  )stop  ", table)) == len(expected)
    overview = answer(site, name, "Generation stops on")
    assert tokens_in(overview.select_one(".td-runtime") or overview) == expected


@pytest.mark.parametrize("name", NAMES)
def test_what_goes_around_a_text(folder, name):
    said = answer(folder / "site", name, "BOS and EOS")
    try:
        around = tokdocs.encode(folder / "specs" / name, "").ids
    except tokdocs.InputError:
        assert "whether BOS or EOS is added" in text_of(answer(folder / "site", name, "Not known"))
    else:
        assert [int(found.text) for found in said.select(":scope > .td-named .td-id")] == around


@pytest.mark.parametrize("name", NAMES)
def test_whether_the_files_list_every_token(folder, name):
    model, _, _, entry = surfaces(folder, name)
    is_complete = model.tokenizer.coverage.is_complete
    size = text_of(page(folder / "site", f"models/{name}").select_one(".td-facts > div"))
    assert entry["isComplete"] == bool(re.match(r"Whole vocabulary \d", size)) == is_complete


PARTS = "{% for m in messages %}{% for p in m.content %}{{ p.text }}MEDIA{% endfor %}{% endfor %}"


@pytest.mark.parametrize(
    ("media", "gained"),
    [
        ("{{ '<|image|>' if p.type == 'image' }}", {"image"}),
        ("{{ '<|%s|>' % p.type if p.type in ('audio', 'video') }}", {"audio", "video"}),
    ],
)
def test_the_diff_and_the_chat_page_agree_on_media(tmp_path, media, gained):
    config = {"added_tokens_decoder": decoder(["<|image|>", "<|audio|>", "<|video|>"])}
    old = config | {"chat_template": "{% for m in messages %}{{ m.content + '' }}{% endfor %}"}
    as_text = "{% if m.content is string %}{{ m.content }}{% endif %}{% for p in m.content"
    new = PARTS.replace("MEDIA", media).replace("{% for p in m.content", as_text)
    files = {"specs/new/tokenizer_config.json": config | {"chat_template": new}}
    rows = page(build(project(tmp_path, files)), "models/new/chat").select(".td-support tr")
    supported = {row.a["href"][1:] for row in rows if row.select('[data-verdict="yes"]')}
    before = write_files(tmp_path / "old", {"tokenizer_config.json": old})
    (change,) = tokdocs.diff(before, tmp_path / "specs/new").changes
    for kind in ("image", "audio", "video"):
        assert (kind in supported) == (f"{kind} content" in change.message) == (kind in gained)
