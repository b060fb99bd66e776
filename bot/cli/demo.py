"""`hearts demo`: play in a browser, with no token."""

import argparse
import asyncio
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from importlib.util import find_spec

from bot.errors import SetupError
from bot.hosting.database_file import refuse_old_sqlite
from bot.output import print_notice

_MISSING = """\
The demo needs SimCord's Preview, which is an extra.
In the clone, run `make demo`, or `pip install -c constraints.txt ".[demo]"`."""
_WELCOME = """\
Hearts is waiting at {url}
Press Deal to play against three computers. Type / in the message box for the commands, or switch
the viewer to Friend to join as a second person. Nothing is kept. Ctrl+C stops the demo."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def run(arguments: argparse.Namespace) -> int:
    if not (find_spec("simcord") and find_spec("markdown_it")):
        print(_MISSING, file=sys.stderr)
        return 2
    try:
        refuse_old_sqlite()
    except SetupError as error:
        print(error, file=sys.stderr)
        return error.exit_status
    asyncio.run(_serve(opens_browser=not arguments.no_browser))
    return 0


async def _serve(*, opens_browser: bool) -> None:
    from bot.demo import demo  # needs the extra

    loop = asyncio.get_running_loop()
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows, where Ctrl+C cancels this task instead
            loop.add_signal_handler(number, stop.set)
    async with demo() as preview:
        print_notice(_WELCOME.format(url=preview.url))
        if opens_browser:
            # A text-mode browser would hold this call, and with it the game, until it quits.
            threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
        endings = [asyncio.create_task(it) for it in (stop.wait(), preview.wait_closed())]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
