"""What findings say will happen does happen, in the real tokenizers and transformers."""

import json

import pytest
import tokenizers
import transformers

import tokdocs
from tests.checks.healthy import CONFIG, GENERATION, MAIN, Files, of_rule
from tests.support import sample, write_files
from tokdocs.base.token_text import quoted


class Planted:
    """A model's one finding of a rule, beside the same files in both libraries."""

    def __init__(self, folder, rule):
        self.folder = folder
        (self.finding,) = of_rule(tokdocs.check(folder), rule)

    @property
    def raw(self):
        return tokenizers.Tokenizer.from_file(str(self.folder / MAIN))

    @property
    def loaded(self):
        return transformers.PreTrainedTokenizerFast.from_pretrained(self.folder)

    def round_trip(self, text):
        return self.raw.decode(self.raw.encode(text).ids, skip_special_tokens=True)

    def chat(self, *texts, **options):
        roles = ("user", "assistant")
        messages = [{"role": r, "content": text} for r, text in zip(roles, texts, strict=False)]
        return self.loaded.apply_chat_template(messages, return_dict=False, **options)


@pytest.fixture
def planted(tmp_path):
    return lambda files, rule: Planted(write_files(tmp_path / "model", files), rule)


@pytest.fixture
def files():
    return Files.of("chatml")


def test_ordinary_text_vanishes_exactly_as_shown(planted):
    (real,) = of_rule(tokdocs.check(sample("turkish-chat")), "ordinary-text-is-special")
    texts = ("Don't pay $1,000.50", "καλημέρα")
    letters = {char: number for number, char in enumerate(sorted(set("".join(texts))))}
    raw = tokenizers.Tokenizer(tokenizers.models.BPE(letters, []))
    raw.decoder = tokenizers.decoders.Fuse()
    raw.add_special_tokens(list(real.tokens))
    model = planted({MAIN: raw.to_str()}, "ordinary-text-is-special")
    for text in texts:
        assert f"{quoted(text)} decodes as {quoted(model.round_trip(text))}" in real.message


@pytest.mark.parametrize("text", ["çay", "ğğ"])
def test_byte_collision_decodes_exactly_as_shown(text, files, planted):
    files.add(text, special=False)
    model = planted(files, "byte-alphabet-collision")
    assert model.round_trip(f"50{text}C") != f"50{text}C"
    assert f"decodes as {quoted(model.round_trip(f'50{text}C'))}" in model.finding.message


def test_a_gap_closes(files, planted):
    declared = files.add("<|late|>", skip=9)
    model = planted(files, "id-gap")
    loaded = model.raw.token_to_id("<|late|>")
    assert model.loaded.convert_tokens_to_ids("<|late|>") == loaded
    assert f"declared as {declared} but loads as {loaded}" in model.finding.message


def test_an_entry_added_again_keeps_its_id_and_moves_the_next(files, planted):
    files.add("a", "<|late|>", special=False)
    model = planted(files, "id-gap")
    for text in ("a", "<|late|>"):
        told = f"declared as {files.id_of(text)} but loads as {model.raw.token_to_id(text)}"
        assert told in model.finding.message


def test_added_tokens_out_of_order_are_renumbered(files, planted):
    added = files[MAIN]["added_tokens"]
    added[-2:] = added[:-3:-1]
    model = planted(files, "id-gap")
    assert f"loads as {model.raw.token_to_id(added[-1]['content'])}" in model.finding.message


@pytest.mark.parametrize("has_decoder", [True, False])
def test_the_role_that_wins(has_decoder, files, planted):
    files["special_tokens_map.json"]["pad_token"] = "<|endoftext|>"
    if not has_decoder:
        del files[CONFIG]["added_tokens_decoder"]
    model = planted(files, "role-conflict")
    assert model.loaded.pad_token == model.finding.tokens[0]
    winner = CONFIG if has_decoder else "special_tokens_map.json"
    assert f"transformers uses {winner}" in model.finding.message


def test_a_renamed_slot_depends_on_the_loader(files, planted):
    files.decoder[str(files.id_of("<|extra_2|>"))]["content"] = "<|search|>"
    model = planted(files, "id-conflict")
    assert model.raw.token_to_id("<|search|>") is None
    assert "<|search|>" in model.loaded.get_vocab()


def test_a_shared_id_is_renumbered(files, planted):
    added = files[MAIN]["added_tokens"]
    added[-1]["id"] = added[-2]["id"]
    model = planted({MAIN: files[MAIN]}, "duplicate-entry")
    assert model.raw.token_to_id(added[-1]["content"]) != added[-1]["id"]


def test_a_misspelt_role_is_appended(files, planted):
    files.set_role("eos", "<|im_ned|>")
    model = planted(files, "role-without-token")
    assert model.loaded.eos_token_id == files["config.json"]["vocab_size"]


def test_an_empty_role_writes_nothing(files, planted):
    files.set_role("eos", "")
    files.edit_template(lambda source: source.replace("<|im_end|>", "{{ eos_token }}"))
    assert files.id_of("<|im_end|>") not in planted(files, "role-without-token").chat("Hi", "Ho")


