"""Files as people save them give the clean result, and nothing private gets out."""

import json
import subprocess
import sys
from operator import attrgetter

import pytest

import tokdocs
from tests.formats.samples import JSON_FILES, TEXT_FILES, facts, gguf, gguf_keys
from tests.support import SHARED, needs_shared, run, sample, write_files

SAVED = {
    "bom": lambda name, text: text.encode("utf-8-sig"),
    "utf-16": lambda name, text: text.encode("utf-16"),
    "utf-16 without a mark": lambda name, text: text.encode("utf-16-le"),
    "crlf": lambda name, text: text.replace("\n", "\r\n"),
    "title": lambda name, text: f"{name}\n{text}",
    "notepad": lambda name, text: f"{name}\n\n{text}".replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("name", TEXT_FILES)
def test_encodings_line_ends_and_titles(read, name, way):
    text = TEXT_FILES[name]
    assert facts(read(name, SAVED[way](name, text))) == facts(read(name, text))


@pytest.mark.parametrize("name", ["vocab.txt", "cl.tiktoken", "added_tokens.json"])
def test_carriage_returns_alone(read, name):
    text = TEXT_FILES[name]
    assert facts(read(name, text.replace("\n", "\r"))) == facts(read(name, text))


@pytest.mark.parametrize("name", JSON_FILES)
def test_json_pasted_with_its_markdown_fence(read, name):
    text = TEXT_FILES[name]
    assert facts(read(name, f"```json\n{text}\n```\n")) == facts(read(name, text))


@pytest.mark.parametrize(
    "name", ["added_tokens (1).JSON", "added_tokens - Copy.json", "added_tokens.json.txt"]
)
def test_names_that_browsers_give(tmp_path, name):
    folder = write_files(tmp_path / "My Models" / "a b", {name: {"<|a|>": 7}})
    for source in (folder, folder / name):
        assert [(t.text, t.id) for t in tokdocs.load(source).tokenizer.tokens] == [("<|a|>", 7)]


@pytest.mark.skipif(sys.platform == "win32", reason="no /dev/stdin")
def test_a_pipe_is_read_once():
    command = [sys.executable, "-m", "tokdocs", "show", "/dev/stdin", "--format", "json"]
    done = subprocess.run(command, input=b'{"<|a|>": 7}', capture_output=True, check=True)
    assert json.loads(done.stdout)["tokens"][0]["id"] == 7


@needs_shared
@pytest.mark.parametrize("name", ["vision-ocr", "speech-agent", "turkish-chat"])
def test_the_specs_as_handed_in(name):
    handed, saved = tokdocs.load(SHARED / "specs" / f"{name}.txt"), sample(name)
    assert handed.spec.name == name
    facts_of = attrgetter("text", "id", "special", "roles", "flags")
    assert list(map(facts_of, handed.tokens)) == list(map(facts_of, saved.tokens))


def test_credentials_and_local_paths_reach_no_output(tmp_path):
    private = {
        **dict.fromkeys(["use_auth_token", "hf_token", "token", "my_own_token"], "hf_PRIVATE1"),
        "upload_token": "/x/PRIVATE/",
        "db_token": "+PRIVATE==",
        "vault_token": {"content": "PRIVATE", "__type": "AddedToken"},
        "ci_token": "${PRIVATE}",
        "sign_token": "<PRIVATE3aB7x9>",
        "auth_token": "<hf_PRIVATE2>",
        "api_token": {"content": "PRIVATE3"},
        **dict.fromkeys(["name_or_path", "_name_or_path", "vocab_file"], "/home/PRIVATE4/m"),
        "tokenizer_class": "/home/PRIVATE5/x.py",
        "extra_special_tokens": {"hf_token": "PRIVATE6", "db_token": "+PRIVATE=="},
        "a_token": "<PRIVATEpass123>",
        "b_token": "[PRIVATE-x]",
    }
    config = json.dumps({**private, "eos_token": "</s>"})[:-1] + ', "/PRIVATE7": 1, "/PRIVATE7": 2}'
    files = {
        "tokenizer_config.json": config,
        "config.json": {**private, "/home/PRIVATE8": {"eos_token_id": 1}},
        "m.gguf": gguf(gguf_keys() | {"general.source.url": "/home/PRIVATE9"}),
    }
    folder = write_files(tmp_path / "model", files)
    other = write_files(tmp_path / "other", {"added_tokens.json": {"<a>": 1}})
    commands = [
        *(("show", folder, "--format", kind) for kind in ("table", "json", "csv")),
        *(("check", folder, "--format", kind) for kind in ("text", "json", "sarif")),
        ("diff", other, folder, "--format", "json"),
    ]
    for command in commands:
        result = run(*command)
        assert result.exit_code < 2
        assert "PRIVATE" not in result.output
    assert str(tmp_path) not in run("show", folder, "--format", "json").output
    # Pages are made from the claims, so what these lack cannot be published.
    assert "PRIVATE" not in repr(tokdocs.load(folder).tokenizer)


def test_an_error_does_not_repeat_a_value(tmp_path):
    files = {"tokenizer_config.json": '{"hf_token": "hf_PRIVATE" "eos_token": "x"}'}
    result = run("show", write_files(tmp_path, files | {"added_tokens.json": {"a": "hf_PRIVATE"}}))
    assert result.exit_code == 2
    assert "PRIVATE" not in result.output


@pytest.mark.parametrize(
    ("value", "other_files", "is_role"),
    [
        ("<image>", {}, True),
        ("<|image>", {}, True),
        ("[IMG]", {}, True),
        ('<|"|>', {}, True),
        ("<text2image>", {}, True),
        ("|", {}, True),
        ({"content": "<｜image▁pad｜>"}, {}, True),
        ("IMG_CTX", {}, False),
        ("IMG_CTX", {"added_tokens.json": {"IMG_CTX": 7}}, True),
        ("__img__", {"vocab.json": {"__img__": 0}}, True),
        ("password", {"vocab.json": {"password": 0}}, False),
        ("!@#$%^&*", {}, False),
    ],
)
def test_an_unfamiliar_key_is_a_role_only_for_a_token(load_files, value, other_files, is_role):
    config = {"tokenizer_config.json": {"eos_token": "</s>", "my_token": value}}
    assert ("my" in load_files(config | other_files).tokenizer.roles) == is_role
