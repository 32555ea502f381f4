"""Renders strangers' chat templates, with Jinja set up as transformers sets it up."""

import json
import random
import re
import time
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import lru_cache
from hashlib import sha256
from itertools import accumulate
from traceback import walk_tb
from typing import Any, NoReturn

from jinja2 import TemplateRuntimeError, TemplateSyntaxError, meta, nodes
from jinja2.exceptions import SecurityError
from jinja2.ext import Extension, loopcontrols
from jinja2.parser import Parser
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Namespace

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+(?=>)")  # in a printed object; it differs in every run


_pieces: list[str] = []
_marked: list[tuple[int, str]] = []
"""Each body of `{% generation %}`, after the number of pieces that were written before it."""


class _RefusalError(Exception):
    """The template called `raise_exception`."""


class _Generation(Extension):
    """`{% generation %}` marks the assistant's text for training, and prints its body."""

    tags = {"generation"}  # noqa: RUF012 (Jinja's own attribute)

    def parse(self, parser: Parser) -> nodes.Node:
        line = next(parser.stream).lineno
        body = parser.parse_statements(("name:endgeneration",), drop_needle=True)
        return nodes.CallBlock(self.call_method("_body"), [], [], body).set_lineno(line)

    def _body(self, caller: Callable[[], str]) -> str:
        body = caller()
        _marked.append((len(_pieces), body))
        return body


class _Namespace(Namespace):
    """Jinja's `namespace`, refusing names with a leading underscore as transformers does."""

    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        Namespace.__init__(self)
        for name, value in dict(*args, **kwargs).items():
            self[name] = value

    def __setitem__(self, name: str, value: Any) -> None:
        if isinstance(name, str) and name.startswith("_"):
            raise SecurityError(f"a namespace cannot hold {name!r}")
        Namespace.__setitem__(self, name, value)


def _refuse(message: object) -> NoReturn:
    raise _RefusalError(message)


def _to_json(
    value: object,
    ensure_ascii: bool = False,
    indent: int | None = None,
    separators: tuple[str, str] | None = None,
    sort_keys: bool = False,
) -> str:
    return json.dumps(
        value, ensure_ascii=ensure_ascii, indent=indent, separators=separators, sort_keys=sort_keys
    )


def _environment() -> ImmutableSandboxedEnvironment:
    environment = ImmutableSandboxedEnvironment(
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=[_Generation, loopcontrols],
        optimized=False,  # a template runs a few times only, so folding constants does not pay
    )
    environment.filters["tojson"] = _to_json
    # Each job brings its own clock. Named here, it is not taken for a switch of the template.
    environment.globals.update(raise_exception=_refuse, strftime_now=None, namespace=_Namespace)
    return environment


_ENVIRONMENT = _environment()
_compiled = lru_cache(maxsize=32)(_ENVIRONMENT.from_string)


def answer(job: dict[str, Any]) -> dict[str, Any]:
    """For each request, the `text` that the template renders or, with `failure`, why none.

    A job without requests asks for the template's outline.
    """
    if "requests" not in job:
        try:
            return _outline(_ENVIRONMENT.parse(job["source"]))
        except Exception:  # rendering tells why
            return {}
    started = time.process_time()
    clock = {"strftime_now": datetime.fromisoformat(job["now"]).strftime}
    results = [_render(job["source"], clock | one, job["characters"]) for one in job["requests"]]
    return {"results": results, "cpu_seconds": time.process_time() - started}


