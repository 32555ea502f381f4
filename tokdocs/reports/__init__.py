"""Results as text, JSON, CSV, Markdown, annotations and SARIF. Token text stays text in each."""

import json
from collections.abc import Mapping

SCHEMA_VERSION = 1


def as_json(content: Mapping[str, object], *, compact: bool = False) -> str:
    """One versioned object. Escapes keep it ASCII, so it is exact and inert in any terminal."""
    versioned = {"schema_version": SCHEMA_VERSION, **content}
    text = json.dumps(versioned, indent=None if compact else 2)
    return text + "\n"
