"""The checks on real models, whole and with files missing."""

import shutil
from functools import cache
from itertools import combinations

import pytest

import tokdocs
from tests.checks.healthy import GENERATED, of_rule, serious
from tests.support import CORPUS, CORPUS_NAMES, ODD, needs_shared, numbered, sample
from tokdocs.base.errors import NotATokenFileError

NOT_STOCK = {
    *("bisaya-stt", "donut-invoices", "gemma-7b", "llama-3-8b", "locate-anything", "pilot-tts"),
    *("neuroreasoner-planninghead-1", "smoldocling-256m-preview", "whisper-large-v3"),
}
STOCK = [name for name in CORPUS_NAMES if name not in NOT_STOCK]
TRUE_DEFECTS = {
    "gguf-phi-3": "message-lost-or-garbled",
    "llama-3-1": "generation-prompt-wrong",
    "deepseek-ocr": "near-duplicate",
    "phi-3-small": "generation-prompt-wrong template-marker-not-a-token",
}


@cache
def report_on(name):
    return tokdocs.check(sample(name))


def shared(*case):
    return pytest.param(*case, marks=needs_shared)


@pytest.mark.parametrize(
    ("name", "rule", "level", "token", "text_of_line"),
    [
        ("vision-ocr", "near-duplicate", "warning", "<|im_end>", "<|im_end>"),
        ("turkish-chat", "ordinary-text-is-special", "error", ".", '"."'),
        ("speech-agent", "odd-closer", "note", "</|pron|>", "</|pron|>"),
        shared("llama-3-8b", "generation-never-stops", "warning", "<|eot_id|>", "eos_token_id"),
        shared("gemma-7b", "generation-never-stops", "warning", "<end_of_turn>", "eos_token_id"),
        shared("gemma-3", "eos-not-in-template", "note", "<eos>", '"eos_token"'),
        shared("deepseek-ocr", "near-duplicate", "warning", "<|User|>", '": {'),
        shared("smoldocling-256m-preview", "id-out-of-range", "error", "<|im_end|>", "128002"),
        shared("whisper-large-v3", "id-names-wrong-token", "warning", "", "pad_token_id"),
        shared("locate-anything", "templates-differ", "warning", None, "chat_template"),
    ],
)
def test_known_faults_and_their_lines(name, rule, level, token, text_of_line):
    (finding,) = of_rule(report_on(name), rule)
    assert finding.severity == level
    assert token in (finding.tokens or [None])
    assert text_of_line in finding.path.read_text("utf-8").split("\n")[finding.line - 1]


def test_292_characters_are_one_finding_that_shows_the_damage():
    (finding,) = of_rule(report_on("turkish-chat"), "ordinary-text-is-special")
    assert len(finding.tokens) == 292
    assert '"Don\'t pay $1,000.50" decodes as "Dont pay 100050"' in finding.message


@needs_shared
def test_empty_roles_are_one_error():
    report = tokdocs.check(ODD / "empty-tokens-llama-7b")
    assert serious(report) == [("role-without-token", "error")]


@needs_shared
@pytest.mark.parametrize("name", [*STOCK, "bisaya-stt", "donut-invoices", "pilot-tts"])
def test_stock_models_are_quiet(name):
    expected = [(rule, "warning") for rule in TRUE_DEFECTS.get(name, "").split()]
    assert sorted(serious(report_on(name))) == expected


@pytest.mark.parametrize("name", GENERATED)
def test_no_subset_of_a_healthy_models_files_is_faulty(name, check_files):
    files = GENERATED[name]
    subsets = [kept for size in range(1, len(files)) for kept in combinations(files, size)]
    for kept in subsets:
        if not {"config.json", "generation_config.json"}.issuperset(kept):
            assert serious(check_files({file: files[file] for file in kept})) == [], kept


