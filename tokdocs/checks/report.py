"""What the checks found in one model."""

from collections.abc import Container
from pathlib import Path
from typing import NamedTuple

from tokdocs.base.display import Displayed
from tokdocs.checks.rule import CHECKS, SEVERITIES, Fault, Severity
from tokdocs.formats import line_in
from tokdocs.model import Model
from tokdocs.model.claims import FileClaims, Format, Origin
from tokdocs.run.comparison import Comparison


class Finding(NamedTuple):
    """One problem in one model, with its place in the files."""

    rule: str
    severity: Severity
    model: str
    tokens: tuple[str, ...]
    message: str
    fix: str
    file: str | None = None
    """The file's name within the model."""
    line: int | None = None
    path: Path | None = None
    """The file on this machine. Never published."""
    key: str | None = None
    """The cause, or else the key in that file, which identifies a finding that has no tokens."""
    reason: str | None = None
    """Why the author ignores it."""

    @property
    def place(self) -> str:
        """Its file and line, as far as they are known."""
        return f"{self.file}:{self.line}" if self.line else self.file or ""

    def reaches(self, level: Severity) -> bool:
        """Whether it is at least this severe."""
        return SEVERITIES.index(self.severity) <= SEVERITIES.index(level)

    def is_covered_by(self, other: "Finding") -> bool:
        """Whether the other finding, of another revision, already said all that this one says."""
        same_subject = (
            set(self.tokens) <= set(other.tokens) if self.tokens else self.key == other.key
        )
        return self.rule == other.rule and same_subject and other.reaches(self.severity)


class Report(NamedTuple):
    """One model's findings, worst first."""

    findings: tuple[Finding, ...]
    ignored: tuple[Finding, ...]
    unchecked: dict[str, tuple[str, ...]]
    """For each missing file, the checks that it would allow."""
    comparison: Comparison | None = None
    """What transformers makes of the files, if it was asked."""

    def __repr__(self) -> str:  # a named tuple cannot inherit these two
        return Displayed.__repr__(self)

    def _repr_html_(self) -> str:
        return Displayed._repr_html_(self)

    @property
    def partial_checks(self) -> set[str]:
        """The checks that did not run in full."""
        return {name for names in self.unchecked.values() for name in names}

    @property
    def coverage(self) -> str:
        """How many checks ran in full, as in `31 of 40 checks`."""
        return f"{len(CHECKS) - len(self.partial_checks)} of {len(CHECKS)} checks"

    def without(self, other: "Report | None") -> list[Finding]:
        """The findings that the other report does not have."""
        known = (*other.findings, *other.ignored) if other else ()
        return [found for found in self.findings if not any(map(found.is_covered_by, known))]

    def without_rules(self, rules: Container[str]) -> "Report":
        """The report less the findings of these checks."""
        return self._replace(findings=tuple(f for f in self.findings if f.rule not in rules))


def finding_of(model: Model, rule: str, fault: Fault) -> Finding:
    """The finding for a check's fault."""
    origin, key = fault.origin, fault.cause
    if origin is None and fault.tokens and fault.tokens[0] in model.tokenizer.by_text:
        origin = origin_of(model, fault.tokens[0])
    file, path, line = _location(model, origin, fault.template_line) if origin else (None,) * 3
    if origin and origin.path:
        key = key or str(origin.path[-1])
    told = tuple(fault.tokens), fault.text, fault.fix
    return Finding(rule, fault.severity, model.name, *told, file, line, path, key)


def _location(
    model: Model, origin: Origin, line: int | None
) -> tuple[str | None, Path | None, int | None]:
    """The file's name, its path and the line. `line` is kept where no key is named."""
    spec = model.spec
    if spec.file and origin.file == spec.file.name:
        return origin.file, spec.file, spec.lines.get(origin.path)
    if shipped := dict(model.shipped_files).get(origin.file):
        if origin.file.endswith(".json"):
            line = line_in(FileClaims(origin.file, shipped, Format.CONFIG), origin.path)
        return origin.file, shipped, line
    for file in model.tokenizer.files:
        if file.name == origin.file:
            if origin.path:  # a key that the file lacks belongs at its top
                line = line_in(file, origin.path) or (1 if file.name.endswith(".json") else None)
            # A Hub model's files are in a cache, which nobody should edit.
            return file.name, None if spec.hub else file.path, line
    return None, None, None


def origin_of(model: Model, text: str) -> Origin | None:
    """Where the token is first declared."""
    if claims := model.tokenizer.by_text[text].claims:
        return claims[0].origin
    files = model.tokenizer.files
    roles = (claim.origin for file in files for claim in file.roles if claim.text == text)
    entries = (entry_origin(file, text) for file in files if file.vocabulary)
    return next(roles, None) or next(entries, None)


def entry_origin(file: FileClaims, text: str) -> Origin:
    """Where an entry of the file's base vocabulary is."""
    inside = ("model", "vocab") if file.format is Format.TOKENIZER else ()
    return Origin(file.name, (*inside, text))
