"""A report says what was not read, covers each kind of model, and raises no false alarm."""

import json

import pytest

import tokdocs
from tests.checks.examples import safetensors
from tests.checks.healthy import CONFIG, GENERATION, MAIN, Files, of_rule, serious
from tests.checks.test_shipped import END, LORA, ROWS, START, TABLE, converted, model, weights
from tests.support import commit_all, numbered, run, write_files
from tokdocs.checks import CHECKS
from tokdocs.checks.sifting import _EXPLAINED_BY, _LEAST_HARMFUL, _MOST_HARMFUL
from tokdocs.model.vocabulary import BYTE_ALPHABET

WEIGHTS = {"model.safetensors": weights(ROWS)}
SHARDS = [f"model-0000{n}-of-00002.safetensors" for n in (1, 2)]
INDEX = {"model.safetensors.index.json": {"weight_map": {TABLE: SHARDS[0], "norm": SHARDS[1]}}}
ADAPTER, POOLING = "adapter_model.safetensors", "1_Pooling/config.json"


def unchecked(report):
    return {rule: needs for needs, rules in report.unchecked.items() for rule in rules}


@pytest.mark.parametrize(
    ("files", "rule", "needs"),
    [
        ({}, "embedding-rows", "the weights"),
        ({"pytorch_model.bin": b"x"}, "embedding-rows", "pytorch_model.bin is a pickle"),
        ({"model.safetensors": safetensors({})}, "embedding-rows", "a token table"),
        (INDEX | {SHARDS[0]: weights(ROWS)}, "embedding-rows", SHARDS[1]),
        (WEIGHTS | {"adapter_config.json": "{"}, "adapter-without-embeddings", "readable"),
        (WEIGHTS | {"Modelfile": "FROM llama3"}, "modelfile-marker-not-a-token", "FROM"),
        (WEIGHTS | {POOLING: "{"}, "pooled-token-not-added", POOLING),
        ({"model.gguf": converted()}, "gguf-does-not-load", "tensors"),
    ],
)
def test_what_was_not_read_is_named(files, rule, needs, check_files):
    assert needs in unchecked(check_files(model() | files))[rule]
    assert check_files(model() | WEIGHTS).unchecked == {}


def test_links_that_are_not_followed_are_named(tmp_path):
    outside = write_files(tmp_path / "outside", WEIGHTS | {"README.md": "a", "Modelfile": "FROM ."})
    folder = write_files(tmp_path / "model", model())
    for path in outside.iterdir():
        (folder / path.name).symlink_to(path)
    rules = {"embedding-rows", "card-marker-not-a-token", "modelfile-marker-not-a-token"}
    assert rules <= unchecked(tokdocs.check(folder)).keys()


def test_a_tokenizer_that_fails_on_a_plain_sentence(check_files):
    pieces = {"type": "Unigram", "unk_id": None, "vocab": [[text, -1.0] for text in "a é"]}
    report = check_files({MAIN: {"version": "1.0", "added_tokens": [], "model": pieces}})
    assert [rule for rule, _ in serious(report)] == ["tokenizer-does-not-load"]


def quantisations(**changes):
    shared = {"tokens": [*BYTE_ALPHABET, START, END, "qz"], "token_type": [1] * 256 + [3, 3, 1]}
    shared["merges"] = ["a", "q z"]
    return {"a.gguf": converted(**shared), "b.gguf": converted(**shared | changes)}


@pytest.mark.parametrize("beside", [{}, {"config.json": {"model_type": "llama"}}])
@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({"merges": ["a"]}, "merges"),
        ({"eos_token_id": 256}, "eos_token_id"),
        ({"add_bos_token": True, "bos_token_id": 256}, "add_bos_token"),
    ],
)
def test_every_gguf_is_run(changes, key, beside, load_files):
    good, bad = (load_files(quantisations(**each) | beside) for each in ({}, changes))
    found = of_rule(tokdocs.check(bad), "gguf-differs")
    assert [(f.file, f.key) for f in found] == [("b.gguf", f"tokenizer.ggml.{key}")]
    assert any("b.gguf" in change.summary for change in tokdocs.diff(good, bad).breaking)
    assert serious(tokdocs.check(good)) == []
    assert tokdocs.diff(good, load_files(quantisations() | beside)).changes == []


@pytest.mark.usefixtures("own_git")
def test_a_second_gguf_changes_since_a_revision(tmp_path, monkeypatch):
    folder = write_files(tmp_path / "specs/model", quantisations())
    write_files(tmp_path, {"mkdocs.yml": "site_name: A\nplugins: [tokdocs]\n", "docs/index.md": ""})
    commit_all(tmp_path)
    write_files(folder, quantisations(merges=["a"]))
    monkeypatch.chdir(tmp_path)
    result = run("diff", "--base", "HEAD", "--fail-on", "breaking")
    assert result.exit_code == 1 and "b.gguf" in result.stdout


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("FROM .", ["note"]),
        ("FROM .\nTEMPLATE {{ .Prompt }}", ["warning"]),
        (f'FROM .\nTEMPLATE "{START}user {{{{ .Prompt }}}}"', ["warning"]),
        (f'FROM .\nTEMPLATE "{START}{{{{ .Prompt }}}}{END}"', []),
        ("FROM .\nRENDERER qwen3", []),
        ("FROM qwen3\nADAPTER .", []),
    ],
)
def test_a_modelfile_without_the_chat_format(text, expected, check_files):
    report = check_files(model() | {"Modelfile": text})
    assert [finding.severity for finding in report.findings] == expected


