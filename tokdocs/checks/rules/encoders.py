"""Checks on models that embed or classify text."""

from tokdocs.base.token_text import quoted
from tokdocs.checks.analysis.lookups import step_origin, unread
from tokdocs.checks.analysis.wording import sentence, setting
from tokdocs.checks.rule import NEEDS_RUNNING, Fault, Results, Unchecked, check, require
from tokdocs.model import Model
from tokdocs.model.claims import Format, Origin
from tokdocs.run.runner import Runner


@check
def pooled_token_not_added(model: Model) -> Results:
    """An embedding model pools on a token that the tokenizer never adds.

    Finds: A sentence-transformers model that pools on the last token while nothing is put after
    a text, or on the first while nothing is put before it.

    Why: The embedding is taken from an ordinary word, and not from the token that was trained to
    sum up the text. Retrieval gets worse, and no error says so.

    Example:
        tokenizer.json:
            {"added_tokens": [{"id": 1, "content": "</s>"}], "model": {"vocab": {"a": 0}},
             "post_processor": {"type": "ByteLevel"}}
        1_Pooling/config.json:
            {"pooling_mode_lasttoken": true}

    Fix: Add the token in the `post_processor` of tokenizer.json, if the model was trained with it.
    """
    yield from unread(model, "pooling")
    tokenizer = model.tokenizer
    for mode in model.shipped.architecture.pools_on:
        wrapping, is_last = require(Runner(tokenizer).wrapping, NEEDS_RUNNING), mode == "lasttoken"
        if wrapping.after if is_last else wrapping.before:
            continue
        end, side, role = ("last", "after", "eos") if is_last else ("first", "before", "bos")
        text = (not is_last and tokenizer.role_texts.get("cls")) or tokenizer.role_texts.get(role)
        token = quoted(text) if text else "a token"
        file = tokenizer.base_file
        message = f"The model pools on the {end} token, but {file} puts none {side} a text."
        edit = f"make the post_processor of tokenizer.json put it {side} every text"
        if tokenizer.pipeline.add_eos if is_last else tokenizer.pipeline.add_bos:
            message += f" add_{role}_token asks for {token}, and only some loaders follow that."
            fix = f"Keep add_{role}_token, which asks for {token}, and {edit}."
        else:
            fix = (
                f"If the model was trained with {token} there, {edit}. If it was not, or callers "
                "add it themselves, change nothing. To find out, compare its scores both ways."
            )
        origin = step_origin(model, "post_processor")
        yield Fault("warning", [text] if text else [], message, fix, origin)


@check
def max_length_does_not_fit(model: Model) -> Results:
    """Truncation lets through more tokens than an encoder has positions.

    Finds: A `model_max_length` that is missing or too large, in an encoder such as BERT that has
    an embedding for each position. RoBERTa and its relatives use two fewer than they have.

    Why: `truncation=True` cuts at `model_max_length`, so a long text makes the model fail.

    Example:
        tokenizer_config.json:
            {"cls_token": "[CLS]"}
        config.json:
            {"model_type": "bert", "vocab_size": 100, "max_position_embeddings": 512}

    Fix: Set `model_max_length` in tokenizer_config.json to the number of positions.
    """
    tokenizer, positions = model.tokenizer, model.shipped.architecture.positions
    if model.chat or tokenizer.role_texts.keys().isdisjoint(("cls", "mask")):
        return
    config, key = tokenizer.file(Format.TOKENIZER_CONFIG), "model_max_length"
    length = tokenizer.pipeline.options.get(key)
    if config is None or tokenizer.file(Format.CONFIG) is None:
        yield Unchecked("config.json and tokenizer_config.json")
    elif positions and (length is None or length > positions):
        origin = Origin(config.name, (key,))
        yield Fault(
            "warning",
            [],
            f"{key} is {f'{length:,}' if length else 'not set'}, and the model has {positions:,} "
            "positions. With truncation=True, a longer text still makes it fail.",
            sentence(setting([origin], positions)),
            origin,
        )
