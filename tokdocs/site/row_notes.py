"""What a table says beside its tokens. What most rows share is said once, above them."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, TypeVar

from tokdocs.changes import Change, Kind
from tokdocs.checks import Finding
from tokdocs.meaning.characters import EMOJI_GROUPS, emoji_group
from tokdocs.model import Basis
from tokdocs.model.rows import Row
from tokdocs.site.markup import LONG_TOKEN
from tokdocs.site.paging import PageRow, Sheet
from tokdocs.site.view import View

Value = TypeVar("Value")

BASIS_WORDS = {
    "author": "from the author",
    "maker": "from the maker",
    "files": "from the files",
    "inferred": "inferred",
    "unknown": "unknown",
}
_FEW_ROWS = 5
_CHANGE_WORDS = {
    Kind.ADDED: "added",
    Kind.RENAMED: "renamed",
    Kind.MOVED: "moved",
    Kind.RENUMBERED: "renamed",
    Kind.DOCS: "edited",
}


class ChangeFlag(NamedTuple):
    """How a token changed."""

    word: str
    is_breaking: bool
    old_text: str = ""
    """Its name before a rename."""


class RowFlags:
    """The flags of one model's rows."""

    def __init__(self, view: View, changes: Sequence[Change] = (), new: Collection[str] = ()):
        findings, meanings = view.report.findings, view.model.meanings
        self.new = frozenset(new)
        """The texts of the tokens that the model adds to its parent or family."""
        self.new_counts = Counter(meanings[text].category for text in new if text in meanings)
        """How many of them each category has."""
        self._findings = [(n, found, set(found.tokens)) for n, found in enumerate(findings, 1)]
        self.changes = {
            new.text: ChangeFlag(
                _CHANGE_WORDS.get(change.kind, "changed"),
                change.breaking,
                old.text if old and change.kind is Kind.RENAMED else "",
            )
            for change in reversed(changes)  # so that a token's first, gravest change wins
            if not change.kind.is_finding
            for old, new in change.steps
            if new
        }
        """How each changed token changed, by its text."""
        self.flagged = {*self.changes, *(text for found in findings for text in found.tokens)}
        """The texts of the tokens that have a finding or a change."""

    def has_new(self, rows: Iterable[Row]) -> bool:
        """Whether any token of these rows is new."""
        return bool(self.new) and any(t.text in self.new for row in rows for t in row.members)

    def findings_of(self, row: Row) -> list[tuple[int, Finding]]:
        """The findings that involve the row, each with its number on the overview."""
        texts = self._flagged_in(row)
        return [(n, found) for n, found, tokens in self._findings if not tokens.isdisjoint(texts)]

    def on_every_row(self, sheet: Sheet) -> dict[int, Finding]:
        """The findings that would repeat all down a page, by their number on the overview."""
        texts = {entry.row.token.text for entries in sheet.values() for entry in entries}
        if len(texts) <= _FEW_ROWS:
            return {}
        return {number: found for number, found, tokens in self._findings if texts <= tokens}

    def changes_of(self, row: Row) -> list[ChangeFlag]:
        """Each way in which the row changed. A series leaves the old names to its members."""
        flags = (self.changes[text] for text in self._flagged_in(row) if text in self.changes)
        return sorted({flag._replace(old_text="") if row.series else flag for flag in flags})

    def _flagged_in(self, row: Row) -> list[str]:
        if not self.flagged:
            return []
        return [token.text for token in row.members if token.text in self.flagged]


class Usual(NamedTuple):
    """What a page's rows have in common. Each of the first four is None unless most share it."""

    basis: Basis | None
    reason: str | None
    source: str | None
    special: bool | None
    all_special_alike: bool
    all_in_template: bool
    any_ids: bool
    stops_known: bool
    """Whether every token is known either to stop generation or not to."""
    width: int
    """The length that the column must fit. Only a few long tokens wrap."""


def usual(view: View, sheet: Sheet) -> Usual:
    """What to say above these rows."""
    model, rows = view.model, [entry.part for entries in sheet.values() for entry in entries]
    tokens = [token for row in rows for token in row.members]
    meanings = [model.meanings[row.token.text] for row in rows]
    lengths = sorted(len(row.token.text) for row in rows) or [0]
    return Usual(
        basis=_majority(meaning.basis for meaning in meanings),
        reason=_majority(meaning.reason for meaning in meanings),
        source=_majority(meaning.source for meaning in meanings),
        special=_majority(token.special for token in tokens),
        all_special_alike=len({token.special for token in tokens}) == 1,
        all_in_template=bool(model.chat and model.chat.used >= {token.text for token in tokens}),
        any_ids=any(token.id is not None for token in tokens),
        stops_known=all(model.tokenizer.stops.includes(token) is not None for token in tokens),
        width=max(lengths[len(lengths) * 9 // 10], min(lengths[-1], LONG_TOKEN)),
    )


def _majority(values: Iterable[Value | None]) -> Value | None:
    counts = Counter(values)
    return next((value for value, n in counts.items() if n > counts.total() / 2), None)


class Closer(NamedTuple):
    """A closing token, which shares its opener's row."""

    entry: PageRow
    is_mirror: bool
    """Whether all that is said of the opener holds for it too."""


def closers(view: View, marks: RowFlags, entries: Sequence[PageRow]) -> dict[str, Closer]:
    """The closers among these rows, by their opener's text."""
    model = view.model
    singles = {entry.row.token.text: entry for entry in entries if not entry.row.series}

    def facts(row: Row) -> tuple[object, ...]:
        token, meaning = row.token, model.meanings[row.token.text]
        used = model.chat.used if model.chat else ()
        listed = [token.text in texts for texts in (view.stop_tokens, marks.new, used)]
        flags = marks.findings_of(row), marks.changes_of(row)
        return token.roles, token.special, token.loaded, meaning.status, listed, flags

    found = {}
    for text, opener in singles.items():
        side, partner = model.pairings.get(text) or (None, None)
        if side == "start" and partner in singles:
            first, last = model.meanings[text], model.meanings[partner]
            is_generic = first.evidence == last.evidence == "name" and not last.details
            is_same = facts(opener.row) == facts(singles[partner].row)
            found[text] = Closer(singles[partner], is_same and (is_generic or last.follows_partner))
    return found


def grid_parts(view: View, entries: Sequence[PageRow]) -> dict[str, list[PageRow]]:
    """The rows for a grid, by their group of emoji or under "". Empty if any needs a table."""
    parts: dict[str, list[PageRow]] = {}
    for entry in entries:
        text = entry.row.token.text
        meaning = view.model.meanings[text]
        if meaning.evidence != "unicode" or meaning.details or entry.row.series:
            return {}
        parts.setdefault(emoji_group(text) if meaning.group == "emoji" else "", []).append(entry)
    return {name: parts[name] for name in ("", *EMOJI_GROUPS.values()) if name in parts}
