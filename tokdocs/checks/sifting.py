"""Turns faults into a report: applies the ignores, keeps one finding a cause, and sorts."""

from collections.abc import Collection, Iterable

from tokdocs.checks.ignores import FORMER_NAMES, applies, split, unused
from tokdocs.checks.report import Finding, Report, finding_of
from tokdocs.checks.rule import SEVERITIES, Fault
from tokdocs.model import Model

_CONTRADICTIONS = ("id-conflict", "duplicate-entry")
# A check's fault is left out where a finding of one of these is about the same tokens.
_EXPLAINED_BY = {
    "id-conflict": ("duplicate-entry",),
    "id-gap": (*_CONTRADICTIONS, "ordinary-text-is-special", "byte-alphabet-collision"),
    "generation-never-stops": _CONTRADICTIONS,
    "id-out-of-range": _CONTRADICTIONS,
    "id-names-wrong-token": _CONTRADICTIONS,
    "missing-from-tokenizer-json": _CONTRADICTIONS,
    "role-conflict": (*_CONTRADICTIONS, "role-without-token"),
    "eos-not-in-template": ("role-without-token", "role-conflict", "template-marker-not-a-token"),
    "near-duplicate": _CONTRADICTIONS,
    "unpaired-marker": (*_CONTRADICTIONS, "near-duplicate", "role-without-token"),
    "transformers-does-not-load": ("tokenizer-does-not-load",),
    "needs-transformers-4": ("transformers-does-not-load",),
    "needs-transformers-5": ("transformers-does-not-load",),
    "odd-closer": ("near-duplicate", "role-without-token"),
    "marker-not-closed-once": ("template-marker-not-a-token",),
}
# The model does not load, then it fails on some input or never stops, then it gets wrong IDs.
_MOST_HARMFUL = (
    *("tokenizer-does-not-load", "transformers-does-not-load", "gguf-does-not-load"),
    *("embedding-rows", "needs-transformers-5", "needs-transformers-4", "id-out-of-range"),
    *("max-length-does-not-fit", "generation-never-stops", "no-stop-id", "id-conflict"),
    *("duplicate-entry", "id-gap", "post-processor-stale-ids", "id-names-wrong-token"),
    *("role-without-token", "role-conflict", "gguf-differs", "pooled-token-not-added"),
    *("adapter-without-embeddings", "modelfile-lacks-chat-format"),
)
# Traps that many released models have, and then untidy names.
_LEAST_HARMFUL = (
    *("double-bos", "eos-not-in-template", "parsed-marker-is-special", "pad-is-stop-token"),
    *("stored-padding-or-truncation", "clean-up-eats-spaces", "near-duplicate"),
    *("two-sequence-sets", "unpaired-marker", "odd-closer", "unused-ignore"),
)
_Found = Iterable[tuple[Fault, Finding]]
"""Faults, each with the finding that places it."""


def with_faults(model: Model, report: Report, found: _Found, finished: Collection[str]) -> Report:
    """The report with these faults. The `finished` checks will find nothing more."""
    heeded, ignored = _apply_ignores(model, found)
    ignored = [*report.ignored, *ignored]
    causes = [*report.findings, *(finding for _, finding in heeded)]
    new = [f for fault, f in heeded if not any(_explains(c, f.rule, fault) for c in causes)]
    # Rows of the data say more than a sample with the same cause does.
    kept = [old for old in report.findings if not any(map(old.is_covered_by, new))]
    judged = set(finished) - report.partial_checks - {"unused-ignore"}
    heeded, more = _apply_ignores(model, _unused_ignores(model, ignored, judged))
    findings = sorted([*new, *kept, *(finding for _, finding in heeded)], key=_importance)
    return report._replace(findings=tuple(findings), ignored=(*ignored, *more))


def _apply_ignores(model: Model, found: _Found) -> tuple[_Found, list[Finding]]:
    """What the author's ignores leave of these faults, and the findings that they silence."""
    heeded, ignored = [], []
    for whole, finding in found:
        fault: Fault | None = whole
        for ignore in model.spec.ignore:
            if fault and applies(ignore, finding.rule, finding.key):
                fault, part = split(fault, ignore)
                if part:
                    ignored.append(_about(part, finding)._replace(reason=ignore.reason))
        if fault:
            heeded.append((fault, _about(fault, finding)))
    return heeded, ignored


def _about(part: Fault, finding: Finding) -> Finding:
    return finding._replace(tokens=tuple(part.tokens), message=part.text)


def _unused_ignores(model: Model, ignored: list[Finding], judged: set[str]) -> _Found:
    for ignore in model.spec.ignore:
        if FORMER_NAMES.get(ignore.check, [ignore.check])[0] in judged:
            own = (
                f for f in ignored if f.reason == ignore.reason and applies(ignore, f.rule, f.key)
            )
            for fault in unused(model.spec, ignore, [f.tokens for f in own]):
                yield fault, finding_of(model, "unused-ignore", fault)


def _explains(cause: Finding, name: str, fault: Fault) -> bool:
    """Whether `cause` replaces this fault of the named check. It must be at least as severe."""
    if cause.rule not in _EXPLAINED_BY.get(name, ()) or not cause.reaches(fault.severity):
        return False
    if fault.suspects:
        return not set(fault.suspects).isdisjoint(cause.tokens)
    # A fault with a fixed message is about its first token only.
    subjects = fault.tokens[:1] if isinstance(fault.message, str) else fault.tokens
    if not subjects:  # then only a fault of the whole tokenizer can be its cause
        return cause.rule not in _CONTRADICTIONS and not cause.tokens
    return set(cause.tokens).issuperset(subjects)


def _importance(finding: Finding) -> tuple[int, int]:
    """A sort key: the level, and then the harm done. Other checks rank between the two lists."""
    order = (*_MOST_HARMFUL, None, *_LEAST_HARMFUL)
    rank = order.index(finding.rule if finding.rule in order else None)
    return SEVERITIES.index(finding.severity), rank
