"""The author's `ignore` entries."""

from collections.abc import Sequence

from tokdocs.checks.rule import CHECKS, Fault, Results, check
from tokdocs.errors import InputError, suggestion
from tokdocs.model import Model
from tokdocs.spec import Ignore, Spec
from tokdocs.text import quoted


@check
def unused_ignore(_model: Model) -> Results:
    """An ignore matches nothing.

    Finds: An entry under `ignore` in the model's YAML, or a token in one, that silences no finding.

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
    yield from ()  # only the runner knows what was silenced


def validate_ignores(spec: Spec) -> None:
    """Refuse an ignore that names no check."""
    problems = [
        spec.problem(f"no check is named {quoted(name)}.{suggestion(name, CHECKS)}", "ignore", name)
        for name in dict.fromkeys(ignore.check for ignore in spec.ignore)
        if name not in CHECKS
    ]
    if problems:
        raise InputError(*problems)


def told(fault: Fault, tokens: Sequence[str]) -> str:
    """The fault's message about these of its tokens; empty if it does not hold for them alone."""
    if isinstance(fault.message, str):
        return fault.message if len(tokens) == len(fault.tokens) else ""
    return fault.message(tokens) if tokens else ""


def split(fault: Fault, ignore: Ignore) -> tuple[Fault | None, Fault | None]:
    """What is left of the fault, and the part that this ignore silences."""
    named = set(ignore.tokens)
    silenced = [text for text in fault.tokens if text in named]
    rest = [text for text in fault.tokens if text not in named]
    if named and not silenced:
        return fault, None
    if not named or not told(fault, rest):
        return None, fault
    message = told(fault, silenced) or told(fault, fault.tokens)
    return fault._replace(tokens=rest), fault._replace(tokens=silenced, message=message)
