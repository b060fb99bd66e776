"""`hearts demo`: play in a browser, with no token."""

import argparse
import asyncio
import os
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from importlib.util import find_spec

from bot.errors import SetupError
from bot.hosting.database_file import refuse_old_sqlite
from bot.output import print_notice

_HIGHEST_PORT = 65535
_EXTRA_MODULES = ("linkify_it", "markdown_it", "regex", "simcord")
_MISSING = """\
The demo needs SimCord's Preview, which is an extra.
In the clone, run `make demo`, or `pip install -c constraints.txt ".[demo]"`."""
_WELCOME = """\
Hearts is waiting at {url}
Press Deal to play against three computers, or type / in the message box for the commands. The bar
at the top switches to another person or a moderator, shows DMs and threads, and skips ahead in
time. Nothing is kept. Ctrl+C stops the demo."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--port", type=_port, help="on 127.0.0.1; by default any that is free")


def _port(typed: str) -> int:
    if not (typed.isdecimal() and int(typed) <= _HIGHEST_PORT):
        raise argparse.ArgumentTypeError(f"give a number up to {_HIGHEST_PORT}")
    return int(typed)


def run(arguments: argparse.Namespace) -> int:
    if not all(map(find_spec, _EXTRA_MODULES)):
        print(_MISSING, file=sys.stderr)
        return 2
    try:
        refuse_old_sqlite()
        _require_free(arguments.port)
    except SetupError as error:
        print(error, file=sys.stderr)
        return error.exit_status
    asyncio.run(_serve(arguments.port, opens_browser=not arguments.no_browser))
    return 0


def _require_free(port: int | None) -> None:
    try:
        socket.create_server(("127.0.0.1", port or 0)).close()
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise SetupError(f"Cannot use port {port}: {reason}. Choose another.") from None


async def _serve(port: int | None, *, opens_browser: bool) -> None:
    from bot.demo.scene import demo  # needs the extra

    loop = asyncio.get_running_loop()
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows, where Ctrl+C cancels this task instead
            loop.add_signal_handler(number, stop.set)
    async with demo(port=port) as preview:
        print_notice(_WELCOME.format(url=preview.url))
        if opens_browser:
            # A text-mode browser would hold this call, and with it the game, until it quits.
            threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
        endings = [asyncio.create_task(it) for it in (stop.wait(), preview.wait_closed())]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
