"""Reported faults, each with what `check` and `diff` must say, and what its fix must be."""

import csv
from functools import cache

import pytest

import tokdocs
from tests.checks.healthy import checked, loaded, of_rule, serious
from tests.support import CASES, CORPUS, WILD, needs_shared

TABLE = (CASES / "cases.tsv").read_text("utf-8").splitlines()
ROWS = [(CASES / row["case"], row) for row in csv.DictReader(TABLE, delimiter="\t")]


@cache
def diffed(case):
    return tokdocs.diff(loaded(case / "good"), loaded(case / "bad"))


def column(name):
    return [pytest.param(at, row[name], id=at.name) for at, row in ROWS if row[name] != "-"]


@pytest.mark.parametrize(("case", "expected"), column("check"))
def test_check(case, expected):
    found = checked(case / "bad")
    healthy = checked(case / "good") if (case / "good").is_dir() else None
    assert healthy is None or serious(healthy) == []
    if expected == "quiet":
        assert serious(found) == []
    elif expected == "unchecked":
        assert found.unchecked
    else:
        assert any(finding.reaches(expected) for finding in found.without(healthy))


@pytest.mark.parametrize(("case", "expected"), column("diff"))
def test_diff(case, expected):
    found = diffed(case)
    assert found.changes
    assert expected == "listed" or bool(found.breaking) == (expected == "breaking")


@pytest.mark.parametrize(
    ("case", "rule", "file", "said", "unsaid"),
    [
        (
            "stale-generation-config",
            "role-conflict",
            "tokenizer_config.json",
            ['"<|EOS|>" in tokenizer_config.json', "[400, 0] in generation_config.json"],
            "special_tokens_map",
        ),
        (
            "whisper-older-tokenizer",
            "id-names-wrong-token",
            "generation_config.json",
            ["Ship the tokenizer", "348", "347"],
            "340",
        ),
        ("merge-holds-space", "tokenizer-does-not-load", "tokenizer.json", ["as a pair"], "elete"),
        (
            "ctc-tokens-without-logits",
            "id-out-of-range",
            "added_tokens.json",
            ['Remove "<s>" and "</s>"', "eos_token to null"],
            "resize",
        ),
        (
            "eos-flag-not-in-post-processor",
            "pooled-token-not-added",
            "tokenizer.json",
            ["Keep add_eos_token", "post_processor"],
            "false",
        ),
        ("max-length-missing", "max-length-does-not-fit", "tokenizer_config.json", ["to 64"], "66"),
        (
            "config-with-bom",
            "transformers-does-not-load",
            "tokenizer_config.json",
            ["mark"],
            "elete",
        ),
        (
            "template-with-bom",
            "chat-differs-in-transformers",
            "chat_template.jinja",
            ["mark"],
            "elete",
        ),
        (
            "modelfile-no-template",
            "modelfile-lacks-chat-format",
            "Modelfile",
            ["<|im_start|>"],
            "tool",
        ),
    ],
)
def test_the_fix_keeps_the_model_working(case, rule, file, said, unsaid):
    (finding,) = of_rule(checked(CASES / case / "bad"), rule)
    assert finding.file == file and finding.line
    assert all(words in finding.fix for words in said) and unsaid not in finding.fix


def test_the_missing_shard_is_named_and_the_other_is_read():
    report = checked(CASES / "shard-missing/bad")
    assert any("model-00001-of-00002.safetensors" in needs for needs in report.unchecked)
    assert [finding.key for finding in report.findings] == ["lm_head.weight"]


@pytest.mark.parametrize(
    "folder",
    [
        CASES / "whisper-older-tokenizer/good",
        CASES / "eos-flag-not-in-post-processor/good",
        pytest.param(CORPUS / "whisper-tiny", marks=needs_shared),
        pytest.param(CORPUS / "stable-diffusion-v1-5-clip", marks=needs_shared),
        pytest.param(CORPUS / "donut-invoices", marks=needs_shared),
        pytest.param(WILD / "memes-gpt2", marks=needs_shared),
        pytest.param(WILD / "codegen2", marks=needs_shared),
    ],
)
def test_no_false_note(folder):
    rules = {finding.rule for finding in checked(folder).findings}
    assert rules.isdisjoint(("pad-is-stop-token", "unpaired-marker", "max-length-does-not-fit"))


@pytest.mark.parametrize(
    ("case", "rule", "level"),
    [
        ("base-model-with-chat-eos", "generation-never-stops", "warning"),
        ("no-stop-id-in-generation-config", "no-stop-id", "warning"),
        ("template-never-writes-stop", "template-never-writes-stop", "warning"),
        ("config-fails-on-v4", "needs-transformers-5", "note"),
        ("config-names-outside-file", "config-names-local-path", "warning"),
        ("rank-file-id-gap", "id-gap", "note"),
        ("post-processor-tokens-unnamed", "wrapping-token-without-role", "note"),
    ],
)
def test_a_reported_fault_and_its_healthy_twin(case, rule, level):
    assert [f.severity for f in of_rule(checked(CASES / case / "bad"), rule)] == [level]
    if (CASES / case / "good").is_dir():
        assert serious(checked(CASES / case / "good")) == []


@pytest.mark.parametrize("case", ["gguf-stops-by-name", "camembert-offsets", "pegasus-offsets"])
def test_a_case_that_is_no_fault(case):
    assert serious(checked(CASES / case / "bad")) == []


@needs_shared
@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("llama-3-2-vision", "id-out-of-range"),
        ("florence-2", "id-conflict"),
        ("exaone-4", "ordinary-text-is-special"),
        ("chattts", "near-duplicate"),
        ("fmatpix", "near-duplicate"),
        ("moss-tts-nano", "id-names-wrong-token"),
        ("nuextract-tiny", "generation-never-stops"),
    ],
)
def test_no_false_alarm(name, rule):
    assert rule not in dict(serious(checked(WILD / name)))


@needs_shared
def test_a_stop_id_that_the_template_bears_out_is_kept():
    (finding,) = of_rule(checked(WILD / "yi"), "role-conflict")
    assert "Keep stop ID 7" in finding.fix and "eos_token_id" not in finding.fix


@pytest.mark.parametrize(
    ("case", "rule", "level", "is_breaking"),
    [
        ("exported-template-lacks-image", "templates-differ", "warning", True),
        ("generation-prompt-always", "generation-prompt-wrong", "warning", True),
        ("vision-template-drops-image", "medium-without-placeholder", "warning", True),
        ("empty-tool-calls", "template-fails-on-request", "note", True),
        ("tool-result-parts-garbled", "message-lost-or-garbled", "note", True),
        ("late-system-raises", "template-fails-on-request", "note", True),
        ("reasoning-cut-from-target", "reply-not-trained", "note", True),
        ("stop-token-outside-mask", "reply-not-trained", "warning", True),
        ("audio-marker-undeclared", "template-marker-not-a-token", "warning", None),
    ],
)
def test_a_fault_in_a_conversation(case, rule, level, is_breaking):
    before, after = (checked(CASES / case / side) for side in ("good", "bad"))
    assert [(f.rule, f.severity) for f in after.without(before)] == [(rule, level)]
    assert not of_rule(before, rule)
    if is_breaking:
        diff = diffed(CASES / case)
        assert diff.breaking and any(rule in change.message for change in diff.changes)
