"""Runs every check on a model. The rules are in `rules/`."""

from tokdocs.checks import rules  # noqa: F401 (registers them)
from tokdocs.checks.analysis.conversations import RULES
from tokdocs.checks.ignores import validate_ignores
from tokdocs.checks.report import Finding, Report, finding_of
from tokdocs.checks.rule import CHECKS, SEVERITIES, Fault, Severity, Unchecked
from tokdocs.checks.sifting import with_faults
from tokdocs.model import Model
from tokdocs.run.comparison import compare_with_transformers

__all__ = ["CHECKS", "SEVERITIES", "Finding", "Report", "Severity", "run_checks"]


def run_checks(model: Model) -> Report:
    """The model's findings, except those that its author ignores."""
    validate_ignores(model.spec)
    comparison = compare_with_transformers(model)  # first, since it loads both engines at once
    found: list[tuple[Fault, Finding]] = []
    unchecked: dict[str, dict[str, None]] = {}
    for name, check in CHECKS.items():
        results = list(check.results(model))
        if not (results or model.tokens or model.chat):  # it had nothing to look at
            results = [Unchecked("a file that names the model's tokens")]
        for result in results:
            if isinstance(result, Unchecked):
                unchecked.setdefault(str(result), {})[name] = None
            else:
                found.append((result, finding_of(model, name, result)))
    needs = {need: tuple(names) for need, names in unchecked.items()}
    report = Report((), (), needs, comparison)
    # A rule for conversations may have more to say about the training data.
    return with_faults(model, report, found, finished=CHECKS.keys() - RULES.keys())
