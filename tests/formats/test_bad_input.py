"""Unusable input exits with 2, and names the file, the line, the cause and the remedy."""

import json
import struct

import pytest

import tokdocs
from tests.formats.samples import (
    ALL_FILES,
    JSON_FILES,
    added,
    gguf,
    gguf_keys,
    ranks,
    tekken,
    tokenizer_json,
)
from tests.support import ODD, decoder, needs_shared, numbered, refusal, write_files
from tokdocs.base import limits

A, CONFIG = "added_tokens.json", "tokenizer_config.json"
GGUF = ALL_FILES["model.gguf"]
DEEP = "[" * 700 + "]" * 700
HUGE_LIST = gguf({"x": [1]})[:-12] + struct.pack("<Q", 2**60)

CASES = [
    (A, '{\n"<a>": 1,\n"<b', 3, "cut off", "save it again"),
    (A, '{\n"<a>": 1,\n}', 2, "trailing comma", "Remove it"),
    (A, '{\n"<a>": 1 // why\n}', 2, "a comment", "Remove it"),
    (A, "{\n'<a>': 1\n}", 2, "double quotes", "Replace"),
    (A, '{\n"<a>": 1\n}\n{}', 4, "follows the end", "Remove it"),
    (A, '{\n"<a\\>": 1\n}', 2, "backslash", "Double it"),
    (A, '{\n"<a>: 1,\n"<b>": 2}', 2, "line break", "Close the quotes"),
    (A, '{\n"<a>": 1\n"<b>": 2}', 3, "not valid JSON", "Correct it"),
    (A, '{\n<<<<<<< HEAD\n"<a>": 1\n}', 2, "merge conflict", "Resolve it"),
    (A, '[\n{"<a>": 1}\n]', 1, "is a list", "exclude"),
    (A, '{\n"é": 1}'.encode("latin-1"), 2, "not Unicode", "Save it as UTF-8"),
    (A, '{"a": ' + "[" * 150 + "]" * 150 + "}", 1, "nested", "exclude"),
    (A, '{"a": ' + "[" * 100_000, 1, "nested", "exclude"),
    (CONFIG, '{"a": [' + "0, " * 300 + DEEP + "]}", 1, "nested more", "exclude"),
    (CONFIG, '{"a": [' + "0, " * 100_000 + DEEP + "]}", 1, "100 levels", "exclude"),
    (CONFIG, '{\n"add_bos_token": True\n}', 2, "Python value", "true, false and null"),
    (CONFIG, {"eos_token": 2, "bos_token": "x"}, 2, "must be text", "Correct it"),
    (CONFIG, {"additional_special_tokens": "<a>"}, 2, "must be a list", "Put its tokens"),
    (CONFIG, {"added_tokens_decoder": []}, 2, "must be an object", "Correct it"),
    (CONFIG, {"added_tokens_decoder": decoder(["a"], -1)}, 3, "is -1", "whole number"),
    (CONFIG, {"chat_template": [5]}, 3, "must be text", "Correct it"),
    ("config.json", {"eos_token_id": "2"}, 2, "is text", "whole number"),
    ("config.json", {"vocab_size": "32000"}, 2, "is text", "whole number"),
    ("tokenizer.json", {"model": {"vocab": [1]}}, 3, "must map text", "Save the tokenizer"),
    ("tokenizer.json", {"name": "x"}, 1, "not a token file", "Download it again"),
    ("tekken.json", tekken("v13"), 3, "`special_tokens` is missing", "Download it again"),
    ("tekken.json", tekken(slots=10**9), 2, "at most", "Download"),
    ("tekken.json", tekken(vocab=[{"rank": 1}]), 7, "`rank` in order", "Download it again"),
    ("vocab.txt", "[PAD] \n[UNK] \n", 1, "end in white space", "Remove it"),
    ("x.tiktoken", "x.tiktoken\nYQ== 0\nY*Q== 1\n", 3, "base64", "Download it again"),
    ("x.tiktoken", "YQ== 0\nYg==", 2, "a rank on each line", "Download it again"),
    ("x.tiktoken", ranks(12)[:-2], 12, "cut off", "Download it again"),
    ("tokenizer.model", ALL_FILES["tokenizer.model"][:30], None, "cut off", "Download it again"),
    ("m.gguf", GGUF[:60], None, "ends inside", "Download it again"),
    ("m.gguf", GGUF[:4] + b"\x09" + GGUF[5:], None, "version is 9", "Download it again"),
    ("m.gguf", HUGE_LIST, None, "a list claims", "Download it again"),
    ("m.gguf", gguf(gguf_keys(token_type=[1])), None, "one type for each", "Download it again"),
    ("m.gguf", gguf({"a": 1, "b": 1}).replace(b"b", b"a"), None, "twice", "Download it again"),
]
STAND_INS = [
    ("", "empty", "save it again"),
    ("version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "Git LFS", "git lfs pull"),
    ("<!DOCTYPE html>\n<html></html>", "web page", "Download the raw file"),
    ("../../blobs/0a1b", "symbolic link", "Copy the file"),
    ("Entry not found", "server's error", "download it again"),
]


@pytest.mark.parametrize(
    ("name", "content", "line", "cause", "remedy"), CASES, ids=[case[3] for case in CASES]
)
def test_mistakes(tmp_path, name, content, line, cause, remedy):
    told = refusal("show", write_files(tmp_path, {name: content})).partition(f"/{name}:")[2]
    assert told.startswith(f"{line}: " if line else " ")
    assert cause in told
    assert remedy in told


@pytest.mark.parametrize(("content", "cause", "remedy"), STAND_INS)
@pytest.mark.parametrize("name", [name for name in ALL_FILES if name != "merges.txt"])
def test_wrong_downloads_of_any_file(read, name, content, cause, remedy):
    with pytest.raises(tokdocs.InputError, match=f"{name}:1: .*{cause}.*{remedy}"):
        read(name, content)


@pytest.mark.parametrize("value", [None, True, -1, float("nan"), 1.5, "7", 2**53])
@pytest.mark.parametrize("name", [A, "vocab.json", "tokenizer.json"])
def test_an_id_that_is_no_whole_number(tmp_path, name, value):
    content = (
        tokenizer_json([added(value, "<b>")]) if "tokenizer" in name else {"a": 0, "<b>": value}
    )
    told = refusal("show", write_files(tmp_path, {name: content}))
    assert f'{name}:{4 if "tokenizer" in name else 3}: the ID of "<b>" is ' in told
    assert "Give it a whole number" in told


def test_every_bad_file_is_listed(tmp_path):
    folder = write_files(tmp_path, dict.fromkeys(JSON_FILES, "{"))
    (folder / "tokenizer.model").symlink_to("gone")
    told = refusal("show", folder)
    assert len(told.splitlines()) == len(JSON_FILES) + 1
    assert "tokenizer.model: this link's target is missing" in told


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "tokenizer.json").open("wb") as stream:
        stream.truncate(limits.FILE_BYTES + 1)
    assert "over the limit of 256 MiB" in refusal("show", tmp_path)


