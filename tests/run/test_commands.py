"""`tokdocs encode` and `tokdocs decode`."""

import json
import os
import pty
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

import tokdocs
from tests.run.small_tokenizer import BOS, HI, tokenizer_json
from tests.support import AWKWARD, refusal, run, write_files
from tokdocs.base import limits
from tokdocs.cli import main

TEMPLATE = (
    "<s>{% for m in messages %}{{ m.content }}{% endfor %}"
    "{{ '?' if add_generation_prompt }}{{ mood }}"
)
MESSAGES = [{"role": "user", "content": "hi"}]


@pytest.fixture
def model(tmp_path):
    files = {"tokenizer.json": tokenizer_json(), "chat_template.jinja": TEMPLATE}
    return write_files(tmp_path / "m", files)


def ids(*arguments, feed=None):
    line = ["encode", *map(str, arguments), "--format", "ids"]
    return json.loads(CliRunner().invoke(main, line, input=feed, catch_exceptions=False).stdout)


def on_terminal(*arguments, **variables):
    ours, theirs = pty.openpty()
    env = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | variables
    line = [sys.executable, "-m", "tokdocs", *map(str, arguments)]
    subprocess.run(line, stdout=theirs, env=env, check=True)
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as screen:
        return screen.read(4096).decode()


def test_each_piece_stands_above_its_id(model):
    result = run("encode", model, "hi é")
    assert result.stdout == '"<s>" "hi" " " "<0xC3>" "<0xA9>"\n257   256  32  195      169\n'
    assert "5 tokens, following tokenizer.json." in result.stderr


def test_json(model):
    found = json.loads(
        run("encode", model, " hi", "--format", "json", "--no-special-tokens").stdout
    )
    assert (found["text"], found["ids"]) == (" hi", [32, HI])
    assert (found["pieces"], found["entries"]) == ([" ", "hi"], ["Ġ", "hi"])


def test_standard_input_is_read_as_it_is(model):
    assert ids(model, feed=b"hi\r\n") == [BOS, HI, 13, 10]
    assert ids(model, feed="hi".encode("utf-8-sig")) == [BOS, HI]
    assert ids(model, "", feed=b"not read") == [BOS]


def test_too_much_input_is_refused(model, monkeypatch):
    monkeypatch.setattr(limits, "TEXT_BYTES", 2**20)
    result = CliRunner().invoke(main, ["encode", str(model)], input=b"a" * (2**20 + 1))
    assert result.exit_code == 2 and "over the limit of 1 MiB" in result.stderr


@pytest.mark.parametrize(
    ("content", "flags", "expected"),
    [
        (MESSAGES, [], [BOS, HI]),
        (MESSAGES, ["--generation-prompt"], [BOS, HI, 63]),
        (MESSAGES, ["--special-tokens"], [BOS, BOS, HI]),
        ({"messages": MESSAGES, "add_generation_prompt": True, "mood": "!"}, [], [BOS, HI, 63, 33]),
        ({"messages": MESSAGES, "chat_template_kwargs": {"mood": "!"}}, [], [BOS, HI, 33]),
    ],
)
def test_a_conversation(model, tmp_path, content, flags, expected):
    write_files(tmp_path, {"chat.json": content})
    assert ids(model, "--chat", tmp_path / "chat.json", *flags) == expected


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ('[{"role": ', "chat.json:1"),
        ([], "no messages here"),
        ({"messages": MESSAGES, "max_length": 1}, "Remove max_length"),
        (["hi"], "no messages here"),
        ({"messages": MESSAGES, "chat_template": "rag"}, 'no chat template named "rag"'),
    ],
)
def test_a_bad_conversation(model, tmp_path, content, said):
    write_files(tmp_path, {"chat.json": content})
    assert said in refusal("encode", model, "--chat", tmp_path / "chat.json")


def test_a_template_gets_todays_date(model, tmp_path):
    write_files(model, {"chat_template.jinja": "{{ strftime_now('%Y') }}{{ messages[0].content }}"})
    write_files(tmp_path, {"chat.json": MESSAGES})
    year = time.strftime("%Y").encode()
    assert ids(model, "--chat", tmp_path / "chat.json") == [*year, HI]


def test_decode(model):
    assert run("decode", model, BOS, HI).stdout == "<s>hi\n"
    assert run("decode", model, f"tensor([[{HI}], [33]])").stdout == "hi\n!\n"
    masked = run("decode", model, -100, HI, "--format", "json")
    assert json.loads(masked.stdout)["sequences"] == [{"ids": [HI], "text": "hi"}]
    assert "No such option" in refusal("decode", model, HI, "--skip-special-tokens")
    assert "Left out 1 label of -100" in masked.stderr


def test_decode_reads_every_list_or_names_it(model):
    result = run("decode", model, f"prompt_ids=[{HI}] attention_mask=[1] generated=[{HI}, {HI}]")
    assert result.stdout == "hi\nhihi\n"
    assert "Not read as token IDs: attention_mask." in result.stderr


@pytest.mark.parametrize("number", [258, -1, 2**40])
def test_an_id_that_the_model_lacks_is_an_error(model, number):
    assert f"no token has the ID {number}" in refusal("decode", model, HI, number)


def test_a_terminal_gets_colour_and_no_control_character_of_the_text(model):
    text = "".join(AWKWARD[7:10]).replace("\0", "")
    assert "\x1b[36m" in on_terminal("encode", model, text)
    for shown in (
        on_terminal("encode", model, text, NO_COLOR="1"),
        on_terminal("decode", model, *text.encode()),
    ):
        assert shown.replace("\r\n", "").isprintable()


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs a time zone that can be set")
def test_a_template_gets_the_local_time(load_files, monkeypatch, request):
    """As in transformers. Pages get a fixed date instead."""
    request.addfinalizer(time.tzset)
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EAST-12")
        time.tzset()
        source = "{{ messages[0].content }}{{ strftime_now('%d %H') }}"
        model = load_files({"tokenizer.json": tokenizer_json(), "chat_template.jinja": source})
        before = time.strftime("%d %H")
        ids = tokdocs.encode(model, [{"role": "user", "content": ""}]).ids
        assert tokdocs.decode(model, ids) in (before, time.strftime("%d %H"))
