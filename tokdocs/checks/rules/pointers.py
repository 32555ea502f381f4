"""Checks that the IDs in a model's configs exist, and point at what their keys say."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from tokdocs.base.token_text import quoted
from tokdocs.base.wording import listed
from tokdocs.checks.analysis.embeddings import id_count, missing_rows
from tokdocs.checks.analysis.lookups import is_read, text_model_ids
from tokdocs.checks.analysis.wording import id_setting, key_of, sentence
from tokdocs.checks.rule import Case, Cases, Fault, Results, Severity, Unchecked, check
from tokdocs.meaning.evidence import role_concept
from tokdocs.model import Concept, Model
from tokdocs.model.claims import STANDARD_ROLES, TABLE_ROLES, IdClaim
from tokdocs.model.tokenizer import Token, Tokenizer

_ALWAYS_LOOKED_UP = (*STANDARD_ROLES, "decoder_start", "forced_bos", "forced_eos", "eot", "eom")
_Mismatch = tuple[str, Token | None]
"""What the ID's token is instead, and the token that was probably meant."""


class _WrongKey(NamedTuple):
    """One wrong ID in a key, and the token that was probably meant."""

    claim: IdClaim
    number: int
    right: Token | None
    case: Case


@check
def id_out_of_range(model: Model) -> Results:
    """An ID lies outside the model's embeddings or vocabulary.

    Finds: A token or `*_token_id` at or past `vocab_size`, or a `*_token_id` that no token has.
    A media placeholder is a warning, as some models replace it before the embedding lookup, and
    a note in a text-only model. A `vocab_size` above the token count is harmless.

    Why: The embedding lookup fails with an index error as soon as the ID occurs, and a stop ID
    that does not exist never stops anything.

    Example:
        added_tokens.json:
            {"<|pad|>": 100}
        config.json:
            {"vocab_size": 100}

    Fix: Call `resize_token_embeddings` and save the model, or correct the ID. In a CTC model,
    remove the tokens instead.
    """
    tokenizer, size = model.tokenizer, model.tokenizer.embedding_size
    if size is None:
        yield Unchecked("config.json with vocab_size")
    else:
        needed, extra = id_count(model), f" and the model adds {size.extra:,}" if size.extra else ""
        stated = f"vocab_size in {size.origin.file} is {size.size:,}{extra}"
        fix = (
            f"Count the embedding rows in the weights. With {needed} or more, set {key_of(size)} "
            f"to match. With fewer, call resize_token_embeddings({needed}) and train the new "
            "rows, or restore the tokenizer that the model was trained with."
        )
        yield from missing_rows(model, size.rows, stated, fix, size.origin)
    found: dict[Severity, list[_WrongKey]] = {}
    for claim in text_model_ids(tokenizer):
        for number in claim.ids:
            if verdict := _range_error(tokenizer, claim, number):
                severity, limit = verdict
                token = tokenizer.role_token(claim.role)
                problem = f"{key_of(claim)} is {number}, but {limit}{_right_id(token)}"
                case = Case((token.text,) if token else (), problem)
                found.setdefault(severity, []).append(_WrongKey(claim, number, token, case))
    for severity, keys in found.items():
        yield _fault(tokenizer, severity, keys, "Using such an ID fails or does nothing.")


def _range_error(tokenizer: Tokenizer, claim: IdClaim, number: int) -> tuple[Severity, str] | None:
    """If no token has this ID, how bad that is and the limit that it breaks."""
    role, size = claim.role, tokenizer.embedding_size
    if tokenizer.pointed_at.get(number) is not None:
        return None
    if number < 0:  # -200 and the like stand for media by convention
        return ("warning", "no ID is negative") if role in _ALWAYS_LOOKED_UP else None
    is_set = bool(tokenizer.role_texts.get(role))
    is_dummy = role == "bos" and role in tokenizer.roles and not is_set
    is_used = role in _ALWAYS_LOOKED_UP and not is_dummy and is_read(tokenizer, claim)
    if size and number >= size.rows:
        limit = f"the model has only {size.rows:,} embeddings"
    elif tokenizer.coverage.is_complete:
        limit = f"none of the {tokenizer.vocab_size:,} tokens has that ID"
        # A model may use an embedding that has no token, for example to start its decoder.
        is_used = is_used and (is_set or role == "eos" or not size)
    else:
        return None
    return "error" if is_used else "warning", limit


@check
def id_names_wrong_token(model: Model) -> Results:
    """A `*_token_id` points at the wrong token.

    Finds: A config key whose ID belongs to a token of another purpose, such as a start key on an
    end token, or a bos, eos or pad ID that is ordinary text or the empty token. Other
    spellings count too, such as `eos_id`, `padding_idx` and `image_patch_token`.

    Why: The model looks for that ID in its input. Images land at the wrong positions, or a
    piece of real text is taken for padding or for the end.

    Example:
        added_tokens.json:
            {"<|video_start|>": 10, "<|image_end|>": 11}
        config.json:
            {"video_start_token_id": 11}

    Fix: Set the key to the ID of the token that it is named after. If the IDs are right and the
    tokenizer is that of another version of the model, replace the tokenizer instead.
    """
    tokenizer, found = model.tokenizer, []
    for claim in text_model_ids(tokenizer):
        for number, name in zip_longest(claim.ids, claim.names):
            if (text := tokenizer.pointed_at.get(number)) is None:
                if tokenizer.vocabulary is None:
                    yield Unchecked("tokenizer.json, to resolve every ID in the configs")
                continue
            wrong = _in_table(model, name, text) if name else _mismatch(model, claim.role, text)
            if wrong:
                what, right = wrong
                key = f"{quoted(name)} of {key_of(claim)}" if name else key_of(claim)
                problem = f"{key} is {number}, which is {quoted(text)}: {what}{_right_id(right)}"
                case = Case((text, right.text) if right else (text,), problem)
                found.append(_WrongKey(claim, number, right, case))
    if found:
        damage = "The model uses that token in place of the one that the key names."
        yield _fault(tokenizer, "warning", found, damage)


