"""What a model's overview needs besides its view: answers, roles by file, and a short chat."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from tokdocs.model.claims import STANDARD_ROLES, TABLE_ROLES, Format
from tokdocs.model.rows import Row
from tokdocs.model.tokenizer import Tokenizer
from tokdocs.run.chat.guide import COMMON
from tokdocs.run.special_text import markers
from tokdocs.site.prompts import Prompt, marker_matcher
from tokdocs.site.view import View

_STOP = "stop IDs"


class Answers(NamedTuple):
    """What the template needs besides `view.run`."""

    ids: str | None
    """The runs of IDs that the tokens have."""
    markers: int
    """How many tokens are not ordinary text, with long series counted in part."""
    split_option: str
    """What makes the model's runtime read special tokens in a text as ordinary text."""
    forgeable: list[Row]
    """What a text can produce under `split_special_tokens`. If the tokenizer was not run, the
    markers that the files declare not special."""


def first_answers(view: View) -> Answers:
    """What partials/answers.html says about the model."""
    model, run = view.model, view.run
    tried = list(markers(model))
    texts = {token.text for token in tried}
    found = (
        run.forgeable.when_split if run.forgeable else {t.text for t in tried if t.special is False}
    )
    is_gguf = model.tokenizer.base_format is Format.GGUF
    return Answers(
        Row(model.tokens).id_text(most=3),
        len(tried),
        "parse_special=false" if is_gguf else "split_special_tokens=True",
        list(_in_series(view, found, texts)),
    )


def _in_series(view: View, found: Collection[str], tried: Collection[str]) -> Iterator[Row]:
    """The found tokens in page order. A series is one row if each tried member was found."""
    for row in (row for rows in view.rows.values() for row in rows) if found else ():
        members = [token for token in row.members if token.text in found and token.text in tried]
        if members and len(members) == sum(token.text in tried for token in row.members):
            yield row
        else:
            yield from (Row((token,)) for token in members)


class RoleValue(NamedTuple):
    """One value that a file gives a role. With neither text nor ID, it is a null."""

    text: str | None
    id: int | None
    scope: str
    in_force: bool


class RoleTable(NamedTuple):
    """The files that assign roles, and their values by role and then by file."""

    files: list[str]
    rows: dict[str, dict[str, list[RoleValue]]]


def role_table(tokenizer: Tokenizer) -> RoleTable:
    """What each file says of each role, with both the text and the ID where they are known."""
    rows: dict[str, dict[str, list[RoleValue]]] = {
        role: {} for role in (*STANDARD_ROLES[:2], _STOP, *STANDARD_ROLES[2:])
    }
    stop_ids = tokenizer.stop_ids
    for file in tokenizer.files:
        for role in file.roles:
            token = tokenizer.by_text.get(role.text) if role.text else None
            winner = tokenizer.roles.get(role.role)
            in_force = winner is not None and winner.text == role.text
            value = RoleValue(role.text, token.id if token else None, "", in_force)
            if value not in (cell := rows.setdefault(role.role, {}).setdefault(file.name, [])):
                cell.append(value)
        stop = [stop_ids] if stop_ids and stop_ids.origin.file == file.name else []
        for claim in dict.fromkeys([*file.ids, *stop]):
            if claim.scope in tokenizer.foreign_scopes or claim.role in TABLE_ROLES:
                continue
            name = _STOP if claim.role == "eos" else claim.role
            used = stop_ids if claim.role == "eos" else tokenizer.ids.get(claim.role)
            cell = rows.setdefault(name, {}).setdefault(file.name, [])
            for n in claim.ids:
                if all(value.id != n for value in cell):
                    in_force = used is not None and n in used.ids
                    cell.append(RoleValue(tokenizer.pointed_at.get(n), n, claim.scope, in_force))
    rows = {role: cells for role, cells in rows.items() if cells}
    named = {name for cells in rows.values() for name in cells}
    return RoleTable([file.name for file in tokenizer.files if file.name in named], rows)


class WrittenChat(NamedTuple):
    """The sample conversation in one chat format, and the models that use that format."""

    views: list[View]
    """The first of them gives the links and the IDs."""
    prompt: Prompt
    has_system: bool
    source: str | None = None
    """If it is a family's format, the address of the maker's description."""


def written_chat(view: View) -> WrittenChat | None:
    """The conversation in the model's own format or, without a template, in its family's."""
    model, kinship = view.model, view.model.kinship
    if (chat := view.run.chat) and (prompt := chat.common):
        return WrittenChat([view], prompt, len(prompt.inputs["messages"]) == len(COMMON))
    if model.chat or not kinship or kinship.has_own_turns or not (known := kinship.family.chat):
        return None
    turns = [text.join(known.turns[role]) for role, text in COMMON if role in known.turns]
    text = known.start + "".join(turns)
    if any(token in text for token in kinship.family.tokens.keys() - set(kinship.shared)):
        return None  # the model lacks one of the format's tokens
    prompt = Prompt(text, {}, [], None, marker_matcher(model))
    return WrittenChat([view], prompt, "system" in known.turns, known.source)
