"""Runs the rules for conversations on a data set, a few rows at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from tokdocs.base.errors import bad_input
from tokdocs.base.wording import counted
from tokdocs.checks.analysis.conversations import RULES, ChatFacts
from tokdocs.checks.report import Report, finding_of
from tokdocs.checks.rule import NEEDS_TEMPLATE, Fault
from tokdocs.checks.sifting import with_faults
from tokdocs.formats.datasets import Row
from tokdocs.model import Model
from tokdocs.run.chat.trials import Trial, before_reply
from tokdocs.run.templates import Rendered

_BATCH_ROWS, _BATCH_BYTES = 256, 2**20
_MOST_CAUSES = 20  # of one rule; a data set may hold any number of misspelt markers
_OTHERS = "others"


def with_data(model: Model, report: Report, rows: Iterable[Row], path: Path | None) -> Report:
    """The report with the findings about these rows, which are those of the file at `path`."""
    facts, where = ChatFacts(model), path or "data"
    first: dict[tuple[str, str | None], tuple[Fault, int]] = {}
    counts, causes = Counter[tuple[str, str | None]](), Counter[str]()
    total = 0
    for line, trial in (one for batch in _batches(rows) for one in _trials(facts, batch, where)):
        total += 1
        keys = set()
        for name, rule in RULES.items():
            for fault in rule(facts, trial):
                key = name, fault.cause
                if key not in first:
                    causes[name] += 1
                    key = key if causes[name] <= _MOST_CAUSES else (name, _OTHERS)
                    first.setdefault(key, (fault, line))
                keys.add(key)
        if keys:
            counts.update(keys)
    if not total:
        raise bad_input(where, "it has no rows.")

    found, file = [], path.name if path else "data"
    for (name, cause), (fault, line) in first.items():
        what = "This, or a similar case," if cause == _OTHERS else "It"
        message = f"{what} happens in {counts[name, cause]:,} of {counted(total, 'row')}."
        fault = fault._replace(message=f"{fault.text} {message}", origin=None)
        finding = finding_of(model, name, fault)._replace(file=file, path=path, line=line)
        found.append((fault, finding))
    return with_faults(model, report, found, finished=RULES)


def _trials(facts: ChatFacts, batch: list[Row], where: str | Path) -> list[tuple[int, Trial]]:
    chats = {row.line: row.content for row in batch if not isinstance(row.content, str)}
    if chats and not facts.model.chat:
        cause = f"this row has messages, so {facts.model.name} needs {NEEDS_TEMPLATE}."
        raise bad_input(where, cause, min(chats))
    asked = {line: inputs for line, chat in chats.items() if (inputs := before_reply(chat))}
    rendered = facts.runner.render_batch([*chats.values(), *asked.values()])
    wholes = dict(zip(chats, rendered, strict=False))
    prompts = dict(zip(asked, rendered[len(chats) :], strict=True))
    if stopped := [line for line, whole in wholes.items() if whole.kind == "limit"]:
        # Every later batch might take as long.
        failure = wholes[stopped[0]].failure
        cause = f"the chat template cannot render the rows from here on: {failure}."
        raise bad_input(where, cause, stopped[0])
    return [
        (line, Trial("", "row", {}, Rendered(content)))
        if isinstance(content, str)
        else (line, Trial("", "row", content, wholes[line], prompts.get(line)))
        for line, content, _ in batch
    ]


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    batch: list[Row] = []
    size = 0
    for row in rows:
        batch.append(row)
        size += row.size
        if len(batch) == _BATCH_ROWS or size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch
