"""Score, import and export games."""

import click

COMMANDS: tuple[click.Command, ...] = ()
