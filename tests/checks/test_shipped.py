"""Weights, adapters, GGUF files, Modelfiles and cards, against the tokenizer beside them."""

import json
import struct

import pytest

import tokdocs
from tests.checks.examples import safetensors
from tests.checks.healthy import build, template
from tests.formats.samples import gguf
from tests.support import commit_all, run, write_files
from tokdocs.model.vocabulary import BYTE_ALPHABET

START, END = "<|im_start|>", "<|im_end|>"
SOURCE = template(f"{START}{{{{ m.role }}}}\n{{{{ m.content }}}}{END}\n", f"{START}assistant\n")
ROWS = 258
TABLE = "model.embed_tokens.weight"
POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 40000000000\n"
MODELFILE_CHECKS = ("modelfile-marker-not-a-token", "modelfile-lacks-chat-format")
LORA = {"peft_type": "LORA", "base_model_name_or_path": "/home/me/base", "modules_to_save": None}


def model(tokens=(START, END), **config):
    files = build(list(tokens), SOURCE, eos=END, stops=[END])
    files["config.json"] |= {"model_type": "llama", **config}
    return files


def weights(rows, **more):
    return safetensors({name: {"shape": [n, 8]} for name, n in {TABLE: rows, **more}.items()})


def converted(*, rows=None, **changes):
    keys = {
        "model": "gpt2",
        "pre": "gpt-2",
        "tokens": [*BYTE_ALPHABET, START, END],
        "token_type": [1] * 256 + [3, 3],
        "merges": ["a"],  # which merges nothing
        "eos_token_id": 257,
    } | changes
    keys = {f"tokenizer.ggml.{key}": value for key, value in keys.items() if value is not None}
    data = gguf({**keys, "tokenizer.chat_template": SOURCE})
    if rows is None:
        return data
    name = b"token_embd.weight"
    tensor = struct.pack("<Q", len(name)) + name + struct.pack("<IQQIQ", 2, 8, rows, 0, 0)
    return data[:8] + struct.pack("<Q", 1) + data[16:] + tensor


@pytest.fixture
def faults(check_files):
    """The errors and warnings on these files."""
    return lambda files: [f for f in check_files(files).findings if f.reaches("warning")]


def test_too_few_rows_name_the_token_and_the_size(faults):
    (found,) = faults(model() | {"model.safetensors": weights(ROWS - 1)})
    assert (found.rule, found.severity, found.tokens) == ("embedding-rows", "error", (END,))
    assert f"resize_token_embeddings({ROWS})" in found.fix
    assert not faults(model() | {"model.safetensors": weights(ROWS)})


def test_a_config_that_counts_other_rows_is_mended_by_the_fix(faults):
    padded = {"model.safetensors": weights(320)}
    (found,) = faults(model() | padded)
    assert found.fix == "Set vocab_size in config.json to 320."
    assert not faults(model(vocab_size=320) | padded)


def test_an_output_table_that_was_not_resized(faults):
    (found,) = faults(model() | {"model.safetensors": weights(ROWS, **{"lm_head.weight": 256})})
    assert found.key == "lm_head.weight"


@pytest.mark.parametrize(
    "config", [{"model_type": "mllama"}, {"pad_vocab_size_multiple": 8}, {"auto_map": {}}]
)
def test_rows_that_the_architecture_adds(config, faults):
    assert not faults(model(**config) | {"model.safetensors": weights(ROWS + 8)})


def test_other_tables_are_not_the_token_table(faults):
    others = {"model.embed_positions.weight": 4096, "audio_tower.embed_tokens.weight": 1024}
    assert not faults(model() | {"model.safetensors": weights(ROWS, **others)})


@pytest.mark.parametrize("indexed", [True, False])
def test_shards(indexed, faults):
    first, second = (f"model-0000{n}-of-00002.safetensors" for n in (1, 2))
    files = {first: POINTER if indexed else safetensors({}), second: weights(256)}
    if indexed:
        files["model.safetensors.index.json"] = {"weight_map": {"norm": first, TABLE: second}}
    assert [found.file for found in faults(model() | files)] == [second]


