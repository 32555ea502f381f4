"""Every corpus folder gives its owner's IDs, or is refused for a stated reason."""

import json
import subprocess
import sys
from base64 import b64decode
from functools import lru_cache

import pytest
import sentencepiece
import tiktoken
import tokenizers
import transformers

import tokdocs
from tests.corpus_lists import NOT_RUNNABLE
from tests.oracles.texts import FIXED, generated
from tests.support import CASES, CORPUS, SHARED, needs_shared, sample, write_files
from tokdocs.run.runner import Runner

pytestmark = needs_shared

FOLDERS = {
    path.name: path for part in ("models", "wild") for path in SHARED.glob(f"corpus/{part}/*")
}
WITH_TOKENIZER_JSON = sorted(n for n, path in FOLDERS.items() if (path / "tokenizer.json").exists())
BY_CLASS = [
    *("qwen2-5", "stable-diffusion-v1-5-clip", "exaone-4", "memes-gpt2", "nuextract-tiny"),
    *("causal-ko", "reformer-rna"),
]
SPELT_OUT = ["byt5", "bisaya-stt"]
PIECES_BY_CLASS = {
    **{name: FOLDERS.get(name) for name in ("sd3-medium-tokenizer-3", "small-100", "yi")},
    **{name: CASES / f"{name}-offsets/bad" for name in ("camembert", "pegasus")},
}
PIECES = sorted(
    p for path in FOLDERS.values() for p in path.glob("*.model*") if "llama-4" not in str(p)
)
REFUSED = {
    "kubert-central-kurdish": "Missing .UNK. token",
    "llama-4": "is a rank file",
    "phi-3-small": "is a rank file",
    "emu3-5": "is a rank file",
    "hunyuan-a13b": "is a rank file",
    "moss-tts-nano": "MossTTSNanoSentencePieceTokenizer decides how text is split",
}

load = lru_cache(1)(tokdocs.load)


def agree(model, encode, decode=None, markers=(), unless=lambda text: False):
    """On the fixed texts, and on generated ones."""
    file = model.tokenizer.algorithm_file
    is_unigram = bool(file) and file.algorithm.settings.get("model_type") == "UNIGRAM"

    # A tie in a Unigram model, which SentencePiece breaks by its rounding.
    order = sorted if is_unigram else list
    runner = Runner(model.tokenizer)
    tried = [*FIXED, *(text for text in generated(markers) if not unless(text))]
    assert len(tried) > len(FIXED) + 50
    found = runner.ids(tried, add_special_tokens=True)
    assert tokdocs.encode(model, tried[0]).ids == found[0]
    for text, ids in zip(tried, found, strict=True):
        assert order(ids) == order(encode(text)), ascii(text)
    for text, ids, back in zip(tried, found, runner.decode(found), strict=True) if decode else ():
        assert back == decode(ids), ascii(text)


def markers_of(model):
    declared = [
        token.text for token in model.tokens if token.text and (token.claims or token.roles)
    ]
    return declared[:6] + declared[-6:]


@lru_cache(1)
def auto(folder):
    return transformers.AutoTokenizer.from_pretrained(folder)


@pytest.mark.parametrize("name", WITH_TOKENIZER_JSON)
def test_a_tokenizer_json_alone(name, release):
    file = FOLDERS[name] / "tokenizer.json"
    owner, model = tokenizers.Tokenizer.from_file(str(file)), load(file)
    owner.no_padding()
    owner.no_truncation()
    agree(
        model,
        lambda t: owner.encode(t).ids,
        # The owner is the installed release, and 0.22 decodes a `normalized` token differently.
        (lambda ids: owner.decode(ids, False)) if release == "installed" else None,
        markers_of(model),
    )


@pytest.mark.parametrize("name", WITH_TOKENIZER_JSON)
def test_a_tokenizer_json_with_its_configs(name):
    """transformers' generic class is the one that keeps the file's steps."""
    generic = transformers.PreTrainedTokenizerFast
    model = sample(name)
    agree(model, generic.from_pretrained(FOLDERS[name]).encode, markers=markers_of(model))


@pytest.mark.parametrize("name", WITH_TOKENIZER_JSON)
def test_a_file_that_release_1_saved(name, other_tokenizers, tmp_path):
    file, saved = FOLDERS[name] / "tokenizer.json", tmp_path / "tokenizer.json"
    save = "import sys, tokenizers; tokenizers.Tokenizer.from_file(sys.argv[1]).save(sys.argv[2])"
    line = [sys.executable, "-c", save, file, saved]
    subprocess.run(line, env={"PYTHONPATH": str(other_tokenizers("1.*"))}, check=True)
    assert json.loads(saved.read_bytes())["version"] == "2.0"
    owner = tokenizers.Tokenizer.from_file(str(file))
    owner.no_padding()
    owner.no_truncation()
    agree(tokdocs.load(saved), lambda t: owner.encode(t).ids, lambda ids: owner.decode(ids, False))


