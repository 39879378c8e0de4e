"""Run the app."""

import click
from waitress.server import create_server

from scorekeeper.store.clubs import setting
from scorekeeper.web import create_app


@click.command()
@click.option("--host", default="0.0.0.0", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
def serve(host: str, port: int) -> None:
    """Run the app."""
    app = create_app()
    server = create_server(app, host=host, port=port, connection_limit=1000, asyncore_use_poll=True)
    with app.app_context():
        click.echo(f"http://{host}:{port}/host/{setting('host_key')}")
    server.run()


COMMANDS = (serve,)
