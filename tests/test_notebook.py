"""The API on objects in memory, and how its results show."""

import gc

import pytest
import transformers
from bs4 import BeautifulSoup

import tokdocs
from tests.formats.samples import tokenizer_json
from tests.support import AWKWARD, numbered, sample, write_files
from tokdocs.run.engine import Encoding


@pytest.fixture
def tokenizer(tmp_path):
    write_files(tmp_path, {"tokenizer.json": tokenizer_json(vocab=[*"Helo wrd"])})
    return transformers.PreTrainedTokenizerFast(tokenizer_file=str(tmp_path / "tokenizer.json"))


def test_a_tokenizer_in_memory_is_a_source(tokenizer):
    before = tokdocs.load(tokenizer)
    tokenizer.add_tokens(["<|tool|>"], special_tokens=True)
    assert [change.tokens for change in tokdocs.diff(before, tokenizer).changes] == [["<|tool|>"]]
    ids = tokdocs.encode(tokenizer, "He<|tool|>").ids
    assert ids == tokenizer("He<|tool|>")["input_ids"]
    assert tokdocs.decode(tokenizer, [-100, ids[-1], -100]) == "<|tool|>"


def test_it_gets_the_checks_of_its_saved_folder_and_leaves_no_files(tokenizer, tmp_path):
    tokenizer.save_pretrained(tmp_path / "saved")
    model = tokdocs.load(tokenizer)
    assert tokdocs.check(model).unchecked == tokdocs.check(tmp_path / "saved").unchecked
    folder = model.spec.path
    del model
    gc.collect()
    assert not folder.exists()


@pytest.mark.parametrize("form", ["config", "model", "dict"])
def test_check_takes_the_config(tokenizer, form):
    class Network:
        config = transformers.LlamaConfig(vocab_size=len(tokenizer))
        generation_config = transformers.GenerationConfig(eos_token_id=2)

    tokenizer.add_tokens(["<|tool|>"], special_tokens=True)
    config = {"config": Network.config, "model": Network(), "dict": Network.config.to_dict()}[form]
    for given, tokens in ((None, []), (config, [("<|tool|>",)])):
        findings = tokdocs.check(tokenizer, config=given).findings
        assert [f.tokens for f in findings if f.rule == "id-out-of-range"] == tokens


def test_other_objects_are_refused_and_a_model_writes_no_weights(tokenizer, tmp_path):
    class Network:
        def save_pretrained(self, folder):
            pytest.fail("The weights were saved.")

    for source in (Network(), None, 3):
        with pytest.raises(tokdocs.InputError, match="or a tokenizer"):
            tokdocs.check(source)
    for source, config in ((tokenizer, 3), (tmp_path, {}), (tokdocs.load(tmp_path), {})):
        with pytest.raises(tokdocs.InputError, match=r"^config: "):
            tokdocs.check(source, config=config)


def table(result):
    soup = BeautifulSoup(result._repr_html_(), "html5lib")
    assert not soup.select("script, img")
    return [[cell.get_text() for cell in row.select("td")] for row in soup.select("tbody tr")]


def test_results_print_briefly_and_show_as_tables():
    model = sample("turkish-chat")
    report, diff = tokdocs.check(model), tokdocs.diff(model, sample("vision-ocr"))
    encoding = Encoding([7] * 1000, ["a|b"] * 1000, ["\\|"] * 1000, [1] * 1000)
    for result in (model, report, diff, encoding):
        assert repr(result).startswith(f"<{type(result).__name__}: ") and len(str(result)) < 200
    assert model.tokens[0].text in [row[0] for row in table(model)]
    assert [row[1] for row in table(report)] == [finding.rule for finding in report.findings]
    assert len(table(diff)) == len(diff.changes)
    assert table(encoding) == [["7", '"a|b"', '"\\\\|"', "yes"]] * 300
    assert "700 more rows" in encoding._repr_html_()


def test_tokens_stay_text_in_a_notebook(load_files):
    model = load_files({"added_tokens.json": numbered(AWKWARD)})
    assert AWKWARD[0] in [row[0] for row in table(model)]
    assert all(len(row) == 5 for row in table(tokdocs.check(model)))
    assert len(table(Encoding([1] * len(AWKWARD), AWKWARD, AWKWARD))) == len(AWKWARD)
