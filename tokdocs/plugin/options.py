"""The plugin's options in mkdocs.yml."""

from mkdocs.config import base
from mkdocs.config import config_options as option


class Options(base.Config):  # type: ignore[no-untyped-call]
    """Paths are relative to mkdocs.yml. The manual's configuration page explains each."""

    specs_dir = option.Type(str, default="specs")
    sources = option.ListOfItems(option.Type(str), default=[])
    templates_dir = option.Optional(option.Type(str))
    lexicon = option.Type((str, list), default=[])
    # `!ENV` reads an all-digit commit as a number.
    base_ref = option.Optional(option.Type((str, int, float)))
    prefix = option.Type(str, default="")
    compare = option.Type(dict, default={})
