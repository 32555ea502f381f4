"""Pages about several models, or two revisions of them."""

from copy import copy

import pytest

from tests.site.building import about, broken_links, build, cells, page, project, row_of, text_of
from tests.site.tiny_tokenizers import byte_level
from tests.support import commit_all, numbered, write_files
from tokdocs.checks import CHECKS
from tokdocs.families import family_names
from tokdocs.site.markup import anchor


def only_in(soup, title):
    fold = next(d for d in soup.select(".td-set") if d.b.text == f"Only in {title}")
    return {text_of(item.dt): text_of(item.dd) for item in fold.select("[data-row]")}


def test_what_one_model_alone_has_is_set_apart(specs_site):
    soup = page(specs_site, "compare/control")
    assert only_in(soup, "Speech agent")["Plan"] == "<|plan_start|> 114722 <|plan_end|> 114723"
    assert all(len(row.select("td[data-model]")) > 1 for row in soup.select("tr[data-row]"))
    emoji = page(specs_site, "compare/emoji")
    assert not emoji.select(".td table") and "🔥" in only_in(emoji, "Turkish chat")["Emoji"]


def test_by_purpose(specs_site):
    soup = copy(page(specs_site, "compare/control"))
    for variant in soup.select(".td-variant"):
        variant.extract()
    assert row_of(soup, "Start of tool call")[1:] == [
        "<|tool_call_start|> 114736",
        "<tool_call>",
        "<dots_function_call> 151724",
    ]


def test_cells_and_rows_keep_what_the_name_adds(specs_site):
    cell = only_in(page(specs_site, "compare/task"), "Vision OCR")["Captioning"]
    assert (
        cell.index("151683") < cell.index("English") < cell.index("151684") < cell.index("Chinese")
    )
    row = page(specs_site, "models/vision-ocr/task").find(id=anchor("<|task:image zh-captioning|>"))
    assert "Chinese" in row.select_one(".td-variant").get_text()


def test_by_spelling_tells_absent_from_unnumbered_and_puts_shared_first(specs_site):
    table = page(specs_site, "compare/control").select("table")[1]
    rows = [cells(row) for row in table.select("tbody tr")]
    shared = [sum(cell != "?" for cell in row[1:]) for row in rows]
    assert shared == sorted(shared, reverse=True)
    assert shared.count(3) == 5
    assert ["<s>", "114689", "✓", "?"] in rows


def test_size_and_support_come_first(tmp_path):
    switch = "{% for m in messages %}{{ m.content }}{% endfor %}{{ 'Think.' if enable_thinking }}"
    files = {
        "specs/whole/tokenizer.json": byte_level(added=["<tool_call>"]),
        "specs/whole/chat_template.jinja": switch,
        "specs/partial/added_tokens.json": {"<image>": 5},
        "specs/partial/config.json": {"vocab_size": 8},
    }
    table = page(build(project(tmp_path, files)), "compare").select_one(".td table")
    assert list(map(cells, table("tr"))) == [
        ["Model", "Vocabulary", "Tools", "Reasoning", "Images", "Audio", "Video"],
        ["partial", "8 embeddings", "?", "?", "Tokens only", "?", "?"],
        ["whole", "257", "Tokens only", "✓ Yes", "–", "–", "–"],
    ]


def test_glossary(specs_site):
    entry = page(specs_site, "glossary").find(id="image_placeholder").get_text()
    assert all(text in entry for text in ("<|imgpad|>", "<|image|>", "Turkish chat"))


def test_only_the_checks_that_fired_have_a_page(specs_site):
    assert "Dont pay 100050" in page(specs_site, "checks").get_text()
    fired = {link.text for link in page(specs_site, "checks").select(".td-card-head > a")}
    assert {path.parent.name for path in specs_site.glob("checks/*/index.html")} == fired & {
        *CHECKS
    }


def test_an_option_gives_every_check_and_family_a_page(tmp_path):
    site = build(
        project(tmp_path, {"specs/m.json": {"<s>": 1}}, {"all_pages": True, "families": True})
    )
    for name in CHECKS:
        assert len(page(site, f"checks/{name}").select(".td h2")) == 4
    assert page(site, "checks/id-names-wrong-token").h1.code.get_text() == "*_token_id"
    assert len(list(site.glob("glossary/families/*/index.html"))) == len(family_names())


