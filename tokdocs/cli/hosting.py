"""The commands that start a site and put it online."""

import click

COMMANDS: list[click.Command] = []
