"""Runs a tokenizer.json definition with Hugging Face's `tokenizers`."""

import re
import unicodedata
from base64 import b64decode
from collections.abc import Callable
from functools import cache
from typing import Any

import tokenizers

_DROPPED = "\x01"
_sizes: list[int] = []
_models: dict[str, Any] = {}
"""Vocabularies with their merges. Engines that differ only in their steps share one."""
_engines: dict[str, tuple[Any, Callable[[str], str]]] = {}


def answer(job: dict[str, Any]) -> dict[str, Any]:
    """Load a definition, or encode or decode with one that was loaded under the job's key."""
    try:
        if "steps" in job:
            _load(job)
            return {}
        if job["key"] not in _engines:
            return {"unloaded": True, "models": list(_models), "sizes": _sizes}
        engine, prepare = _engines[job["key"]]
        if "texts" in job:
            texts, add = list(map(prepare, job["texts"])), job["add_special_tokens"]
            engine.encode_special_tokens = job["splits_special"]
            # Only this method leaves out the offsets, which take half of the time.
            return {"ids": [e.ids for e in engine.encode_batch_fast(texts, add_special_tokens=add)]}
        found = job["ids"]
        entries = {n: engine.id_to_token(n) for n in {n for ids in found for n in ids}}
        result: dict[str, Any] = {"entries": list(entries.items())}
        if job["decode"] and None not in entries.values():
            result["texts"] = [engine.decode(ids, skip_special_tokens=False) for ids in found]
    except BaseException as error:  # a panic in Rust is no Exception
        cause = re.sub(r" at line \d+ column \d+", "", str(error) or type(error).__name__)
        return {"failure": cause[:300], "release": tokenizers.__version__}
    return result


def _load(job: dict[str, Any]) -> None:
    _sizes.append(job["bytes"] + len(job["steps"]) + len(str(job["added"])))
    if job["data"]:
        whole = f'{{"model":{job["data"].decode()}}}'
        _models[job["model"]] = tokenizers.Tokenizer.from_str(whole).model
    engine: Any = tokenizers.Tokenizer.from_str(job["steps"])
    engine.model = _models[job["model"]]
    # As when a file is loaded, each gets its entry's ID or else the next free one.
    flags = ({key: value for key, value in token.items() if key != "id"} for token in job["added"])
    engine.add_tokens([tokenizers.AddedToken(**token) for token in flags])
    _engines[job["key"]] = engine, _cluster_normaliser(job["charsmap"]) if job["charsmap"] else str


def _cluster_normaliser(charsmap: str) -> Callable[[str], str]:
    """Apply SentencePiece's own character map to each letter that has marks joined to it.

    `tokenizers` maps such a cluster by its first match and drops the rest, or does not compose it.
    """

    @cache
    def normaliser() -> Any:
        from sentencepiece import SentencePieceNormalizer, sentencepiece_model_pb2

        model = sentencepiece_model_pb2.ModelProto()
        model.normalizer_spec.precompiled_charsmap = b64decode(charsmap)
        return SentencePieceNormalizer(
            model_proto=model.SerializeToString(),
            add_dummy_prefix=False,
            escape_whitespaces=False,
            remove_extra_whitespaces=False,
        )

    def normalised(cluster: re.Match[str]) -> str:
        normalise = normaliser().normalize
        text: str = normalise(cluster[0])
        is_bare_mark = text != cluster[0] and any(map(_joins, text[:1]))
        if normalise(text) == text and not is_bare_mark:
            return text
        # The engine maps the text again. A character that the map drops keeps its letters apart.
        if normalise(apart := _DROPPED * is_bare_mark + _DROPPED.join(text)) != text:
            raise ValueError(f"it cannot normalise {cluster[0]!a} as SentencePiece does")
        return apart

    def prepare(text: str) -> str:
        joining = re.escape("".join(filter(_joins, set(text))))
        if not joining and "\r\n" not in text:
            return text
        cluster = "\r\n" + (f"|.[{joining}]+" if joining else "")
        return re.sub(cluster, normalised, text, flags=re.S)

    return prepare


def _joins(char: str) -> bool:
    is_jamo = "\u1160" <= char <= "\u11ff"
    return is_jamo or char in "\u200c\u200d\uff9e\uff9f" or unicodedata.category(char)[0] == "M"
