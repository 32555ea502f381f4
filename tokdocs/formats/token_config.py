"""tokenizer_config.json, special_tokens_map.json and chat_template.json, which share their keys."""

import re
from collections.abc import Iterator
from json import dumps

from tokdocs.formats.config_keys import local_paths, other_ids
from tokdocs.formats.content import Content
from tokdocs.formats.json_files import JsonFile, pairs
from tokdocs.formats.token_objects import added_token, flag, text_and_flags
from tokdocs.formats.token_settings import public_part, read_pipeline
from tokdocs.model.claims import (
    STANDARD_ROLES,
    FileClaims,
    Format,
    Repeat,
    RoleClaim,
    Template,
    TokenClaim,
)

LIST_KEYS = ("additional_special_tokens", "extra_special_tokens", "chat_control_tokens")
_ROLE_TABLES = ("model_specific_special_tokens", "extra_special_tokens")
_DECODER = "added_tokens_decoder"
_EXTRAS = "extra_special_tokens"
_CREDENTIAL = re.compile(
    r"(^|_)(o?auth(oriz\w+|entic\w+)?|hf|hub|hugging_?face|access|api|secret|bearer|refresh"
    r"|session|private|login|wandb|github|gh|gitlab)_token$",
    re.IGNORECASE,
)
_PIPED = re.compile(r"<[|｜].{1,60}[|｜]>")
_NAME = "|".join(
    rf"/?{letter}{{1,40}}(?:(?:\d\d?|_\d{{3,5}}){letter}{{0,20}})?"
    for letter in (r"(?:[^\W\dA-Z]|[ ▁:-])", "[A-Z_ ▁:-]")
)
# Words of one case in a marker's brackets, or too little text to be a secret.
_SURELY_A_TOKEN = re.compile(
    rf"{_PIPED.pattern}|<[|｜]?({_NAME})[|｜/]?>|\[({_NAME})\]|.{{1,3}}|\s+"
)


def read_token_config(content: Content, kind: Format) -> FileClaims:
    """The tokens, roles and templates of any of the three files."""
    json = content.json
    tokens, roles = (*_decoder(json), *_listed(json)), tuple(_roles(json))
    texts = {claim.text for claim in tokens} | {r.text for r in roles if not r.may_be_secret}
    public = public_part(json.data, texts)
    has_named_extras = isinstance(json.data.get(_EXTRAS, {}), dict)
    return FileClaims(
        *json.file,
        kind,
        tokens=tokens,
        roles=roles,
        templates=tuple(_templates(json)),
        repeats=tuple(_repeats(json)),
        pipeline=read_pipeline(json.data),
        has_decoder=_DECODER in json.data,
        # Only the standard roles count, since the key of a credential's ID is spelt alike.
        other_ids=tuple(c for c in other_ids(json, every=True) if c.role in STANDARD_ROLES),
        local_paths=local_paths(json),
        unnamed_extras=None if has_named_extras else json.origin(_EXTRAS),
        clean=b"" if kind is Format.TEMPLATE_JSON else dumps(public).encode(),
    )


def read_processor_config(content: Content) -> FileClaims:
    """The chat template that a multimodal model's processor uses, if the file has one."""
    templates = tuple(_templates(content.json))
    return FileClaims(*content.file, Format.PROCESSOR_CONFIG, templates=templates)


def _repeats(json: JsonFile) -> Iterator[Repeat]:
    """The repeated keys in the settings that tokdocs reads. Other keys must not be published."""
    understood = {_DECODER, *LIST_KEYS, *_ROLE_TABLES, "chat_template", "tokenizer_class"}
    understood.update(k for k in json.data if k.endswith("_token") and not _CREDENTIAL.search(k))
    yield from (repeat for repeat in json.repeats(json.data) if repeat.key in understood)
    for key, value in json.data.items():
        if key in understood:
            yield from json.repeats_below(value, key)


def _decoder(json: JsonFile) -> Iterator[TokenClaim]:
    entries = json.get(dict, _DECODER) or {}
    json.check_added(entries)
    for key, entry in pairs(entries):
        number = int(key) if re.fullmatch(r"-?[0-9]{1,20}", key) else key
        yield added_token(json, entry, number, (_DECODER, key))


def _listed(json: JsonFile) -> Iterator[TokenClaim]:
    for key, entries in pairs(json.data):
        if key not in LIST_KEYS or entries is None:
            continue
        if isinstance(entries, dict) and key in _ROLE_TABLES:
            continue
        if not isinstance(entries, list):
            raise json.error((key,), f"`{key}` must be a list. Put its tokens in [ ].")
        json.check_added(entries)
        for position, entry in enumerate(entries):
            if entry is not None:
                text, flags = text_and_flags(json, entry, (key, position))
                special = flag(entry, "special") is not False
                yield TokenClaim(text, None, json.origin(key, position), special, flags, "listed")


def _roles(json: JsonFile) -> Iterator[RoleClaim]:
    """The file's role claims, in rising order of precedence.

    Credentials end in `_token` too and can have any name, so doubtful claims get `may_be_secret`.
    """
    for key, entry in pairs(json.data):
        if key.removesuffix("_token") in STANDARD_ROLES and key.endswith("_token"):
            yield _role(json, entry, key)
        elif key.endswith("_token") and _text(entry) is not None:
            yield _unfamiliar_role(json, entry, key)
    for table in _ROLE_TABLES:
        named = json.data.get(table)
        for key, entry in pairs(named) if isinstance(named, dict) else ():
            if _text(entry) is not None or not _CREDENTIAL.search(key):
                yield _unfamiliar_role(json, entry, table, key)


def _unfamiliar_role(json: JsonFile, entry: object, *path: str) -> RoleClaim:
    role = _role(json, entry, *path)
    if role.text is None or role.role in STANDARD_ROLES:
        return role
    shape = _PIPED if _CREDENTIAL.search(path[-1]) else _SURELY_A_TOKEN
    # `gmask_token: "[gMASK]"` tells nothing that its key does not.
    repeats_key = role.text.lower() in (f"[{role.role}]", f"<{role.role}>")
    return role._replace(may_be_secret=not (repeats_key or shape.fullmatch(role.text)))


def _text(entry: object) -> str | None:
    text = entry.get("content") if isinstance(entry, dict) else entry
    return text if isinstance(text, str) else None


def _role(json: JsonFile, entry: object, *path: str) -> RoleClaim:
    role = path[-1].removesuffix("_token")
    if entry is None:
        return RoleClaim(role, None, json.origin(*path))
    text, flags = text_and_flags(json, entry, path)
    return RoleClaim(role, text, json.origin(*path), flags)


def _templates(json: JsonFile) -> Iterator[Template]:
    value = json.data.get("chat_template")
    if isinstance(value, str):
        yield Template("default", value, json.origin("chat_template"))
        return
    if isinstance(value, dict):
        value = [{"name": name, "template": source} for name, source in value.items()]
    for position, entry in enumerate(value if isinstance(value, list) else filter(None, [value])):
        match entry:
            case {"name": str(name), "template": str(source)}:
                yield Template(name, source, json.origin("chat_template", position))
            case _:
                cause = '`chat_template` must be text, or a list of {"name", "template"}.'
                raise json.error(("chat_template", position), f"{cause} Correct it.")
