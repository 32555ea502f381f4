import pytest

import tokdocs


@pytest.fixture
def check_files(load_files):
    """The report on {file name: content}."""
    return lambda files: tokdocs.check(load_files(files))
