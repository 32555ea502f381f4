"""Every check has a page, a case that fires and a near case that stays quiet."""

import pytest

from tests.checks.examples import MENDED, as_files, is_binary, safetensors
from tests.checks.healthy import GENERATED, of_rule
from tokdocs.checks import CHECKS
from tokdocs.checks.rule import check


def test_names_are_stable_and_each_has_a_quiet_case():
    assert sorted(CHECKS) == sorted(MENDED)


@pytest.mark.parametrize("name", CHECKS)
def test_the_page_is_complete(name):
    page = CHECKS[name]
    assert page.title and page.example
    assert all(text.endswith(".") for text in (page.finds, page.why, page.fix))


def test_a_check_without_a_page_is_refused():
    def undocumented(_model):
        """Only a title."""

    with pytest.raises(ValueError, match="undocumented needs a docstring"):
        check(undocumented)


@pytest.mark.parametrize("name", CHECKS)
def test_the_example_fires_once_and_says_where(name, check_files):
    (finding,) = of_rule(check_files(as_files(CHECKS[name].example)), name)
    assert finding.model == "model"
    assert finding.message.endswith(".") and finding.fix.endswith(".")
    lines = CHECKS[name].example[finding.file].splitlines()
    assert finding.line is None if is_binary(finding.file) else 1 <= finding.line <= len(lines)


@pytest.mark.parametrize("name", CHECKS)
def test_the_mended_example_is_quiet(name, check_files):
    files = {file: text.replace(*MENDED[name]) for file, text in CHECKS[name].example.items()}
    assert not of_rule(check_files(as_files(files)), name)


@pytest.mark.parametrize("name", GENERATED)
def test_a_healthy_model_has_no_finding_and_nothing_unchecked(name, check_files):
    rows = GENERATED[name]["config.json"]["vocab_size"]
    weights = safetensors({"model.embed_tokens.weight": {"shape": [rows, 8]}})
    report = check_files(GENERATED[name] | {"model.safetensors": weights})
    assert (report.findings, report.unchecked) == ((), {})
