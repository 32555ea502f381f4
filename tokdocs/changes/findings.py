"""Errors and warnings that a change introduces or fixes."""

from collections.abc import Iterator, Mapping

from tokdocs.base.token_text import quoted
from tokdocs.base.wording import counted, listed
from tokdocs.changes import Change, Kind, Level, Slot, SlotChange
from tokdocs.changes.pair import Pair
from tokdocs.checks import Finding, Report
from tokdocs.checks.analysis.conversations import RULES


def respelled(report: Report, renamed: Mapping[str, str]) -> Report:
    """The report with its tokens' new names, so that a rename neither fixes nor adds a finding."""
    findings, ignored = (
        tuple(f._replace(tokens=tuple(renamed.get(text, text) for text in f.tokens)) for f in part)
        for part in (report.findings, report.ignored)
    )
    return report._replace(findings=findings, ignored=ignored)


def new_finding(finding: Finding) -> Change:
    """The row of a finding that the old model did not have."""
    steps = tuple(SlotChange(None, Slot(text, None)) for text in finding.tokens)
    level = Level(finding.severity) if finding.reaches("warning") else Level.OK
    message = f"New {_described(finding)}"
    return Change(Kind.FINDING_NEW, False, message, finding.fix, steps, concern=level)


def with_findings(pair: Pair, edits: list[Change], old: Report, new: Report) -> list[Change]:
    """The edits, then the findings that are new or fixed. One that an edit explains joins that."""
    edits, rows = list(edits), []
    # Other files for the same model only show other faults, or hide them.
    is_comparable = pair.same_files or bool(edits)
    # A note counts only if a new template causes it.
    has_template = any(edit.kind is Kind.TEMPLATE and edit.breaking for edit in edits)
    one_sided, unknown = old.partial_checks - new.partial_checks, []
    for finding in new.without(old):
        if not (finding.reaches("warning") or (has_template and finding.rule in RULES)):
            continue
        if not is_comparable or finding.rule in one_sided:
            unknown.append(finding.rule)
        elif not _blame(pair, edits, finding, old):
            rows.append(new_finding(finding))
    if unknown:
        findings = f"{counted(len(unknown), 'finding')}: {listed(dict.fromkeys(unknown))}"
        pair.not_comparable.append(f"Only the new files show {findings}.")
    # Other checks apply to a GGUF, so a finding that a conversion loses was not fixed.
    for finding, texts in _fixed(old, new) if is_comparable and not pair.is_port else ():
        if not _credit(pair, edits, finding, texts):
            part = f" for {listed(map(quoted, texts))}:" if len(texts) < len(finding.tokens) else ""
            message, reason = f"Fixed{part} {_described(finding)}", "The check no longer finds it."
            steps = tuple(SlotChange(Slot(text, None), None) for text in texts)
            rows.append(Change(Kind.FINDING_FIXED, False, message, reason, steps))
    return edits + rows


def _fixed(old: Report, new: Report) -> Iterator[tuple[Finding, list[str]]]:
    """The errors and warnings that are gone, each with the tokens for which it is."""
    one_sided = new.partial_checks - old.partial_checks
    left = {(f.rule, subject) for f in (*new.findings, *new.ignored) for subject in _subjects(f)}
    for finding in old.findings:
        gone = [subject for subject in _subjects(finding) if (finding.rule, subject) not in left]
        if gone and finding.reaches("warning") and finding.rule not in one_sided:
            yield finding, gone if finding.tokens else []


def _credit(pair: Pair, edits: list[Change], finding: Finding, texts: list[str]) -> bool:
    """Name a fixed finding in the edit that fixes it. False if it is not clear which does."""
    is_about_chat = finding.rule in RULES or finding.key == "chat_template"
    is_about_chat |= (finding.file or "").endswith(".jinja")
    was, now = ([(e.text, e.inputs) for e in s.model.spec.examples.values()] for s in pair.sides)
    if is_about_chat and any(example not in now for example in was):
        return False  # it may have come from an example that is now edited or gone
    for at, edit in enumerate(edits):
        is_only_cause = is_about_chat and edit.kind is Kind.TEMPLATE and len(edits) == 1
        if is_only_cause or (texts and set(texts) <= set(edit.tokens)):
            subject = f" for {listed(map(quoted, texts), 3)}" if texts else ""
            fixed = f"It fixes the {finding.severity} {finding.rule}{subject}."
            edits[at] = edit._replace(summary=f"{edit.summary} {fixed}")
            return True
    return False


def _blame(pair: Pair, edits: list[Change], finding: Finding, old: Report) -> bool:
    """Name the place of a new finding in the rename or removal that forgot it, if one did."""
    known = {text for f in old.findings if f.rule == finding.rule for text in f.tokens}
    texts = [text for text in finding.tokens if text not in known]
    for at, edit in enumerate(edits if texts and finding.file else ()):
        gone = {a.text for a, _ in edit.steps if a} - {b.text for _, b in edit.steps if b}
        if edit.breaking and edit.kind in (Kind.RENAMED, Kind.REMOVED) and gone.issuperset(texts):
            place, names = _place(pair, finding, texts[0]), listed(map(quoted, texts))
            edits[at] = edit._replace(
                summary=f"{edit.summary} {place} still writes {names} ({finding.rule}).",
                reason=f"{edit.reason} Correct {place} too.",
            )
            return True
    return False


def _place(pair: Pair, finding: Finding, text: str) -> str:
    """Where the finding's file writes the text. Its own line may be that of an older fault."""
    for _, source, (file, _) in pair.new.tokenizer.templates.values():
        if file == finding.file and file.endswith(".jinja") and text in source:
            return finding._replace(line=source.count("\n", 0, source.index(text)) + 1).place
    return finding.place


def _described(finding: Finding) -> str:
    return f"{finding.severity}, {finding.rule}: {finding.message}"


def _subjects(finding: Finding) -> tuple[str, ...]:
    return finding.tokens or (finding.key or "",)
