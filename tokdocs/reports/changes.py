"""A diff as text, JSON and a pull-request comment."""

import difflib
import re
from collections.abc import Iterator
from itertools import groupby

from tokdocs.changes import Change, Diff
from tokdocs.reports import as_json
from tokdocs.text import QUOTED, counted, printable

COMMENT_BYTES = 60_000  # GitHub takes 65,536 characters; a workflow may add a few lines
_DIFF_LINES = 40
_LINE_CHARS = 200


def summary(diff: Diff) -> str:
    """The verdict in a sentence."""
    if not diff.changes:
        return "No changes."
    models = counted(len({change.model for change in diff.changes}), "model")
    verdict = f"{len(diff.breaking):,} breaking" if diff.breaking else "none breaking"
    return f"{counted(len(diff.changes), 'change')} in {models}, {verdict}."


def changed_lines(change: Change, most: int = _DIFF_LINES) -> list[str]:
    """A unified diff of the change's before and after, if it has them."""
    if change.before is None or change.after is None:
        return []
    old, new = (text.split("\n") if text else [] for text in (change.before, change.after))
    lines = list(difflib.unified_diff(old, new, lineterm="", n=2))[2:]
    lines = ["…" if line.startswith("@@") else printable(line) for line in lines[1:]]
    return lines if len(lines) <= most else [*lines[:most], "…"]


def diff_text(diff: Diff) -> str:
    """For a terminal."""
    lines = []
    for model, changes in groupby(diff.changes, lambda change: change.model):
        lines.append(printable(model))
        for change in changes:
            lines.append(
                printable(f"  {'BREAKING' if change.breaking else 'ok':8}  {change.message}")
            )
            lines += (
                f"{'':12}{line}" for line in (printable(change.reason), *changed_lines(change))
            )
        lines.append("")
    lines += (
        printable(f"Not comparable in {model}: {text}") for text, model in diff.not_comparable
    )
    return "\n".join([*lines, summary(diff)]) + "\n"


def diff_json(diff: Diff) -> str:
    """For scripts."""
    fields = ("kind", "breaking", "model", "tokens", "message", "reason", "before", "after")
    return as_json(
        {
            "changes": [
                {field: getattr(change, field) for field in fields}
                | {
                    "steps": [
                        {"old": a and a._asdict(), "new": b and b._asdict()}
                        for a, b in change.steps
                    ]
                }
                for change in diff.changes
            ],
            "not_comparable": [item._asdict() for item in diff.not_comparable],
        }
    )


def diff_markdown(diff: Diff) -> str:
    """For a pull request: breaking changes first, and as many rows as the size limit allows."""
    text = f"### Tokenizer changes\n\n{summary(diff)}\n"
    if diff.changes:
        text += "\n| Model | Breaking | Change | Why |\n| --- | --- | --- | --- |\n"
    room = COMMENT_BYTES - 200 - len(text)
    parts: list[str] = []
    for part in _markdown_parts(diff):
        room -= len(part.encode())
        if room < 0:
            left = len(diff.changes) - len(parts)
            more = counted(left, "more change") if left > 0 else "More details"
            parts.append(f"\n{more} did not fit. See the preview's Changes page.\n")
            break
        parts.append(part)
    return text + "".join(parts)


def _markdown_parts(diff: Diff) -> Iterator[str]:
    for change in sorted(diff.changes, key=lambda change: not change.breaking):
        cells = (
            _code(change.model),
            "**yes**" if change.breaking else "no",
            *map(_prose, (change.message, change.reason)),
        )
        yield f"| {' | '.join(cells)} |\n"
    for text, model in diff.not_comparable:
        yield f"\nNot comparable in {_code(model, in_table=False)}: {_prose(text, in_table=False)}\n"
    for change in diff.changes:
        if lines := [line[:_LINE_CHARS] for line in changed_lines(change)]:
            body = "\n".join(lines)
            fence = "`" * max(3, _longest_run(body) + 1)
            title = f"Chat template of {_code(change.model, in_table=False)}, before and after:"
            yield f"\n{title}\n\n{fence}diff\n{body}\n{fence}\n"


def _prose(text: str, *, in_table: bool = True) -> str:
    """Quoted tokens become code. Any other word that Markdown or GitHub could act on does too."""
    parts = []
    for position, part in enumerate(QUOTED.split(printable(text))):
        if position % 2:
            bare = part[1:-1]
            parts.append(_code(bare if bare and bare == bare.strip() else part, in_table=in_table))
        else:
            risky = r"\S*(?:[^\w\s.,;:'()+→…-]|\b_|_\b|:\w|\.[A-Za-z]|-\d)\S*"
            parts.append(re.sub(risky, lambda m: f" {_code(m[0], in_table=in_table)} ", part))
    return "".join(parts)


def _code(text: str, *, in_table: bool = True) -> str:
    """In a code span nothing is HTML, a link or a mention. Only a table's pipe still needs care."""
    text = printable(text)
    if in_table:
        text = re.sub(r"\\+(?=\|)", lambda run: "\\x5c" * (len(run[0]) // 2 or 1), text)
        text = text.replace("|", "\\|")
    fence = "`" * (_longest_run(text) + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def _longest_run(text: str) -> int:
    return max(map(len, re.findall(r"`+", text)), default=0)
