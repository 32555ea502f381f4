"""Jinja, set up for templates that write thousands of rows."""

import re
from collections.abc import Callable, Mapping, MutableMapping
from pathlib import Path
from typing import Any

import jinja2
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape

from tokdocs import precompiled
from tokdocs.decoding import decode_file

Sources = Mapping[str, tuple[Path, bytes]]
"""By a template's name, its file and content."""

_UNSAFE = re.compile("[&<>\"']")


def environment(sources: Sources) -> jinja2.Environment:
    """It escapes all output, and refuses a name that is not defined."""
    made = jinja2.Environment(
        loader=_Loader(sources),
        undefined=jinja2.StrictUndefined,
        **precompiled.JINJA_OPTIONS,
    )
    made.context_class = _Context
    return made


class _Loader(jinja2.BaseLoader):
    def __init__(self, sources: Sources) -> None:
        self._sources = sources

    def load(
        self,
        environment: jinja2.Environment,
        name: str,
        globals: MutableMapping[str, Any] | None = None,
    ) -> jinja2.Template:
        if name not in self._sources:
            raise jinja2.TemplateNotFound(name, f"there is no template named {name}")
        path, data = self._sources[name]
        code = precompiled.code_of(precompiled.template_module(data, jinja2.__version__))
        module: dict[str, Any] = {"environment": environment, "__file__": str(path)}
        exec(code or environment.compile(decode_file(data, path), name, str(path)), module)
        module["escape"] = _escaped
        # A plain dict, since each block copies it and Jinja's ChainMap is slow at that.
        return jinja2.Template.from_module_dict(environment, module, dict(globals or {}))


def _escaped(value: object) -> str:
    """`escape`, without its copy of all that is safe already. Jinja only joins the results."""
    if type(value) is Markup or (type(value) is str and not _UNSAFE.search(value)):
        return value
    return str(value) if type(value) is int else escape(value)


class _Context(Context):
    def call(
        self,
        function: Callable[..., Any],
        /,
        *args: Any,
        _loop_vars: object = None,
        _block_vars: object = None,
        **kwargs: Any,
    ) -> Any:
        """Jinja first asks whether the function wants a context. Here, only a macro does."""
        if type(function) is Macro:
            return function(self.eval_ctx, *args, **kwargs)
        return function(*args, **kwargs)
