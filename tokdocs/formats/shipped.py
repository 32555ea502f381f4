"""Reads the files beside a tokenizer. Only checks use them, so a damaged one is no error."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeVar, get_args

from tokdocs.base.text_files import decode
from tokdocs.base.wording import listed
from tokdocs.formats.architecture import read_architecture
from tokdocs.formats.documents import read_card, read_modelfile
from tokdocs.formats.file_names import (
    ADAPTER_CONFIG,
    CARD,
    MODELFILE,
    POOLING_FOLDER,
    WEIGHTS_INDEX,
)
from tokdocs.formats.gguf import embedding_rows
from tokdocs.formats.model_config import EXTRA_ROWS
from tokdocs.formats.safetensors import is_input_table, is_output_table, read_shapes
from tokdocs.model.claims import Origin, SourceFile
from tokdocs.model.shipped import Adapter, Document, Part, Shipped, Table, Unread, Weights

_DOCUMENT_BYTES = 2**20
_JSON_BYTES = 64 * 2**20
_ADAPTER_WEIGHTS = "adapter_model.safetensors"
_SHARD = re.compile(r"[\w.-]{1,100}\.safetensors")  # whatever matches may be published
_PICKLED = re.compile(r"(pytorch_model|adapter_model|consolidated)[\w.-]*\.(bin|pth?)")
_EMBEDDINGS = re.compile(
    r"embed_tokens|embed_in|(word|tok|token)_embed|\b(wte|shared|embeddings?)\b"
)
_OUTPUTS = re.compile(
    r"lm_(head|loss)|embed_out|proj_out|\b(output(_layer|_projection)?|head|decoder)\b"
)
# Model types whose tables have more or fewer rows than `vocab_size`, by a known number or not.
_OWN_SIZES = re.compile("|".join([*EXTRA_ROWS, "kyutai|hf_olmo|bark|dia$|csm"]))
_OTHER_SIZE = re.compile(r"(?!(type_)?vocab_size$).*vocab.*")

_Result = TypeVar("_Result")
_Shapes = Mapping[str, Mapping[str, list[int]] | None]
"""By file, each tensor's shape. None for a file that cannot be read."""


def read_shipped(files: Iterable[SourceFile], listing: Collection[str] | None) -> Shipped:
    """The facts in the files that can be opened, and what of the model was not read.

    `listing` has every name in the model's folder. It is None for a model on the Hub.
    """
    paths, names = dict(files), listing or ()
    config = _json(paths.get("config.json"))
    shapes = {name: _read(paths.get(name), read_shapes) for name in _weight_files(paths, names)}
    modelfiles = [_modelfile(n, paths.get(n), names) for n in names if MODELFILE.fullmatch(n)]
    card = next(filter(CARD.fullmatch, names), "")
    card_text = _read(paths.get(card), _text)
    module = next(filter(POOLING_FOLDER.fullmatch, names), None)
    pooling = _json(paths.get(f"{module}/config.json"))
    adapter = _adapter(_json(paths.get(ADAPTER_CONFIG)), shapes.get(_ADAPTER_WEIGHTS), config)
    unread = [Unread("weights", needs) for needs in _unread_weights(shapes, paths, names)]
    if ADAPTER_CONFIG in names and adapter is None:
        unread.append(Unread("adapter", f"a readable {ADAPTER_CONFIG} with peft_type"))
    if None in modelfiles:
        unread.append(Unread("modelfile", "a readable Modelfile whose FROM is a local path"))
    if card and card_text is None:
        unread.append(Unread("card", f"a readable {card}"))
    if module and not pooling:
        unread.append(Unread("pooling", f"a readable {module}/config.json"))
    if listing is None:
        unread = [Unread(part, "a local copy of the whole model") for part in get_args(Part)]
    return Shipped(
        weights=_weights(shapes, config),
        adapter=adapter,
        modelfiles=tuple(filter(None, modelfiles)),
        card=None if card_text is None else read_card(card, card_text),
        architecture=read_architecture(config, pooling),
        unread=tuple(unread),
    )


def gguf_tables(files: Iterable[SourceFile]) -> tuple[Table, ...]:
    """The embedding table of each of these GGUF files that has one."""
    return tuple(
        Table(rows, Origin(name, (tensor,)))
        for name, path in files
        for tensor, rows in (_read(path, embedding_rows) or {}).items()
    )


def _modelfile(name: str, path: Path | None, beside: Collection[str]) -> Document | None:
    return read_modelfile(name, _read(path, _text) or "", beside)


def _indexed(paths: Mapping[str, Path]) -> dict[str, str]:
    """The shard of each tensor, by the index. It only names files: no path in it is opened."""
    found = _json(paths.get(WEIGHTS_INDEX)).get("weight_map")
    shards = found.items() if isinstance(found, dict) else ()
    return {tensor: f for tensor, f in shards if isinstance(f, str) and _SHARD.fullmatch(f)}


