"""What a check is: a generator of faults, whose docstring is its page."""

import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tokdocs.claims import Origin
from tokdocs.model import Model
from tokdocs.text import listed, quoted
from tokdocs.tokenizer import Token

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")

_SECTIONS = re.compile(
    r"(.+?)\n\nFinds: (.+?)\n\nWhy: (.+?)\n\nExample:\n(.+?)\n\nFix: (.+)", re.DOTALL
)


class Fault(NamedTuple):
    """One cause, as a check reports it."""

    severity: Severity
    tokens: Sequence[str]
    message: str | Callable[[Sequence[str]], str]
    """The damage, or a function that tells it of some of the tokens (empty if it cannot)."""
    fix: str
    origin: Origin | None = None


class Unchecked(NamedTuple):
    """A check, or part of one, that the files at hand do not allow."""

    needs: str


Results = Iterator[Fault | Unchecked]


@dataclass(frozen=True)
class Check:
    """A registered check and its documentation. Backticks in the texts mark code."""

    name: str
    title: str
    finds: str
    why: str
    example: dict[str, str]
    """File names and contents that make it fire."""
    fix: str
    run: Callable[[Model], Results]


CHECKS: dict[str, Check] = {}


def check(function: Callable[[Model], Results]) -> Callable[[Model], Results]:
    """Register a check under its function's name, with hyphens. That name is public."""
    name = function.__name__.replace("_", "-")
    sections = _SECTIONS.fullmatch(inspect.cleandoc(function.__doc__ or ""))
    if sections is None:
        raise ValueError(f"{name} needs a docstring with Finds, Why, Example and Fix")
    title, finds, why, example, fix = sections.groups()
    files = re.findall(r"^    (\S+):\n((?:        .*\n?)+)", example, re.MULTILINE)
    contents = {file: inspect.cleandoc("\n" + content) for file, content in files}
    title, finds, why, fix = (" ".join(text.split()) for text in (title, finds, why, fix))
    CHECKS[name] = Check(name, title.rstrip("."), finds, why, contents, fix, function)
    return function


def names(texts: Sequence[str]) -> str:
    """Tokens for use in a sentence."""
    return listed(map(quoted, texts))


def concept_id(model: Model, text: str) -> str | None:
    """The concept of this text, if it is a token that has one."""
    meaning = model.meanings.get(text)
    return meaning.concept.id if meaning and meaning.concept else None


def origin_of(model: Model, token: Token) -> Origin | None:
    """Where the token is first declared."""
    if token.claims:
        return token.claims[0].origin
    roles = (claim for file in model.tokenizer.files for claim in file.roles)
    return next((claim.origin for claim in roles if claim.text == token.text), None)
