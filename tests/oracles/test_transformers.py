"""Tokens, IDs, roles and sizes against transformers, which never runs a model's own code here."""

import json

import pytest
import transformers

import tokdocs
from tests.corpus_lists import NOT_IN_TRANSFORMERS
from tests.formats.samples import added, tokenizer_json
from tests.support import CORPUS, ODD, decoder, hub_model, needs_shared, sample, write_files

pytestmark = pytest.mark.filterwarnings("ignore::FutureWarning")

# Their files name the usual roles, so the class is not asked whether it has more.
ONLY_IN_THE_CLASS = {"gemma-3": {"mask"}}
# Where the loader leaves `special` off: Wav2Vec2's class for its roles, and version 5 (not 4) for
# a token that special_tokens_map.json lists and added_tokens.json numbers.
NOT_FORCED = {"bisaya-stt", "donut-invoices"}
# Its IDs leave a gap, which the loader closes. tokdocs shows the file's and reports the gap.
RENUMBERED = {"ort-added-tokens"}
SIZES = {
    "bert-base-uncased": 30_522,
    "t5-small": 32_100,
    "qwen2-5": 151_665,
    "whisper-large-v3": 51_866,
    "mistral-tekken-240718": 131_072,
}
HUB = [
    "openai-community/gpt2",
    "openai/whisper-tiny",
    "FacebookAI/xlm-roberta-base",
    "HuggingFaceTB/SmolLM2-135M-Instruct",
]


def owners(folder):
    return transformers.AutoTokenizer.from_pretrained(
        folder, trust_remote_code=False, local_files_only=True
    )


def assert_agrees(model, oracle):
    name, ours = model.spec.name, model.tokenizer
    roles = {key.removesuffix("_token"): text for key, text in oracle.special_tokens_map.items()}
    in_code = {roles.pop(role) for role in ONLY_IN_THE_CLASS.get(name, ())}
    assert {r: c.text for r, c in ours.roles.items() if c.text} == {
        role: text for role, text in roles.items() if text
    }
    vocab = oracle.get_vocab()
    assert {token.text for token in ours.tokens if token.loaded} <= vocab.keys()
    for token in oracle.added_tokens_decoder.values():
        # Without a vocabulary, nothing shows that a class's own token is in the model.
        if token.content not in in_code and (ours.vocabulary or token.content in ours.by_text):
            special = bool(ours.by_text[token.content].special)
            assert special == token.special or (special and name in NOT_FORCED)
    # Without a vocabulary the loader numbers tokens from 0, which is no ID of the model's.
    if ours.vocabulary:
        assert ours.vocab_size == len(oracle)
        ids = {token.text: token.id for token in ours.tokens if token.loaded}
        assert (ids == {text: vocab[text] for text in ids}) == (name not in RENUMBERED)


@needs_shared
@pytest.mark.parametrize(
    "folder",
    [p for p in sorted([*CORPUS.glob("*"), *ODD.glob("*")]) if p.name not in NOT_IN_TRANSFORMERS],
    ids=lambda p: p.name,
)
def test_corpus(folder):
    assert_agrees(sample(folder.name), owners(folder))


@needs_shared
@pytest.mark.parametrize("name", SIZES)
def test_sizes(name):
    assert sample(name).tokenizer.vocab_size == SIZES[name]


@pytest.mark.parametrize("repo", HUB)
def test_hub(repo):
    folder = hub_model(repo)
    model = tokdocs.load(f"hf:{repo}@{folder.name}")
    assert model.commit == folder.name
    assert_agrees(model, owners(folder))


FLAGS = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)


@pytest.mark.parametrize(
    ("config", "older"),
    [
        ({"eos_token": "<a>"}, {"eos_token": "b"}),
        ({"eos_token": "<a>"}, {"eos_token": None}),
        ({"eos_token": "<a>", "added_tokens_decoder": decoder(["<a>"], 2)}, {"pad_token": "<p>"}),
        ({"image_token": "a", "extra_special_tokens": {"image_token": "<a>"}}, {}),
    ],
)
def test_files_that_disagree(tmp_path, config, older):
    files = {
        "tokenizer.json": tokenizer_json([added(2, "<a>", **FLAGS)]),
        "tokenizer_config.json": {"tokenizer_class": "PreTrainedTokenizerFast", **config},
        "special_tokens_map.json": older,
    }
    folder = write_files(tmp_path, files)
    assert_agrees(tokdocs.load(folder), owners(folder))


def test_a_fairseq_dictionary(tmp_path):
    write_files(tmp_path, {"vocab.txt": "the 90\nof 8\na@@ 8\n", "bpe.codes": "a b 1\n"})
    oracle = transformers.PhobertTokenizer(str(tmp_path / "vocab.txt"), str(tmp_path / "bpe.codes"))
    vocabulary = tokdocs.load(tmp_path).tokenizer.vocabulary
    assert oracle.convert_tokens_to_ids(vocabulary.texts) == list(vocabulary.ids)


@needs_shared
@pytest.mark.parametrize("name", ["llama-2-7b", "sd3-medium-tokenizer-3"])
def test_saving_again_changes_the_files_and_no_token(tmp_path, name):
    owners(CORPUS / name).save_pretrained(tmp_path)
    assert "added_tokens_decoder" not in json.loads(
        (tmp_path / "tokenizer_config.json").read_bytes()
    )
    saved = tokdocs.load(tmp_path).tokenizer
    assert [t[:4] for t in saved.tokens] == [t[:4] for t in sample(name).tokenizer.tokens]
