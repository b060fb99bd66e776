"""Why the bot cannot post in a channel, and what would mend it."""

from enum import Enum
from typing import NamedTuple

from cogs.words import Words, phrase


class Permission(Enum):
    VIEW = phrase("View Channel")
    SEND = phrase("Send Messages")
    SEND_IN_THREADS = phrase("Send Messages in Threads")


class Cause(Enum):
    PERMISSIONS = phrase(
        "I need **{missing}** in this channel to post boards and nudges. "
        "Ask a moderator to allow it."
    )
    NOT_IN_SERVER = phrase(
        "This server has my commands, but I have not been added to it, so I cannot post here. "
        "Ask someone with **Manage Server** to add me with this link: <{invite}>"
    )
    NOT_IN_THREAD = phrase(
        "I have not been added to this private thread, so I cannot keep the board up to date. "
        "To add me, send a message here that mentions me: type @ and pick my name."
    )
    THREAD_LOCKED = phrase(
        "This thread is locked, so I cannot post boards and nudges. Ask a moderator to unlock it."
    )
    UNKNOWN = phrase(
        "Discord is refusing my posts here, so the board may be out of date for a while."
    )


class Obstacle(NamedTuple):
    cause: Cause
    missing: tuple[Permission, ...] = ()
    invite: str = ""


_CANNOT_START = phrase(
    "I need **{missing}** in this channel to run a game. Ask a moderator to allow it, or try "
    "another channel."
)


def no_game(say: Words, obstacle: Obstacle) -> str:
    is_permission = obstacle.cause is Cause.PERMISSIONS
    return _word(say, _CANNOT_START if is_permission else obstacle.cause.value, obstacle)


def panel_note(say: Words, obstacle: Obstacle) -> str:
    return f"⚠️ {_word(say, obstacle.cause.value, obstacle)} " + say(
        "You can play on here meanwhile."
    )


def _word(say: Words, message: str, obstacle: Obstacle) -> str:
    missing = say.listing(say(permission.value) for permission in obstacle.missing)
    return say(message, missing=missing, invite=obstacle.invite)
