"""config.json and generation_config.json, which point at tokens by ID."""

import re
from collections.abc import Iterator
from typing import Any

from tokdocs.base import limits
from tokdocs.formats.config_keys import (
    ID_KEY,
    all_keys,
    is_code,
    local_paths,
    other_ids,
    read_class,
)
from tokdocs.formats.content import Content
from tokdocs.formats.json_files import JsonFile, described
from tokdocs.model.claims import FileClaims, Format, IdClaim, SizeClaim

_ID_TABLES = {"lang_to_id": "language", "task_to_id": "task"}
# The rows that transformers' modelling code adds to `vocab_size`, by model type.
EXTRA_ROWS = {"mllama": 8, "mllama_text_model": 8, "moshi": 1}
_CHAT_NAME = re.compile(r"(?<![a-z])(instruct|chat|it|sft|dpo)(?![a-z])", re.IGNORECASE)


def read_model_config(content: Content, kind: Format) -> FileClaims:
    """Every token ID and vocabulary size, at any depth."""
    json = content.json
    claims = list(_claims(json))
    repeats = (
        repeat
        for repeat in json.repeats_below(json.data)
        if ID_KEY.fullmatch(repeat.key) or repeat.key == "vocab_size"
        if all(str(key).isidentifier() for key in repeat.origin.path)
    )
    return FileClaims(
        *json.file,
        kind,
        ids=tuple(claim for claim in claims if isinstance(claim, IdClaim)),
        sizes=tuple(claim for claim in claims if isinstance(claim, SizeClaim)),
        repeats=tuple(repeats),
        pipeline=read_class(json.data),
        other_ids=tuple(other_ids(json)),
        local_paths=local_paths(json),
        is_named_for_chat=_is_named_for_chat(json.data),
        suggests_base=not (json.data.get("do_sample") or json.data.get("_from_model_config")),
    )


def _is_named_for_chat(config: dict[str, Any]) -> bool:
    name = config.get("_name_or_path")
    return isinstance(name, str) and bool(_CHAT_NAME.search(name.rstrip("/").rpartition("/")[2]))


def _extra_rows(json: JsonFile, config: dict[str, Any]) -> int:
    added, kind = config.get("additional_vocab_size"), json.data.get("model_type")
    if type(added) is int and added > 0:
        return added
    return EXTRA_ROWS.get(kind, 0) if isinstance(kind, str) else 0


def _claims(json: JsonFile) -> Iterator[IdClaim | SizeClaim]:
    for section, path, value in all_keys(json.data):
        key, origin, scope = path[-1], json.origin(*path), ".".join(path[:-1])
        if key == "vocab_size" and type(value) is int and value > 0:
            yield SizeClaim(value, origin, scope, _extra_rows(json, section))
        elif path == ("vocab_size",) and isinstance(value, str | float):
            raise json.error(path, f"`{key}` is {described(value)}. Give it a whole number.")
        elif key in _ID_TABLES and isinstance(value, dict):
            table = json.id_table(value, *path)
            yield IdClaim(_ID_TABLES[key], tuple(table.values()), origin, scope, tuple(table))
        elif not isinstance(value, dict) and (match := ID_KEY.fullmatch(key)):
            ids = _ids(json, value, path)
            if ids and not is_code(section, key, ids):
                yield IdClaim(match[1], ids, origin, scope)


def _ids(json: JsonFile, value: Any, path: tuple[str, ...]) -> tuple[int, ...]:
    """The IDs in a `*_token_id` value. A bad value gives none, or raises for bos, eos and pad.

    Negative IDs stay for the checks to judge: real configs write -1 for none and -200 for an image.
    """
    values = [v for v in (value if isinstance(value, list) else [value]) if v is not None]
    wrong = [v for v in values if type(v) is not int or abs(v) > limits.ID]
    if wrong and path[-1] in ("bos_token_id", "eos_token_id", "pad_token_id"):
        cause = f"`{path[-1]}` is {described(wrong[0])}. Give it a whole number, or null."
        raise json.error(path, cause)
    return () if wrong else tuple(values)