@pytest.mark.parametrize("name", BY_CLASS)
def test_a_vocabulary_with_its_class(name, release):
    owner, model = auto(FOLDERS[name]), sample(name)

    def decode(ids):
        return owner.decode(ids, clean_up_tokenization_spaces=False)

    if name == "causal-ko":  # transformers 5 normalises its added words, as its page says
        agree(model, owner.encode, decode)
    else:
        agree(model, owner.encode, decode, markers_of(model))


@pytest.mark.parametrize("name", SPELT_OUT)
def test_a_class_that_spells_text_out(name, release):
    owner, model = auto(FOLDERS[name]), sample(name)
    can_encode = Runner(model.tokenizer).can_encode
    agree(model, owner.encode, markers=markers_of(model), unless=lambda text: not can_encode(text))
    assert tokdocs.decode(model, owner.encode("maayo ka", add_special_tokens=False)) == "maayo ka"


@pytest.mark.parametrize("file", PIECES, ids=lambda file: file.parent.name)
def test_a_sentencepiece_model_alone(file, release):
    owner, model = sentencepiece.SentencePieceProcessor(str(file)), load(file)

    def decode(ids):  # SentencePiece writes a sign of its own for the unknown piece
        return owner.decode(ids) if owner.unk_id() not in ids else tokdocs.decode(model, ids)

    agree(model, owner.encode, decode, markers_of(model))


@pytest.mark.parametrize("name", PIECES_BY_CLASS)
def test_a_sentencepiece_model_with_its_class(name, release):
    """Ordinary text is cut by SentencePiece, and numbered and wrapped by the class."""
    folder = PIECES_BY_CLASS[name]
    owner, model = auto(folder), load(folder)
    pieces = sentencepiece.SentencePieceProcessor(str(next(folder.glob("*.model"))))
    around = owner.encode("")
    before = owner.encode("a").index(owner.encode("a", add_special_tokens=False)[0])

    def encode(text):
        ids = owner.convert_tokens_to_ids(pieces.encode(text, out_type=str))
        return [*around[:before], *ids, *around[before:]]

    def is_not_ordinary(text):
        return any(t.text in text for t in model.tokens) or not Runner(model.tokenizer).can_encode(
            text
        )

    agree(model, encode, unless=is_not_ordinary)
    for token in model.tokens:
        assert token.id == owner.convert_tokens_to_ids(token.text), token.text


def test_tekken(release):
    from mistral_common.tokens.tokenizers import tekken

    (file,) = (CORPUS / "mistral-tekken-240718").iterdir()
    owner, model = tekken.Tekkenizer.from_file(file), load(file)
    agree(model, lambda text: owner.encode(text, False, False), owner.decode, markers_of(model))


def test_a_rank_file_with_the_authors_pattern(release, tmp_path):
    # As tiktoken writes cl100k_base's, with `$` and a possessive count.
    pattern = (
        r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}++|\p{N}{1,3}+| ?[^\s\p{L}\p{N}]++[\r\n]*+"
        r"|\s++$|\s*[\r\n]|\s+(?!\S)|\s"
    )
    file, special = CORPUS / "phi-3-small/cl100k_base.tiktoken", {"<|a|>": 100257, "<|b|>": 100276}
    lines = map(bytes.split, file.read_bytes().splitlines())
    ranks = {b64decode(text): int(rank) for text, rank in lines}
    owner = tiktoken.Encoding("", pat_str=pattern, mergeable_ranks=ranks, special_tokens=special)
    tokens = {text: {"id": number, "special": True} for text, number in special.items()}
    write_files(
        tmp_path, {"m.yml": {"path": str(file), "split_pattern": pattern, "tokens": tokens}}
    )
    model = tokdocs.load(tmp_path / "m.yml")
    agree(model, lambda text: owner.encode(text, allowed_special="all"), owner.decode, special)


@pytest.mark.parametrize("name", sorted(FOLDERS))
def test_every_other_folder_is_refused_with_what_would_help(name):
    if name not in NOT_RUNNABLE:
        assert tokdocs.encode(sample(name), "Hello").ids
        return
    reason = REFUSED.get(name, "the base vocabulary is not among the files")
    with pytest.raises(tokdocs.InputError, match=f"{reason}.* Add tokenizer.json"):
        tokdocs.encode(sample(name), "Hello")
