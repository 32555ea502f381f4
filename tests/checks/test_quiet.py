"""Setups that look like faults and are common in healthy models."""

import pytest

import tokdocs
from tests.checks.healthy import CONFIG, GENERATION, MAIN, Files, build, of_rule, serious, template
from tests.support import decoder, numbered, write_files

LANGUAGES = ["<|en|>", "<|es|>", "<|et|>", "<|eu|>", "<|haw|>", "<|ha|>", "<|yue|>"]


@pytest.mark.parametrize(
    "texts",
    [
        ["<think>", "</think>", "<|ref|>", "<|/ref|>", "[INST]", "[/INST]"],
        ["<|turn>", "<turn|>", "<|image>", "<image|>", "<|image|>"],
        ["<｜User｜>", "<｜Assistant｜>", "<｜tool▁call▁begin｜>", "<｜tool▁calls▁begin｜>"],
        ["<|eot_id|>", "<|eom_id|>", "<|eos|>", "<|bos|>", "<|eop|>", "<|eoh|>"],
        ["[MASK]", "[gMASK]", "[sMASK]", "<tool>", "<tools>", "<|code|>", "<|node|>"],
        [f"<row_{row}_{col}>" for row in (1, 2, 11, 12) for col in (1, 2, 11, 12)],
        [f"<{letter}_{n}>" for letter in "aAb" for n in range(5)],
        ["<|-1|>", "<|1|>", "<|0.02|>", "<|0.20|>"],
        LANGUAGES,
        ["eng_Latn", "ace_Arab", "ace_Latn", "acm_Arab", "en_XX", "es_XX", "__en__", ">>fr<<"],
        ["en", "de", "fr", "es", "it", "pt", "ru", "zh", "pt-BR"],
        ["<fim_prefix>", "<|fim_prefix|>", "<|end_of_text|>", "<im_end>"],
        [">>TITLE<<", "|||IP_ADDRESS|||", "▁<PRE>", "[@BOS@]", "madeupword0001", "/no_think"],
    ],
    ids=lambda texts: ascii(texts[0]),
)
def test_special_tokens_that_are_no_slips(texts, check_files):
    files = Files.of("chatml")
    files.add(*texts)
    assert serious(check_files(files)) == []


def test_text_that_is_added_but_not_special(check_files):
    files = Files.of("chatml")
    files.add("\n\n", "  ", "<table>", "</table>", "hello", "Ġthe", "Ã©", "你好", special=False)
    files.add("<tool_call>", "</tool_call>", "<think>", "</think>", special=False)
    files[GENERATION]["eos_token_id"].append(files.add("<|fim_pad|>", special=False))
    assert check_files(files).findings == ()


def test_a_degree_sign_collides_only_under_a_byte_level_decoder(check_files):
    files = Files.of("turns")
    files.add("°", special=False)
    assert check_files(files).findings == ()
    (unknown,) = check_files({"added_tokens.json": numbered(["°"])}).findings
    assert (unknown.rule, unknown.severity) == ("byte-alphabet-collision", "note")


def channels(stops):
    markers = ["<|start|>", "<|channel|>", "<|message|>", "<|end|>", "<|return|>", "<|call|>"]
    turn = "<|start|>{{ m.role }}<|channel|>final<|message|>{{ m.content }}<|end|>"
    return build(markers, template(turn, "<|start|>assistant"), eos="<|return|>", stops=stops)


def test_channels_end_on_their_own_marker(check_files):
    assert serious(check_files(channels(["<|return|>", "<|call|>"]))) == []
    (finding,) = of_rule(check_files(channels(["<|call|>"])), "generation-never-stops")
    assert finding.tokens == ("<|return|>",)


@pytest.mark.parametrize("always", ["", "<|assistant|>"])
def test_the_next_speaker_may_stop_a_reply(always, check_files):
    markers = ["<|endoftext|>", "<|system|>", "<|user|>", "<|assistant|>"]
    source = template("<|{{ m.role }}|>\n{{ m.content }}", "" if always else "<|assistant|>")
    source += always
    good = build(markers, source, eos=markers[0], stops=[markers[0], "<|user|>"])
    unasked = [("generation-prompt-wrong", "warning")] if always else []
    assert serious(check_files(good)) == unasked
    bad = check_files(build(markers, source, eos=markers[0], stops=markers[:1]))
    assert sorted(serious(bad)) == [("generation-never-stops", "warning"), *unasked]


def test_a_base_model_with_a_chat_template_gets_no_error(check_files):
    files = Files.of("chatml")
    files.set_role("eos", "<|endoftext|>")
    for name in ("config.json", GENERATION):
        files[name]["eos_token_id"] = files.id_of("<|endoftext|>")
    assert serious(check_files(files)) == []
    files[GENERATION]["do_sample"] = True
    assert serious(check_files(files)) == [("generation-never-stops", "warning")]


@pytest.mark.parametrize(
    "turn",
    [
        "<|{{ m.role }}|>\n{{ m.content }}{{ eos_token }}",
        '<tool name="a">{{ m.content }}<a href=tool></s>',
        "<<SYS>>[INST] {{ m.content }} [/INST]</s>",
        "<tools></tools><tool_call>{{ m['content'] }}</tool_call></s>",
        "{# <|im_end|> #}<human>: {{ m.content }}{{ '<|image_' ~ 1 ~ '|>' }}</s>",
    ],
)
def test_tags_that_are_plain_text_on_purpose(turn, check_files):
    markers = ["<s>", "</s>", "<tool>", "<|image|>"]
    files = build(
        markers, template(turn, "<|assistant|>" * ("m.role" in turn)), eos="</s>", stops=["</s>"]
    )
    assert serious(check_files(files)) == []


