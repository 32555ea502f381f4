"""Accuracy against the model-labelled sets. `python -m tests.meaning.scoring` prints it."""

import json
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import tokdocs
from tests.support import ROOT, SHARED, numbered, sample, write_files


def _lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def _categories(cases, model):
    right = sum(model(name).meanings[text].category in accept for name, text, accept in cases)
    return right, len(cases)


def _concepts(rows, model):
    """A token is right if it has its row's commonest concept, and no earlier row has that one."""
    right, taken = 0, set()
    for row in rows:
        concepts = [model(name).meanings[text].concept for name, text in row["tokens"]]
        for concept, count in Counter(c.id for c in concepts if c).most_common(1):
            right += 0 if concept in taken else count
            taken.add(concept)
    return right, sum(len(row["tokens"]) for row in rows)


def corpus_scores():
    """(right, total) for categories and for concepts."""
    cases = [(c["model"], c["token"], c["accept"]) for c in _lines(SHARED / "categories.jsonl")]
    return _categories(cases, sample), _concepts(_lines(SHARED / "concepts.jsonl"), sample)


def recalled_scores(name):
    """The same for families outside the corpus, each given as a bare added_tokens.json."""
    lines = _lines(ROOT / "tests" / "data" / f"recalled-{name}.jsonl")
    families = {line["model"]: line["tokens"] for line in lines if "model" in line}
    models = {}
    with TemporaryDirectory() as scratch:
        for family, tokens in families.items():
            files = {"added_tokens.json": numbered((token[0] for token in tokens), 50_000)}
            models[family] = tokdocs.load(write_files(Path(scratch) / family, files))
    cases = [(f, text, accept) for f, tokens in families.items() for text, *accept in tokens]
    rows = [line for line in lines if "purpose" in line]
    return _categories(cases, models.get), _concepts(rows, models.get)


if __name__ == "__main__":
    scores = {name: recalled_scores(name) for name in ("tuning", "held-out")}
    for name, pair in ({"corpus": corpus_scores()} | scores).items():
        cells = (f"{right}/{total} ({right / total:.1%})" for right, total in pair)
        print("{}: categories {}, concepts {}".format(name, *cells))
