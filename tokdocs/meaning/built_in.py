"""Reads the YAML in `data/`. Every build does, so it skips what only a stranger's file needs."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from tokdocs.yamlfile import FastLoader

# In the order in which concepts are listed.
FILES = (
    *("words", "chat", "agents", "code", "text", "task", "mode"),
    *("image", "audio", "document", "signals", "reserved", "hints"),
)
FOLDER = Path(__file__).with_name("data")
_NOT_TEXT = {"true": True, "false": False, **{str(rank): rank for rank in range(-9, 10)}}


@cache
def built_in_documents() -> tuple[Mapping[str, Any], ...]:
    """Tests hold these to the schema and to `yaml.safe_load`, which takes three times as long."""
    return tuple(_document((FOLDER / f"{name}.yml").read_bytes()) for name in FILES)


def _document(source: bytes) -> Mapping[str, Any]:
    events = iter(FastLoader(source).get_event, None)
    document: Mapping[str, Any] = next(_values(events))
    return document


def _values(events: Iterator[Any]) -> Iterator[Any]:
    """The values up to the end of the current collection."""
    for event in events:
        kind = type(event)
        if kind is yaml.ScalarEvent:
            yield event.value if event.style else _NOT_TEXT.get(event.value, event.value)
        elif kind is yaml.SequenceStartEvent:
            yield list(_values(events))
        elif kind is yaml.MappingStartEvent:
            flat = _values(events)
            yield dict(zip(flat, flat, strict=True))
        elif kind is yaml.SequenceEndEvent or kind is yaml.MappingEndEvent:
            return
