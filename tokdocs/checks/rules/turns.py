"""Checks on how a conversation's turns start and end, and on what is trained."""

import re
from collections.abc import Iterator
from itertools import islice

from rapidfuzz.distance import Prefix

from tokdocs.base.token_text import quoted
from tokdocs.checks.analysis.conversations import WORD, ChatFacts, conversation_check
from tokdocs.checks.rule import Fault, Severity
from tokdocs.run.chat.contents import LEAST_DISTINCT, is_written
from tokdocs.run.chat.differences import MARKER
from tokdocs.run.chat.replies import mask_flaws
from tokdocs.run.chat.trials import Trial

_TRAINED_ROLES = ("assistant", "")  # a plain text has no role
_HEADER_WORDS = 3
_CONTEXT = 20


@conversation_check
def example_marker_not_a_token(facts: ChatFacts, trial: Trial) -> Iterator[Fault]:
    """One of your examples or rows contains a marker that is not a token.

    Finds: A `<|...|>` marker, or a misspelling of a token, in a `text` or in `messages`, under the
    author's `examples` or in the data.

    Why: The marker is split into ordinary pieces. Readers copy it, and a fine-tune learns it.

    Example:
        added_tokens.json:
            {"<|fim_prefix|>": 7}
        tokdocs.yml:
            examples: {fill-in: {text: "<|fim_prefx|>a"}}

    Fix: Correct the text, or add the marker as a token and train it.
    """
    for sent in () if trial.is_sample else trial.sent:
        for marker, meant in facts.misspelt_markers(sent.text):
            message = f"{quoted(marker)} is not a token, so it is split into ordinary pieces."
            fix = f"Write {quoted(meant)}." if meant else "Correct it, or add it as a token."
            yield Fault("warning", [marker], message, fix, cause=marker)


@conversation_check
def turn_marker_in_content(facts: ChatFacts, trial: Trial) -> Iterator[Fault]:
    """A message's own text holds a marker that starts or ends a turn.

    Finds: A token such as `<|im_end|>` inside a message, under the author's `examples` or in the
    data. Usually the text went through a chat template once already.

    Why: The tokenizer reads it as the real token. The model learns to stop twice or too early, or
    takes what follows for another speaker's turn.

    Example:
        added_tokens.json:
            {"<|im_start|>": 1, "<|im_end|>": 2}
        chat_template.jinja:
            {% for m in messages %}<|im_start|>{{ m.content }}<|im_end|>{% endfor %}
        tokdocs.yml:
            examples: {greeting: {messages: [{role: user, content: "Hello<|im_end|>"}]}}

    Fix: Take the marker out of the message. The template writes it.
    """
    if markers := _turn_markers(facts, trial):
        message = f"A message contains {quoted(markers[0])}, which starts or ends a turn."
        fix = "Take it out of the message. The template writes the markers."
        yield Fault("warning", markers, message, fix, cause=markers[0])


def _turn_markers(facts: ChatFacts, trial: Trial) -> list[str]:
    texts = trial.sent if trial.inputs and not trial.is_sample else ()
    return list(dict.fromkeys(facts.turn_markers.found_in("\0".join(s.text for s in texts))))


