"""Shows what a model's chat template makes of a few sample conversations."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from tokdocs.chat import samples
from tokdocs.chat.positions import after_reply, between_turns, concepts_by_position
from tokdocs.chat.sandbox import Rendered, render
from tokdocs.claims import Template
from tokdocs.model import Chat, Example
from tokdocs.text import Matcher, is_marker
from tokdocs.tokenizer import Tokenizer


def render_template(tokenizer: Tokenizer, source: str, inputs: Mapping[str, object]) -> Rendered:
    """What `apply_chat_template` gives for these inputs, with this model's roles."""
    roles = {f"{role}_token": c.text for role, c in tokenizer.roles.items() if c.text is not None}
    defaults = {"tools": None, "documents": None, "add_generation_prompt": False}
    return render(source, {**roles, **defaults, **inputs})


def read_chat(tokenizer: Tokenizer) -> Chat | None:
    """The examples that the model's templates support; None if it has no template."""
    if not tokenizer.templates:
        return None
    main, *others = tokenizer.templates.values()
    trial = _Trial(tokenizer)
    if trial.converse(main):
        trial.add_examples(main)
    for template in others:
        trial.render(template, samples.conversation(with_system=False, as_parts=trial.as_parts))

    markers = Matcher(
        token.text
        for token in tokenizer.tokens
        if is_marker(token.text) or token.roles or (token.special and len(token.text) > 2)
    )
    conversation = trial.examples["conversation"].text if "conversation" in trial.examples else ""
    return Chat(
        template=main,
        examples=trial.examples,
        errors=trial.errors,
        refuses_system=trial.refuses_system,
        used=_used(tokenizer, trial.examples, markers),
        after_reply=after_reply(conversation, markers),
        between_turns=between_turns(conversation, markers),
        positions=concepts_by_position(conversation, markers),
    )


@dataclass
class _Trial:
    """Tries the samples' forms in turn, and keeps those whose content reaches the output."""

    tokenizer: Tokenizer
    examples: dict[str, Example] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)
    as_parts: bool = False
    refuses_system: bool = False

    def render(self, template: Template, inputs: samples.Inputs) -> Rendered:
        if template.name in self.errors:
            return Rendered(self.errors[template.name], "error")
        result = render_template(self.tokenizer, template.source, inputs)
        if result.failure in ("syntax", "limit"):  # no other input would fare better
            self.errors[template.name] = result.text
        return result

    def converse(self, template: Template) -> bool:
        results = []
        for with_system in (True, False):
            for as_parts in (False, True):
                inputs = samples.conversation(with_system=with_system, as_parts=as_parts)
                results.append(result := self.render(template, inputs))
                if _shows(result, samples.FOLLOW_UP):
                    self.as_parts, self.refuses_system = as_parts, not with_system
                    example = Example("conversation", template.name, inputs, result.text)
                    self.examples[example.name] = example
                    return True
        failures = [result.text for result in results if result.failure]
        self.errors[template.name] = failures[0] if failures else "it leaves the messages out"
        return False

    def add_examples(self, main: Template) -> None:
        for_tools = self.tokenizer.templates.get("tool_use", main)
        for name, template, forms, proof in (
            ("prompt", main, samples.prompt, samples.QUESTION),
            ("tools", for_tools, samples.tool_call, samples.TOOL_ARGUMENT),
            ("reasoning", main, samples.reasoning, samples.THOUGHT),
            ("image", main, samples.image, samples.PICTURE_QUESTION),
        ):
            for inputs in forms(self.as_parts):
                result = self.render(template, inputs)
                if _shows(result, proof) and not self._drops_picture(name, result.text):
                    self.examples[name] = Example(name, template.name, inputs, result.text)
                    break

    def _drops_picture(self, name: str, text: str) -> bool:
        plain = self.examples.get("prompt")
        same = text.replace(samples.PICTURE_QUESTION, samples.QUESTION)
        return name == "image" and (plain is None or same == plain.text)


def _shows(result: Rendered, proof: str) -> bool:
    """A template that does not know lists of parts prints them as Python would."""
    return not result.failure and proof in result.text and "'type': 'text'" not in result.text


def _used(
    tokenizer: Tokenizer, examples: Mapping[str, Example], markers: Matcher
) -> frozenset[str]:
    """Output shows tokens that are assembled from pieces; source shows branches not taken."""
    sources = [template.source for template in tokenizer.templates.values()]
    used = {found for example in examples.values() for found in markers.found_in(example.text)}
    for source in sources:
        used.update(filter(is_marker, markers.found_in(source)))
        roles = map(tokenizer.role_text, re.findall(r"\b(\w+)_token\b", source))
        used.update(text for text in roles if text)
    return frozenset(used)
