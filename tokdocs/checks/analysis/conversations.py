"""What the rules for conversations share. A rule judges one conversation, whoever wrote it."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property, lru_cache, wraps
from itertools import chain
from pathlib import Path

from tokdocs.base.markers import HALF_MARKER, WHOLE_MARKER, is_marker, is_piped
from tokdocs.base.token_text import Matcher, quoted
from tokdocs.base.wording import listed
from tokdocs.checks.analysis.likeness import Typo, core, intended_token, typo_kind
from tokdocs.checks.analysis.lookups import (
    SPEAKERS,
    TURN_MARKERS,
    in_vocabulary,
    plain_prompt,
    with_concept,
)
from tokdocs.checks.rule import (
    NEEDS_TEMPLATE,
    SEVERITIES,
    Fault,
    Results,
    Severity,
    Unchecked,
    check,
)
from tokdocs.model import Model
from tokdocs.model.claims import Origin, Template
from tokdocs.run.chat.differences import MARKER
from tokdocs.run.chat.samples import ANSWER, FOLLOW_UP, MEDIA_QUESTIONS, QUESTION
from tokdocs.run.chat.table import ChatTable
from tokdocs.run.chat.trials import Trial, sample_trials, try_request
from tokdocs.run.runner import Runner
from tokdocs.run.templates import Outline, Rendered, outline
from tokdocs.runtimes.transformers.chat import template_name

WORD = re.compile(rf"{MARKER.pattern}|\w+")
_MARKER_OR_HALF = re.compile(f"{WHOLE_MARKER}|{HALF_MARKER}")
_PIPED_NAME = re.compile(r"<[|｜][\w▁ /-]+[|｜]>")
_ASSISTANT = re.compile("assistant|model|bot|response", re.IGNORECASE)
_TURN_ENDS = ("turn_end", "message_end")
_REMEMBERED_MARKERS = 4096


class ChatFacts:
    """What the rules need to know of a model, worked out once for any number of conversations."""

    def __init__(self, model: Model) -> None:
        self.model, self.runner = model, Runner(model.tokenizer)
        self._misspelt = lru_cache(_REMEMBERED_MARKERS)(self._judge_marker)
        self._outline = cache(outline)

    @property
    def renders(self) -> bool:
        """Whether the template renders a conversation. If not, template-fails reports that."""
        chat = self.model.chat
        return bool(chat and "conversation" in chat.examples and "default" not in chat.errors)

    def samples(self) -> list[Trial]:
        """The conversations that clients send."""
        return self.runner.observe_templates(sample_trials) if self.renders else []

    def examples(self) -> Iterator[Trial]:
        """The examples in the model's YAML that render."""
        for name, example in self.model.examples.items():
            if not example.inputs:
                yield Trial(name, "example", {}, Rendered(example.text))
            elif not example.failure:
                yield try_request(self.runner, name, "example", example.inputs)

    def template(self, trial: Trial) -> Template:
        """The template that renders this conversation."""
        assert self.model.chat
        name = template_name(self.model.tokenizer, trial.inputs)
        return self.model.tokenizer.templates.get(name, self.model.chat.template)

    def fault(
        self, trial: Trial, severity: Severity, cause: str, message: str, fix: str, at: str = ""
    ) -> Fault:
        """A fault of the template that renders this conversation."""
        return template_fault(self.template(trial), severity, cause, message, fix, at)

    def outline(self, trial: Trial) -> Outline:
        """What the source of that template shows."""
        return self._outline(self.template(trial).source)

    @cached_property
    def speaker(self) -> str | None:
        """The word or marker that stands before a reply and not before a question."""
        rest = plain_prompt(self.model).partition(QUESTION)[2] if self.renders else ""
        header, answer, rest = rest.partition(ANSWER)
        shared = WORD.findall(rest.partition(FOLLOW_UP)[0])
        own = [word for word in WORD.findall(header) if word not in shared] if answer else []
        others = (word for word in reversed(own) if "think" not in word)
        return next(chain(filter(_ASSISTANT.search, own), others), None)

    @cached_property
    def repeats_header(self) -> bool:
        """Whether a prompt names the `speaker` more often than its finished exchange does."""
        first = next((trial for trial in self.samples() if trial.prompt), None)
        if not (self.speaker and first and first.prompt) or first.whole.failure:
            return False
        return first.prompt.text.count(self.speaker) > first.whole.text.count(self.speaker)

    @cached_property
    def ends(self) -> list[str]:
        """The tokens that can end a reply or a turn."""
        return sorted({*self.model.reply_stops, *with_concept(self.model, *_TURN_ENDS)})

    @cached_property
    def turn_markers(self) -> Matcher:
        """Finds the tokens with which the template starts and ends turns."""
        model = self.model
        marks = with_concept(self.model, *TURN_MARKERS, *SPEAKERS, "header_start", "message_end")
        used = [text for text in marks if model.chat and text in model.chat.used]
        return Matcher(filter(is_marker, [*used, *(t.text for t in model.reply_end.tokens)]))

    @cached_property
    def closers(self) -> Mapping[str, frozenset[str]]:
        """The markers that can close each opening one."""
        pairs = {
            text: frozenset([pairing.partner])
            for text, pairing in self.model.pairings.items()
            if pairing.side == "start" and pairing.partner
            if self.model.meanings[text].group != "sequence" and text not in self.model.series_of
        }
        used = self.model.chat.used if self.model.chat else ()
        for text, closers in list(pairs.items()):
            if self.model.concept_id(text) == "turn_start":
                pairs[text] |= {*with_concept(self.model, *_TURN_ENDS)}
            elif self.model.meanings[text].category == "modality" and closers.isdisjoint(used):
                del pairs[text]  # the processor writes the closer
        return pairs

    @cached_property
    def paired(self) -> Matcher:
        """Finds the markers of `closers`, and of `ends`."""
        return Matcher(chain(self.closers, *self.closers.values(), filter(is_marker, self.ends)))

    @cached_property
    def placeholders(self) -> Mapping[str, str]:
        """For each medium that the template supports, what it writes for one."""
        return self.runner.observe_templates(placeholders) if self.model.chat else {}

    @cached_property
    def _markers(self) -> list[str]:
        return [text for text in self.model.meanings if is_marker(text)]

    @cached_property
    def _tokens(self) -> Matcher:
        return Matcher(self._markers)

    def misspelt_markers(self, text: str) -> Iterator[tuple[str, str | None]]:
        """Each marker of the text that is no token, with the token that was probably meant."""
        if "<" not in text and "[" not in text and ">" not in text:
            return
        for piece, is_token in self._tokens.split(text):
            for marker in () if is_token else _MARKER_OR_HALF.findall(piece):
                if found := self._misspelt(marker):
                    yield found

    def _judge_marker(self, marker: str) -> tuple[str, str | None] | None:
        model, has_pipe = self.model, is_piped(marker)
        # Code and HTML are full of `x[mask]` and `<b>`.
        is_code = len(core(marker)) < 4 or (marker[0] == "[" and not marker.isupper())
        is_own = any(marker in t.source for t in model.tokenizer.templates.values())
        if (is_code and not has_pipe) or (is_own and MARKER.fullmatch(marker)):
            return None
        if in_vocabulary(model, marker):
            return None
        meant = intended_token(model, marker, self._markers, any_wrapper=True)
        if has_pipe:
            is_absent = model.tokenizer.vocabulary and _PIPED_NAME.fullmatch(marker)
            return (marker, meant) if meant or is_absent else None
        if meant is None:
            return None
        typo = typo_kind(marker, meant, model.lexicon)
        is_tag = typo is Typo.CASE and model.concept_id(meant) not in (*TURN_MARKERS, *SPEAKERS)
        is_unwrapped = "_" in marker and core(marker) == core(meant)
        return (marker, meant) if (typo and not is_tag) or is_unwrapped else None


