"""Checks on whole chat templates."""

from tokdocs.base.token_text import quoted
from tokdocs.base.wording import listed
from tokdocs.checks.rule import NEEDS_TEMPLATE, Fault, Results, Unchecked, check
from tokdocs.model import Model
from tokdocs.model.claims import STANDARD_ROLES, Template
from tokdocs.run.chat.table import ChatTable
from tokdocs.run.runner import Runner
from tokdocs.runtimes.transformers.chat import PROCESSOR_FILES


@check
def template_fails(model: Model) -> Results:
    """A chat template does not render.

    Finds: A template that does not parse, raises on a plain conversation, leaves the messages
    out, or runs into the sandbox's limits. Refusing a system message is fine. Also a
    conversation under the author's `examples` that does not render.

    Why: `apply_chat_template` fails in the same way, and so does every server's chat endpoint.

    Example:
        tokenizer_config.json:
            {"chat_template": "{% for m in messages %}{{ m.content }}"}

    Fix: Correct the template at the place that the message names.
    """
    templates, errors = model.tokenizer.templates, model.chat.errors if model.chat else {}
    if model.chat is None:
        yield Unchecked(NEEDS_TEMPLATE)
    unset = [f"{role}_token" for role in STANDARD_ROLES if role not in model.tokenizer.roles]
    for name, failure in errors.items():
        if failure.undefined in unset:
            yield Unchecked(f"tokenizer_config.json with {failure.undefined}")
            continue
        which = "The chat template" if name == "default" else f"The chat template {quoted(name)}"
        message, origin = f"{which} does not render: {failure.reason}.", templates[name].origin
        yield Fault("warning", [], message, "Correct the template.", origin, failure.line)
    for name, example in model.examples.items():
        if example.failure and example.template not in errors:
            template = templates.get(example.template or "")
            message = f"The example {quoted(name)} does not render: {example.failure.reason}."
            fix = "Correct the template or the example."
            yield Fault("warning", [], message, fix, template.origin if template else None)


@check
def templates_differ(model: Model) -> Results:
    """Two files hold different chat templates.

    Finds: Templates of one name whose sources differ, in chat_template.jinja,
    chat_template.json, tokenizer_config.json or a GGUF file.

    Why: Tokenizers, processors and servers each prefer another file, so one conversation
    becomes different prompts.

    Example:
        tokenizer_config.json:
            {"chat_template": "{% for m in messages %}{{ m.content }}{% endfor %}"}
        chat_template.jinja:
            {% for m in messages %}{{ m.role }}: {{ m.content }}{% endfor %}

    Fix: Copy the template that the model was trained with over the other. Deleting a copy may leave
    the program that reads it with no template.
    """
    seen = {""}  # a third file that agrees with the second is no new cause
    for file in (file for file in model.tokenizer.files if not file.is_unread_template):
        for template in file.templates:
            used, source = model.tokenizer.templates.get(template.name), template.source.strip()
            if used and source not in (*seen, used.source.strip()):
                seen.add(source)
                reader = "Processors" if file.format in PROCESSOR_FILES else "Some programs"
                effect, fix = _compared(model, used, template)
                message = (
                    f"The chat templates in {used.origin.file} and {file.name} differ. Tokenizers "
                    f"use the first. {reader} use the second{effect}."
                )
                yield Fault("warning", [], message, fix, template.origin)


def _compared(model: Model, used: Template, other: Template) -> tuple[str, str]:
    """How two copies differ in effect, and the fix. Each has readers, so neither can go."""
    first, second = (ChatTable(Runner.of_template(model.tokenizer, t)) for t in (used, other))
    rows = [(row.label, first[name], second[name]) for name, row in first.conversations.items()]
    only_used = [label for label, a, b in rows if a.is_supported and not b.is_supported]
    only_other = [label for label, a, b in rows if b.is_supported and not a.is_supported]
    changed = [label for label, a, b in rows if a.is_supported and a.text != b.text]
    if bool(only_used) != bool(only_other):
        full, lacking = (used, other) if only_used else (other, used)
        requests = listed(map(quoted, dict.fromkeys(only_used or only_other)), 3)
        return (
            f". Only the one in {full.origin.file} supports {requests}",
            f"If the model was trained with the template in {full.origin.file}, copy it over the "
            f"one in {lacking.origin.file}. Otherwise copy the other way.",
        )
    fix = "Compare both with a prompt from training, and copy the one that matches over the other."
    if differing := [*changed, *only_other]:
        return f", which writes another prompt for the request {quoted(differing[0])}", fix
    return ", which may write other prompts", fix


@check
def template_file_never_read(model: Model) -> Results:
    """A chat template is in a file that transformers does not open.

    Finds: A template that is saved as `chat_template.jinja2`, and not also where it is read.

    Why: transformers reads only `chat_template.jinja`. It uses the config's template, or has none.

    Example:
        tokenizer_config.json:
            {"chat_template": "{% for m in messages %}{{ m.content }}{% endfor %}"}
        chat_template.jinja2:
            {% for m in messages %}{{ m.role }}: {{ m.content }}{% endfor %}

    Fix: Rename the file to `chat_template.jinja`, unless the model was trained with another
    template that is in force.
    """
    files = model.tokenizer.files
    read = {
        t.source.strip(): f.name for f in files if not f.is_unread_template for t in f.templates
    }
    uses, fix = "finds no other template", "Rename it to chat_template.jinja."
    if read:
        uses = f"uses the template in {next(iter(read.values()))}"
        fix = f"If the model was not trained with it, delete it. Otherwise {fix.lower()}"
    for template in (t for file in files if file.is_unread_template for t in file.templates):
        if template.source.strip() not in read:
            message = f"transformers does not read {template.origin.file}, and {uses}."
            yield Fault("warning", [], message, fix, template.origin, 1)


@check
def no_default_template(model: Model) -> Results:
    """The model has named chat templates, and none is the default.

    Finds: Templates such as `tool_use` with no `default`. Files in `additional_chat_templates/`
    replace the config's template, so one that is only there is lost.

    Why: `apply_chat_template` raises an error for any request without tools.

    Example:
        tokenizer_config.json:
            {"chat_template": [{"name": "rag", "template": "{{ messages[0].content }}"}]}

    Fix: Save the default template as `chat_template.jinja`, or name one of the list `default`.
    """
    templates = model.tokenizer.templates
    if model.chat and "default" not in templates:
        origin, known = model.chat.template.origin, listed(map(quoted, templates))
        message = f"The chat templates are named {known}, so apply_chat_template finds no default."
        fix, line = f'Name one of the templates in {origin.file} "default".', None
        if origin.file.endswith(".jinja"):
            fix, line = "Save the default template as chat_template.jinja.", 1
        yield Fault("warning", [], message, fix, origin, line)
