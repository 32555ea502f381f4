"""Checks on roles: what files call bos, eos, pad and the rest."""

from collections.abc import Iterator

from tokdocs.checks.likeness import nearest
from tokdocs.checks.rule import Fault, Results, Unchecked, check, concept_id
from tokdocs.checks.stopping import unstopped_ending
from tokdocs.claims import Format, IdClaim, RoleClaim
from tokdocs.meaning.evidence import role_concept
from tokdocs.meaning.lexicon import load_lexicon
from tokdocs.model import Model
from tokdocs.text import listed, quoted
from tokdocs.tokenizer import Token, Tokenizer

# A SentencePiece or GGUF file keeps its own roles, which a config is meant to override.
_EDITED = (Format.TOKENIZER, Format.TOKENIZER_CONFIG, Format.SPECIAL_TOKENS_MAP)
_CORE = ("bos", "eos", "pad")


def text_model_ids(tokenizer: Tokenizer) -> Iterator[IdClaim]:
    """Every file's `*_token_id`, less those of sub-models with another vocabulary."""
    for file in tokenizer.files:
        yield from (claim for claim in file.ids if claim.scope not in tokenizer.foreign_scopes)


def key_of(claim: IdClaim) -> str:
    """The claim's key and file, for a sentence."""
    return f"{'.'.join(map(str, claim.origin.path))} in {claim.origin.file}"


