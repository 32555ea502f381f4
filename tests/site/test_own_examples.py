"""The author's `examples`, on the pages and in the checks."""

import json

import pytest
from mkdocs.exceptions import Abort

import tokdocs
from tests.run.small_tokenizer import BOS, HI, tokenizer_json
from tests.site.building import build, page, project, under
from tests.support import run

FILES = {
    "tokenizer.json": tokenizer_json(),
    "chat_template.jinja": "{% for m in messages %}<s>{{ m.content }}{% endfor %}"
    "{{ raise_exception('no') if refuse }}",
}
NOTES = """
examples:
  "<b>greeting":
    messages: [{role: user, content: hi}]
    details: <i>Short.</i>
  plain: {text: "hi!"}
  refused: {messages: [{role: user, content: hi}], refuse: true}
"""


def test_the_page_and_the_vectors(tmp_path):
    site = build(project(tmp_path, under("specs/m", FILES | {"tokdocs.yml": NOTES})))
    shown = page(site, "models/m/examples").select_one(".td")
    assert [heading.text for heading in shown.select("h2")] == ["<b>greeting", "plain", "refused"]
    assert [prompt.text for prompt in shown.select(".td-prompt")] == ["<s>hi", "hi!"]
    assert all(text in shown.text for text in ("<i>Short.</i>", "it raises: no"))
    assert json.loads(shown.select_one("td-prompt")["data-prompt"])[2] == [BOS, HI]
    vectors = json.loads((site / "models/m/vectors.json").read_text())
    assert (vectors["texts"][-1]["ids"], vectors["chats"][-1]["ids"]) == ([HI, 33], [BOS, HI])


def test_an_example_that_does_not_render_is_a_finding(load_files):
    (finding,) = tokdocs.check(load_files(FILES | {"tokdocs.yml": NOTES})).findings
    assert finding.rule == "template-fails" and '"refused"' in finding.message


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ("{}", "either `text` alone"),
        ("{text: a, tools: []}", "either `text` alone"),
        ("{messages: []}", "either `text` alone"),
        ("{messages: [{role: user}], day: 2025-01-01}", "as a date"),
        (f"{{text: {'a' * 100_000}}}", "over the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_example_names_its_line(load_files, entry, said):
    with pytest.raises(tokdocs.InputError, match=f"tokdocs.yml:2: .*{said}"):
        load_files(FILES | {"tokdocs.yml": f"examples:\n  a: {entry}"})


KEYED = (
    "{% for m in messages %}{{ m.content }}{{ m.mood }}{{ m.tool_calls | tojson if m.tool_calls }}"
    "{% endfor %}{{ tools | tojson }}{{ '!' if is_loud }}"
)


def with_example(example):
    spec = f"title: M\nexamples:\n  hi:\n    messages:\n{example}\n"
    return {
        "tokenizer_config.json": {"eos_token": "</s>", "chat_template": KEYED},
        "tokdocs.yml": spec,
    }


@pytest.mark.parametrize(
    ("example", "line", "said"),
    [
        (
            "    - {role: user, content: Hello, how are you}",
            5,
            '"how are you". Inside { }, a comma',
        ),
        ("    - {role: user, content: Hello, friend}", 5, '"friend". Inside { }'),
        ("    - role: user\n      contnet: Hi", 6, 'Did you mean "content"?'),
        (
            "    - {role: user, content: Hi}\n    add_generation_promt: true",
            6,
            '"add_generation_prompt"?',
        ),
        ("    - {role: user, content: Hi}\n    enable_thinking: true", 6, '"enable_thinking".'),
        (
            "    - {role: user, content: Hi}\n    tools: [{about: A city, or a town}]",
            6,
            '"or a town"',
        ),
    ],
)
def test_a_key_that_nothing_reads_fails_a_strict_build(tmp_path, caplog, example, line, said):
    with pytest.raises(Abort, match="strict mode"):
        build(project(tmp_path, under("specs/m", with_example(example))))
    assert f"tokdocs.yml:{line}: neither transformers nor the chat template reads" in caplog.text
    assert said in caplog.text
    shown = run("show", tmp_path / "specs/m")
    assert shown.exit_code == 0 and said in shown.stderr


def test_keys_that_the_template_or_the_format_has_are_quiet(load_files):
    example = """    - {role: user, content: Hi, name: Ada, mood: calm}
    - {role: assistant, content: null, tool_calls: [{index: 0, function: {arguments: {a: null}}}]}
    is_loud: false
    tokenize: false
    tools: [{anything: {default: null}}]"""
    assert load_files(with_example(example)).warnings == ()
