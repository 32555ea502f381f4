"""The keys that any of Hugging Face's configs may have: token IDs, paths and the class's name."""

import re
from collections.abc import Iterator
from typing import Any

from tokdocs.base import limits
from tokdocs.formats.json_files import JsonFile
from tokdocs.model.claims import IdClaim, Origin
from tokdocs.model.pipeline import Pipeline

ID_KEY = re.compile(r"(\w+?)_token_(?:id|ids|index)")
"""transformers' own spellings."""

_SEQUENCE = "bos|eos|unk|sep|pad|cls|mask|padding|unknown|eod|eot|eom"
_MEDIA = "img|image|video|audio|vision"
_MARKER = rf"(?:{_MEDIA}|im)_(?:start|begin|end|pad|patch|context|placeholder)"
# Without the word "token", only a well-known name says that the number is an ID.
_OTHER_KEY = re.compile(
    r"(\w+?)_(?:token|tok)_?(?:ids?|idx|index)|token_(?:id|idx|index)_(\w+)"
    rf"|({_SEQUENCE})_(?:ids?|idx|index|token)|({_MARKER})_(?:id|token)|({_MEDIA})_id"
)
_SYNONYMS = {"padding": "pad", "unknown": "unk"}
_CODEBOOK_KEY = re.compile(r"(\w+_)(?:vocab|codebook)_size")
_CODEBOOK_MARKERS = 4  # a pad, a start and an end follow the codes

_OUTSIDE = re.compile(r"~[\w.-]*[/\\]|[A-Za-z]:[/\\]|\\\\\w|/[\w.-]+/\S|(\S*[/\\])?\.\.[/\\]")
_PATH_KEY = re.compile(r"\w*(file|path|dir|spm)")
# The values of these keys are the model's own text, even if they look like paths.
_TEXT_KEY = re.compile(r"\w*(token|tokens|template|prompt|label)|\w+decoder|label2id")


def all_keys(
    section: dict[str, Any], *above: str
) -> Iterator[tuple[dict[str, Any], tuple[str, ...], Any]]:
    """The section, path and value of each key at any depth. A path may be published."""
    for key, value in section.items():
        yield section, (*above, key), value
        if isinstance(value, dict) and key.isidentifier():
            yield from all_keys(value, *above, key)


def other_ids(json: JsonFile, *, every: bool = False) -> Iterator[IdClaim]:
    """The IDs under other spellings than transformers', or under `every` spelling."""
    for section, (*scope, key), value in all_keys(json.data):
        ids = tuple(value) if isinstance(value, list) else (value,)
        # Under these keys a negative number says that there is no such token.
        if ids and all(type(n) is int and 0 <= n <= limits.ID for n in ids):
            role = _other_spelling(key) if every or not ID_KEY.fullmatch(key) else None
            if role and not is_code(section, key, ids):
                yield IdClaim(role, ids, json.origin(*scope, key), ".".join(scope))


def is_code(section: dict[str, Any], key: str, ids: tuple[int, ...]) -> bool:
    """Whether the IDs end a codebook, as an `audio_pad_token_id` of `audio_vocab_size` does."""
    return any(
        key.startswith(match[1]) and all(0 <= n - size < _CODEBOOK_MARKERS for n in ids)
        for other, size in section.items()
        if type(size) is int and (match := _CODEBOOK_KEY.fullmatch(other))
        if match[1] != "text_" and size != section.get("vocab_size")
    )


def _other_spelling(key: str) -> str | None:
    """The role in a key that a model's own code reads, such as `eos_id` or `padTokenId`."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", key).lower() if len(key) < 80 else ""
    match = _OTHER_KEY.fullmatch(words)
    role = next(filter(None, match.groups())) if match else None
    return role and _SYNONYMS.get(role, role)


def local_paths(json: JsonFile) -> tuple[Origin, ...]:
    """The keys, at any depth, whose value is a path out of the model's folder. No value is kept."""
    return tuple(
        json.origin(*path)
        for _, path, value in all_keys(json.data)
        if isinstance(value, str) and path[-1].isidentifier()
        if _OUTSIDE.match(value[:500]) or (value.startswith("/") and _PATH_KEY.fullmatch(path[-1]))
        if not any(map(_TEXT_KEY.fullmatch, path))
    )


def read_class(config: dict[str, Any]) -> Pipeline:
    """What either kind of config says about the tokenizer's class."""
    own_code = config.get("auto_map")
    # The older form is a list of the tokenizer's two classes.
    is_own = isinstance(own_code, list) or (
        isinstance(own_code, dict) and "AutoTokenizer" in own_code
    )
    return Pipeline(
        tokenizer_class=_name(config, "tokenizer_class"),
        model_type=_name(config, "model_type"),
        has_own_code=is_own or None,
    )


def _name(config: dict[str, Any], key: str) -> str | None:
    """The value if it is a plain name. Anything else could be a path, and is not published."""
    value = config.get(key)
    return value if isinstance(value, str) and re.fullmatch(r"[\w-]{1,80}", value) else None
