"""The order of a category's rows, which the site and the terminal share."""

from typing import NamedTuple

from tokdocs.categories import CATEGORIES
from tokdocs.model import Family, Model
from tokdocs.tokenizer import Token


class Row(NamedTuple):
    """One token, or a family that unfolds."""

    members: tuple[Token, ...]
    family: Family | None = None

    @property
    def token(self) -> Token:
        """The token, or the family's first."""
        return self.members[0]

    @property
    def label(self) -> str:
        """The token's text, or the family's pattern."""
        return self.family.pattern if self.family else self.token.text

    @property
    def id_range(self) -> tuple[int, int] | None:
        """The lowest and highest known ID."""
        ids = [token.id for token in self.members if token.id is not None]
        return (min(ids), max(ids)) if ids else None


def category_groups(model: Model, category: str) -> dict[str, list[Row]]:
    """The rows of each group, in order of ID, except that a closer follows its opener."""
    groups: dict[str, list[Row]] = {group: [] for group in CATEGORIES[category].groups}
    placed: set[str] = set()
    for token in model.by_category.get(category, ()):
        if token.text in placed:
            continue
        group = model.meanings[token.text].group
        if family := model.family_of.get(token.text):
            rows = [Row(family.members, family)]
        else:
            rows = [Row((member,)) for member in _with_partner(model, token)]
        groups.setdefault(group, []).extend(rows)
        placed.update(member.text for row in rows for member in row.members)
    return {group: rows for group, rows in groups.items() if rows}


def _with_partner(model: Model, token: Token) -> list[Token]:
    side, partner = model.pairings.get(token.text) or (None, None)
    if partner is None or model.meanings[partner][:2] != model.meanings[token.text][:2]:
        return [token]
    other = model.tokenizer.by_text[partner]
    return [token, other] if side == "start" else [other, token]
