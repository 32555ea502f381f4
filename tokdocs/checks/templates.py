"""Checks on chat templates."""

import re
from collections.abc import Iterable

from tokdocs.checks.likeness import core, nearest
from tokdocs.checks.rule import Fault, Results, Unchecked, check, names
from tokdocs.claims import Format
from tokdocs.model import Chat, Model
from tokdocs.text import Matcher, is_marker, quoted

_NAME = r"""[^<>\[\]\s'"{}%~+]{1,60}"""
_MARKER = re.compile(
    rf"<{_NAME}>|\[/?[A-Z_|]{{3,40}}\]|<[|｜][\w▁]{{3,40}}[|｜](?!>)|(?<![<\w])[|｜]\w{{3,40}}[|｜]>"
)
_COMMENT = re.compile(r"\{#.*?#\}", re.DOTALL)
_MOST_MARKERS = 200


@check
def template_marker_not_a_token(model: Model) -> Results:
    """The chat template writes a marker that is not a token.

    Finds: A near miss of a token, or a `<|...|>` marker that the added tokens lack. Tags such
    as `<tools>` are often plain text on purpose, and count only as a near miss.

    Why: The marker is split into ordinary pieces. The model is trained or prompted without the
    token that it knows, and a misspelt end marker never stops generation.

    Example:
        tokenizer_config.json:
            {"added_tokens_decoder": {"7": {"content": "<|im_end|>", "special": true}},
             "chat_template": "{% for m in messages %}{{ m.content }}<|im_end>{% endfor %}"}

    Fix: Correct the template, or add the marker as a token and train it.
    """
    tokenizer, chat = model.tokenizer, model.chat
    if chat is None:
        return
    known = [token.text for token in model.tokens if is_marker(token.text)]
    matcher = Matcher(known)
    written = _strays((example.text for example in chat.examples.values()), matcher)
    sources = (_COMMENT.sub("", template.source) for template in tokenizer.templates.values())
    has_all = any(
        file.has_decoder or file.format in (Format.TOKENIZER, Format.GGUF)
        for file in tokenizer.files
    )
    absent = []
    for text in list(dict.fromkeys([*written, *_strays(sources, matcher)]))[:_MOST_MARKERS]:
        if tokenizer.vocabulary and tokenizer.vocabulary.id_of(text) is not None:
            continue
        if meant := nearest(text, known) or (text in written and _unused_twin(text, known, chat)):
            yield Fault(
                "error" if has_all and text in written and _is_piped(text) else "warning",
                [text, meant],
                f"The chat template has {quoted(text)}, which is no token and is split into "
                f"ordinary pieces. The nearest token is {quoted(meant)}.",
                f"Write {quoted(meant)} in the template.",
                chat.template.origin,
            )
        elif text in written and _is_piped(text):
            absent.append(text)
    if absent and not has_all:
        yield Unchecked("tokenizer.json, which lists every added token")
    elif absent:
        yield Fault(
            "warning",
            absent,
            lambda texts: (
                f"The chat template writes {names(texts)}, which the added tokens "
                "lack. Such a marker is split into ordinary pieces."
            ),
            "Use the template that belongs to this tokenizer, or add and train the tokens.",
            chat.template.origin,
        )


def _strays(texts: Iterable[str], tokens: Matcher) -> list[str]:
    plain = (piece for text in texts for piece, is_token in tokens.split(text) if not is_token)
    return list(dict.fromkeys(found for piece in plain for found in _MARKER.findall(piece)))


def _is_piped(text: str) -> bool:
    return bool(re.search(r"^<?/?[|｜]|[|｜]>?$", text))


def _unused_twin(text: str, known: list[str], chat: Chat) -> str | None:
    """The same name in another wrapper, if the template never gets it right."""
    name = core(text)
    return next((other for other in known if other not in chat.used and core(other) == name), None)


@check
def template_fails(model: Model) -> Results:
    """A chat template does not render.

    Finds: A template that does not parse, raises on a plain conversation, leaves the messages
    out, or runs into the sandbox's limits. Refusing a system message is fine.

    Why: `apply_chat_template` fails in the same way, and so does every server's chat endpoint.

    Example:
        tokenizer_config.json:
            {"chat_template": "{% for m in messages %}{{ m.content }}"}

    Fix: Correct the template at the place that the message names.
    """
    for name, cause in model.chat.errors.items() if model.chat else ():
        which = "The chat template" if name == "default" else f"The chat template {quoted(name)}"
        yield Fault(
            "warning",
            [],
            f"{which} does not render a plain conversation: {cause}",
            "Correct the template.",
            model.tokenizer.templates[name].origin,
        )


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

    Fix: Keep the template in chat_template.jinja alone, or make the copies equal.
    """
    for file in model.tokenizer.files:
        for template in file.templates:
            used = model.tokenizer.templates.get(template.name)
            if used and template.source.strip() not in ("", used.source.strip()):
                reader = "Processors" if file.format is Format.TEMPLATE_JSON else "Some programs"
                yield Fault(
                    "warning",
                    [],
                    f"The chat templates in {used.origin.file} and {file.name} differ. Tokenizers "
                    f"use the first. {reader} use the second, and may build another prompt.",
                    "Delete the outdated one, or make them equal.",
                    template.origin,
                )
