"""Checks on the prompts in a Modelfile and in a model card."""

import re
from collections.abc import Iterable, Mapping

from tokdocs.base.markers import PLAIN_MARKER, is_marker, is_piped
from tokdocs.base.token_text import quoted
from tokdocs.base.wording import listed
from tokdocs.checks.analysis.likeness import fold_lookalikes, intended_token, typo_kind
from tokdocs.checks.analysis.lookups import (
    SPEAKERS,
    TURN_MARKERS,
    concept_by_name,
    in_vocabulary,
    known_ids,
    plain_prompt,
    unread,
)
from tokdocs.checks.analysis.wording import names, shown_ids
from tokdocs.checks.rule import NEEDS_TOKENS, Case, Cases, Fault, Results, check, require
from tokdocs.model import Model
from tokdocs.model.claims import Origin
from tokdocs.model.shipped import Document, Mention
from tokdocs.run.chat.samples import ANSWER
from tokdocs.run.runner import Runner

_MAX_MARKERS = 200


@check
def modelfile_marker_not_a_token(model: Model) -> Results:
    """An Ollama Modelfile has markers that are not the model's.

    Finds: In `TEMPLATE`, a `<|...|>` marker, a turn marker or a near miss of a token that the
    model lacks and its own chat template does not write. The same in `PARAMETER stop`, unless
    another stop string is correct.

    Why: Ollama builds its prompts from the Modelfile. Such a marker reaches the model as ordinary
    pieces, and a stop string that the model never writes stops nothing.

    Example:
        tokenizer_config.json:
            {"added_tokens_decoder": {"7": {"content": "<|im_end|>", "special": true}}}
        Modelfile:
            FROM .
            TEMPLATE "{{ .Prompt }}<|eot_id|>"

    Fix: Write the prompt that the model's chat template writes, and stop on its end of turn.
    """
    yield from unread(model, "modelfile")
    for document in model.shipped.modelfiles:
        require(model.tokenizer.coverage.lists_added, NEEDS_TOKENS)
        if wrong := _wrong_markers(model, document):
            yield _fault(model, document, wrong, _misspelt(model, wrong))


def _wrong_markers(model: Model, document: Document) -> list[str]:
    non_tokens = _non_tokens(model, document.mentions)
    meant = _misspelt(model, non_tokens)
    prompt = {m.text for m in document.mentions if m.in_prompt}
    stops = {m.text for m in document.mentions if not m.in_prompt}
    wrong = [t for t in non_tokens if t in meant or is_piped(t) or _is_turn_marker(model, t)]
    # With no chat template to go by, plain speakers may be what the model was trained on.
    if not model.chat and all(concept_by_name(model, t) in SPEAKERS for t in wrong):
        wrong = [text for text in wrong if text in meant]
    if prompt.isdisjoint(wrong) and not stops.issubset(non_tokens):
        ends = model.chat.after_reply if model.chat else ()
        wrong = [t for t in wrong if meant.get(t) in ends and meant[t] not in stops]
    return wrong


@check
def modelfile_lacks_chat_format(model: Model) -> Results:
    """An Ollama Modelfile does not write the chat template's markers.

    Finds: A `TEMPLATE` that lacks a marker which the chat template writes in every prompt. A
    Modelfile with no `TEMPLATE` is a note, since Ollama recognises some stock templates.

    Why: Ollama does not run the model's Jinja template. Without a `TEMPLATE` it falls back on
    `{{ .Prompt }}`, so a chat model gets the user's bare text and continues it.

    Example:
        tokenizer_config.json:
            {"added_tokens_decoder": {"7": {"content": "<|im_end|>", "special": true}},
             "chat_template": "{% for m in messages %}{{ m.content }}<|im_end|>{% endfor %}"}
        Modelfile:
            FROM .

    Fix: Add a `TEMPLATE` that writes the prompt of the model's chat template.
    """
    yield from unread(model, "modelfile")
    if model.chat is None or not model.shipped.modelfiles:
        return
    # Ollama adds bos by itself, and a template for one question closes no reply.
    bos = model.tokenizer.role_texts.get("bos")
    markers = [t for t in _prompt_markers(model) if t != bos and re.fullmatch(PLAIN_MARKER, t)]
    turns = [text for text in markers if model.concept_id(text) in TURN_MARKERS]
    for document in model.shipped.modelfiles:
        written = {mention.text for mention in document.mentions if mention.in_prompt}
        # A speaker's marker may be put together from the role, so only a lack of all is certain.
        lacking = [text for text in turns if text not in written] if written else markers
        fix, origin = _use_own_format(model, document), Origin(document.file)
        if document.lacks_template:
            message = (
                f"{document.file} has no TEMPLATE. Unless Ollama recognises the chat template, it "
                "sends the user's text with no markers."
            )
            fix += " That is not needed if `ollama show --template` already prints that prompt."
            yield Fault("note", [], message, fix, origin, 1)
        elif document.template_line and lacking and not _wrong_markers(model, document):
            message = f"TEMPLATE in {document.file} never writes {names(lacking)}."
            yield Fault("warning", lacking, message, fix, origin, document.template_line)


