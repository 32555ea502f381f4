import pytest
import yaml

import tokdocs
from tests.support import decoder, hub_model, needs_shared, numbered, sample
from tokdocs.families import family_names, load_family
from tokdocs.reports.tokens import token_records

QWEN = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
LLAMA = {token.text: token.id for token in load_family("llama-3-1").tokens.values()}

# Real files of each family's own models.
ORIGINALS = """
gguf-bert-bge:bert deepseek-ocr gemma-3 gguf-deepseek-coder:deepseek-coder
gguf-phi-3:phi-3 glm-4 glm-4-5 gpt-oss llama-2-7b:llama-2 llama-3-1 llama-3-8b:llama-3
llama-3-2-vision mistral-instruct-v3:mistral-v3 mistral-instruct-v7:mistral-v7
mistral-tekken-240718:mistral-tekken phi-4-base:phi-4 phi-4-mini-reasoning:phi-4-mini qwen2-5
qwen2-5-omni qwen2-audio qwen3 smoldocling-256m-preview:smoldocling smollm3
stable-diffusion-v1-5-clip:clip whisper-large-v3 cohere:command-r esm2:esm-2
donut-invoices:donut florence-2 small-100:m2m-100 chemlactica:galactica codegen2 exaone-4 lfm2
"""


def test_the_catalogue_is_broad():
    assert len({load_family(name).maker for name in family_names()}) >= 15
    assert len(family_names()) >= 30


@needs_shared
@pytest.mark.parametrize("pair", ORIGINALS.split())
def test_ids_agree_with_real_files(pair):
    folder, _, name = pair.partition(":")
    assert_agrees(sample(folder), load_family(name or folder))


@pytest.mark.parametrize(
    ("repository", "name"),
    [
        ("google-bert/bert-base-uncased", "bert"),
        ("google-t5/t5-small", "t5"),
        ("openai/whisper-tiny", "whisper"),
    ],
)
def test_ids_agree_with_the_hub(repository, name):
    assert_agrees(tokdocs.load(hub_model(repository)), load_family(name))


def assert_agrees(model, family):
    assert model.kinship.family == family
    assert model.kinship.reused == ()
    assert not (family.is_complete and model.kinship.added)
    ids = {token.text: token.id for token in model.tokens if token.id is not None}
    assert [text for text, number in family.ids if ids.get(text, number) != number] == []


@needs_shared
@pytest.mark.parametrize("name", ["minimind", "phi-3-small", "moss-tts-nano", "yi", "causal-ko"])
def test_lookalikes_have_no_family(name):
    assert sample(name).kinship is None


@pytest.mark.parametrize(
    "ids", [numbered(QWEN, 500), {"<unk>": 0, "<s>": 1, "</s>": 2}, numbered(QWEN, 151644)]
)
def test_names_alone_and_usual_ids_show_no_family(load_files, ids):
    assert load_files({"added_tokens.json": ids}).kinship is None


def test_another_base_vocabulary_rules_a_family_out(load_files):
    words = {f"w{number}": number for number in range(31_000)}
    files = {"added_tokens.json": numbered(QWEN, 151643)}
    assert load_files(files).kinship.family.name == "qwen2"
    assert load_files(files | {"vocab.json": words}).kinship is None


def test_shared_reused_and_added(load_files):
    ids = dict(LLAMA)
    ids["<|zorp|>"] = ids.pop("<|reserved_special_token_9|>")
    kinship = load_files({"added_tokens.json": ids | {"<|new|>": 128_300}}).kinship
    assert (kinship.family.name, len(kinship.shared)) == ("llama-3-1", 255)
    assert kinship.reused == (("<|zorp|>", "<|reserved_special_token_9|>"),)
    assert kinship.added == ("<|new|>",)


def test_the_files_overrule_the_maker(load_files):
    slot, opener = "<|reserved_special_token_9|>", "<|reserved_special_token_10|>"
    template = "{% for m in messages %}" + opener + "{{ m.content }}<|eom_id|>{% endfor %}"
    config = {"pad_token": slot, "chat_template": template}
    meanings = load_files({"added_tokens.json": LLAMA, "tokenizer_config.json": config}).meanings
    assert (meanings[slot].concept.id, meanings[slot].basis) == ("padding", "files")
    assert (meanings[opener].concept.id, meanings[opener].basis) == ("turn_start", "inferred")
    assert meanings[slot].source is meanings[opener].source is None
    assert meanings["<|python_tag|>"].basis == "maker"


