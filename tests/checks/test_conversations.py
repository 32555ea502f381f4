"""The rules that hold for any conversation, on planted faults and on released templates."""

import pytest

from tests.checks.healthy import CONFIG, Files, of_rule
from tokdocs.checks.ignores import FORMER_NAMES

SOUND = """\
{% if tools %}<|im_start|>system {{ tools | tojson }}<|im_end|>{% endif %}
{% for m in messages %}<|im_start|>{{ m.role }}:{% set body %}
{% if m.content is string %}{{ m.content }}{% else %}{% for p in m.content or [] %}
{% if p.type == 'text' %}{{ p.text }}{% elif p.type == 'image' %}<|image|>{% endif %}
{% endfor %}{% endif %}{% for c in m.tool_calls or [] %}{% set a = c.function.arguments %}
<tool_call>{{ c.function.name }} {{ a if a is string else a | tojson }}</tool_call>{% endfor %}
{% endset %}{% if m.role == 'assistant' %}{% generation %}{{ body }}<|im_end|>{% endgeneration %}
{% else %}{{ body }}<|im_end|>{% endif %}
{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant:{% endif %}"""
FAILS, LOST, CLOSED = (
    "template-fails-on-request",
    "message-lost-or-garbled",
    "marker-not-closed-once",
)
HEADER, TRAINED = "generation-prompt-wrong", "reply-not-trained"
MEDIUM, MARKER = "medium-without-placeholder", "template-marker-not-a-token"
LOOP, ASKED = "{% for m in messages %}", "{% if add_generation_prompt %}"
PLANTED = {
    "null content": ("m.content or []", "m.content", FAILS, "note"),
    "null calls": ("m.tool_calls or []", "m.tool_calls", FAILS, "note"),
    "a result needs a name": (
        LOOP,
        LOOP + "{{ m.name.strip() if m.role == 'tool' }}",
        FAILS,
        "note",
    ),
    "late system refused": (
        LOOP,
        LOOP + "{{ raise_exception('No') if m.role == 'system' and not loop.first }}",
        FAILS,
        "note",
    ),
    "system dropped": ("in messages", "in messages if m.role != 'system'", LOST, "warning"),
    "system twice": (
        LOOP,
        "{% set a = messages[0] %}{{ a.content if a.role == 'system' and a.content is string }}"
        + LOOP,
        LOST,
        "warning",
    ),
    "result dropped": ("in messages", "in messages if m.role != 'tool'", LOST, "note"),
    "arguments quoted": ("a if a is string else a | tojson", "a | tojson", LOST, "note"),
    "arguments as Python": ("a if a is string else a | tojson", "a", LOST, "note"),
    "tools as Python": ("tools | tojson", "tools", LOST, "note"),
    "parts as Python": ("{{ p.text }}", "{{ p }}", LOST, "note"),
    "only one call": ("m.tool_calls or []", "(m.tool_calls or [])[:1]", LOST, "note"),
    "call not closed": ("</tool_call>", "", CLOSED, "warning"),
    "turn closed twice": (
        "<|im_end|>{% endif %}\n{% endfor",
        "<|im_end|><|im_end|>{% endif %}{% endfor",
        CLOSED,
        "warning",
    ),
    "marker in a rare branch": (
        LOOP,
        LOOP + "{{ '<|rules|>' if m.role == 'developer' }}",
        MARKER,
        "warning",
    ),
    "header always": (ASKED, "{% if true %}", HEADER, "warning"),
    "header never": (ASKED, "{% if false %}", HEADER, "warning"),
    "header twice": (ASKED, ASKED + "<|im_start|>assistant:", HEADER, "warning"),
    "no header after a result": (
        ASKED,
        "{% if add_generation_prompt and messages[-1].role != 'tool' %}",
        HEADER,
        "warning",
    ),
    "a switch breaks the prefix": (
        "assistant:{% endif %}",
        "assistant:{{ 'Briefly,' if terse }}{% endif %}",
        "prompt-is-no-prefix",
        "note",
    ),
    "stop outside the mask": (
        "<|im_end|>{% endgeneration %}",
        "{% endgeneration %}<|im_end|>",
        TRAINED,
        "warning",
    ),
    "calls outside the mask": (
        "== 'assistant'",
        "== 'assistant' and not m.tool_calls",
        TRAINED,
        "warning",
    ),
    "questions inside the mask": ("== 'assistant'", "!= 'system'", TRAINED, "warning"),
    "reasoning cut": ("{{ m.content }}", "{{ m.content.split('</think>')[-1] }}", TRAINED, "note"),
    "no placeholder": ("<|image|>", "", MEDIUM, "warning"),
    "one placeholder for all": ("== 'image'", "== 'image' and loop.first", MEDIUM, "note"),
}


