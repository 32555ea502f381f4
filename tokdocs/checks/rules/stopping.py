"""Checks on how generation ends."""

from collections.abc import Sequence

from tokdocs.base.token_text import quoted
from tokdocs.base.wording import listed
from tokdocs.checks.analysis.wording import role_setting, sentence, setting
from tokdocs.checks.rule import (
    NEEDS_TEMPLATE,
    NEEDS_TOKENS,
    Fault,
    Results,
    Severity,
    Unchecked,
    check,
    require,
)
from tokdocs.model import Model
from tokdocs.model.claims import Format, IdClaim, Origin
from tokdocs.model.tokenizer import Token
from tokdocs.runtimes.stops import VLLM

_OWN_SCOPES = ("", "text_config", "decoder")
_HOW_TO_KNOW = "To find out, generate a reply with skip_special_tokens=False and see how it ends."


@check
def generation_never_stops(model: Model) -> Results:
    """The token that ends a reply is not a stop token.

    Finds: A chat template that ends each assistant turn with a token whose ID is not in
    `eos_token_id`. It is an error, or a warning when vLLM stops there. When llama.cpp is sure
    to stop there, it is an error, a warning or a note by how much the files look like those of
    a base model, which often carries the template of its chat version.

    Why: The model finishes its answer and the server keeps sampling, so replies run on into
    invented turns until they reach the length limit.

    Example:
        tokenizer_config.json:
            {"added_tokens_decoder": {"1": {"content": "<eos>", "special": true},
                                      "2": {"content": "<|im_end|>", "special": true}},
             "chat_template": "{% for m in messages %}{{ m.content }}<|im_end|>{% endfor %}"}
        generation_config.json:
            {"eos_token_id": 1}

    Fix: Add the token's ID to `eos_token_id` in generation_config.json. It may be a list.
    For a base model, leave that list and make `eos_token` one of its tokens.
    """
    tokenizer, chat = model.tokenizer, require(model.chat, NEEDS_TEMPLATE)
    stop = require(tokenizer.stop_ids, "generation_config.json with eos_token_id")
    if token := model.unstopped_ending:
        size, is_eos = tokenizer.embedding_size, "eos" in token.roles
        if is_eos and size and min(stop.ids) >= size.rows:
            return  # id-out-of-range reports the same key, with the same fix
        stops = listed(
            f"{n} ({quoted(text)})" if (text := tokenizer.pointed_at.get(n)) is not None else str(n)
            for n in stop.ids
        )
        yield Fault(
            _severity(model, token, stop),
            [token.text],
            f"The chat template ends a reply with {quoted(token.text)} (ID {token.id}), but "
            f"{stop.origin.file} stops only on {stops}. "
            f"{_running_on(model, model.reply_end.tokens)}",
            _stop_fix(model, token, stop),
            stop.origin,
        )
    elif "conversation" in chat.examples and all(t.id is None for t in model.reply_end.tokens):
        yield Unchecked("a template that ends replies with a token, and tokenizer.json for its ID")


def _running_on(model: Model, ends: Sequence[Token]) -> str:
    """A sentence on which runtimes stop. It leaves out those that the files do not determine."""
    stopping, running = [], []
    for runtime in model.tokenizer.stops.by_runtime:
        if runtime.stops_on_any(ends):
            stopping.append(runtime.name + (" (after conversion)" if runtime.is_converted else ""))
        elif runtime.is_complete:
            running.append(runtime.name)
    others = f", but stop in {listed(stopping)}" if stopping else ""
    return f"Replies run on to the length limit in {listed(running)}{others}."


def _severity(model: Model, token: Token, stop: IdClaim) -> Severity:
    tokenizer, eos = model.tokenizer, model.tokenizer.role_token("eos")
    runtimes = tokenizer.stops.by_runtime
    stopping = [each.name for each in runtimes if each.stops_on_any(model.reply_end.tokens)]
    has_stop_file = _is_gguf(model, stop) or tokenizer.file(Format.GENERATION_CONFIG)
    is_closed = model.chat and token.text in model.chat.after_reply
    if VLLM in stopping or not (eos and eos.id is not None and has_stop_file and is_closed):
        return "warning"
    if not stopping or eos.id not in stop.ids:
        return "error"
    # The files agree on another end than the template's, which is also how base models ship.
    if any(file.is_named_for_chat for file in tokenizer.files):
        return "error"
    generation = tokenizer.file(Format.GENERATION_CONFIG)
    return "note" if generation and generation.suggests_base else "warning"


