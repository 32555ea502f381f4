"""Edits to the author's words, and effects that join their cause."""

import json

import pytest
import yaml

from tests.support import decoder, numbered, run

TOKENS = {"specs/m/added_tokens.json": numbered(["<qa>", *(f"<zorp_{n}>" for n in range(5))])}
YAML = "specs/m/tokdocs.yml"


def rows():
    changes = json.loads(run("diff", "--base", "main", "--format", "json").stdout)["changes"]
    assert all((change["kind"], change["level"]) == ("docs", "ok") for change in changes)
    return [(change["message"], change["before"], change["after"]) for change in changes]


@pytest.mark.parametrize("field", ["description", "details", "status"])
def test_an_edited_note(repo, field):
    repo.commit(TOKENS | {YAML: f'tokens: {{"<qa>": {{{field}: Old.}}}}'})
    assert rows() == []
    repo.write({YAML: f'tokens: {{"<qa>": {{{field}: New.}}}}'})
    assert rows() == [(f'Edits the {field} of "<qa>".', "Old.", "New.")]
    comment = run("diff", "--base", "main", "--format", "markdown", "--fail-on", "any")
    assert f"`m`: Edits the {field} of `<qa>`.\n\n```diff\n-Old.\n+New.\n```" in comment.stdout
    assert comment.exit_code == 0


@pytest.mark.parametrize(
    ("spec", "message", "after"),
    [
        ({"tokens": {"<zorp_0>": {"group": "odd"}}}, 'category of "<zorp_0>".', "task: odd"),
        ({"patterns": {"<zorp_*>": {"details": "A"}}}, '"<zorp_2>" and 2 more.', "A"),
        ({"title": "Mine"}, "Adds the model's title.", "Mine"),
        ({"examples": {"a": {"text": "Hi"}}}, 'Adds the example "a".', "text: Hi"),
        ({"publish_tokenizer": False}, "the setting publish_tokenizer.", "publish_tokenizer: f"),
    ],
)
def test_a_first_yaml(repo, spec, message, after):
    repo.commit(TOKENS)
    repo.write({YAML: yaml.safe_dump(spec)})
    ((found, _, text),) = rows()
    assert found.endswith(message) and text.startswith(after)


def test_a_new_reason_to_ignore_a_warning(repo):
    repo.commit(TOKENS | {"specs/m/config.json": {"vocab_size": 5}})
    repo.write({YAML: "ignore: {id-out-of-range: Meant.}"})
    assert rows() == [("Adds the reason to ignore id-out-of-range.", "", "reason: Meant.")]


def test_an_edited_lexicon(repo):
    config = "site_name: x\nplugins: [{tokdocs: {lexicon: own.yml}}]"
    entry = "groups: {sequence: {qa: {label: Q, alone: %s, names: [qa]}}}"
    repo.commit(TOKENS | {"mkdocs.yml": config, "own.yml": entry % "Old."})
    repo.write({"own.yml": entry % "New."})
    assert rows() == [('Edits the description of "<qa>".', "Old. (inferred)", "New. (inferred)")]


def with_image_token(token, start=""):
    template = start + "{% for m in messages %}\n{{ m.content }}<|image_pad|>{% endfor %}"
    config = {"added_tokens_decoder": decoder(["<|a|>", token])}
    return {"tokenizer_config.json": config, "chat_template.jinja": template}


@pytest.mark.parametrize("older_fault", ["", "<|system|>"])
def test_a_forgotten_template_is_named_in_the_row_of_the_rename(diff, older_fault):
    old, new = (with_image_token(token, older_fault) for token in ("<|image_pad|>", "<|img|>"))
    (row,) = diff(old, new).changes
    assert row.breaking
    assert 'chat_template.jinja:2 still writes "<|image_pad|>"' in row.message
    assert row.reason.endswith("Correct chat_template.jinja:2 too.")


def test_a_fixed_warning_is_named_in_the_row_that_fixes_it(diff):
    (row,) = diff(with_image_token("<|img|>"), with_image_token("<|image_pad|>")).changes
    assert "It fixes the warning template-marker-not-a-token" in row.message


def test_a_finding_follows_its_renamed_token(repo):
    repo.commit({"specs/m/added_tokens.json": {"<a>": 9}, "specs/m/config.json": {"vocab_size": 5}})
    assert run("check", "--fail-on", "warning").exit_code == 1
    repo.write({"specs/m/added_tokens.json": {"<b>": 9}})
    changes = json.loads(run("diff", "--base", "main", "--format", "json").stdout)["changes"]
    assert [change["message"] for change in changes] == ['Replaces "<a>" with "<b>".']
    assert run("check", "--base", "main", "--fail-on", "warning").exit_code == 0


CHATML = "{% for m in messages %}<|im_start|>{{ m.content }}<|im_end|>{% endfor %}"
MARKERS = {"added_tokens.json": {"<|im_start|>": 1, "<|im_end|>": 2}}


def with_example(template, content):
    notes = yaml.safe_dump(
        {"examples": {"a": {"messages": [{"role": "user", "content": content}]}}}
    )
    return MARKERS | {"chat_template.jinja": template, "tokdocs.yml": notes}


@pytest.mark.parametrize(
    ("content", "edit"),
    [
        ("Hi <|im_ned|>", {"chat_template.jinja": f"x{CHATML}"}),
        ("Hi<|im_end|>", {"added_tokens.json": {"<|im_start|>": 1, "<|im_end|>": 3}}),
        ("Fail", {"chat_template.jinja": "x{{ 1 / 0 if messages[0].content == 'Fail' }}" + CHATML}),
    ],
)
def test_what_an_edited_example_fixes_is_not_credited_to_another_edit(diff, content, edit):
    template = "{{ 1 / 0 if messages[0].content == 'Fail' }}" + CHATML
    rows = diff(with_example(template, content), with_example(template, "Hi") | edit).changes
    assert [row.kind for row in rows[1:]] == ["finding-fixed", "docs"]
    assert "It fixes" not in rows[0].message


def test_a_template_edit_is_credited_if_nothing_else_changes(diff):
    (row,) = diff(with_example("{% if", "Hi"), with_example(CHATML, "Hi")).changes
    assert "It fixes the warning template-fails" in row.message


def test_what_a_new_role_fixes_is_not_credited_to_a_comment_in_the_template(diff):
    template = "{{ 1 / 0 if pad_token is not defined }}" + CHATML
    old = with_example(template, "Hi") | {"tokenizer_config.json": {}}
    new = with_example("{# x #}" + template, "Hi") | {"tokenizer_config.json": {"pad_token": "<p>"}}
    rows = diff(old, new).changes
    assert "finding-fixed" in [row.kind for row in rows]
    assert not any("It fixes" in row.message for row in rows)
