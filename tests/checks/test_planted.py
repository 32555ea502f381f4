"""Each fault, planted in several healthy models, is one new finding that names its token."""

import json

import pytest

from tests.checks.healthy import CONFIG, FROM_CORPUS, GENERATED, GENERATION, MAIN, Files, serious
from tests.support import needs_shared

PLANTS = []
COMPLETE = (*GENERATED, "minimind")
EVERY = (*GENERATED, *FROM_CORPUS)
BYTE_LEVEL = ("chatml", "headers", "minimind", "qwen2-5", "qwen3-vl")
ENDS = {
    "headers": "<|eot_id|>",
    "turns": "<end_of_turn>",
    "phi-4-mini-reasoning": "<|end|>",
}
SLIPS = {
    "closing character lost": lambda t: t[:-2] + t[-1] if "|" in t else t[:-1],
    "opening character lost": lambda t: t[0] + t[2:] if "|" in t else t[1:],
    "bracket lost": lambda t: t[:-1],
    "fullwidth": lambda t: t.replace("|", "｜") if "|" in t else t.replace("<", "＜"),
    "zero width space": lambda t: f"{t[:4]}\u200b{t[4:]}",
    "cyrillic": lambda t: t.replace("e", "е", 1),
    "upper case": str.upper,
    "letters swapped": lambda t: t.replace("end", "edn").replace("eot", "eto"),
    "hyphen": lambda t: t.replace("_", "-", 1) if "_" in t else t.replace("|>", " |>"),
    "separator lost": lambda t: t.replace("_", "", 1) if "_" in t else t.replace("d", "dd"),
}


def plant(rule, levels, models=EVERY, variants=(None,)):
    """The function edits the files, and returns a token that the finding must name, if any."""

    def register(function):
        for model in models:
            for variant in variants:
                marks = () if model in GENERATED else needs_shared
                name = ascii(f"{function.__name__}-{variant or ''}-{model}")
                case = (function, variant, model, rule, levels.split())
                PLANTS.append(pytest.param(*case, marks=marks, id=name))

    return register


@plant("generation-never-stops", "error warning")
def stop_list_lacks_the_ending(files, end, _):
    other = files.add("<|eod|>")
    files[GENERATION] = {"eos_token_id": [other]}
    return end


@plant("role-conflict", "warning")
def map_disagrees(files, end, _):
    files.add("<|eod|>")
    files.setdefault("special_tokens_map.json", {})["eos_token"] = "<|eod|>"
    return "<|eod|>"


@plant("role-conflict", "warning", GENERATED)
def pad_id_disagrees(files, end, _):
    files["config.json"]["pad_token_id"] = files.id_of(end)
    return end


@plant("id-conflict", "error")
def older_file_has_another_id(files, end, _):
    files["added_tokens.json"] = {end: max(map(int, files.decoder)) + 1}
    return end


@plant("id-conflict", "error", COMPLETE, (MAIN, CONFIG))
def two_ids_swapped(files, end, file):
    here, there = (files.id_of(end), files.id_of(end) - 1)
    entries = {e["id"]: e for e in files[MAIN]["added_tokens"]}
    if file == CONFIG:
        entries = {int(key): entry for key, entry in files.decoder.items()}
    entries[here]["content"], entries[there]["content"] = entries[there]["content"], end
    return end


@plant("id-conflict", "warning", GENERATED, (MAIN, CONFIG))
def reserved_slot_renamed(files, end, file):
    entries = files[MAIN]["added_tokens"] if file == MAIN else list(files.decoder.values())
    entries[-3]["content"] = "<|search|>"
    return "<|search|>"


@plant("id-conflict", "error", GENERATED)
def vocabularies_disagree(files, end, _):
    files["vocab.json"] = dict(files[MAIN]["model"]["vocab"])
    last = list(files["vocab.json"])[-1]
    files["vocab.json"][last] += 1000
    return last


@plant("duplicate-entry", "error")
def key_repeated(files, end, _):
    number = files.add("<|first|>")
    entry = f'"{number}": {{"content": "<|second|>"}}, "{number}":'
    files[CONFIG] = json.dumps(files[CONFIG]).replace(f'"{number}":', entry)
    return "<|second|>"


@plant("id-gap", "warning", (*COMPLETE, "qwen2-5"))
def gap(files, end, _):
    files.add("<|late|>", skip=9)
    return "<|late|>"


@plant("role-without-token", "error")
def empty_role(files, end, _):
    files.set_role("pad", "")


