"""The built-in templates and lexicon as Python, which `hatch_build.py` writes into the package.

A module is named after all that went into it, and ends with its own checksum. So an edited
template, another release of Jinja or a damaged module only means compiling as usual.
The build runs this file without tokdocs' dependencies.
"""

from collections.abc import Mapping
from hashlib import sha256
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec
from pathlib import Path
from types import CodeType
from typing import Any

PACKAGE = "tokdocs_precompiled"

JINJA_OPTIONS: dict[str, Any] = {
    "autoescape": True,
    "trim_blocks": True,
    "lstrip_blocks": True,
    "optimized": False,
}
"""The options that change a template's code."""


def template_module(source: bytes, jinja_version: str) -> str:
    """The name of the module that holds this template's code."""
    return f"template_{_digest(repr((jinja_version, JINJA_OPTIONS)).encode() + source)}"


def lexicon_module(sources: Mapping[str, bytes]) -> str:
    """The name of the module whose `DOCUMENTS` are these YAML files, by their stems."""
    content = b"\0".join(name.encode() + sources[name] for name in sorted(sources))
    return f"lexicon_{_digest(content)}"


def sealed(source: bytes) -> bytes:
    """A module's file: the Python source, and a line with its checksum."""
    return source + f"\n# {_digest(source)}\n".encode()


def code_of(module: str) -> CodeType | None:
    """The module's code, if it is installed and whole."""
    package = find_spec(PACKAGE)
    if package is None or package.origin is None:
        return None
    file = Path(package.origin).with_name(f"{module}.py")
    try:
        content = file.read_bytes()
        is_whole = content == sealed(content.rpartition(b"\n# ")[0])
        return SourceFileLoader(module, str(file)).get_code(module) if is_whole else None
    except (OSError, EOFError, ValueError):  # the last two from damaged bytecode
        return None


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:32]
