"""A private or gated model's vocabulary, tokenizer and template source stay out of the site."""

import gzip
import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.hub import COMMIT, local_hub
from tests.site.building import broken_links, build, page, project, under
from tests.site.tiny_tokenizers import byte_level, replacing
from tests.support import commit_all, contents, run, write_files

WORD, SIGN, SOURCE, STEP = SECRETS = "zqxjword", "⨋", "zqxjvariable", "zqxjstep"
OFFLINE = {"HF_HUB_OFFLINE": "1"}
TEMPLATE = (
    f"{{% set {SOURCE} = 1 %}}"
    "{% for m in messages %}<|im_start|>{{ m.content }}<|im_end|>{% endfor %}"
)


def tokenizer(words=(WORD, SIGN), template=TEMPLATE):
    steps = {"normalizer": replacing(STEP, "")}
    return {
        "tokenizer.json": byte_level(words, ["<|im_start|>", "<|im_end|>"], **steps),
        "chat_template.jinja": template,
        "special_tokens_map.json": {"eos_token": "<|im_end|>"},
    }


def leaks(site):
    """The secrets that any file holds, packed or not."""
    files = contents(site).values()
    text = b"".join(gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data for data in files)
    text = text.replace(b"<wbr>", b"")
    return {secret for secret in SECRETS if secret.encode() in text}


@pytest.fixture
def hub(tmp_path):
    def export(specs, **env):
        """The secrets in an export of these models, and why each is withheld, if it is."""
        shutil.rmtree(tmp_path / "project", ignore_errors=True)
        folder = project(tmp_path / "project", under("specs", specs))
        command, env = [sys.executable, "-m", "tokdocs", "export", "out"], server.environment | env
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        reasons = {}
        for model in (folder / "out/models").glob("*/index.md"):
            why = re.search("are not published, because (.*?)\\.", model.read_text("utf-8"))
            playground = json.loads(model.with_name("playground.json").read_bytes())
            reasons[model.parent.name] = why and why[1]
            if model.parent.name != "cloned":
                assert bool(playground["files"]) == bool(playground["chat"]) == (not why)
        return leaks(folder / "out"), reasons

    with local_hub(tmp_path) as server:
        server.files = contents(write_files(tmp_path / "served", tokenizer()))
        server.export = export
        yield server


def test_a_closed_repository_is_withheld_unless_its_own_yaml_says_otherwise(hub):
    specs = {"a.yml": "hub: org/own", "b.yml": "hub: org/licensed"}
    inside = {"added_tokens.json": {"<a>": 1}, "c.yml": "hub: o/licensed\npublish_tokenizer: true"}
    why = {"a": "its repository on the Hub is private", "b": "its repository on the Hub is gated"}
    for env in ({}, OFFLINE):
        assert hub.export(specs | under("cloned", inside), **env) == (
            set(),
            why | {"c": why["b"], "cloned": None},
        )
    opened = {name: f"{spec}\npublish_tokenizer: true" for name, spec in specs.items()}
    assert hub.export(opened) == (set(SECRETS), {"a": None, "b": None})


def test_a_cached_copy_is_published_only_if_the_hub_called_it_public(hub, tmp_path):
    """The listing that an older release kept does not say whether the repository is gated."""
    for cached in (hub.cached, hub.cached.with_name("models--org--older")):
        write_files(cached, under(f"snapshots/{COMMIT}", hub.files) | {"refs/main": COMMIT})
    listing = [COMMIT, dict.fromkeys(hub.files, 1), False]
    write_files(tmp_path / "home/assets/tokdocs", {f"org%2Folder@{COMMIT}.json": listing})
    tiny = {"a.yml": "hub: org/tiny"}
    both = tiny | {"b.yml": f"hub: org/older\nrevision: {COMMIT}"}
    why = "the Hub did not confirm that its repository is public"
    assert hub.export(both, **OFFLINE) == (set(), {"a": why, "b": why})
    for env in ({}, OFFLINE):
        assert hub.export(both, **env) == (set(SECRETS), {"a": None, "b": None})
    hub.scripted = "/api/", [(404, {"X-Error-Code": "RepoNotFound"})]
    assert hub.export(tiny)[0] == set()


def test_a_withheld_model_keeps_its_token_pages_and_examples(tmp_path):
    files = under("specs/m", tokenizer() | {"tokdocs.yml": "publish_tokenizer: false"})
    files["specs/m/tokenizer_config.json"] = {"eos_token": "<|im_end|>"}  # so transformers runs too
    child = tokenizer(["other"], "{# x #}" + TEMPLATE.replace(SOURCE, "x"))
    child["tokenizer.json"]["normalizer"] = None
    files |= under("specs/child", child | {"tokdocs.yml": "parent: m"})
    site = build(project(tmp_path, files))
    assert leaks(site) == set()
    assert broken_links(site) == []
    assert "<|im_start|>" in page(site, "models/m/control").get_text()
    assert page(site, "models/m/chat").select("#conversation")
    for path in ("", "chat", "punctuation"):
        assert "its author chose to withhold them" in page(site, f"models/m/{path}").get_text()
    for folder, count in (("vocabularies", 1), ("tokenizers", 2)):  # the child's
        assert len(list((site / "assets/tokdocs" / folder).iterdir())) == count


def test_the_site_of_tokdocs_serve_withholds_nothing(tmp_path):
    files = under("specs/m", tokenizer() | {"tokdocs.yml": "publish_tokenizer: false"})
    site = build(project(tmp_path, files, extra={"tokdocs_local_only": True}))
    assert leaks(site) == set(SECRETS)


def without_last_merge(files):
    files["tokenizer.json"]["model"]["merges"].pop()
    return files


@pytest.mark.parametrize(
    ("now", "secret"),
    [
        (tokenizer([SIGN, "zqxjwork"]), WORD),
        (without_last_merge(tokenizer([SIGN, WORD])), WORD),
        (tokenizer([SIGN, WORD], "{# note #}" + TEMPLATE), SOURCE),
        (tokenizer([SIGN, WORD], TEMPLATE + "{% if %}"), SOURCE),
    ],
    ids=["entry", "merge", "comment", "broken"],
)
def test_changes_are_published_without_what_is_withheld(
    tmp_path, own_git, monkeypatch, now, secret
):
    project(tmp_path, under("specs/m", tokenizer([SIGN, WORD])), {"base_ref": "HEAD"})
    commit_all(tmp_path)
    write_files(tmp_path / "specs/m", now | {"tokdocs.yml": "publish_tokenizer: false"})
    monkeypatch.chdir(tmp_path)
    site = build(tmp_path)
    assert leaks(site) == set()
    assert "not published" in page(site, "changes").get_text()
    comment = run("diff", "--base", "HEAD", "--format", "markdown").stdout
    assert "not published" in comment and secret not in comment
    assert secret in run("diff", "--base", "HEAD").stdout
