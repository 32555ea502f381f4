"""IDs under any key, paths of the author's machine, and what only looks like a fault."""

import pytest

from tests.checks.healthy import CONFIG, Files, of_rule, serious
from tests.support import numbered, run, write_files

MODEL = "config.json"


@pytest.mark.parametrize(
    "key",
    ["pad_id", "padding_idx", "pad_index", "padTokenId", "pad_token_idx", "image_patch_token"],
)
@pytest.mark.parametrize("scope", [None, "text_config"])
def test_any_spelling_of_a_key(key, scope, check_files):
    files = Files.of("chatml")
    place = files[MODEL].setdefault(scope, {}) if scope else files[MODEL]
    place[key] = 99_999
    assert serious(check_files(files)) == [("id-out-of-range", "warning")]


def test_an_id_in_the_tokenizers_config(check_files):
    files = Files.of("chatml")
    files[CONFIG]["pad_token_id"] = 70
    assert serious(check_files(files)) == [("id-names-wrong-token", "warning")]


@pytest.mark.parametrize(
    "settings",
    [
        {"pad_id": -1, "ignore_index": -100, "user_id": 99_999, "num_image_token": 99_999},
        {"vision_config": {"vocab_size": 100_000, "image_token_id": 99_999, "pad_id": 70}},
        {"audio_vocab_size": 64, "audio_pad_token_id": 64},
    ],
)
def test_numbers_that_are_no_ids_of_this_tokenizer(settings, check_files):
    files = Files.of("chatml")
    files.add("<|audio_pad|>")
    files[MODEL] |= settings
    assert serious(check_files(files)) == []


@pytest.mark.parametrize("settings", [{"model_type": "mllama"}, {"additional_vocab_size": 8}])
@pytest.mark.parametrize(("short", "count"), [(8, 0), (9, 1)])
def test_rows_that_the_model_adds(settings, short, count, check_files):
    files = Files.of("chatml")
    files.add(*(f"<|extra_{n}|>" for n in range(6, 12)))
    files[MODEL] |= {**settings, "vocab_size": files[MODEL]["vocab_size"] - short}
    assert len(of_rule(check_files(files), "id-out-of-range")) == count


@pytest.mark.parametrize(
    "path", ["/home/zelda/v.txt", "C:\\Users\\zelda\\v", "~/zelda/v", "a/../../zelda"]
)
@pytest.mark.parametrize("form", ["text", "json", "sarif"])
def test_a_path_is_never_shown(path, form, tmp_path):
    files = Files.of("chatml")
    files[CONFIG]["vocab_file"] = path
    files[MODEL]["vision_config"] = {"_name_or_path": path}
    result = run("check", write_files(tmp_path / "m", files), "--format", form)
    assert "vocab_file" in result.output and "vision_config._name_or_path" in result.output
    assert (
        "zelda" not in result.output.replace(str(tmp_path), "").replace(tmp_path.name, "").lower()
    )


def test_a_hub_name_or_a_token_is_no_path(check_files):
    files = Files.of("chatml")
    files[MODEL] |= {"_name_or_path": "maker/model", "id2label": {"0": "/m/dog"}, "mode": "/think"}
    assert check_files(files).findings == ()


@pytest.mark.parametrize(("loader", "count"), [("BartTokenizer", 0), ("OwnTokenizer", 1)])
def test_a_vocabulary_that_the_class_never_opens(loader, count, check_files):
    files = {
        "vocab.json": {"a": 0, "b": 1},
        "vocab.txt": "[PAD]\n[UNK]\n",
        CONFIG: {"tokenizer_class": loader},
    }
    assert len(of_rule(check_files(files), "id-conflict")) == count


@pytest.mark.parametrize(
    "texts",
    [
        ["[Spause]", "[Epause]", "[Ppause]", "[lpause]", "[llpause]"],
        ["_{0}", "_{0})", "{A}", "{a}", "\\frac{", "}\\frac{", "(x)", "▁x)"],
    ],
)
def test_families_and_formulas_are_no_slips(texts, check_files):
    assert check_files({"added_tokens.json": numbered(texts)}).findings == ()


def test_a_prefixed_name_is_not_prose(check_files):
    files = {"special_tokens_map.json": {"additional_special_tokens": ["NE:ID"]}}
    assert serious(check_files(files)) == []


def test_a_token_that_never_loads_needs_no_embedding(check_files):
    files = Files.of("chatml")
    files["added_tokens.json"] = {"<|stale|>": 9999}
    assert serious(check_files(files)) == [("missing-from-tokenizer-json", "warning")]


def test_no_fix_names_an_id_without_an_embedding(check_files):
    files = Files.of("chatml")
    files[MODEL] |= {"pad_token_id": 70, "vocab_size": files.id_of("<|pad|>")}
    (finding,) = of_rule(check_files(files), "id-names-wrong-token")
    assert str(files.id_of("<|pad|>")) not in finding.fix


def test_a_hole_in_the_vocabulary_moves_the_added_tokens(check_files):
    files = {"vocab.json": {"a": 0, "b": 1, "c": 5}, "added_tokens.json": {"<|x|>": 6}}
    (finding,) = of_rule(check_files(files), "id-gap")
    assert "declared as 6 but loads as 3" in finding.message


def test_an_empty_vocabulary_proves_nothing_about_an_id(check_files):
    files = {"tokenizer.json": {"model": {"vocab": {}}}, "config.json": {"eos_token_id": 5}}
    assert check_files(files).findings == ()


def test_the_empty_token_holds_no_role_that_is_unset(check_files):
    files = {"added_tokens.json": {"": 7}, "config.json": {"vocab_size": 10, "pad_token_id": 50}}
    (found,) = (f for f in check_files(files).findings if f.rule == "id-out-of-range")
    assert found.tokens == ()
    assert '""' not in found.message


def test_a_config_that_points_at_the_empty_token_is_wrong(check_files):
    files = {"added_tokens.json": {"": 7}, "config.json": {"pad_token_id": 7}}
    (found,) = (f for f in check_files(files).findings if f.rule == "id-names-wrong-token")
    assert "the empty token" in found.message


def test_a_repeated_key_hides_no_wrong_id(check_files):
    roles = '{"eos_token": "</s>", "eos_token": "</s>"}'
    report = check_files({CONFIG: roles, MODEL: {"vocab_size": 10, "pad_token_id": 50}})
    assert {finding.rule for finding in report.findings} == {"duplicate-entry", "id-out-of-range"}