@pytest.mark.parametrize(
    ("pooling", "fires"),
    [
        ({"pooling_mode_lasttoken": True}, True),
        ({"pooling_mode": "lasttoken"}, True),
        ({"pooling_mode": ["cls", "mean"]}, True),
        ({"pooling_mode_mean_tokens": True}, False),
    ],
)
def test_pooling(pooling, fires, check_files):
    files = model() | {POOLING: pooling}
    assert bool(of_rule(check_files(files), "pooled-token-not-added")) == fires
    files[MAIN]["post_processor"] = {
        "type": "BertProcessing",
        "cls": [START, 256],
        "sep": [END, 257],
    }
    assert not of_rule(check_files(files), "pooled-token-not-added")


@pytest.mark.parametrize(
    ("config", "stated", "limit"),
    [
        ({"model_type": "bert"}, {}, 514),
        ({"model_type": "bert"}, {"model_max_length": 1e30}, 514),
        ({"model_type": "xlm-roberta", "pad_token_id": 1}, {"model_max_length": 514}, 512),
        ({"model_type": "bert"}, {"max_len": 128}, None),
        ({"model_type": "modernbert", "global_rope_theta": 1}, {}, None),
        ({"model_type": "deberta-v2", "position_biased_input": False}, {}, None),
    ],
)
def test_an_encoders_length(config, stated, limit, check_files):
    config = {"vocab_size": 100, "max_position_embeddings": 514, **config}
    report = check_files({CONFIG: {"cls_token": "[CLS]", **stated}, "config.json": config})
    fixes = [f"Set model_max_length to {limit} in {CONFIG}."] if limit else []
    assert [finding.fix for finding in of_rule(report, "max-length-does-not-fit")] == fixes


def adapter(tensors, **config):
    saved = safetensors({f"base_model.model.{name}": {"shape": [ROWS + 1, 8]} for name in tensors})
    own = {"adapter_config.json": LORA | config, ADAPTER: saved, "tokdocs.yml": "parent: base"}
    return model([START, END, "<|tool|>"]) | own


@pytest.mark.parametrize("has_parent", [True, False])
@pytest.mark.parametrize(
    ("files", "is_trained"),
    [
        (adapter([TABLE]), False),
        (adapter([TABLE], target_modules="(?!.*embed_tokens).*"), False),
        (adapter([TABLE], modules_to_save=["embed_tokens"]), True),
        (adapter(["model.embed_tokens.lora_embedding_A"], target_modules=".*"), True),
    ],
)
def test_a_saved_table_need_not_be_trained(files, is_trained, has_parent, tmp_path):
    if has_parent:
        write_files(tmp_path / "base", model())
    folder = write_files(tmp_path / "adapter", files)
    found = json.loads(run("check", folder, "--format", "json").stdout)["findings"]
    expected = [] if is_trained else [("warning", ["<|tool|>"] * has_parent)]
    assert [(finding["severity"], finding["tokens"]) for finding in found] == expected
    assert [(f.severity, list(f.tokens)) for f in tokdocs.check(folder).findings] == expected


@pytest.mark.usefixtures("own_git")
def test_the_parent_is_found_at_a_revision_too(tmp_path, monkeypatch):
    write_files(tmp_path / "base", model())
    write_files(tmp_path / "adapter", adapter([]))
    commit_all(tmp_path)
    monkeypatch.chdir(tmp_path)
    assert run("check", "adapter", "--fail-on", "warning").exit_code == 1
    assert run("check", "adapter", "--fail-on", "warning", "--base", "HEAD").exit_code == 0


@pytest.mark.parametrize(
    ("tokens", "config", "level"),
    [
        (["<|vision_start|>", "<|vision_end|>"], {}, "note"),
        (["<|vision_start|>", "<|vision_end|>"], {"vision_config": {}}, "error"),
        (["<|vision_start|>", "<|tool|>"], {}, "error"),
    ],
)
def test_image_tokens_past_the_embeddings(tokens, config, level, check_files):
    report = check_files(model([START, END, *tokens], vocab_size=ROWS, **config) | WEIGHTS)
    (finding,) = of_rule(report, "id-out-of-range")
    assert finding.severity == level and ("resize" in finding.fix) == (level == "error")
    assert not of_rule(report, "embedding-rows")