def test_only_the_header_of_huge_weights_is_read(tmp_path):
    folder = write_files(tmp_path / "model", model() | {"model.safetensors": weights(256)})
    with (folder / "model.safetensors").open("r+b") as stream:
        stream.truncate(2**31)
    assert [found.rule for found in tokdocs.check(folder).findings] == ["embedding-rows"]


@pytest.mark.parametrize("content", [POINTER, b"", b"\xff" * 99, safetensors([]), "[" * 9999])
def test_damaged_files_end_no_run(content, check_files):
    names = ("model.safetensors", "adapter_config.json", "Modelfile", "README.md")
    report = check_files(model() | dict.fromkeys(names, content))
    assert not report.findings
    assert report.unchecked == {
        "the content of model.safetensors": ("embedding-rows",),
        "a readable adapter_config.json with peft_type": ("adapter-without-embeddings",),
        "a readable Modelfile whose FROM is a local path": MODELFILE_CHECKS,
    }


def test_nothing_is_read_out_of_the_model(tmp_path):
    write_files(tmp_path, {"private.md": "<|im_emd|>", "other.safetensors": weights(1)})
    index = {"weight_map": {TABLE: "../other.safetensors"}}
    folder = write_files(tmp_path / "model", model() | {"model.safetensors.index.json": index})
    (folder / "README.md").symlink_to(tmp_path / "private.md")
    assert not tokdocs.check(folder).findings


def test_these_files_make_no_model(tmp_path):
    files = {"model.safetensors": weights(1), "README.md": END, "adapter_config.json": LORA}
    write_files(tmp_path / "other", files | {"Modelfile": "FROM ."})
    write_files(tmp_path / "model", model())
    result = run("check", str(tmp_path))
    assert result.exit_code == 0 and "other" not in result.stdout


@pytest.mark.usefixtures("own_git")
@pytest.mark.parametrize(("before", "code"), [(weights(256), 0), (POINTER, 1), (None, 1)])
def test_weights_at_a_base_revision(before, code, tmp_path, monkeypatch):
    folder = write_files(tmp_path / "specs/model", model())
    if before:
        write_files(folder, {"model.safetensors": before, "README.md": POINTER})
    monkeypatch.chdir(tmp_path)
    commit_all(tmp_path)
    write_files(folder, {"model.safetensors": weights(256)})
    assert run("check", "specs", "--base", "HEAD").exit_code == code


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ({}, ["warning"]),
        ({"trainable_token_indices": [5]}, ["warning"]),
        ({"trainable_token_indices": [ROWS]}, []),
        ({"modules_to_save": ["classifier"]}, ["warning"]),
        ({"modules_to_save": ["embed_tokens", "lm_head"]}, []),
    ],
)
def test_an_adapter_that_adds_a_token_to_its_parent(config, expected, tmp_path):
    write_files(tmp_path / "base", model())
    own = {"adapter_config.json": LORA | config, "tokdocs.yml": "parent: base"}
    write_files(tmp_path / "adapter", model([START, END, "<|tool|>"]) | own)
    output = run("check", str(tmp_path), "--format", "json").stdout
    found = [f for f in json.loads(output)["findings"] if f["rule"].startswith("adapter")]
    assert [f["severity"] for f in found] == expected
    assert all(f["tokens"] == ["<|tool|>"] and str(ROWS) in f["fix"] for f in found)
    assert "/home/me" not in output


@pytest.mark.parametrize(
    ("changes", "rule", "key"),
    [
        ({"merges": None}, "gguf-does-not-load", "tokenizer.ggml.merges"),
        ({"model": None}, "gguf-does-not-load", "tokenizer.ggml.model"),
        ({"pre": "lama3"}, "gguf-does-not-load", "tokenizer.ggml.pre"),
        ({"add_bos_token": "true"}, "gguf-does-not-load", "tokenizer.ggml.add_bos_token"),
        ({"scores": [0]}, "gguf-does-not-load", "tokenizer.ggml.scores"),
        ({"rows": 256}, "gguf-does-not-load", "token_embd.weight"),
        ({"pre": None}, "gguf-without-pre", "tokenizer.ggml.pre"),
        ({"token_type": [1] * 257 + [3]}, "gguf-marker-is-text", "tokenizer.ggml.token_type"),
    ],
)
def test_a_fault_in_two_quantisations_is_told_once(changes, rule, key, faults):
    found = faults(dict.fromkeys(["q4.gguf", "q8.gguf"], converted(**changes)))
    assert [(f.rule, f.key) for f in found if f.rule.startswith("gguf")] == [(rule, key)]


