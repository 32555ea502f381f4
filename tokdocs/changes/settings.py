"""Changes to roles, flags, stop IDs and the chat template."""

from collections.abc import Iterator

from tokdocs.changes.change import Change, Incomparable, Slot, Step
from tokdocs.changes.sight import ROLE_FILES, formats
from tokdocs.claims import Flags, Format
from tokdocs.model import Chat, Model
from tokdocs.text import listed, quoted
from tokdocs.tokenizer import Token, Tokenizer

Found = Iterator[Change | Incomparable]

_TEMPLATE_HOMES = {Format.TOKENIZER_CONFIG, Format.GGUF}


def _slot(tokenizer: Tokenizer, text: str | None) -> Slot | None:
    token = tokenizer.by_text.get(text) if text else None
    return Slot(text, token.id if token else None) if text else None


def role_changes(old: Tokenizer, new: Tokenizer) -> Found:
    """Roles by text, and the configs' `*_token_id` keys by the token that they point at."""
    homes = [formats(side) & ROLE_FILES for side in (old, new)]
    same_kind = all(homes) or formats(old) == formats(new)
    one_sided = []
    for role in dict.fromkeys([*old.roles, *new.roles]):
        was, now = old.role_text(role), new.role_text(role)
        if was == now:
            continue
        if not same_kind and not (role in old.roles and role in new.roles):
            one_sided.append(role)
            continue
        breaking = was is not None and role != "pad"
        yield Change(
            "role",
            breaking,
            f"{role} was {_or_unset(was)} and is now {_or_unset(now)}.",
            "Code that asks for this role gets another token than the model was trained with."
            if breaking
            else "Padding is masked out."
            if was
            else "Nothing could rely on a role that was not set.",
            (Step(_slot(old, was), _slot(new, now)),),
        )
    for role, claim in old.ids.items():
        other = new.ids.get(role)
        if other and role != "eos" and claim.ids != other.ids:
            texts = [side.pointed_at[c.ids[0]] for side, c in ((old, claim), (new, other))]
            follows_role = texts == [old.role_text(role), new.role_text(role)] and all(texts)
            if (texts[0] is None or texts[0] != texts[1]) and not follows_role:
                yield Change(
                    "role",
                    role != "pad",
                    f"{claim.origin.path[-1]} was {listed(map(str, claim.ids))} and is now "
                    f"{listed(map(str, other.ids))}.",
                    "Padding is masked out."
                    if role == "pad"
                    else "The model looks for another ID.",
                    (Step(_slot(old, texts[0]), _slot(new, texts[1])),),
                )
    if one_sided:
        yield Incomparable(f"Only one side's files assign {listed(one_sided)}.")


def _or_unset(text: str | None) -> str:
    return "not set" if text is None else quoted(text)


def stop_changes(old: Tokenizer, new: Tokenizer) -> Found:
    """A stop ID that follows its token to a new number is part of that move."""
    if not (old.stop and new.stop):
        side, other = (old, new) if old.stop else (new, old)
        if side.stop is None:
            return
        if side.stop.origin.file not in {file.name for file in other.files}:
            yield Incomparable("Only one side's files list stop IDs.")
            return
    was, now = (side.stop.ids if side.stop else () for side in (old, new))
    lost = [n for n in was if n not in now and old.pointed_at[n] not in new.stop_texts]
    gained = [n for n in now if n not in was and new.pointed_at[n] not in old.stop_texts]
    if lost or gained:
        parts = [f"no longer stops on {_stops(old, lost)}"] if lost else []
        parts += [f"now stops on {_stops(new, gained)}"] if gained else []
        steps = [Step(_slot(old, old.pointed_at[n]), None) for n in lost]
        steps += [Step(None, _slot(new, new.pointed_at[n])) for n in gained]
        yield Change(
            "stop",
            bool(lost),
            f"Generation {', and '.join(parts)}.",
            "A checkpoint that ends its replies there will run on."
            if lost
            else "Every earlier stop token still stops.",
            tuple(step for step in steps if any(step)),
        )


