import json

from click.testing import CliRunner

from scorekeeper.cli import main
from tests.support.visitor import see_latest


def run(*args):
    """Run a command on the test's data folder. A traceback fails the test."""
    result = CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)
    see_latest()
    return result


def run_json(*args):
    result = run(*args, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)
