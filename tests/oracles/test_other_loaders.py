"""Every entry and role against sentencepiece, gguf, mistral-common and tiktoken."""

import gguf
import pytest
import sentencepiece
from tiktoken.load import load_tiktoken_bpe

import tokdocs
from tests.support import CORPUS, needs_shared
from tokdocs.model.vocabulary import spell_bytes


def corpus(*patterns):
    found = [path for pattern in patterns for path in sorted(CORPUS.parent.glob(pattern))]
    return pytest.mark.parametrize("path", found, ids=lambda path: path.parent.name)


def role_ids(tokenizer):
    return {role: tokenizer.by_text[claim.text].id for role, claim in tokenizer.roles.items()}


@needs_shared
@corpus("*/llama-2*/*.model", "*/*/spiece.model", "*/*/*.model.v*", "*/*kolors/vocab.txt")
def test_sentencepiece(path):
    oracle = sentencepiece.SentencePieceProcessor(model_file=str(path))
    ours, every = tokdocs.load(path).tokenizer, list(range(len(oracle)))
    assert (ours.vocab_size, ours.vocabulary.texts) == (len(oracle), oracle.id_to_piece(every))
    special = {n for n in every if oracle.is_control(n) or oracle.is_unknown(n)}
    assert {token.id for token in ours.tokens if token.special} == special
    roles = {role: getattr(oracle, f"{role}_id")() for role in ("bos", "eos", "unk", "pad")}
    assert role_ids(ours) == {role: number for role, number in roles.items() if number >= 0}


@needs_shared
@corpus("models/*/*.gguf")
def test_gguf(path):
    fields, keys = gguf.GGUFReader(path).fields, gguf.Keys.Tokenizer
    ours, texts = tokdocs.load(path).tokenizer, fields[keys.LIST].contents()
    assert (ours.vocab_size, ours.vocabulary.texts) == (len(texts), texts)
    plain = (gguf.TokenType.NORMAL, gguf.TokenType.BYTE)
    typed = {n for n, kind in enumerate(fields[keys.TOKEN_TYPE].contents()) if kind not in plain}
    assert {token.id for token in ours.tokens if token.claims} == typed
    for role in ("bos", "eos", "unk", "sep", "pad", "mask"):
        field = fields.get(getattr(keys, f"{role.upper()}_ID"))
        assert role_ids(ours).get(role) == (field.contents() if field else None)


@pytest.mark.parametrize("order", ["LITTLE", "BIG"])
def test_a_gguf_from_the_owners_writer(tmp_path, order):
    writer = gguf.GGUFWriter(tmp_path / "m.gguf", "llama", endianess=gguf.GGUFEndian[order])
    writer.add_token_list(["a", "<|end|>"])
    writer.add_token_types([1, 3])
    writer.add_token_scores([0.5, 0.0])
    writer.add_eot_token_id(1)
    writer.add_chat_template([{"name": n, "template": n} for n in ("default", "rag")])
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.close()
    ours = tokdocs.load(tmp_path / "m.gguf").tokenizer
    assert (role_ids(ours), list(ours.templates)) == ({"eot": 1}, ["default", "rag"])


@needs_shared
@corpus("*/*/tekken*.json", "*/*/*.model.v*")
def test_mistral_common(path):
    from mistral_common.tokens.tokenizers import mistral

    oracle = mistral.MistralTokenizer.from_file(str(path)).instruct_tokenizer.tokenizer
    ours = tokdocs.load(path).tokenizer
    assert ours.vocab_size == oracle.n_words
    assert [t.text for t in ours.tokens] == [oracle.id_to_piece(t.id) for t in ours.tokens]
    assert oracle.special_ids <= {token.id for token in ours.tokens if token.special}
    roles = {role: getattr(oracle, f"{role}_id") for role in ("bos", "eos", "unk", "pad")}
    assert role_ids(ours) == {role: number for role, number in roles.items() if number >= 0}
    if path.suffix == ".json":
        ordinary = range(oracle.num_special_tokens, oracle.n_words)
        spelt = [spell_bytes(oracle.id_to_byte_piece(number)) for number in ordinary]
        assert ours.vocabulary.texts[ordinary.start :] == spelt


@needs_shared
@corpus("*/llama-4/tokenizer.model", "*/*/*.tiktoken")
def test_tiktoken(path, monkeypatch):
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", "")  # it caches by path
    ranks = {spell_bytes(data): n for data, n in load_tiktoken_bpe(str(path)).items()}
    vocabulary = tokdocs.load(path).tokenizer.vocabulary
    assert dict(zip(vocabulary.texts, vocabulary.ids, strict=True)) == ranks
