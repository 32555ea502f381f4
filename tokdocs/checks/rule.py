"""What a check is: a generator of faults, whose docstring is its page."""

import inspect
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

from tokdocs.base.wording import counted
from tokdocs.model import Model
from tokdocs.model.claims import Origin
from tokdocs.model.tokenizer import Token
from tokdocs.runtimes.steps import CannotRunError

Severity = Literal["error", "warning", "note"]
Value = TypeVar("Value")
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")

NEEDS_TEMPLATE = "a chat template (chat_template.jinja or tokenizer_config.json)"
NEEDS_RUNNING = "a tokenizer that can be run, such as tokenizer.json"
NEEDS_TOKENS = "tokenizer.json, which lists every added token"


_SECTIONS = re.compile(
    r"(.+?)\n\nFinds: (.+?)\n\nWhy: (.+?)\n\nExample:\n(.+?)\n\nFix: (.+)", re.DOTALL
)


class Fault(NamedTuple):
    """One cause, as a check reports it."""

    severity: Severity
    tokens: Sequence[str]
    message: str | Callable[[Sequence[str]], str]
    """What is wrong, or a function that says so for any subset of the tokens."""
    fix: str
    origin: Origin | None = None
    """Where it is, if not where its first token is declared."""
    template_line: int | None = None
    """The line within the chat template's source, or within a Modelfile or a card."""
    cause: str | None = None
    """Tells apart the faults of one check in one place. It is never shown."""
    suspects: Collection[str] = ()
    """Other markers that may be to blame. A finding about one of them can explain this fault."""

    @property
    def text(self) -> str:
        """The message as text."""
        return self.message if isinstance(self.message, str) else self.message(self.tokens)


class Case(NamedTuple):
    """One instance of a fault that is about several tokens at once, such as a pair."""

    tokens: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class Cases:
    """The message of a fault that has several instances. An ignore takes them out one by one."""

    cases: Sequence[Case]
    damage: str

    @property
    def tokens(self) -> list[str]:
        """Every token involved, once."""
        return list(dict.fromkeys(text for case in self.cases for text in case.tokens))

    def __call__(self, _tokens: Sequence[str]) -> str:
        rest = len(self.cases) - 3
        more = f", and {counted(rest, 'more such case')}" if rest > 0 else ""
        return f"{'; '.join(case.text for case in self.cases[:3])}{more}. {self.damage}"

    def fault(self, severity: Severity, fix: str, origin: Origin | None = None) -> Fault:
        """The one fault that these cases make."""
        return Fault(severity, self.tokens, self, fix, origin)


class Unchecked(Exception):
    """What the model lacks for a check. The check yields it and goes on, or raises it and ends."""


def require(value: Value | None, needs: str) -> Value:
    """The value. If it is missing or false, the check ends as `Unchecked`."""
    if not value:
        raise Unchecked(needs)
    return value


Results = Iterator[Fault | Unchecked]


class Check(NamedTuple):
    """A registered check and its documentation. Backticks in the texts mark code."""

    name: str
    title: str
    finds: str
    why: str
    example: dict[str, str]
    """File names and contents that make it fire."""
    fix: str
    run: Callable[[Model], Results]

    def results(self, model: Model) -> Results:
        """Run the check, up to the first thing that it cannot do without."""
        try:
            yield from self.run(model)
        except Unchecked as missing:
            yield missing
        except CannotRunError:
            yield Unchecked(NEEDS_RUNNING)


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


def is_only_a_role(token: Token) -> bool:
    """Whether nothing but a role names the token."""
    return token.id is None and not token.claims
