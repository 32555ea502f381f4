"""The author's `ignore` entries."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tokdocs.base.errors import InputError, suggestion
from tokdocs.base.token_text import quoted
from tokdocs.base.wording import listed
from tokdocs.checks.rule import CHECKS, Cases, Fault, Results, check
from tokdocs.model import Model
from tokdocs.model.claims import Origin
from tokdocs.model.spec import Ignore, Spec

FORMER_NAMES = {
    "arguments-quoted-twice": ("message-lost-or-garbled", "printed quoted arguments"),
    "system-message-dropped": ("message-lost-or-garbled", "lost the system message"),
    "generation-prompt-ignored": ("generation-prompt-wrong", "missing"),
}
"""Checks that became one cause of a wider check. Such a name in an ignore silences that cause."""


def validate_ignores(spec: Spec) -> None:
    """Refuse an ignore that names no check."""
    problems = [
        spec.problem(f"no check is named {quoted(name)}.{suggestion(name, CHECKS)}", "ignore", name)
        for name in dict.fromkeys(ignore.check for ignore in spec.ignore)
        if name not in CHECKS and name not in FORMER_NAMES
    ]
    if problems:
        raise InputError(*problems)


def applies(ignore: Ignore, name: str, cause: str | None) -> bool:
    """Whether the ignore names this check, or this cause of it by a former name."""
    return ignore.check == name or FORMER_NAMES.get(ignore.check) == (name, cause)


def split(fault: Fault, ignore: Ignore) -> tuple[Fault | None, Fault | None]:
    """What is left of the fault, and the part that this ignore silences."""
    named, message = set(ignore.tokens), fault.message
    if named and named.isdisjoint(fault.tokens):
        return fault, None
    if not named or isinstance(message, str):
        return None, fault

    def part(silenced: bool) -> Fault | None:
        if not isinstance(message, Cases):
            tokens = [text for text in fault.tokens if (text in named) == silenced]
            return fault._replace(tokens=tokens) if tokens else None
        cases = [case for case in message.cases if named.isdisjoint(case.tokens) != silenced]
        some = replace(message, cases=cases)
        return fault._replace(tokens=some.tokens, message=some) if cases else None

    return part(silenced=False), part(silenced=True)


@check
def unused_ignore(_model: Model) -> Results:
    """An ignore matches nothing.

    Finds: An entry under `ignore` in the model's YAML, or a token in one, that silences no finding.
    Its check must have run in full, which for a rule for conversations takes `--data`.

    Why: The site shows a reason for a fault that is gone, and the entry would hide that fault
    if it came back.

    Example:
        added_tokens.json:
            {"<|im_end|>": 7}
        tokdocs.yml:
            ignore:
              near-duplicate: The second spelling is kept for old checkpoints.

    Fix: Delete the entry, or correct its tokens.
    """
    yield from ()  # `with_faults` asks `unused`, after all other checks


def unused(spec: Spec, ignore: Ignore, silenced: Sequence[Sequence[str]]) -> Iterator[Fault]:
    """The fault of an ignore that is not needed. `silenced` has the tokens of its findings."""
    unmatched = [text for text in ignore.tokens if not any(text in each for each in silenced)]
    if unmatched or not silenced:
        about = f" about {listed(map(quoted, unmatched))}" if unmatched else ""
        message = (
            f"The ignore for {ignore.check} matches no finding{about}. It would hide that fault "
            "if it came back."
        )
        origin = Origin(spec.file.name, ("ignore", ignore.check)) if spec.file else None
        yield Fault("warning", unmatched, message, "Delete it, or correct its tokens.", origin)
