"""SentencePiece, ranks, vocab.txt, tekken.json and GGUF."""

import tracemalloc

import pytest

import tokdocs
from tests.formats.samples import facts, gguf, gguf_keys, sentencepiece, tekken
from tokdocs.model.claims import Format

TYPED = [("<unk>", 0, True), ("<s>", 1, True), ("</s>", 2, True), ("<tool>", 3, False)]


@pytest.mark.parametrize("name", ["tokenizer.model", "x.model.v3", "vocab.txt"])
def test_sentencepiece_under_any_name(read, name):
    kind, tokens, roles, *_ = facts(read(name, sentencepiece()))
    assert (kind, tokens) == (Format.SENTENCEPIECE, TYPED)
    assert dict(roles) == {"unk": "<unk>", "bos": "<s>", "eos": "</s>"}


def test_ranks_keep_gaps_raw_bytes_and_the_empty_token(read):
    claims = read("tokenizer.model", "IGE= 0\n= 7\n/w== 1\n")
    assert (claims.vocabulary.texts, claims.vocabulary.ids) == (["Ġa", "ÿ", ""], [0, 1, 7])
    assert (claims.format, claims.tokens) == (Format.RANKS, ())


def test_only_line_ends_split_a_vocabulary(read):
    texts = ["[UNK]", "\u2028", "\x85", "", " ", "\x00", "a"]
    assert read("vocab.txt", "\n".join(texts) + "\n").vocabulary.texts == texts


@pytest.mark.parametrize("first", ["\x00", "a\x00"])
def test_a_vocabulary_that_starts_with_a_zero_byte_is_not_utf_16(read, first):
    assert read("vocab.txt", f"{first}\n[UNK]\nab\n").vocabulary.texts == [first, "[UNK]", "ab"]


def test_a_fairseq_dictionary_is_no_rank_file(read):
    texts = read("vocab.txt", "the 900\nof 80\na@@ 80\n").vocabulary.texts
    assert texts == ["<s>", "<pad>", "</s>", "<unk>", "the", "of", "a@@"]


def test_tekken_implies_old_specials_and_cuts_the_vocabulary(read):
    texts = read("tekken.json", tekken(slots=21)).vocabulary.texts
    assert texts[:4] == ["<unk>", "<s>", "</s>", "[INST]"]
    assert texts[19:] == ["[TOOL_CONTENT]", "<SPECIAL_20>", "a", "b"]


def test_tekken_lists_new_specials(read):
    specials = [{"rank": 1, "token_str": "</s>", "is_control": True}]
    claims = read("tekken.json", tekken("v13", special_tokens=specials))
    assert claims.vocabulary.texts == ["<SPECIAL_0>", "</s>", "<SPECIAL_2>", "a", "b"]
    assert facts(claims)[2] == [("eos", "</s>")]


@pytest.mark.parametrize("order", "<>")
def test_gguf_in_either_byte_order(read, order):
    keys = gguf_keys(seperator_token_id=1, padding_token_id=2**32 - 1, eot_token_id=99)
    keys |= {"tokenizer.chat_template": "a", "tokenizer.chat_template.rag": "b", "x": [[1], [2]]}
    assert facts(read("m.gguf", gguf(keys, order)))[:5] == (
        Format.GGUF,
        TYPED,
        [("sep", "<s>")],
        [("eot", (99,))],
        [("default", "a"), ("rag", "b")],
    )


def test_later_shards_and_projectors_add_nothing(load_files):
    bare = gguf({"general.name": "x"})
    model = load_files({"m-1.gguf": gguf(gguf_keys()), "m-2.gguf": bare, "mmproj.gguf": bare})
    assert model.tokenizer.vocab_size == 5
    with pytest.raises(tokdocs.InputError, match="use the first"):
        load_files({"m-2.gguf": bare, "config.json": {}})


def test_a_40_gb_gguf_costs_what_its_vocabulary_costs(tmp_path):
    path = tmp_path / "big.gguf"
    path.write_bytes(gguf(gguf_keys()))
    tokdocs.load(path)  # so that imports and the lexicon are not measured
    with path.open("ab") as stream:
        stream.truncate(40 * 10**9)  # sparse
    tracemalloc.start()
    try:
        size = tokdocs.load(path).tokenizer.vocab_size
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
        path.unlink()
    assert (size, peak < 10 * 2**20) == (5, True)
