"""Which file wins, and what the files cannot tell."""

import random

import pytest

from tests.formats.samples import (
    CONTROL,
    JSON_FILES,
    NORMAL,
    UNUSED,
    added,
    gguf,
    gguf_keys,
    ranks,
    sentencepiece,
    tokenizer_json,
)
from tests.support import decoder, numbered
from tokdocs.merge import merge

T, CONFIG = "tokenizer.json", "tokenizer_config.json"
A, MAP = "added_tokens.json", "special_tokens_map.json"
STALE_MAP = {T: tokenizer_json(), CONFIG: {"added_tokens_decoder": {}}, MAP: {"eos_token": "<e>"}}


@pytest.fixture
def merged(load_files):
    return lambda files: load_files(files).tokenizer


def ids(tokenizer):
    return {token.text: token.id for token in tokenizer.tokens}


def test_ids_come_from_tokenizer_json_and_flags_from_the_decoder(merged):
    config = {"added_tokens_decoder": decoder(["<a>"], 9, special=False, lstrip=True)}
    (token,) = merged({T: tokenizer_json([added(2, "<a>")]), CONFIG: config}).tokens
    assert (token.id, token.other_ids, token.special, token.flags.lstrip) == (2, [9], False, True)


def test_even_an_empty_decoder_hides_the_older_files(merged):
    config = {"added_tokens_decoder": {}, "eos_token": "<new>"}
    found = merged({CONFIG: config, MAP: {"eos_token": "<old>"}, A: {"<a>": 5}})
    assert (found.skipped, found.role_texts.get("eos")) == ({A, MAP}, "<new>")
    assert {t.text: t.loaded for t in found.tokens} == {"<new>": True, "<old>": False, "<a>": False}


def test_without_a_decoder_the_map_wins_even_with_null(merged):
    found = merged({CONFIG: {"pad_token": "<p>"}, MAP: {"pad_token": None}})
    assert (found.role_texts.get("pad"), ids(found)) == (None, {"<p>": None})


def test_only_a_standard_role_overrules_special_false(merged):
    plain = decoder(["<a>", "<b>"], special=False)
    config = {"added_tokens_decoder": plain, "eos_token": "<a>", "extra_special_tokens": ["<b>"]}
    assert [token.special for token in merged({CONFIG: config}).tokens] == [True, False]


def test_an_id_is_looked_up_but_never_invented(merged):
    found = merged({"vocab.json": {"a": 0}, MAP: {"bos_token": "a", "eos_token": "<e>"}})
    assert (ids(found), found.vocab_size) == ({"a": 0, "<e>": None}, 2)


def test_repeats_and_shared_ids_are_kept(merged):
    found = merged({A: '{"<a>": 1, "<a>": 2, "<b>": 2}'})
    assert (ids(found), found.by_text["<a>"].other_ids) == ({"<a>": 2, "<b>": 2}, [1])


def test_a_token_that_the_vocabulary_has_is_counted_once(merged):
    assert merged({T: tokenizer_json([added(0, "a"), added(2, "<c>")])}).vocab_size == 3
    assert merged({"vocab.json": {"a": 0, "<b>": 1}, A: {"<b>": 50}}).vocab_size == 2


def test_markers_in_the_vocabulary_count_but_learnt_html_does_not(merged):
    words = [f"w{n}" for n in range(1500)]
    texts = ["[CLS]", "<pad>", *words, "<div>", "[unused7]", *(word + "x" for word in words)]
    assert list(ids(merged({"vocab.txt": "\n".join(texts)}))) == ["[CLS]", "<pad>", "[unused7]"]


def test_fairseq_classes_shift_the_pieces(merged):
    config = {"tokenizer_class": "XLMRobertaTokenizer"}
    found = merged({"sentencepiece.bpe.model": sentencepiece(), CONFIG: config})
    assert ids(found) == {"<s>": 0, "<pad>": 1, "</s>": 2, "<unk>": 3, "<tool>": 4, "<mask>": 6}


def test_an_outranked_sentencepiece_model_adds_no_token_or_role(merged):
    found = merged({"vocab.json": numbered(["</s>", "<unk>"], 0), "source.spm": sentencepiece()})
    assert {t.text: t.id for t in found.tokens if t.loaded} == {"</s>": 0, "<unk>": 1}
    assert (found.vocab_size, found.role_texts.get("bos")) == (2, None)


def test_an_outranked_gguf_neither_pads_nor_renumbers(merged):
    pieces = {"<s>": CONTROL, "a": NORMAL, "[PAD2]": UNUSED}
    found = merged({T: tokenizer_json(vocab=["a", "<s>"]), "m.gguf": gguf(gguf_keys(pieces))})
    assert (found.vocab_size, ids(found)["<s>"], found.by_text["[PAD2]"].loaded) == (2, 1, False)