def _prompt_markers(model: Model) -> list[str]:
    """The markers that the chat template writes up to the first reply of a plain conversation."""
    prompt = plain_prompt(model).partition(ANSWER)[0]
    return sorted(text for text in model.chat.used if text in prompt) if model.chat else []


@check
def card_marker_not_a_token(model: Model) -> Results:
    """The model card shows markers that are not the model's.

    Finds: In README.md, a look-alike of a token, or a misspelling of one that the card never
    spells right. Also a prompt with another format's turn markers, if the card shows none of the
    chat template's. HTML, and prose about other models, do not count.

    Why: Readers copy the prompt, and its markers reach the model as ordinary pieces.

    Example:
        tokenizer_config.json:
            {"added_tokens_decoder": {"7": {"content": "<｜fim▁hole｜>", "special": true}}}
        README.md:
            Prompt: a<|fim_hole|>b

    Fix: Copy the markers from the model's page.
    """
    yield from unread(model, "card")
    card = model.shipped.card
    if card is None or not (non_tokens := _non_tokens(model, card.mentions)):
        return
    require(model.tokenizer.coverage.lists_added, NEEDS_TOKENS)
    shown = {mention.text for mention in card.mentions}
    prompt = {mention.text for mention in card.mentions if mention.in_prompt}
    meant = {}
    for text, token in _misspelt(model, non_tokens).items():
        signs = text in prompt, token not in shown  # of which a look-alike needs only one
        if all(signs) or (any(signs) and fold_lookalikes(text) == fold_lookalikes(token)):
            meant[text] = token
    foreign = [text for text in non_tokens if text in prompt and _is_turn_marker(model, text)]
    own = model.chat.used if model.chat else frozenset()
    if meant:
        yield _fault(model, card, list(meant), meant)
    elif len(foreign) > 1 and own and own.isdisjoint(shown):
        fix = f"If that prompt is meant for this model: {_use_own_format(model, card)}"
        yield _fault(model, card, foreign, meant)._replace(fix=fix)


def _non_tokens(model: Model, mentions: Iterable[Mention]) -> list[str]:
    """The markers that are no token or part of one, and that no chat template writes as text."""
    tokenizer = model.tokenizer
    texts = [t for t in dict.fromkeys(m.text for m in mentions) if t not in tokenizer.by_text]
    if not texts:
        return []
    known = [template.source for template in tokenizer.templates.values()]
    if model.chat:
        known += (example.text for example in model.chat.examples.values())
    written = "\n".join([*known, *tokenizer.by_text])
    return [t for t in texts[:_MAX_MARKERS] if t not in written and not in_vocabulary(model, t)]


def _misspelt(model: Model, non_tokens: Iterable[str]) -> dict[str, str]:
    """The token that each text was meant to be. A plain tag may be HTML or a placeholder."""
    known, meant = list(filter(is_marker, model.meanings)), {}
    for text in non_tokens:
        if is_piped(text) or re.search("[a-z][_▁][a-z]", text):
            token = intended_token(model, text, known, any_wrapper=is_piped(text))
            if token and typo_kind(text, token, model.lexicon):
                meant[text] = token
    return meant


def _is_turn_marker(model: Model, text: str) -> bool:
    if text in ("[INST]", "[/INST]"):
        return model.chat is not None  # older models know these as plain text
    if is_piped(text):
        concept = concept_by_name(model, text) or ""
        return concept in (*TURN_MARKERS, *SPEAKERS) or "header" in text
    return "_" in text and concept_by_name(model, text) in TURN_MARKERS


def _use_own_format(model: Model, document: Document) -> str:
    chat = model.chat
    if chat is None or not chat.used:
        return f"In {document.file}, write the markers that the model was trained with."
    markers = names(_prompt_markers(model) or sorted(chat.used))
    fix = f"In {document.file}, write the chat template's prompt, with {markers}"
    if chat.after_reply and document is not model.shipped.card:
        return f"{fix}, and `PARAMETER stop {quoted(chat.after_reply[0])}`."
    return f"{fix}."


def _fault(model: Model, document: Document, wrong: list[str], meant: Mapping[str, str]) -> Fault:
    runner, cases = Runner(model.tokenizer), []
    for text in wrong:
        problem = f"{quoted(text)} is not a token"
        if ids := known_ids(runner, text):
            problem += f" and becomes {shown_ids(ids)}"
        if text in meant and (number := model.tokenizer.by_text[meant[text]].id) is not None:
            problem += f", while {quoted(meant[text])} is {number}"
        cases.append(Case((text,), problem))
    fix = _use_own_format(model, document)
    if meant.keys() >= set(wrong):
        pairs = listed(f"{quoted(meant[text])} instead of {quoted(text)}" for text in wrong)
        fix = f"In {document.file}, write {pairs}."
    line = next(mention.line for mention in document.mentions if mention.text in wrong)
    damage = f"A prompt that follows {document.file} has ordinary pieces in place of a marker."
    fault = Cases(cases, damage).fault("warning", fix, Origin(document.file))
    return fault._replace(template_line=line)
