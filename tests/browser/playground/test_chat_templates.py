"""The browser's chat templates against Python's, on the requests that clients send."""

import json

import pytest

import tokdocs
from tests.browser.libraries import needs_libraries
from tests.corpus_lists import WITHOUT_CHAT
from tests.support import SHARED, chat_requests, needs_shared, write_files
from tokdocs.run.runner import Runner
from tokdocs.site.playground import templates_of

pytestmark = needs_libraries

CORPUS = SHARED / "corpus"
CONFIGS = ("models/*/tokenizer_config.json", "wild/*/tokenizer_config.json")
SOURCES = sorted(CORPUS.glob("templates/*.jinja")) + [
    config.parent
    for kind in CONFIGS
    for config in sorted(CORPUS.glob(kind))
    if b'"chat_template"' in config.read_bytes() or any(config.parent.glob("chat_template.*"))
]
RENDER = """async (json) => {
  const { render } = await import("./engine/chat-template.js");
  const [chat, requests] = (await import("./lib/text.js")).parseExactly(json);
  return JSON.stringify(requests.map((inputs) => {
    try { return render(chat, inputs, new Date(2025, 0, 1)); }
    catch (error) { return { failure: error.message }; }
  }));
}"""
AWKWARD = '\n \ufeff\x1c it\'s "x" \\ 😀 $& \x85 \n'
ARGUMENTS = {"on": True, "none": None, "size": 1.0, "tiny": 1e-05, "of": [AWKWARD, {"a": []}]}


def with_template(folder, source):
    config = {"bos_token": "<s>", "eos_token": "</s>", "chat_template": source}
    config["additional_special_tokens"] = ["]~b]", "[e~["]  # shaped like no other marker
    return tokdocs.load(write_files(folder, {"tokenizer_config.json": config}))


def answers(page, model, requests):
    """Python's prompt and the browser's for each request. None stands for a failure."""
    found = json.loads(page.evaluate(RENDER, json.dumps([templates_of(model), requests])))
    for inputs, ours in zip(requests, found, strict=True):
        result = Runner(model.tokenizer).render(inputs)
        yield inputs, None if result.failure else result.text, ours


def awkward(value, key=None):
    """The request with odd white space around each text, and odd arguments in each call."""
    if key == "arguments" and isinstance(value, dict):
        return value | ARGUMENTS
    if isinstance(value, dict):
        return {name: awkward(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(awkward, value))
    is_text = key in ("content", "text", "reasoning_content") and isinstance(value, str)
    return f"{AWKWARD}{value}{AWKWARD}" if is_text else value


def parting(python, ours):
    at = next((at for at, (a, b) in enumerate(zip(python, ours, strict=False)) if a != b), 0)
    return f"{python[max(0, at - 30) : at + 90]!a} is not {ours[max(0, at - 30) : at + 90]!a}"


@needs_shared
@pytest.mark.parametrize(
    "source", [s for s in SOURCES if s.name not in WITHOUT_CHAT], ids=lambda path: path.name
)
def test_the_corpus(assets_page, tmp_path, source):
    model = tokdocs.load(source) if source.is_dir() else with_template(tmp_path, source.read_text())
    requests = chat_requests(model)
    requests += map(awkward, requests[:90])
    wrong = [
        f"{json.dumps(inputs)[-200:]}: {parting(str(python), str(ours))}"
        for inputs, python, ours in answers(assets_page, model, requests)
        if python != (None if isinstance(ours, dict) else ours)
    ]
    assert wrong == []


@pytest.mark.parametrize(
    "expression",
    [
        "x",
        "x.on, x.none, x.missing",
        "x.on ~ x.none ~ x.size ~ x.of",
        "x|tojson(indent=2)",
        "x.of[0].strip('\\n') ~ x.of[0].lstrip() ~ x.of[0].rstrip(' \\n') ~ x.of[0]|trim",
        "[x.of[0]|length, x is iterable, x.none == x.missing, '' == 0, [1] == [1], x.on == 1]",
        "[{2: 'b', 1: 'a'}[2], x[x.missing], 'on' in x, [] in [[]], 'ab'|list]",
        "[-1 % 2, 5 % -3, 7 % 3, '😀a'[0], 'a😀'[-1], 'a😀'[2] is defined]",
        "[[]|first is defined, []|last is defined, 'ab'|first, 'ab'|last, x|first, x.of|last]",
        "x.of|reject('mapping')|list",
        "x.values()|list|join('/')",
        "strftime_now('%A %d %B %Y, %b %-d')",
    ],
)
def test_values_behave_as_in_python(assets_page, tmp_path, expression):
    model = with_template(tmp_path, f"{{{{ ({expression}) }}}}")
    [(_, python, ours)] = answers(assets_page, model, [{"messages": [], "x": ARGUMENTS}])
    assert ours == python


@pytest.mark.parametrize(
    "source",
    [
        "{% for n in [1, 2] %}a{% if n == 1 %}b{% continue %}{% endif %}c{% endfor %}",
        "{% for n in [1, 2] %}{{ seen }}{% set seen = n %}{{ loop.revindex }}{% endfor %}",
        "{% for a, b in [(1, 2), (3, 4)] if a > 1 %}{{ b }}{% break %}{% else %}no{% endfor %}",
        "{% macro m() %}({{ n }}){% endmacro %}{% for n in 'ab' %}{{ m() }}{% endfor %}",
        "{% macro m() %}({{ caller() }}){% endmacro %}{% call m() %}a{% endcall %}",
        "a\r\n{% if true %}\r\nb{% endif %}",
    ],
)
def test_statements_behave_as_in_python(assets_page, tmp_path, source):
    [(_, python, ours)] = answers(assets_page, with_template(tmp_path, source), [{"messages": []}])
    assert ours == python
