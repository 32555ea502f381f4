"""The manual's commands and examples work."""

import re
import shlex
import shutil
import subprocess
import sys

import jsonschema
import pytest
import yaml
from markdown.extensions.toc import slugify

import tokdocs
from tests.formats.samples import gguf, gguf_keys, tokenizer_json
from tests.hub import local_hub
from tests.site.building import build, page, project
from tests.site.server import serving
from tests.support import ROOT, SPECS, commit_all, contents, git, run, write_files
from tokdocs.base.token_text import quoted
from tokdocs.base.yaml_files import schema
from tokdocs.checks import CHECKS, rule
from tokdocs.cli import main
from tokdocs.meaning.lexicon import load_lexicon
from tokdocs.project.options import TokdocsConfig

# tests/test_walkthroughs.py follows these from top to bottom.
WALKTHROUGHS = ("check-a-fine-tune.md", "publish-a-reference.md", "verify-a-gguf.md")
PAGES = {
    path.name: path.read_text("utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if path.name not in WALKTHROUGHS
}


def blocks(language, *names):
    """(title, content) of each fenced block in these pages, or in all."""
    pattern = rf'^```{language}(?: title="(.+?)")?\n(.*?)^```'
    return [
        b for n in names or PAGES for b in re.findall(pattern, PAGES[n], re.DOTALL | re.MULTILINE)
    ]


COMMANDS = [
    shlex.split(line.removeprefix("$ "), comments=True)[1:]
    for _, text in blocks("(?:sh|console)")
    for line in text.splitlines()
    if line.removeprefix("$ ").startswith("tokdocs ")
]

RUNNABLE = {
    "tokenizer.json": tokenizer_json(vocab=[*"Helo wrd", *map(str, range(20_000))]),
    "chat_template.jinja": "{{ messages[0].content }}",
}


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """A committed project of the three specs, as the working folder."""
    shutil.copytree(SPECS, tmp_path / "specs")
    project(tmp_path, {})
    commit_all(tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("arguments", COMMANDS, ids=" ".join)
def test_commands(clone, tmp_path_factory, arguments):
    """Each is run, with a model at every path and Hub name that stands for the reader's own."""
    for folder in ("old", "new", "path/to/model"):
        shutil.copytree(SPECS / "vision-ocr", clone / folder)
    write_files(clone, {"converted.gguf": gguf(gguf_keys()), "train.jsonl": '{"text": "Hello"}\n'})
    git(clone, "update-ref", "refs/remotes/origin/main", "HEAD")
    write_files(clone, dict(blocks("json", "running.md")))
    if arguments[0] != "serve" and not any("hf:" in part for part in arguments):
        done = run(*arguments)
        # Of the project's models only turkish-chat has an error.
        assert done.exit_code == int(arguments == ["check"]), done.output
        assert done.stdout or "up to date" in done.stderr
        return
    with local_hub(tmp_path_factory.mktemp("hub")) as hub:
        hub.files = contents(write_files(tmp_path_factory.mktemp("model"), RUNNABLE))
        if arguments[0] == "serve":
            line = ["tokdocs", *arguments, "--port", "{port}"]
            with serving(clone, *line, env=hub.environment) as wait_for:
                assert arguments[-1].rpartition("/")[2] in wait_for("models/", "The special tokens")
            return
        line = [sys.executable, "-m", "tokdocs", *arguments]
        done = subprocess.run(line, env=hub.environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout


def test_every_page_is_in_the_readme_and_the_navigation():
    navigation = (ROOT / "mkdocs.yml").read_text("utf-8")
    for name in {*PAGES, *WALKTHROUGHS} - {"README.md", "index.md"}:
        assert f"](docs/{name})" in PAGES["README.md"]
        assert f"- {name}" in navigation


def test_the_readmes_links():
    for path, anchor in re.findall(r"\]\(([^)#:]+)(?:#([^)]+))?\)", PAGES["README.md"]):
        assert (ROOT / path).is_file()
        if anchor:
            headings = re.findall(r"^#+ (.+)", (ROOT / path).read_text("utf-8"), re.MULTILINE)
            assert anchor in [slugify(heading, "-") for heading in headings]


def test_every_command_and_option_is_documented():
    assert all(f"`tokdocs {name}" in PAGES["command-line.md"] for name in main.commands)
    assert all(f"| `{name}` |" in PAGES["configuration.md"] for name in TokdocsConfig())
    assert all(name in PAGES["api.md"] for name in tokdocs.__all__)


@pytest.mark.parametrize("text", [text for title, text in blocks("yaml") if title == "mkdocs.yml"])
def test_site_configurations(clone, text):
    write_files(clone, {"mkdocs.yml": f"site_name: Test\n{text}"})
    assert list(build(clone).rglob("tokens.json"))


@pytest.mark.parametrize(
    "text",
    [
        text
        for _, text in blocks("yaml", "specs.md", "checking.md", "running.md")
        if "repos:" not in text and "run:" not in text
    ],
)
def test_spec_examples(text):
    assert jsonschema.Draft202012Validator(schema("spec")).is_valid(yaml.safe_load(text))


def test_the_lexicon_example(tmp_path):
    write_files(tmp_path, dict(blocks("yaml", "categories.md")))
    assert "handshake_start" in load_lexicon([tmp_path / "lexicon.yml"]).concepts


def test_template_and_reference_examples(clone):
    files = {f"own/{title}": text for title, text in blocks("jinja", "templates.md")}
    files["docs/index.md"] = blocks("markdown", "own-pages.md")[0][1]
    build(project(clone, files, {"templates_dir": "own"}))
    assert len(page(clone / "site", "").select(".td")) == 2
    text = page(clone / "site", "models/vision-ocr/control").get_text()
    assert "tokenizer team" in text
    assert "12 characters" in text


def test_documented_blocks_exist():
    for name, listed in re.findall(
        r"^\| `(\S+\.html)` \|.*\| (.+) \|$", PAGES["templates.md"], re.M
    ):
        source = (ROOT / "site_templates" / name).read_text("utf-8")
        assert set(re.findall(r"`(\w+)`", listed)) <= set(re.findall(r"block (\w+)", source))


def test_the_api_example(clone, capsys):
    exec(blocks("python", "api.md")[0][1], {})
    printed = capsys.readouterr().out
    assert "151644 <|im_start|>" in printed
    assert "warning near-duplicate" in printed


def test_the_check_example(load_files):
    try:
        exec(blocks("python", "architecture.md")[0][1], vars(rule) | {"quoted": quoted})
        report = tokdocs.check(load_files(CHECKS["very-long-token"].example))
    finally:
        CHECKS.pop("very-long-token", None)
    assert "very-long-token" in [finding.rule for finding in report.findings]
