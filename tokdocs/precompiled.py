"""The built-in templates and lexicon as Python, which `hatch_build.py` writes into the package.

A module is named after all that went into it. So a file edited since, or another release of Jinja,
finds none, and is compiled as usual. This module imports nothing that the build lacks.
"""

from collections.abc import Mapping
from hashlib import sha256
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec
from types import CodeType
from typing import Any

PACKAGE = "tokdocs_precompiled"

JINJA_OPTIONS: dict[str, Any] = {"autoescape": True, "trim_blocks": True, "lstrip_blocks": True}
"""The options that change a template's code."""


def template_module(source: bytes, jinja_version: str) -> str:
    """The name of the module that holds this template's code."""
    return _name("template", repr((jinja_version, JINJA_OPTIONS)).encode() + source)


def lexicon_module(sources: Mapping[str, bytes]) -> str:
    """The name of the module whose `DOCUMENTS` are these YAML files, by their stems."""
    return _name("lexicon", b"\0".join(name.encode() + sources[name] for name in sorted(sources)))


def _name(kind: str, content: bytes) -> str:
    return f"{PACKAGE}.{kind}_{sha256(content).hexdigest()[:32]}"


def code_of(module: str) -> CodeType | None:
    """The module's code, if it is installed."""
    spec = find_spec(module) if find_spec(PACKAGE) else None
    loader = spec and spec.loader
    return loader.get_code(module) if isinstance(loader, SourceFileLoader) else None
