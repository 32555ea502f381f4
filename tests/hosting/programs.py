"""The commands `tokdocs` and `mkdocs`, run in this process."""

import logging
import warnings
from contextlib import chdir
from unittest.mock import patch

import mkdocs.__main__
from click.testing import CliRunner
from mkdocs.config.defaults import MkDocsConfig

from tests.support import run


def invoke(name, *arguments):
    """The result of either command. A traceback fails the test."""
    if name == "tokdocs":
        return run(*arguments)
    MkDocsConfig.plugins.plugin_cache.clear()  # MkDocs keeps instances for `serve`
    # Its command takes over the logger and the warnings for good.
    logger = logging.getLogger("mkdocs")
    own = {"handlers": [], "level": logger.level, "propagate": logger.propagate}
    with patch.multiple(logger, **own), warnings.catch_warnings():
        return CliRunner().invoke(mkdocs.__main__.cli, arguments, catch_exceptions=False)


def succeed_in(folder, *line):
    with chdir(folder):
        result = invoke(*line)
    assert result.exit_code == 0, result.output