@conversation_check
def marker_not_closed_once(facts: ChatFacts, trial: Trial) -> Iterator[Fault]:
    """What a marker opens is never closed, or is closed twice.

    Finds: An opening token such as `<|im_start|>` or `<tool_call>` that comes again before its
    closer, or has none. Also a closer, or the token that ends a turn, that is written twice.

    Why: The model learns or sees a structure that parsers and stop conditions do not expect.

    Example:
        added_tokens.json:
            {"<|im_start|>": 1, "<|im_end|>": 2}
        chat_template.jinja:
            {% for m in messages %}<|im_start|>{{ m.content }}<|im_end|><|im_end|>{% endfor %}

    Fix: Write the closer once in every branch that writes the opener.
    """
    found = [] if trial.whole.failure else list(_unbalanced(facts, trial))
    if not found or _has_other_cause(facts, trial):
        return
    said = [sent.text.strip() for sent in trial.sent if sent.role != "system"]
    for marker, problem, inside in found:
        closers, message = facts.closers.get(marker, frozenset()), f"{quoted(marker)} is {problem}."
        if facts.model.reply_end.unwritten_stop and not closers.isdisjoint(facts.ends):
            continue  # template-never-writes-stop reports that
        if any(marker in s.text for s in trial.sent if s.role in _TRAINED_ROLES):
            fix = "Close it once in the text."
            yield Fault("warning", [marker], message, fix, cause=f"{marker} in the text")
            continue
        # Released templates leave their preamble or the reasoning open, and were trained so.
        is_preamble = inside and not any(t in inside for t in said if len(t) >= LEAST_DISTINCT)
        concept = facts.model.concept_id(marker)
        is_usual = concept == "reasoning_start" or (is_preamble and concept == "turn_start")
        level: Severity = "note" if is_usual else "warning"
        fix = "Unless the model was trained that way, close it once in each branch that opens it."
        fault = facts.fault(trial, level, f"{marker} {level}", message, fix, re.escape(marker))
        # The template may close it with a misspelt closer, or with another model's.
        written = MARKER.findall(inside or trial.whole.text.rpartition(marker)[2])
        suspects = closers.union(text for text in written if text not in facts.model.meanings)
        yield fault._replace(tokens=[marker], suspects=suspects)


def _has_other_cause(facts: ChatFacts, trial: Trial) -> bool:
    """Whether another finding explains why the markers do not pair up."""
    return bool(
        facts.repeats_header
        or _turn_markers(facts, trial)
        or _header_fault(facts, trial)
        or any(any(facts.misspelt_markers(sent.text)) for sent in trial.sent)
    )


def _unbalanced(facts: ChatFacts, trial: Trial) -> Iterator[tuple[str, str, str]]:
    """Each marker that is not closed once, what is wrong, and the text that it leaves open."""
    text = trial.whole.text
    for sent in trial.sent:  # instructions name a marker without opening anything
        if sent.role not in _TRAINED_ROLES and facts.paired.found_in(sent.text):
            text = text.replace(sent.text.strip(), "…")
    opened: dict[str, int] = {}
    at, previous, closers = 0, "", facts.closers
    for piece, is_token in facts.paired.split(text):
        if is_token and piece in closers:
            if piece in opened:
                yield piece, "opened again before it is closed", text[opened[piece] : at]
            opened[piece] = at
        elif is_token and (closed := [start for start in opened if piece in closers[start]]):
            del opened[closed[-1]]
        elif is_token and piece == previous and trial.inputs:  # a plain text may be padded with it
            yield piece, "written twice in a row", ""
        at, previous = at + len(piece), previous if piece.isspace() else piece
    # A prompt leaves the reply open, and some replies end by opening the tool's result.
    if trial.prompt and not text.rstrip().endswith(tuple(opened)):
        yield from ((marker, "never closed", "") for marker in opened)


@conversation_check
def generation_prompt_wrong(facts: ChatFacts, trial: Trial) -> Iterator[Fault]:
    """The assistant's header does not follow `add_generation_prompt`.

    Finds: A template that writes a header before each reply, but not when it is asked to start
    one, or twice. Also one that ends a finished conversation with the header, unasked.

    Why: Without the header, the model may go on with the user's message. With one too many, every
    training text ends in an empty turn, and a fine-tune learns to start one after each reply.

    Example:
        added_tokens.json:
            {"<|user|>": 1, "<|assistant|>": 2, "<|system|>": 3}
        chat_template.jinja:
            {% for m in messages %}<|{{ m.role }}|>{{ m.content }}{% endfor %}

    Fix: End the template with the header, inside `{% if add_generation_prompt %}`.
    """
    if fault := _header_fault(facts, trial):
        yield fault


