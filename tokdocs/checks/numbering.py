"""Checks that IDs load as declared, and fit the model."""

from collections.abc import Sequence
from functools import partial

from tokdocs.checks.roles import key_of, text_model_ids
from tokdocs.checks.rule import Fault, Results, Severity, Unchecked, check, names, origin_of
from tokdocs.claims import STANDARD_ROLES, Format, SizeClaim
from tokdocs.model import Model
from tokdocs.text import counted, listed, quoted

_NEEDS_VOCABULARY = "the base vocabulary (tokenizer.json, vocab.json or tokenizer.model)"
_MEDIA = ("image", "video", "audio and speech")


@check
def id_gap(model: Model) -> Results:
    """Added IDs leave a gap.

    Finds: Added tokens whose IDs do not follow on from the base vocabulary one by one.

    Why: Loaders take declared IDs only as an order, and number the tokens afresh. Every token
    after the gap gets a lower ID than the file says, and so another token's embedding.

    Example:
        vocab.json:
            {"a": 0, "b": 1, "c": 2}
        added_tokens.json:
            {"<|x|>": 3, "<|y|>": 9}

    Fix: Fill the gap with reserved tokens, or renumber the tokens and the embeddings together.
    """
    tokenizer, vocabulary = model.tokenizer, model.tokenizer.vocabulary
    if vocabulary is None:
        yield Unchecked(_NEEDS_VOCABULARY)
        return
    if next(file for file in tokenizer.files if file.vocabulary).format is Format.RANKS:
        return  # code numbers the special tokens of a rank file, and keeps its gaps
    beyond = [
        t for t in tokenizer.tokens if t.loaded and t.id is not None and t.id >= vocabulary.end
    ]
    if any(token.other_ids for token in beyond) or len({t.id for t in beyond}) < len(beyond):
        return  # the IDs contradict each other, which is the finding
    by_author = {file.name for file in tokenizer.files if file.format is Format.SPEC}
    moved = {
        token.text: (token.id, loaded)
        for loaded, token in enumerate(beyond, vocabulary.end)
        if token.id != loaded and token.claims[0].origin.file not in by_author
    }

    def message(texts: Sequence[str]) -> str:
        cases = (
            f"{quoted(t)} is declared as {moved[t][0]} but loads as {moved[t][1]}" for t in texts
        )
        return f"The added IDs have a gap, which loaders close: {listed(cases, 3)}."

    if moved:
        first = tokenizer.by_text[next(iter(moved))]
        fix = f"Add placeholder tokens for the missing IDs, from {moved[first.text][1]} on."
        yield Fault("warning", list(moved), message, fix, origin_of(model, first))


@check
def missing_from_tokenizer_json(model: Model) -> Results:
    """Another file declares a token that tokenizer.json lacks.

    Finds: A token in a config, map or added_tokens.json that is neither an added token nor a
    vocabulary entry of tokenizer.json.

    Why: transformers adds it while loading, but runtimes that read tokenizer.json alone split
    it into ordinary pieces.

    Example:
        tokenizer.json:
            {"added_tokens": [], "model": {"vocab": {"a": 0}}}
        special_tokens_map.json:
            {"additional_special_tokens": ["<|tool|>"]}

    Fix: Load the tokenizer with transformers and save it again, which writes the token into
    tokenizer.json.
    """
    tokenizer = model.tokenizer
    main = tokenizer.file(Format.TOKENIZER)
    if main is None or main.vocabulary is None:
        yield Unchecked("tokenizer.json")
        return
    taken = {claim.id for claim in main.tokens}
    own = {file.name for file in tokenizer.files if file.format in (Format.TOKENIZER, Format.SPEC)}
    missing = [
        token
        for token in tokenizer.tokens
        if any(claim.kind != "piece" for claim in token.claims)
        and not any(claim.origin.file in own for claim in token.claims)
        and main.vocabulary.id_of(token.text) is None
        # Under an ID that is taken it is a conflict, which id-conflict reports.
        and (token.id is None or not (token.id in taken or main.vocabulary.text_of(token.id)))
    ]
    if missing:
        yield Fault(
            "warning",
            [token.text for token in missing],
            lambda texts: (
                f"{main.name} lacks {names(texts)}. Runtimes that read only that file "
                "split such a token into ordinary pieces."
            ),
            f"Load and save the tokenizer, so that {main.name} has them too.",
            origin_of(model, missing[0]),
        )


