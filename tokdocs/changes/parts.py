"""The parts of two definitions that differ, with what has no effect on IDs left out."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tokdocs.base.token_text import quoted
from tokdocs.changes import probes
from tokdocs.changes.pair import Pair
from tokdocs.model.pipeline import flattened
from tokdocs.runtimes.steps import Step, TokenizerDefinition

_NO_EFFECT = ("trim_offsets", "str_rep", "vocab", "merges", "dropout")
_REPORTED_ELSEWHERE = re.compile(
    r"add_[be]os_token|truncation|padding|general\.name|is_bare|.*_token_id"
)
_DEFAULTS: Mapping[str, Step] = {
    "ByteLevel": {"use_regex": True},
    "Metaspace": {"split": True, "prepend_scheme": "always"},
}


Differences = dict[str, Iterable[str]]
"""The name of each part that differs, with texts that may get other IDs because of it."""


def step_differences(pair: Pair) -> Differences:
    """The steps that differ. Two formats may use different steps for the same behaviour."""
    was, now = (_steps(side.runner.definition) for side in pair.sides)
    values = {name: [was.get(name), now.get(name)] for name in was | now}
    return {name: probes.of_steps(both) for name, both in values.items() if both[0] != both[1]}


def _steps(definition: TokenizerDefinition) -> dict[str, object]:
    (model,) = canonical(definition.model)
    return {
        "the normaliser": canonical(definition.normalizer),
        "the pre-tokenizer": canonical(definition.pre_tokenizer),
        **{f"the model's {key}": model[key] for key in sorted(model)},
        "split_special_tokens": definition.splits_special,
        "the space before a text": definition.doubles_leading_space,
    }


def key_differences(pair: Pair) -> list[str]:
    """The options that differ between two files of one format, and that have no other row."""
    was, now = pair.old.settings, pair.new.settings
    keys = (key for key in {**was, **now} if pair.same_format and was.get(key) != now.get(key))
    return [f"the file's {quoted(key)}" for key in keys if not _REPORTED_ELSEWHERE.fullmatch(key)]


def canonical(component: object) -> list[dict[str, Any]]:
    """A component's steps in one spelling, whichever release of `tokenizers` wrote them."""
    found = []
    for written in flattened(component):
        kind = str(written.get("type"))
        step = {**_DEFAULTS.get(kind, {}), **written}
        if kind == "Metaspace" and step.pop("add_prefix_space", True) is False:
            step["prepend_scheme"] = "never"
        elif kind == "BertNormalizer" and step.get("strip_accents") is None:
            step["strip_accents"] = step.get("lowercase")
        elif kind == "BPE" and not step.get("unk_token"):
            step.pop("fuse_unk", None)
        found.append({k: v for k, v in step.items() if k not in _NO_EFFECT and _is_set(v)})
    return found


def _is_set(value: object) -> bool:
    return value is not None and value is not False and value != ""


def table_differences(pair: Pair) -> Differences:
    """The merges and the scores, where both models' files list them."""
    was, now = pair.old.tables, pair.new.tables
    found: Differences = {}
    if was.merges != now.merges and (pair.same_format or (was.merges and now.merges)):
        before, after = _pairs(was.merges), _pairs(now.merges)
        if before != after:
            removed, added, moved = _lacking(before, after), _lacking(after, before), []
            if not (removed or added):
                moved = [a for a, b in zip(before, after, strict=False) if a != b]
            kinds = {"removed": removed, "added": added, "moved": moved}
            counts = ", ".join(f"{len(merges):,} {how}" for how, merges in kinds.items() if merges)
            name = f"the merges ({counts or 'some repeat'})"
            found[name] = probes.of_parts([*removed, *added, *moved], pair.old)
    if pair.same_format and was.scores != now.scores and pair.old.tokenizer.vocabulary:
        entries = was.pieces or pair.old.tokenizer.vocabulary.texts
        rows = zip(entries, was.scores, now.scores, strict=False)
        if changed := [[entry] for entry, *scores in rows if not _is_close(*scores)]:
            name = f"the scores of {len(changed):,} of the entries"
            found[name] = probes.of_parts(changed, pair.old)
    return found


def _pairs(merges: Sequence[Any]) -> list[tuple[str, ...]]:
    return [
        tuple(map(str, m)) if isinstance(m, list) and m else tuple(str(m).split(" "))
        for m in merges
    ]


def _lacking(merges: list[tuple[str, ...]], others: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    known = set(others)
    return [merge for merge in merges if merge not in known]


def _is_close(was: object, now: object) -> bool:
    """Saving a score as text and reading it again can change its last digits."""
    if isinstance(was, float) and isinstance(now, float):
        return math.isclose(was, now, rel_tol=1e-7) or (math.isnan(was) and math.isnan(now))
    return was == now
