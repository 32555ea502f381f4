import itertools
import os
from functools import partialmethod

import jinja2
import pytest
from hypothesis import HealthCheck, settings
from mkdocs.config.defaults import MkDocsConfig

import tokdocs
from tests.support import write_files
from tokdocs.run import cache
from tokdocs.run.sandbox import collect_rarely

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")
os.environ["TOKDOCS_CACHE"] = "off"  # the tests of the cache folder name their own


class _CompiledTemplates(jinja2.BytecodeCache):
    """By file, name and content."""

    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


@pytest.fixture(scope="session", autouse=True)
def _quick_builds():
    """Builds in this process share their sandboxes, and all compiled templates."""
    collect_rarely()
    with pytest.MonkeyPatch.context() as patch:
        shared = partialmethod(jinja2.Environment.__init__, bytecode_cache=_CompiledTemplates())
        patch.setattr(jinja2.Environment, "__init__", shared)
        patch.setattr("tokdocs.site._free_tokenizers", lambda: None)
        yield


@pytest.fixture(autouse=True)
def _own_results(request):
    """A test that may change a limit or an engine shares no result with another."""
    if "monkeypatch" in request.fixturenames:
        cache.clear()
        request.addfinalizer(cache.clear)


@pytest.fixture(autouse=True)
def _fresh_plugins():
    """MkDocs keeps plugin instances for `serve`; each test is a new run."""
    MkDocsConfig.plugins.plugin_cache.clear()


@pytest.fixture
def load_files(tmp_path):
    """Load a model from {file name: content}, in a new folder each time."""
    count = itertools.count()
    return lambda files: tokdocs.load(write_files(tmp_path / str(next(count)) / "model", files))


@pytest.fixture
def own_git(tmp_path, monkeypatch):
    """Hide this machine's git settings."""
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
