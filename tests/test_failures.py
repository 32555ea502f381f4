"""What the system refuses ends in a message and status 2, never in a traceback."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from unittest.mock import Mock

import pytest

from tests.support import SPECS, git, refusal, run, write_files
from tokdocs.cli import main

LONG = "x" * 300


@pytest.fixture(autouse=True)
def in_a_project(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"specs/m/added_tokens.json": {"<|a|>": 7}}))


def test_an_impossible_date_in_the_config(tmp_path):
    write_files(tmp_path, {"mkdocs.yml": "extra: {released: 2026-02-30}"})
    assert "mkdocs.yml: a value cannot be read: day" in refusal("show", "specs/m")


def test_a_docs_folder_that_links_to_itself(tmp_path):
    (write_files(tmp_path, {"mkdocs.yml": "site_name: A"}) / "docs").symlink_to("docs")
    assert run("check").exit_code == 0


@pytest.mark.parametrize("arguments", [["check"], ["init", LONG], ["publish", LONG]])
def test_a_name_that_is_too_long(tmp_path, arguments):
    write_files(tmp_path, {"mkdocs.yml": f"plugins: [tokdocs: {{specs_dir: {LONG}}}]"})
    git(tmp_path, "init")
    git(tmp_path, "remote", "add", "origin", tmp_path)
    assert LONG in refusal(*arguments)


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs /dev/full")
def test_a_full_disk():
    line = f'"{sys.executable}" -m tokdocs show "{SPECS / "vision-ocr"}" > /dev/full'
    done = subprocess.run(line, shell=True, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (2, "error: tokdocs: No space left on device.\n")


@pytest.mark.parametrize("name", main.commands)
def test_ctrl_c_has_the_shells_status_in_every_command(monkeypatch, name):
    monkeypatch.setattr(main.commands[name], "parse_args", Mock(side_effect=KeyboardInterrupt))
    assert run(name).exit_code == 130


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
@pytest.mark.parametrize("moment", ["Building documentation", "Serving on"])
def test_ctrl_c_while_mkdocs_runs_inside_serve(moment):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = str(probe.getsockname()[1])
    line = [sys.executable, "-m", "tokdocs", "serve", "specs/m", "--port", port]
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True, preexec_fn=listen) as server:
        assert any(moment in said for said in server.stderr)
        if moment == "Serving on":  # MkDocs says so before its thread runs, and races with that
            with closing(HTTPConnection(f"127.0.0.1:{port}")) as browser:
                browser.request("GET", "/")
                assert browser.getresponse().read()
        server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.stderr.read()
    assert server.returncode == 130
