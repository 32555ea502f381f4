"""Unicode's list of emoji, from the emoji package."""

from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import orjson


@cache
def emoji_table() -> Mapping[str, Mapping[str, Any]]:
    """The package's `EMOJI_DATA`. Its file loads in a third of the time that its import takes."""
    if (package := find_spec("emoji")) and package.origin:
        file = Path(package.origin).parent / "unicode_codes" / "emoji.json"
        if file.is_file():
            return dict(orjson.loads(file.read_bytes()))
    from emoji import EMOJI_DATA

    return EMOJI_DATA
