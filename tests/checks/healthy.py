"""Small healthy models in the common styles, and ways to edit any model's files."""

import json
import re
from copy import deepcopy
from functools import cache

import tokdocs
from tests.support import CORPUS
from tokdocs.model.vocabulary import BYTE_ALPHABET
from tokdocs.runtimes.steps import piece_decoder

CONFIG, MAIN, GENERATION = "tokenizer_config.json", "tokenizer.json", "generation_config.json"
FLAGS = {"single_word": False, "lstrip": False, "rstrip": False, "normalized": False}
BYTE_LEVEL = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True}


def template(turn, prompt, start=""):
    """A chat template that writes `turn` for each message `m`."""
    return (
        f"{start}{{% for m in messages %}}{turn}{{% endfor %}}"
        f"{{% if add_generation_prompt %}}{prompt}{{% endif %}}"
    )


def build(tokens, source, *, eos, stops, byte_level=True, in_base=False, **roles):
    """Every file of a model that the real libraries can load. `tokens` are its special ones."""
    letters = BYTE_ALPHABET if byte_level else "▁\n" + "".join(map(chr, range(33, 127)))
    texts = [*tokens, *letters] if in_base else [*letters, *tokens]
    ids = {text: number for number, text in enumerate(texts)}
    entries = {ids[text]: {"content": text, **FLAGS, "special": True} for text in tokens}
    vocab = {text: ids[text] for text in (texts if in_base else letters)}
    spaces = {"type": "Replace", "pattern": {"String": " "}, "content": "▁"}
    prepend = {"type": "Sequence", "normalizers": [{"type": "Prepend", "prepend": "▁"}, spaces]}
    named = {f"{role}_token": text for role, text in {"eos": eos, **roles}.items()}
    pointers = {f"{key}_id": ids[text] for key, text in named.items()}
    return {
        MAIN: {
            "version": "1.0",
            "added_tokens": [{"id": number, **entry} for number, entry in entries.items()],
            "normalizer": None if byte_level else prepend,
            "pre_tokenizer": BYTE_LEVEL if byte_level else None,
            "post_processor": None,
            "decoder": BYTE_LEVEL if byte_level else piece_decoder(has_prefix=True),
            "model": {"type": "BPE", "vocab": vocab, "merges": []},
        },
        CONFIG: {
            "added_tokens_decoder": {str(number): entry for number, entry in entries.items()},
            "chat_template": source,
            "tokenizer_class": "PreTrainedTokenizerFast",
            **named,
        },
        "special_tokens_map.json": dict(named),
        "config.json": {"vocab_size": len(ids), **pointers},
        GENERATION: {**pointers, "eos_token_id": [ids[text] for text in stops]},
    }


def _run(pattern):
    return [pattern.format(number) for number in range(6)]


GENERATED = {
    "chatml": build(
        ["<|endoftext|>", "<|im_start|>", "<|im_end|>", "<|pad|>", *_run("<|extra_{}|>")],
        template("<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n", "<|im_start|>assistant"),
        eos="<|im_end|>",
        stops=["<|im_end|>", "<|endoftext|>"],
        pad="<|pad|>",
    ),
    "headers": build(
        [
            *("<|begin_of_text|>", "<|end_of_text|>", "<|start_header_id|>", "<|end_header_id|>"),
            *("<|eot_id|>", "<|finetune_right_pad_id|>", *_run("<|reserved_special_token_{}|>")),
        ],
        template(
            "<|start_header_id|>{{ m.role }}<|end_header_id|>\n\n{{ m.content }}<|eot_id|>",
            "<|start_header_id|>assistant<|end_header_id|>\n\n",
            "{{ bos_token }}",
        ),
        eos="<|eot_id|>",
        stops=["<|end_of_text|>", "<|eot_id|>"],
        bos="<|begin_of_text|>",
        pad="<|finetune_right_pad_id|>",
    ),
    "turns": build(
        ["<pad>", "<eos>", "<bos>", "<start_of_turn>", "<end_of_turn>", *_run("<unused{}>")],
        template(
            "<start_of_turn>{{ m.role }}\n{{ m.content }}<end_of_turn>\n",
            "<start_of_turn>assistant\n",
        ),
        eos="<end_of_turn>",
        stops=["<eos>", "<end_of_turn>"],
        byte_level=False,
        in_base=True,
        bos="<bos>",
        pad="<pad>",
    ),
}
FROM_CORPUS = ("minimind", "qwen2-5", "qwen3-vl", "smollm3", "phi-4-mini-reasoning")
_KEPT, _MERGES = 400, 20


