"""Checks on added tokens' flags, and on settings stored with the tokenizer."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import compress

from tokdocs.base.markers import is_marker
from tokdocs.base.token_text import quoted
from tokdocs.base.wording import listed, pieces_with_ids
from tokdocs.checks.analysis.lookups import SPEAKERS, TURN_MARKERS, plain_prompt
from tokdocs.checks.analysis.wording import names
from tokdocs.checks.rule import Fault, Results, Unchecked, check
from tokdocs.model import Model
from tokdocs.model.claims import Format, Origin
from tokdocs.run.runner import Runner
from tokdocs.runtimes.steps import CannotRunError

_MOST_RUN = 50
_FRAME = (*TURN_MARKERS, "header_start", "header_end")
_MAY_BE_PLAIN = ("tools and agents", "reasoning", "code and fill-in-the-middle")
_TOOL_CALLS = ("tool_call_start", "tool_call_end", "tool_calls_start")
_PARSED = (*_TOOL_CALLS, "reasoning_start", "reasoning_end")


@check
def turn_marker_not_special(model: Model) -> Results:
    """A turn marker or stop token is not special.

    Finds: `"special": false` on a stop token, or on a marker of turns or speakers that the chat
    template uses. Tool, reasoning and fill-in-the-middle markers are often ordinary on purpose.

    Why: The marker survives `skip_special_tokens` and shows up in replies. It also escapes
    `split_special_tokens`, so a user can type it to forge a turn.

    Example:
        tokenizer_config.json:
            {"added_tokens_decoder": {"7": {"content": "<|im_end|>", "special": false}}}

    Fix: Set `"special": true` for it in tokenizer.json and tokenizer_config.json.
    """
    tokenizer, chat, found = model.tokenizer, model.chat, {}
    for token in () if tokenizer.is_ctc else model.tokens:
        concept = model.concept_id(token.text)
        in_turns = concept in _FRAME
        if chat:
            is_named = in_turns or concept in (*SPEAKERS, "message_end")
            in_turns = token.text in chat.used and (is_named or token.text in chat.positions)
        if not (in_turns or token.text in tokenizer.end_texts):
            continue
        if token.special and not in_turns and tokenizer.file(Format.TOKENIZER) is None:
            continue  # a role makes it special in transformers, and nothing else loads it
        # GGUF's token types are too unreliable to count.
        plain = [c for c in token.claims if c.kind != "piece" and c.special is False]
        may_be_plain = model.meanings[token.text].group in _MAY_BE_PLAIN
        if plain and is_marker(token.text) and not may_be_plain:
            found[token.text] = plain[0].origin
    if found:
        yield Fault(
            "warning",
            list(found),
            lambda texts: (
                f"special is false for {names(texts)}. A reply can then decode as "
                f"{quoted(f'Hello.{texts[0]}')} even with skip_special_tokens."
            ),
            'Set "special": true for each, unless a parser looks for it in decoded replies.',
            next(iter(found.values())),
        )


@check
def parsed_marker_is_special(model: Model) -> Results:
    """Tool or reasoning markers are special.

    Finds: Special tokens that open or close a tool call or the model's reasoning.

    Why: Decoding with `skip_special_tokens` deletes them before a parser looks for them. Tool
    calls then arrive as prose, and reasoning runs into the answer.

    Example:
        special_tokens_map.json:
            {"additional_special_tokens": ["<think>", "</think>"]}

    Fix: Serve with `skip_special_tokens` off, or make the markers added but not special.
    """
    if found := [t.text for t in model.tokens if t.special and model.concept_id(t.text) in _PARSED]:
        yield Fault(
            "note",
            found,
            lambda texts: f"skip_special_tokens removes {names(texts)} before a parser sees them.",
            "Decode with skip_special_tokens=False where tool calls or reasoning are parsed.",
        )


@check
def flags_change_matching(model: Model) -> Results:
    """A marker's flags change where it is recognised.

    Finds: A special marker with `normalized` where the normaliser puts a space first, or with
    `single_word`. The strip flags, which only swallow white space, are a note.

    Why: Such a marker matches only after a space. Straight after a word, as at the end of a
    training example, it is split into ordinary pieces and the model never sees it.

    Example:
        tokenizer.json:
            {"added_tokens": [{"id": 1, "content": "</s>", "special": true, "normalized": true}],
             "normalizer": {"type": "Prepend", "prepend": "▁"}, "model": {"vocab": {"a": 0}}}

    Fix: Set `normalized` and `single_word` to false for the marker in every file.
    """
    flagged = _flagged(model)
    if flagged["normalized"] and model.tokenizer.file(Format.TOKENIZER) is None:
        yield Unchecked("tokenizer.json, which holds the normaliser")
    if model.tokenizer.pipeline.prepends_space:
        yield from _split_after_a_word(model, "normalized", flagged["normalized"])
    yield from _split_after_a_word(model, "single_word", flagged["single_word"])
    # A mask swallows the space before it by design.
    if found := [text for text in flagged["strip"] if model.concept_id(text) != "mask"]:
        yield Fault(
            "note",
            found,
            lambda texts: (
                f"lstrip or rstrip is true for {names(texts)}, so spaces and line "
                "breaks beside them never reach the model."
            ),
            "If the model was trained with the flags, keep them. Check that runtimes follow them.",
        )


def _flagged(model: Model) -> dict[str, list[str]]:
    """By flag, the markers for which any file sets it. The two strip flags count as one."""
    found: dict[str, list[str]] = {"normalized": [], "single_word": [], "strip": []}
    for token in (token for token in model.tokens if True in token.flags or len(token.claims) > 1):
        stated = {claim.flags for claim in token.claims if claim.kind == "added"} or {token.flags}
        keys = {key for flags in stated for key in compress(flags._fields, flags)}
        kind = model.meanings[token.text].category
        is_special = token.special or kind == "control"
        if keys and kind != "reserved" and is_special and is_marker(token.text):
            for key in {"strip" if key.endswith("strip") else key for key in keys}:
                found[key].append(token.text)
    return found


def _split_after_a_word(model: Model, flag: str, markers: list[str]) -> Results:
    """The fault of these markers, except for those that are seen to stay whole after a word."""
    tried, encodings = markers[:_MOST_RUN], {}
    with suppress(CannotRunError):
        found = Runner(model.tokenizer).encode([f"ok{text}" for text in tried]) if tried else []
        encodings = dict(zip(tried, found, strict=True))

    def message(texts: Sequence[str]) -> str:
        first = encodings.get(texts[0])
        pieces = f": {pieces_with_ids(first.pieces, first.ids)}" if first else ""
        return (
            f"{flag} is true for {names(texts)}, so the marker matches only after a space. "
            f"{quoted(f'ok{texts[0]}')} is split into ordinary pieces{pieces}."
        )

    if split := [t for t in markers if t not in encodings or t not in encodings[t].entries]:
        fix = (
            f'Set "{flag}": false for each. That also changes the IDs of the text beside it, '
            "so compare a trained model's replies before and after."
        )
        yield Fault("warning", split, message, fix)


@check
def double_bos(model: Model) -> Results:
    """The chat template and the tokenizer both add BOS.

    Finds: A template whose output starts with the bos token, in a tokenizer that also puts it
    before every text.

    Why: `apply_chat_template` allows for this, but code that renders to text and then calls
    the tokenizer gets two, which the model was not trained on.

    Example:
        tokenizer_config.json:
            {"bos_token": "<s>", "add_bos_token": true,
             "chat_template": "{{ bos_token }}{% for m in messages %}{{ m.content }}{% endfor %}"}

    Fix: Tokenize rendered text with `add_special_tokens=False`.
    """
    tokenizer, bos = model.tokenizer, model.tokenizer.role_texts.get("bos")
    if not (bos and model.chat and plain_prompt(model).startswith(bos)):
        return
    # transformers 4 follows add_bos_token even where tokenizer.json says otherwise.
    adds = tokenizer.pipeline.add_bos
    if not adds and (wrapping := Runner(tokenizer).wrapping):
        adds = any(token.text == bos for token in wrapping.before)
    if adds is None:
        yield Unchecked("tokenizer.json, which holds the post-processor")
    if adds:
        yield Fault(
            "note",
            [bos],
            f"The template and the tokenizer both add {quoted(bos)}, so tokenizing a rendered "
            f"chat starts with {quoted(bos * 2)}.",
            "Pass add_special_tokens=False when tokenizing the template's output.",
            model.chat.template.origin,
        )


@check
def stored_padding_or_truncation(model: Model) -> Results:
    """tokenizer.json pads or truncates by itself.

    Finds: A `padding` or `truncation` setting saved in tokenizer.json, usually left over from
    training.

    Why: transformers resets both on each call, but other runtimes apply them, and cut long
    inputs short without a word.

    Example:
        tokenizer.json:
            {"truncation": {"max_length": 512}, "added_tokens": [], "model": {"vocab": {"a": 0}}}

    Fix: Set both to `null`, or call `no_padding()` and `no_truncation()` before saving.
    """
    if main := model.tokenizer.file(Format.TOKENIZER):
        length = model.tokenizer.pipeline.truncation
        effects = {"truncation": f"cut inputs at {length:,} tokens"} if length else {}
        effects |= {"padding": "pad inputs"} if model.tokenizer.pipeline.padding else {}
        if effects:
            yield Fault(
                "note",
                [],
                f"Runtimes that load {main.name} directly will {listed(effects.values())}.",
                f"Set {listed(effects)} to null, unless a runtime relies on that to fit inputs to "
                "the model, as those of encoders often do.",
                Origin(main.name, (next(iter(effects)),)),
            )