@pytest.mark.parametrize(
    ("limit", "name", "content"),
    [
        ("TOKENS", A, numbered("abcd")),
        ("TOKENS", CONFIG, {"added_tokens_decoder": decoder("abcd")}),
        ("TOKENS", CONFIG, {"additional_special_tokens": list("abcd")}),
        ("TOKENS", "tokenizer.json", tokenizer_json([added(1, "a")] * 4)),
        ("VOCABULARY", "vocab.json", numbered("abcd", 0)),
        ("VOCABULARY", "vocab.txt", "a\nb\nc\nd\n"),
        ("VOCABULARY", "x.tiktoken", ranks(4)),
    ],
)
def test_too_many_entries(read, monkeypatch, limit, name, content):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(tokdocs.InputError, match=r"it has 4 .* and the limit is 3\."):
        read(name, content)


def test_real_use_is_well_inside_the_limits(read):
    assert read("vocab.txt", "\n".join(map(str, range(10**6)))).vocabulary.size == 10**6
    assert len(read(A, json.dumps(numbered(map(str, range(10**5))))).tokens) == 10**5


def test_a_lone_huge_id_costs_nothing(load_files):
    model = load_files({"vocab.json": {"a": 0, "b": 10**12}, A: {"<c>": 10**12 + 1}})
    assert (model.tokenizer.vocab_size, model.tokenizer.tokens[0].id) == (3, 10**12 + 1)


@pytest.mark.parametrize("filler", ["\n", " \n", "A"])
def test_a_huge_title_is_refused(read, filler):
    """At this size, a search that backtracks would never end."""
    with pytest.raises(tokdocs.InputError, match=A):
        read(A, "title" + filler * 2_000_000 + "x")


# For each folder: what the refusal says, or the tokens and the vocabulary size.
ODD_FOLDERS = {
    "cosyvoice-tiktoken": (0, 58_836),
    "empty-tokens-llama-7b": (0, None),
    "gguf-mangled-by-utf8-bert-bge": "the GGUF file is corrupt",
    "illuminator-4-9b": (4, 50_260),
    "lfs-pointer-fuyu-8b": "tokenizer.json:1: a Git LFS pointer",
    "no-tokens-qwen": (0, None),
    "ort-added-tokens": (14, 15),
    "ort-chatglm": (13, 64_798),
    "ort-nmt": (22, 32_001),
    "symlinks-as-text-qwen3-8b": "vocab.json:1: a symbolic link saved as text",
    "vocab-json-is-tokenizer-json-ace-lyrics": (33, 6_693),
    "vocab-txt-is-sentencepiece-kolors": (3, 64_789),
    "xlm-roberta-base-one-key": (0, None),
}


@needs_shared
@pytest.mark.parametrize("name", sorted(path.name for path in ODD.glob("*")))
def test_odd_folders(name):
    if isinstance(expected := ODD_FOLDERS[name], str):
        assert expected in refusal("show", ODD / name)
    else:
        model = tokdocs.load(ODD / name)
        assert (len(model.tokenizer.tokens), model.tokenizer.vocab_size) == expected
        assert model.tokenizer.tokens or "no special tokens" in model.gaps[0].missing