def test_templates_that_refuse_or_need_more_input(check_files):
    files = Files.of("chatml")
    refusal = "{% if messages[0].role == 'system' %}{{ raise_exception('No system') }}{% endif %}"
    plain = files[CONFIG]["chat_template"]
    files[CONFIG]["chat_template"] = [
        {"name": "default", "template": refusal + plain},
        {"name": "tool_use", "template": "{% for t in tools %}{{ t }}{% endfor %}" + plain},
        {"name": "rag", "template": "{% for d in documents %}{{ d.text }}{% endfor %}" + plain},
    ]
    assert check_files(files).findings == ()


@pytest.mark.parametrize("dummy", [5, 256])
def test_a_dummy_bos_id_beside_a_null_bos(dummy, check_files):
    files = Files.of("chatml")
    files.set_role("bos", None)
    files["config.json"]["bos_token_id"] = dummy
    assert check_files(files).findings == ()


def test_spare_embeddings_and_other_vocabularies(check_files):
    files = Files.of("chatml")
    files["config.json"] |= {
        "vocab_size": 1024,
        "image_token_index": -200,
        "talker_config": {"vocab_size": 8448, "eos_token_id": 8294, "pad_token_id": 3},
        "vision_config": {"pad_token_id": 1},
    }
    assert check_files(files).findings == ()


def test_a_decoder_of_audio_codes_beside_a_text_encoder(check_files):
    files = Files.of("chatml")
    codes = {"bos_token_id": 64, "pad_token_id": 64}
    files[GENERATION] = codes
    files["config.json"] = {
        "decoder": {"vocab_size": 64, **codes},
        "text_encoder": {"vocab_size": 300},
    }
    assert serious(check_files(files)) == []


def test_a_media_placeholder_past_the_embeddings_is_a_warning(check_files):
    files = Files.of("turns")
    number = files.add("<image_soft_token>")
    files["config.json"] |= {"vocab_size": number, "image_token_index": number}
    assert serious(check_files(files)) == [("id-out-of-range", "warning")]


def test_a_spare_embedding_as_bos_is_a_warning(check_files):
    files = Files.of("chatml")
    size = files["config.json"]["vocab_size"]
    files["config.json"] |= {"vocab_size": size + 2, "bos_token_id": size}
    assert serious(check_files(files)) == [("id-out-of-range", "warning")]


def test_a_ctc_model(check_files):
    files = {
        "vocab.json": numbered(["|", "a", "b", "[UNK]", "[PAD]"], 0),
        CONFIG: {
            "tokenizer_class": "Wav2Vec2CTCTokenizer",
            "added_tokens_decoder": decoder(["|"], 0) | decoder(["<s>", "</s>"], 5),
            "bos_token": "<s>",
            "eos_token": "</s>",
            "unk_token": "[UNK]",
            "pad_token": "[PAD]",
        },
        "config.json": {"vocab_size": 7, "bos_token_id": 1, "eos_token_id": 2},
    }
    assert check_files(files).findings == ()
    for unset in ({"unk_token": None}, {}):
        config = {key: value for key, value in files[CONFIG].items() if key != "unk_token"}
        (finding,) = check_files(files | {CONFIG: config | unset}).findings
        assert finding.rule == "transformers-does-not-load"
        assert "Set unk_token" in finding.fix


def test_leftover_ids_of_another_model_are_one_warning(check_files):
    files = Files.of("headers")
    files["config.json"] |= {"bos_token_id": 0, "pad_token_id": 1, "eos_token_id": 2}
    assert serious(check_files(files)) == [("id-names-wrong-token", "warning")]


def test_roles_that_may_be_in_an_absent_vocabulary(check_files):
    roles = {"bos_token": "<s>", "eos_token": "<eos>", "pad_token": "<pad>", "unk_token": None}
    added = numbered(["</s>", "<bos>", "<|pad|>"])
    report = check_files({"added_tokens.json": added, "special_tokens_map.json": roles})
    assert serious(report) == []
    assert any("role-without-token" in rules for rules in report.unchecked.values())


def test_sentinels_that_only_the_class_numbers_leave_no_gap(check_files):
    files = {
        "vocab.json": numbered("abc", 0),
        "special_tokens_map.json": {"additional_special_tokens": ["<extra_id_0>", "<extra_id_1>"]},
        "added_tokens.json": {"<sep>": 5},
    }
    assert serious(check_files(files)) == []


def test_normalized_matters_only_with_a_space_in_front(check_files):
    files = Files.of("chatml")
    files.flag("<|im_end|>", normalized=True)
    assert check_files(files).findings == ()
    files.flag("<|im_end|>", rstrip=True)
    assert [found.severity for found in check_files(files).findings] == ["note"]


def test_a_mask_swallows_its_space_by_design(check_files):
    entry = {"id": 1, "content": "<mask>", "lstrip": True, "special": True}
    files = {MAIN: {"added_tokens": [entry], "model": {"vocab": {"a": 0}}}}
    assert check_files(files).findings == ()


def test_checks_read_names_by_the_projects_lexicon(tmp_path):
    files = {
        "m/added_tokens.json": {"<|tool_call|>": 7, "<|tool_cull|>": 8},
        "own.yml": "plain_words: [cull]",
    }
    write_files(tmp_path, files)

    def rules(**options):
        return [
            found.rule for found in tokdocs.check(tokdocs.load(tmp_path / "m", **options)).findings
        ]

    assert "near-duplicate" in rules()
    assert "near-duplicate" not in rules(lexicon=[tmp_path / "own.yml"])
