"""What someone who was removed reads: what happened, and who did it."""

from cogs.ui.markup import mention
from cogs.words import Words, phrase
from engine.tables.seat import Removal, Role

KICKED = phrase(
    "A moderator has taken you out of the server's open games of Hearts. Your results stay."
)
_WHAT_HAPPENED = {
    Role.KICKER: KICKED,
    Role.RIVAL: KICKED,
    Role.HOST: phrase("The host has removed you from the table."),
    Role.ORGANISER: phrase("The organiser has removed you from the Hearts tournament."),
    Role.MODERATOR: phrase("A moderator has removed you from the Hearts tournament."),
    Role.MANAGER: phrase(
        "A moderator has removed you from the server's games of Hearts, and erased your results, "
        "rating and titles there."
    ),
}


def told(say: Words, removal: Removal) -> str:
    return say(_WHAT_HAPPENED[removal.role]) + signed(say, removal.by)


def signed(say: Words, user_id: int | None) -> str:
    """Return a line that names whoever did something, unless they have been forgotten."""
    return "\n" + say("-# By {who}", who=mention(user_id)) if user_id else ""
