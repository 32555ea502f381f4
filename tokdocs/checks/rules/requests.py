"""Checks that everything in a request reaches the prompt."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from tokdocs.base.token_text import Matcher, printable, quoted
from tokdocs.base.wording import counted
from tokdocs.checks.analysis.conversations import (
    RULES,
    ChatFacts,
    conversation_check,
    on_conversations,
    placeholders,
    template_fault,
)
from tokdocs.checks.rule import Fault, Results, Severity, check
from tokdocs.model import Model
from tokdocs.model.claims import Format, Template
from tokdocs.run.chat.contents import LEAST_DISTINCT, Sent, is_written, media, printed_values
from tokdocs.run.chat.differences import MARKER
from tokdocs.run.chat.samples import MEDIA_QUESTIONS, USUAL_ROLES
from tokdocs.run.chat.table import ChatTable
from tokdocs.run.chat.trials import READS_PARTS, Trial
from tokdocs.run.runner import Runner
from tokdocs.runtimes.transformers.chat import PROCESSOR_FILES

_PRINTED = {
    "part": ("a part of a content", "Write the `text` of each part.", "content"),
    "null": ("null content", "Write `content or ''`.", "content"),
    "arguments": ("a call's arguments", "Write them with `tojson`.", "arguments"),
    "quoted arguments": (
        "arguments that are JSON text already",
        "Write `arguments if arguments is string else arguments | tojson`.",
        r"arguments.*tojson",
    ),
    "tool": ("a tool's definition", "Write it with `tojson`.", r"\btools\b"),
    "object": ("a Python object", "Call the method, or join the items.", ""),
}
"""By kind: what it is, the fix, and a pattern for its line in the template."""


def _severity(trial: Trial) -> Severity:
    """Released templates lose or crash on many of the samples, and servers allow for that."""
    return "note" if trial.source in ("common", "optional") else "warning"


@conversation_check
def template_fails_on_request(facts: ChatFacts, trial: Trial) -> Iterator[Fault]:
    """The chat template fails on a request that clients send.

    Finds: A crash, or a refusal of what clients commonly send: null content, `tool_calls: []`,
    arguments as JSON text, a tool's result without a name or in parts, or a late system message.
    It is a warning on a plain conversation or on your own data, and otherwise a note.

    Why: The server answers with an error, and a training run stops at that row.

    Example:
        added_tokens.json:
            {"<|user|>": 1, "<|assistant|>": 2, "<|system|>": 3}
        chat_template.jinja:
            {% for m in messages %}{{ m.content + '' }}{{ m.tool_calls | default('') }}{% endfor %}

    Fix: Allow for the case, as with `m.content or ''` or `arguments is string`. If the template
    means to refuse it, change the request.
    """
    failure = trial.whole.failure
    if failure is None or (trial.is_sample and failure.kind not in ("error", "refusal")):
        return
    if failure.kind != "refusal":
        message = f"The chat template fails: {failure.reason}."
        fix = "Handle that case in the template, or change the request."
    elif trial.source in ("common", "row"):
        said = printable(failure.message).rstrip(".")
        message = f"The chat template refuses the request with {quoted(said)}."
        fix = "If that is intended, rewrite such requests first. Otherwise change the template."
    else:
        return
    fault = facts.fault(trial, _severity(trial), str(failure), message, fix)
    yield fault._replace(template_line=failure.line or 1)


@conversation_check
def message_lost_or_garbled(facts: ChatFacts, trial: Trial) -> Iterator[Fault]:
    """Something that was sent does not reach the prompt once, as text.

    Finds: A message, a tool or a call that is left out with no error, or is written twice. Also
    a value that is printed as Python holds it, and arguments that are quoted a second time. It is
    a warning on a plain conversation or on your own data, and otherwise a note.

    Why: The model never sees the text, or sees it in a form that it was not trained on, and
    nothing says so.

    Example:
        added_tokens.json:
            {"<|user|>": 1, "<|assistant|>": 2, "<|system|>": 3}
        chat_template.jinja:
            {% for m in messages if m.role != 'system' %}{{ m.content }}{% endfor %}

    Fix: Write the text once, or refuse the request with `raise_exception`.
    """
    if trial.whole.failure or not trial.inputs:
        return
    prompt, severity = trial.whole.text, _severity(trial)
    for kind, text in dict(printed_values(trial.inputs, prompt)).items():
        what, fix, at = _PRINTED[kind]
        message = f"The chat template prints {what} as {quoted(text, 60)}."
        # Servers pass such arguments on as they are, but released templates do print these so.
        level = "note" if kind in ("tool", "arguments") else severity
        yield facts.fault(trial, level, f"printed {kind}", message, fix, at)
    # A model whose template never reads `tools` learns of them in the system message.
    skips_tools = trial.is_sample and "tools" not in facts.outline(trial).variables
    for sent in trial.sent:
        # Templates drop earlier reasoning on purpose, and reply-not-trained covers the last.
        if sent.kind == "reasoning" or (sent.kind == "tool" and skips_tools):
            continue
        text = sent.text.strip()
        count = prompt.count(text)
        if not (count or is_written(text, prompt)):
            what, at = _described(trial, sent)
            message = f"The chat template leaves out {what}, and raises no error."
            fix = "Write it in the template, or refuse it with raise_exception."
            yield facts.fault(trial, severity, f"lost {what}", message, fix, at)
        elif count > 1 and sent.kind == "text" and _is_distinct(text):
            given = sum(other.text.count(text) for other in trial.sent)
            given += sum(str(trial.inputs.get(key)).count(text) for key in ("tools", "documents"))
            if count > given and text not in facts.template(trial).source:
                what, at = _described(trial, sent)
                message = f"The chat template writes {what} more than once."
                fix = "Skip it in one of the places that write it."
                yield facts.fault(trial, severity, f"repeated {what}", message, fix, at)


def _is_distinct(text: str) -> bool:
    """Whether the template would not write this text by chance."""
    return len(MARKER.sub("", text[:200])) >= LEAST_DISTINCT


def _described(trial: Trial, sent: Sent) -> tuple[str, str]:
    """What the text is, and a pattern for the template's line that deals with such texts."""
    if sent.kind != "text":
        return ("the tools", r"\btools\b") if sent.kind == "tool" else ("a tool call", "tool_calls")
    messages, at = trial.inputs["messages"], rf"""["']{re.escape(sent.role)}["']"""
    if messages[sent.turn].get("tool_calls"):
        return "the text beside a tool call", "tool_calls"
    if sent.role not in USUAL_ROLES:
        return f"a message with the role {quoted(sent.role, 30)}", at
    if sent.role == "system":
        return "a later system message" if sent.turn else "the system message", at
    names = {"user": "a user's text", "assistant": "a reply", "tool": "a tool's result"}
    return names[sent.role], at


