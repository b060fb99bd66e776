"""The `hearts` program."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

COMMANDS = {
    "run": "run the bot",
    "demo": "play in a browser, with no Discord token",
    "doctor": "check the settings, the database and the token, and print the invite link",
    "backup": "write a consistent copy of the database, even while the bot runs",
    "replay": "check game records and print their scores",
    "advise": "print a computer player's choice for each game record",
    "arena": "play computer players against each other on duplicate deals",
}
_INTERRUPTED, _BROKEN_PIPE = 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run one subcommand and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="hearts", description="Hearts for Discord.")
    parser.add_argument("--version", action="version", version=version("hearts-for-discord"))
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        # Importing only the chosen command keeps `hearts replay` from loading discord.py.
        if words[:1] == [name]:
            command = importlib.import_module(f"bot.commands.{name}")
            command.add_arguments(subparser)
            subparser.set_defaults(run=command.run)
    arguments = parser.parse_args(words or ["--help"])
    try:
        return int(arguments.run(arguments))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes stdout on exit, which would raise again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _BROKEN_PIPE