def _header_fault(facts: ChatFacts, trial: Trial) -> Fault | None:
    speaker = facts.speaker
    if not (speaker and trial.prompt) or trial.prompt.failure or trial.whole.failure:
        return None
    prompt, whole = trial.prompt.text, trial.whole.text
    reply, rest = " ".join(sent.text for sent in trial.reply), whole[len(prompt) :]
    header = "".join(prompt.rpartition(speaker)[1:]).rstrip()
    if whole.rstrip().endswith(header) and trial.reply and not reply.rstrip().endswith(header):
        opening = re.search(rf"(?:{MARKER.pattern})? ?\Z", prompt.rpartition(speaker)[0][-80:])
        header = f"{opening[0] if opening else ''}{header}"
        return facts.fault(
            trial,
            "warning",
            "unasked",
            f"A finished conversation ends with the header {quoted(header)}, which starts another "
            "reply although add_generation_prompt is false.",
            "Put that header inside `{% if add_generation_prompt %}`. Prompts that are made with "
            "add_generation_prompt=True stay the same.",
            re.escape(speaker),
        )
    if facts.repeats_header:
        message = "add_generation_prompt writes the assistant's header a second time."
        fix = "Write the header in one place only."
        return facts.fault(trial, "warning", "twice", message, fix, "add_generation_prompt")
    if not whole.startswith(prompt):
        return None
    first_words = (word[0] for word in islice(WORD.finditer(rest), _HEADER_WORDS))
    if speaker in first_words and rest.count(speaker) > reply.count(speaker):
        missing = "".join(rest.partition(speaker)[:2])
        return facts.fault(
            trial,
            "warning",
            "missing",
            f"A reply's header starts with {quoted(missing)}, which add_generation_prompt does not "
            "write.",
            "End the template with that header, inside `{% if add_generation_prompt %}`.",
            "add_generation_prompt",
        )
    return None


@conversation_check
def prompt_is_no_prefix(facts: ChatFacts, trial: Trial) -> Iterator[Fault]:
    """The generation prompt is not how a finished turn begins.

    Finds: A prompt that differs from the finished conversation's text before the reply, under any
    of the template's switches. Stock reasoning models do this, with `<think>`.

    Why: The model is trained on one text and prompted with another. Trainers that mask the prompt
    by its length mask the wrong tokens.

    Example:
        added_tokens.json:
            {"<|user|>": 1, "<|assistant|>": 2, "<|system|>": 3}
        chat_template.jinja:
            {% for m in messages %}<|{{ m.role }}|>{{ m.content }}{% endfor %}
            {% if add_generation_prompt %}<|assistant|><think>{% endif %}

    Fix: Write the same header in both places, or start each reply in the training data that way.
    """
    if trial.prompt is None or trial.prompt.failure or trial.whole.failure:
        return
    prompt, whole = trial.prompt.text, trial.whole.text
    if whole.startswith(prompt) or _header_fault(facts, trial):
        return
    start = Prefix.similarity(prompt, whole)
    earlier = [sent for sent in trial.sent if sent not in trial.reply and sent.kind == "text"]
    if any(not is_written(sent.text, whole) for sent in earlier):
        return  # message-lost-or-garbled reports that
    is_in_header = not earlier or is_written(earlier[-1].text, prompt[:start])
    shown = max(0, start - _CONTEXT)
    yield facts.fault(
        trial,
        "note",
        "header" if is_in_header else "history",
        f"The prompt has {quoted(prompt[shown:], 60)} where the finished turn has "
        f"{quoted(whole[shown:], 60)}.",
        "If the model was trained with this template, keep it, and see that your training data "
        "and masks allow for the difference. Otherwise make the two agree.",
        "add_generation_prompt" if is_in_header else "",
    )