@check
def medium_without_placeholder(model: Model) -> Results:
    """An image, audio or video does not get its placeholder.

    Finds: A medium whose token the model's or the processor's config names, and for which the
    template writes no token, or another medium's. It is a note if the template takes only strings,
    so that callers write the token themselves. Also a conversation whose media and placeholders
    differ in number.

    Why: The processor finds no place for the medium's features, and raises an error or drops them.

    Example:
        added_tokens.json:
            {"<image>": 7}
        config.json:
            {"image_token_id": 7}
        chat_template.jinja:
            {% for m in messages %}{% for p in m.content %}{{ p.text }}{% endfor %}{% endfor %}

    Fix: Write the placeholder once for each part of that type.
    """
    if model.chat:
        yield from _unwritten_media(ChatFacts(model), model.chat.template)
    yield from on_conversations(model, _miscounted_media)


def _miscounted_media(facts: ChatFacts, trial: Trial) -> Iterator[Fault]:
    if trial.whole.failure or not trial.inputs:
        return
    sent = Counter(media(trial.inputs))
    for kind, count in sent.items():
        own = _own_marker(kind, facts.placeholders)
        written = trial.whole.text.count(own) if own else 0
        # A template may add a placeholder only where the text has none.
        by_hand = sum(text.text.count(own) for text in trial.sent) if own else 0
        if count not in (written, written - by_hand) and (own or kind not in facts.placeholders):
            if not own and any(printed_values(trial.inputs, trial.whole.text)):
                continue  # message-lost-or-garbled reports that
            parts, found = counted(count, f"{kind} part"), counted(written, "placeholder")
            message = f"The chat template writes {found} for {parts}."
            fix = "Write one for each part in the template, or send the parts in a form it reads."
            yield facts.fault(trial, _severity(trial), f"{kind} count", message, fix, kind)


RULES["medium-without-placeholder"] = _miscounted_media


def _own_marker(kind: str, written: Mapping[str, str]) -> str | None:
    """A marker that stands once in this medium's placeholder, and in no other's."""
    mine, others = written.get(kind, ""), [text for k, text in written.items() if k != kind]
    own = (m for m in MARKER.findall(mine) if not any(m in other for other in others))
    return next((m for m in own if mine.count(m) == 1 and not re.search(r"\d", m)), None)


def _unwritten_media(facts: ChatFacts, template: Template) -> Iterator[Fault]:
    named = _named_media(facts.model)
    if not named:
        return
    tokenizer = facts.model.tokenizer
    copies = (t for f in tokenizer.files if f.format in PROCESSOR_FILES for t in f.templates)
    # If only the processor's copy of the template writes it, templates-differ reports that.
    by_processor = {
        kind
        for copy in copies
        if copy != template
        for kind in Runner.of_template(tokenizer, copy).observe_templates(placeholders)
    }
    tokens = Matcher(facts.model.meanings)
    takes_parts = ChatTable(facts.runner)["parts"].is_supported
    if not takes_parts and READS_PARTS.search(template.source):
        return  # it fails on any list of parts, which has its own finding
    for kind, (token, file) in named.items():
        written = facts.placeholders.get(kind, "")
        others = [text for text, _ in named.values() if text != token and text in written]
        # A processor may expand another token to this one. A marker that is none has its own check.
        is_marked = MARKER.search(written) or any(len(t) > 2 for t in tokens.found_in(written))
        if token in written or (is_marked and not others) or kind in by_processor:
            continue
        instead = quoted(others[0]) if others else "no placeholder"
        fix = f"Write {quoted(token)} for each part of that type."
        yield template_fault(
            template,
            "warning" if takes_parts else "note",
            kind,
            f"{file} names the {kind} token {quoted(token)}, but the chat template writes "
            f"{instead} for {kind} content.",
            fix if takes_parts else f"Callers must put {quoted(token)} in the text themselves.",
            rf"\b{kind}\b|\btype\b",
        )._replace(tokens=[token])


def _named_media(model: Model) -> dict[str, tuple[str, str]]:
    """Each medium's token and the file that names it. Text models inherit tokenizers' roles."""
    tokenizer, named = model.tokenizer, {}
    processor = tokenizer.file(Format.PROCESSOR_CONFIG)
    for role in processor.roles if processor else ():
        if role.role in MEDIA_QUESTIONS and role.text:
            named[role.role] = role.text, role.origin.file
    for kind in MEDIA_QUESTIONS:
        claim = tokenizer.ids.get(kind)
        token = tokenizer.by_id.get(claim.ids[0]) if claim and claim.ids else None
        if claim and token and model.meanings[token.text].category == "modality":
            named[kind] = token.text, claim.origin.file
    return named
