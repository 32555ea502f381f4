"""Changes to roles, and to the IDs in model configs.

An ID that changes only because its token moved is not reported.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

from tokdocs.base.token_text import quoted
from tokdocs.base.wording import listed
from tokdocs.changes import Change, Kind, Level, Slot, SlotChange
from tokdocs.changes.pair import Pair
from tokdocs.model.claims import Format, IdClaim, Origin
from tokdocs.model.tokenizer import Tokenizer

_OTHER_TOKEN = "Code that asks for the role no longer gets the token used in training."
_PADDING = "Padding is masked out."
_UNSET = "No file set it before."


def role_changes(pair: Pair) -> Iterator[Change]:
    """Changes to the roles, to config keys such as `image_token_id`, and to the stop IDs."""
    yield from _assignment_changes(pair)
    one_sided: list[str] = []
    yield from (*_config_id_changes(pair, one_sided), *_stop_changes(pair, one_sided))
    if one_sided:
        pair.not_comparable.append(f"A file that sets {listed(one_sided)} is on one side only.")
    yield from _overruled_changes(*pair.tokenizers)


def _assignment_changes(pair: Pair) -> Iterator[Change]:
    """The roles that are set, unset or given to another token. Like changes share a row."""
    old, new = pair.tokenizers
    removed = {was.text for was, now in pair.steps if was and not now}
    gained: dict[str, str] = {}
    altered: dict[tuple[str, str | None], list[str]] = {}
    one_sided, implied = [], []
    for role in dict.fromkeys([*old.role_origins, *new.role_origins]):
        was, now = old.role_texts.get(role), new.role_texts.get(role)
        if was == now:
            if pair.same_files and role in new.roles and role not in new.role_origins:
                implied.append(role)
        elif was is None:
            is_stated = role in new.role_origins and pair.old_files.shows_role(role)
            if now is not None and is_stated and not pair.old_files.may_default(role):
                gained[role] = now
            else:
                one_sided.append(role)
        elif pair.renamed.get(was, was) == now or (now is None and was in removed):
            continue  # it follows its token
        elif now is not None or role not in old.role_origins or pair.new_files.shows_role(role):
            altered.setdefault((was, now), []).append(role)
        else:
            one_sided.append(role)

    for (was, now), roles in altered.items():
        if now is None:
            message = f"Unsets {listed(roles)}, which was {quoted(was)}."
        else:
            message = f"Changes {listed(roles)} from {quoted(was)} to {quoted(now)}."
        step = SlotChange(_slot(old, was), _slot(new, now))
        row = Change(Kind.ROLE, True, message, _OTHER_TOKEN, (step,))
        yield _judged_as_pad(row, new, _PADDING) if roles == ["pad"] else row
    if gained:
        cases = listed((f"{role} to {quoted(text)}" for role, text in gained.items()), 7)
        steps = tuple(SlotChange(None, _slot(new, text)) for text in dict.fromkeys(gained.values()))
        row = Change(Kind.ROLE, False, f"Sets {cases}.", _UNSET, steps)
        yield _judged_as_pad(row, new, _UNSET) if "pad" in gained else row
    if implied:
        message = f"No longer names {listed(implied, 7)} in its files."
        name = new.roles[implied[0]].default_of
        reason = f"{name} sets the same tokens, so transformers loads it alike."
        yield Change(Kind.ROLE, False, message, reason)
    if one_sided:
        pair.not_comparable.append(f"Only one side's files assign {listed(one_sided, 7)}.")


def _judged_as_pad(row: Change, new: Tokenizer, harmless: str) -> Change:
    """A new pad token breaks nothing, but it harms training if it also ends a reply."""
    if new.role_texts.get("pad") not in new.end_texts:
        return row._replace(breaking=False, reason=harmless)
    reason = (
        "pad is now a token that ends a reply. A collator that masks padding by its ID masks that "
        "too, and a fine-tune then never learns to stop."
    )
    return row._replace(breaking=False, reason=reason, concern=Level.WARNING)


def _config_id_changes(pair: Pair, one_sided: list[str]) -> Iterator[Change]:
    """An ID that stays behind when its token moves is a change, although the config has none."""
    old, new = pair.tokenizers
    shared = pair.old_files.formats
    shared = shared if pair.is_revision else shared & pair.new_files.formats
    additions: dict[str, list[int]] = {}
    for role in dict.fromkeys([*old.ids, *new.ids]):
        was, now = old.ids.get(role), new.ids.get(role)
        lost, gained = _lost_and_gained(was, now, pair.moved)
        if role == "eos" or not (lost or gained) or _follows_role(pair, role, lost, gained):
            continue
        claims = [(side, claim) for side, claim in ((old, was), (new, now)) if claim]
        key = str(claims[0][1].origin.path[-1])
        if any(side.format_of(claim.origin) not in shared for side, claim in claims):
            if not (_is_gguf_role(new, role, lost) or _is_gguf_role(old, role, gained)):
                one_sided.append(key)
        elif lost:
            message = f"{key} {_described(pair, 'holds', lost, gained)}."
            reason = _PADDING if role == "pad" else "The model was trained with the old ID."
            yield Change(Kind.ROLE, role != "pad", message, reason, _steps(pair, lost, gained))
        else:
            additions[key] = gained
    if additions:
        cases = listed(f"{key} now holds {_ids(new, ids)}" for key, ids in additions.items())
        steps = _steps(pair, (), list(dict.fromkeys(chain(*additions.values()))))
        yield Change(Kind.ROLE, False, f"{cases}.", _UNSET, steps)


def _stop_changes(pair: Pair, one_sided: list[str]) -> Iterator[Change]:
    old, new = pair.tokenizers
    was, now = old.stop_ids, new.stop_ids
    lost, gained = _lost_and_gained(was, now, pair.moved)
    is_shown = pair.old_files.shows_stops() and pair.new_files.shows_stops()
    if was and now and _is_gguf(old, was.origin) != _is_gguf(new, now.origin):
        # llama.cpp stops on more than any source asks for, so only a stop that it lacks counts.
        lost, gained = (lost, []) if _is_gguf(new, now.origin) else ([], gained)
        is_shown = True
    if (lost or gained) and is_shown:
        reason, concern = "Every earlier stop token still stops.", Level.OK
        if lost:
            reason = "A checkpoint that ends its replies with the old token does not stop."
        elif any(new.pointed_at[n] is not None and n not in new.by_id for n in gained):
            reason, concern = f"{reason} A reply now also ends at ordinary text.", Level.WARNING
        message = f"Generation {_described(pair, 'stops on', lost, gained)}."
        steps = _steps(pair, lost, gained)
        yield Change(Kind.STOP, bool(lost), message, reason, steps, concern=concern)
    elif lost or gained:
        one_sided.insert(0, "stop IDs")


def _overruled_changes(old: Tokenizer, new: Tokenizer) -> Iterator[Change]:
    """Changes to the IDs in config.json for which generation_config.json has its own."""
    was, now = (
        {
            claim.origin.path: claim.ids
            for file in side.files
            if file.format is Format.CONFIG
            for claim in file.ids
            if (winner := side.ids.get(claim.role)) and winner.origin.file != claim.origin.file
            if claim.ids != winner.ids or side is old
        }
        for side in (old, new)
    )
    keys = [".".join(map(str, path)) for path in now if was.get(path, now[path]) != now[path]]
    if keys:
        message = f"Changes {listed(map(quoted, keys))} in config.json."
        reason = "Generation follows generation_config.json, but training code reads this file."
        yield Change(Kind.ROLE, False, message, reason, concern=Level.WARNING)


def _follows_role(pair: Pair, role: str, lost: Sequence[int], gained: Sequence[int]) -> bool:
    """Whether the key changes in step with the role of its name, which has a row."""
    texts = [side.role_texts.get(role) for side in pair.tokenizers]
    sides = zip(pair.tokenizers, (lost, gained), strict=True)
    pointed = [[side.pointed_at.get(n) for n in ids] or [None] for side, ids in sides]
    return texts[0] != texts[1] and pointed == [[text] for text in texts]


def _is_gguf(tokenizer: Tokenizer, origin: Origin | None) -> bool:
    return origin is not None and tokenizer.format_of(origin) is Format.GGUF


def _is_gguf_role(tokenizer: Tokenizer, role: str, ids: list[int]) -> bool:
    """Whether a GGUF gives the role to this ID. It has one key where a folder has two."""
    token = tokenizer.role_token(role)
    is_same = token is not None and role not in tokenizer.ids and [token.id] == ids
    return is_same and _is_gguf(tokenizer, tokenizer.role_origins.get(role))


def _lost_and_gained(
    old: IdClaim | None, new: IdClaim | None, moved: dict[int, int]
) -> tuple[list[int], list[int]]:
    was = {number: moved.get(number, number) for number in (old.ids if old else ())}
    now, expected = dict.fromkeys(new.ids if new else ()), set(was.values())
    return [n for n in was if was[n] not in now], [n for n in now if n not in expected]


def _described(pair: Pair, verb: str, lost: Sequence[int], gained: Sequence[int]) -> str:
    parts = [f"no longer {verb} {_ids(pair.old.tokenizer, lost)}"] if lost else []
    parts += [f"now {verb} {_ids(pair.new.tokenizer, gained)}"] if gained else []
    return ", and ".join(parts)


def _ids(tokenizer: Tokenizer, ids: Sequence[int]) -> str:
    texts = tokenizer.pointed_at
    return listed(f"ID {n}" if (text := texts[n]) is None else f"{quoted(text)} ({n})" for n in ids)


def _steps(pair: Pair, lost: Sequence[int], gained: Sequence[int]) -> tuple[SlotChange, ...]:
    was, now = (
        [Slot(text, n) for n in ids if (text := side.pointed_at[n]) is not None]
        for side, ids in zip(pair.tokenizers, (lost, gained), strict=True)
    )
    return (*(SlotChange(slot, None) for slot in was), *(SlotChange(None, slot) for slot in now))


def _slot(tokenizer: Tokenizer, text: str | None) -> Slot | None:
    if text is None:
        return None
    return Slot(text, tokenizer.by_text[text].id if text in tokenizer.by_text else None)
