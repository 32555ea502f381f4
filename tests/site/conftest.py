import pytest
from mkdocs.config.defaults import MkDocsConfig

from tests.site.building import build, project
from tests.support import SPECS


@pytest.fixture(autouse=True)
def _fresh_plugins():
    """MkDocs keeps plugin instances for `serve`; each test is a new run."""
    MkDocsConfig.plugins.plugin_cache.clear()


@pytest.fixture(scope="session")
def specs_site(tmp_path_factory):
    return build(project(tmp_path_factory.mktemp("specs"), {}, {"specs_dir": str(SPECS)}))
