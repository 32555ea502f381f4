"""What tokenizers make of each mark, emoji and sample sentence."""

import unicodedata
from collections import Counter

import pytest
import sentencepiece
import tokenizers
import transformers

import tokdocs
from tests.site.tiny_tokenizers import BYTE_LEVEL, byte_level, pieces, replacing, wordpiece
from tests.support import CORPUS, SHARED, hub_model, needs_shared, sample
from tokdocs.meaning.characters import named_character
from tokdocs.run.characters import (
    Outcome,
    Written,
    added_characters,
    common_emoji,
    common_marks,
    written_characters,
)
from tokdocs.run.runner import Runner
from tokdocs.run.samples import sentence_costs, sentences

HEART = "❤\ufe0f"
INTACT = (Outcome.ADDED, Outcome.ONE, Outcome.SEVERAL, Outcome.BYTES)


def written_by(model):
    return written_characters(Runner(model.tokenizer), added_characters(model.tokenizer))


@pytest.fixture
def written(load_files):
    return lambda content: written_by(load_files({"tokenizer.json": content}))


def test_every_common_character_has_a_page():
    assert {named_character(text).category for text in common_marks()} == {"punctuation"}
    assert {named_character(text).category for text in common_emoji()} == {"emoji"}


@pytest.mark.parametrize("decoder", [BYTE_LEVEL, None])
def test_byte_level(written, decoder):
    content = byte_level(["😀"], decoder=decoder, normalizer=replacing("™", "é"))
    found = written(content)
    assert found["😀"] == Written(Outcome.ONE, (258,))
    assert found["😁"] == Written(Outcome.SEVERAL, (257, 0x81))
    assert found["…"] == Written(Outcome.BYTES, tuple("…".encode()))
    assert found["¡"] == Written(Outcome.BYTES, (0xC2, 0xA1))
    assert found["™"] == Written(Outcome.CHANGED, (0xC3, 0xA9), "é")


def test_the_whole_vocabulary_is_searched(written):
    rare = ["⌘", "☝🏽"]
    assert not set(rare) & set(written(byte_level()))
    found = written(byte_level(rare))
    assert [found[text].outcome for text in rare] == [Outcome.ONE] * 2


def test_added_tokens_are_told_from_entries(written):
    found = written(byte_level(added=["🔥", "❤"]))
    assert found["🔥"] == Written(Outcome.ADDED, (256,))
    assert found[HEART] == Written(Outcome.SEVERAL, (257, *"\ufe0f".encode()))


def test_a_missing_byte_is_a_loss(written):
    assert written(byte_level(without="Â"))["©"] == Written(Outcome.DROPPED, (0xA9,))


def test_a_prefix_space_is_not_counted(written):
    found = written(pieces())
    assert found["!"] == Written(Outcome.ONE, (3,), with_space=True, entry_id=2)
    assert found["…"] == Written(Outcome.ONE, (4,))
    assert found["😀"] == Written(Outcome.BYTES, tuple(8 + byte for byte in "😀".encode()))
    found = written(byte_level([" !"], pre_tokenizer=BYTE_LEVEL | {"add_prefix_space": True}))
    assert found["!"] == Written(Outcome.ONE, (256,), with_space=True, entry_id=ord("!"))
    assert found["?"] == Written(Outcome.ONE, (ord("?"),))


def test_lower_casing_and_unknown(written):
    found = written(wordpiece(["δ", "❤", "Δ", "##s"]))
    assert found["Δ"] == Written(Outcome.CHANGED, (1,), "δ", entry_id=3)
    assert found[HEART] == Written(Outcome.CHANGED, (2,), "❤")
    assert found["😀"] == Written(Outcome.UNKNOWN, (0,))


def test_word_pieces_and_removal(written):
    found = written(wordpiece(["❤", "##\ufe0f"], normalizer=replacing("!", "")))
    assert found[HEART] == Written(Outcome.SEVERAL, (1, 2))
    assert found["!"] == Written(Outcome.DROPPED, ())


def test_a_mark_can_be_the_unknown_token(written):
    found = written(wordpiece(["##s"], unknown="?"))
    assert (found["?"].outcome, found["!"].outcome) == (Outcome.ONE, Outcome.UNKNOWN)