@cache
def _released(name):
    """A released model's files, with only the first entries of its vocabulary, to load quickly."""
    texts = {path.name: path.read_text("utf-8") for path in (CORPUS / name).iterdir()}
    if "vocab.json" in texts:
        entries = list(json.loads(texts["vocab.json"]).items())
        texts["vocab.json"] = json.dumps(dict(entries[:_KEPT]))
        texts["merges.txt"] = "\n".join(texts["merges.txt"].split("\n")[:_MERGES])

        def moved(number):
            is_past = int(number[0]) >= len(entries)
            return str(int(number[0]) - len(entries) + _KEPT) if is_past else number[0]

        texts |= {file: re.sub(r"\d{5,}", moved, texts[file]) for file in texts if "config" in file}
    files = {k: json.loads(v) if k.endswith(".json") else v for k, v in texts.items()}
    if model := files.get(MAIN, {}).get("model"):  # its added tokens come first
        model["vocab"] = dict(list(model["vocab"].items())[:_KEPT])
        model["merges"] = model["merges"][:_MERGES]
    return files


class Files(dict):
    """A model's files by name, to plant a fault in."""

    @classmethod
    def of(cls, name):
        return cls(deepcopy(GENERATED.get(name) or _released(name)))

    @property
    def decoder(self):
        return self[CONFIG]["added_tokens_decoder"]

    def id_of(self, text):
        return next(int(key) for key, entry in self.decoder.items() if entry["content"] == text)

    def entries(self, text):
        """The token's object in each file that has one."""
        every = [*self.decoder.values(), *self.get(MAIN, {}).get("added_tokens", ())]
        return [entry for entry in every if entry["content"] == text]

    def flag(self, text, **flags):
        for entry in self.entries(text):
            entry.update(flags)

    def add(self, *texts, skip=0, special=True, in_main=True):
        """Add tokens as a careful author would: in both files, and with room in the embeddings."""
        for text in texts:
            base = len(self[MAIN]["model"]["vocab"]) if MAIN in self else 0
            number = max(base, max(map(int, self.decoder)) + 1) + skip
            self.decoder[str(number)] = {"content": text, **FLAGS, "special": special}
            if MAIN in self and in_main:
                self[MAIN]["added_tokens"].append({"id": number, **self.decoder[str(number)]})
            config = self.get("config.json", {})
            if "vocab_size" in config:
                config["vocab_size"] = max(config["vocab_size"], number + 1)
        return number

    def edit_template(self, change):
        for name in (CONFIG, "chat_template.json"):
            if "chat_template" in self.get(name, {}):
                self[name]["chat_template"] = change(self[name]["chat_template"])
        if "chat_template.jinja" in self:
            self["chat_template.jinja"] = change(self["chat_template.jinja"])

    def set_role(self, role, text):
        for name in (CONFIG, "special_tokens_map.json"):
            if name in self:
                self[name][f"{role}_token"] = text


def serious(report):
    """The errors and warnings, as (rule, level)."""
    return [(found.rule, found.severity) for found in report.findings if found.reaches("warning")]


def of_rule(report, rule):
    return [found for found in report.findings if found.rule == rule]


loaded = cache(tokdocs.load)


@cache
def checked(folder):
    """The report on a folder that no test changes."""
    return tokdocs.check(loaded(folder))
