"""Loads and runs tokenizers with transformers: offline, and without PyTorch or a model's code."""

import errno
import inspect
import json
import os
import re
import sys
from contextlib import chdir, suppress
from datetime import datetime
from functools import lru_cache
from importlib import import_module
from itertools import chain, count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

_MOST_LOADED = 3
_MOST_UNLISTED = 1000
_FLAGS = ("special", "single_word", "lstrip", "rstrip", "normalized")
# Keys that make transformers open a file or run code, and keys whose values are tokens.
_OPENS = re.compile(r".*_(files?|path|spm)|vocab|merges|init_inputs|auto_map")
_HOLDS_TOKENS = re.compile(r".*_tokens?|added_tokens_decoder|chat_template")
_OUTSIDE = re.compile(r"(^|\s)([/\\~]|[A-Za-z]:[/\\])|\.\.[/\\]")
_loaded: dict[str, Any] = {}


def _refuse_network(event: str, _arguments: object) -> None:
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise OSError("tokdocs runs transformers without the network")


# It is imported as the worker starts, while tokdocs may still be reading the files.
os.environ.update(HF_HUB_OFFLINE="1", TRANSFORMERS_VERBOSITY="error")
# With None here, transformers finds that these are not installed.
sys.modules.update(dict.fromkeys(("torch", "torchvision", "tensorflow", "jax", "flax")))  # type: ignore[arg-type]
sys.addaudithook(_refuse_network)
transformers: Any = import_module("transformers")
auto: Any = import_module("transformers.models.auto.tokenization_auto")


def answer(job: dict[str, Any]) -> dict[str, Any]:
    """Describe a class, load a folder, or ask the tokenizer that was loaded under the job's key."""
    try:
        if job.get("defaults"):
            return _defaults(_class_of(job))
        if "files" in job:
            _load(job)
            return {}
        if job["key"] not in _loaded:
            return {"unloaded": True}
        tokenizer = _loaded[job["key"]]
        if "texts" in job:
            options = {"split_special_tokens": True} if job["splits_special"] else {}
            options["add_special_tokens"] = job["add_special_tokens"]
            found = [tokenizer.encode(text, **options) for text in job["texts"]]
            if any(None in ids for ids in found):  # as the classes in Python do, without an error
                raise ValueError("text gets None as an ID, since unk_token has no entry")
            return {"ids": found}
        if "ids" in job:
            return _decoded(tokenizer, job)
        if "entries" in job:
            return {"entries": _entries(tokenizer)}
        return _chat(tokenizer, job) if "chat" in job else _described(tokenizer)
    except BaseException as error:  # a panic in Rust is no Exception
        if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOSPC:
            raise  # that says nothing of the files
        return {
            "failure": f"{type(error).__name__}: {' '.join(str(error).split())}"[:300],
            "release": transformers.__version__,
            "lacks_package": isinstance(error, ImportError),
        }


def _class_of(job: dict[str, Any]) -> Any:
    """The class of this name or model type, and its fast twin where release 4 has one."""
    by_type = auto.TOKENIZER_MAPPING_NAMES.get(job["model_type"])
    names = [job["class"], *(by_type if isinstance(by_type, tuple) else [by_type])]
    generic = (transformers.PreTrainedTokenizerFast, None)
    for stem in (name.removesuffix("Fast") for name in names if name):
        for name in (f"{stem}Fast", stem):
            if (found := auto.tokenizer_class_from_name(name)) not in generic:
                return found
    return None


def _defaults(tokenizer_class: Any) -> dict[str, Any]:
    if tokenizer_class is None:
        return {}
    slow = getattr(tokenizer_class, "slow_tokenizer_class", None) or tokenizer_class
    options: dict[str, Any] = {"padding_side": tokenizer_class.padding_side}
    for base in (*reversed(tokenizer_class.__mro__), slow):
        for name, parameter in inspect.signature(base.__init__).parameters.items():
            if isinstance(parameter.default, str | int | None):
                options[name] = parameter.default
    is_byte_level = None
    with suppress(Exception):  # only release 5 makes a tokenizer without files
        is_byte_level = "ByteLevel" in repr(tokenizer_class().backend_tokenizer.decoder)
    roles = {key: text for key, text in options.items() if key.endswith("_token")}
    return {
        "name": tokenizer_class.__name__.removesuffix("Fast"),
        "roles": {
            k.removesuffix("_token"): v for k, v in roles.items() if v and isinstance(v, str)
        },
        "options": options,
        "file_names": list(tokenizer_class.vocab_files_names.values()),
        "is_byte_level": is_byte_level,
    }


def _load(job: dict[str, Any]) -> None:
    """Load the job's files from a scratch folder, which holds nothing else."""
    while len(_loaded) >= _MOST_LOADED:
        del _loaded[next(iter(_loaded))]
    loader = _class_of(job) if "class" in job else transformers.AutoTokenizer
    with TemporaryDirectory(prefix="tokdocs-") as folder, chdir(folder):
        at = 0
        for name, size in job["files"]:
            data, at = job["data"][at : at + size], at + size
            Path(name).parent.mkdir(exist_ok=True)
            is_config = name.endswith(("config.json", "special_tokens_map.json"))
            Path(name).write_bytes(_without_paths(data) if is_config else data)
        # A relative name keeps the scratch folder out of transformers' messages.
        _loaded[job["key"]] = loader.from_pretrained(
            ".", trust_remote_code=False, local_files_only=True
        )


