"""Compares merged models rather than files, so a re-save or a change of format is no change."""

from collections.abc import Iterator
from dataclasses import replace

from tokdocs.changes.change import Change, Diff, Incomparable, Slot, Step
from tokdocs.changes.settings import flag_changes, role_changes, stop_changes, template_changes
from tokdocs.changes.tokens import token_changes
from tokdocs.changes.vocabulary import size_changes, vocabulary_changes
from tokdocs.checks import Report
from tokdocs.model import Model
from tokdocs.project import Project
from tokdocs.text import counted, quoted

__all__ = ["Change", "Diff", "Incomparable", "diff_models", "diff_projects", "earlier_names"]

_SAME_MODEL = 0.8  # the share of (text, ID) pairs that a renamed model keeps


def diff_models(old: Model, new: Model, reports: tuple[Report, Report]) -> Diff:
    """What changes from the old model to the new one. `reports` are their findings."""
    if old is new:
        return Diff()
    was, now = old.tokenizer, new.tokenizer
    found = [
        *token_changes(old, new),
        *vocabulary_changes(was, now),
        *size_changes(was, now),
        *role_changes(was, now),
        *stop_changes(was, now),
        *flag_changes(was, now),
        *template_changes(old, new),
    ]
    changes = sorted((c for c in found if isinstance(c, Change)), key=lambda c: not c.breaking)
    same_files = [f.format for f in was.files] == [f.format for f in now.files]
    if changes or same_files:  # other files alone only show other faults, or hide them
        changes += _finding_changes(*reports)
    return Diff(
        [replace(change, model=new.name) for change in changes],
        [item._replace(model=new.name) for item in found if isinstance(item, Incomparable)],
    )


def diff_projects(old: Project, new: Project) -> Diff:
    """Every model's changes, and the models added, removed and renamed."""
    diff, earlier = Diff(), earlier_names(old, new)
    for name, model in new.models.items():
        if name in old.unreadable:
            diff.not_comparable.append(Incomparable("The old files cannot be read.", name))
        elif name not in earlier:
            message = f"Adds this model, with {counted(len(model.tokens), 'token')}."
            diff.changes.append(Change("model-added", False, message, "It is new.", model=name))
            found = _finding_changes(Report((), (), {}), new.reports[name])
            diff.changes += [replace(change, model=name) for change in found]
        else:
            if (was := earlier[name]) != name:
                message, reason = f"Was named {quoted(was)}.", "Only the site's addresses change."
                diff.changes.append(Change("model-renamed", False, message, reason, model=name))
            inner = diff_models(old.models[was], model, (old.reports[was], new.reports[name]))
            diff.changes += inner.changes
            diff.not_comparable += inner.not_comparable
    for name in old.models:
        if name not in earlier.values():
            reason = "No tokenizer changes, but links to its pages stop working."
            diff.changes.append(
                Change("model-removed", False, "Removes this model.", reason, model=name)
            )
    return diff


def earlier_names(old: Project, new: Project) -> dict[str, str]:
    """For each model that the old project has too, its name there."""
    earlier = {name: name for name in new.models if name in old.models}
    left = {name: _pairs(model) for name, model in old.models.items() if name not in earlier}
    for name, model in new.models.items():
        if name not in earlier and left and (pairs := _pairs(model)):
            shares = {was: len(pairs & other) / len(pairs | other) for was, other in left.items()}
            if shares[best := max(shares, key=shares.__getitem__)] >= _SAME_MODEL:
                earlier[name] = best
                del left[best]
    return earlier


def _pairs(model: Model) -> set[tuple[str, int | None]]:
    return {(token.text, token.id) for token in model.tokens}


def _finding_changes(old: Report, new: Report) -> Iterator[Change]:
    for kind, word, report, other in (
        ("finding-new", "New", new, old),
        ("finding-fixed", "Fixed", old, new),
    ):
        blind = {rule for rules in other.unchecked.values() for rule in rules}
        blind -= {rule for rules in report.unchecked.values() for rule in rules}
        for finding in report.without(other):
            if finding.reaches("warning") and finding.rule not in blind:
                slots = (Slot(text, None) for text in finding.tokens)
                yield Change(
                    kind,
                    False,
                    f"{word} {finding.severity}, {finding.rule}: {finding.message}",
                    finding.fix if report is new else "The check no longer finds it.",
                    tuple(Step(None, s) if report is new else Step(s, None) for s in slots),
                )
