"""`hearts run`: run the bot until it is told to stop."""

import argparse
import asyncio
import logging
import sys

from bot.errors import SetupError
from bot.hosting.stop_signal import StopSignal

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Settings come from the environment or .env; see .env.example."


def run(_: argparse.Namespace) -> int:
    try:
        if sys.stdin and sys.stdin.isatty():
            _set_up_if_new()
        _run_until(StopSignal())
    except SetupError as error:
        print(error, file=sys.stderr)
        return error.exit_status
    return 0


def _set_up_if_new() -> None:
    from bot.settings.loading import has_token

    if not has_token():
        from bot.hosting.setting_up import set_up

        set_up()


def _run_until(stop: StopSignal) -> None:
    # These imports take a second, in which a signal must already mean a clean exit.
    from bot.hosting import logs
    from bot.settings import Settings
    from bot.settings.loading import ignored_settings, load

    settings = load(Settings)
    logs.configure(settings)
    for line in ignored_settings():
        log.warning(line)
    from bot.service import serve

    asyncio.run(stop.interrupt(serve(settings)))
