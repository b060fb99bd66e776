"""The first start: ask for the token, save it, and prepare the application."""

import asyncio
import sys
from functools import partial
from getpass import getpass

from bot.connection import account, application
from bot.errors import RefusedTokenError, SetupError
from bot.output import print_line
from bot.settings import Settings, env_file, variable
from bot.settings.loading import load

_TOKEN = variable("discord_token")
_PORTAL = "https://discord.com/developers/applications"
_HOW_TO_GET_ONE = f"""\
Hearts needs a bot's token from Discord:
  1. Open {_PORTAL} and press New Application.
  2. On its Bot page, press Reset Token and copy the token."""
_TRIES = 3


def can_ask() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def set_up() -> account.Account:
    """Raise `SetupError` if there is no token that works, and no terminal to ask for one in."""
    settings, found = _saved_token() or _new_token()
    print_line(f"Discord accepts the token, which belongs to {found.name}.")
    if env_file.shows_to_all(env_file.ENV_FILE, _TOKEN):
        print_line(
            f"Anyone on this computer can read the token. Run: chmod 600 {env_file.ENV_FILE}"
        )
    before = asyncio.run(account.with_session(settings, application.read))
    done, left = asyncio.run(account.with_session(settings, partial(application.prepare, before)))
    print_line(f"Set on Discord: {', '.join(done)}." if done else "Nothing was changed on Discord.")
    if left:
        print_line(f"Left for you, at {_PORTAL}:")
    for step in left:
        print_line(f"  - {step}")
    return asyncio.run(account.look_up(settings)) if done else found


def _saved_token() -> tuple[Settings, account.Account] | None:
    if not can_ask() or env_file.exported().get(_TOKEN):  # which would win over a saved one
        return _accepted(load(Settings))
    load(Settings, discord_token="none")  # so that another bad setting is named before the paste
    saved = env_file.read(env_file.ENV_FILE).values.get(_TOKEN)
    return _tried(saved, f"the token in {env_file.ENV_FILE}") if saved else None


def _new_token() -> tuple[Settings, account.Account]:
    print_line(_HOW_TO_GET_ONE)
    for _ in range(_TRIES):
        try:
            pasted = getpass("Paste the token here (it stays hidden) and press Enter: ")
        except EOFError:
            break
        except UnicodeDecodeError:
            pasted = ""
        print_line("Checking it.")  # or they paste again, this time in plain sight
        if found := _tried(pasted, "that token"):
            env_file.save(env_file.ENV_FILE, _TOKEN, found[0].discord_token.get_secret_value())
            print_line(f"Saved it in {env_file.ENV_FILE.absolute()}. Keep that file private.")
            return found
    raise SetupError("No token was saved. Run this again when you have one.")


def _tried(token: str, name: str) -> tuple[Settings, account.Account] | None:
    try:
        settings = load(Settings, discord_token=token)
    except SetupError:
        print_line(f"I cannot use {name}: a token is one long word.")
        return None
    try:
        return _accepted(settings)
    except RefusedTokenError:
        print_line(
            f"Discord refused {name}. The one to copy is on the Bot page, under Reset Token."
        )
        return None


def _accepted(settings: Settings) -> tuple[Settings, account.Account]:
    return settings, asyncio.run(account.look_up(settings))