@pytest.mark.parametrize(
    ("files", "stop"),
    [
        ({"config.json": {"eos_token_id": 1, "text_config": {"eos_token_id": 2}}}, (1,)),
        ({"config.json": {"eos_token_id": None, "text_config": {"eos_token_id": 2}}}, (2,)),
        ({"config.json": {"talker_config": {"eos_token_id": 2}}}, None),
        ({"config.json": {"eos_token_id": 1}, "generation_config.json": {}}, None),
        ({"generation_config.json": {"eos_token_id": [2, 1]}}, (2, 1)),
        ({"m.gguf": gguf(gguf_keys(eos_token_id=2, eot_token_id=3))}, (2, 3)),
    ],
)
def test_stop_ids(merged, files, stop):
    found = merged({MAP: {}, **files}).stop_ids
    assert (found and found.ids) == stop


def test_config_ids_resolve_to_tokens_but_set_no_standard_role(merged):
    config = {"image_token_id": 2, "bos_token_id": 2, "eos_token_id": [0, 99]}
    found = merged({T: tokenizer_json([added(2, "<i>")]), "config.json": config})
    assert found.pointed_at == {0: "a", 2: "<i>", 99: None}
    assert found.by_text["<i>"].roles == ("image",)


@pytest.mark.parametrize(
    ("files", "templates"),
    [
        ({"chat_template.json": {"chat_template": "json"}}, {"default": "config"}),
        ({"chat_template.jinja": "file"}, {"default": "file"}),
        ({"additional_chat_templates/rag.jinja": "rag"}, {"rag": "rag"}),
    ],
)
def test_template_files_replace_the_configs(merged, files, templates):
    found = merged({CONFIG: {"chat_template": "config"}, **files}).templates
    assert {name: template.source for name, template in found.items()} == templates


def test_the_order_of_files_does_not_matter(merged):
    found = merged(JSON_FILES)
    for seed in range(5):
        again = merge(random.Random(seed).sample(found.files, len(found.files)))
        assert (again.tokens, again.roles) == (found.tokens, found.roles)


@pytest.mark.parametrize(
    ("files", "missing", "remedy"),
    [
        ({"x.tiktoken": ranks()}, "A rank file holds no special tokens", "model's YAML"),
        ({MAP: {"eos_token": "<e>"}}, "No file gives an ID for 1 token", "tokenizer.json"),
        ({"vocab.json": {"a": 0}, MAP: {"eos_token": "<e>"}}, "a loader appends", "Load and save"),
        (STALE_MAP, "1 token; loaders skip the file", "stale file"),
        ({A: {"<a>": 1}}, "base vocabulary is not here", "vocab.json"),
        ({A: {"<a>": 1}}, "No file assigns roles", CONFIG),
        ({CONFIG: {}, "spiece.model": sentencepiece()}, "class may set more", MAP),
        ({CONFIG: {"chat_template": "x"}}, "generation stops", "generation_config.json"),
    ],
)
def test_gaps_name_the_file_that_would_tell(load_files, files, missing, remedy):
    assert any(missing in gap.missing and remedy in gap.remedy for gap in load_files(files).gaps)


@pytest.mark.parametrize(("renamed", "stops"), [({}, (2500, 5000)), ({"<x>": 2500}, (5000,))])
def test_llama_cpp_stops_on_an_ordinary_entry_by_its_name(merged, renamed, stops):
    texts = [f"word{number}" for number in range(5000)]
    texts[2500] = "</s>"
    tokenizer = merged(
        {
            "vocab.json": numbered(texts, 0),
            A: {"<|im_end|>": 5000, **renamed},
            MAP: {"eos_token": "<|im_end|>"},
            "generation_config.json": {"eos_token_id": 5000},
        }
    )
    by_runtime = {
        each.name: tuple(t.id for t in each.tokens) for each in tokenizer.stops.by_runtime
    }
    assert by_runtime == {"transformers": (5000,), "vLLM": (5000,), "llama.cpp": stops}
    assert (("</s>", 2500) in tokenizer.stops.by_runtime[-1].tokens) != bool(renamed)
    assert "</s>" not in {*tokenizer.by_text, *tokenizer.stops.texts}


def test_a_loader_appends_nothing_to_a_rank_file(load_files):
    gaps = load_files({"a.tiktoken": ranks(), MAP: {"eos_token": "<|end|>"}}).gaps
    assert gaps[0].missing == "No file gives an ID for 1 token; the model's own code sets such IDs."
