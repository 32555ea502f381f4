"""Imports follow the table in the manual's architecture page."""

import ast
import re

from tests.support import ROOT

PACKAGE = ROOT / "tokdocs"
ROWS = re.findall(r"^\| (`.+?`) \|", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)
LAYERS = {name: at for at, row in enumerate(ROWS) for name in re.findall(r"`(\w+)`", row)}


def imports():
    for file in PACKAGE.rglob("*.py"):
        own = file.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                yield from ((own, f"{node.module}.{alias.name}".split(".")) for alias in node.names)
            elif isinstance(node, ast.Import):
                yield from ((own, alias.name.split(".")) for alias in node.names)


def test_modules_import_only_from_above():
    upward = {
        (own, target[1])
        for own, target in imports()
        if target[0] == "tokdocs" and not own.startswith("__") and LAYERS[target[1]] > LAYERS[own]
    }
    assert upward == set()


def test_only_entry_points_know_mkdocs():
    assert {own for own, target in imports() if target[0] == "mkdocs"} == {"plugin", "cli"}
