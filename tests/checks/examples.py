"""Each check's example as files, and the edit that mends it."""

import json
import struct

from tests.formats.samples import gguf

MENDED = {
    "adapter-without-embeddings": ("null", '["embed_tokens", "lm_head"]'),
    "author-role-conflict": ('"eos_token": "</s>"', '"eos_token": "<|end|>"'),
    "byte-alphabet-collision": ("ByteLevel", "Fuse"),
    "bytes-are-lost": ("ByteLevel", "Whitespace"),
    "card-marker-not-a-token": ("<|fim_hole|>", "<｜fim▁hole｜>"),
    "case-does-not-fit": ("true", "false"),
    "chat-differs-in-transformers": ("\ufeff", ""),
    "class-overrides-file": ("LlamaTokenizerFast", "PreTrainedTokenizerFast"),
    "clean-up-eats-spaces": ("true", "false"),
    "config-names-local-path": (', "vocab_file": "../old/vocab.txt"', ""),
    "decoder-does-not-fit": ('"Fuse"', '"Metaspace", "replacement": "▁"'),
    "double-bos": ("true", "false"),
    "duplicate-entry": ("5}", "6}"),
    "embedding-rows": ("[100, 8]", "[101, 8]"),
    "eos-not-in-template": ('"<eos>"', '"<end_of_turn>"'),
    "example-marker-not-a-token": ("prefx", "prefix"),
    "flags-change-matching": ('"normalized": true', '"normalized": false'),
    "generation-never-stops": ('_id": 1', '_id": [1, 2]'),
    "generation-prompt-wrong": (
        "{% endfor %}",
        "{% endfor %}{% if add_generation_prompt %}<|assistant|>{% endif %}",
    ),
    "gguf-differs": ('"b"]', '"b", "<|tool|>"]'),
    "gguf-does-not-load": ('"b", "a"', '"b", "[PAD2]"'),
    "gguf-marker-is-text": ("1, 1]", "1, 3]"),
    "gguf-without-pre": ('"gpt2",', '"gpt2", "tokenizer.ggml.pre": "llama-bpe",'),
    "id-conflict": ('"8"', '"7"'),
    "id-gap": ("9", "4"),
    "id-names-wrong-token": ('_id": 11', '_id": 10'),
    "id-out-of-range": ('size": 100', 'size": 101'),
    "marker-not-closed-once": ("<|im_end|><|im_end|>", "<|im_end|>"),
    "max-length-does-not-fit": ('"[CLS]"', '"[CLS]", "model_max_length": 512'),
    "medium-without-placeholder": ("p.text", "p.text or '<image>'"),
    "message-lost-or-garbled": (" if m.role != 'system'", ""),
    "missing-from-tokenizer-json": ("[],", '[{"id": 1, "content": "<|tool|>"}],'),
    "modelfile-lacks-chat-format": ("FROM .", 'FROM .\nTEMPLATE "{{ .Prompt }}<|im_end|>"'),
    "modelfile-marker-not-a-token": ("<|eot_id|>", "<|im_end|>"),
    "near-duplicate": ("<|im_end>", "<|im_start|>"),
    "needs-transformers-4": ("Realm", "Bert"),
    "needs-transformers-5": ("extra_special", "additional_special"),
    "no-default-template": ("rag", "default"),
    "no-stop-id": ("null", "2"),
    "odd-closer": ("</|pron|>", "<|/pron|>"),
    "ordinary-text-is-special": (', ".", ","', ""),
    "pad-is-stop-token": ('pad_token": "</s>"', 'pad_token": "<pad>"'),
    "parsed-marker-is-special": ("think", "speech"),
    "pooled-token-not-added": ("true", "false"),
    "post-processor-stale-ids": ('"[CLS]", 2', '"[CLS]", 0'),
    "prompt-is-no-prefix": ("<think>", ""),
    "reply-not-trained": ("{% endgeneration %}</s>", "</s>{% endgeneration %}"),
    "role-conflict": ("endoftext", "im_end"),
    "role-is-ordinary-text": ("!", "<pad>"),
    "role-without-token": ("ned", "end"),
    "stored-padding-or-truncation": ('{"max_length": 512}', "null"),
    "template-fails": ('}}"', '}}{% endfor %}"'),
    "template-fails-on-request": ("m.content + ''", "m.content or ''"),
    "template-file-never-read": ("{{ m.role }}: ", ""),
    "template-marker-not-a-token": ("<|im_end>", "<|im_end|>"),
    "template-never-writes-stop": ("{% endfor", "<|im_end|>{% endfor"),
    "templates-differ": ("{{ m.role }}: ", ""),
    "tokenizer-does-not-load": ('"a b"', ""),
    "transformers-does-not-load": ('"up"', '"left"'),
    "turn-marker-in-content": ("Hello<|im_end|>", "Hello"),
    "turn-marker-not-special": ("false", "true"),
    "two-sequence-sets": ("<|unk|>", "<|mask|>"),
    "unpaired-marker": ("9}", '9, "<|box_end|>": 10}'),
    "unused-ignore": ("7}", '7, "<|im_end>": 8}'),
    "wrapping-token-without-role": ("512", '512, "cls_token": "[CLS]", "sep_token": "[SEP]"'),
}


def is_binary(name):
    return name.endswith((".gguf", ".safetensors"))


def safetensors(header):
    data = json.dumps(header).encode()
    return struct.pack("<Q", len(data)) + data


def as_files(example):
    """A page shows a binary file's header as JSON."""

    def content(name, text):
        write = gguf if name.endswith(".gguf") else safetensors
        return write(json.loads(text)) if is_binary(name) else text

    return {name: content(name, text) for name, text in example.items()}
