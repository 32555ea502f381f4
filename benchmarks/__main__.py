"""Runs each comparison in one go, and prints ratios of time and peak memory. Needs Linux."""

import compileall
import functools
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median, median_low
from tempfile import NamedTemporaryFile, TemporaryDirectory
from typing import NamedTuple

import click

from benchmarks import sites

_BUILD = ("-m", "mkdocs", "build", "--strict", "--quiet")
_LOAD = "import sys, transformers; t = transformers.AutoTokenizer.from_pretrained(sys.argv[1])"
_ENCODE = f"{_LOAD}; print(t.encode(sys.stdin.read()))"
_LOAD_EACH = """
import pathlib, sys, transformers
for folder in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    try:
        transformers.AutoTokenizer.from_pretrained(folder).encode("Hello world")
    except Exception:
        pass  # many of the folders are partial
"""
_COMPARE = (
    "import sys, transformers; "
    "a, b = map(transformers.AutoTokenizer.from_pretrained, sys.argv[1:]); "
    "print(a.get_vocab().items() ^ b.get_vocab().items(), a.encode('Hello') == b.encode('Hello'))"
)
_API = (
    "import sys, tokdocs as t; m = t.load(sys.argv[1]); "
    "[t.decode(m, t.encode(m, f'Text {n}').ids) for n in range(1000)]"
)
_ROWS = (
    "specs",
    "corpus",
    "models",
    "tokens",
    "rebuild",
    "check",
    "tunes",
    "large",
    "api",
    "notes",
    "encode",
    "diff",
    "keys",
    "playground",
)


class Cost(NamedTuple):
    seconds: float
    wall: float
    megabytes: float


def measure(folder, *arguments, feed=os.devnull, may_fail=False, cache=None):
    """The cost of a new Python process and its children, and what it printed.

    It starts with an empty cache folder, unless it is given one.
    """
    if cache is None:
        with TemporaryDirectory() as empty:
            return measure(folder, *arguments, feed=feed, may_fail=may_fail, cache=empty)
    environment = os.environ | {"NO_MKDOCS_2_WARNING": "1", "PYTHONPATH": str(sites.ROOT)}
    environment["TOKDOCS_CACHE"] = str(cache)
    command = [sys.executable, *map(str, arguments)]
    with Path(feed).open() as text, NamedTemporaryFile("r") as cost:
        wrapped = [sys.executable, "-m", "benchmarks.measured", cost.name, *command]
        done = subprocess.run(
            wrapped, cwd=folder, env=environment, stdin=text, capture_output=True, text=True
        )
        if done.returncode and not may_fail:
            raise click.ClickException(f"{command} failed:\n{done.stderr}")
        return Cost(*map(float, cost.read().split())), done.stdout


def build(folder, cache=None):
    def cold():
        shutil.rmtree(folder / "site", ignore_errors=True)
        return measure(folder, *_BUILD, cache=cache)[0]

    return cold


def rebuild(folder):
    cost, printed = measure(folder, "-m", "benchmarks.rebuild")
    seconds, wall = map(float, printed.split())
    return cost._replace(seconds=seconds, wall=wall)


def checking(*models, may_fail=False):
    command = "-m", "tokdocs", "check", "--fail-on", "never", *models
    return lambda: measure(models[0].parent, *command, may_fail=may_fail)[0]


def encoding(folder, model, text):
    """`tokdocs encode` and transformers, each on a file of this text."""
    (feed := folder / f"{len(text)}.txt").write_text(text)
    ours = "-m", "tokdocs", "encode", model, "--format", "ids"
    return (
        lambda: measure(folder, *ours, feed=feed)[0],
        lambda: measure(folder, "-c", _ENCODE, model, feed=feed)[0],
    )


def in_turns(work, baseline, seconds, least, by):
    """Each side's median cost, and the median ratio of a turn: a busy moment weighs on both."""
    turns, end = [], time.monotonic() + seconds
    while len(turns) < least or time.monotonic() < end:
        turns.append((work(), baseline()))
    ours, theirs = (median_low(costs) for costs in zip(*turns, strict=True))
    return ours, theirs, median(getattr(a, by) / getattr(b, by) for a, b in turns)


