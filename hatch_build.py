"""Compiles the templates and the lexicon for the wheel: see `tokdocs/precompiled.py`."""

from compileall import compile_dir
from pathlib import Path
from runpy import run_path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import jinja2
import yaml
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ROOT = Path(__file__).parent
# Not imported, since the package's own dependencies are not installed for a build.
precompiled = SimpleNamespace(**run_path(str(ROOT / "tokdocs" / "precompiled.py")))


def modules():
    """Each module's name and Python source."""
    environment = jinja2.Environment(**precompiled.JINJA_OPTIONS)
    folder = ROOT / "site_templates"
    for path in sorted(folder.rglob("*.html")):
        tree = environment.parse(path.read_text("utf-8"))
        for used in tree.find_all(jinja2.nodes.Filter):
            environment.filters.setdefault(used.name, str)  # the code looks it up when it runs
        code = environment.compile(tree, path.relative_to(folder).as_posix(), raw=True)
        yield precompiled.template_module(path.read_bytes(), jinja2.__version__), code
    files = sorted((ROOT / "tokdocs" / "meaning" / "data").glob("*.yml"))
    sources = {path.stem: path.read_bytes() for path in files}
    documents = {name: yaml.safe_load(source) for name, source in sources.items()}
    yield precompiled.lexicon_module(sources), f"DOCUMENTS = {documents!r}"


class Precompile(BuildHookInterface):
    """Adds the modules to a wheel, editable or not."""

    def initialize(self, version, build_data):
        self._scratch = TemporaryDirectory()
        folder = Path(self._scratch.name)
        (folder / "__init__.py").write_text('"""Generated when tokdocs was built."""\n')
        for module, code in modules():
            (folder / f"{module}.py").write_bytes(precompiled.sealed(code.encode()))
        build_data["force_include"][str(folder)] = precompiled.PACKAGE
        if version == "editable":  # installers compile only the files that they copy
            compile_dir(ROOT / "tokdocs", quiet=1)

    def finalize(self, version, build_data, artifact_path):
        self._scratch.cleanup()
