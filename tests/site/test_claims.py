"""What rows and cells claim: absence, runs of IDs, stop tokens, and the basis of a description."""

import pytest

from tests.site.building import (
    about,
    broken_links,
    build,
    cells,
    page,
    project,
    row_of,
    text_of,
    under,
)
from tests.site.tiny_tokenizers import byte_level
from tests.support import CORPUS, decoder, needs_shared, sample, write_files
from tokdocs import load
from tokdocs.compare.tables import by_purpose, by_spelling
from tokdocs.model.rows import category_groups
from tokdocs.site.markup import anchor, token

ADDED = {"added_tokens_decoder": decoder(["<s>"], 2)}
WORDS = {"a": 0, "b": 1}
TEMPLATE = "{% for m in messages %}<|im_start|>{{ m.content }}<|im_end|>{% endfor %}"
SLOTS = {f"<|reserved_{n}|>": number for n, number in enumerate([10, 11, 13, 15, 16, 17])}


@pytest.mark.parametrize(
    ("files", "is_complete"),
    [
        ({"tokenizer.json": byte_level([])}, True),
        ({"vocab.json": WORDS, "added_tokens.json": {"<s>": 2}}, True),
        ({"vocab.json": WORDS, "tokenizer_config.json": ADDED}, True),
        ({"vocab.json": WORDS}, False),
        ({"vocab.json": WORDS, "tokenizer_config.json": {"eos_token": "a"}}, False),
        ({"tokenizer_config.json": ADDED}, False),
        ({"a.tiktoken": "YQ== 0\nYg== 1\n", "tokenizer_config.json": ADDED}, False),
    ],
)
def test_only_whole_files_show_that_a_token_is_absent(tmp_path, files, is_complete):
    assert load(write_files(tmp_path, files)).tokenizer.coverage.is_complete == is_complete


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    texts = ["<s>", "<|im_end|>", "<think>", "<|zorblax|>", "<pad>"]
    files = {
        "specs/chat/tokenizer_config.json": {"added_tokens_decoder": decoder(texts)},
        "specs/chat/generation_config.json": {"eos_token_id": [1001, 7]},
        "specs/chat/tokdocs.yml": {
            "groups": {"reasoning": {"details": "Think *first*."}},
            "tokens": {"<think>": {"description": "Thinks.", "details": "After `<s>`."}},
        },
        "specs/partial/tokenizer_config.json": {"pad_token": "<s>", "chat_template": TEMPLATE},
        "specs/whole/vocab.json": WORDS,
        "specs/whole/added_tokens.json": {"<s>": 2, "<think>": 3, "<|eot_id|>": 12, **SLOTS},
    }
    return build(project(tmp_path_factory.mktemp("claims"), files, {"author_advice": False}))


def test_the_comparison_tells_absent_from_not_in_these_files(site):
    soup = page(site, "compare/control")
    assert row_of(soup, "<think>")[1:] == ["1002", "?", "3"]
    assert row_of(soup, "<s>")[1:] == ["1000", "✓", "2"]
    assert row_of(soup, "Padding")[1:] == ["<pad> 1004", "<s> by role", "–"]
    assert {cell["title"] for cell in soup.select("td.td-unknown")} == {"not in these files"}


def test_a_marker_that_only_the_template_writes_is_shown(site):
    soup = page(site, "compare/control")
    assert row_of(soup, "End of turn")[2] == "<|im_end|> only in the chat template"
    assert row_of(soup, "<|im_end|>")[2] == "<|im_end|> only in the chat template"


def test_stop_tokens_are_among_the_roles(site):
    chat, partial, _ = map(cells, page(site, "compare").select(".td-roles tbody tr"))
    assert chat == ["chat", "<|im_end|> 1001 ID 7 (its text is not known)", "?"]
    assert partial == ["partial", "?", "<s>"]


def test_the_real_eos_token_leads_the_end_of_sequence(tmp_path):
    texts = ["<|endoftext|>", "<|im_end|>"]
    config = {"added_tokens_decoder": decoder(texts), "eos_token": "<|im_end|>"}
    model = load(write_files(tmp_path, {"tokenizer_config.json": config}))
    rows = [row for found in category_groups(model, "control").values() for row in found]
    (ending,) = (p for p in by_purpose({model: rows}) if p.concept.group == "sequence")
    found = [(row.label, ending.is_by_role(model, row)) for row in ending.cells[model.name]]
    assert found == [("<|im_end|>", True), ("<|endoftext|>", False)]


