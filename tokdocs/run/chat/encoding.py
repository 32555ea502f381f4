"""A conversation as tokens, with those that are trained on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rapidfuzz.distance import Prefix

from tokdocs.base.errors import bad_input
from tokdocs.base.wording import listed
from tokdocs.model import Model
from tokdocs.run.chat.differences import Span
from tokdocs.run.chat.replies import mask_spans, reply_spans
from tokdocs.run.encoding import running
from tokdocs.run.engine import Encoding
from tokdocs.run.runner import Runner
from tokdocs.run.templates import outline
from tokdocs.runtimes.transformers.chat import template_name


def encode_chat(
    model: Model, arguments: Mapping[str, Any], *, add_special_tokens: bool = False
) -> tuple[str, Encoding]:
    """What `apply_chat_template` writes today for these arguments, and its tokens with their mask.

    The mask is the template's own if it marks replies, and else covers what the model writes.
    """
    where = model.spec.path or model.spec.where
    if keys := [key for key in ("truncation", "max_length", "padding") if arguments.get(key)]:
        raise bad_input(where, f"tokdocs does not truncate or pad. Remove {listed(keys)}.")
    with running(model) as (_, runner):
        render = partial(runner.render, is_now=True)
        rendered = render(arguments)
        if rendered.failure:
            raise bad_input(where, f"these messages cannot be rendered: {rendered.failure.reason}.")
        text, template = rendered.text, template_name(model.tokenizer, arguments)
        (encoding,) = runner.encode([text], add_special_tokens=add_special_tokens)
        if rendered.marked or outline(model.tokenizer.templates[template].source).has_mask:
            spans: list[Span] | None = mask_spans(rendered)
        else:
            spans = reply_spans(render, arguments, text, model.reply_stops)
        if spans is None:
            return text, encoding
        mask = [0] * len(encoding.ids)
        added = len(runner.wrapping.before) if add_special_tokens and runner.wrapping else 0
        for at in _tokens_in(runner, text, spans):
            mask[added + at] = 1
    return text, replace(encoding, mask=mask)


def _tokens_in(runner: Runner, text: str, spans: Sequence[Span]) -> Iterator[int]:
    """The positions of the tokens that overlap the spans, found by encoding the text up to each."""
    (whole,) = runner.ids([text])
    for start, end in spans:
        before, through = runner.ids([text[:start], text[:end]])
        first, last = (Prefix.similarity(ids, whole) for ids in (before, through))
        is_inside_a_token = last < len(through)
        yield from range(first, min(last + is_inside_a_token, len(whole)))