def test_a_token_in_a_series_or_another_category_is_still_present(tmp_path):
    files = {
        "specs/a.json": numbered(["<loc_0>", "<loc_1>", "<loc_2>", "<image>"]),
        "specs/b.json": numbered(["<loc_1>", "<image>"], 50),
        "specs/b.yml": {"tokens": {"<image>": {"category": "control"}}},
    }
    soup = page(build(project(tmp_path, files)), "compare/modality")
    assert row_of(soup, "<loc_1>") == ["<loc_1>", "1001", "50"]
    assert row_of(soup, "<image>") == ["<image>", "1003", "51"]


def test_a_role_stands_in_where_no_token_is_named_for_the_purpose(tmp_path):
    files = {
        "specs/a.json": {"<pad>": 1},
        "specs/b.json": {"pad_token": "<|endoftext|>", "eos_token": "<|endoftext|>"},
    }
    soup = page(build(project(tmp_path, files)), "compare/control")
    assert row_of(soup, "Padding")[1:] == ["<pad> 1", "<|endoftext|> by role"]


def many(count):
    return {
        f"specs/m{n:03}.json": numbered(["<s>", "<image>", f"<|x{n}|>"], n) for n in range(count)
    }


SETS = {"compare": {"Two of them": ["m001", "m002"]}}


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    return build(project(tmp_path_factory.mktemp("large"), many(60), SETS))


@pytest.mark.parametrize("path", ["glossary", "compare/control"])
def test_a_list_that_is_cut_leads_to_the_rest(large, path):
    body = page(large, path).select_one(".td")
    links = [link for link in body.select("a") if link.get_text().endswith(" more")]
    assert len(links) == body.get_text().count(" more") > 0
    assert all("find/?token=" in link["href"] for link in links)


def test_many_models_get_no_wide_table_and_no_larger_pages(large, tmp_path):
    small = build(project(tmp_path, many(41), SETS))
    assert max(len(cells(row)) for row in page(large, "compare").select("tr")) < 12
    listed = page(large, "compare/control").select_one(".td-glossary [data-row]")
    assert text_of(listed).startswith("Start of sequence 60 models <s> m000 , m001")
    own = page(large, "compare/sets/two-of-them/control")
    assert row_of(own, "Start of sequence")[1:] == ["<s> 1", "<s> 2"]
    path = "models/m001/index.html"
    assert (large / path).read_bytes() == (small / path).read_bytes()


def test_parent_and_related_ids(tmp_path):
    files = {
        "specs/base.json": numbered(["<s>", "<image>", "<think>"], 5),
        "specs/tuned.json": numbered(["<s>", "<think>"], 5),
        "specs/tuned.yml": "parent: base",
        "specs/stranger.json": numbered(["<s>", "<audio>"], 5),
    }
    site = build(project(tmp_path, files))
    assert "Removes <image>" in page(site, "models/tuned/parent").get_text()
    related = page(site, "compare/ids/base")
    assert row_of(related, "6") == ["6", "<image> base <think> tuned"]
    assert row_of(related, "<think>") == ["<think>", "7 base 6 tuned"]
    assert broken_links(site) == []


def test_changes_since_a_revision(tmp_path):
    files = {"specs/m.json": numbered(["<s>", "</s>"]), "specs/gone.json": {"<x>": 1}}
    folder = project(tmp_path, files, {"base_ref": "HEAD"})
    commit_all(folder)
    (folder / "specs/gone.json").unlink()
    write_files(folder, {"specs/m.json": numbered(["<s>", "<pad>", "</s>"])})
    site = build(folder)
    assert "1 breaking change, among 3 changes in 2 models." in page(site, "changes").get_text()
    control = page(site, "models/m/control")
    flags = {t: about(control, t).select('[href*="changes/"]') for t in ("<s>", "<pad>", "</s>")}
    assert [[flag.get_text() for flag in found] for found in flags.values()] == [
        [],
        ["added"],
        ["breaking: moved"],
    ]
    assert broken_links(site) == []
