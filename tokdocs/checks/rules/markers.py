"""Checks that the markers in a chat template are tokens."""

import json
import re
from collections.abc import Iterable

from tokdocs.base.markers import HALF_MARKER, WHOLE_MARKER, is_marker, is_piped
from tokdocs.base.token_text import Matcher, quoted
from tokdocs.checks.analysis.likeness import core, intended_token, is_well_spelt, typo_kind
from tokdocs.checks.analysis.lookups import (
    SPEAKERS,
    TURN_MARKERS,
    concept_by_name,
    in_vocabulary,
    plain_prompt,
)
from tokdocs.checks.analysis.wording import names
from tokdocs.checks.rule import (
    NEEDS_TEMPLATE,
    NEEDS_TOKENS,
    Case,
    Cases,
    Fault,
    Results,
    Severity,
    check,
    require,
)
from tokdocs.model import Chat, Model
from tokdocs.run.chat.trials import every_prompt
from tokdocs.run.runner import Runner

_IN_OUTPUT = f"{WHOLE_MARKER}|{HALF_MARKER}"
_COMMENT = re.compile(r"\{#.*?(?:#\}|\Z)", re.DOTALL)
_SUBSCRIPT = re.compile(r"\[[^A-Z]*\]")
_PLAIN_TAG = re.compile(r"</?[a-z_]+>")
_SPEAKERS = {*SPEAKERS, "developer_role", "tool"}
_MAX_MARKERS = 200


@check
def template_marker_not_a_token(model: Model) -> Results:
    """The chat template writes a marker that is not a token.

    Finds: A near miss of a token, or a `<|...|>` marker that the added tokens lack. Tags such
    as `<tools>` are often plain text on purpose, and count only as a near miss. Speakers
    that are all plain text, such as `<|user|>` in some chat formats, are a note.

    Why: The marker is split into ordinary pieces. The model is trained or prompted without the
    token that it knows, and a misspelt end marker never stops generation.

    Example:
        tokenizer_config.json:
            {"added_tokens_decoder": {"7": {"content": "<|im_end|>", "special": true}},
             "chat_template": "{% for m in messages %}{{ m.content }}<|im_end>{% endfor %}"}

    Fix: Correct the template, or add the marker as a token and train it.
    """
    chat, lists_added = require(model.chat, NEEDS_TEMPLATE), model.tokenizer.coverage.lists_added
    known = [text for text in model.meanings if text[:1] in "<[" or is_marker(text)]
    written, non_tokens = _template_non_tokens(model, chat, known)
    misses, absent = [], []
    for text in list(dict.fromkeys(non_tokens))[:_MAX_MARKERS]:
        meant = _misspelt_token(model, text, known, chat)
        is_absent = text in written and _is_surely_a_marker(model, text)
        if not (meant or is_absent) or in_vocabulary(model, text):
            continue
        if meant:
            misses.append(Case((text, meant), f"{quoted(text)} instead of {quoted(meant)}"))
        else:
            absent.append(text)
    if misses:
        cases = [misses[0]._replace(text=f"The chat template has {misses[0].text}"), *misses[1:]]
        is_rendered = any(c.tokens[0] in written and is_piped(c.tokens[0]) for c in misses)
        severity: Severity = "error" if lists_added and is_rendered else "warning"
        fix = f"Write {names([case.tokens[1] for case in misses])} in the template."
        damage = "That is not a token, so it is split into ordinary pieces."
        yield _located(model, chat, Cases(cases, damage).fault(severity, fix))
    if absent:
        require(lists_added, NEEDS_TOKENS)
        # Some formats write all their speakers as plain text.
        plain, whole = ({concept_by_name(model, t) for t in each} for each in (absent, chat.used))
        fault = Fault(
            "note" if plain <= _SPEAKERS and whole.isdisjoint(_SPEAKERS) else "warning",
            absent,
            lambda texts: (
                f"The chat template writes {names(texts)}, which the added tokens "
                "lack. Such a marker is split into ordinary pieces."
            ),
            "Unless the model was trained on those pieces, use the template that belongs to this "
            "tokenizer, or add and train the tokens.",
        )
        yield _located(model, chat, fault)


def _template_non_tokens(model: Model, chat: Chat, known: list[str]) -> tuple[list[str], list[str]]:
    """The markers that are not tokens: those in rendered prompts, and those plus the source's."""
    matcher = Matcher(text for text in known if len(text) > 2)
    prompts = [example.text for example in chat.examples.values()]
    written = _non_tokens(prompts, matcher, _IN_OUTPUT)
    if not chat.errors:
        prompts = Runner(model.tokenizer).observe_templates(every_prompt)
        written += _non_tokens(prompts, matcher, WHOLE_MARKER)
    for own in model.examples.values():
        if own.inputs:  # markers in its messages do not come from the template
            given = json.dumps(own.inputs, ensure_ascii=False)
            written += (t for t in _non_tokens([own.text], matcher, _IN_OUTPUT) if t not in given)
    sources = (_COMMENT.sub("", t.source) for t in model.tokenizer.templates.values())
    # In a template's source, half a marker is usually being joined to its other half.
    return written, [*written, *_non_tokens(sources, matcher, WHOLE_MARKER)]


def _non_tokens(texts: Iterable[str], tokens: Matcher, shape: str) -> list[str]:
    """The texts of this shape that are left once the tokens are matched."""
    plain = (piece for text in texts for piece, is_token in tokens.split(text) if not is_token)
    found = dict.fromkeys(marker for piece in plain for marker in re.findall(shape, piece))
    return [text for text in found if not _SUBSCRIPT.fullmatch(text) or shape is _IN_OUTPUT]


def _is_surely_a_marker(model: Model, text: str) -> bool:
    is_turn = text.startswith("<") and "_" in text and concept_by_name(model, text) in TURN_MARKERS
    return (is_piped(text) or is_turn) and not any(map(str.isdigit, text))


def _misspelt_token(model: Model, text: str, known: list[str], chat: Chat) -> str | None:
    """The token of which the text is a misspelling. None if the text may be intended."""
    meant = intended_token(model, text, known, any_wrapper=True)
    if meant is None or is_piped(text) or typo_kind(text, meant, model.lexicon):
        return meant
    if not is_well_spelt(text, model.lexicon):
        return meant
    # A correctly spelt tag such as `<tools>` counts only if every prompt has it and not the token.
    in_every_prompt = text in plain_prompt(model)
    if _PLAIN_TAG.fullmatch(text) and core(text) != core(meant):
        return meant if in_every_prompt and "_" in text else None
    return meant if in_every_prompt or ("_" in text and meant not in chat.used) else None


def _located(model: Model, chat: Chat, fault: Fault) -> Fault:
    """The fault, located at the template line that has its first marker.

    If the marker is assembled from pieces, it is located at the main template, with no line.
    """
    for template in model.tokenizer.templates.values():
        if found := re.search(re.escape(fault.tokens[0]) + r"(?![|｜>\]])", template.source):
            line = template.source.count("\n", 0, found.start()) + 1
            return fault._replace(origin=template.origin, template_line=line)
    return fault._replace(origin=chat.template.origin)
