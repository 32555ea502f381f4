"""Compares merged models rather than files, so a re-save or a change of format is no change."""

from collections.abc import Iterable, Iterator

from tokdocs.base.repeats import many_models
from tokdocs.base.token_text import quoted
from tokdocs.base.wording import counted
from tokdocs.changes import Change, Diff, Incomparable, Kind, files, settings
from tokdocs.changes.alignment import Alignment
from tokdocs.changes.behaviour import by_running
from tokdocs.changes.documentation import documentation_changes
from tokdocs.changes.findings import new_finding, respelled, with_findings
from tokdocs.changes.flags import flag_changes
from tokdocs.changes.pair import Pair
from tokdocs.changes.renames import earlier_names
from tokdocs.changes.roles import role_changes
from tokdocs.changes.templates import template_change
from tokdocs.changes.tokens import token_changes
from tokdocs.changes.vocabulary import vocabulary_changes
from tokdocs.checks import Report
from tokdocs.checks.rules.transformers import COMPARING_CHECKS
from tokdocs.model import Model
from tokdocs.project import Project

_STATED = files.deletions, token_changes, vocabulary_changes, role_changes, flag_changes


def diff_models(old: Model, new: Model, reports: tuple[Report, Report]) -> Diff:
    """What changes from the old model to the new one. `reports` are their findings."""
    return _record(Diff(), new.name, *_between(old, new, *reports))


@many_models()
def diff_projects(old: Project, new: Project) -> Diff:
    """Every model's changes, and the models added, removed and renamed."""
    diff, earlier = Diff(), earlier_names(old, new)
    for name, model in new.models.items():
        report, was = new.reports[name], earlier.get(name)
        if was is not None:
            rows, notes = _between(old.models[was], model, old.reports[was], report, True)
            if was != name:
                message, reason = f"Was named {quoted(was)}.", "Only the site's addresses change."
                rows.insert(0, Change(Kind.MODEL_RENAMED, False, message, reason))
            _record(diff, name, rows, notes)
        elif name in old.unreadable:
            _record(diff, name, [], ["The old files cannot be read."])
        else:
            message = f"Adds this model, with {counted(len(model.tokens), 'token')}."
            row = Change(Kind.MODEL_ADDED, False, message, "Nothing depends on a new model yet.")
            faults = (new_finding(found) for found in report.findings if found.reaches("warning"))
            _record(diff, name, [row, *faults])
    for name in (name for name in old.models if name not in earlier.values()):
        reason = "No tokenizer changes, but links to its pages stop working."
        _record(diff, name, [Change(Kind.MODEL_REMOVED, False, "Removes this model.", reason)])
    return diff


def new_findings(old: Project, new: Project) -> dict[str, Report]:
    """Each model's report, less the findings that it had before."""
    reports = dict(new.reports)
    for name, was in earlier_names(old, new).items():
        renamed = Alignment(old.models[was], new.models[name], is_revision=True).renamed
        findings = reports[name].without(respelled(old.reports[was], renamed))
        reports[name] = reports[name]._replace(findings=tuple(findings))
    return reports


def _record(diff: Diff, model: str, rows: list[Change], notes: Iterable[str] = ()) -> Diff:
    diff.changes += (row._replace(model=model) for row in sorted(rows, key=lambda r: r.level.rank))
    diff.not_comparable += (Incomparable(note, model) for note in notes)
    return diff


def _between(
    old: Model, new: Model, was: Report, now: Report, is_revision: bool = False
) -> tuple[list[Change], list[str]]:
    """One model's changes, and what cannot be compared. `was` and `now` are its findings."""
    if old is new:
        return [], []
    pair = Pair(old, new, is_revision=is_revision)
    rows = _tokenizer_changes(pair)
    is_worse = was.comparison and now.comparison and now.comparison.is_worse_than(was.comparison)
    if now.comparison and is_worse and not any(row.breaking for row in rows):
        message = f"With the new files, {now.comparison.text}"
        reason = "Programs that load the model with transformers fail, or give it other input."
        rows.append(Change(Kind.PIPELINE, True, message, reason))
        now = now.without_rules(COMPARING_CHECKS)  # the row says the same
    rows += files.spare_changes(pair, rows)
    rows += (*_gguf_changes(pair, rows), *files.modelfile_changes(old, new))
    rows = [row._replace(is_withheld=pair.is_withheld) for row in rows]
    rows = with_findings(pair, rows, respelled(was, pair.renamed), now)
    if is_revision or (old.spec.file and new.spec.file):
        rows += documentation_changes(old, new, pair.renamed)
    return rows, pair.not_comparable


def _tokenizer_changes(pair: Pair) -> list[Change]:
    """What the files state differently, and then what running both tokenizers shows."""
    rows = [row for changes in _STATED for row in changes(pair)]
    if row := template_change(pair, has_other_roles=any(row.kind is Kind.ROLE for row in rows)):
        rows.append(row)
    if pair.same_input:
        return rows
    ran = by_running(pair, rows) if pair.can_run else None
    rows = [*rows, *settings.unrun_changes(pair, rows)] if ran is None else ran
    return [*rows, *settings.setting_changes(pair, rows, were_run=ran is not None)]


def _gguf_changes(main: Pair, rows: list[Change]) -> Iterator[Change]:
    """The changes in the models' other GGUF files, apart from those that have a row."""
    known = {row.summary for row in rows}
    for name, pair in files.gguf_pairs(main.old.model, main.new.model):
        pair.is_withheld = main.is_withheld
        for row in _tokenizer_changes(pair):
            if row.summary not in known:
                yield row._replace(summary=f"In {name}: {row.summary}")
        main.not_comparable += (f"In {name}: {note}" for note in pair.not_comparable)
