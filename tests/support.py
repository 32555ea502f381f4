"""What tests share: small generated models, the corpus, and the command line."""

import json
import os
import subprocess
from functools import cache
from pathlib import Path

import pytest
from click.testing import CliRunner

import tokdocs
from tokdocs.cli import main
from tokdocs.run.chat.switches import variants
from tokdocs.run.chat.table import ChatTable
from tokdocs.run.runner import Runner
from tokdocs.run.templates import outline

ROOT = Path(__file__).parent.parent
SPECS = ROOT / "specs"
CASES = ROOT / "tests" / "cases"
SHARED = ROOT.parent / "shared"
CORPUS = SHARED / "corpus" / "models"
WILD = SHARED / "corpus" / "wild"
ODD = SHARED / "corpus" / "odd"
IN_CI = bool(os.environ.get("CI"))

needs_shared = pytest.mark.skipif(not CORPUS.is_dir(), reason="../shared is not here")
CORPUS_NAMES = sorted(path.name for path in CORPUS.iterdir()) if CORPUS.is_dir() else []

AWKWARD = [
    "<img src=x onerror=alert(1)>",
    "</script>",
    "</code></td></table>",
    "{{ 7 * 7 }}{% raw %}",
    "a|b`c``d\\",
    "*x* _y_ [z](w) &amp;",
    " padded ",
    "two\nlines\r\n\ttab",
    "\x00\x1b[31m\x85",
    "\u200b\u202e",
    "\ud800",
    "@octocat #1 :smile:",
    "=1+1",
    "\"'",
    "",
]


def write_files(folder, files):
    """Write {name: text, bytes or JSON data} below the folder, and return the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, str | bytes):
            content = json.dumps(content, indent=2)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def numbered(texts, first=1000):
    """The content of an added_tokens.json."""
    return {text: number for number, text in enumerate(texts, first)}


def decoder(texts, first=1000, **flags):
    """The value of `added_tokens_decoder`; special unless the flags say otherwise."""
    return {
        str(number): {"content": text, "special": True, **flags}
        for number, text in enumerate(texts, first)
    }


@cache
def sample(name):
    """One of the project's specs, or a corpus model."""
    return tokdocs.load(next(f / name for f in (SPECS, CORPUS, WILD, ODD) if (f / name).is_dir()))


@cache
def hub_model(repository):
    """A folder with the token files of a model on the Hub. Without the Hub, the test skips."""
    from huggingface_hub import snapshot_download

    names = ["*config.json", "*token*.json", "vocab.*", "merges.txt", "*.model", "*.jinja"]
    try:
        return Path(snapshot_download(repository, allow_patterns=names, ignore_patterns="*/*"))
    except OSError:
        pytest.skip("the Hub cannot be reached")


def chat_requests(model):
    """The arguments of every conversation that tokdocs tries on the model's template."""
    table = ChatTable(Runner(model.tokenizer))
    more = (conversation for conversation, _ in variants(table, [outline(table.template.source)]))
    return [form for each in (*table.conversations.values(), *more) for form in each.forms]


def run(*arguments):
    """Run the command in this process. A traceback fails the test."""
    return CliRunner().invoke(main, [str(part) for part in arguments], catch_exceptions=False)


def refusal(*arguments):
    """The message with which the command refuses its input."""
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, ""), result.output
    return result.stderr


def contents(folder):
    """The bytes of every file below the folder, by name."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def git(folder, *arguments):
    """What git prints. It must succeed."""
    settings = ["user.name=Test", "user.email=test@example.invalid", "protocol.file.allow=always"]
    command = ["git", *(part for setting in settings for part in ("-c", setting))]
    done = subprocess.run(
        [*command, *map(str, arguments)], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def commit_all(folder):
    """Make the folder a repository with one commit."""
    for step in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        git(folder, *step)
