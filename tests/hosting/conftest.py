import os
import threading

import pytest

from tests.hosting.api import REPOSITORY, TOKEN, Api
from tests.hosting.remote import Remote


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch, own_git):
    """No test sees this machine's git settings, or the token of a workflow that runs it."""
    for name in list(os.environ):
        if name.startswith(("GITHUB_", "TOKDOCS_", "READTHEDOCS")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("tokdocs.hosting.github.RETRY_SECONDS", (0, 0))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def remote(tmp_path, monkeypatch):
    created = Remote.create(tmp_path)
    monkeypatch.chdir(created.clone)
    return created


@pytest.fixture
def api(monkeypatch):
    with Api() as server:
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        monkeypatch.setenv("GITHUB_API_URL", server.url)
        monkeypatch.setenv("GITHUB_REPOSITORY", REPOSITORY)
        monkeypatch.setenv("GITHUB_TOKEN", TOKEN)
        yield server
        server.shutdown()
        thread.join()