def planted(old="", new=""):
    files = Files.of("chatml")
    files.add("<tool_call>", "</tool_call>", special=False)
    files["config.json"]["image_token_id"] = files.add("<|image|>")
    assert old in SOUND
    files[CONFIG]["chat_template"] = SOUND.replace(old, new)
    return files


def test_a_sound_template_has_no_finding(check_files):
    assert not check_files(planted()).findings


@pytest.mark.parametrize(("old", "new", "rule", "level"), PLANTED.values(), ids=PLANTED)
def test_one_cause_is_one_finding(old, new, rule, level, check_files):
    found = check_files(planted(old, new)).findings
    assert [(f.rule, f.severity) for f in found] == [(rule, level)]


@pytest.mark.parametrize(
    ("name", "case"),
    list(zip(FORMER_NAMES, ("arguments quoted", "system dropped", "header never"), strict=True)),
)
def test_a_former_name_silences_its_own_cause_and_no_other(name, case, check_files):
    ignore = {"tokdocs.yml": f"ignore: {{{name}: On purpose.}}"}
    report = check_files(planted(*PLANTED[case][:2]) | ignore)
    assert not report.findings and len(report.ignored) == 1
    other = "header always" if PLANTED[case][2] == HEADER else "result dropped"
    assert of_rule(check_files(planted(*PLANTED[other][:2]) | ignore), PLANTED[other][2])


def test_the_rules_run_on_the_authors_examples(check_files):
    messages = "[{role: user, content: 'a <|im_emd|>'}, {role: assistant, content: 'b<|im_end|>'}]"
    spec = f"title: A\nexamples:\n  greeting: {{messages: {messages}}}"
    found = check_files(planted() | {"tokdocs.yml": spec}).findings
    assert {(f.rule, f.tokens, f.file, f.line) for f in found} == {
        ("example-marker-not-a-token", ("<|im_emd|>",), "tokdocs.yml", 3),
        ("turn-marker-in-content", ("<|im_end|>",), "tokdocs.yml", 3),
    }


def test_the_fix_for_two_templates_copies_the_fuller_one(check_files):
    files = planted("<|image|>", "") | {"chat_template.json": {"chat_template": SOUND}}
    (found,) = check_files(files).findings
    assert 'Only the one in chat_template.json supports "image content"' in found.message
    assert "chat_template.json, copy it over the one in tokenizer_config.json" in found.fix


def test_a_models_only_template_is_not_to_be_deleted(check_files):
    files = planted()
    files["chat_template.jinja2"] = files[CONFIG].pop("chat_template")
    (found,) = of_rule(check_files(files), "template-file-never-read")
    assert found.fix == "Rename it to chat_template.jinja."


@pytest.mark.parametrize("written", ["</tool_cal>", "<|call_done|>"])
def test_a_wrong_closer_explains_its_open_marker_unless_it_is_ignored(written, check_files):
    files = planted("</tool_call>", written)
    assert [f.rule for f in check_files(files).findings] == [MARKER]
    report = check_files(files | {"tokdocs.yml": f"ignore: {{{MARKER}: On purpose.}}"})
    assert [(f.rule, f.tokens) for f in report.findings] == [(CLOSED, ("<tool_call>",))]


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        (LOOP, LOOP + "{{ '<|rules|>' if m.role == 'developer' }}", MARKER),
        (LOOP, LOOP + "{{ '<|im_strat|>' if m.role == 'developer' }}", MARKER),
        ("<|im_end|>{% endgeneration %}", "{% endgeneration %}", "template-never-writes-stop"),
    ],
)
def test_a_fault_of_another_marker_hides_no_open_one(old, new, rule, check_files):
    files = planted("</tool_call>", "")
    files.edit_template(lambda source: source.replace(old, new))
    report = check_files(files)
    assert of_rule(report, rule)
    assert [f.tokens for f in of_rule(report, CLOSED)] == [("<tool_call>",)]