def _is_gguf(model: Model, stop: IdClaim) -> bool:
    return model.tokenizer.format_of(stop.origin) is Format.GGUF


def _stop_key(model: Model) -> Origin:
    generation = model.tokenizer.file(Format.GENERATION_CONFIG)
    return Origin(generation.name if generation else Format.GENERATION_CONFIG, ("eos_token_id",))


def _stop_fix(model: Model, token: Token, stop: IdClaim) -> str:
    assert token.id is not None
    tokenizer = model.tokenizer
    if _is_gguf(model, stop):
        key = Origin(stop.origin.file, ("tokenizer.ggml.eot_token_id",))
        return sentence(setting([key], token.id))
    added = setting([_stop_key(model)], [*stop.ids, token.id])
    own = next((t for t in map(tokenizer.by_id.get, stop.ids) if t and t.text), None)
    if own is None:
        return sentence(added)
    if "eos" in token.roles:
        other = f"For a base model, {role_setting(tokenizer, 'eos', own.text)} instead."
    elif model.chat and token.text not in model.chat.after_reply:
        return (
            f"If the model ends a reply with {quoted(own.text)}, write that after each reply in "
            f"the chat template. If it goes on to {quoted(token.text)}, {added}. {_HOW_TO_KNOW}"
        )
    else:
        other = "A model that was not trained on this template needs no change."
    return f"For a chat model, {added}. {other} {_HOW_TO_KNOW}"


@check
def no_stop_id(model: Model) -> Results:
    """generation_config.json has no stop ID.

    Finds: A generation_config.json without `eos_token_id`, in a model that has an eos token.

    Why: transformers reads that file instead of config.json, not on top of it, and does not ask
    the tokenizer. So `generate` runs past the end of every text.

    Example:
        tokenizer_config.json:
            {"eos_token": "</s>", "added_tokens_decoder": {"2": {"content": "</s>"}}}
        generation_config.json:
            {"temperature": 0.7, "eos_token_id": null}

    Fix: Write the ID of the eos token, and of the token that ends a reply, in `eos_token_id`.
    """
    tokenizer = model.tokenizer
    generation = tokenizer.file(Format.GENERATION_CONFIG)
    if generation is None or tokenizer.is_ctc or any(c.role == "eos" for c in generation.ids):
        return
    configured, eos = tokenizer.ids.get("eos"), tokenizer.role_token("eos")
    if any(c and c.scope not in _OWN_SCOPES for c in (configured, tokenizer.embedding_size)):
        return  # a part of the model generates, with settings from its own sub-config
    tokens = [t for t in (*model.reply_end.tokens[:1], eos) if t and t.id is not None]
    ids = [*(configured.ids if configured else ()), *(t.id for t in tokens if t.id is not None)]
    if ids := list(dict.fromkeys(number for number in ids if number >= 0)):
        ends = tokens[:1] or [t for t in map(tokenizer.by_id.get, ids) if t]
        replaced = f", and is read instead of {configured.origin.file}" if configured else ""
        effect = _running_on(model, ends) if tokens else "Replies run on."
        yield Fault(
            "warning",
            list(dict.fromkeys(token.text for token in tokens)),
            f"{generation.name} has no eos_token_id{replaced}. {effect}",
            sentence(setting([_stop_key(model)], ids if len(ids) > 1 else ids[0])),
            _stop_key(model),
        )


