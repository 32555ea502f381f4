"""Which token has each role."""

from collections.abc import Mapping, Sequence

from tokdocs.base.markers import is_marker
from tokdocs.formats.descriptors import FORMATS, in_rank
from tokdocs.merge.vocabulary import base_file
from tokdocs.model.claims import FileClaims, Format, RoleClaim
from tokdocs.model.tokenizer import Role, Token
from tokdocs.runtimes.transformers.classes import ClassDefaults


def assigned_roles(
    files: Sequence[FileClaims], of_class: ClassDefaults | None, strays: frozenset[str]
) -> dict[str, Role]:
    """Each role, still without its ID: a config's, or else the default of the tokenizer's class.

    A role in a SentencePiece model yields to the class's default too. So does one in a GGUF or
    tekken file, unless that file is the one that is run.
    """
    base = base_file(files)
    name, texts = (of_class.name, of_class.roles) if of_class else (None, {})
    defaults = {role: Role(text, None, None, name) for role, text in texts.items()}
    roles = {}
    for file in reversed(in_rank(files, "roles")):
        is_run = file.format is not Format.SENTENCEPIECE and file is base
        yields_to_class = FORMATS[file.format].has_typed_pieces and not is_run
        for claim in file.roles:
            if claim.text not in strays and not (yields_to_class and claim.role in defaults):
                roles[claim.role] = Role(claim.text, None, claim.origin, flags=claim.flags)
    return roles | {role: default for role, default in defaults.items() if role not in roles}


def with_ids(roles: Mapping[str, Role], tokens: Sequence[Token]) -> dict[str, Role]:
    """The roles with the IDs of their tokens."""
    ids: dict[str | None, int | None] = {token.text: token.id for token in tokens if token.roles}
    return {name: role._replace(id=ids.get(role.text)) for name, role in roles.items()}


def without_unproven_roles(files: Sequence[FileClaims]) -> tuple[FileClaims, ...]:
    """The files without the roles that may be secrets, unless the text is a token in any file.

    A credential under a key such as `db_token` looks just like a role.
    """
    if not any(role.may_be_secret for file in files for role in file.roles):
        return tuple(files)
    declared = {claim.text for file in files for claim in file.tokens}
    declared.update(
        role.text or "" for file in files for role in file.roles if not role.may_be_secret
    )

    def is_proven(role: RoleClaim) -> bool:
        text = role.text or ""
        if text in declared:
            return True
        # Any weak password is an entry of a large vocabulary, so there only a marker counts.
        vocabularies = (file.vocabulary for file in files if file.vocabulary)
        return is_marker(text) and any(found.id_of(text) is not None for found in vocabularies)

    return tuple(file._replace(roles=tuple(filter(is_proven, file.roles))) for file in files)
