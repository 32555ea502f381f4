"""The `tokdocs` command."""

import logging

import click

from tokdocs.cli import hosting
from tokdocs.cli.reading import check, diff, show
from tokdocs.cli.sites import export, serve
from tokdocs.errors import InputError


class _Progress(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo(record.getMessage(), err=True)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        log, handler = logging.getLogger("tokdocs"), _Progress()
        log.setLevel(logging.INFO)
        log.addHandler(handler)
        try:
            return super().invoke(ctx)
        except InputError as error:
            for problem in error.problems:
                click.echo(f"error: {problem}", err=True)
            raise SystemExit(2) from None
        finally:
            log.removeHandler(handler)


@click.group(cls=_Commands, commands=[show, check, diff, serve, export, *hosting.COMMANDS])
@click.help_option("--help", "-h")
@click.version_option(package_name="tokdocs")
def main() -> None:
    """Document, check and compare models' special tokens.

    A SOURCE is a file, a folder or hf:OWNER/NAME[@REVISION]. The exit status is 0 if all is
    fine, 1 for findings or changes at the failing level, and 2 for unusable input.
    """
