"""Asks transformers, in the sandbox, what only a tokenizer's class knows."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from tokdocs.base import limits
from tokdocs.base.token_text import quoted
from tokdocs.base.wording import listed
from tokdocs.merge import merge
from tokdocs.model.claims import STANDARD_ROLES, Format
from tokdocs.model.tokenizer import Tokenizer
from tokdocs.run.cache import cached
from tokdocs.run.sandbox import Sandbox
from tokdocs.run.store import stored
from tokdocs.runtimes.define import needs_class
from tokdocs.runtimes.steps import CannotRunError
from tokdocs.runtimes.transformers.classes import ClassDefaults, LoadedClass, names_a_class

sandbox = Sandbox("in_transformers.py", limits.ENGINE_MEMORY_BYTES)

_VOCABULARY_FILES = (Format.VOCAB_JSON, Format.VOCAB_TXT, Format.MERGES)
_FEW_IDS = 1024  # a class with no vocabulary file has one for each byte, and a few more


class TransformersError(CannotRunError):
    """transformers raised an error."""


class Folder(NamedTuple):
    """Files for transformers to load."""

    key: str
    files: Mapping[str, bytes]
    choice: Mapping[str, str | None] = {}
    """The class and the model type. Without them, AutoTokenizer chooses."""

    def ask(self, job: Mapping[str, Any], cpu_seconds: float) -> dict[str, Any]:
        """The answer of the tokenizer in these files. Raises `CannotRunError`."""
        # Any job may be the first, and so have to import transformers.
        seconds = cpu_seconds + limits.TRANSFORMERS_SECONDS
        while (answer := _ask({"key": self.key, **job}, seconds, "run")).get("unloaded"):
            sizes = [(name, len(data)) for name, data in self.files.items()]
            loading = {"key": self.key, "files": sizes, **self.choice}
            _ask(loading, limits.TRANSFORMERS_SECONDS, "load", b"".join(self.files.values()))
        return answer


def _ask(job: Mapping[str, Any], seconds: float, verb: str, data: bytes = b"") -> dict[str, Any]:
    answer: dict[str, Any] | None = sandbox.ask(job, seconds, data)
    if answer is None:
        raise CannotRunError(
            f"transformers crashed, or was stopped at a limit of time or memory, as it tried to "
            f"{verb} it."
        )
    if "failure" in answer:
        said = quoted(answer["failure"], 300)
        kind: type[CannotRunError] = TransformersError
        remedy = "Add tokenizer.json, or correct what it names."
        if answer["lacks_package"]:
            kind, remedy = CannotRunError, "Install that package."
        raise kind(f"transformers {answer['release']} cannot {verb} it, and says {said}.", remedy)
    return answer


def _choice(tokenizer: Tokenizer) -> dict[str, str | None]:
    """The class, and the model type whose class is taken if there is none of that name."""
    name, model_type = tokenizer.pipeline.tokenizer_class, tokenizer.pipeline.model_type
    if name:  # release 5 dropped classes such as MT5Tokenizer, and gave `mt5` another
        stem = name.removesuffix("Fast").removesuffix("Tokenizer").lower()
        model_type = None if tokenizer.pipeline.has_own_code else stem
    return {"class": name, "model_type": model_type}


def class_defaults(tokenizer: Tokenizer) -> ClassDefaults | None:
    """The defaults of the class that the files choose, if transformers has that class."""
    if not names_a_class(tokenizer.pipeline):
        return None
    job = {"defaults": True, **_choice(tokenizer)}
    try:
        ask = partial(_ask, job, limits.TRANSFORMERS_SECONDS, "find")
        answer = cached(job, lambda: stored(job, ask))
    except CannotRunError:
        return None
    return ClassDefaults(**answer) if answer else None


def is_byte_level(tokenizer: Tokenizer) -> bool | None:
    """Whether the decoder is byte-level, by the files or else by their class. None if unknown."""
    if tokenizer.pipeline.byte_level is None and (defaults := class_defaults(tokenizer)):
        return defaults.is_byte_level
    return tokenizer.pipeline.byte_level


def clean_folder(tokenizer: Tokenizer) -> Folder:
    """The files as their maker would have saved them, under the names that their class reads."""
    defaults = class_defaults(tokenizer)
    if defaults is None:
        settings = tokenizer.pipeline
        named = settings.tokenizer_class or f"of the model type {settings.model_type}"
        alone = f", or name {tokenizer.base_file} alone to follow SentencePiece"
        is_pieces = tokenizer.base_format is Format.SENTENCEPIECE
        raise CannotRunError(
            f"the class {named} decides how text is split, and transformers does not have it.",
            f"Add tokenizer.json{alone if is_pieces else ''}.",
        )
    files = {}
    for file in reversed(tokenizer.files):
        if cause := file.algorithm and file.algorithm.settings.get("unreadable"):
            raise CannotRunError(f"{file.name}: {cause}")
        has_own_name = file.format in (Format.SENTENCEPIECE, Format.CLASS_FILE)
        if data := tokenizer.clean_bytes(file):
            files[file.name if has_own_name else file.format.value] = data
    models = [name for name in defaults.file_names if name.endswith(".model")]
    if models and (file := tokenizer.file(Format.SENTENCEPIECE)):
        files[models[0]] = files.pop(file.name)
    # Release 5 would make up an empty vocabulary, or one without merges.
    needed = [name for name in defaults.file_names if name in _VOCABULARY_FILES or name in models]
    if lacking := [name for name in needed if name not in files]:
        cause = f"{defaults.name} reads {listed(lacking)}, which the files lack."
        raise CannotRunError(cause, "Add that, or tokenizer.json.")
    return Folder(f"clean {tokenizer.digest}", files, _choice(tokenizer))


def load_class(tokenizer: Tokenizer) -> LoadedClass:
    """What the class makes of the files. Raises `CannotRunError`."""
    loaded = cached(
        ("class", tokenizer.digest),
        lambda: LoadedClass(**clean_folder(tokenizer).ask({}, limits.CPU_SECONDS)),
    )
    # A class that passes over the vocabulary's file keeps a few entries of its own.
    if tokenizer.vocabulary and loaded.size < tokenizer.vocabulary.size / 2:
        cause = f"{loaded.title} does not read the entries of {tokenizer.base_file}."
        raise CannotRunError(cause, "Add tokenizer.json.")
    return loaded


def with_class(tokenizer: Tokenizer, *, needs_roles: bool = True) -> Tokenizer:
    """The tokenizer with its class's roles and numbering. transformers is asked only if need be."""
    may_renumber = needs_class(tokenizer) and not _is_numbered(tokenizer)
    if not (may_renumber or (needs_roles and not _has_its_roles(tokenizer))):
        return tokenizer
    if (defaults := class_defaults(tokenizer)) is None:
        return tokenizer
    loaded = None
    if may_renumber and (tokenizer.vocabulary or not defaults.file_names):
        with suppress(CannotRunError):  # running it gives the reason
            loaded = load_class(tokenizer)._replace(entries=_class_entries(tokenizer))
    return merge(tokenizer.files, defaults, loaded)


