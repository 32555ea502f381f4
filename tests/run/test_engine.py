"""The Python API, what is refused, and the bounds on a stranger's tokenizer."""

import base64

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tokdocs
from tests.run.small_tokenizer import BOS, HI, VOCAB, tokenizer_json
from tests.support import CASES, CORPUS, WILD, hub_model, needs_shared, run, sample, write_files
from tokdocs.base import limits
from tokdocs.run import engine

RANKS = "".join(
    f"{base64.b64encode(piece).decode()} {rank}\n"
    for rank, piece in enumerate([*(bytes([byte]) for byte in range(256)), b"hi"])
)
GPT2 = {"vocab.json": VOCAB, "tokenizer_config.json": {"tokenizer_class": "GPT2Tokenizer"}}


@pytest.fixture
def small(load_files):
    return load_files({"tokenizer.json": tokenizer_json()})


def split_by(pattern):
    split = {
        "type": "Split",
        "pattern": {"Regex": pattern},
        "behavior": "Isolated",
        "invert": False,
    }
    return tokenizer_json(pre_tokenizer=split)


def test_encode_and_decode(small):
    assert tokdocs.encode(small, "hi").ids == [BOS, HI]
    assert tokdocs.encode(small, "hi!", add_special_tokens=False).pieces == ["hi", "!"]
    assert tokdocs.decode(small, iter([BOS, HI])) == "<s>hi"


def test_a_batch_is_refused(small):
    for call, batch in ((tokdocs.encode, ["a", "b"]), (tokdocs.decode, [[1, 2]])):
        with pytest.raises(tokdocs.InputError, match="For a batch"):
            call(small, batch)


def test_a_worker_that_ended_between_calls_is_replaced(small):
    tokdocs.encode(small, "hi")
    engine.sandbox._worker.terminate()
    engine.sandbox._worker.wait()
    assert tokdocs.encode(small, "hi").ids == [BOS, HI]


@needs_shared
@pytest.mark.parametrize("source", ["llama-2-7b/tokenizer.model", "gguf-phi-3"])
def test_output_that_ends_inside_a_character_keeps_the_rest(source):
    ids = [263, 243, 162, 155, 131, 243, 162, 155]
    assert tokdocs.decode(CORPUS / source, ids) == "a😀\ufffd\ufffd\ufffd"


def test_ids_may_be_an_array(small):
    assert tokdocs.decode(small, numpy.array([HI, 33])) == "hi!"


@given(st.text())
def test_any_text_comes_back(small, text):
    assert tokdocs.decode(small, tokdocs.encode(small, text, add_special_tokens=False).ids) == text


def test_text_that_is_not_unicode_is_refused(small):
    with pytest.raises(tokdocs.InputError, match="character 2 of the text"):
        tokdocs.encode(small, "a\ud800")


def test_stored_padding_and_truncation_are_not_applied(load_files):
    cut = {"direction": "Right", "max_length": 2, "strategy": "LongestFirst", "stride": 0}
    model = load_files({"tokenizer.json": tokenizer_json(truncation=cut)})
    assert tokdocs.encode(model, "abc").ids == [BOS, 97, 98, 99]


@pytest.mark.parametrize("merges", ["#version: 0.2\nh i\n", "h i\n", "#version: 0.2\r\nh i"])
def test_every_merge_is_used_however_the_file_starts_and_ends(load_files, merges):
    model = load_files(GPT2 | {"merges.txt": merges})
    assert tokdocs.encode(model, "hi").ids == [HI]


def test_a_rank_file_runs_with_the_authors_pattern(load_files):
    model = load_files({"m.tiktoken": RANKS, "tokdocs.yml": r"split_pattern: '\w+|\W'"})
    assert tokdocs.encode(model, "hi hi").ids == [HI, 32, HI]


@pytest.mark.parametrize(
    ("files", "helps"),
    [
        ({"added_tokens.json": {"<a>": 1}}, "tokenizer.json"),
        ({"m.tiktoken": RANKS}, "split_pattern"),
        (GPT2, "merges.txt"),
        (GPT2 | {"merges.txt": ""}, "merges.txt"),
        (GPT2 | {"merges.txt": "#version: 0.2\nh i\nh"}, "Merges"),
        (GPT2 | {"merges.txt": "h i", "tokenizer_config.json": {"tokenizer_class": "X"}}, "X"),
    ],
)
def test_what_the_files_do_not_settle_is_refused(load_files, files, helps):
    model = load_files(files)
    for call, value in ((tokdocs.encode, "hi"), (tokdocs.decode, [1])):
        with pytest.raises(tokdocs.InputError, match=f"cannot be run.*{helps}"):
            call(model, value)


@pytest.mark.parametrize("step", ["normalizer", "pre_tokenizer", "post_processor", "decoder"])
@pytest.mark.parametrize(
    "value",
    [
        7,
        "NFC",
        [1],
        {},
        {"type": "New"},
        {"type": ["Sequence"]},
        {"type": "Sequence", "normalizers": 1, "pretokenizers": [1], "processors": [None]},
        {"type": "TemplateProcessing", "single": [1], "special_tokens": []},
        {"type": "Precompiled", "precompiled_charsmap": "AAAA"},
    ],
)
def test_a_malformed_step_is_an_input_error(load_files, step, value):
    with pytest.raises(tokdocs.InputError):
        tokdocs.encode(load_files({"tokenizer.json": tokenizer_json(**{step: value})}), "hi")


def test_a_pattern_that_never_ends_is_stopped(load_files, small, monkeypatch):
    monkeypatch.setattr(limits, "CPU_SECONDS", 1)
    model = load_files({"tokenizer.json": split_by(r"(a|a{1,2}){1,14}(?=b)\1")})
    with pytest.raises(tokdocs.InputError, match="cannot be run"):
        tokdocs.encode(model, "a" * 200_000)
    assert tokdocs.encode(small, "hi").ids == [BOS, HI]


def test_no_engine_is_built_to_list_tokens(tmp_path, monkeypatch):
    monkeypatch.setattr(engine.sandbox, "ask", lambda *_: pytest.fail("the engine was asked"))
    folder = write_files(tmp_path / "m", {"tokenizer.json": tokenizer_json()})
    assert "<s>" in run("show", folder).stdout


@needs_shared
def test_known_values():
    assert tokdocs.encode(sample("qwen2-5"), "Hello world").ids == [9707, 1879]
    llama = tokdocs.encode(sample("llama-2-7b"), "😀", add_special_tokens=False)
    assert llama.pieces == [" ", "<0xF0>", "<0x9F>", "<0x98>", "<0x80>"]


def test_an_unknown_character_is_wrapped_like_any_text():
    bert = hub_model("google-bert/bert-base-uncased")
    assert tokdocs.encode(bert, "😀").pieces == ["[CLS]", "[UNK]", "[SEP]"]


@pytest.mark.parametrize(
    ("folder", "expected"),
    [
        (CASES / "camembert-offsets/bad", {"<pad>": 1, "<s>": 5, "</s>": 6}),
        (CASES / "pegasus-offsets/bad", {"<unk>": 105}),
        pytest.param(WILD / "small-100", {"__af__": 128004, "__zu__": 128103}, marks=needs_shared),
        pytest.param(WILD / "yue", {"<SOA>": 32001}, marks=needs_shared),
    ],
)
def test_ids_that_the_class_or_the_vocabulary_gives(folder, expected):
    tokens = {token.text: token.id for token in tokdocs.load(folder).tokens}
    assert {text: tokens[text] for text in expected} == expected
