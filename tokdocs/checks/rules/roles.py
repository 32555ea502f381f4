"""Checks on roles: what files call bos, eos, pad and the rest."""

from tokdocs.base.token_text import quoted
from tokdocs.base.wording import listed
from tokdocs.checks.analysis.likeness import intended_token
from tokdocs.checks.analysis.lookups import is_read, text_model_ids
from tokdocs.checks.analysis.wording import (
    EDITED,
    files_of,
    id_setting,
    key_of,
    names,
    role_setting,
    sentence,
    setting,
)
from tokdocs.checks.rule import Case, Cases, Fault, Results, Unchecked, check, is_only_a_role
from tokdocs.meaning.evidence import role_concept
from tokdocs.model import Model
from tokdocs.model.claims import STANDARD_ROLES, Format, IdClaim, Origin, RoleClaim
from tokdocs.model.pipeline import PostProcessor
from tokdocs.model.tokenizer import Tokenizer

_HOW_TO_CHOOSE = "To find out, see which one the training data has, or the model generates."


@check
def role_conflict(model: Model) -> Results:
    """Files disagree on a role.

    Finds: Two files that give one role to different tokens, by text or by ID. An eos that is one
    of several stop IDs is no conflict, nor is a `bos_token_id` beside a null `bos_token`.

    Why: Each program reads its own choice of files, so training and serving pad, start or stop
    with different tokens.

    Example:
        tokenizer_config.json:
            {"eos_token": "<|im_end|>"}
        special_tokens_map.json:
            {"eos_token": "<|endoftext|>"}

    Fix: Give the role the same token in every file: the one that the model was trained with.
    generation_config.json may be the base model's, and so proves nothing by itself.
    """
    tokenizer = model.tokenizer
    claims = [c for file in tokenizer.files if file.format in EDITED for c in file.roles]
    in_force = {c.role: c for c in claims if _is_in_force(tokenizer, c)}
    rivals: dict[str, RoleClaim] = {}
    for claim in claims:
        winner = in_force.get(claim.role)
        if winner and claim.text and winner.text not in (claim.text, ""):
            rivals.setdefault(claim.role, claim)
    if pairs := [(in_force[role], rival) for role, rival in rivals.items()]:
        cases = [
            Case(
                tuple(text for text in (winner.text, rival.text) if text),
                f"{winner.role} is {_value_and_file(winner)} and {_value_and_file(rival)}",
            )
            for winner, rival in pairs
        ]
        fix = " ".join(_text_fix(model, *pair) for pair in pairs)
        winner, rival = pairs[0]
        damage = f"transformers uses {winner.origin.file}."
        right = _trained_with(model, winner, rival)
        wrong = winner if right and right[0] is rival else rival
        yield Cases(cases, damage).fault("warning", fix, wrong.origin)
    conflicts = (_conflict_by_id(model, role) for role in STANDARD_ROLES if role not in rivals)
    if by_id := list(filter(None, conflicts)):
        damage = "The tokenizer uses the first and the model the second."
        fixes, are_choices = zip(*(_id_fix(model, claim) for claim, _ in by_id), strict=True)
        fix = " ".join([*fixes, _HOW_TO_CHOOSE] if any(are_choices) else fixes)
        yield Cases([case for _, case in by_id], damage).fault("warning", fix, by_id[0][0].origin)


def _text_fix(model: Model, winner: RoleClaim, rival: RoleClaim) -> str:
    if right := _trained_with(model, winner, rival):
        claim, evidence = right
        shown = f"{claim.role} is {quoted(claim.text or '')}"
        return f"According to {evidence}, {shown}, so {_agreeing(model, claim)}."
    return (
        f"If {winner.role} is {quoted(winner.text or '')}, as transformers has it, "
        f"{_agreeing(model, winner)}. If training used the other, {_agreeing(model, rival)}. "
        f"{_HOW_TO_CHOOSE}"
    )


def _trained_with(model: Model, *claims: RoleClaim) -> tuple[RoleClaim, str] | None:
    """The claim that other files support, and the evidence. The first claim is the one in force."""
    tokenizer, winner = model.tokenizer, claims[0]
    ends = {token.text for token in model.reply_end.tokens} if winner.role == "eos" else set()
    # A template that writes `eos_token` only repeats the role.
    written = [
        c for c in claims if model.chat and c.text in ends and c.text in model.chat.template.source
    ]
    if len(written) == 1:
        return written[0], "the chat template"
    # generation_config.json is often copied from the base, but config.json goes with the weights.
    pointers = list(text_model_ids(tokenizer, winner.role))
    saved = [c for c in pointers if tokenizer.format_of(c.origin) is Format.CONFIG]
    for pointer in (saved or pointers)[:1]:
        pointed = set(map(tokenizer.pointed_at.get, pointer.ids))
        if [claim for claim in claims if claim.text in pointed] == [winner]:
            return winner, key_of(pointer)
    return None


