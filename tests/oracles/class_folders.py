"""Small folders with no tokenizer.json, for each tokenizer class and each of its settings."""

import io
import string
from functools import cache

import sentencepiece

from tokdocs.model.vocabulary import BYTE_ALPHABET, spell_bytes
from tokdocs.run.samples import sentences

CONFIG, MAP, ADDED = "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json"
_FAIRSEQ = ("<s>", "<pad>", "</s>", "<unk>", "<mask>")
_BERT = ("[PAD]", "[CLS]", "[SEP]", "[UNK]", "[MASK]")
_WHISPER = ("endoftext", "startoftranscript", "en", "zh", "de", "translate", "transcribe")


def _numbered(texts, first=0):
    return {text: number for number, text in enumerate(texts, first)}


def _sample_words():
    return " ".join([*sentences().values(), "the The tokenizer is other 12 and tea"]).split()[::-1]


@cache
def _pairs(*tokens, word_end=""):
    """600 merges, which spell the samples' words from the left."""
    alphabet = dict.fromkeys([*BYTE_ALPHABET, *(char + word_end for char in BYTE_ALPHABET)])
    merges = {}
    for word in _sample_words():
        made, *rest = spell_bytes((word if word_end else f" {word}").encode())
        for char in [*rest[:-1], *(last + word_end for last in rest[-1:])]:
            merges[made + char] = f"{made} {char}"
            made += char
    kept = dict(list(merges.items())[:600])
    assert len(kept) == 600
    lines = ["#version: 0.2", *kept.values(), ""]
    return {"vocab.json": _numbered([*alphabet, *kept, *tokens]), "merges.txt": "\n".join(lines)}


@cache
def _words(*tokens):
    words = [*_sample_words()[::2], "the", "The", "é"]
    letters = sorted(set("".join(words) + string.ascii_lowercase + string.punctuation))
    entries = dict.fromkeys([*tokens, *letters, *words, *(f"##{char}" for char in letters)])
    return {"vocab.txt": "\n".join([*entries, ""])}


@cache
def _trained(**options):
    numbers = [f"{n}, and {n},{n}00, the other tokenizer is there" for n in range(1, 30)]
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([*sentences().values(), *numbers]),
        model_writer=model,
        vocab_size=800,
        hard_vocab_limit=False,
        character_coverage=1.0,
        num_threads=1,
        minloglevel=2,
        **options,
    )
    return model.getvalue()


def _llama(**options):
    plain = {"normalization_rule_name": "identity", "remove_extra_whitespaces": False}
    return {"tokenizer.model": _trained(model_type="bpe", byte_fallback=True, **plain, **options)}


def _gemma():
    names = {f"{role}_piece": f"<{role}>" for role in ("bos", "eos")}
    ids = {"pad_id": 0, "eos_id": 1, "bos_id": 2, "unk_id": 3}
    user = "<start_of_turn>,<end_of_turn>,\n,\n\n,▁▁,<b>"
    return _llama(add_dummy_prefix=False, user_defined_symbols=user, **names, **ids)


def _t5():
    return {"spiece.model": _trained(pad_id=0, eos_id=1, unk_id=2, bos_id=-1)}


def _albert(control, name="spiece.model", **options):
    loose = {"split_by_unicode_script": False, "split_by_number": False}
    return {name: _trained(control_symbols=control, **loose, **options)}


def _deberta_v2():
    roles = zip(("pad", "bos", "eos", "unk"), _BERT, strict=False)
    options = {}
    for number, (role, text) in enumerate(roles):
        options |= {f"{role}_id": number, f"{role}_piece": text}
    return {"spm.model": _trained(**options)}


def _fairseq(**options):
    return {"sentencepiece.bpe.model": _trained(**options)}


def _numbered_pieces(first, names, **options):
    """vocab.json has another order than the model, lacks some pieces, and has others."""
    model = _trained(**options)
    processor = sentencepiece.SentencePieceProcessor(model_proto=model)
    pieces = [processor.id_to_piece(n) for n in reversed(range(3, len(processor))) if n % 9]
    vocabulary = _numbered([*first, *pieces, "ß", "▁Straße"])
    return {"vocab.json": vocabulary, **dict.fromkeys(names, model)}


def _nllb():
    size = len(sentencepiece.SentencePieceProcessor(model_proto=_trained(model_type="bpe")))
    codes = ["deu_Latn", "eng_Latn", "fra_Latn"]
    return {
        **_fairseq(model_type="bpe"),
        ADDED: _numbered([*codes, "<mask>"], size + 1),
        CONFIG: {"additional_special_tokens": codes},
    }


def _whisper():
    tokens = [f"<|{name}|>" for name in (*_WHISPER, "notimestamps")]
    files = _pairs(tokens[0])
    return {**files, ADDED: _numbered(tokens[1:], len(files["vocab.json"]))}


def _each(names, files):
    return dict.fromkeys(names.split(), files)


FILES = {
    **_each("GPT2 CodeGen GPTNeoX Qwen2", lambda: _pairs("<|endoftext|>")),
    **_each("Roberta Bart Longformer LED Mvp", lambda: _pairs(*_FAIRSEQ)),
    "Deberta": lambda: _pairs(*_BERT),
    "Whisper": _whisper,
    "CLIP": lambda: _pairs("<|startoftext|>", "<|endoftext|>", word_end="</w>"),
    **_each("Bert DistilBert Electra MobileBert ConvBert SqueezeBert", lambda: _words(*_BERT)),
    **_each("LayoutLM Lxmert DPRQuestionEncoder DPRContextEncoder", lambda: _words(*_BERT)),
    "Funnel": lambda: _words(*_FAIRSEQ, "<cls>", "<sep>"),
    "MPNet": lambda: _words(*_FAIRSEQ, "[UNK]"),
    "Esm": lambda: {
        "vocab.txt": "\n".join(
            ["<cls>", "<pad>", "<eos>", "<unk>", *"aehT.-", "<null_1>", "<mask>"]
        )
    },
    "Wav2Vec2CTC": lambda: {"vocab.json": _numbered([*_FAIRSEQ[:4], *"|aehinsT'é", "th"])},
    "ByT5": dict,
    **_each("Llama CodeLlama", _llama),
    "Gemma": _gemma,
    **_each("T5 MT5 Pegasus", _t5),
    "Albert": lambda: _albert("[CLS],[SEP],[MASK]", pad_id=0, unk_id=1, bos_id=-1, eos_id=-1),
    "XLNet": lambda: _albert("<cls>,<sep>,<pad>,<mask>,<eod>", user_defined_symbols="<eop>,.,(,)"),
    "BigBird": lambda: _albert("[CLS],[SEP],[MASK]", pad_id=0, eos_id=1, bos_id=2, unk_id=6),
    "DebertaV2": _deberta_v2,
    **_each("XLMRoberta Camembert XGLM MBart MBart50", _fairseq),
    "Nllb": _nllb,
    "M2M100": lambda: _numbered_pieces(_FAIRSEQ[:4], ["sentencepiece.bpe.model"], model_type="bpe"),
    "Marian": lambda: _numbered_pieces(
        ["</s>", "<unk>", "<pad>", ">>fr<<"], ["source.spm", "target.spm"]
    ),
}


def files_of(stem, config=(), **others):
    """The class's files, with these settings in its config."""
    files = {**FILES[stem](), **others}
    settings = {"tokenizer_class": f"{stem}Tokenizer", **files.get(CONFIG, {}), **dict(config)}
    return {**files, CONFIG: settings}
