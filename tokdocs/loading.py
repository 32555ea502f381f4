"""Takes one model from its spec through files, merge, chat and meaning."""

from collections.abc import Sequence
from pathlib import Path

from tokdocs.chat import read_chat
from tokdocs.claims import FileClaims, Format, Origin, RoleClaim, TokenClaim
from tokdocs.errors import InputError, NotATokenFileError, Problem, bad_input
from tokdocs.formats import read_file
from tokdocs.meaning import understand
from tokdocs.meaning.lexicon import Lexicon
from tokdocs.merge import merge
from tokdocs.merge.gaps import find_gaps
from tokdocs.model import Model
from tokdocs.sources import hub
from tokdocs.sources.files import SourceFile, model_files
from tokdocs.spec import Spec

_NO_TOKENS = (Format.CONFIG, Format.GENERATION_CONFIG, Format.TEMPLATE, Format.TEMPLATE_JSON)


def locate(spec: Spec) -> tuple[list[SourceFile], str | None]:
    """The model's files on this machine, and the Hub commit if they come from there."""
    if spec.path:
        return model_files(spec.path, spec.exclude), None
    try:
        snapshot = hub.fetch(spec.hub or "", spec.revision)
    except InputError as error:
        raise InputError(spec.problem(str(error), "hub")) if spec.file else error from None
    return model_files(snapshot, spec.exclude) if snapshot.is_dir() else [], snapshot.name


def load_model(spec: Spec, lexicon: Lexicon) -> Model:
    """The model that the spec describes."""
    return read_model(spec, *locate(spec), lexicon)


def read_model(
    spec: Spec, files: Sequence[SourceFile], commit: str | None, lexicon: Lexicon
) -> Model:
    """The model in these files. An error lists every file that is unusable."""
    claims = _read_files(files)
    if spec.file and (declared := _declared(spec, spec.file)):
        claims.append(declared)
    if all(file.format in _NO_TOKENS for file in claims):
        cause = (
            "no token files here. Add tokenizer.json, tokenizer_config.json, added_tokens.json, "
            "special_tokens_map.json or a vocabulary."
        )
        raise NotATokenFileError(Problem(spec.path or spec.where, cause))
    if all(file.format is Format.GGUF and not file.vocabulary for file in claims):
        raise bad_input(
            claims[0].path, "it holds no tokenizer. Of a split model, use the first file."
        )
    tokenizer = merge(claims)
    chat = read_chat(tokenizer)
    understood = understand(tokenizer, chat, spec, lexicon)
    return Model(spec, tokenizer, *understood, chat, tuple(find_gaps(tokenizer)), commit)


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
    if not tokens and not roles:
        return None
    return FileClaims(file.name, file, Format.SPEC, tuple(tokens), tuple(roles))