@pytest.mark.parametrize("in_vocabulary", [False, True])
def test_a_token_missing_from_tokenizer_json_is_split(in_vocabulary, files, planted):
    files[CONFIG]["additional_special_tokens"] = ["<|search|>"]
    if in_vocabulary:
        vocab = files[MAIN]["model"]["vocab"]
        vocab["<|search|>"] = vocab.pop("Ā")
    model = planted(files, "missing-from-tokenizer-json")
    assert len(model.raw.encode("<|search|>").ids) > 1
    assert len(model.loaded.encode("<|search|>")) == 1


def test_an_id_past_the_embeddings_reaches_the_model(files, planted):
    size = files["config.json"]["vocab_size"] = files.add("<|search|>")
    assert planted(files, "id-out-of-range").loaded.encode("<|search|>") == [size]


def test_near_duplicates_are_different_tokens(files, planted):
    files.add("<|im_end>")
    model = planted(files, "near-duplicate")
    assert len({tuple(model.raw.encode(text).ids) for text in model.finding.tokens}) == 2


def test_a_misspelt_marker_is_split(files, planted):
    files.edit_template(lambda source: source.replace("<|im_end|>", "<|im_end>"))
    model = planted(files, "template-marker-not-a-token")
    assert files.id_of("<|im_end|>") not in model.chat("Hi", "Ho")


def test_a_reply_holds_no_stop_id(files, planted):
    files[GENERATION]["eos_token_id"] = files.id_of("<|endoftext|>")
    model = planted(files, "generation-never-stops")
    assert "length limit in transformers, but stop in vLLM" in model.finding.message
    config = transformers.GenerationConfig.from_pretrained(model.folder)
    assert config.eos_token_id not in model.chat("Hi", "Ho")


def test_a_reply_holds_no_eos(files, planted):
    files.set_role("eos", "<|endoftext|>")
    model = planted(files, "eos-not-in-template")
    assert model.loaded.eos_token_id not in model.chat("Hi", "Ho")


def test_a_broken_template_raises(files, planted):
    files.edit_template(lambda source: source + "{{ a.b }}")
    model = planted(files, "template-fails")
    with pytest.raises(Exception, match="'a' is undefined"):
        model.chat("Hi")


def test_tokenizers_use_the_first_template(files, planted):
    files["chat_template.jinja"] = "File:" + files[CONFIG]["chat_template"]
    model = planted(files, "templates-differ")
    assert "templates in chat_template.jinja and" in model.finding.message
    assert model.chat("Hi", tokenize=False).startswith("File:")


def test_a_plain_turn_marker_survives_decoding(files, planted):
    files.flag("<|im_start|>", special=False)
    model = planted(files, "turn-marker-not-special")
    assert quoted(model.round_trip("Hello.<|im_start|>")) in model.finding.message


def test_special_reasoning_markers_are_stripped(files, planted):
    files.add("<think>", "</think>")
    assert planted(files, "parsed-marker-is-special").round_trip("<think>a</think>b") == "ab"


@pytest.mark.parametrize("flag", ["normalized", "single_word"])
def test_a_flag_splits_a_marker_after_a_word(flag, planted):
    files = Files.of("turns")
    files.flag("<eos>", **{flag: True})
    raw = planted(files, "flags-change-matching").raw
    assert files.id_of("<eos>") not in raw.encode("ok<eos>").ids
    assert files.id_of("<eos>") in raw.encode("ok <eos>").ids


def test_a_strip_flag_swallows_white_space(files, planted):
    files.flag("<|im_end|>", rstrip=True)
    assert len(planted(files, "flags-change-matching").raw.encode("<|im_end|> \n").ids) == 1


def test_masking_the_padding_hides_eos(files, planted):
    files.set_role("pad", "<|im_end|>")
    loaded = planted(files, "pad-is-stop-token").loaded
    collate = transformers.DataCollatorForLanguageModeling(loaded, mlm=False, return_tensors="np")
    assert collate([loaded("a<|im_end|>")])["labels"][0][-1] == -100


def test_bos_is_doubled(planted):
    files, bos = Files.of("headers"), "<|begin_of_text|>"
    raw = tokenizers.Tokenizer.from_str(json.dumps(files[MAIN]))
    raw.post_processor = tokenizers.processors.TemplateProcessing(
        single=f"{bos} $A", special_tokens=[(bos, files.id_of(bos))]
    )
    model = planted({**files, MAIN: raw.to_str()}, "double-bos")
    assert model.loaded.encode(model.chat("Hi", tokenize=False))[:2] == [files.id_of(bos)] * 2


def test_stored_truncation_cuts_only_outside_transformers(files, planted):
    files[MAIN]["truncation"] = {"max_length": 4, "strategy": "LongestFirst", "stride": 0}
    model = planted(files, "stored-padding-or-truncation")
    assert len(model.raw.encode("abcdefgh").ids) == 4
    assert len(model.loaded.encode("abcdefgh")) == 8
