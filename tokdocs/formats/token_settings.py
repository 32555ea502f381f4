"""The settings in tokenizer_config.json: what tokdocs follows, and what a class may be given."""

import re
from collections.abc import Container
from typing import Any

from tokdocs.base import limits
from tokdocs.formats.config_keys import read_class
from tokdocs.formats.token_objects import flag
from tokdocs.model.pipeline import Pipeline

_FLAGS = (
    *("do_lower_case", "strip_accents", "tokenize_chinese_chars", "do_basic_tokenize", "legacy"),
    *("add_prefix_space", "split_special_tokens", "clean_up_tokenization_spaces", "keep_accents"),
    *("split_by_punct", "legacy_behaviour", "separate_vocabs", "predict_timestamps", "from_slow"),
)
_CHOICES = ("src_lang", "language_codes", "language", "task", "padding_side", "truncation_side")
# A word such as `right`, `wmt21`, `en_XX` or `fra_Latn`, or a sign.
_SETTING = re.compile(r"(?=.{1,20}$)[A-Za-z][a-z0-9]*([_-]([A-Z]{2}|[A-Za-z][a-z0-9]*))*|.?", re.S)


def read_pipeline(config: dict[str, Any]) -> Pipeline:
    """The class and the settings in a tokenizer_config.json."""
    options: dict[str, Any] = {key: flag(config, key) for key in _FLAGS}
    options |= {key: _choice(config, key) for key in _CHOICES}
    options |= {key: _count(config, key) for key in ("extra_ids", "offset")}
    options["model_max_length"] = _length(config.get("model_max_length", config.get("max_len")))
    # Of these, only that they are set is kept.
    options |= {key: True for key in ("never_split", "sp_model_kwargs") if config.get(key)}
    return read_class(config)._replace(
        model_type=None,  # transformers takes it from config.json alone
        add_bos=flag(config, "add_bos_token"),
        add_eos=flag(config, "add_eos_token"),
        options={key: value for key, value in options.items() if value is not None},
    )


def _choice(config: dict[str, Any], key: str) -> str | None:
    """A language or the like. Any other value could be a path, and becomes `?`."""
    value = config.get(key)
    if value is None:
        return None
    return value if isinstance(value, str) and re.fullmatch(r"[\w -]{1,40}", value) else "?"


def _count(config: dict[str, Any], key: str) -> int | None:
    value = config.get(key)
    return value if type(value) is int and 0 <= value <= limits.TOKENS else None


def _length(value: object) -> int | None:
    """transformers writes 1e30 for no limit."""
    return int(value) if isinstance(value, int | float) and 0 < value < 1e18 else None


def public_part(value: object, tokens: Container[str | None]) -> object:
    """The value with only its tokens and settings. Any other text may be a credential or a path."""

    def is_kept(key: str, inner: object) -> bool:
        if isinstance(inner, dict) and "content" in inner:
            return isinstance(inner["content"], str) and inner["content"] in tokens
        if not isinstance(inner, str) or inner in tokens or key == "__type":
            return re.fullmatch(r"\w*", key) is not None
        return not key.endswith("token") and _SETTING.fullmatch(inner) is not None

    if isinstance(value, dict):
        return {
            key: public_part(inner, tokens) for key, inner in value.items() if is_kept(key, inner)
        }
    if isinstance(value, list):
        return [public_part(inner, tokens) for inner in value if is_kept("", inner)]
    return value