def is_only_a_role(token: Token) -> bool:
    """Whether nothing but a role names the token."""
    return token.id is None and not token.claims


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

    Fix: Give the role the same token in every file, or delete the file that is out of date.
    """
    tokenizer = model.tokenizer
    claims = [c for file in tokenizer.files if file.format in _EDITED for c in file.roles]
    for role, winner in tokenizer.roles.items():
        rivals = [c for c in claims if c.role == role and c.text and c.text != winner.text]
        if rivals and winner in claims:
            rival = rivals[0]
            yield Fault(
                "warning",
                [text for text in (winner.text, rival.text) if text],
                f"{role} is {_said(winner)} and {_said(rival)}. transformers uses the one in "
                f"{winner.origin.file}.",
                f"Give {role}_token the same value in both places.",
                rival.origin,
            )
    for role in _CORE:
        yield from _conflict_by_id(model, role)


def _said(claim: RoleClaim) -> str:
    return f"{'null' if claim.text is None else quoted(claim.text)} in {claim.origin.file}"


def _conflict_by_id(model: Model, role: str) -> Results:
    tokenizer = model.tokenizer
    token = tokenizer.by_text.get(tokenizer.role_text(role) or "")
    if token is None or token.id is None or not token.text:
        return
    if role == "eos" and unstopped_ending(model):
        return  # the same cause, and generation-never-stops says more
    for claim in text_model_ids(tokenizer):
        others = [tokenizer.by_id[n].text for n in claim.ids if n in tokenizer.by_id]
        if claim.role != role or token.id in claim.ids or not others:
            continue
        stop = tokenizer.stop
        if role == "eos" and stop and {token.id, *claim.ids} <= set(stop.ids):
            continue
        yield Fault(
            "warning",
            [token.text, *others],
            f"{role} is {_said(tokenizer.roles[role])} (ID {token.id}), but {key_of(claim)} is "
            f"{listed(map(str, claim.ids))} ({listed(map(quoted, others))}). The tokenizer uses "
            "the first and the model the second.",
            f"{'Add' if role == 'eos' else 'Write'} {token.id} there, or change {role}_token.",
            claim.origin,
        )
        return


@check
def role_without_token(model: Model) -> Results:
    """A role is empty, or names a token that the model lacks.

    Finds: A role whose text is empty, or is in neither the vocabulary nor the added tokens. With
    no vocabulary at hand, only a near miss of a declared token counts.

    Why: The loader adds the text as a new token with an untrained embedding, or none at all. A
    misspelt eos is then never generated, and an empty one resolves to the unknown token.

    Example:
        tokenizer_config.json:
            {"eos_token": "<|im_ned|>",
             "added_tokens_decoder": {"7": {"content": "<|im_end|>", "special": true}}}

    Fix: Write the token exactly as the vocabulary has it. Use `null` for a role that is not set.
    """
    tokenizer = model.tokenizer
    if empty := [claim for claim in tokenizer.roles.values() if claim.text == ""]:
        yield Fault(
            "error",
            [],
            f"The text of {listed(f'{claim.role}_token' for claim in empty)} is empty, so "
            "prompts and training labels get no such token.",
            "Write each token's text, or null if the model has none.",
            empty[0].origin,
        )
    undeclared = [t for t in tokenizer.tokens if t.roles and is_only_a_role(t)]
    declared = [t.text for t in tokenizer.tokens if not is_only_a_role(t)] if undeclared else []
    has_added = any(c.id is not None for file in tokenizer.files for c in file.tokens[:1])
    for token in undeclared:
        meant = nearest(token.text, declared)
        if meant is None and not (tokenizer.vocabulary and has_added):
            yield Unchecked("tokenizer.json, or the base vocabulary with the added tokens")
            continue
        yield Fault(
            "error" if meant and tokenizer.file(Format.TOKENIZER) else "warning",
            [token.text, *filter(None, [meant])],
            f"{listed(token.roles)} is {quoted(token.text)}, which no file gives an ID. A loader "
            "appends it as a new token that the model was never trained on.",
            f"Write {quoted(meant)}." if meant else "Name an existing token, or add and train it.",
            tokenizer.roles[token.roles[0]].origin,
        )


@check
def id_names_wrong_token(model: Model) -> Results:
    """A `*_token_id` points at the wrong token.

    Finds: A config key whose ID belongs to a token of another purpose, such as a start key on an
    end token, or a bos, eos or pad ID that is ordinary text or the empty token.

    Why: The model looks for that ID in its input. Pictures land at the wrong positions, or a
    piece of real text is taken for padding or for the end.

    Example:
        added_tokens.json:
            {"<|video_start|>": 10, "<|image_end|>": 11}
        config.json:
            {"video_start_token_id": 11}

    Fix: Set the key to the ID of the token that it is named after.
    """
    tokenizer = model.tokenizer
    seen = set()
    for claim in text_model_ids(tokenizer):
        for number in claim.ids:
            text = tokenizer.pointed_at.get(number)
            if text is None:
                if tokenizer.vocabulary is None:
                    yield Unchecked("tokenizer.json, to resolve every ID in the configs")
            elif (claim.role, number) not in seen and (wrong := _wrongness(model, claim, text)):
                seen.add((claim.role, number))
                what, right = wrong
                known = right is not None and right.id is not None
                yield Fault(
                    "warning",
                    [text, *([right.text] if right else [])],
                    f"{key_of(claim)} is {number}, which is {quoted(text)}: {what}.",
                    f"Set it to {right.id}, the ID of {quoted(right.text)}."
                    if right and known
                    else "Set it to the ID of the token that it is named after.",
                    claim.origin,
                )


def _wrongness(model: Model, claim: IdClaim, text: str) -> tuple[str, Token | None] | None:
    """What the text is instead, and the token that was probably meant."""
    tokenizer = model.tokenizer
    named = tokenizer.by_text.get(tokenizer.role_text(claim.role) or "")
    if named and named.text == text:
        return None
    if claim.role in _CORE:
        if not text or (text not in tokenizer.by_text and text.strip("Ċ\n")):
            return "ordinary text" if text else "the empty token", named
        starts = concept_id(model, text) in ("bos", "turn_start", "unknown")
        return ("no end marker", named) if claim.role == "eos" and starts and not named else None
    wanted = role_concept(claim.role, load_lexicon())
    found = model.meanings[text].concept if text in model.meanings else None
    if wanted is None or wanted.category != "modality" or found == wanted:
        return None
    right = named or next((t for t in model.tokens if concept_id(model, t.text) == wanted.id), None)
    sides = {concept.id.rpartition("_")[2] for concept in (wanted, found) if concept}
    if text in model.family_of or not (right or sides == {"start", "end"}):
        return None
    return f"{found.label.lower() if found else 'another token'}, not {wanted.label.lower()}", right