@plant("role-without-token", "error warning", variants=SLIPS)
def misspelt_role(files, end, slip):
    files.set_role("eos", SLIPS[slip](end))
    return SLIPS[slip](end)


@plant("missing-from-tokenizer-json", "warning", COMPLETE, ("list", "decoder"))
def declared_elsewhere(files, end, where):
    if where == "list":
        files[CONFIG]["additional_special_tokens"] = ["<|search|>"]
    else:
        files.add("<|search|>", in_main=False)
    return "<|search|>"


@plant("id-out-of-range", "error")
def embeddings_not_resized(files, end, _):
    files["config.json"] = {"vocab_size": files.add("<|search|>")}
    return "<|search|>"


@plant("id-out-of-range", "error", (*GENERATED, "qwen2-5", "qwen3-vl"), ("pad", "eos"))
def id_of_another_model(files, end, role):
    files[GENERATION][f"{role}_token_id"] = 999_999


@plant("id-names-wrong-token", "warning")
def start_key_on_an_end_token(files, end, _):
    files.add("<|video_start|>", "<|video_end|>", "<|image_start|>")
    files.setdefault("config.json", {})["video_start_token_id"] = files.add("<|image_end|>")
    return "<|image_end|>"


@plant("id-names-wrong-token", "warning", GENERATED, ("reserved", "turn", "letter"))
def placeholder_key_elsewhere(files, end, target):
    numbers = {"reserved": int(list(files.decoder)[-2]), "turn": files.id_of(end), "letter": 70}
    files.add("<|image_pad|>")
    files["config.json"]["image_token_id"] = numbers[target]
    return "<|image_pad|>"


PROSE = ("…", "the", "is", "🔥", "\n\n", "e.g.", "3.14", "New York", "नमस्ते", "C++", "well-known")


@plant("ordinary-text-is-special", "error", ("chatml", "turns", "smollm3"), PROSE)
def special_prose(files, end, text):
    files.add(text)
    return text


@plant("byte-alphabet-collision", "warning", BYTE_LEVEL)
def byte_collision(files, end, _):
    files.add("çay", special=False)
    return "çay"


@plant("byte-alphabet-collision", "warning", ("chatml", "minimind"))
def byte_added_again(files, end, _):
    files.add("°", special=False)
    return "°"


@plant("near-duplicate", "warning", variants=SLIPS)
def second_spelling(files, end, slip):
    files.add(SLIPS[slip](end))
    return SLIPS[slip](end)


@plant("template-marker-not-a-token", "error warning", variants=SLIPS)
def misspelt_in_template(files, end, slip):
    files.edit_template(lambda source: source.replace(end, SLIPS[slip](end)))
    return end


@plant("template-marker-not-a-token", "warning", variants=("<|EOT|>", "<turn_end>"))
def marker_of_another_model(files, end, marker):
    files.edit_template(lambda source: source.replace(end, marker))
    return marker


@plant("template-fails", "warning", variants=("{% if", "{{ x | no_filter }}", "{{ x.y.z }}"))
def broken_template(files, end, tail):
    files.edit_template(lambda source: source + tail)


@plant("template-fails", "warning")
def broken_generation_prompt(files, end, _):
    files.edit_template(lambda s: s + "{% if add_generation_prompt %}{{ x.y }}{% endif %}")


@plant("templates-differ", "warning", (*GENERATED, "minimind", "qwen2-5"))
def second_template(files, end, _):
    files["chat_template.jinja"] = "Chat:" + files[CONFIG]["chat_template"]


@plant("turn-marker-not-special", "warning")
def ending_is_plain(files, end, _):
    files.flag(end, special=False)
    return end


@plant("flags-change-matching", "warning", ("turns",), ("normalized", "single_word"))
def matching_flag(files, end, flag):
    files.flag(end, **{flag: True})
    return end


@needs_shared
@pytest.mark.parametrize("name", FROM_CORPUS)
def test_a_released_model_has_no_fault_before_one_is_planted(name, check_files):
    assert serious(check_files(Files.of(name))) == []


@pytest.mark.parametrize(("fault", "variant", "name", "rule", "levels"), PLANTS)
def test_a_planted_fault_is_one_finding(fault, variant, name, rule, levels, check_files):
    files = Files.of(name)
    token = fault(files, ENDS.get(name, "<|im_end|>"), variant)
    found = [finding for finding in check_files(files).findings if finding.reaches("warning")]
    assert [finding.rule for finding in found] == [rule], [f.message for f in found]
    assert found[0].severity in levels
    assert token is None or token in found[0].tokens
    assert found[0].file in files
