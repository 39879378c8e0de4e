"""Print a club's links."""

import click

COMMANDS: tuple[click.Command, ...] = ()
