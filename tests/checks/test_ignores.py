import json

import pytest

from tests.support import numbered
from tokdocs.base.errors import InputError

TWINS = {"added_tokens.json": numbered(["<|im_end|>", "<|im_end>", "<|user|>", "<|user>"])}
PROSE = {"special_tokens_map.json": {"additional_special_tokens": [".", ",", "$"]}}


@pytest.fixture
def ignoring(check_files):
    def report(files, **ignore):
        entries = (f"  {k.replace('_', '-')}: {json.dumps(v)}\n" for k, v in ignore.items())
        return check_files({**files, "tokdocs.yml": "ignore:\n" + "".join(entries)})

    return report


def test_a_whole_check(ignoring):
    report = ignoring(TWINS, near_duplicate="Old checkpoints.")
    assert report.findings == ()
    assert [(f.rule, f.reason) for f in report.ignored] == [("near-duplicate", "Old checkpoints.")]


def test_named_tokens_leave_the_rest(ignoring):
    report = ignoring(PROSE, ordinary_text_is_special={"reason": "Why", "tokens": [".", ","]})
    assert [f.tokens for f in (*report.findings, *report.ignored)] == [("$",), (".", ",")]
    assert "Don't pay 1,000.50" in report.findings[0].message


@pytest.mark.parametrize("named", ["<|im_end>", "<|im_end|>"])
def test_either_spelling_covers_its_pair(named, ignoring):
    report = ignoring(TWINS, near_duplicate={"reason": "Why", "tokens": [named]})
    assert [f.tokens for f in report.findings] == [("<|user|>", "<|user>")]
    assert [f.tokens for f in report.ignored] == [("<|im_end|>", "<|im_end>")]
    assert "im_end" not in report.findings[0].message


def test_each_entry_keeps_its_reason(ignoring):
    entries = [{"reason": "A", "tokens": ["<|im_end>"]}, {"reason": "B", "tokens": ["<|user>"]}]
    report = ignoring(TWINS, near_duplicate=entries)
    assert (report.findings, [f.reason for f in report.ignored]) == ((), ["A", "B"])


def test_an_unused_ignore_is_reported_at_its_line(ignoring):
    (finding,) = ignoring(TWINS, near_duplicate="Used.", odd_closer="Unused.").findings
    assert (finding.rule, finding.file, finding.line) == ("unused-ignore", "tokdocs.yml", 3)


def test_an_unused_token_is_reported(ignoring):
    entry = {"reason": "Why", "tokens": [".", ",", "$", "!"]}
    (finding,) = ignoring(PROSE, ordinary_text_is_special=entry).findings
    assert (finding.rule, finding.tokens) == ("unused-ignore", ("!",))


def test_unused_ignores_can_be_ignored(ignoring):
    report = ignoring(TWINS, unused_ignore="Shared file.", near_duplicate="Why", odd_closer="Why")
    assert report.findings == ()


def test_an_unknown_name_is_refused_with_a_suggestion(ignoring):
    with pytest.raises(InputError, match=r'tokdocs.yml:2.*"near-duplicates".*near-duplicate\b'):
        ignoring(TWINS, near_duplicates="Why")


@pytest.mark.parametrize("entry", ["", " ", None, {"tokens": ["<|user>"]}])
def test_a_reason_is_required(entry, ignoring):
    with pytest.raises(InputError, match=r"tokdocs\.yml"):
        ignoring(TWINS, near_duplicate=entry)


def test_an_ignore_is_not_unused_while_its_check_lacks_a_file(ignoring):
    assert ignoring(TWINS, near_duplicate="Used.", embedding_rows="Not in git.").findings == ()