def _outline(tree: nodes.Template) -> dict[str, Any]:
    digest = sha256(ascii(tree).encode()).hexdigest()
    variables: dict[str, list[object]] = {name: [] for name in meta.find_undeclared_variables(tree)}
    roles: list[object] = []
    for test in tree.find_all(nodes.Compare):
        constants = [node.value for node in test.find_all(nodes.Const)]
        for name in test.find_all(nodes.Name):
            variables.get(name.name, []).extend(constants)
        fields = (getattr(node, "attr", None) for node in test.find_all(nodes.Getattr))
        names = (node.name for node in test.find_all(nodes.Name))
        if "role" in (*fields, *names, *constants):
            roles += (word for word in constants if isinstance(word, str) and word != "role")
    searches = [
        *(test for test in tree.find_all(nodes.Compare) if test.ops[0].op in ("in", "notin")),
        *(
            call
            for call in tree.find_all(nodes.Call)
            if getattr(call.node, "attr", None) in ("startswith", "endswith", "split", "replace")
        ),
    ]
    sought = (node.value for search in searches for node in search.find_all(nodes.Const))
    return {
        "digest": digest,
        "variables": variables,
        "roles": roles,
        "phrases": [text for text in sought if isinstance(text, str) and not text.isidentifier()],
        "numbers": [n.value for n in tree.find_all(nodes.Const) if type(n.value) is int],
        "locals": _locals(tree),
        "items": _items(tree),
        "has_mask": any(tree.find_all(nodes.ExtensionAttribute)),
    }


def _locals(tree: nodes.Template) -> list[str]:
    assigned = {name.name for name in tree.find_all(nodes.Name) if name.ctx == "store"}
    guards: Iterable[Any] = tree.find_all((nodes.Test, nodes.Filter))
    asked = (g.node for g in guards if g.name in ("defined", "undefined", "default", "d"))
    optional = {node.name for node in asked if isinstance(node, nodes.Name)}
    for assignment in tree.find_all(nodes.Assign):  # as in `set effort = effort or "low"`
        read = {name.name for name in assignment.node.find_all(nodes.Name)}
        optional |= read & {getattr(assignment.target, "name", "")}
    return sorted(assigned - optional)


def _items(tree: nodes.Template) -> dict[str, list[object]]:
    found: dict[str, list[object]] = {}
    for loop in tree.find_all(nodes.For):
        if isinstance(loop.iter, nodes.Name) and isinstance(loop.target, nodes.Name):
            for test in loop.find_all(nodes.Compare):
                if isinstance(test.expr, nodes.Name) and test.expr.name == loop.target.name:
                    constants = (node.value for node in test.find_all(nodes.Const))
                    found.setdefault(loop.iter.name, []).extend(constants)
    return found


def _render(source: str, variables: dict[str, Any], most: int) -> dict[str, Any]:
    random.seed(0)  # for the `random` filter and `lipsum`
    _pieces.clear()
    _marked.clear()
    size = 0
    try:
        for piece in _compiled(source).generate(variables):
            _pieces.append(piece)
            if (size := size + len(piece)) > most:
                return _failure("limit", f"it writes more than {most:,} characters")
        text = _ADDRESS.sub("", "".join(_pieces))
    except TemplateSyntaxError as error:
        return _failure("syntax", str(error.message), line=error.lineno)
    except _RefusalError as error:
        return _failure("refusal", str(error), line=_line(error))
    except MemoryError:
        return _failure("limit", "it needs more memory than the limit")
    except Exception as error:  # a template can cause any of them
        # Jinja has no types for these two, and finds an unknown filter only when it gets there.
        is_unknown = isinstance(error, TemplateRuntimeError) and str(error).endswith(" found.")
        undefined = re.fullmatch(r"'(\w+)' is undefined", str(error))
        return _failure(
            "syntax" if is_unknown else "error",
            f"{type(error).__name__}: {error}",
            line=_line(error),
            undefined=undefined and undefined[1],
        )
    offsets = [0, *accumulate(map(len, _pieces))] if _marked else []
    return {"text": text, "marked": [(offsets[at], _ADDRESS.sub("", s)) for at, s in _marked]}


def _line(error: Exception) -> int | None:
    frames = walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == "<template>"]
    return lines[-1] if lines else None


def _failure(kind: str, message: str, **details: object) -> dict[str, Any]:
    return {"failure": {"kind": kind, "message": _ADDRESS.sub("", message)[:300], **details}}