def template_fault(
    template: Template, severity: Severity, cause: str, message: str, fix: str, at: str = ""
) -> Fault:
    """A fault that is placed where the template's source last matches the pattern `at`."""
    _, source, origin = template
    start = max((found.start() for found in re.finditer(at, source)), default=0) if at else 0
    return Fault(severity, [], message, fix, origin, source.count("\n", 0, start) + 1, cause)


def placeholders(runner: Runner) -> dict[str, str]:
    """What the template writes for each medium that it supports."""
    table = ChatTable(runner)
    return {kind: table[kind].placeholder for kind in MEDIA_QUESTIONS if table[kind].is_supported}


Rule = Callable[[ChatFacts, Trial], Iterator[Fault]]
RULES: dict[str, Rule] = {}
"""The checks that hold for any conversation, by name."""


def conversation_check(rule: Rule) -> Rule:
    """Register a rule, and a check that runs it on the samples and on the author's examples."""
    check(wraps(rule)(lambda model: on_conversations(model, rule)))
    RULES[rule.__name__.replace("_", "-")] = rule
    return rule


def on_conversations(model: Model, rule: Rule) -> Results:
    """One fault for each `cause` that the rule finds, with the conversations that show it."""
    if model.chat is None and not model.examples:
        yield Unchecked(NEEDS_TEMPLATE)
    facts = ChatFacts(model)
    by_cause: dict[str | None, list[tuple[Fault, Trial]]] = {}
    samples = facts.samples()
    for trial in (*samples, *facts.examples()):
        for fault in rule(facts, trial):
            by_cause.setdefault(fault.cause, []).append((fault, trial))
    for found in by_cause.values():
        found.sort(key=lambda item: SEVERITIES.index(item[0].severity))
        fault, first = found[0]
        labels = listed(dict.fromkeys(_label(trial) for _, trial in found), 3)
        if first in samples[:2]:  # a question, and its answer
            labels = "a plain conversation"
        example = Origin(Path(model.spec.where).name, ("examples", first.label))
        message = f"{fault.text} It happens with {labels}."
        yield fault._replace(message=message, origin=fault.origin or example)


def _label(trial: Trial) -> str:
    return quoted(trial.label) if trial.is_sample else f"the example {quoted(trial.label)}"
