"""Check, back up and restore the data."""

import click

COMMANDS: tuple[click.Command, ...] = ()
