"""What each kind of place cannot do, refused with the reason."""

from cogs.delivery.messages.channels import Channels
from cogs.delivery.messages.reply import Reply
from cogs.invite import invite_link
from engine.tables import Refusal, RefusalError, Setup, Speed, Venue


def require_bot(reply: Reply, reason: Refusal) -> None:
    if reply.place.venue is not Venue.SERVER:
        raise _with_link(reply, reason)


def require_company(reply: Reply, reason: Refusal) -> None:
    if reply.place.venue is Venue.BOT_DM:
        raise RefusalError(reason)


def require_board(reply: Reply, channels: Channels) -> None:
    """Refuse a place where a table's public message could not be shown."""
    if reply.is_forced_private:
        raise _with_link(reply, Refusal.FORCED_PRIVATE)
    if reply.needs_permissions:
        channels.require_access(reply.channel_id)


def require_speed(reply: Reply, setup: Setup, venue: Venue) -> None:
    if setup.speed is Speed.SLOW and venue is not Venue.SERVER:
        raise _with_link(reply, Refusal.SLOW_NEEDS_BOT)


def _with_link(reply: Reply, reason: Refusal) -> RefusalError:
    return RefusalError(reason, invite=invite_link(reply.interaction.application_id))
