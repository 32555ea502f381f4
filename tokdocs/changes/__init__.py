"""The types that describe changes between two revisions. `differ` finds the changes."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from tokdocs.base.display import Displayed
from tokdocs.base.token_text import quoted
from tokdocs.base.wording import pieces_with_ids
from tokdocs.run.runner import Witness


class Kind(StrEnum):
    """The kinds of change. Their values are public."""

    ADDED = "added"
    REMOVED = "removed"
    RENAMED = "renamed"
    RENUMBERED = "renumbered"
    MOVED = "moved"
    VOCABULARY = "vocabulary"
    VOCAB_SIZE = "vocab-size"
    ROLE = "role"
    STOP = "stop"
    FLAG = "flag"
    PIPELINE = "pipeline"
    TEMPLATE = "template"
    FILE = "file"
    DOCS = "docs"
    MODEL_ADDED = "model-added"
    MODEL_REMOVED = "model-removed"
    MODEL_RENAMED = "model-renamed"
    FINDING_NEW = "finding-new"
    FINDING_FIXED = "finding-fixed"

    @property
    def is_finding(self) -> bool:
        """Whether it reports what the checks say, rather than an edit."""
        return self in (Kind.FINDING_NEW, Kind.FINDING_FIXED)


MAX_NAMED = {Kind.ADDED: 5, Kind.RENAMED: 7}
"""How many new tokens the message of such a change names."""


class Level(StrEnum):
    """How much a change matters, the worst first. The values are public."""

    BREAKING = "breaking"
    ERROR = "error"
    WARNING = "warning"
    UNPROVEN = "unproven"
    """No sample shows an effect, and nothing shows that there is none."""
    OK = "ok"

    @property
    def rank(self) -> int:
        """A sort key."""
        return list(Level).index(self)


def shown_witness(witness: Witness) -> str:
    """The sentence that gives a text's old and new IDs."""
    was, now = (pieces_with_ids(e.pieces, e.ids) for e in (witness.before, witness.after))
    return f"{quoted(witness.text)} was {was} and is now {now}."


class Slot(NamedTuple):
    """A token's text and ID in one model."""

    text: str
    id: int | None


class SlotChange(NamedTuple):
    """One token before and after. None where that model lacks it."""

    old: Slot | None
    new: Slot | None


class Change(NamedTuple):
    """One cause, however many tokens it touches."""

    kind: Kind
    breaking: bool
    summary: str
    reason: str
    """Why it does or does not break existing checkpoints and prompts."""
    steps: tuple[SlotChange, ...] = ()
    before: str | None = None
    after: str | None = None
    """With `before`: a rendered chat example, template source, or the author's text."""
    model: str = ""
    concern: Level = Level.OK
    """Its level, unless it is breaking."""
    witness: Witness | None = None
    is_rendered: bool = False
    """Whether `before` and `after` are sure to contain no template source."""
    is_withheld: bool = False
    """Whether either model's tokenizer must not be published."""

    @property
    def message(self) -> str:
        """The summary, and what the witness shows."""
        return f"{self.summary} {shown_witness(self.witness)}" if self.witness else self.summary

    @property
    def level(self) -> Level:
        """How much it matters."""
        return Level.BREAKING if self.breaking else self.concern

    def shown_by(self, witness: Witness | None, reason: str | None = None) -> "Change":
        """With a witness, the change is breaking, and its message ends with that."""
        if witness is None:
            return self
        return self._replace(breaking=True, reason=reason or self.reason, witness=witness)

    @property
    def tokens(self) -> list[str]:
        """The texts involved, new spellings first."""
        slots = [step.new for step in self.steps] + [step.old for step in self.steps]
        return list(dict.fromkeys(slot.text for slot in slots if slot))


class Incomparable(NamedTuple):
    """Something that cannot be compared, because only one model's files state it."""

    message: str
    model: str = ""


@dataclass(repr=False)
class Diff(Displayed):
    """The changes between two models or two projects, the worst first within each model."""

    changes: list[Change] = field(default_factory=list)
    not_comparable: list[Incomparable] = field(default_factory=list)

    @property
    def by_model(self) -> dict[str, list[Change]]:
        """The changes of each model that has any. The model with the worst comes first."""
        found: dict[str, list[Change]] = {}
        for change in self.changes:
            found.setdefault(change.model, []).append(change)
        return dict(sorted(found.items(), key=lambda item: item[1][0].level.rank))

    @property
    def breaking(self) -> list[Change]:
        """The changes that break existing checkpoints or prompts."""
        return [change for change in self.changes if change.breaking]
