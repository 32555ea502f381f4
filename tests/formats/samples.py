"""A tiny, sound file of each format, and ways to read one."""

import json
import struct
from base64 import b64encode

import pytest
from sentencepiece.sentencepiece_model_pb2 import ModelProto

from tests.support import write_files
from tokdocs.formats import read_file
from tokdocs.model.claims import SourceFile

NORMAL, UNKNOWN, CONTROL, USER, UNUSED, BYTE = range(1, 7)
PIECES = {"<unk>": UNKNOWN, "<s>": CONTROL, "</s>": CONTROL, "<tool>": USER, "▁a": NORMAL}


def added(token_id, text, **flags):
    return {"id": token_id, "content": text, "special": True, **flags}


def tokenizer_json(tokens=(), vocab=("a", "b"), **more):
    model = {"vocab": {text: n for n, text in enumerate(vocab)}, "merges": []}
    return {"version": "1.0", "added_tokens": list(tokens), "model": model, **more}


def sentencepiece(pieces=PIECES):
    model = ModelProto()
    for text, kind in pieces.items():
        model.pieces.add(piece=text, score=0, type=kind)
    model.trainer_spec.vocab_size = len(pieces)
    return model.SerializeToString()


def ranks(count=12):
    return "".join(f"{b64encode(bytes([97 + n])).decode()} {n}\n" for n in range(count))


def tekken(version="v7", slots=3, **more):
    vocab = [{"rank": n, "token_bytes": b64encode(bytes([97 + n])).decode()} for n in range(4)]
    sizes = {"default_vocab_size": slots + 2, "default_num_special_tokens": slots}
    return {"config": {"version": version, **sizes}, "vocab": vocab, **more}


def gguf(metadata, order="<"):
    """By hand, so that a test can write what the owners' writer refuses."""

    def pack(value):
        if isinstance(value, str):
            return 8, struct.pack(f"{order}Q", len(value.encode())) + value.encode()
        if isinstance(value, list):
            kinds, items = zip(*map(pack, value), strict=True)
            return 9, struct.pack(f"{order}IQ", kinds[0], len(items)) + b"".join(items)
        kind, code = (7, "?") if isinstance(value, bool) else (4, "I")
        return kind, struct.pack(order + code, value)

    data = b"GGUF" + struct.pack(f"{order}IQQ", 3, 0, len(metadata))
    for key, value in metadata.items():
        kind, packed = pack(value)
        data += pack(key)[1] + struct.pack(f"{order}I", kind) + packed
    return data


def gguf_keys(pieces=PIECES, **more):
    keys = {"model": "llama", "tokens": [*pieces], "token_type": [*pieces.values()], **more}
    return {f"tokenizer.ggml.{key}": value for key, value in keys.items()}


JSON_FILES = {
    "tokenizer.json": tokenizer_json([added(2, "<|é|>")]),
    "tokenizer_config.json": {
        "added_tokens_decoder": {"5": {"content": "<|é|>", "special": True}},
        "eos_token": "<|é|>",
        "extra_special_tokens": {"image_token": "<image>"},
        "chat_template": [{"name": "default", "template": "x"}],
    },
    "special_tokens_map.json": {
        "bos_token": {"content": "<s>"},
        "additional_special_tokens": ["é"],
    },
    "added_tokens.json": {"<|é|>": 1000, "task: a, b": 1001},
    "vocab.json": {"[PAD]": 0, "é": 1},
    "tekken.json": tekken(special_tokens=[{"rank": 0, "token_str": "<s>", "is_control": True}]),
    "config.json": {"model_type": "x", "text_config": {"eos_token_id": [1, 2], "vocab_size": 9}},
    "generation_config.json": {"eos_token_id": 1, "lang_to_id": {"<|en|>": 2}},
    "chat_template.json": {"chat_template": "é"},
}
TEXT_FILES = {
    **{name: json.dumps(data, indent=2, ensure_ascii=False) for name, data in JSON_FILES.items()},
    "vocab.txt": "[PAD]\n[UNK]\né\n##b\n",
    "merges.txt": "#version: 0.2\n# #\né b\n",
    "cl.tiktoken": ranks(),
    "chat_template.jinja": "{{ messages }}\né",
}
ALL_FILES = {
    **{name: text.encode() for name, text in TEXT_FILES.items()},
    "tokenizer.model": sentencepiece(),
    "model.gguf": gguf(gguf_keys(eos_token_id=2, add_bos_token=True)),
}


@pytest.fixture(scope="session")
def read(tmp_path_factory):
    """The claims of one file."""
    folder = tmp_path_factory.mktemp("read")

    def claims(name, content):
        (folder / name).unlink(missing_ok=True)  # some file systems flush a file that is rewritten
        return read_file(SourceFile(name, write_files(folder, {name: content}) / name))

    return claims


def facts(claims):
    """What a file says, apart from where."""
    return (
        claims.format,
        [(c.text, c.id, c.special) for c in claims.tokens],
        [(c.role, c.text) for c in claims.roles],
        [(c.role, c.ids) for c in claims.ids],
        [(t.name, t.source) for t in claims.templates],
        claims.vocabulary and claims.vocabulary.texts,
        claims.algorithm and list(claims.algorithm.tables.merges),
    )
