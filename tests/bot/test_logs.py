import asyncio
import logging
import sqlite3
import sys

import pytest

from bot import Settings
from bot.hosting import logs
from tests.bot.front_door import TOKEN

HAND = "QS AH 2C"


@pytest.fixture
def logged(home, capsys):
    """Return a function that runs an action under the bot's log, and returns what was written."""

    def run(action, *args, level="debug", **kwargs):
        logs.configure(Settings(discord_token=TOKEN, log_level=level))
        action(*args, **kwargs)
        return capsys.readouterr().err

    return run


def raised(error, cause=None):
    try:
        raise error from cause
    except Exception as caught:
        return caught


def test_the_level_applies_to_the_bots_own_messages(logged):
    assert "tick" in logged(logging.getLogger("engine.tables").debug, "tick")
    assert logged(logging.getLogger("engine.tables").warning, "tick", level="error") == ""


@pytest.mark.parametrize("library", ["discord.gateway", "discord.webhook.async_", "aiosqlite"])
def test_libraries_keep_their_payloads_to_themselves_even_at_debug(logged, library):
    assert logged(logging.getLogger(library).debug, "payload %s", HAND) == ""


def test_the_bot_token_is_hidden(logged):
    assert logged(logging.getLogger("bot").info, "Bot %s", TOKEN).endswith("Bot [hidden]\n")


@pytest.mark.parametrize("path", ["webhooks/12/{}/messages/3", "interactions/12/{}/callback"])
def test_an_interaction_token_in_an_address_is_hidden(logged, path):
    warn = logging.getLogger("discord.http").warning
    text = logged(warn, "429 from %s", "http://127.0.0.1/" + path.format("aW50_ZXJh-Y3"))
    assert path.format("[hidden]") in text


def test_a_traceback_shows_where_and_what_but_no_values(logged):
    error = raised(ExceptionGroup(HAND, [raised(ValueError(HAND), raised(KeyError(HAND)))]))
    text = logged(logging.getLogger("cogs").error, "A click failed", exc_info=error)
    assert all(word in text for word in ("in raised", "KeyError", "ValueError", "ExceptionGroup"))
    assert HAND not in text


def test_a_disk_error_keeps_its_reason(logged):
    error = raised(sqlite3.OperationalError("database or disk is full"))
    assert "disk is full" in logged(logging.getLogger("engine").error, "No", exc_info=error)


def test_a_crash_goes_through_the_same_care(logged):
    error = raised(ValueError(HAND))
    text = logged(lambda: sys.excepthook(ValueError, error, error.__traceback__))
    assert "The bot crashed" in text
    assert HAND not in text


def test_a_failed_timer_does_not_show_its_arguments(logged):
    async def fail():
        asyncio.get_running_loop().call_soon(int, HAND)
        await asyncio.sleep(0)

    text = logged(asyncio.run, fail())
    assert "ValueError" in text
    assert HAND not in text


def test_a_lost_connection_takes_one_line(logged):
    error = raised(ConnectionResetError("reset by peer"))
    text = logged(logging.getLogger("discord.shard").error, "Reconnecting", exc_info=error)
    assert text.endswith("Reconnecting (ConnectionResetError: reset by peer)\n")
    assert text.count("\n") == 1


def test_a_name_cannot_forge_a_line_or_steer_the_terminal(logged):
    text = logged(logging.getLogger("cogs").info, "%s joined", "Zoë\nERROR \x1b[2J\u202e%s")
    assert text.endswith("Zoë\\nERROR \\x1b[2J\\u202e%s joined\n")
