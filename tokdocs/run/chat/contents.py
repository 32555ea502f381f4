"""What a request sends to a template, and whether the prompt has it."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from tokdocs.run.chat.differences import MARKER
from tokdocs.run.chat.samples import MEDIA_QUESTIONS, Inputs
from tokdocs.runtimes.transformers.chat import REASONING_FIELDS

Kind = Literal["text", "reasoning", "call", "argument", "tool"]

LEAST_DISTINCT = 16
"""A text of fewer characters may stand in a prompt by chance."""
_THINK_START, THINK_END = "<think>", "</think>"
# Templates act on markers and on commands such as `/no_think`, and may reflow lines.
_BREAK = re.compile(rf"{MARKER.pattern}|(?<!\w)/\w+|[\r\n]+")
_PYTHON_OBJECT = re.compile(r"<(?:generator object|built-in method|bound method|function) [^>]*>")


class Sent(NamedTuple):
    """One text of a request."""

    kind: Kind
    text: str
    role: str = ""
    turn: int = -1
    """The position of its message."""


def sent_texts(inputs: Inputs) -> Iterator[Sent]:
    """The texts of the messages, their reasoning and their calls, and the tools' names."""
    for tool in _functions(inputs.get("tools")):
        yield Sent("tool", str(tool.get("name") or ""))
    for turn, message in enumerate(inputs["messages"]):
        role, content = str(message.get("role")), message.get("content")
        texts = [content, *(part.get("text") for part in _objects(content))]
        for field in REASONING_FIELDS:
            if isinstance(thought := message.get(field), str):
                yield Sent("reasoning", thought, role, turn)
        for text in (text for text in texts if isinstance(text, str)):
            thought, end, reply = text.rpartition(THINK_END)
            is_split = bool(end) and role == "assistant"
            if is_split:
                yield Sent("reasoning", thought.rpartition(_THINK_START)[2], role, turn)
            yield Sent("text", reply if is_split else text, role, turn)
        for call in _functions(message.get("tool_calls")):
            yield Sent("call", str(call.get("name") or ""), role, turn)
            for value in _values(call.get("arguments")):
                yield Sent("argument", value, role, turn)


def media(inputs: Inputs) -> list[str]:
    """The kind of each image, audio and video in the messages."""
    parts = (part for message in inputs["messages"] for part in _objects(message.get("content")))
    return [kind for part in parts for kind in MEDIA_QUESTIONS if kind in str(part.get("type"))]


def is_written(text: str, prompt: str) -> bool:
    """Whether the prompt has the text, as it is or escaped inside a string."""

    def spellings(piece: str) -> Iterator[str]:
        yield piece
        yield from (json.dumps(piece, ensure_ascii=only)[1:-1] for only in (False, True))
        yield repr(piece)[1:-1]

    return text.strip() in prompt or all(
        any(spelt in prompt for spelt in spellings(piece.strip())) for piece in _BREAK.split(text)
    )


class Printed(NamedTuple):
    """A value that a template prints as data, where it should write text."""

    kind: Literal["part", "null", "arguments", "quoted arguments", "tool", "object"]
    text: str


def printed_values(inputs: Inputs, prompt: str) -> Iterator[Printed]:
    """The values of the request that stand in the prompt as Python or JSON spells them."""
    suspects = [Printed("object", found) for found in _PYTHON_OBJECT.findall(prompt)]
    suspects += (Printed("tool", str(tool)) for tool in _functions(inputs.get("tools")) if tool)
    for message in inputs["messages"]:
        if message.get("content", "") is None:
            suspects.append(Printed("null", "None"))
        for part in filter(None, _objects(message.get("content"))):
            suspects += (Printed("part", str(part)), Printed("part", _json(part)))
        for call in _functions(message.get("tool_calls")):
            if (given := call.get("arguments")) and isinstance(given, Mapping):
                suspects.append(Printed("arguments", str(given)))
            elif isinstance(given, str) and '"' in given:
                suspects.append(Printed("quoted arguments", _json(given)))
    for suspect in suspects:
        if suspect.text in prompt and not any(suspect.text in s.text for s in sent_texts(inputs)):
            yield suspect


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _objects(value: object) -> Sequence[Mapping[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else ()


def _functions(value: object) -> list[Mapping[str, Any]]:
    """The function of each tool or call. Some clients leave that level out."""
    inner = ((item, item.get("function")) for item in _objects(value))
    return [function if isinstance(function, Mapping) else item for item, function in inner]


def _values(arguments: object) -> list[str]:
    """The arguments that are texts. Templates spell the other types in their own ways."""
    if isinstance(arguments, str):
        try:
            arguments = json.loads(arguments)
        except (ValueError, RecursionError):
            return []
    values = arguments.values() if isinstance(arguments, Mapping) else ()
    return [value for value in values if isinstance(value, str)]
