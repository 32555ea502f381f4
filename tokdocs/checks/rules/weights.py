"""Checks that the weights have a row for each token."""

from tokdocs.base.token_text import quoted
from tokdocs.checks.analysis.embeddings import id_count, level_without_row, missing_rows
from tokdocs.checks.analysis.lookups import unread
from tokdocs.checks.analysis.wording import key_of, names, sentence
from tokdocs.checks.rule import Fault, Results, Unchecked, check
from tokdocs.model import Model
from tokdocs.model.claims import Format, Origin, SizeClaim
from tokdocs.model.shipped import Adapter, Table, Weights
from tokdocs.model.tokenizer import Token, Tokenizer

_MOST_IDS = 20


@check
def embedding_rows(model: Model) -> Results:
    """The weights do not have the rows that the tokens or the config need.

    Finds: A token table in local safetensors files with fewer rows than there are IDs, or with
    another number than `vocab_size`. Spare rows are harmless if `vocab_size` counts them, or if
    the architecture adds them itself, as Mllama does. Only headers are read.

    Why: transformers refuses weights of another shape than the config's, and a token without a
    row fails with an index error as soon as it occurs.

    Example:
        added_tokens.json:
            {"<|tool|>": 100}
        config.json:
            {"model_type": "llama", "vocab_size": 101}
        model.safetensors:
            {"model.embed_tokens.weight": {"shape": [100, 8]}}

    Fix: Call `resize_token_embeddings` and save the model. If the weights have a row for every
    token, write their number as `vocab_size`.
    """
    tokenizer, weights = model.tokenizer, model.shipped.weights
    size, faults = tokenizer.embedding_size, []
    yield from (missing := unread(model, "weights"))
    # A CTC model has only an output table.
    has_inputs = weights and (weights.main is not weights.outputs or tokenizer.is_ctc)
    if weights and has_inputs and not _belongs_to_sub_model(tokenizer, weights.main):
        faults = _too_few(model, weights)
    else:
        if not missing and tokenizer.file(Format.GGUF) is None:  # gguf-does-not-load covers those
            yield Unchecked("the weights as safetensors, with a token table")
        if has_inputs:
            return
    if weights and size and weights.follows_vocab_size and not faults:
        yield from _size_mismatch(weights, size)
    yield from faults


def _too_few(model: Model, weights: Weights) -> list[Fault]:
    table, size, needed = weights.main, model.tokenizer.embedding_size, id_count(model)
    if size and table.rows in (size.size, size.rows):
        return []  # id-out-of-range reports the tokens past that size
    option = f" with `vocab_size={table.rows}`" if size and weights.follows_vocab_size else ""
    fix = (
        "If a checkpoint was trained with these tokens, ship its weights. Otherwise load the "
        f"model{option}, call `resize_token_embeddings({needed})`, train the new rows and save it."
    )
    stated = f"{_row_count(table)} for {needed:,} IDs"
    faults = missing_rows(model, table.rows, stated, fix, table.origin)
    return [fault._replace(origin=table.origin) for fault in faults if fault.severity == "error"]


def _size_mismatch(weights: Weights, size: SizeClaim) -> Results:
    inputs, outputs, _ = weights
    stated = f"{key_of(size)} is {size.size:,}"
    if outputs and outputs.rows < size.size and (inputs is outputs or inputs.rows == size.size):
        message = f"{_row_count(outputs)}, but {stated}. The model does not load."
        fix = (
            f"Call `resize_token_embeddings({size.size})` on the model that was trained, "
            "which resizes both tables, and save it."
        )
        yield Fault("error", [], message, fix, outputs.origin)
    elif (outputs or inputs).rows == inputs.rows != size.size:
        yield Fault(
            "warning" if size.scope and inputs.rows > size.size else "error",
            [],
            f"{_row_count(inputs)}, but {stated}. transformers refuses weights of "
            "another shape than the config's.",
            f"Set {key_of(size)} to {inputs.rows}.",
            size.origin,
        )


def _row_count(table: Table) -> str:
    return f"{table.origin.path[0]} in {table.origin.file} has {table.rows:,} rows"


def _belongs_to_sub_model(tokenizer: Tokenizer, table: Table) -> bool:
    """Whether only a sub-model with another vocabulary, such as a speech decoder, has its size."""
    sizes = (size for file in tokenizer.files for size in file.sizes if size.size == table.rows)
    scopes = {size.scope for size in sizes}
    return bool(scopes) and scopes <= tokenizer.foreign_scopes


