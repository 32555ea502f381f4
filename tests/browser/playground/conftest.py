import pytest

from tests.browser.conftest import INSTANT
from tests.browser.playground.models import model_files


@pytest.fixture(scope="session")
def project_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("playground")


@pytest.fixture(scope="session")
def playground(new_site, project_folder):
    """The playground's address, on a site with instant navigation and the built-in families."""
    address = new_site(model_files(), {"families": True}, folder=project_folder, theme=INSTANT)
    return f"{address}inspect/"