def _without_paths(config: bytes) -> bytes:
    """The config without what names a file or code. One that transformers cannot read stays."""

    def cleaned(value: Any) -> Any:
        if isinstance(value, dict):
            return {
                key: inner if _HOLDS_TOKENS.fullmatch(key) else cleaned(inner)
                for key, inner in value.items()
                if not _OPENS.fullmatch(key)
            }
        if isinstance(value, list):
            return list(map(cleaned, value))
        return None if isinstance(value, str) and _OUTSIDE.search(value) else value

    try:
        return json.dumps(cleaned(json.loads(config.decode()))).encode()
    except ValueError:
        return config


def _described(tokenizer: Any) -> dict[str, Any]:
    added = tokenizer.added_tokens_decoder
    before, after = _around(tokenizer)
    return {
        "name": type(tokenizer).__name__.removesuffix("Fast"),
        "release": transformers.__version__,
        "size": tokenizer.vocab_size,
        "added_tokens": [
            {"id": number, "content": token.content, **{f: getattr(token, f) for f in _FLAGS}}
            for number, token in sorted(added.items())
        ],
        "before": before,
        "after": after,
        "unknown_id": tokenizer.unk_token_id,
        "backend": tokenizer.backend_tokenizer.to_str() if tokenizer.is_fast else None,
    }


def _entries(tokenizer: Any) -> dict[str, int]:
    """The vocabulary without the added tokens that follow it."""
    ids, added = _ids(tokenizer), tokenizer.added_tokens_decoder
    ordinary = (number for number in ids.values() if number not in added)
    end = max(tokenizer.vocab_size, max(ordinary, default=-1) + 1)
    return {text: number for text, number in ids.items() if number < end}


def _ids(tokenizer: Any) -> dict[str, int]:
    """The vocabulary, and what a class numbers past it without listing, such as language codes."""
    ids: dict[str, int] = dict(tokenizer.get_vocab())
    if not tokenizer.vocab_files_names:  # it takes any number for a character
        return ids
    with suppress(Exception):  # a class may raise anything for an ID that it does not have
        for number in islice(count(max(ids.values()) + 1), _MOST_UNLISTED):
            text = tokenizer.convert_ids_to_tokens(number)
            if text is None or tokenizer.convert_tokens_to_ids(text) != number:
                break
            ids[text] = number
    return ids


def _around(tokenizer: Any) -> tuple[list[int], list[int]]:
    """The IDs before and after a text, found with the first text whose place among them is sure."""
    last = range(tokenizer.vocab_size)[-50:]
    for text in chain(["a b a"], filter(None, map(tokenizer.convert_ids_to_tokens, last))):
        bare, whole = (tokenizer.encode(text, add_special_tokens=adds) for adds in (False, True))
        starts = [at for at in range(len(whole) + 1) if whole[at : at + len(bare)] == bare]
        if bare and len(starts) == 1:
            return whole[: starts[0]], whole[starts[0] + len(bare) :]
    raise ValueError("no text keeps its IDs when the special tokens are added")


@lru_cache(maxsize=1)  # one tokenizer gets many jobs in a row
def _texts_by_id(key: str) -> dict[int, str]:
    return {number: text for text, number in _ids(_loaded[key]).items()}


def _decoded(tokenizer: Any, job: dict[str, Any]) -> dict[str, Any]:
    is_fast = tokenizer.is_fast
    text_of = tokenizer.backend_tokenizer.id_to_token if is_fast else _texts_by_id(job["key"]).get
    entries = {n: text_of(n) for ids in job["ids"] for n in ids}
    result: dict[str, Any] = {"entries": list(entries.items())}
    if job["decode"] and None not in entries.values():
        # A speech recogniser's class would join repeated letters.
        options = {"clean_up_tokenization_spaces": False, "group_tokens": False}
        result["texts"] = [tokenizer.decode(ids, **options) for ids in job["ids"]]
    return result


def _chat(tokenizer: Any, job: dict[str, Any]) -> dict[str, Any]:
    """The prompt and, if the template marks replies, whether the mask has each token's span."""
    inputs = job["chat"] | {"strftime_now": datetime.fromisoformat(job["now"]).strftime}
    messages = inputs.pop("messages")
    text = tokenizer.apply_chat_template(messages, tokenize=False, **inputs)
    if not (job["is_marked"] and tokenizer.is_fast):
        return {"text": text, "mask": []}
    found = tokenizer.apply_chat_template(
        messages,
        return_dict=True,
        return_assistant_tokens_mask=True,
        tokenizer_kwargs={"return_offsets_mapping": True},
        **inputs,
    )
    return {
        "text": text,
        "mask": list(zip(found["offset_mapping"], found["assistant_masks"], strict=True)),
    }
