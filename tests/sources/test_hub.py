"""Models on the Hub."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.formats.samples import ranks, sentencepiece, tekken
from tests.hub import COMMIT, FILES, local_hub
from tests.support import ROOT, write_files
from tokdocs.project.site_config import find_settings
from tokdocs.sources.discover import discover

# The tests of installing run this file again with another environment's Python.
PYTHON = os.environ.get("TOKDOCS_TEST_PYTHON", sys.executable)
LOAD = """
import io, json, logging, sys, tokdocs, tokdocs.sources.hub_client as client
client.time = type("Clock", (), {"sleep": lambda seconds: None})
logging.getLogger("tokdocs").addHandler(handler := logging.StreamHandler())
logging.getLogger("tokdocs").setLevel("INFO")
for line in sys.stdin:
    handler.setStream(log := io.StringIO())
    try:
        model = tokdocs.load(json.loads(line))
        told = " ".join([str(model.commit), *(file.name for file in model.tokenizer.files)])
    except tokdocs.InputError as error:
        told = str(error)
    print(json.dumps([told, log.getvalue()]), flush=True)
"""
LOADED = f"{COMMIT} added_tokens.json special_tokens_map.json additional_chat_templates/rag.jinja"


@contextmanager
def hub_with_clients(folder):
    """The Hub. The client reads its settings on import, so each environment has one process."""
    clients = {}

    def load(source, **env):
        server.requests.clear()
        if (key := repr(env)) not in clients:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            command = [PYTHON, "-c", LOAD]
            clients[key] = subprocess.Popen(
                command, cwd=folder, env=server.environment | env, **pipes
            )
        print(json.dumps(str(source)), file=clients[key].stdin, flush=True)
        told, server.log = json.loads(clients[key].stdout.readline())
        if "HF_HUB_DOWNLOAD_TIMEOUT" in env:  # a request that was given up may still be running
            end(clients.pop(key))
        return told

    def end(client):
        client.communicate(timeout=60)
        assert client.returncode == 0

    with local_hub(folder) as server:
        server.load = load
        yield server
        for client in clients.values():
            end(client)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with hub_with_clients(tmp_path_factory.mktemp("hub")) as server:
        yield server


@pytest.fixture
def hub(server):
    """The Hub as it starts, and an empty cache."""
    server.files, server.scripted, server.stalls = FILES, ("", []), None
    server.requests.clear()
    shutil.rmtree(server.environment["HF_HOME"], ignore_errors=True)
    return server


def test_only_tokenizer_files_are_fetched_and_a_pinned_revision_only_once(hub, tmp_path):
    assert hub.load("hf:org/tiny") == LOADED
    assert not [path for path in hub.requests if path.endswith((".safetensors", "gguf", ".model"))]
    # Another tool's download into the same snapshot must not change the model.
    write_files(hub.cached / "snapshots" / COMMIT, {"model.gguf": "weights"})
    write_files(tmp_path, {"tiny.yml": f"hub: org/tiny\nrevision: {COMMIT}"})
    assert hub.load(tmp_path / "tiny.yml") == LOADED
    assert hub.requests == []
    assert "cached" not in hub.log
    assert hub.load("hf:org/tiny", HF_HUB_OFFLINE="1") == LOADED
    assert f"cached copy of hf:org/tiny, at commit {COMMIT[:12]}, because HF_HUB_OFFLINE" in hub.log


def test_half_a_cached_snapshot_is_completed(hub):
    write_files(
        hub.cached / "snapshots" / COMMIT, {"added_tokens.json": FILES["added_tokens.json"]}
    )
    assert hub.load(f"hf:org/tiny@{COMMIT}") == LOADED
    shutil.rmtree(hub.cached / "snapshots" / COMMIT / "additional_chat_templates")
    assert hub.load(f"hf:org/tiny@{COMMIT}") == LOADED


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("hf:org/gated", "the repository is gated. Accept its terms"),
        ("hf:org/missing", "no such repository. Check the name"),
        ("hf:org/tiny@nope", "the repository has no such branch"),
        ("hf:org/weights", "no token files here. If they are in a GGUF"),
        ("hf:a b/c", "not a repository name"),
    ],
)
def test_each_failure_has_its_own_message(hub, source, cause):
    told = hub.load(source, HF_TOKEN="hf_PRIVATE")
    assert told.startswith(f"{source}: {cause}")
    assert "PRIVATE" not in told


def test_a_failure_is_placed_in_the_spec(hub, tmp_path):
    write_files(tmp_path, {"x.yml": "title: X\nhub: org/missing"})
    assert "x.yml:2: hf:org/missing: no such repository" in hub.load(tmp_path / "x.yml")


def test_an_unreachable_hub(hub):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))  # ours, and not listening
        told = hub.load("hf:org/tiny", HF_ENDPOINT=f"http://127.0.0.1:{deaf.getsockname()[1]}")
    assert "the Hub cannot be reached" in told


def test_a_proxy_that_refuses(hub):
    env = {"HF_ENDPOINT": f"https://{hub.address}", "HTTPS_PROXY": f"http://{hub.address}"}
    assert "the Hub cannot be reached" in hub.load("hf:org/tiny", **env)


def test_the_example_pins_its_models():
    found = discover(find_settings(ROOT / "examples" / "hub" / "mkdocs.yml").specs_dir)
    assert (found.problems, len(found.specs)) == ([], 4)
    assert all(spec.hub and len(spec.revision) == 40 for spec in found.specs)


@pytest.mark.parametrize("part", ["/api/models/org/tiny", "/tree/", "/resolve/"])
def test_a_busy_hub_is_asked_again(hub, part):
    hub.scripted = part, [(429, {"Retry-After": "0"}), (503, {"Retry-After": "0"})]
    assert hub.load("hf:org/tiny") == LOADED


def test_the_wait_is_the_one_that_the_hub_asks_for_and_has_an_end(hub):
    limit = {"RateLimit": '"api";r=0;t=55'}
    hub.scripted = "/api/", [(429, limit), (503, {"Retry-After": "7"}), (503, limit)] * 2
    assert "the Hub answered 503. Try again later." in hub.load("hf:org/tiny")
    assert re.findall(r"again in (\d+) s", hub.log) == ["56", "7", "4", "56"]
    hub.scripted = "/api/", [(429, {"Retry-After": "86400"})]
    assert "the Hub answered 429" in hub.load("hf:org/tiny")
    assert "again in" not in hub.log


@pytest.mark.parametrize("part", ["/api/", "/resolve/"])
def test_a_refusal_is_quoted(hub, part):
    hub.scripted = part, [(403, {"X-Error-Message": "hf_PRIVATE may not read this"})] * 9
    assert 'answered 403: "*** may not read this"' in hub.load("hf:org/tiny", HF_TOKEN="hf_PRIVATE")


def test_a_cached_copy_stands_in_only_if_it_is_whole(hub):
    assert hub.load("hf:org/tiny") == LOADED
    hub.scripted = "", [(503, {})] * 99
    assert hub.load("hf:org/tiny") == LOADED
    assert "Using the cached copy" in hub.log and "because the Hub answered 503" in hub.log
    (hub.cached / "snapshots" / COMMIT / "special_tokens_map.json").unlink()
    assert "the Hub answered 503" in hub.load("hf:org/tiny")


def test_a_hub_that_stalls_is_given_up_for_the_cache(tmp_path_factory):
    earlier = "cd" * 20
    cached = {f"snapshots/{earlier}/{name}": data for name, data in FILES.items()}

    def stall(part, folder, has_copy):
        with hub_with_clients(folder) as hub:
            hub.stalls = part
            write_files(hub.cached, cached | {"refs/main": earlier} if has_copy else {})
            told = hub.load("hf:org/tiny", HF_HUB_DOWNLOAD_TIMEOUT="1")
        if has_copy:
            assert told == LOADED.replace(COMMIT, earlier), part
            assert "Using the cached copy" in hub.log and "did not answer in time" in hub.log
        else:
            assert told.startswith("hf:org/tiny: the Hub did not answer in time."), part

    parts = ["/api/", "/tree/", "/resolve/", "GET /org/tiny/resolve/"]
    with ThreadPoolExecutor(len(parts)) as pool:  # they only wait, so they wait together
        for has_copy in (False, True):
            folders = [tmp_path_factory.mktemp("stall") for _ in parts]
            list(pool.map(stall, parts, folders, [has_copy] * len(parts)))


def test_after_a_stall_the_other_models_do_not_wait(hub, tmp_path):
    hub.stalls, env = "/api/", hub.environment | {"HF_HUB_DOWNLOAD_TIMEOUT": "1"}
    command = [PYTHON, "-m", "tokdocs", "check", "hf:org/a", "hf:org/b"]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.stderr.count("did not answer in time") == 2
    assert hub.requests == ["/api/models/org/a"]


def test_a_rate_limit_that_outlasts_the_deadline_is_no_stall(hub):
    hub.scripted = "/resolve/", [(429, {"Retry-After": "9"})] * 4
    assert hub.load("hf:org/tiny", HF_HUB_DOWNLOAD_TIMEOUT="1") == LOADED


def test_another_tools_cache_serves_offline(hub):
    cached = {f"snapshots/{COMMIT}/{name}": data for name, data in FILES.items()}
    write_files(hub.cached, cached | {"refs/main": COMMIT})
    assert hub.load("hf:org/tiny", HF_HUB_OFFLINE="1") == LOADED
    assert "it may lack files" in hub.log


@pytest.mark.parametrize(
    "files",
    [
        {"tekken_240911.json": tekken(), "params.json": {"dim": 1}},
        {"mistral_instruct_tokenizer_241114.model.v7": sentencepiece()},
        {"ice_text.model": sentencepiece(), "tokenizer_config.json": {"eos_token": "</s>"}},
        {"source.spm": sentencepiece(), "chat_template.jinja2": "x", "weights.model": b"\0\1"},
        {"Hy.Tiktoken": ranks()},
        {"markers.json": {"<|a|>": 7}, "scores.json": {"loss": 0.5}},
    ],
    ids=lambda files: next(iter(files)),
)
def test_the_hub_gives_the_files_that_a_download_would(hub, tmp_path, files):
    folder = write_files(tmp_path / "download", files)
    hub.files = {name: (folder / name).read_bytes() for name in files}
    local = hub.load(folder).split()
    assert next(iter(files)) in local
    assert hub.load("hf:org/tiny").split() == [COMMIT, *local[1:]]


def test_a_tokenizer_in_a_subfolder(hub, tmp_path):
    tokens = FILES["added_tokens.json"]
    hub.files = {"config.json": b"{}", "tok/added_tokens.json": tokens, "onnx/vocab.txt": b"a"}
    assert hub.load("hf:org/tiny") == f"{COMMIT} added_tokens.json"
    hub.files |= {"deep/tok_2/special_tokens_map.json": FILES["special_tokens_map.json"]}
    assert "in deep/tok_2 and tok. Choose one, as in hf:org/two/deep/tok_2" in hub.load(
        "hf:org/two"
    )
    write_files(tmp_path, {"x.yml": "hub: org/two\nsubfolder: deep/tok_2"})
    for source in ("hf:org/two/deep/tok_2@main", tmp_path / "x.yml"):
        assert hub.load(source) == f"{COMMIT} special_tokens_map.json"


def test_a_yaml_that_came_with_a_model_names_no_private_repository(hub, tmp_path):
    write_files(tmp_path, {"own.yml": "hub: org/own", "m/tokdocs.yml": "hub: org/own"})
    write_files(
        tmp_path / "m", {"config.json": {}, "b/tokdocs.yml": "hub: org/tiny", "b/x.bin": ""}
    )
    assert hub.load(tmp_path / "own.yml") == hub.load(tmp_path / "m/b") == LOADED
    for env in ({}, {"HF_HUB_OFFLINE": "1"}):
        assert "may not name a private repository" in hub.load(tmp_path / "m", **env)
