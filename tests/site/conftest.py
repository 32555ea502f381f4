import pytest

from tests.site.building import build, project
from tests.support import SPECS


@pytest.fixture(scope="session")
def specs_site(tmp_path_factory):
    return build(project(tmp_path_factory.mktemp("specs"), {}, {"specs_dir": str(SPECS)}))