@check
def id_out_of_range(model: Model) -> Results:
    """An ID lies outside the model's embeddings or vocabulary.

    Finds: A token or `*_token_id` at or past `vocab_size`, or a `*_token_id` that no token has.
    A media placeholder is a warning, as some models replace it before the embedding lookup. A
    `vocab_size` above the token count is harmless.

    Why: The embedding lookup fails with an index error as soon as the ID occurs, and a stop ID
    that does not exist never stops anything.

    Example:
        added_tokens.json:
            {"<|pad|>": 100}
        config.json:
            {"vocab_size": 100}

    Fix: Call `resize_token_embeddings` and save the model, or correct the ID.
    """
    tokenizer, size = model.tokenizer, model.tokenizer.embedding_size
    if size is None:
        yield Unchecked("config.json with vocab_size")
    else:
        yield from _tokens_past(model, size)
    complete = tokenizer.file(Format.TOKENIZER) or tokenizer.file(Format.GGUF)
    seen = set()
    for claim in text_model_ids(tokenizer):
        standard = claim.role in STANDARD_ROLES or claim.role == "decoder_start"
        for number in claim.ids:
            if tokenizer.pointed_at.get(number) is not None or (claim.role, number) in seen:
                continue
            if number < 0:
                limit = "no ID is negative" if standard else None
            elif size and number >= size.size:
                limit = f"the model has only {size.size:,} embeddings"
            elif complete and tokenizer.vocab_size:
                limit = f"none of the {tokenizer.vocab_size:,} tokens has that ID"
            else:
                limit = None
            if limit:
                seen.add((claim.role, number))
                token = tokenizer.by_text.get(tokenizer.role_text(claim.role) or "")
                yield Fault(
                    "error" if standard and number >= 0 else "warning",
                    [token.text] if token else [],
                    f"{key_of(claim)} is {number}, but {limit}. Using it fails or does nothing.",
                    f"Set it to {token.id}, the ID of {quoted(token.text)}."
                    if token and token.id is not None
                    else "Set it to the ID of an existing token, or to null.",
                    claim.origin,
                )


def _tokens_past(model: Model, claim: SizeClaim) -> Results:
    size, file = claim.size, claim.origin.file
    past: dict[Severity, list[str]] = {}
    for token in model.tokens:
        if token.id is not None and token.id >= size:
            meaning = model.meanings[token.text]
            is_media = meaning.group in _MEDIA and token.text not in model.pairings
            past.setdefault("warning" if is_media else "error", []).append(token.text)
    end = max([0, *(t.id + 1 for t in model.tokens if t.id is not None)])
    vocabulary = model.tokenizer.vocabulary
    fix = f"Resize the embeddings to {max(end, vocabulary.end if vocabulary else 0):,} or more."
    if vocabulary and vocabulary.end > size and "error" not in past:
        ordinary = vocabulary.end - size - sum(map(len, past.values()))
        if ordinary > 0:
            entries = counted(ordinary, "entry", "entries")
            message = f"vocab_size in {file} is {size:,}, so there is no embedding for {entries}"
            yield Fault("error", [], f"{message} of the vocabulary.", fix, claim.origin)
    for severity, texts in past.items():
        origin = origin_of(model, model.tokenizer.by_text[texts[0]])
        yield Fault(severity, texts, partial(_past_message, model, size, file), fix, origin)


def _past_message(model: Model, size: int, file: str, texts: Sequence[str]) -> str:
    cases = listed((f"{quoted(t)} (ID {model.tokenizer.by_text[t].id})" for t in texts), 3)
    return f"vocab_size in {file} is {size:,}, so there is no embedding for {cases}."