def _in_table(model: Model, name: str, text: str) -> _Mismatch | None:
    """Whisper's tables name a token by its text, with or without the wrapper."""
    named = model.tokenizer.by_text.get(name) or model.tokenizer.by_text.get(f"<|{name}|>")
    return ("another token", named) if named and named.text != text else None


def _mismatch(model: Model, role: str, text: str) -> _Mismatch | None:
    tokenizer = model.tokenizer
    named = tokenizer.role_token(role)
    if (named and named.text == text) or role in TABLE_ROLES:
        return None
    if role not in STANDARD_ROLES:
        wanted = role_concept(role, model.lexicon)
        return _concept_mismatch(model, role, wanted, text, named) if wanted else None
    if role == "bos" and role in tokenizer.roles and not named:
        return None  # with a null bos_token the ID is a dummy
    if not text:
        return "the empty token", named
    if text not in tokenizer.by_text:
        # Code models stop at a line break on purpose.
        return ("ordinary text", named) if role != "eos" or text.strip("Ċ\n") else None
    starts = model.concept_id(text) in ("bos", "turn_start", "unknown")
    return ("no end marker", None) if role == "eos" and starts and not named else None


def _concept_mismatch(
    model: Model, role: str, wanted: Concept, text: str, named: Token | None
) -> _Mismatch | None:
    meaning, reader = model.meanings.get(text), model.lexicon.reader
    if wanted.group == "sequence" or (meaning is None and wanted.category != "modality"):
        return None  # a decoder may start on anything, and `user` may be the plain word
    if not named and sorted(reader.read(role).words) == sorted(reader.read(text).words):
        return None
    found = meaning.concept if meaning else None
    by_name = role_concept(text, model.lexicon)
    if found == wanted and by_name and by_name.category == "reserved":
        found = None  # a free slot, which has this purpose only because the key says so
    if found == wanted and not named:
        return None
    fitting = (t for t in model.tokens if t.text != text and model.concept_id(t.text) == wanted.id)
    right = named or next(fitting, None)
    sides = {concept.id.rpartition("_")[2] for concept in (wanted, found) if concept}
    if not right and sides != {"start", "end"}:
        return None
    if found is None or found == wanted:
        return "another token" if meaning else "ordinary text", right
    return f"{found.label.lower()}, not {wanted.label.lower()}", right


def _right_id(token: Token | None) -> str:
    """What to add to a wrong key's sentence, if the ID that was probably meant is known."""
    return f" ({quoted(token.text)} is {token.id})" if token and token.id is not None else ""


def _fault(tokenizer: Tokenizer, severity: Severity, found: list[_WrongKey], damage: str) -> Fault:
    """One fault of these wrong keys. A value that several files repeat is named once."""
    first: dict[tuple[str, int], _WrongKey] = {}
    for key in found:
        first.setdefault((key.claim.role, key.number), key)
    keys = list(first.values())
    cases = Cases([key.case for key in keys], damage)
    return cases.fault(severity, _key_fix(tokenizer, keys), keys[0].claim.origin)


def _key_fix(tokenizer: Tokenizer, keys: Sequence[_WrongKey]) -> str:
    """Which side to change: the keys, or a tokenizer that is not the model's own."""
    size, count = tokenizer.embedding_size, tokenizer.vocab_size
    shifts = {k.number - k.right.id for k in keys if k.right and k.right.id is not None}
    if size and count and shifts == {size.size - count} != {0}:
        return (
            f"Ship the tokenizer that the model was trained with: {key_of(size)} counts "
            f"{size.size:,} tokens and this one has {count:,}, which shifts the IDs. Leave the "
            "configs as they are."
        )
    edits = sentence(*(_correction(tokenizer, key) for key in keys))
    if all(key.number < 0 or (size and key.number >= size.rows) for key in keys):
        return edits  # no tokenizer could make such an ID right
    return (
        f"If the model was trained with this tokenizer, {edits[0].lower()}{edits[1:]} Otherwise "
        "keep the IDs and restore its tokenizer. To find out, compare both with the base model's "
        "files or a training checkpoint's."
    )


def _correction(tokenizer: Tokenizer, key: _WrongKey) -> str:
    number = key.number
    claims = [claim for claim in text_model_ids(tokenizer, key.claim.role) if number in claim.ids]
    right, size = key.right.id if key.right else None, tokenizer.embedding_size
    if key.claim.names:
        return f"give each entry of {key_of(key.claim)} the ID of the token that it names"
    if right is not None and (size is None or right < size.rows):
        return id_setting(claims, [number], right)
    if all(len(claim.ids) > 1 for claim in claims):
        return id_setting(claims, [number], None)
    return f"give {listed(map(key_of, claims))} the ID of the token that it is named after"
