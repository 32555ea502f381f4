"""`tokdocs check` in each format, its exit status, and the pre-commit hook."""

import json
import re
import shlex

import pytest
import yaml
from sarif import loader

import tokdocs
from tests.checks.examples import as_files
from tests.checks.healthy import GENERATED
from tests.support import AWKWARD, ROOT, numbered, run, write_files
from tokdocs.base.token_text import quoted
from tokdocs.checks import CHECKS, Finding, Report
from tokdocs.reports.findings import findings_json
from tokdocs.reports.sarif import findings_sarif

FORMATS = ("text", "json", "github", "sarif")
MODELS = {
    "healthy": GENERATED["chatml"],
    "note": CHECKS["pad-is-stop-token"].example,
    "warning": {"added_tokens.json": numbered(["<|im_end|>", "<|im_end>"])},
    "error": CHECKS["duplicate-entry"].example,
}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / ".git").mkdir()
    for name, files in MODELS.items():
        write_files(tmp_path / "specs" / name, files)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("output", FORMATS)
@pytest.mark.parametrize(
    ("options", "failing"),
    [
        ([], ["error"]),
        (["--fail-on", "warning"], ["warning", "error"]),
        (["--fail-on", "note"], ["note", "warning", "error"]),
        (["--fail-on", "never"], []),
    ],
)
def test_exit_status(output, options, failing):
    results = {name: run("check", f"specs/{name}", "--format", output, *options) for name in MODELS}
    assert {k: r.exit_code for k, r in results.items()} == {k: int(k in failing) for k in MODELS}


def test_unusable_input_exits_with_2(project):
    result = run("check", write_files(project / "bad", {"added_tokens.json": "{"}))
    assert (result.exit_code, result.stdout) == (2, "")
    assert "added_tokens.json" in result.stderr


def test_text():
    lines = run("check", "specs/warning").stdout.replace("\\", "/").splitlines()
    assert re.fullmatch(r"warning: 0 errors, 1 warning and 0 notes in \d+ of \d+ checks", lines[0])
    assert lines[1:3] == [
        "",
        "  warning [near-duplicate] specs/warning/added_tokens.json:3",
    ]
    assert lines[4].startswith("    Fix: ")
    assert "  Not checked: id-out-of-range. Needs config.json with vocab_size." in lines


def test_json(project):
    (project / "specs/note/tokdocs.yml").write_text("ignore: {pad-is-stop-token: Known.}")
    result = json.loads(run("check", "--format", "json").stdout)
    assert result["schema_version"] == 1
    assert [(f["model"], f["rule"], f["severity"], f["tokens"]) for f in result["findings"]] == [
        ("error", "duplicate-entry", "error", ["<|a|>", "<|b|>"]),
        ("warning", "near-duplicate", "warning", ["<|im_end|>", "<|im_end>"]),
    ]
    assert [found["reason"] for found in result["ignored"]] == ["Known."]
    partial = {e["model"] for e in result["not_checked"] if e["rules"] != ["embedding-rows"]}
    assert partial == {"note", "warning", "error"}


def test_annotations_are_placed_from_the_top_of_the_repository(project, monkeypatch):
    (project / "specs/warning").rename(project / "specs/a,b")
    monkeypatch.chdir(project / "specs")
    lines = run("check", "a,b", "note", "--format", "github").stdout.splitlines()
    assert [line.split("::")[1] for line in lines] == [
        "notice title=tokdocs check",
        "warning file=specs/a%2Cb/added_tokens.json,line=3,title=near-duplicate (a%2Cb)",
        "notice file=specs/note/special_tokens_map.json,line=1,title=pad-is-stop-token (note)",
    ]


@pytest.mark.parametrize(
    ("level", "count", "dropped"),
    [("error", 10, False), ("error", 11, True), ("note", 9, False), ("note", 10, True)],
)
def test_the_total_is_among_the_annotations_that_github_shows(project, level, count, dropped):
    for number in range(count):
        write_files(project / "many" / str(number), MODELS[level])
    total, *others = run("check", "many", "--format", "github").stdout.splitlines()
    assert total.startswith("::notice ") and len(others) == count
    assert f"{count} {level}s" in total and f"in {count} models" in total
    assert ("The log has them all" in total) == dropped


def test_no_findings_give_no_annotation():
    assert run("check", "specs/healthy", "--format", "github").stdout == ""


def read_sarif(project, *sources):
    path = project / "out.sarif"
    path.write_text(run("check", *sources, "--format", "sarif").stdout)
    return loader.load_sarif_file(str(path))


