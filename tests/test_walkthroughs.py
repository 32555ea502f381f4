"""The walk-throughs work from top to bottom, and print what they show.

Each is followed with the model that it names, if the Hub can be reached, and with a tiny stand-in.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import gguf
import pytest

import tokdocs
from tests.hub import local_hub
from tests.run.small_tokenizer import tokenizer_json
from tests.site.building import ENVIRONMENT, page
from tests.support import ROOT, contents, hub_model, write_files
from tokdocs.model.vocabulary import BYTE_ALPHABET

REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct"
FILES = ["config.json", "generation_config.json", "tokenizer.json", "tokenizer_config.json"]
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.DOTALL | re.MULTILINE)
# Numbers and runs of quoted pieces, which differ between the model and its stand-in.
PARTICULARS = re.compile(r'(?:"(?:\\.|[^"\\])*"(?: \(\d+\))? ?)+|\d(?:,? ?\d)*')


def stand_in():
    """A few hundred entries with SmolLM2's markers, class and way of splitting digits."""
    markers = ["<|endoftext|>", "<|im_start|>", "<|im_end|>", "<file_sep>"]
    merges = [["Ġ", "Ġ"], ["Ċ", "ĉ"], ["Ġ", "Ù"], ["E", "C"]]
    entries = [*markers, *BYTE_ALPHABET, *map("".join, merges)]
    small = tokenizer_json()
    digits = {"type": "Digits", "individual_digits": True}
    ids = {"bos_token_id": 1, "eos_token_id": 2, "pad_token_id": 2}
    return {
        "config.json": {"model_type": "llama", "vocab_size": len(entries), **ids},
        "generation_config.json": ids,
        "tokenizer.json": tokenizer_json(
            added_tokens=[
                small["added_tokens"][0] | {"id": n, "content": t} for n, t in enumerate(markers)
            ],
            pre_tokenizer={"type": "Sequence", "pretokenizers": [digits, small["pre_tokenizer"]]},
            post_processor=None,
            model={"type": "BPE", "vocab": {t: n for n, t in enumerate(entries)}, "merges": merges},
        ),
        "tokenizer_config.json": {
            "tokenizer_class": "GPT2Tokenizer",
            "unk_token": "<|endoftext|>",
            "bos_token": "<|im_start|>",
            "eos_token": "<|im_end|>",
            "pad_token": "<|im_end|>",
            "chat_template": "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}"
            "<|im_end|>\n{% endfor %}"
            "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}",
        },
    }


class Reader:
    """Follows a page in a folder: writes each titled block as a file, and runs each command."""

    def __init__(self, folder, model, environment, *, is_real):
        self.folder, self.model, self.is_real = folder, model, is_real
        programs = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        self.environment = environment | {"PATH": programs}
        self.printed = {}

    def follow(self, name):
        for language, title, text in BLOCK.findall((ROOT / "docs" / name).read_text("utf-8")):
            if title:
                write_files(self.folder, {title: text})
            else:
                assert language == "console"
                text = text.replace("\\\n", "")
                for command, shown, status in re.findall(
                    r"^\$ (.+)\n((?:[^$].*\n)*)(?:\$ echo \$\?\n(\d)\n)?", text, re.MULTILINE
                ):
                    self.run(command, shown, int(status or 0))

    def run(self, command, shown, status):
        line = shlex.split(command)
        if line[0] == "cd":
            self.folder /= line[1]
        elif line[0] == "hf" and not self.is_real:
            shutil.copytree(self.model, self.folder / line[line.index("--local-dir") + 1])
        elif line[0] != "llama-tokenize" or shutil.which(line[0]):
            done = subprocess.run(
                line, cwd=self.folder, env=self.environment, capture_output=True, text=True
            )
            assert done.returncode == status, f"{command}\n{done.stdout}{done.stderr}"
            self.printed[command] = done.stdout
            rest = self.comparable(done.stdout)
            for passage in filter(None, map(self.comparable, shown.split("…"))):
                assert passage in rest, f"{passage}\nis not in\n{done.stdout}"
                rest = rest.partition(passage)[2]

    def comparable(self, text):
        """The text on one line, since the pages wrap long output as a terminal does."""
        line = re.sub(r"\s*\n\s*", " ", text.strip())
        return line if self.is_real else PARTICULARS.sub("#", line)

    def output(self, start):
        """What the last command that starts like this printed."""
        return [text for command, text in self.printed.items() if command.startswith(start)][-1]


@pytest.fixture(params=["stand-in", "real"])
def reader(request, tmp_path, tmp_path_factory):
    model = tmp_path_factory.mktemp("model")
    if request.param == "real":
        for name in FILES:
            shutil.copyfile(hub_model(REPOSITORY) / name, model / name)
        yield Reader(tmp_path, model, ENVIRONMENT, is_real=True)
    else:
        with local_hub(tmp_path_factory.mktemp("hub")) as hub:
            hub.files = contents(write_files(model, stand_in()))
            yield Reader(tmp_path, model, hub.environment, is_real=False)


def convert(folder, file):
    """Write the tokenizer as a GGUF, with llama.cpp's own package. There are no weights."""
    described = json.loads((folder / "tokenizer.json").read_bytes())
    vocab = described["model"]["vocab"]
    entries = sorted(vocab, key=vocab.get)
    control = {token["content"] for token in described["added_tokens"]}
    writer = gguf.GGUFWriter(file, "llama")
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(entries)
    kinds = gguf.TokenType
    writer.add_token_types([kinds.CONTROL if t in control else kinds.NORMAL for t in entries])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.close()


def test_checking_a_fine_tune(reader):
    reader.follow("check-a-fine-tune.md")
    assert "note [pad-is-stop-token]" in reader.output("tokdocs check")
    pieces = reader.output("tokdocs encode").split()
    assert {'"<tool_call>"', '"</tool_call>"', '"<|im_end|>"'} <= set(pieces)


def test_publishing_a_reference(reader):
    reader.follow("publish-a-reference.md")
    site = reader.folder / "site"
    overview = page(site, "models/smollm2").get_text()
    assert "Separates the files of one repository." in page(site, "models/smollm2/control").text
    assert "Wrap each turn in" in overview
    assert "Hello" in page(site, "models/smollm2/chat").get_text()
    assert (site / "inspect/index.html").is_file()


def test_verifying_a_gguf(reader):
    source = shutil.copytree(reader.model, reader.folder / "smollm2")
    convert(source, reader.folder / "smollm2.gguf")
    reader.follow("verify-a-gguf.md")
    assert all(f.severity == "note" for f in tokdocs.check(reader.folder / "wrong.gguf").findings)
    if shutil.which("llama-tokenize"):
        assert reader.output("llama-tokenize") == reader.output("tokdocs encode")
