"""Settle up and record payments."""

import click

COMMANDS: tuple[click.Command, ...] = ()
