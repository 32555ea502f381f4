"""A line of models that share a tokenizer, and what one model has in common with it."""

from collections.abc import Mapping
from typing import NamedTuple


class FamilyToken(NamedTuple):
    """What a maker publishes about one token."""

    text: str
    id: int | None
    source: str | None = None
    """The address of the maker's page or code that the description follows."""
    concept: str | None = None
    group: str | None = None
    """Its place, if no concept fits."""
    description: str | None = None
    stop: bool | None = None
    """Whether the maker says that generation stops on it."""


class ChatFormat(NamedTuple):
    """How a family writes a plain conversation."""

    source: str
    start: str
    """What the whole prompt begins with."""
    turns: Mapping[str, tuple[str, str]]
    """By role, what comes before and after a message."""


class Family(NamedTuple):
    """One file of the catalogue."""

    name: str
    title: str
    maker: str
    about: str
    vocabulary: Mapping[int, str]
    """A few ordinary entries, as the files spell them, which tell base vocabularies apart."""
    tokens: Mapping[str, FamilyToken]
    """By text."""
    chat: ChatFormat | None
    is_complete: bool
    """Whether real files have shown that the family has no other added tokens."""

    @property
    def ids(self) -> list[tuple[str, int]]:
        """The text and ID of each token whose ID is known."""
        return [(text, token.id) for text, token in self.tokens.items() if token.id is not None]


class Kinship(NamedTuple):
    """How a model's tokens compare with a family's. Each list holds texts, in order of ID."""

    family: Family
    same_vocabulary: bool | None
    """Whether the base vocabulary is the family's, if both are known."""
    shared: tuple[str, ...]
    """The model's tokens that the family has too, under the same ID where both give one."""
    reused: tuple[tuple[str, str], ...]
    """The model's text and the family's, for each ID that they give to different tokens."""
    added: tuple[str, ...]
    """The model's other tokens."""
    has_own_turns: bool = False
    """Whether the model marks the turns of a chat with other tokens than the family's."""
