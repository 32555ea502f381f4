"""The built-in lexicon's files."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from tokdocs import precompiled
from tokdocs.yamlfile import FastLoader

# In the order in which concepts are listed.
FILES = (
    *("words", "chat", "agents", "code", "text", "task", "mode"),
    *("image", "audio", "document", "signals", "reserved", "hints"),
)
FOLDER = Path(__file__).with_name("data")


@cache
def built_in_documents() -> tuple[Mapping[str, Any], ...]:
    """Tests hold these to the schema, so a build need not."""
    sources = {name: (FOLDER / f"{name}.yml").read_bytes() for name in FILES}
    if code := precompiled.code_of(precompiled.lexicon_module(sources)):
        module: dict[str, Any] = {}
        exec(code, module)
        return tuple(module["DOCUMENTS"][name] for name in FILES)
    return tuple(yaml.load(source, FastLoader) for source in sources.values())
