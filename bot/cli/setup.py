"""`hearts setup`: ask for the token and prepare the application."""

import argparse
import sys

from bot.connection.account import USER_INSTALL_IS_OFF
from bot.errors import SetupError
from bot.hosting.setting_up import set_up
from bot.output import print_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Safe to run again: it changes nothing that you have chosen."


def run(_: argparse.Namespace) -> int:
    try:
        found = set_up()
    except SetupError as error:
        print(error, file=sys.stderr)
        return error.exit_status
    for line in found.how_to_install():
        if line != USER_INSTALL_IS_OFF:  # it is among the steps that are left
            print_line(line)
    print_line("Start the bot with `hearts run`, then type /hearts-admin check in your server.")
    return 0