def comparisons(scratch, corpus, rows):
    """Each is a name, the work, what it is held against, and the highest ratio wanted."""
    whole = sites.copied(scratch / "corpus", corpus)

    @functools.cache
    def whole_file():
        """Qwen2.5 as a tokenizer.json."""
        return sites.fine_tunes(scratch / "saved", corpus / "qwen2-5", 1, "tokenizer.json")[0]

    if "specs" in rows:
        three = sites.copied(scratch / "specs", sites.ROOT / "specs")
        yield "three specs / empty site", build(three), build(sites.site(scratch / "empty")), 3.5
    if "corpus" in rows:
        tables = sites.markdown_tables(scratch / "tables", corpus)

        def by_hand():
            costs = build(tables)(), measure(scratch, "-c", _LOAD_EACH, corpus)[0]
            return Cost(sum(c.seconds for c in costs), sum(c.wall for c in costs), 0)

        yield "corpus / tables and transformers, wall", build(whole), by_hand, 1.0
        (again := build(whole, scratch / "cache"))()
        yield "the same again, wall", again, by_hand, 0.4
    if "models" in rows:
        many, few = (sites.distinct_models(scratch / f"{n}", corpus, n) for n in (500, 50))
        yield "500 models / 50", build(many), build(few), 10
    for kind in ("numbered", "different") if "tokens" in rows else ():
        large, small = (
            sites.one_large_model(scratch / f"{kind}{n}", n, numbered=kind == "numbered")
            for n in (100_000, 10_000)
        )
        yield f"100,000 tokens / 10,000, {kind}", build(large), build(small), 10
    if "rebuild" in rows:
        yield "rebuild / cold build", lambda: rebuild(whole), build(whole), 0.2
    if "check" in rows:
        model = corpus / "qwen2-5"

        def check(folder=None):
            return measure(scratch, "-m", "tokdocs", "check", model, cache=folder)[0]

        def load():
            return measure(scratch, "-c", _LOAD, model)[0]

        yield "check / transformers, wall", check, load, 1.3
        check(scratch / "cache")
        yield "the same again, wall", lambda: check(scratch / "cache"), load, 0.4
        model = whole_file()
        yield "check of a tokenizer.json, wall", check, load, 1.3
    for kind in ("vocab.json", "tokenizer.json") if "tunes" in rows else ():
        tunes = sites.fine_tunes(scratch / kind, corpus / "qwen2-5", 40, kind)
        yield f"check 40 fine-tunes / 1, {kind}", checking(*tunes), checking(tunes[0]), None
    if "large" in rows:
        many, one = (sites.large_tokenizers(scratch / f"large{n}", n) for n in (10, 1))
        yield "ten tokenizers of 262,144 / one, wall", build(many), build(one), 10
        (again := build(many, scratch / "cache"))()
        yield "the ten again / the first time, wall", again, build(many), None
    if "api" in rows:
        ours = "-c", _API, whole_file()
        theirs = "-c", f"{_LOAD}; [t.decode(t.encode(f'Text {{n}}')) for n in range(1000)]", ours[2]
        work = (lambda line=line: measure(scratch, *line)[0] for line in (ours, theirs))
        yield "1,000 calls from Python / transformers", *work, 0.5
    if "notes" in rows:
        plain, noted = (
            sites.one_large_model(scratch / name, 65_536, numbered=False) / "specs" / "large"
            for name in ("plain", "noted")
        )
        notes = "".join(f'  "<|no_such_token_{n}|>": {{status: old}}\n' for n in range(5))
        (noted / "tokdocs.yml").write_text(f"tokens:\n{notes}")
        yield "five unknown notes / none", checking(noted, may_fail=True), checking(plain), 2
    if "encode" in rows:
        manual = "".join(page.read_text() for page in sorted(sites.ROOT.glob("docs/*.md")))
        for name, text in (("2 words", "Hello world"), ("2 MB", (manual * 99)[:2_000_000])):
            yield f"encode {name} / transformers", *encoding(scratch, whole_file(), text), 0.5
        by_class = encoding(scratch, corpus / "qwen2-5", "Hello world")
        yield "encode 2 words by the class / transformers", *by_class, None
    if "diff" in rows:
        base = corpus / "qwen2-5"
        others = {
            "a fine-tune": (*sites.fine_tunes(scratch / "tuned", base, 1, "vocab.json"), 0.5),
            "a lost merge": (sites.without_a_merge(scratch / "cut", base), 0.5),
        }
        for name, (other, target) in others.items():
            yield (
                f"diff {name} / transformers",
                lambda other=other: measure(scratch, "-m", "tokdocs", "diff", base, other)[0],
                lambda other=other: measure(scratch, "-c", _COMPARE, base, other)[0],
                target,
            )


@click.command()
@click.argument("corpus", type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.option("--only", multiple=True, type=click.Choice(_ROWS), help="Run only these rows.")
@click.option("--seconds", default=30, show_default=True, help="The least time to spend on a row.")
@click.option("--turns", default=3, show_default=True, help="The fewest turns of a row.")
def main(corpus, only, seconds, turns):
    """CORPUS is the folder of the 45 corpus models."""
    rows = only or _ROWS
    compileall.compile_dir(sites.ROOT / "tokdocs", quiet=1)  # as installing does
    click.echo(
        f"{'':42}{'CPU s':>8}{'wall s':>8}{'against':>9}{'ratio':>7}{'target':>8}{'peak MB':>9}"
    )
    with TemporaryDirectory() as scratch:
        for name, work, baseline, target in comparisons(Path(scratch), corpus, rows):
            by = "wall" if name.endswith("wall") else "seconds"
            ours, theirs, ratio = in_turns(work, baseline, seconds, turns, by)
            click.echo(
                f"{name:42}{ours.seconds:8.2f}{ours.wall:8.2f}{getattr(theirs, by):9.2f}"
                f"{ratio:7.2f}{target or '':8}"
                f"{ours.megabytes:9.0f}{'  missed' if target and ratio > target else ''}"
            )
        if "keys" in rows:
            from benchmarks.keystrokes import slowest_keystrokes

            build(Path(scratch) / "corpus")()
            for name, milliseconds in slowest_keystrokes(Path(scratch) / "corpus" / "site"):
                missed = "  missed" if milliseconds > 100 else ""
                click.echo(f"{f'slowest key, {name}':38}{milliseconds:8.0f} ms of 100{missed}")
        if "playground" in rows:
            from benchmarks.playground import playground_rows

            shutil.copytree(corpus / "qwen2-5", Path(scratch, "one", "qwen2-5"))
            build(folder := sites.copied(Path(scratch, "playground"), Path(scratch, "one")))()
            for name, ours, bare, most in playground_rows(folder / "site", "qwen2-5"):
                missed = "  missed" if ours > most else ""
                click.echo(f"{name:38}{ours:8.1f}{bare:9.1f} ms, at most {most:.1f}{missed}")


main()