def test_a_sentence_that_loses_text_is_marked(load_files):
    def costs(content):
        tokenizer = load_files({"tokenizer.json": content}).tokenizer
        return sentence_costs(Runner(tokenizer))

    whole = {name: (len(text.encode()), 0, False) for name, text in sentences().items()}
    assert costs(byte_level()) == costs(byte_level(decoder=None)) == whole
    letters = [f"{start}{c}" for c in "abcdefghijklmnopqrstuvwxyz,." for start in ("", "##")]
    found = costs(wordpiece(letters))
    assert found["English"][1:] == (0, False)
    assert found["German"][1:] == (0, True)
    assert found["Thai"].unknown == found["Thai"].tokens > 0


def chat_emoji(model):
    found = written_by(model)
    return [found[token.text] for token in sample("turkish-chat").by_category["emoji"]]


@needs_shared
def test_qwen_writes_most_emoji_as_one_token():
    found = Counter((each.outcome, len(each.ids)) for each in chat_emoji(sample("qwen2-5")))
    assert found == {(Outcome.ONE, 1): 170, (Outcome.SEVERAL, 2): 26}


def test_bert_loses_them_all():
    bert = tokdocs.load(hub_model("google-bert/bert-base-uncased"))
    assert [each.outcome for each in chat_emoji(bert)] == [Outcome.UNKNOWN] * 196


@needs_shared
def test_llama_spells_an_emoji_in_bytes():
    assert written_by(sample("llama-2-7b"))["😀"] == Written(Outcome.BYTES, (243, 162, 155, 131))


def owner_of(folder):
    """Its own library's encode, decode, unknown ID and ID of a lone space."""
    if folder.name.startswith("mistral-instruct"):
        owner = sentencepiece.SentencePieceProcessor(str(next(folder.glob("*.model*"))))
        return owner.encode, owner.decode, owner.unk_id(), owner.piece_to_id("▁")
    if (folder / "tokenizer.json").exists():
        owner = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
        owner.no_padding()
        unknown = owner.token_to_id("[UNK]") or owner.token_to_id("<unk>")
        return (
            lambda text: owner.encode(text, add_special_tokens=False).ids,
            lambda ids: owner.decode(ids, skip_special_tokens=False),
            unknown,
            owner.token_to_id("▁"),
        )
    owner = transformers.AutoTokenizer.from_pretrained(folder)
    return (
        lambda text: owner.encode(text, add_special_tokens=False),
        owner.decode,
        owner.unk_token_id,
        None,
    )


@pytest.mark.parametrize("repository", ["google-t5/t5-small", "google-bert/bert-base-uncased"])
def test_outcomes_agree_with_the_owner_of_a_hub_model(repository):
    assert_outcomes_agree(hub_model(repository))


@needs_shared
@pytest.mark.parametrize(
    "folder",
    [
        *(CORPUS / name for name in ("llama-2-7b", "mistral-instruct-v3", "qwen2-5")),
        CORPUS / "stable-diffusion-v1-5-clip",
        *(SHARED / "corpus/wild" / name for name in ("causal-ko", "chemlactica", "smarttrans-evm")),
    ],
    ids=lambda folder: folder.name,
)
def test_outcomes_agree_with_the_owner(folder):
    assert_outcomes_agree(folder)


def assert_outcomes_agree(folder):
    encode, decode, unknown, space = owner_of(folder)
    found = written_by(tokdocs.load(folder))
    assert len(found) >= len(common_marks()) + len(common_emoji())
    for text, (outcome, ids, becomes, *_) in found.items():
        theirs = encode(text)
        assert theirs in (list(ids), [space, *ids]), ascii(text)
        assert (unknown in theirs) == (outcome is Outcome.UNKNOWN), ascii(text)
        back = decode(theirs).strip()
        if outcome in INTACT:
            assert back.replace(" ", "") == text, ascii(text)
            assert (len(ids) == 1) == (outcome in (Outcome.ONE, Outcome.ADDED)), ascii(text)
            assert (1 < len(ids) == len(text.encode())) == (outcome is Outcome.BYTES), ascii(text)
        elif outcome is Outcome.CHANGED:
            assert becomes == back != text, ascii(text)
        elif outcome is Outcome.DROPPED:
            assert not back, unicodedata.name(text[0])
