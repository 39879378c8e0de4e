"""Score, import and export games."""

from typing import BinaryIO

import click

from scorekeeper import games
from scorekeeper.actions.exporting import club_text
from scorekeeper.actions.import_plan import Choices, Plan
from scorekeeper.actions.importing import carry_out
from scorekeeper.cli.common import club_option, database, json_option, print_json, print_table
from scorekeeper.core.i18n import ngettext
from scorekeeper.files import limits
from scorekeeper.files.checking import check
from scorekeeper.files.reading import read_file
from scorekeeper.store.clubs import club_named, find_club


@click.command()
@click.argument("file", type=click.File("rb"))
@json_option
def score(file: BinaryIO, as_json: bool) -> None:
    """Validate and score the games in FILE, without saving them."""
    checked = check(read_file(file.read(limits.LARGEST_FILE + 1)))
    checked.require_sound()
    results = [games.result(game.table) for game in checked.games]
    if as_json:
        print_json(results[0] if checked.document.single else results)
        return
    for game in checked.games:
        print_table(list(game.table.scores().items()))


@click.command("import")
@click.argument("file", type=click.File("rb"))
@club_option
def import_(file: BinaryIO, club_name: str) -> None:
    """Add the games in FILE to a club, all or none."""
    document = read_file(file.read(limits.LARGEST_FILE + 1))
    with database():
        imported = carry_out(club_name, Plan(find_club(club_name), document, Choices()))
    click.echo(ngettext("Added %(num)s game.", "Added %(num)s games.", imported.added))


@click.command()
@club_option
def export(club_name: str) -> None:
    """Print the whole club as JSON, without its secrets."""
    with database():
        for piece in club_text(club_named(club_name)):
            click.echo(piece.encode(), nl=False)
    click.echo()


COMMANDS = (score, import_, export)