@check
def template_never_writes_stop(model: Model) -> Results:
    """The chat template does not close a reply.

    Finds: A template that writes no stop token after an assistant's message, only white space
    or the start of the next turn. It is a note if the next turn starts with a plain-text tag,
    since such formats are served with that tag as a stop string.

    Why: A model that is fine-tuned on such text never learns to stop, in any runtime. Earlier
    replies in a prompt also lack the token that the model ended them with.

    Example:
        tokenizer_config.json:
            {"eos_token": "<|im_end|>", "additional_special_tokens": ["<|im_start|>"],
             "chat_template": "{% for m in messages %}<|im_start|>{{ m.content }}{% endfor %}"}
        added_tokens.json:
            {"<|im_start|>": 1, "<|im_end|>": 2}

    Fix: Write the stop token after each reply in the template. Leave the stop IDs as they are.
    """
    chat, unwritten = model.chat, model.reply_end.unwritten_stop
    if chat is None or unwritten is None:
        return
    if "eos_token" in chat.template.source:
        require(model.tokenizer.role_texts.get("eos"), "tokenizer_config.json with eos_token")
    # Without these, a tag that it writes may be a stop token of its own.
    require(model.tokenizer.stop_ids or model.tokenizer.by_id, NEEDS_TOKENS)
    text, origin = unwritten.text, chat.template.origin
    where = f"chat_template in {origin.file}" if origin.path else origin.file
    yield Fault(
        "note" if model.reply_end.has_stop_string else "warning",
        [text],
        f"The chat template does not write {quoted(text)} or another stop token after a reply. "
        "A model that is fine-tuned with it does not learn to stop, in any runtime.",
        f"In {where}, write {quoted(text)} after the content of each assistant message. Leave "
        "the stop IDs as they are. A model that was already trained with this template needs it "
        "unchanged, and a stop string in each request.",
        origin,
    )


@check
def eos_not_in_template(model: Model) -> Results:
    """The chat template never writes the eos token.

    Finds: An `eos_token` that the template does not use, where turns end with another token.

    Why: Training code often takes `eos_token` for the end of a reply. It then masks the real
    terminator or appends a second one, and the fine-tuned model does not learn to stop.

    Example:
        tokenizer_config.json:
            {"eos_token": "<eos>", "additional_special_tokens": ["<end_of_turn>"],
             "chat_template": "{% for m in messages %}{{ m.content }}<end_of_turn>{% endfor %}"}

    Fix: Set `eos_token` to the token that ends a turn, or tell the trainer which one does.
    """
    chat, eos = model.chat, model.tokenizer.role_texts.get("eos")
    closing = [t.text for t in model.reply_end.tokens if chat and t.text in chat.after_reply]
    if chat and eos and closing and eos not in chat.used:
        yield Fault(
            "note",
            [eos, closing[0]],
            f"eos is {quoted(eos)}, but turns end with {quoted(closing[0])}. Training "
            "code that looks for eos will not find the end of a reply.",
            f"When fine-tuning, use {quoted(closing[0])} as the end token.",
            model.tokenizer.roles["eos"].origin,
        )


def _is_language_model(model: Model) -> bool:
    if model.shipped.architecture.only_reads:
        return False
    is_whisper = "transcript_prompt" in map(model.concept_id, model.meanings)
    is_clip = (model.tokenizer.pipeline.tokenizer_class or "").startswith("CLIP")
    is_encoder = is_clip or model.tokenizer.role_texts.keys() >= {"cls", "sep"}
    return model.chat is not None or not (is_encoder or is_whisper)


@check
def pad_is_stop_token(model: Model) -> Results:
    """The padding token also ends generation.

    Finds: A `pad_token` that is the eos token or one of the stop IDs, in a language model.
    Encoders, embedding models and Whisper pad that way by design.

    Why: Collators that mask labels by the padding ID also mask every real end of text, so a
    fine-tuned model never learns to stop.

    Example:
        special_tokens_map.json:
            {"eos_token": "</s>", "pad_token": "</s>"}

    Fix: For fine-tuning, give `pad_token` a token of its own, such as a reserved slot, or mask
    labels by the attention mask.
    """
    tokenizer = model.tokenizer
    pad, by_id = tokenizer.role_texts.get("pad"), tokenizer.ids.get("pad")
    origin = tokenizer.roles["pad"].origin if pad else None
    if not pad and by_id:
        pad, origin = tokenizer.pointed_at.get(by_id.ids[0]), by_id.origin
    if pad and pad in tokenizer.end_texts and _is_language_model(model):
        yield Fault(
            "note",
            [pad],
            f"{quoted(pad)} is both the pad token and a stop token. Masking labels by the padding "
            "ID hides it wherever it ends a text.",
            "Fine-tune with a separate pad token, or mask by the attention mask.",
            origin,
        )