def _agreeing(model: Model, claim: RoleClaim) -> str:
    """The clause that makes every file give the role to this text. No stop ID is dropped."""
    tokenizer, role = model.tokenizer, claim.role
    edits = [role_setting(tokenizer, role, claim.text)]
    if (token := tokenizer.by_text.get(claim.text or "")) and token.id is not None:
        edits += (
            setting([c.origin], [token.id, *c.ids] if role == "eos" else token.id)
            for c in text_model_ids(tokenizer, role)
            if token.id not in c.ids and is_read(tokenizer, c)
        )
    return ", and ".join(edits)


def _id_fix(model: Model, claim: IdClaim) -> tuple[str, bool]:
    """The fix, and whether the author must first find out which of two tokens is right."""
    tokenizer, role = model.tokenizer, claim.role
    token = tokenizer.role_token(role)
    assert token and token.id is not None
    others = [t for t in map(tokenizer.by_id.get, claim.ids) if t and t.text]
    if role == "eos" and (end := next((t for t in model.reply_end.tokens if t in others), None)):
        edit = role_setting(tokenizer, role, end.text)
        return f"Keep stop ID {end.id}, on which the chat template ends a reply, and {edit}.", False
    same = [c for c in text_model_ids(tokenizer, role) if c.ids == claim.ids]
    edit, other = id_setting(same, [others[0].id or 0], token.id), others[0].text
    if role != "eos" and model.chat and other in model.chat.used:
        return sentence(edit), False  # with the role, that marker would be doubled or masked
    reverse = role_setting(tokenizer, role, other)
    return f"If {role} is {quoted(token.text)}, {edit}. If it is {quoted(other)}, {reverse}.", True


def _is_in_force(tokenizer: Tokenizer, claim: RoleClaim) -> bool:
    return tokenizer.role_origins.get(claim.role) == claim.origin


def _value_and_file(claim: RoleClaim) -> str:
    return f"{'null' if claim.text is None else quoted(claim.text)} in {claim.origin.file}"


def _conflict_by_id(model: Model, role: str) -> tuple[IdClaim, Case] | None:
    tokenizer, stop = model.tokenizer, model.tokenizer.stop_ids
    token, origin = tokenizer.role_token(role), tokenizer.role_origins.get(role)
    if token is None or token.id is None or not token.text or origin is None:
        return None
    if tokenizer.format_of(origin) is Format.SPEC:
        return None  # author-role-conflict reports it
    if role == "eos" and model.unstopped_ending:
        return None  # the same cause, and generation-never-stops says more
    for claim in (claim for claim in text_model_ids(tokenizer, role) if token.id not in claim.ids):
        others = [t.text for t in map(tokenizer.by_id.get, claim.ids) if t and t.text]
        if others and not (role == "eos" and stop and {token.id, *claim.ids} <= set(stop.ids)):
            return claim, Case(
                (token.text, *others),
                f"{role} is {quoted(token.text)} in {origin.file} (ID {token.id}), but "
                f"{key_of(claim)} is {listed(map(str, claim.ids))} ({listed(map(quoted, others))})",
            )
    return None


@check
def role_without_token(model: Model) -> Results:
    """A role is empty, or names a token that the model lacks.

    Finds: A role whose text is empty, or is in neither the vocabulary nor the added tokens. Without
    a vocabulary, only a near miss of a declared token counts.

    Why: The loader adds the text as a new token with an untrained embedding, or none at all. A
    misspelt eos is then never generated, and an empty one resolves to the unknown token.

    Example:
        tokenizer_config.json:
            {"eos_token": "<|im_ned|>",
             "added_tokens_decoder": {"7": {"content": "<|im_end|>", "special": true}}}

    Fix: Write the token exactly as the vocabulary has it. Use `null` for a role that is not set.
    """
    tokenizer = model.tokenizer
    yield from _empty_roles(model)
    lists_added, is_complete = tokenizer.coverage.lists_added, tokenizer.coverage.is_complete
    for token in filter(is_only_a_role, tokenizer.tokens):
        if not (roles := [role for role in token.roles if role in tokenizer.role_origins]):
            continue
        declared = (other.text for other in tokenizer.tokens if not is_only_a_role(other))
        # Saving a tokenizer writes every role's token into its list of added tokens.
        meant = intended_token(model, token.text, declared, any_wrapper=lists_added)
        if meant is None and not is_complete:
            yield Unchecked("tokenizer.json, or the base vocabulary with the added tokens")
            continue
        edit = "; ".join(role_setting(tokenizer, role, meant) for role in roles)
        fix = (
            f"If the model has no such token, {edit}. Otherwise write its text there, exactly as "
            "the vocabulary has it."
        )
        size, count = tokenizer.embedding_size, tokenizer.vocab_size
        if size and count and size.rows > count:
            fix += " If it was trained with the appended token, load and save the tokenizer."
        yield Fault(
            "error" if meant and is_complete else "warning",
            [token.text, meant] if meant else [token.text],
            f"{listed(token.roles)} is {quoted(token.text)}, which no file gives an ID. A loader "
            "appends it as a new token that the model was never trained on.",
            sentence(edit) if meant else fix,
            tokenizer.role_origins[roles[0]],
        )


