"""The line on which a fault stands."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from tokdocs.checks.rule import Fault
from tokdocs.claims import FileClaims, Format
from tokdocs.formats import line_in
from tokdocs.model import Model

_LARGE_JSON = (Format.TOKENIZER, Format.TOKENIZER_CONFIG, Format.TEKKEN)


class Place(NamedTuple):
    """As much as is known of a file's name within its model, its path, and the line."""

    file: str | None = None
    path: Path | None = None
    line: int | None = None


def place_of(model: Model, fault: Fault) -> Place:
    """Where the fault stands. A Hub model's cache is no place to edit, so it has no path."""
    origin, spec = fault.origin, model.spec
    if origin and spec.file and origin.file == spec.file.name:
        return Place(origin.file, spec.file, spec.lines.get(origin.path))
    file = next((f for f in model.tokenizer.files if origin and f.name == origin.file), None)
    if file is None or origin is None:
        return Place()
    path = None if spec.hub else file.path
    if file.format is Format.TEMPLATE:
        return Place(file.name, path, fault.template_line)
    last = origin.path[-1] if origin.path else None
    line = _line_of_only_key(file, last) if isinstance(last, str) else None
    return Place(file.name, path, line or line_in(file, origin.path))


def _line_of_only_key(file: FileClaims, key: str) -> int | None:
    """Most keys occur once, and a search is far quicker than following a megabyte of JSON."""
    if file.format not in _LARGE_JSON or not re.fullmatch(r"\w+", key, re.ASCII):
        return None
    try:
        data = file.path.read_bytes() if file.path.is_file() else b""
    except OSError:
        return None
    found = list(re.finditer(re.escape(json.dumps(key).encode()) + rb"\s*:", data))
    return data.count(b"\n", 0, found[0].start()) + 1 if len(found) == 1 else None
