"""Tells Hugging Face's JSON files apart, which borrow each other's keys.

Content decides. The name only decides what content cannot.
"""

from typing import Any

from tokdocs.base.markers import is_marker
from tokdocs.formats.config_keys import ID_KEY
from tokdocs.formats.token_config import LIST_KEYS
from tokdocs.model.claims import STANDARD_ROLES, Format

_BY_STEM = {
    "tokenizer_config": Format.TOKENIZER_CONFIG,
    "special_tokens_map": Format.SPECIAL_TOKENS_MAP,
    "added_tokens": Format.ADDED_TOKENS,
    "vocab": Format.VOCAB_JSON,
    "encoder": Format.VOCAB_JSON,
    "config": Format.CONFIG,
    "generation_config": Format.GENERATION_CONFIG,
    "chat_template": Format.TEMPLATE_JSON,
}
_CONFIGS = (Format.CONFIG, Format.GENERATION_CONFIG)
_TOKEN_CONFIGS = (Format.TOKENIZER_CONFIG, Format.SPECIAL_TOKENS_MAP)
_ROLE_KEYS = (*(f"{role}_token" for role in STANDARD_ROLES), *LIST_KEYS)
_SETTINGS = ("added_tokens_decoder", "tokenizer_class", "chat_template")


def json_format(data: dict[str, Any], name: str) -> Format | None:
    """The format of a JSON object in a file of this name, if it has one."""
    named = _BY_STEM.get(name.partition(".")[0])

    def has_key(*keys: str) -> bool:  # in a vocabulary any word may be a key, but of a number
        return any(key in data and type(data[key]) is not int for key in keys)

    if isinstance(data.get("model"), dict) and "vocab" in data["model"]:
        return Format.TOKENIZER
    # Configs take any key, so each borrows the others': `model_type`, `tokenizer_class`.
    if has_key("added_tokens_decoder") or (
        named in _TOKEN_CONFIGS and has_key(*_SETTINGS, *_ROLE_KEYS)
    ):
        return _token_config_format(data, named)
    if isinstance(data.get("added_tokens"), list):
        return Format.TOKENIZER
    if named in _CONFIGS:
        return named
    if has_key("model_type", "architectures") and named not in _TOKEN_CONFIGS:
        return Format.CONFIG
    if has_key(*_SETTINGS, *_ROLE_KEYS):
        return _token_config_format(data, named)
    if named in (None, Format.ADDED_TOKENS, Format.VOCAB_JSON) and _is_id_table(data, named):
        return _id_table_format(data, named)
    if named in _TOKEN_CONFIGS:
        is_table = all(type(value) is int for value in data.values())
        return _id_table_format(data, None) if is_table and any(map(is_marker, data)) else named
    if any(key.endswith("_token") and is_marker(str(value)) for key, value in data.items()):
        return _token_config_format(data, named)
    return Format.GENERATION_CONFIG if any(map(ID_KEY.fullmatch, data)) else named


def _token_config_format(data: dict[str, Any], named: Format | None) -> Format:
    if list(data) == ["chat_template"] and named is not Format.TOKENIZER_CONFIG:
        return Format.TEMPLATE_JSON
    if named is Format.TEMPLATE_JSON and not data.keys() & {"added_tokens_decoder", *_ROLE_KEYS}:
        return named
    if named in _TOKEN_CONFIGS and not data.keys() & _SETTINGS:
        return named
    only_tokens = all(key.endswith("_token") or key in LIST_KEYS for key in data)
    return Format.SPECIAL_TOKENS_MAP if only_tokens else Format.TOKENIZER_CONFIG


def _is_id_table(data: dict[str, Any], named: Format | None) -> bool:
    """Whether the object is meant to map tokens to IDs. The reader reports any bad IDs."""
    if named or any(map(is_marker, data)):
        return True
    ids = [value for value in data.values() if type(value) is int]
    return len(ids) > len(data) * 0.9 and not any(map(ID_KEY.fullmatch, data))


def _id_table_format(data: dict[str, Any], named: Format | None) -> Format:
    """Whether a text-to-ID table is vocab.json or added_tokens.json.

    A base vocabulary counts from about 0; added tokens go on from its end.
    """
    if named is Format.ADDED_TOKENS:
        return named
    ids = (value for value in data.values() if type(value) is int)
    if named:
        return named if any(number < 1000 for number in ids) or not data else Format.ADDED_TOKENS
    plain = (
        any(number < 2 for number in ids)
        and len(data) > 20
        and sum(map(is_marker, data)) < len(data) / 2
    )
    return Format.VOCAB_JSON if plain else Format.ADDED_TOKENS
