"""The catalogue of well-known model families. Each is a YAML file in `data/`."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from tokdocs.base.yaml_files import FastLoader
from tokdocs.model.family import ChatFormat, Family, FamilyToken

FOLDER = Path(__file__).with_name("data")
_ROLES = ("system", "user", "assistant")


@cache
def family_names() -> list[str]:
    """The name of every family, in alphabetical order."""
    return sorted(file.stem for file in FOLDER.glob("*.yml"))


@cache
def read_document(name: str) -> Mapping[str, Any]:
    """A family's parsed file. Tests check it against the schema; this does not."""
    document: Mapping[str, Any] = yaml.load((FOLDER / f"{name}.yml").read_bytes(), FastLoader)
    return document


@cache
def load_family(name: str) -> Family:
    """The family of this name, with all that it takes from the one that it extends."""
    document = read_document(name)
    base = load_family(document["extends"]) if "extends" in document else None
    own = {token.text: token for token in _tokens(document)}
    taken = {token.id for token in own.values()} - {None}
    kept = {t: token for t, token in base.tokens.items() if token.id not in taken} if base else {}
    return Family(
        name=name,
        title=document["title"],
        maker=document["maker"],
        about=document["about"],
        vocabulary=document.get("vocabulary") or (base.vocabulary if base else {}),
        tokens=kept | own,
        chat=_chat(document) if "chat" in document else base and base.chat,
        is_complete=document.get("complete", False),
    )


@cache
def described_ids(name: str) -> frozenset[tuple[str, int]]:
    """The text and ID of the family's tokens that have a description of their own.

    These are enough to rule most families out, and need none of the long runs.
    """
    document = read_document(name)
    own = document.get("tokens", {})
    taken = {fields.get("id") for fields in own.values()}
    inherited = described_ids(document["extends"]) if "extends" in document else ()
    return frozenset(
        [(text, number) for text, number in inherited if text not in own and number not in taken]
        + [(text, f["id"]) for text, f in own.items() if "description" in f and "id" in f]
    )


def _tokens(document: Mapping[str, Any]) -> Iterator[FamilyToken]:
    sources, singles = document["sources"], document.get("tokens", {})
    filled = {fields.get("id") for fields in singles.values()}  # a single token may fill a slot
    for run in document.get("runs", ()):
        yield from (token for token in _members(run, sources) if token.id not in filled)
    for text, fields in singles.items():
        yield FamilyToken(
            text, **{"id": None, **fields, "source": sources.get(fields.get("source", ""))}
        )


def _members(run: Mapping[str, Any], sources: Mapping[str, str]) -> Iterator[FamilyToken]:
    values = run.get("values") or [
        number * run.get("scale", 1) for number in range(run["numbers"][0], run["numbers"][1] + 1)
    ]
    source, concept = sources.get(run.get("source", "")), run.get("concept")
    group, description, spell = run.get("group"), run.get("description"), run["pattern"].format
    for value, number in zip(values, count(run["first_id"], run.get("step", 1))):
        own = concept and concept.format(value)
        yield FamilyToken(spell(value), number, source, own, group, description)


def _chat(document: Mapping[str, Any]) -> ChatFormat | None:
    if not (chat := document["chat"]):
        return None
    turns = {role: (chat[role][0], chat[role][1]) for role in _ROLES if role in chat}
    return ChatFormat(document["sources"][chat["source"]], chat.get("start", ""), turns)
