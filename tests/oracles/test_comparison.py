"""Where transformers departs from the files, `check` and `diff` say so, and only there."""

import json
import os
import subprocess
import sys
from importlib.metadata import version

import pytest

import tokdocs
from tests.oracles.class_folders import CONFIG, files_of
from tests.support import CORPUS, WILD, hub_model, needs_shared, write_files
from tokdocs.checks.rules.transformers import COMPARING_CHECKS
from tokdocs.run import classes, sandbox

RELEASE = f"transformers {version('transformers')}"
BERT, WHISPER, LLAMA = "google-bert/bert-base-uncased", "openai/whisper-tiny", "llama-2-7b"
TEMPLATE = "{% for m in messages %}{{ m.role }}: {{ m.content }}\n{% endfor %}"


def folder_of(name):
    if "/" not in name and not CORPUS.is_dir():
        pytest.skip("../shared is not here")
    return hub_model(name) if "/" in name else CORPUS / name


def findings(model):
    return [found for found in tokdocs.check(model).findings if found.rule in COMPARING_CHECKS]


@pytest.mark.parametrize(
    ("name", "config", "model_type", "severity"),
    [
        (BERT, {}, "bert", None),
        (BERT, {"do_lower_case": False}, "bert", "warning"),
        (LLAMA, {}, "llama", "note"),
        (LLAMA, {}, "phi3", None),
        (LLAMA, {}, "qwen2", "warning"),
        (LLAMA, {"add_prefix_space": False}, "llama", "warning"),
        (WHISPER, {"language": "de"}, "whisper", "warning"),
    ],
)
def test_a_difference_is_one_finding_if_there_is_one(name, config, model_type, severity, tmp_path):
    from transformers import AutoTokenizer

    stated = json.loads((folder_of(name) / CONFIG).read_bytes())
    files = {
        "tokenizer.json": (folder_of(name) / "tokenizer.json").read_bytes(),
        CONFIG: {**stated, **config},
        "config.json": {"model_type": model_type, "vocab_size": 60000},
    }
    model, text = tokdocs.load(write_files(tmp_path, files)), " Hello World"
    theirs = AutoTokenizer.from_pretrained(tmp_path).encode(text)
    assert (tokdocs.encode(model, text).ids != theirs) == bool(severity)
    found = [(f.severity, f.message.startswith(RELEASE)) for f in findings(model)]
    assert found == ([(severity, True)] if severity else [])


@needs_shared
def test_encode_follows_sentencepiece_where_transformers_does_not():
    from sentencepiece import SentencePieceProcessor

    model, text = tokdocs.load(WILD / "yi"), "Plain prose."
    own = SentencePieceProcessor(model_file=str(WILD / "yi/tokenizer.model"))
    assert tokdocs.encode(model, text).ids == own.encode(text)
    assert [(f.rule, f.severity) for f in findings(model)] == [("class-overrides-file", "warning")]


@pytest.mark.parametrize(
    ("file", "rule", "severity"),
    [
        (CONFIG, "transformers-does-not-load", "error"),
        ("vocab.json", "transformers-does-not-load", "error"),
        ("chat_template.jinja", "chat-differs-in-transformers", "warning"),
    ],
)
def test_a_byte_order_mark_is_read_past_and_reported(file, rule, severity, load_files):
    files = files_of("GPT2", **{"chat_template.jinja": TEMPLATE})
    text = files[file] if isinstance(files[file], str) else json.dumps(files[file])
    clean, marked = load_files(files), load_files({**files, file: f"\ufeff{text}"})
    assert tokdocs.encode(marked, "the tea").ids == tokdocs.encode(clean, "the tea").ids
    assert findings(clean) == []
    (found,) = findings(marked)
    assert (found.rule, found.severity, found.file) == (rule, severity, file)
    assert RELEASE in found.message
    assert "byte order mark" in found.fix
    (change,) = tokdocs.diff(clean, marked).changes
    assert change.breaking
    assert found.message in change.message
    assert tokdocs.diff(marked, clean).breaking == []


def test_no_path_that_a_config_names_is_opened(load_files, tmp_path):
    pipe = tmp_path / "private"
    os.mkfifo(pipe)  # to open it would block until the sandbox's limit
    keys = ("vocab_file", "merges_file", "tokenizer_file", "special_tokens_map_file", "vocab")
    model = load_files(files_of("GPT2", dict.fromkeys(keys, str(pipe))))
    assert tokdocs.check(model).comparison.agrees


def test_no_code_of_a_model_is_run(load_files, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    own = {"auto_map": {"AutoTokenizer": ["own.Tokenizer", None]}}
    model = load_files(files_of("GPT2", own, **{"own.py": code}))
    assert tokdocs.check(model).comparison is None
    assert tokdocs.encode(model, "the").ids
    assert not (tmp_path / "ran").exists()


def test_pytorch_is_not_imported_where_it_is_installed(load_files, tmp_path, monkeypatch):
    packages = {
        "torch/__init__.py": f"open({str(tmp_path / 'imported')!r}, 'w')",
        "torch-2.9.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: torch\nVersion: 2.9.0\n",
    }
    monkeypatch.setitem(sandbox._ENVIRONMENT, "PYTHONPATH", str(write_files(tmp_path, packages)))
    classes.sandbox.close()
    try:
        assert tokdocs.check(load_files(files_of("GPT2"))).comparison.agrees
    finally:
        classes.sandbox.close()
    assert not (tmp_path / "imported").exists()


@pytest.mark.parametrize("name", ["qwen3", LLAMA, BERT])
def test_transformers_is_never_imported_outside_the_sandbox(name):
    script = (
        "import sys, tokdocs; tokdocs.check(tokdocs.load(sys.argv[1]));"
        "assert 'transformers' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script, folder_of(name)]).returncode == 0


@pytest.mark.parametrize("name", [LLAMA, WHISPER, "gguf-phi-3"])
def test_files_that_say_everything_need_no_transformers(name, monkeypatch):
    monkeypatch.setattr(classes.sandbox, "ask", None)
    assert tokdocs.encode(tokdocs.load(folder_of(name)), "the").ids
