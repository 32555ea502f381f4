"""Changes to how tokens are matched and decoded."""

from collections.abc import Iterator

from tokdocs.base.token_text import quoted
from tokdocs.base.wording import listed
from tokdocs.changes import Change, Kind, Slot, SlotChange
from tokdocs.changes.pair import ComparedModel, Pair
from tokdocs.model.claims import NO_FLAGS, Flags, Format
from tokdocs.model.tokenizer import Token, Tokenizer

Flip = tuple[str, bool]
"""A flag and its new value."""


def flag_changes(pair: Pair) -> Iterator[Change]:
    """Changes to the flags that both sides state. Tokens whose flags change alike share a row."""
    old, new = pair.tokenizers
    holders = [{role.text for role in side.roles.values() if role.origin} for side in (old, new)]
    normalises = any(map(_may_normalise, pair.sides))
    rows: dict[tuple[Flip, ...], list[SlotChange]] = {}
    renamed = {*pair.renamed, *pair.renamed.values()}
    for text in dict.fromkeys([*old.by_text, *new.by_text]):
        if text in renamed or not ((was := _token(old, text)) and (now := _token(new, text))):
            continue
        flips = list(_matching_flips(_stated(old, was), _stated(new, now)))
        flips = [flip for flip in flips if flip[0] != "normalized" or normalises]
        # A role makes its token special, and has a row of its own.
        if (text in holders[0]) == (text in holders[1]):
            flips += _special_or_added_flips(pair, was, now, has_role=text in holders[0])
        if flips:
            step = SlotChange(Slot(text, was.id), Slot(text, now.id))
            rows.setdefault(tuple(flips), []).append(step)
    for key, steps in rows.items():
        first_flag, is_set = key[0]
        texts = listed(quoted(step.new.text) for step in steps if step.new)
        values = listed(f"{flag} to {str(value).lower()}" for flag, value in key)
        reason = "The same text can become other IDs than the model was trained on."
        if first_flag == "special":
            reason = "skip_special_tokens now removes other tokens from the output."
        message = f"Sets {values} for {texts}."
        if first_flag == "added":
            what = "an added token" if is_set else "only an ordinary entry"
            message = f"Makes {texts} {what}, with the same ID."
        yield Change(Kind.FLAG, True, message, reason, tuple(steps))


def _may_normalise(side: ComparedModel) -> bool:
    """Without a normaliser, `normalized` has no effect."""
    if side.format is Format.TOKENIZER and side.settings:
        return bool(side.settings["normalizer"])
    return not side.tokenizer.pipeline.byte_level


def _token(tokenizer: Tokenizer, text: str) -> Token | None:
    """The text as a token, or else as an ordinary entry."""
    if (token := tokenizer.by_text.get(text)) and token.loaded:
        return token
    number = tokenizer.vocabulary.id_of(text) if tokenizer.vocabulary else None
    return None if number is None else Token(text, number, None, (), NO_FLAGS, ())


def _stated(tokenizer: Tokenizer, token: Token) -> Flags:
    """The token's flags, or none if only its roles give flags and they disagree.

    Loaders then go by whichever role they read last.
    """
    if token.roles and all(claim.flags == NO_FLAGS for claim in token.claims):
        roles = (tokenizer.roles[role] for role in token.roles if role in tokenizer.role_origins)
        if len({role.flags for role in roles}) > 1:
            return NO_FLAGS
    return token.flags


def _matching_flips(was: Flags, now: Flags) -> Iterator[Flip]:
    if was != now:
        for flag, before, after in zip(Flags._fields, was, now, strict=True):
            if before is not None and after is not None and before != after:
                yield flag, after


def _special_or_added_flips(pair: Pair, was: Token, now: Token, has_role: bool) -> Iterator[Flip]:
    """The change, if any, in whether the token is special, or else in whether it is added."""
    if was.special == now.special and bool(was.claims) == bool(now.claims):
        return
    if _is_piece(was) != _is_piece(now) and not pair.same_files:
        return  # converters set piece types by rules of their own
    special = [
        False if own.special is None and files.shows_special(other) else own.special
        for own, other, files in ((was, now, pair.old_files), (now, was, pair.new_files))
    ]
    in_one_file = pair.old_files.has_place_for(now) or pair.new_files.has_place_for(was)
    if special[0] is not None and special[1] is not None and special[0] != special[1]:
        yield "special", special[1]
    elif bool(was.claims) != bool(now.claims) and was.id == now.id and in_one_file and not has_role:
        yield "added", bool(now.claims)


def _is_piece(token: Token) -> bool:
    return bool(token.claims) and all(claim.kind == "piece" for claim in token.claims)