@pytest.mark.parametrize(
    ("tokens", "lone"),
    [
        (["<|box_start|>", "<|quad_start|>", "<|quad_end|>"], ["<|box_start|>"]),
        (["</think>", "<|user|>"], ["</think>"]),
        (["<end_of_chunk>", "<|quad_start|>", "<|quad_end|>"], []),
        (["<start_of_song>", "<|quad_start|>", "<|quad_end|>"], []),
        (["<|box_start|>", "<|region_end|>", "<|quad_start|>", "<|quad_end|>"], []),
        (["<think>", "<|end_of_thought|>"], []),
    ],
)
def test_markers_that_stand_alone_or_close_under_another_name(tokens, lone, check_files):
    found = of_rule(check_files({"added_tokens.json": numbered(tokens)}), "unpaired-marker")
    assert [text for finding in found for text in finding.tokens] == lone


@pytest.mark.parametrize(
    ("inherited", "words"),
    [([END], 'If you added "<|im_end>"'), ([END, "<|im_end>"], "leave")],
)
def test_the_base_models_tokens_are_not_renamed(inherited, words, tmp_path):
    write_files(tmp_path / "base", {"added_tokens.json": numbered(inherited)})
    own = {"added_tokens.json": numbered([END, "<|im_end>"]), "tokdocs.yml": "parent: base"}
    (finding,) = tokdocs.check(write_files(tmp_path / "tuned", own)).findings
    assert words in finding.fix


def test_files_that_cannot_tell_get_both_fixes(check_files):
    files = Files.of("chatml")
    files["special_tokens_map.json"]["pad_token"] = "<|extra_0|>"
    for name in ("config.json", GENERATION):
        files[name]["pad_token_id"] = files.id_of("<|extra_0|>")
    (finding,) = of_rule(check_files(files), "role-conflict")
    assert all(f'pad_token to "{text}"' in finding.fix for text in ("<|pad|>", "<|extra_0|>"))
    assert "To find out" in finding.fix


def test_a_broken_merge_is_placed_on_its_line(check_files):
    bpe = {"type": "BPE", "vocab": {"a": 0, "b": 1, "ab": 2}, "merges": ["a b", "b a"]}
    text = json.dumps({"added_tokens": [], "model": bpe}, indent=1)
    (finding,) = of_rule(check_files({MAIN: text}), "tokenizer-does-not-load")
    assert text.splitlines()[finding.line - 1].strip() == '"b a"'


def test_findings_of_one_level_come_by_importance(check_files):
    files = Files.of("chatml")
    files[CONFIG] |= {"extra_special_tokens": [END], "clean_up_tokenization_spaces": True}
    rules = [finding.rule for finding in check_files(files).findings]
    assert rules == ["needs-transformers-5", "clean-up-eats-spaces"]
    assert CHECKS.keys() >= {*_MOST_HARMFUL, *_LEAST_HARMFUL, *_EXPLAINED_BY}
    assert all(CHECKS.keys() >= set(causes) for causes in _EXPLAINED_BY.values())


@pytest.mark.parametrize("in_config", [True, False])
@pytest.mark.parametrize(
    ("text", "needs_row"),
    [("<|laugh|>", True), ("<fake_token_around_image>", True), ("<|image_pad|>", False)],
)
def test_the_config_and_the_weights_agree_on_which_tokens_need_a_row(
    text, needs_row, in_config, check_files
):
    files = model([START, END, text], vocab_size=ROWS, vision_config={}) | WEIGHTS
    if not in_config:
        del files["config.json"]
    errors = [f.rule for f in check_files(files).findings if f.severity == "error"]
    assert errors == ["id-out-of-range" if in_config else "embedding-rows"] * needs_row


@pytest.mark.parametrize(
    ("config", "is_tied", "fires"),
    [
        ({"modules_to_save": ["embed_tokens"]}, False, True),
        ({"modules_to_save": ["embed_tokens"]}, True, True),  # PEFT trains an untied copy
        ({"modules_to_save": ["embed_tokens"], "ensure_weight_tying": True}, True, False),
        ({"modules_to_save": ["embed_tokens"], "ensure_weight_tying": True}, False, True),
        ({"modules_to_save": ["embed_tokens"], "task_type": "SEQ_CLS"}, False, False),
        ({"modules_to_save": ["embed_tokens", "lm_head"]}, False, False),
        ({"modules_to_save": ["embed_tokens"], "target_modules": ["lm_head"]}, False, False),
        ({"modules_to_save": ["embed_tokens", "any_other_name"]}, False, False),
        ({"target_modules": ["embeddings", "head"]}, False, False),
        ({"trainable_token_indices": [ROWS]}, True, False),
        ({"trainable_token_indices": [ROWS]}, False, True),
        ({"trainable_token_indices": {"embed_tokens": [ROWS], "lm_head": [ROWS]}}, False, False),
    ],
)
def test_an_adapter_must_train_the_output_table_too(config, is_tied, fires, tmp_path):
    write_files(tmp_path / "base", model())
    files = adapter([TABLE, "lm_head.weight"], **{"task_type": "CAUSAL_LM"} | config)
    files["config.json"]["tie_word_embeddings"] = is_tied
    found = tokdocs.check(write_files(tmp_path / "adapter", files)).findings
    assert [(f.severity, f.tokens) for f in found] == [("warning", ("<|tool|>",))] * fires
    assert all("not the output table" in finding.message for finding in found)
