"""Calls a model's chat templates in the sandbox, as `apply_chat_template` does."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple, Self

from tokdocs.base import limits
from tokdocs.base.packing import compact_json, digest
from tokdocs.base.token_text import quoted
from tokdocs.base.wording import listed
from tokdocs.model import TemplateFailure
from tokdocs.model.tokenizer import Tokenizer
from tokdocs.run.cache import cached
from tokdocs.run.sandbox import Sandbox, cpu_limit
from tokdocs.runtimes.transformers.chat import as_passed, role_variables, template_name

sandbox = Sandbox("template.py", limits.TEMPLATE_MEMORY_BYTES)

FIXED_DATE = datetime(2025, 1, 1)
"""What `strftime_now` gives a template, so that builds repeat."""
_END = "END_OF_THE_LAST_MESSAGE "  # a template that trims takes the space off


class Marked(str):
    """A part of a prompt that is inside `{% generation %}`."""

    offset: int
    """How much of the prompt was written before it. The same text may also stand earlier."""

    def __new__(cls, text: str, offset: int = 0) -> Self:
        marked = super().__new__(cls, text)
        marked.offset = offset
        return marked


class Rendered(NamedTuple):
    """A template's output, which is empty if there is a `failure`."""

    text: str
    failure: TemplateFailure | None = None
    marked: Sequence[Marked] = ()
    """The parts inside `{% generation %}`, of which the assistant mask is made."""

    @property
    def kind(self) -> str | None:
        """That of the failure."""
        return self.failure.kind if self.failure else None


class Outline(NamedTuple):
    """What a template's source shows. It is empty if that does not parse."""

    digest: str = ""
    """Equal for sources that differ only in comments and layout."""
    variables: Mapping[str, Sequence[Any]] = {}
    """Those that it reads, each with the constants that it is compared with."""
    roles: Sequence[str] = ()
    """The values that it compares a message's role with."""
    phrases: Sequence[str] = ()
    """The texts that it looks for, such as `/no_think`."""
    numbers: Sequence[int] = ()
    locals: Sequence[str] = ()
    """Those of the variables that it sets without asking whether the caller did."""
    items: Mapping[str, Sequence[Any]] = {}
    """The variables that it loops over, each with the constants that an item is compared with."""
    has_mask: bool = False
    """Whether it has `{% generation %}`."""


def outline(source: str) -> Outline:
    """The template's outline."""
    job = {"source": source}
    return cached(job, lambda: Outline(**sandbox.ask(job, cpu_limit(0)) or {}))


class Templates:
    """One model's templates, for a run of requests. After a limit is reached, all fail."""

    def __init__(self, tokenizer: Tokenizer, roles: Mapping[str, str]) -> None:
        self._tokenizer, self._variables = tokenizer, role_variables(roles)
        self._cpu_seconds = 0.0
        self._is_stopped = False

    @cached_property
    def key(self) -> str:
        """Equal for models whose templates write equal prompts."""
        sources = [(name, found.source) for name, found in self._tokenizer.templates.items()]
        return digest((sources, sorted(self._variables.items())))

    def render(
        self, inputs: Mapping[str, Any], *, keeps_null: bool = False, is_now: bool = False
    ) -> Rendered:
        """The prompt. Its date is a fixed one, unless `is_now`.

        `keeps_null` passes on a message's null fields, as servers and older transformers do.
        """
        templates, name = self._tokenizer.templates, template_name(self._tokenizer, inputs)
        if name not in templates:
            known = f" named {quoted(name)}, only {listed(map(quoted, templates))}"
            return _bad_request(f"the model has no chat template{known if templates else ''}")
        if self._is_stopped:
            return Rendered("", TemplateFailure("limit", "an earlier run reached a limit"))
        if inputs.get("continue_final_message"):
            return self._continued(inputs, keeps_null=keeps_null, is_now=is_now)
        variables = self._passed(inputs, keeps_null)

        def run() -> Rendered:
            return self._run(name, [variables], is_now)[0]

        result = run() if is_now else cached((self.key, name, variables), run)
        # The limits hold for one run, and a model may bring any number of slow templates.
        if self._cpu_seconds > (most := limits.TEMPLATES_CPU_SECONDS) and not is_now:
            result = Rendered("", TemplateFailure("limit", f"it takes over {most} seconds"))
        self._is_stopped = result.kind == "limit"
        return result

    def render_batch(self, requests: Sequence[Mapping[str, Any]]) -> list[Rendered]:
        """The prompts of a data set's rows. They are not cached, and may take any time in all."""
        names = [template_name(self._tokenizer, inputs) for inputs in requests]
        results: dict[str, Iterator[Rendered]] = {}
        for name in dict.fromkeys(names):
            own = [inputs for inputs, chosen in zip(requests, names, strict=True) if chosen == name]
            if name in self._tokenizer.templates:
                results[name] = iter(self._run(name, [self._passed(inputs) for inputs in own]))
            else:
                results[name] = map(self.render, own)  # which says what is missing
        return [next(results[name]) for name in names]

    def _passed(self, inputs: Mapping[str, Any], keeps_null: bool = False) -> dict[str, Any]:
        defaults = {"tools": None, "documents": None, "add_generation_prompt": False}
        variables = self._variables | defaults | dict(inputs)
        variables["messages"] = [as_passed(message, keeps_null) for message in inputs["messages"]]
        variables.pop("chat_template", None)
        return variables

    def _run(self, name: str, requests: Sequence[object], is_now: bool = False) -> list[Rendered]:
        size = len(compact_json(requests))
        most = limits.TEMPLATE_OUTPUT_CHARS + limits.TEMPLATE_OUTPUT_PER_INPUT * size
        source = self._tokenizer.templates[name].source
        now = (datetime.now() if is_now else FIXED_DATE).isoformat()
        job = {"source": source, "requests": requests, "now": now, "characters": most}
        answer = sandbox.ask(job, seconds := cpu_limit(size))
        if answer is None:
            cause = f"it was stopped at the limit of {seconds} seconds, or of memory"
            return [Rendered("", TemplateFailure("limit", cause))] * len(requests)
        self._cpu_seconds += answer["cpu_seconds"]
        return list(map(_rendered, answer["results"]))

    def _continued(self, inputs: Mapping[str, Any], **options: bool) -> Rendered:
        """The prompt up to the end of the last message's text, which a mark shows."""
        *earlier, last = inputs["messages"]
        content = last.get("content")
        if inputs["continue_final_message"] is not True or inputs.get("add_generation_prompt"):
            cause = "continue_final_message must be true, and without add_generation_prompt"
            return _bad_request(cause)
        match content:
            case str():
                content += _END
            case [*parts, {"text": str(text)} as part]:
                content = [*parts, {**part, "text": text + _END}]
        messages = [*earlier, {**last, "content": content}]
        rest = {key: value for key, value in inputs.items() if key != "continue_final_message"}
        result = self.render(rest | {"messages": messages}, **options)
        text, mark, after = result.text.rpartition(_END.strip())
        if not mark:
            return result if result.failure else _bad_request("it drops the last text")
        return Rendered(text if after.startswith(" ") else text.rstrip())


def _rendered(result: Mapping[str, Any]) -> Rendered:
    if "failure" in result:
        return Rendered("", TemplateFailure(**result["failure"]))
    return Rendered(result["text"], None, [Marked(part, at) for at, part in result["marked"]])


def _bad_request(cause: str) -> Rendered:
    return Rendered("", TemplateFailure("bad request", cause))