def test_the_overviews_figures_claim_no_more_than_the_files(tmp_path):
    config = {"added_tokens_decoder": decoder(["<s>"], 2) | decoder(["<pad>"], 900)}
    config |= {"eos_token": "<s>", "pad_token": "<s>"}
    files = {"specs/m/a.tiktoken": "YQ== 0\nYg== 1\n", "specs/m/tokenizer_config.json": config}
    soup = page(build(project(tmp_path, files)), "models/m")
    facts = {text_of(fact.dt): text_of(fact.dd) for fact in soup.select(".td-facts > div")}
    assert (facts["IDs of the tokens above"], facts["Whole vocabulary"]) == ("2, 900", "at least 4")
    assert soup.select(".td-card.td-note") and "note" in facts["Checks found"]
    assert "<s> 2 No file lists stop IDs. This is the tokenizer's EOS" in text_of(
        soup.find(id="answers")
    )


def test_a_partial_model_has_no_count_of_zero_even_if_it_runs(tmp_path):
    files = {"vocab.json": byte_level()["model"]["vocab"], "merges.txt": "#version: 0.2\n"}
    files["tokenizer_config.json"] = {"tokenizer_class": "GPT2Tokenizer"}
    index = page(build(project(tmp_path, under("specs/m", files))), "models")
    assert index.select_one('td a[href$="m/emoji/"]').text == "?"


def test_a_long_token_wraps_only_between_its_words():
    wrapped = '<code class="td-t">&lt;|begin_<wbr>of_<wbr>text__x|&gt;</code>'
    assert token("<|begin_of_text__x|>", wraps=True) == wrapped
    assert "<wbr>" not in token("<|begin_of_text|>") + token("<|im_end|>", wraps=True)


def test_the_glossary_keeps_the_mark_by_role(site):
    assert "<s> partial (by role)" in text_of(page(site, "glossary").find(id="padding"))


def test_a_series_shows_its_runs_and_its_count(site):
    (row,) = page(site, "models/whole/reserved").select("tbody tr")
    assert cells(row)[:2] == ["<|reserved_N|> 6 tokens", "10–11, 13, 15–17"]
    only = page(site, "compare/reserved").select_one(".td-only dd")
    assert text_of(only) == "<|reserved_N|> 10–11, 13, 15–17 (6)"


def test_a_series_claims_only_what_holds_for_each_member(tmp_path):
    special = decoder(f"<|image_{n}|>" for n in range(4))
    plain = decoder(["<|image_4|>", "<|image_5|>"], 1004, special=False)
    files = {"specs/m/tokenizer_config.json": {"added_tokens_decoder": special | plain}}
    files["specs/m/added_tokens.json"] = {"<|image_6|>": 1006}
    soup = page(build(project(tmp_path, files)), "models/m/modality")
    assert "Most are flagged special" in text_of(soup.select_one("td-table .td-key"))
    said = "1 only in a file that loaders skip 4 of them flagged special"
    assert text_of(soup.select_one(".td-tags")).startswith(said)


def test_two_series_of_one_pattern_share_its_cell(tmp_path):
    notes = {f"<|reserved_{n}|>": {"description": "For later."} for n in (3, 4, 5)}
    model = load(
        write_files(tmp_path, {"added_tokens.json": SLOTS, "tokdocs.yml": {"tokens": notes}})
    )
    rows = [row for found in category_groups(model, "reserved").values() for row in found]
    (spelling,) = by_spelling({model: rows})
    assert (len(rows), spelling.cells[model.name].id_text()) == (2, "10–11, 13, 15–17")


def test_many_runs_are_shortened_without_enclosing_other_tokens(tmp_path):
    files = {"added_tokens.json": {f"<|reserved_{n}|>": 2 * n for n in range(9)}}
    ((row,),) = category_groups(load(write_files(tmp_path, files)), "reserved").values()
    assert row.id_text() == "0, 2, …, 16 in 9 runs"
    assert row.id_text(most=None) == "0, 2, 4, 6, 8, 10, 12, 14, 16"


@needs_shared
@pytest.mark.parametrize("name", ["llama-3-1", "gemma-3"])
def test_no_run_holds_another_token(name):
    model = sample(name)
    for rows in category_groups(model, "reserved").values():
        for row in rows:
            inside = [n for low, high in row.id_runs for n in range(low, high + 1)]
            assert {model.tokenizer.by_id[n] for n in inside} == set(row.members)


