"""The rules for conversations, run on a data set."""

import json
import tracemalloc

import pytest

import tokdocs
from tests.checks.test_conversations import PLANTED, planted
from tests.support import run, write_files


def chat(question="Hi", reply="Hello", **more):
    turns = [{"role": "user", "content": question}, {"role": "assistant", "content": reply, **more}]
    return {"messages": turns}


def sharegpt(*turns, **more):
    return {"conversations": [{"from": who, "value": text} for who, text in turns], **more}


CALL = json.dumps({"name": "add", "arguments": {"a": 'say "é"\n'}})
SOUND_ROWS = [
    chat(),
    chat("a", "assistant"),
    chat("Is x[mask] <b>bold</b>, or f <| x? <Image src=a> [PAD_LEFT]", "a<b and c>d"),
    chat("Put the call in <tool_call> tags.", "None"),
    chat("Say: the same sentence again.", "the same sentence again."),
    chat([{"type": "image", "image": object()}, {"type": "text", "text": "What?"}]),
    chat(tool_calls=None),
    sharegpt(("human", "Hi"), ("gpt", "Hello"), system="Be brief."),
    sharegpt(("human", "Add"), ("function_call", CALL), ("observation", "3"), ("gpt", "3")),
    {"text": "<|im_start|>user:Hi<|im_end|>", "id": 7},
]


@pytest.fixture
def check_rows(load_files):
    return lambda rows, *edit, **files: tokdocs.check(load_files(planted(*edit) | files), data=rows)


def test_sound_rows_have_no_finding(check_rows):
    assert not check_rows(iter(SOUND_ROWS)).findings


@pytest.mark.parametrize(
    ("row", "rule"),
    [
        (chat(reply="Bye<|im_end>"), "example-marker-not-a-token"),
        (chat("<|eot_id|>"), "example-marker-not-a-token"),
        (chat(reply="<tool_cal>"), "example-marker-not-a-token"),
        ({"text": "<|im_strat|>user"}, "example-marker-not-a-token"),
        (chat(reply="Bye<|im_end|>"), "turn-marker-in-content"),
        (sharegpt(("human", "<|im_start|>user"), ("gpt", "a")), "turn-marker-in-content"),
        (chat(reply="<tool_call>f()"), "marker-not-closed-once"),
        ({"text": "<|im_start|>a<|im_start|>b<|im_end|>"}, "marker-not-closed-once"),
        (chat(reply=" "), "reply-not-trained"),
        (chat(reply=None), "reply-not-trained"),
        (sharegpt(("human", "Hi"), ("bot", "Hello")), "reply-not-trained"),
        ({"messages": []}, "reply-not-trained"),
        ({"text": ""}, "reply-not-trained"),
        (chat(reasoning_content="Let me see."), "reply-not-trained"),
        (chat([{"type": "audio"}]), "medium-without-placeholder"),
        (chat(tool_calls=[{"name": "f"}]), "template-fails-on-request"),
    ],
)
def test_a_finding_counts_the_rows_and_names_the_first(row, rule, check_rows):
    (found,) = check_rows([chat(), row, chat(), row]).findings
    assert (found.rule, found.severity, found.file, found.line) == (rule, "warning", "data", 2)
    assert "2 of 4 rows" in found.message


def test_rows_replace_the_samples_finding_with_the_same_cause(check_rows):
    rows = [chat(reply="<think>Why?</think>So.")]
    (found,) = check_rows(rows, *PLANTED["reasoning cut"][:2]).findings
    assert (found.rule, found.severity, found.line) == ("reply-not-trained", "warning", 1)


def test_an_ignore_that_only_the_rows_need_is_not_unused(check_rows):
    spec = {"tokdocs.yml": "ignore: {turn-marker-in-content: The rows quote prompts.}"}
    report = check_rows([chat("<|im_end|>")], **spec)
    assert not report.findings and [f.line for f in report.ignored] == [1]
    assert [f.rule for f in check_rows([chat()], **spec).findings] == ["unused-ignore"]
    assert not check_rows(None, **spec).findings


def test_a_wrong_closer_in_the_template_explains_the_rows_too(check_rows):
    report = check_rows([chat()], "<|im_end|>", "<|EOT|>")
    assert [f.rule for f in report.findings] == ["template-marker-not-a-token"]


def test_an_ignore_for_one_turn_marker_leaves_the_rows_with_another(check_rows):
    ignore = "ignore: {turn-marker-in-content: {reason: Quoted., tokens: ['<|im_start|>']}}"
    report = check_rows([chat("<|im_start|>"), chat("<|im_end|>")], **{"tokdocs.yml": ignore})
    assert [(f.tokens, f.line) for f in report.findings] == [(("<|im_end|>",), 2)]
    assert "1 of 2 rows" in report.findings[0].message


def test_memory_and_findings_do_not_grow_with_the_rows(load_files):
    model = load_files(planted())
    tokdocs.check(model, data=[chat()])

    def peak(count):
        rows = (chat(f"{n} " * 200, f"<|code_{n % 50}|>") for n in range(count))
        tracemalloc.start()
        assert len(tokdocs.check(model, data=rows).findings) == 21
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(2400) < 1.3 * peak(600)


@pytest.fixture
def run_on(tmp_path):
    def check(content, *options):
        (tmp_path / "rows.jsonl").write_bytes(content)
        arguments = [write_files(tmp_path / "model", planted()), "--data", tmp_path / "rows.jsonl"]
        return run("check", *arguments, *options)

    return check


def test_the_command_gives_the_file_and_the_line(run_on):
    lines = [json.dumps(chat()), "", json.dumps(chat(reply=""))]
    content = "\r\n".join(lines).encode("utf-8-sig")
    result = run_on(content, "--format", "json", "--fail-on", "warning")
    (found,) = json.loads(result.stdout)["findings"]
    assert (result.exit_code, found["file"], found["line"]) == (1, "rows.jsonl", 3)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b'{"text": "a"}\n{"text": ', "rows.jsonl:2: this is not JSON"),
        (b"\xff", "rows.jsonl:1: this is not JSON"),
        (b'{"prompt": "a"}', 'This one has "prompt"'),
        (b'{"messages": ["a"]}', "each message must have a `role`"),
        (b"\n", "it has no rows"),
    ],
)
def test_unusable_data_is_an_error_with_its_place(content, said, run_on):
    result = run_on(content)
    assert result.exit_code == 2 and said in " ".join(result.stderr.split())


def test_the_api_refuses_what_is_no_rows(check_rows):
    with pytest.raises(tokdocs.InputError, match="one split"):
        check_rows({"train": [chat()]})