def _class_entries(tokenizer: Tokenizer) -> Mapping[str, int]:
    answer = cached(
        ("entries", tokenizer.digest),
        lambda: clean_folder(tokenizer).ask({"entries": True}, limits.CPU_SECONDS),
    )
    entries: Mapping[str, int] = answer["entries"]
    return entries


def _is_numbered(tokenizer: Tokenizer) -> bool:
    """Whether the files give the vocabulary's IDs in a way that no class changes."""
    if tokenizer.vocabulary is None:  # then either its file is missing, or the class needs none
        return (
            not tokenizer.file(Format.TOKENIZER_CONFIG)
            or max(tokenizer.by_id, default=0) > _FEW_IDS
        )
    if tokenizer.base_format is Format.VOCAB_JSON:
        return tokenizer.file(Format.MERGES) is not None and not tokenizer.file(Format.VOCAB_TXT)
    return (
        tokenizer.base_format is Format.VOCAB_TXT and tokenizer.vocabulary.notation == "wordpiece"
    )


def _has_its_roles(tokenizer: Tokenizer) -> bool:
    """Whether the files name the roles as transformers saves them, and all that templates read."""
    origins = tokenizer.role_origins.items()
    named = {role for role, at in origins if tokenizer.format_of(at) is not Format.SENTENCEPIECE}
    if not (tokenizer.vocabulary or tokenizer.file(Format.TOKENIZER_CONFIG)):
        return True  # there is nothing that a class could load
    sources = " ".join(template.source for template in tokenizer.templates.values())
    read = set(re.findall(r"\b(\w+)_token\b", sources)).intersection(STANDARD_ROLES)
    return "unk" in named and not named.isdisjoint(("eos", "sep")) and named >= read
