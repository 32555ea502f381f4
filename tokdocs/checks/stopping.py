"""Checks on how generation ends."""

from collections.abc import Sequence

from tokdocs.checks.rule import Fault, Results, Unchecked, check, concept_id, names
from tokdocs.claims import Format
from tokdocs.model import Chat, Model
from tokdocs.text import listed, quoted
from tokdocs.tokenizer import Token


def unstopped_ending(model: Model) -> Token | None:
    """The token that ends an assistant turn, if the stop IDs are known and lack it."""
    tokenizer, chat = model.tokenizer, model.chat
    if chat is None or tokenizer.stop is None:
        return None
    ending = [tokenizer.by_text[text] for text in _ending(chat)]
    if not ending or ending[0].id is None or any(t.id in tokenizer.stop.ids for t in ending):
        return None
    # With channels, history is stored under one end marker and generation ends on another.
    has_channels = any(concept_id(model, text) == "message" for text in chat.used)
    for text in tokenizer.stop_texts:
        if concept_id(model, text) == "turn_end" and has_channels and text != ending[0].text:
            return None
    return ending[0]


def _ending(chat: Chat) -> Sequence[str]:
    """What follows every reply; with no closing marker, the next speaker's own."""
    both = [a for a, b in zip(chat.after_reply, chat.between_turns, strict=False) if a == b]
    return both or chat.after_reply or chat.between_turns[:1]


@check
def generation_never_stops(model: Model) -> Results:
    """The token that ends a reply is not a stop token.

    Finds: A chat template that ends each assistant turn with a token whose ID is not in
    `eos_token_id`. It is an error when generation_config.json holds that list, and a warning
    when the list comes from elsewhere or a stop token follows the last turn.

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
    """
    tokenizer, chat, stop = model.tokenizer, model.chat, model.tokenizer.stop
    if chat is None:
        yield Unchecked("a chat template (chat_template.jinja or tokenizer_config.json)")
    elif stop is None:
        yield Unchecked("generation_config.json with eos_token_id")
    elif (token := unstopped_ending(model)) is not None:
        stops = listed(
            f"{n} ({quoted(text)})" if (text := tokenizer.pointed_at.get(n)) is not None else str(n)
            for n in stop.ids
        )
        generation = tokenizer.file(Format.GENERATION_CONFIG)
        in_gguf = str(stop.origin.path[0]).startswith("tokenizer.ggml.")
        certain = generation is not None and tokenizer.stop_texts.isdisjoint(chat.after_reply)
        yield Fault(
            "error" if certain else "warning",
            [token.text],
            f"The chat template ends a reply with {quoted(token.text)} (ID {token.id}), but "
            f"{stop.origin.file} stops only on {stops}. Where that list is followed, replies "
            "run on to the length limit.",
            f"Set tokenizer.ggml.eot_token_id to {token.id}."
            if in_gguf
            else f"Set eos_token_id to {[*stop.ids, token.id]} in generation_config.json.",
            stop.origin,
        )
    elif not _ending(chat) or tokenizer.by_text[_ending(chat)[0]].id is None:
        yield Unchecked("tokenizer.json, for the ID of the token that ends a reply")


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
    chat, eos = model.chat, model.tokenizer.role_text("eos")
    if chat and eos and chat.after_reply and eos not in chat.used:
        yield Fault(
            "note",
            [eos, chat.after_reply[0]],
            f"eos is {quoted(eos)}, but turns end with {quoted(chat.after_reply[0])}. Training "
            "code that looks for eos will not find the end of a reply.",
            f"When fine-tuning, use {quoted(chat.after_reply[0])} as the end token.",
            model.tokenizer.roles["eos"].origin,
        )


@check
def pad_is_stop_token(model: Model) -> Results:
    """The padding token also ends generation.

    Finds: A `pad_token` that is the eos token or one of the stop IDs.

    Why: Collators that mask labels by the padding ID also mask every real end of text, so a
    fine-tuned model never learns to stop.

    Example:
        special_tokens_map.json:
            {"eos_token": "</s>", "pad_token": "</s>"}

    Fix: For fine-tuning, give `pad_token` a token of its own, such as a reserved slot, or mask
    labels by the attention mask.
    """
    tokenizer = model.tokenizer
    pad = tokenizer.role_text("pad")
    if pad and (pad == tokenizer.role_text("eos") or pad in tokenizer.stop_texts):
        yield Fault(
            "note",
            [pad],
            f"{names([pad])} both pads and stops. Masking labels by the padding ID hides it "
            "wherever it ends a text.",
            "Fine-tune with a separate pad token, or mask by the attention mask.",
            tokenizer.roles["pad"].origin,
        )
