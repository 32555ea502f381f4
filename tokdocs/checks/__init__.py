"""Runs every check on a model. Importing a module of checks registers them."""

from tokdocs.checks import (  # noqa: F401
    conflicts,
    decoding,
    flags,
    numbering,
    roles,
    spelling,
    stopping,
    templates,
)
from tokdocs.checks.ignores import split, told, validate_ignores
from tokdocs.checks.report import Finding, Report
from tokdocs.checks.rule import CHECKS, SEVERITIES, Fault, Severity, Unchecked, names
from tokdocs.claims import Format
from tokdocs.formats import line_in
from tokdocs.model import Model
from tokdocs.spec import Ignore

__all__ = ["CHECKS", "SEVERITIES", "Finding", "Report", "Severity", "run_checks"]


def run_checks(model: Model) -> Report:
    """The model's findings, less those that its author ignores."""
    validate_ignores(model.spec)
    findings: list[Finding] = []
    ignored: list[Finding] = []
    unchecked: dict[str, dict[str, None]] = {}
    silenced: dict[Ignore, set[str]] = {}
    for name, check in CHECKS.items():
        for result in check.run(model):
            if isinstance(result, Unchecked):
                unchecked.setdefault(result.needs, {})[name] = None
                continue
            left: Fault | None = result
            for ignore in model.spec.ignore:
                if left and ignore.check == name:
                    left, part = split(left, ignore)
                    if part:
                        silenced.setdefault(ignore, set()).update(part.tokens)
                        ignored.append(_finding(model, name, part, ignore.reason))
            if left:
                findings.append(_finding(model, name, left))
    findings += filter(None, (_unused(model, i, silenced.get(i)) for i in model.spec.ignore))
    findings.sort(key=lambda finding: (SEVERITIES.index(finding.severity), finding.rule))
    return Report(tuple(findings), tuple(ignored), {k: tuple(v) for k, v in unchecked.items()})


def _finding(model: Model, rule: str, fault: Fault, reason: str | None = None) -> Finding:
    origin = fault.origin
    file = next((f for f in model.tokenizer.files if origin and f.name == origin.file), None)
    line = None
    if file and origin:
        by_author = file.format is Format.SPEC
        line = model.spec.lines.get(origin.path) if by_author else line_in(file, origin.path)
    return Finding(
        rule=rule,
        severity=fault.severity,
        model=model.name,
        tokens=tuple(fault.tokens),
        message=told(fault, fault.tokens),
        fix=fault.fix,
        file=file.name if file else None,
        line=line,
        path=file.path if file else None,
        key=str(origin.path[-1]) if origin and origin.path else None,
        reason=reason,
    )


def _unused(model: Model, ignore: Ignore, silenced: set[str] | None) -> Finding | None:
    idle = tuple(text for text in ignore.tokens if text not in (silenced or ()))
    if silenced is not None and not idle:
        return None
    spec = model.spec
    return Finding(
        rule="unused-ignore",
        severity="warning",
        model=model.name,
        tokens=idle,
        message=f"The ignore for {ignore.check} matches nothing"
        f"{f' about {names(idle)}' if idle else ''}, and would hide that fault if it came back.",
        fix="Delete it, or correct its tokens.",
        file=spec.file.name if spec.file else None,
        line=spec.lines.get(("ignore", ignore.check)),
        path=spec.file,
        key=ignore.check,
    )