@pytest.mark.parametrize(
    ("files", "stops"),
    [
        ({}, [None, True]),
        ({"generation_config.json": {"eos_token_id": 151643}}, [False, False]),
    ],
)
def test_stop_is_known_only_from_the_files(load_files, files, stops):
    config = {"added_tokens_decoder": decoder(QWEN, 151643), "eos_token": "<|im_end|>"}
    notes = yaml.safe_dump({"tokens": {"<|im_start|>": {"description": "Ours."}}})
    model = load_files({"tokenizer_config.json": config, "tokdocs.yml": notes, **files})
    records = list(token_records(model))
    assert [record["stop"] for record in records][1:] == stops
    assert [record["basis"] for record in records] == ["maker", "author", "maker"]
    assert [bool(record["source"]) for record in records] == [True, False, True]


@pytest.mark.parametrize(
    ("eos", "basis", "stops"),
    [
        (None, "maker", {"<|im_end|>"}),
        ("<|im_end|>", "maker", {"<|im_end|>"}),
        ("<|done|>", "eos", {"<|done|>"}),
    ],
)
def test_the_makers_stop_tokens_count_unless_the_model_ends_otherwise(
    load_files, eos, basis, stops
):
    texts = ["<|endoftext|>", "<|im_start|>", "<|im_end|>", "<|done|>"]
    files = {
        "tokenizer_config.json": {"added_tokens_decoder": decoder(texts, 151643), "eos_token": eos}
    }
    found = load_files(files).tokenizer.stops
    assert (found.basis, found.texts) == (basis, stops)
    listed = load_files(
        files | {"generation_config.json": {"eos_token_id": 151644}}
    ).tokenizer.stops
    assert (listed.basis, listed.texts) == ("files", {"<|im_start|>"})


def test_an_added_closer_outranks_the_maker(load_files):
    plain = load_files({"added_tokens.json": {"<image>": 32000}})
    closed = load_files({"added_tokens.json": {"<image>": 32000, "</image>": 32001}})
    assert plain.meanings["<image>"].basis == "maker"
    assert closed.meanings["<image>"].concept.id == "image_start"


def test_the_dots_line_does_not_end_its_turns_as_qwen_does():
    model = sample("vision-ocr")
    assert model.kinship.family.name == "dots3"
    assert model.tokenizer.stops.texts == {"<|endofassistant|>"}
    assert "does not use it" in model.meanings["<|im_end|>"].description


OWN_TURNS = "{% for m in messages %}<|user|>{{ m.content }}{% endfor %}"


@pytest.mark.parametrize(
    ("added", "config", "is_makers"),
    [
        (["<|user|>"], {}, True),
        (["<|user|>", "<|assistant|>"], {}, False),
        (["<|user|>", "<|assistant|>"], {"eos_token": "<|im_end|>"}, True),
        (["<|user|>"], {"chat_template": OWN_TURNS}, False),
    ],
)
def test_a_models_own_turn_markers_outrank_the_maker(load_files, added, config, is_makers):
    config = config | {"added_tokens_decoder": decoder([*QWEN, *added], 151643)}
    model = load_files({"tokenizer_config.json": config})
    assert (model.meanings["<|im_end|>"].basis == "maker") == is_makers
    assert ("<|im_end|>" in model.tokenizer.stops.texts) == is_makers


def test_a_token_with_another_role_loses_the_makers_sentence(load_files):
    config = {"added_tokens_decoder": decoder(["<|endoftext|>", "<s>", "</s>"], 50256)}
    config |= {"unk_token": "<|endoftext|>", "bos_token": "<s>", "eos_token": "</s>"}
    model = load_files({"tokenizer_config.json": config})
    assert model.kinship.family.name == "gpt-2"
    assert model.meanings["<|endoftext|>"].description.startswith("It is the unk token")


def test_a_ctc_models_pad_is_its_blank(load_files):
    config = {"pad_token": "<pad>", "tokenizer_class": "Wav2Vec2CTCTokenizer"}
    assert load_files({"tokenizer_config.json": config}).concept_id("<pad>") == "ctc_blank"
