"""Reads a model's files, and what its YAML declares, into one tokenizer."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from tokdocs.base.errors import InputError, NotATokenFileError, Problem, bad_input
from tokdocs.base.packing import digest
from tokdocs.base.wording import listed
from tokdocs.formats import read_file
from tokdocs.formats.descriptors import FORMATS
from tokdocs.formats.file_names import is_tokenizer_file
from tokdocs.merge import merge
from tokdocs.model.claims import FileClaims, Format, Origin, RoleClaim, SourceFile, TokenClaim
from tokdocs.model.pipeline import Pipeline
from tokdocs.model.spec import Spec
from tokdocs.model.tokenizer import Tokenizer
from tokdocs.run.classes import with_class
from tokdocs.sources.files import entries
from tokdocs.sources.locate import Located


def read_tokenizer(located: Located, *, needs_roles: bool = True) -> Tokenizer:
    """The tokenizer in these files. An error lists every file that is unusable.

    Without `needs_roles`, transformers is not started only to learn the class's default roles.
    """
    spec = located.spec
    claims = _read_files(located.files)
    if spec.file and (declared := _declared(spec, spec.file)):
        claims.append(declared)
    _require_tokens(spec, claims)
    tokenizer = with_class(merge(claims), needs_roles=needs_roles)
    if problems := list(_unknown_role_holders(spec, tokenizer)):
        raise InputError(*problems)
    return tokenizer


def _require_tokens(spec: Spec, claims: Sequence[FileClaims]) -> None:
    holders = [file for file in claims if not FORMATS[file.format].is_companion]
    if holders and all(file.format is Format.GGUF and not file.vocabulary for file in holders):
        cause = "it has no tokenizer. If the model is split into several files, use the first."
        raise bad_input(holders[0].path, cause)
    if holders:
        return
    if spec.path is None:
        remedy = "If they are in a GGUF file, download that and point at it."
    elif below := _token_folders(spec.path):
        remedy = f"Point at a folder that has them: {listed(below)}."
    else:
        remedy = (
            "Add tokenizer.json, tokenizer_config.json, added_tokens.json, "
            "special_tokens_map.json or a vocabulary."
        )
    raise NotATokenFileError(Problem(spec.path or spec.where, f"no token files here. {remedy}"))


def _token_folders(path: Path) -> list[str]:
    folders = (folder for folder in (entries(path) if path.is_dir() else ()) if folder.is_dir())
    return [f.name for f in folders if any(is_tokenizer_file(p.name) for p in entries(f))]


def _unknown_role_holders(spec: Spec, tokenizer: Tokenizer) -> Iterator[Problem]:
    """A role alone would make a token of a misspelling."""
    files = (file for file in tokenizer.files if file.format is not Format.SPEC)
    named = {role.text for file in files for role in file.roles}
    for text, note in spec.tokens.items():
        token = tokenizer.by_text.get(text) if note.roles else None
        if token and token.id is None and not token.claims and text not in named:
            yield spec.missing_token(text, sorted(tokenizer.by_text.keys() - {text}))


def _read_files(files: Sequence[SourceFile]) -> list[FileClaims]:
    claims: list[FileClaims] = []
    errors: list[InputError] = []
    for file in files:
        try:
            claims.append(read_file(file))
        except InputError as error:
            errors.append(error)
    if len(errors) == len(files) == 1:
        raise errors[0]
    if errors:
        raise InputError(*(problem for error in errors for problem in error.problems))
    return claims


def _declared(spec: Spec, file: Path) -> FileClaims | None:
    """Tokens and roles that exist only in code, as the author's YAML gives them."""
    tokens, roles = [], []
    for text, note in spec.tokens.items():
        origin = Origin(file.name, ("tokens", text))
        if note.declares:
            tokens.append(TokenClaim(text, note.id, origin, note.special))
        roles += [RoleClaim(role, text, origin) for role in note.roles]
    if not (tokens or roles or spec.split_pattern):
        return None
    pipeline = Pipeline(split_pattern=spec.split_pattern)
    claims = FileClaims(
        file.name, file, Format.SPEC, tuple(tokens), tuple(roles), pipeline=pipeline
    )
    return claims._replace(digest=digest((tokens, roles, pipeline)))