def test_sarif_is_read_back_by_another_library(project):
    log = read_sarif(project)
    assert log.get_distinct_tool_names() == ["tokdocs"]
    assert [(r["Code"], r["Severity"], r["Location"], r["Line"]) for r in log.get_records()] == [
        ("duplicate-entry", "error", "specs/error/added_tokens.json", 1),
        ("pad-is-stop-token", "note", "specs/note/special_tokens_map.json", 1),
        ("near-duplicate", "warning", "specs/warning/added_tokens.json", 3),
    ]
    (only,) = log.data["runs"]
    rules = only["tool"]["driver"]["rules"]
    assert all(rules[result["ruleIndex"]]["id"] == result["ruleId"] for result in only["results"])
    assert "not checked" in str(only["invocations"][0]["toolExecutionNotifications"])


def test_an_ignored_finding_is_no_sarif_result(project):
    (project / "specs/note/tokdocs.yml").write_text("ignore: {pad-is-stop-token: Known.}")
    (only,) = read_sarif(project, "specs/note").data["runs"]
    assert only["results"] == []
    told = only["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]
    assert told.startswith("note: ignored [pad-is-stop-token]") and told.endswith("Reason: Known.")


def fingerprints(log):
    return [found["partialFingerprints"]["primaryLocationLineHash"] for found in log.get_results()]


def test_sarif_has_what_github_requires(project):
    folders = (write_files(project / name, as_files(c.example)) for name, c in CHECKS.items())
    reports = {folder.name: tokdocs.check(folder) for folder in folders}
    findings = json.loads(findings_json(reports))["findings"]
    (project / "out.sarif").write_text(findings_sarif(reports))
    log = loader.load_sarif_file(str(project / "out.sarif"))
    places = [result["locations"][0]["physicalLocation"] for result in log.get_results()]
    assert [p["region"]["startLine"] for p in places] == [f["line"] or 1 for f in findings]
    assert len(set(fingerprints(log))) == len(findings)
    for rule in log.data["runs"][0]["tool"]["driver"]["rules"]:
        assert all(
            0 < len(rule[f"{size}Description"]["text"]) <= 1024 for size in ("short", "full")
        )


def test_findings_with_no_place_get_a_line_and_distinct_fingerprints():
    finding = Finding("duplicate-entry", "error", "remote", (), "Message.", "Fix.")
    log = json.loads(findings_sarif({"remote": Report((finding, finding), (), {})}))
    first, second = log["runs"][0]["results"]
    assert first["locations"][0]["physicalLocation"]["region"] == {"startLine": 1}
    assert first["partialFingerprints"] != second["partialFingerprints"]


def test_a_fingerprint_outlasts_new_lines_and_ids(project):
    before = fingerprints(read_sarif(project, "specs/warning"))
    moved = numbered(["<|new|>", "<|im_end|>", "<|im_end>"])
    write_files(project / "specs/warning", {"added_tokens.json": moved})
    assert len(before) == 1 and fingerprints(read_sarif(project, "specs/warning")) == before


def test_a_finding_in_a_link_is_placed_in_the_real_file(project):
    link = project / "specs/warning/added_tokens.json"
    link.rename(link.with_name("real.data"))
    link.symlink_to("real.data")
    (record,) = read_sarif(project, "specs/warning").get_records()
    assert record["Location"] == "specs/warning/real.data"


@pytest.mark.parametrize("text", [*AWKWARD, "\n::error::forged%0A\x7f\u2028"], ids=ascii)
def test_awkward_tokens_stay_text(text, project):
    write_files(project / "odd", {"added_tokens.json": {text: 5, "<|b|>": 5}})
    out = {output: run("check", "odd", "--format", output).stdout for output in FORMATS}
    assert all(shown.replace("\n", "").isprintable() for shown in out.values())
    assert quoted(text) in out["text"]
    assert text in json.loads(out["json"])["findings"][0]["tokens"]
    assert text in read_sarif(project, "odd").get_results()[0]["properties"]["tokens"]
    _total, *annotations = out["github"].splitlines()
    assert len(annotations) == len(json.loads(out["json"])["findings"])
    assert quoted(text).replace("%", "%25") in annotations[0]


def test_the_pre_commit_hook():
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    program, *arguments = shlex.split(hook["entry"])
    assert (program, hook["language"], hook["pass_filenames"]) == ("tokdocs", "python", False)
    assert run(*arguments).exit_code == 1
    assert run(*arguments, "specs/healthy").exit_code == 0
    names = ("a/tokenizer.json", "chat_template.jinja", "a.yml", "x.model.v3", "x.gguf", "a.py")
    assert [name for name in names if not re.search(hook["files"], name)] == ["a.py"]
