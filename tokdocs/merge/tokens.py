"""Which texts are a model's tokens, and each one's ID and flags."""

from collections.abc import Collection, Mapping, Sequence

from tokdocs.base.markers import vocabulary_markers
from tokdocs.model.claims import (
    NO_FLAGS,
    STANDARD_ROLES,
    TABLE_ROLES,
    FileClaims,
    Flags,
    Format,
    IdClaim,
    TokenClaim,
)
from tokdocs.model.tokenizer import Role, Token
from tokdocs.model.vocabulary import Vocabulary


def merge_tokens(
    files: Sequence[FileClaims],
    skipped: frozenset[str],
    roles: Mapping[str, Role],
    ids: Mapping[str, IdClaim],
    vocabulary: Vocabulary | None,
    strays: frozenset[str],
    class_entries: Mapping[str, int],
) -> tuple[Token, ...]:
    """Every token that any file names, once, in order of ID."""
    claims = _claims_by_text(files, vocabulary)
    roles_of: dict[str, dict[str, Role]] = {}
    for name, role in roles.items():
        if role.text:
            roles_of.setdefault(role.text, {})[name] = role
    read_roles = {c.text for file in files if file.name not in skipped for c in file.roles}
    pointed = _roles_by_id(ids, roles)
    formats = {file.name: file.format for file in files}
    in_vocabulary = {**(_tokens_in(vocabulary, roles) if vocabulary else {}), **class_entries}
    says_special = any(file.format is Format.TOKENIZER for file in files)
    for text in in_vocabulary:
        claims.setdefault(text, [])

    tokens = []
    for text, own in claims.items():
        read = [claim for claim in own if claim.origin.file not in skipped] if skipped else own
        token_id = _token_id(text, own, read, in_vocabulary, vocabulary)
        names: tuple[str, ...] = ()
        if (its_roles := roles_of.get(text, {})) or token_id in pointed:
            names = (*_ordered(its_roles), *pointed.get(token_id, ()))
        special, flags = _special_and_flags(read, its_roles, formats)
        if special is None and says_special and text in in_vocabulary:
            special = False
        loaded = (bool(read) or text in read_roles or text in in_vocabulary) and text not in strays
        tokens.append(Token(text, token_id, special, names, flags, tuple(own), loaded))
    tokens.sort(key=lambda token: (token.id is None, token.id or 0, not token.loaded))
    return tuple(tokens)


def count_tokens(tokens: Sequence[Token], vocabulary: Vocabulary | None) -> int | None:
    """The vocabulary's size plus the loaded tokens outside it; None without a vocabulary."""
    if vocabulary is None:
        return None
    loaded = [token for token in tokens if token.loaded]
    outside = {t.text: t.id for t in loaded if t.id is None or vocabulary.text_of(t.id) is None}
    # A loader reuses the entry of the same text, whatever ID was declared.
    reused = set(outside).intersection(vocabulary.texts) if outside else ()
    new = [number for text, number in outside.items() if text not in reused]
    return vocabulary.size + len(set(new) - {None}) + new.count(None)


def _tokens_in(vocabulary: Vocabulary, roles: Mapping[str, Role]) -> dict[str, int]:
    """The entries that no file need declare: markers, and those that the class gives a role."""
    found = dict(vocabulary_markers(vocabulary.texts, vocabulary.ids))
    for text in {role.text for role in roles.values() if role.text and role.default_of}:
        if text not in found and (number := vocabulary.id_of(text)) is not None:
            found[text] = number
    return found


def _claims_by_text(
    files: Sequence[FileClaims], vocabulary: Vocabulary | None
) -> dict[str, list[TokenClaim]]:
    """Each text's claims, the most believed first. Texts are in declared order, roles first."""
    claims: dict[str, list[TokenClaim]] = {
        role.text: [] for file in files for role in file.roles if role.text
    }
    for file in files:
        own = file.tokens
        if file.format is Format.SENTENCEPIECE and vocabulary and vocabulary is not file.vocabulary:
            # Converters renumber pieces, so these IDs mean nothing if another vocabulary wins.
            own = tuple(claim._replace(id=None) for claim in own)
        for claim in own:
            earlier = claims.setdefault(claim.text, [])
            if file.repeats and earlier and earlier[0].origin == claim.origin:
                earlier.insert(0, claim)  # of a repeated key, parsers keep the last
            else:
                earlier.append(claim)
    return claims


def _token_id(
    text: str,
    own: list[TokenClaim],
    read: list[TokenClaim],
    in_vocabulary: Mapping[str, int],
    vocabulary: Vocabulary | None,
) -> int | None:
    """The ID from a file that loaders read, or else the vocabulary, or else a skipped file."""
    for claim in read:
        if claim.id is None:
            continue
        if claim.kind == "piece" and vocabulary and vocabulary.text_of(claim.id) != text:
            continue  # of an outranked vocabulary
        return claim.id
    if text in in_vocabulary:
        return in_vocabulary[text]
    if vocabulary and (found := vocabulary.id_of(text)) is not None:
        return found
    return next((claim.id for claim in own if claim.id is not None), None)


def _special_and_flags(
    claims: Sequence[TokenClaim], roles: Mapping[str, Role], formats: Mapping[str, Format]
) -> tuple[bool | None, Flags]:
    """Whether a token is special, and its flags, from its claims and roles.

    A standard role forces `special` on. A list or another role does so unless a flag denies it.
    """
    if len(claims) == 1 and not roles:
        return claims[0].special, claims[0].flags
    roles = {name: role for name, role in roles.items() if role.origin}  # what the files say
    ranked = sorted(claims, key=lambda claim: _flag_rank(claim, formats))
    stated = [
        c.special for c in ranked if c.special is not None and not (roles and c.kind == "piece")
    ]
    flags = [c.flags for c in ranked] + [role.flags for role in roles.values()]
    is_forced = not roles.keys().isdisjoint(STANDARD_ROLES) or (roles and not stated)
    special = True if is_forced else next(iter(stated), None)
    return special, next((found for found in flags if found != NO_FLAGS), NO_FLAGS)


def _flag_rank(claim: TokenClaim, formats: Mapping[str, Format]) -> int:
    """A sort key that puts first the claim whose flags win.

    Flags come from `added_tokens_decoder` first, although IDs come from tokenizer.json first.
    """
    if claim.kind == "added":
        return 0 if formats[claim.origin.file] is Format.TOKENIZER_CONFIG else 1
    return 2 if claim.kind == "listed" else 3


def _ordered(names: Collection[str]) -> list[str]:
    return [r for r in STANDARD_ROLES if r in names] + sorted(set(names) - set(STANDARD_ROLES))


def _roles_by_id(
    ids: Mapping[str, IdClaim], roles: Mapping[str, Role]
) -> dict[int | None, list[str]]:
    """The roles that only the model configs assign, such as `image_token_id`, by token ID.

    Standard roles such as `bos_token_id` are left out: the tokenizer's own files set those.
    """
    pointed: dict[int | None, list[str]] = {}
    for role, claim in ids.items():
        if role not in (*STANDARD_ROLES, *TABLE_ROLES) and role not in roles:
            for token_id in claim.ids:
                pointed.setdefault(token_id, []).append(role)
    return pointed