def test_a_row_gives_its_basis_and_only_exceptions_stand_out(site):
    soup = page(site, "models/chat/control")
    think, start, end = (soup.find(id=anchor(text)) for text in ("<think>", "<s>", "<|im_end|>"))
    assert text_of(think.select_one(".td-basis:not(.td-usual) summary")) == "from the author"
    assert not start.select(".td-basis")
    assert "inferred by tokdocs" in text_of(soup.select_one(".td-key"))
    assert ["stops generation" in row.get_text() for row in (start, end)] == [False, True]


def test_a_finding_on_every_row_is_said_once(specs_site):
    soup = page(specs_site, "models/turkish-chat/emoji")
    (flag,) = soup.select("td-table .td-error")
    assert text_of(flag.parent) == "On every row: error: ordinary-text-is-special"


def test_details_of_a_group_and_of_a_token(site):
    group, row = page(site, "models/chat/control").select(".td-details")
    assert group.em.get_text() == "first"
    assert row.a["href"].endswith(anchor("<s>"))


def test_advice_for_the_author_can_be_left_out(site):
    other = page(site, "models/chat/other").select_one(".td").get_text()
    assert "<|zorblax|>" in other
    assert "YAML" not in other


@pytest.fixture(scope="module")
def lone(tmp_path_factory):
    """One model, with the families."""
    tokens = {"<|endoftext|>": 151643, "<|im_start|>": 151644, "<|im_end|>": 151645, "<x>": 151646}
    options = {"families": True, "compare": {"Mixed": ["gpt-oss", "m"], "None": ["family:qwen3"]}}
    return build(project(tmp_path_factory.mktemp("lone"), {"specs/m.json": tokens}, options))


@pytest.mark.parametrize("path", ["compare", "compare/control"])
def test_one_model_stands_beside_families(lone, path):
    table = page(lone, path).select_one(".td-columned")
    _, own, *others = cells(table.tr)
    assert own == "m"
    assert [title.endswith(" built-in") for title in others] == [True] * 4
    assert all(row.td.a for row in table.select("[data-row]"))  # no row is only the families'
    assert {cell["title"] for cell in table.select(".td-unknown")} <= {"not in the catalogue"}
    assert "–" not in [cell.get_text() for cell in table.select("td")]


def test_a_set_can_name_families(lone):
    soup = page(lone, "compare/sets/mixed/control")
    assert row_of(soup, "Purpose")[1:] == ["m", "gpt-oss built-in"]
    assert "<|return|>" in text_of(page(lone, "compare/sets/mixed").select_one(".td-roles"))
    assert broken_links(lone) == []


def test_the_glossary_puts_the_sites_own_models_first(lone):
    soup = page(lone, "glossary")
    assert soup.select_one(".td-lead a")["href"] == "../glossary/families/"
    assert "<|im_end|> m , " in text_of(soup.find(id="turn_end"))
    assert soup.find(id="turn_end").find_next(id="built-in").find_next(id="padding")


def test_a_makers_description_links_to_its_source(lone):
    key = page(lone, "models/m/control").select_one("td-table .td-key")
    assert "from the maker of Qwen2" in text_of(key)
    assert key.a["href"].startswith("https://")


@needs_shared
def test_a_gguf_is_answered_in_the_words_of_its_runtime(tmp_path):
    files = {"specs/m.yml": {"path": str(CORPUS / "gguf-phi-3")}}
    answers = text_of(page(build(project(tmp_path, files)), "models/m").find(id="answers"))
    assert "parse_special=false" in answers
    assert "can produce: </s>" not in answers  # llama.cpp makes a control token of a stop by name


def test_an_opener_and_its_closer_share_a_row(specs_site):
    soup = page(specs_site, "models/turkish-chat/control")
    row = soup.find(id=anchor("</tool_call>")).find_parent("tr")
    assert row["id"] == anchor("<tool_call>")
    assert about(soup, "</tool_call>") is about(soup, "<tool_call>")
    assert text_of(row.td).startswith("Tool call Encloses the model's request")
    assert "eos" in text_of(about(soup, "</s>")) and "eos" not in text_of(about(soup, "<s>"))


def test_there_is_no_id_column_without_ids(specs_site):
    assert row_of(page(specs_site, "models/turkish-chat/control"), "Token") == [
        "Token",
        "What it is for",
    ]


def test_emoji_are_a_grid_in_groups(specs_site):
    soup = page(specs_site, "models/turkish-chat/emoji")
    groups = {part["data-group"]: part.get_text() for part in soup.select("tbody[data-group]")}
    assert "😀" in groups["smileys and people"] and "🚀" in groups["travel and places"]