@check
def adapter_without_embeddings(model: Model) -> Results:
    """An adapter does not train the embeddings of its tokens.

    Finds: A PEFT adapter with no embeddings in `modules_to_save`, `target_modules` or
    `trainable_token_indices`, or one that trains them and not `lm_head`. It is a warning if the
    model's `parent` shows that the adapter adds tokens, if it holds a table that it does not
    train, or if its weights lack what the config names. Otherwise it is a note.

    Why: The rows of new tokens stay random, even where PEFT saves the resized table, and so do
    markers that the base never trained. The model then fails to write them, or to stop.

    Example:
        added_tokens.json:
            {"<|tool|>": 100}
        adapter_config.json:
            {"peft_type": "LORA", "target_modules": ["q_proj"], "modules_to_save": null}

    Fix: Train again with `modules_to_save=["embed_tokens", "lm_head"]`, or with the new IDs in
    `trainable_token_indices`. Editing the saved config alone adds no weights.
    """
    yield from unread(model, "adapter")
    if (adapter := model.shipped.adapter) is None:
        return
    origin = Origin(adapter.file, ("modules_to_save",))
    if adapter.holds_table is False and (adapter.trains_table or adapter.trained_ids):
        message = f"{adapter.file} says that the embeddings are trained, but the weights have none."
        fix = "Save the adapter again from the trained model."
        yield Fault("warning", [], message, fix, origin)
        return
    if adapter.holds_table is None and adapter.trains_table is not False:
        yield Unchecked("the adapter's weights as safetensors")
    if adapter.trains_table is False or (adapter.trains_table and adapter.freezes_outputs):
        if model.parent is None:
            yield Unchecked("the base model, named as `parent`")
        yield from _untrained(model, adapter, origin)


def _untrained(model: Model, adapter: Adapter, origin: Origin) -> Results:
    parent, trained = model.parent, set(adapter.trained_ids)
    lacks_outputs = adapter.freezes_outputs and bool(adapter.trains_table or trained)
    if lacks_outputs:  # then the model learns to read a token, and not to write it
        trained = set()
    added = [t for t in _added(model, parent) if t.id not in trained] if parent else []
    retrain = (
        f'train again with `"modules_to_save": ["embed_tokens", "lm_head"]` in {adapter.file}, '
        "under the names that the architecture gives those two"
    )
    ids = sorted({*adapter.trained_ids, *(token.id or 0 for token in added)})
    if added and len(ids) <= _MOST_IDS:
        retrain += f", or with the IDs {ids} in `trainable_token_indices` for both"
    fix, lack = sentence(retrain), "trains no embeddings"
    is_frozen = adapter.holds_table and not lacks_outputs
    if lacks_outputs:
        lack = "trains the embeddings but not the output table"
        added = [token for token in added if level_without_row(model, token) == "error"]
        fix = f"If the model must write such tokens, {retrain}."
    elif is_frozen:
        lack = "does not train the table that it saves"
        fix = (
            f"Unless the training script unfroze the table, {retrain}. To find out, see whether "
            "the saved rows of old tokens differ from the base model's."
        )
    if added:
        base, texts = quoted(model.spec.parent or ""), [token.text for token in added]
        yield Fault(
            "warning",
            texts,
            lambda some: f"The adapter adds {names(some)} to {base}, and {lack}.",
            fix,
            origin,
        )
    elif is_frozen and not (trained or parent):
        message = f"The adapter {lack}. PEFT saves a resized table frozen, with random new rows."
        yield Fault("warning", [], message, fix, origin)
    elif not trained and (parent is None or (model.chat and not parent.templates)):
        message = f"The adapter {lack}, so markers that its base never trained stay untrained."
        fix = f"If the base has trained every marker, do nothing. Otherwise {retrain}."
        yield Fault("note", [], message, fix, origin)


def _added(model: Model, parent: Tokenizer) -> list[Token]:
    """The tokens that the parent lacks. Padding is masked, and so needs no training."""
    vocabulary = parent.vocabulary
    # Without the parent's vocabulary, a lower ID may be one of its ordinary entries.
    first = 0 if vocabulary else max(parent.by_id, default=None)
    return [
        token
        for token in model.tokens
        if token.id is not None and first is not None and token.id >= first
        if token.text not in parent.by_text and token.roles != ("pad",)
        if not vocabulary or vocabulary.id_of(token.text) is None
    ]