@conversation_check
def reply_not_trained(facts: ChatFacts, trial: Trial) -> Iterator[Fault]:
    """Training would not cover the reply, its reasoning and the token that ends it.

    Finds: A `{% generation %}` mask that leaves out a part of a reply or its stop token, or that
    covers another speaker. Also a last reply that loses its reasoning or its stop token, and a row
    of the data that has nothing to train on.

    Why: The fine-tuned model does not learn what is left out. Without the stop token, it never
    learns to end a reply.

    Example:
        special_tokens_map.json:
            {"eos_token": "</s>"}
        chat_template.jinja:
            {% for m in messages %}{% if m.role != 'assistant' %}{{ m.content }}{% else %}
            {% generation %}{{ m.content }}{% endgeneration %}</s>{% endif %}{% endfor %}

    Fix: Put each reply, with its reasoning, its calls and its stop token, inside
    `{% generation %}`, and nothing else. Keep the reasoning of the last reply.
    """
    is_trained = (sent.role in _TRAINED_ROLES and sent.kind != "tool" for sent in trial.sent)
    if trial.source == "row" and not any(is_trained):
        message = "There is nothing to train on: no text, or no reply with the role `assistant`."
        fix = "Drop such rows, or correct their roles."
        yield Fault("warning", [], message, fix, cause="empty")
    elif trial.inputs and not trial.whole.failure:
        yield from _lost_from_last_reply(facts, trial)
        if facts.outline(trial).has_mask:
            yield from _mask_faults(facts, trial)


def _lost_from_last_reply(facts: ChatFacts, trial: Trial) -> Iterator[Fault]:
    whole = trial.whole.text
    if trial.prompt is None:
        return
    if any(s.kind == "reasoning" and not is_written(s.text, whole) for s in trial.reply):
        yield facts.fault(
            trial,
            "note" if trial.is_sample else "warning",
            "reasoning",
            "The chat template leaves out the last reply's reasoning, so training drops it.",
            "To train on reasoning, give it in the form that the template reads, or use a template "
            "that keeps it in the last reply. Prompts need no change.",
            r"(split|replace)\W+/think|reasoning_content",
        )
    # If a plain reply has no stop token either, template-never-writes-stop reports that.
    assert facts.model.chat
    usual = [marker for marker in facts.model.chat.after_reply if marker in facts.ends]
    written = whole[Prefix.similarity(trial.prompt.text, whole) :].rstrip()
    if not (usual and trial.reply and written) or any(end in written for end in facts.ends):
        return
    # A call may end with a stop token of its own, which these files need not list.
    last = ["", *MARKER.findall(written)][-1]
    is_closer = any(last in closers for closers in facts.closers.values())
    has_own_stop = written.endswith(last) and last in facts.model.meanings and not is_closer
    if not (has_own_stop or _header_fault(facts, trial)):
        message = f"The last reply ends with {quoted(whole[-40:])}, and no stop token follows."
        fix = f"End the reply with {quoted(usual[0])} in that branch too."
        yield facts.fault(trial, "warning", "no stop", message, fix, "tool_calls")


def _mask_faults(facts: ChatFacts, trial: Trial) -> Iterator[Fault]:
    for kind, text in mask_flaws(trial.whole, trial.sent, facts.ends):
        tokens = []
        if kind == "stop outside":
            tokens = [text]
            message = f"ends before {quoted(text)}, so training never teaches stopping."
            fix = f"Move {{% endgeneration %}} after {quoted(text)}."
        elif kind == "reply outside":
            message = f"leaves out a part of a reply, {quoted(text, 40)}."
            fix = "Put all of it inside {% generation %}."
        else:
            message = f"covers another speaker's text, {quoted(text, 40)}."
            fix = "Keep {% generation %} to the replies."
        message, fix = f"The assistant mask {message}", f"{fix} The prompts stay the same."
        fault = facts.fault(trial, "warning", kind, message, fix, r"\bendgeneration\b")
        yield fault._replace(tokens=tokens)
