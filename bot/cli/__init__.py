"""The `hearts` program."""

import argparse
import importlib
import sys
from collections.abc import Sequence
from importlib.metadata import version

from bot import output

COMMANDS = {
    "run": "run the bot",
    "setup": "ask for the bot's token, save it, and prepare its application on Discord",
    "demo": "play in a browser, with no Discord token",
    "doctor": "check the settings, the database and the token, and print the invite link",
    "backup": "write a consistent copy of the database, even while the bot runs",
    "restore": "put a backup in the database's place, or list the bot's own",
    "replay": "check game records and print their scores",
    "advise": "print a computer player's choice for each game record",
    "arena": "play computer players against each other on duplicate deals",
}
_TALK_TO_DISCORD = ("run", "setup", "doctor")
_CANNOT_WRITE, _INTERRUPTED, _BROKEN_PIPE = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run one subcommand and return its exit status."""
    try:
        with output.guarded_streams():
            return _run(list(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except output.PipeClosedError:
        return _BROKEN_PIPE
    except output.OutputError as error:
        print(error, file=sys.stderr)
        return _CANNOT_WRITE


def _run(words: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="hearts", description="Hearts for Discord.")
    parser.add_argument("--version", action="version", version=version("hearts-for-discord"))
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        # Importing only the chosen command keeps `hearts replay` from loading discord.py.
        if words[:1] == [name]:
            if name in _TALK_TO_DISCORD:
                importlib.import_module("bot.connection.certificates").export_setting()
            command = importlib.import_module(f"bot.cli.{name}")
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
    arguments = parser.parse_args(words or ["--help"])
    return int(arguments.run(arguments))
