"""Print statistics, and add the sample club."""

import click

COMMANDS: tuple[click.Command, ...] = ()