def _weight_files(paths: Mapping[str, Path], names: Collection[str]) -> list[str]:
    """The files in which loaders find the token tables."""
    if ADAPTER_CONFIG in names and _ADAPTER_WEIGHTS in names:
        return [_ADAPTER_WEIGHTS]
    if "model.safetensors" in names:
        return ["model.safetensors"]
    named = {f for t, f in _indexed(paths).items() if is_input_table(t) or is_output_table(t)}
    if chosen := [name for name in names if name in named]:
        return chosen
    for stem in ("model", "consolidated"):
        if shards := [n for n in names if re.fullmatch(rf"{stem}(-\d+-of-\d+)?\.safetensors", n)]:
            return shards
    return []


def _unread_weights(
    shapes: _Shapes, paths: Mapping[str, Path], names: Collection[str]
) -> Iterator[str]:
    """What is needed in place of weights that are damaged, linked, missing or pickled."""
    if closed := [name for name, found in shapes.items() if found is None]:
        yield f"the content of {listed(closed, 2)}"
    is_whole = not shapes.keys().isdisjoint(("model.safetensors", _ADAPTER_WEIGHTS))
    if not is_whole and (absent := sorted({*_indexed(paths).values()}.difference(names))):
        yield f"{listed(absent, 2)}, which {WEIGHTS_INDEX} names"
    if not shapes and (pickled := next(filter(_PICKLED.fullmatch, names), None)):
        yield f"the weights as safetensors, since {pickled} is a pickle"


def _weights(shapes: _Shapes, config: Mapping[str, Any]) -> Weights | None:
    tables = {
        tensor: Table(shape[0], Origin(file, (tensor,)))
        for file, found in shapes.items()
        for tensor, shape in (found or {}).items()
        if len(shape) == 2 and shape[1] > 1  # a packed, quantised tensor has one column
    }
    inputs = max((tables[name] for name in tables if is_input_table(name)), default=None)
    outputs = max((tables[name] for name in tables if is_output_table(name)), default=None)
    follows = _ADAPTER_WEIGHTS not in shapes and _follows_vocab_size(config)
    return Weights(main, outputs, follows) if (main := inputs or outputs) else None


def _follows_vocab_size(config: Mapping[str, Any]) -> bool:
    """False for custom modelling code, and for a second size such as `padded_vocab_size`."""
    kind = config.get("model_type")
    if not isinstance(kind, str) or _OWN_SIZES.match(kind) or "auto_map" in config:
        return False
    keys = list(config)
    if isinstance(text_config := config.get("text_config"), dict):
        keys += text_config
    return not any(map(_OTHER_SIZE.fullmatch, keys))


def _adapter(
    config: Mapping[str, Any], tensors: Collection[str] | None, base: Mapping[str, Any]
) -> Adapter | None:
    if "peft_type" not in config:
        return None
    whole, targets = config.get("modules_to_save"), config.get("target_modules")
    # PEFT takes a string for a regular expression, whose effect only the weights show safely.
    is_pattern = isinstance(targets, str) and targets != "all-linear"
    modules = [whole, None if is_pattern else targets]
    indices = config.get("trainable_token_indices")
    if config["peft_type"] == "TRAINABLE_TOKENS":
        whole, modules, indices = None, [], config.get("token_indices")
    lists = indices.values() if isinstance(indices, dict) else [indices]
    ids = {n for numbers in lists if isinstance(numbers, list) for n in numbers if type(n) is int}
    saved = None if tensors is None else list(filter(_EMBEDDINGS.search, tensors))
    # A resized table is saved whether it was trained or not. LoRA's own tensors prove training.
    trains = bool(_EMBEDDINGS.search(repr(modules))) or any("lora_" in t for t in saved or ())
    is_unknown = is_pattern and saved is None and not trains
    holds = None if saved is None else bool(saved)
    # PEFT trains a tied output table along with single rows, and otherwise only if it is asked to.
    is_untied, task = base.get("tie_word_embeddings") is False, config.get("task_type")
    follows = (ids or config.get("ensure_weight_tying")) and not is_untied
    named = repr([modules, indices, [t for t in tensors or () if "lora_" in t]])
    # Architectures name that table freely, so any other module that is trained whole may be it.
    has_other = isinstance(whole, list) and not all(map(_EMBEDDINGS.search, map(str, whole)))
    may_train = follows or has_other or _OUTPUTS.search(named) or (is_pattern and saved is None)
    freezes = (task in ("CAUSAL_LM", "SEQ_2_SEQ_LM") if task else is_untied) and not may_train
    return Adapter(ADAPTER_CONFIG, None if is_unknown else trains, holds, (*sorted(ids),), freezes)


def _read(path: Path | None, reader: Callable[[BinaryIO], _Result]) -> _Result | None:
    """What the reader returns for the file. None if it is absent or damaged."""
    if path:
        with suppress(OSError, ValueError, RecursionError), path.open("rb") as stream:
            return reader(stream)
    return None


def _text(file: BinaryIO) -> str:
    return decode(file.read(_DOCUMENT_BYTES), errors="replace")


def _json(path: Path | None) -> dict[str, Any]:
    data = _read(path, lambda file: json.loads(decode(file.read(_JSON_BYTES), errors="replace")))
    return data if isinstance(data, dict) else {}