def test_a_missing_pre_shows_the_ids(faults):
    tokens = [*BYTE_ALPHABET, START, END, "Ġ."]
    file = converted(pre=None, tokens=tokens, token_type=[1] * 256 + [3, 3, 1], merges=["Ġ ."])
    (found,) = faults({"model.gguf": file})
    assert '" ." becomes 2 IDs (32, 46)' in found.message and "1 ID (258)" in found.message


def test_a_marker_that_llama_cpp_knows_by_name_needs_no_type(faults):
    assert not faults({"model.gguf": converted(token_type=[1] * 256 + [3, 1], rows=ROWS)})


@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({"add_bos_token": True, "bos_token_id": 256}, "add_bos_token"),
        ({"eos_token_id": 0}, "eos_token_id"),
        ({"tokens": [*reversed(BYTE_ALPHABET), START, END]}, "tokens"),
    ],
)
def test_a_gguf_that_disagrees_with_the_files_beside_it(changes, key, faults):
    found = faults(model() | {"model.gguf": converted(**changes)})
    assert [f.key for f in found if f.rule == "gguf-differs"] == [f"tokenizer.ggml.{key}"]
    assert not faults(model() | {"model.gguf": converted()})


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        (f'FROM .\nTEMPLATE """{START}{{{{ .Prompt }}}}{END}"""\nPARAMETER stop {END}', ()),
        (f'FROM .\nPARAMETER stop "{END}"\nPARAMETER stop "<|eot_id|>"', ()),
        ('FROM llama3\nPARAMETER stop "<|eot_id|>"', ()),
        ('FROM .\n# PARAMETER stop <|eot_id|>\nSYSTEM """\nTEMPLATE <|a|>"""', ()),
        ('FROM .\nTEMPLATE "<tools></tools><tool_call><function_name>"', ()),
        ('FROM .\nparameter stop "<|eot_id|>"', ("<|eot_id|>",)),
        ('FROM .\nTEMPLATE """\n<start_of_turn>{{ .Prompt }}"""', ("<start_of_turn>",)),
        ('FROM .\nTEMPLATE "[INST] {{ .Prompt }} [/INST]"', ("[INST]", "[/INST]")),
        (f'FROM .\nPARAMETER stop "{START}"\nPARAMETER stop "<|im_end>"', ("<|im_end>",)),
    ],
)
def test_modelfiles(text, wrong, faults):
    found = [f for f in faults(model() | {"Modelfile": text}) if f.rule == MODELFILE_CHECKS[0]]
    assert [f.tokens for f in found] == [wrong] * bool(wrong)


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("<div><s>old</s><br></div> <YOUR_TOKEN> <model_name> [MASK]", ()),
        ("Unlike Llama's <|eot_id|> and <|start_header_id|>, it uses ChatML.", ()),
        ("| eos | <\\|im_end\\|> |\n<!-- <|im_emd|> -->", ()),
        (f"```\n{START}user{END}\n```\nBefore:\n```\n<|user|>a<|eot_id|>\n```", ()),
        ("```\n<|im_start|>user\nHi<|im_emd|>\n```", ("<|im_emd|>",)),
        ("End with `<｜im_end｜>`.", ("<｜im_end｜>",)),
        ("```\n<start_of_turn>user\nHi<end_of_turn>\n```", ("<start_of_turn>", "<end_of_turn>")),
    ],
)
def test_cards(text, wrong, faults):
    assert [f.tokens for f in faults(model() | {"README.md": text})] == [wrong] * bool(wrong)


def test_a_token_past_the_rows_that_the_architecture_adds_is_one_finding(faults):
    files = model(model_type="mllama", vocab_size=ROWS - 9)
    found = faults(files | {"model.safetensors": weights(ROWS - 1)})
    assert [finding.rule for finding in found] == ["id-out-of-range"]