def _empty_roles(model: Model) -> Results:
    tokenizer = model.tokenizer
    empty = [claim for file in tokenizer.files for claim in file.roles if claim.text == ""]
    in_force = [claim for claim in empty if _is_in_force(tokenizer, claim)]
    if shown := in_force or empty:
        keys = listed(dict.fromkeys(f"{claim.role}_token" for claim in shown))
        certain = any(claim.role in ("bos", "eos", "unk", "pad") for claim in in_force)
        yield Fault(
            "error" if certain else "warning",
            [],
            f"The text of {keys} in {shown[0].origin.file} is empty, so a loader that reads it "
            "puts no such token in prompts and training labels.",
            f"Give {keys} in {files_of(empty)} the token's text, or null if the model has none.",
            shown[0].origin,
        )


@check
def author_role_conflict(model: Model) -> Results:
    """The author's YAML gives a role that the files give to another token.

    Finds: A role under `tokens` that the model's files set to another token or to null, by text
    or by ID. A role that no file sets is no conflict.

    Why: The pages follow the YAML, but no runtime reads it. The pages name one token, and
    readers' programs use another.

    Example:
        special_tokens_map.json:
            {"eos_token": "</s>", "additional_special_tokens": ["<|end|>"]}
        tokdocs.yml:
            tokens:
              "<|end|>": {roles: [eos]}

    Fix: Remove the role from the YAML, or correct the files.
    """
    tokenizer, spec = model.tokenizer, model.tokenizer.file(Format.SPEC)
    if spec is None:
        return
    shipped = [f for f in tokenizer.files if f is not spec and f.name not in tokenizer.skipped]
    for claim in spec.roles:
        role, token = claim.role, tokenizer.by_text.get(claim.text or "")
        stated = [c for file in shipped for c in file.roles if c.role == role]
        by_id = tokenizer.ids.get(role)
        if token is None or any(other.text == token.text for other in stated):
            continue
        if by_id and token.id in by_id.ids:
            continue
        if stated:
            in_files = f"{role} is {_value_and_file(stated[0])}"
            edit = role_setting(tokenizer, role, token.text)
        elif by_id and token.id is not None:
            in_files = f"{key_of(by_id)} is {listed(map(str, by_id.ids))}, not {token.id}"
            edit = id_setting([by_id], by_id.ids[:1], token.id)
        else:
            continue
        yield Fault(
            "warning",
            [token.text],
            f"{claim.origin.file} gives the role {role} to {quoted(token.text)}, but {in_files}. "
            "The pages follow the YAML, and runtimes do not.",
            f"Remove {role} from the token's roles in {claim.origin.file}. If the model was "
            f"trained as the YAML says, {edit} instead.",
            claim.origin,
        )


@check
def wrapping_token_without_role(model: Model) -> Results:
    """The post-processor adds a token that no config names.

    Finds: A token such as `[CLS]` or `</s>` that tokenizer.json puts around every text, while no
    config has its role.

    Why: Converters, as to GGUF, take the roles from the configs. Without them the converted
    model may lack those tokens, or use the IDs of another vocabulary.

    Example:
        tokenizer.json:
            {"added_tokens": [{"id": 0, "content": "[CLS]"}, {"id": 1, "content": "[SEP]"}],
             "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 0], "sep": ["[SEP]", 1]},
             "model": {"vocab": {"[CLS]": 0, "[SEP]": 1}}}
        tokenizer_config.json:
            {"model_max_length": 512}

    Fix: Name each token by its role in tokenizer_config.json.
    """
    tokenizer = model.tokenizer
    main = tokenizer.file(Format.TOKENIZER)
    if main is None or tokenizer.file(Format.TOKENIZER_CONFIG) is None:
        return
    named = {*tokenizer.role_origins, *tokenizer.ids}
    unset = (role for role in ("cls", "sep", "bos", "eos") if role not in named)
    around = tokenizer.pipeline.post_processor or PostProcessor()
    roles = {c.id: role for role in unset if (c := role_concept(role, model.lexicon))}
    found = {
        text: role
        for part in (*around.before, *around.after)
        if (text := part.name) and (role := roles.get(model.concept_id(text) or ""))
        if named.isdisjoint(tokenizer.by_text[text].roles)
    }
    if found:
        yield Fault(
            "note",
            list(found),
            lambda texts: (
                f"{main.name} puts {names(texts)} around every text, but no config gives such a "
                "role. A converter that reads roles from the configs, as to GGUF, may lose it."
            ),
            sentence(*(role_setting(tokenizer, role, text) for text, role in found.items())),
            Origin(main.name, ("post_processor",)),
        )
