import os
import threading
from contextlib import contextmanager

import pytest

from tests.hosting.api import REPOSITORY, TOKEN, Api
from tests.hosting.lfs import LfsServer
from tests.hosting.remote import Remote


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch, own_git):
    """No test sees this machine's git settings, or the token of a workflow that runs it."""
    for name in list(os.environ):
        if name.startswith(("GITHUB_", "TOKDOCS_", "READTHEDOCS")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("TOKDOCS_CACHE", "off")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def remote(tmp_path, monkeypatch):
    created = Remote.create(tmp_path)
    monkeypatch.chdir(created.clone)
    return created


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The seconds of each wait before a retry, none of which is spent."""
    seconds = []
    monkeypatch.setattr("tokdocs.hosting.web.sleep", seconds.append)
    return seconds


@contextmanager
def serving(server):
    with server:
        thread = threading.Thread(target=server.serve_forever, args=[0.01])
        thread.start()
        yield server
        server.shutdown()
        thread.join()


@pytest.fixture
def api(monkeypatch):
    with serving(Api()) as server:
        monkeypatch.setenv("GITHUB_API_URL", server.url)
        monkeypatch.setenv("GITHUB_REPOSITORY", REPOSITORY)
        monkeypatch.setenv("GITHUB_TOKEN", TOKEN)
        yield server


@pytest.fixture
def lfs(remote):
    with serving(LfsServer(remote.bare)) as server:
        yield server