def _stops(tokenizer: Tokenizer, ids: list[int]) -> str:
    texts = tokenizer.pointed_at
    return listed(f"{quoted(text)} ({n})" if (text := texts[n]) else f"ID {n}" for n in ids)


def flag_changes(old: Tokenizer, new: Tokenizer) -> Found:
    """Flags that both sides state, one change for each flag and direction."""
    flipped: dict[tuple[str, bool], list[Step]] = {}
    for token in new.tokens:
        was = old.by_text.get(token.text)
        if was is None or (was.special == token.special and was.flags == token.flags):
            continue
        pairs = list(zip(Flags._fields, was.flags, token.flags, strict=True))
        # Converters set piece types by rules of their own, and a new role has its own row.
        if _is_piece(was) == _is_piece(token) and was.roles == token.roles:
            pairs.append(("special", was.special, token.special))
        for flag, before, after in pairs:
            if before is not None and after is not None and before != after:
                step = Step(Slot(was.text, was.id), Slot(token.text, token.id))
                flipped.setdefault((flag, after), []).append(step)
    for (flag, value), steps in flipped.items():
        texts = listed(quoted(step.new.text) for step in steps if step.new)
        reason = (
            "What skip_special_tokens removes from output changes."
            if flag == "special"
            else "The same text can become other IDs than the model was trained on."
        )
        yield Change(
            "flag", True, f"{flag} is now {str(value).lower()} for {texts}.", reason, tuple(steps)
        )
    for what, before, after in zip(
        ("Adding bos", "Adding eos"), _additions(old), _additions(new), strict=True
    ):
        if before is not None and after is not None and before != after:
            message = f"{what} to every input is now {'on' if after else 'off'}."
            yield Change("flag", True, message, "Inputs differ from those seen in training.")


def _is_piece(token: Token) -> bool:
    return bool(token.claims) and all(claim.kind == "piece" for claim in token.claims)


def _additions(tokenizer: Tokenizer) -> tuple[bool | None, bool | None]:
    token = tokenizer.role_text("bos")
    pipelines = [file.pipeline for file in tokenizer.files]
    bos = [p.add_bos for p in pipelines if p.add_bos is not None]
    leading = [
        token in p.leading_tokens for p in pipelines if token and p.leading_tokens is not None
    ]
    eos = [p.add_eos for p in pipelines if p.add_eos is not None]
    return next(iter(leading + bos), None), next(iter(eos), None)


def template_changes(old: Model, new: Model) -> Found:
    """Judged by what the templates render, since their source can change to no effect."""
    if old.chat and new.chat:
        sources = [
            {name: t.source.strip() for name, t in side.tokenizer.templates.items()}
            for side in (old, new)
        ]
        if sources[0] != sources[1]:
            yield _edited(old.chat, new.chat)
    elif old.chat or new.chat:
        without = new if old.chat else old
        if not formats(without.tokenizer) & _TEMPLATE_HOMES:
            yield Incomparable("Only one side's files hold a chat template.")
        elif old.chat:
            reason = "apply_chat_template now fails."
            yield Change(
                "template", True, "Removes the chat template.", reason, (), _shown(old.chat), ""
            )
        elif new.chat:
            reason = "There was none to rely on."
            yield Change(
                "template", False, "Adds a chat template.", reason, (), "", _shown(new.chat)
            )


def _shown(chat: Chat, example: str = "conversation") -> str:
    return chat.examples[example].text if example in chat.examples else ""


def _edited(old: Chat, new: Chat) -> Change:
    names = dict.fromkeys([*old.examples, *new.examples])
    differing = [name for name in names if _shown(old, name) != _shown(new, name)]
    altered = [name for name in differing if name in old.examples]
    if not differing:
        message = "Edits the chat template, with no effect on the sample conversations."
        reason = "They render as before. Inputs of other shapes may not."
        return Change(
            "template", False, message, reason, (), old.template.source, new.template.source
        )
    shown = (altered or differing)[0]
    return Change(
        "template",
        bool(altered),
        f"Changes the chat template's output for: {listed(differing)}.",
        "Prompts differ from those that existing checkpoints were trained on."
        if altered
        else "Conversations that it could render before are unchanged.",
        before=_shown(old, shown),
        after=_shown(new, shown),
    )
