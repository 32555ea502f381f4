import csv
import io
import json

import cmarkgfm
import pytest
import yaml
from bs4 import BeautifulSoup
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.support import AWKWARD, SHARED, SPECS, needs_shared, numbered, refusal, run, write_files
from tokdocs.cli import reading
from tokdocs.model.categories import CATEGORIES
from tokdocs.reports.markdown import model_markdown


@pytest.fixture
def awkward(tmp_path):
    return write_files(tmp_path, {"added_tokens.json": numbered(AWKWARD)})


def test_the_table_folds_a_series_and_marks_inferences():
    lines = run("show", SPECS / "turkish-chat").stdout.splitlines()
    assert lines[0] == "turkish-chat: 836 tokens"
    (series,) = (line for line in lines if "<|reserved_0|>" in line)
    assert "<|reserved_511|>  512 tokens  ~ " in series
    assert next(line for line in lines if " <s> " in line).split()[:4] == ["?", "<s>", "bos", "Put"]


@pytest.mark.parametrize("output", ["table", "json", "csv", "markdown"])
def test_no_control_character_reaches_the_terminal(awkward, output):
    assert run("show", awkward, "--format", output).stdout.replace("\n", "").isprintable()


def test_json_is_exact(awkward):
    tokens = json.loads(run("show", awkward, "--format", "json").stdout)["tokens"]
    assert {token["text"]: token["id"] for token in tokens} == numbered(AWKWARD)


def test_csv_is_exact_and_holds_no_formula(awkward):
    rows = list(csv.DictReader(io.StringIO(run("show", awkward, "--format", "csv").stdout)))
    assert [json.loads(row["text_json"]) for row in rows] == AWKWARD
    assert not [cell for row in rows for cell in row.values() if cell.startswith(("=", "@"))]


@needs_shared
@pytest.mark.parametrize("name", ["vision-ocr", "speech-agent", "turkish-chat"])
def test_the_files_as_handed_in_give_the_same_tokens(name):
    clean, titled = (
        json.loads(run("show", source, "--format", "json").stdout)
        for source in (SPECS / name, SHARED / "specs" / f"{name}.txt")
    )
    assert titled["name"] == name
    facts = [[{**token, "reason": None} for token in data["tokens"]] for data in (clean, titled)]
    assert facts[0] == facts[1]


def test_a_token_in_quotes_is_not_taken_for_an_escape(tmp_path):
    write_files(tmp_path, {"added_tokens.json": numbered(["\n", '"\\n"'])})
    rows = (line.split() for line in run("show", tmp_path).stdout.splitlines())
    assert sorted(row[1] for row in rows if row and row[0].isdigit()) == [r'"\"\\n\""', r'"\n"']


def test_the_table_marks_each_basis(tmp_path):
    tokens = {"<|endoftext|>": 151643, "<|im_start|>": 151644, "<|im_end|>": 151645}
    files = {"added_tokens.json": tokens | {"<qa>": 2, "<think>": 3}}
    write_files(tmp_path, files | {"tokdocs.yml": 'tokens: {"<qa>": {description: Mine.}}'})
    lines = run("show", tmp_path).stdout.splitlines()
    marks = {row[1]: row[2] for row in map(str.split, lines) if row and row[0].isdigit()}
    assert (marks["<qa>"], marks["<|im_start|>"], marks["<think>"]) == ("*", "^", "~")
    assert "* from the author's YAML" in lines


def github(text):
    unsafe = cmarkgfm.cmark.Options.CMARK_OPT_UNSAFE  # GitHub keeps `<code>`, and cleans later
    return cmarkgfm.github_flavored_markdown_to_html(text, options=unsafe)


@pytest.mark.parametrize("render", [github, MarkdownIt().enable(["table", "strikethrough"]).render])
@given(
    texts=st.lists(st.text("a|\\`<>&*_~[]()$ \n\t\xa0#;:@.", max_size=7), min_size=1, unique=True)
)
@example(texts=[*AWKWARD, "<|im_end|>", "\\|", "👨\u200d👩\u200d👧", "www.a.org b", "\uffff"])
def test_markdown_is_exact(load_files, render, texts):
    about = "a|b \\| `c` *d* <e> &amp; [f](g) $h$ ~~i~~ \\"
    notes = json.dumps({"patterns": {"*": {"description": about}}})
    model = load_files({"added_tokens.json": numbered(texts), "tokdocs.yml": notes})
    found = {}
    for row in BeautifulSoup(render(model_markdown(model)), "html5lib").select("tbody tr"):
        token, number, _, _, said = (cell.get_text() for cell in row.find_all("td"))
        assert said.startswith(about)
        found[json.loads(token) if "shown as a JSON string" in said else token] = int(number)
    assert found == numbered(texts)


def test_markdown_folds_a_series_and_marks_inferences():
    lines = run("show", SPECS / "turkish-chat", "--format", "markdown").stdout.splitlines()
    (series,) = (line for line in lines if "reserved_0" in line)
    assert series.startswith(
        r"| `<\|reserved_0\|>` to `<\|reserved_511\|>` (512 tokens) | unknown |"
    )
    assert series.endswith("*(inferred)* |")


@pytest.fixture
def child(tmp_path):
    old = ["<|im_start|>", *(f"<zorp_{n}>" for n in range(4))]
    files = {
        "base/added_tokens.json": numbered(old),
        "child/added_tokens.json": numbered([*old, "<zorp_4>", "<zorp_5>", "<image>"]),
        "child/tokdocs.yml": "parent: base",
    }
    return write_files(tmp_path, files) / "child"


@pytest.mark.parametrize("output", ["table", "json", "csv", "markdown"])
def test_only_the_new_tokens_or_one_category(child, output):
    def shown(*options):
        printed = run("show", child, "--format", output, *options).stdout
        return [word for word in ("im_start", "zorp_0", "zorp_4", "<image>") if word in printed]

    assert shown("--new") == ["zorp_4", "<image>"]
    assert shown("--category", "control", "--category", "modality") == ["im_start", "<image>"]
    assert shown("--new", "--category", "modality") == ["<image>"]


def test_notes_for_the_new_tokens(child):
    notes = yaml.safe_load(run("notes", child, "--new").stdout)
    assert set(notes) == {"tokens"} and set(notes["tokens"]) == {"<zorp_4>", "<zorp_5>", "<image>"}


def test_new_tokens_need_a_base(child):
    assert "Set `parent`" in refusal("show", child.parent / "base", "--new")
    write_files(child, {"tokdocs.yml": "parent: gone"})
    assert "tokdocs.yml:1: --new needs this parent" in refusal("show", child, "--new")


def test_the_option_offers_every_category():
    assert tuple(CATEGORIES) == reading.CATEGORIES
