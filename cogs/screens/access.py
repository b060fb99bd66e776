"""Why the bot cannot post in a channel, and what would mend it."""

from collections.abc import Sequence

from cogs.screens.words import listing

NOT_IN_THREAD = (
    "I have not been added to this private thread, so I cannot keep the board up to date. "
    "To add me, send a message here that mentions me: type @ and pick my name."
)
THREAD_LOCKED = (
    "This thread is locked, so I cannot post boards and nudges. Ask a moderator to unlock it."
)
POSTS_REFUSED = "Discord is refusing my posts here, so the board may be out of date for a while."


def not_in_server(invite: str) -> str:
    return (
        "This server has my commands, but I have not been added to it, so I cannot post here. "
        f"Ask someone with **Manage Server** to add me with this link: <{invite}>"
    )


def cannot_start(missing: Sequence[str]) -> str:
    return (
        f"I need **{listing(missing)}** in this channel to run a game. Ask a moderator to "
        "allow it, or try another channel."
    )


def cannot_post(missing: Sequence[str]) -> str:
    return (
        f"I need **{listing(missing)}** in this channel to post boards and nudges. "
        "Ask a moderator to allow it."
    )


def panel_note(reason: str) -> str:
    return f"⚠️ {reason} You can play on here meanwhile."
