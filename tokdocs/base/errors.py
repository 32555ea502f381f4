"""Unusable input, reported with its place and what to do about it."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tokdocs.base.token_text import printable, quoted

LEAVE_OUT = "If it is not a token file, list it under `exclude`."


class Problem(NamedTuple):
    """One reason why a file, folder or repository cannot be used."""

    where: str | Path
    cause: str
    line: int | None = None
    awaited: Path | None = None
    """The missing file or folder, if that is the problem. `mkdocs serve` watches for it."""

    def __str__(self) -> str:
        place = shown_path(self.where) if isinstance(self.where, Path) else self.where
        return printable(f"{place}{f':{self.line}' if self.line else ''}: {self.cause}")


class InputError(Exception):
    """Every problem found in the input, one a line."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class NotATokenFileError(InputError):
    """The file is readable, but in no format that tokdocs reads."""


def bad_input(where: str | Path, cause: str, line: int | None = None) -> InputError:
    """An error of a single problem."""
    return InputError(Problem(where, cause, line))


def check_count(where: Path, count: int, limit: int, what: str) -> None:
    """Refuse a file with too many entries. Call it before any work on them."""
    if count > limit:
        cause = f"it has {count:,} {what} and the limit is {limit:,}. {LEAVE_OUT}"
        raise bad_input(where, cause)


def shown_path(path: Path) -> str:
    """The path as a user would type it: relative, if it is below the working folder."""
    path, here = path.absolute(), Path.cwd()
    return (path.relative_to(here) if path.is_relative_to(here) else path).as_posix()


def suggestion(wrong: str, known: Iterable[str], cutoff: float = 0.5) -> str:
    """A sentence that offers the nearest known text, or nothing if none is near."""
    from rapidfuzz import fuzz, process  # only mistakes need it

    nearest = process.extractOne(wrong, list(known), scorer=fuzz.ratio, score_cutoff=100 * cutoff)
    return f" Did you mean {quoted(nearest[0])}?" if nearest else ""