@needs_shared
@pytest.mark.parametrize("name", STOCK)
def test_a_missing_file_never_gives_an_error(name, tmp_path):
    paths = sorted((CORPUS / name).iterdir())
    errors = []
    for missing in paths:
        folder = tmp_path / missing.name / name
        shutil.copytree(CORPUS / name, folder, ignore=shutil.ignore_patterns(missing.name))
        try:
            errors += [f.message for f in tokdocs.check(folder).findings if f.reaches("error")]
        except NotATokenFileError:
            continue
    assert errors == []


@pytest.mark.parametrize(
    ("missing", "rule", "needs"),
    [
        (["generation_config.json", "config.json"], "generation-never-stops", "generation_config"),
        (["tokenizer_config.json"], "template-marker-not-a-token", "chat_template.jinja"),
        (["config.json"], "id-out-of-range", "config.json"),
        (["tokenizer.json"], "id-gap", "vocab.json"),
        (["tokenizer.json"], "missing-from-tokenizer-json", "tokenizer.json"),
    ],
)
def test_what_was_not_checked_names_the_file(missing, rule, needs, check_files):
    report = check_files({k: v for k, v in GENERATED["chatml"].items() if k not in missing})
    assert any(needs in file and rule in rules for file, rules in report.unchecked.items())


def test_a_template_that_needs_an_absent_role_is_not_checked(check_files):
    source = "{% for m in messages %}{{ bos_token + m.content }}{% endfor %}"
    report = check_files({"added_tokens.json": {"<s>": 1}, "chat_template.jinja": source})
    assert report.findings == ()
    assert report.unchecked["tokenizer_config.json with bos_token"] == ("template-fails",)


@pytest.mark.parametrize("fault", ["<|im_end>", "{{ 1 + }}", "{{ a.b }}"])
def test_lines_in_a_template_file(fault, check_files):
    source = f"{{% for m in messages %}}\n{{{{ m.content }}}}<|im_end|>\n{fault}\n{{% endfor %}}"
    files = {"added_tokens.json": {"<|im_end|>": 1}, "chat_template.jinja": source}
    (finding,) = check_files(files).findings
    assert (finding.file, finding.line) == ("chat_template.jinja", 3)


@pytest.mark.parametrize("text", ["<|im_\u200bend|>", "<|im_еnd|>", "<｜tool|>", "<｜tool｜>"])
def test_a_lone_disguised_marker(text, check_files):
    report = check_files({"added_tokens.json": numbered(["<|user|>", "<|system|>", text])})
    assert [finding.tokens for finding in of_rule(report, "near-duplicate")] == [(text,)]


@pytest.mark.parametrize(
    "pair",
    [
        ("<|user|>", "<user|>"),
        ("<|endoftext|>", "<|endoftxt|>"),
        ("<|extra_3|>", "<|extra_3>"),
        ("eng_Latn", "eng_Latn\u200b"),
        ("[INST]", "[INST] "),
        ("<think>", "think>"),
    ],
)
def test_slips_beside_pairs_series_and_codes(pair, check_files):
    texts = dict.fromkeys([*(f"<|extra_{n}|>" for n in range(9)), *pair])
    report = check_files({"special_tokens_map.json": {"additional_special_tokens": list(texts)}})
    assert [set(finding.tokens) for finding in of_rule(report, "near-duplicate")] == [set(pair)]


def test_a_tag_that_lost_its_closer(check_files):
    report = check_files({"added_tokens.json": numbered(["<think>", "<|user|>"])})
    assert [finding.tokens for finding in of_rule(report, "unpaired-marker")] == [("<think>",)]


@pytest.mark.parametrize(
    "text", ["</think", "/think>", "</thnik>", "<\\think>", "[/INST", "[/INS]"]
)
def test_a_plain_tag_misspelt_in_a_template(text, check_files):
    source = f"{{% for m in messages %}}{{{{ m.content }}}}{text}\n{{% endfor %}}"
    added = numbered(["<think>", "</think>", "[INST]", "[/INST]"])
    report = check_files({"added_tokens.json": added, "chat_template.jinja": source})
    (finding,) = report.findings
    assert finding.tokens == (text, "[/INST]" if "[" in text else "</think>")
