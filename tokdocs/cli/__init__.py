"""The `tokdocs` command."""

import click

from tokdocs.cli import hosting
from tokdocs.cli.reading import check, diff, show
from tokdocs.cli.sites import export, serve
from tokdocs.errors import InputError
from tokdocs.logs import remarks_to


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            with remarks_to(lambda message: click.echo(message, err=True)):
                return super().invoke(ctx)
        except InputError as error:
            for problem in error.problems:
                click.echo(f"error: {problem}", err=True)
            raise SystemExit(2) from None


@click.group(cls=_Commands, commands=[show, check, diff, serve, export, *hosting.COMMANDS])
@click.help_option("--help", "-h")
@click.version_option(package_name="tokdocs")
def main() -> None:
    """Document, check and compare models' special tokens.

    A SOURCE is a file, a folder or hf:OWNER/NAME[@REVISION]. The exit status is 0 if all is
    fine, 1 for findings or changes at the failing level, and 2 for unusable input.
    """
