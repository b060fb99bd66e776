"""What each kind of place cannot do, refused with the reason."""

import discord

from cogs.delivery.messages.channels import Channels
from cogs.delivery.messages.reply import Reply
from cogs.invite import invite_link
from engine.tables import Refusal, RefusalError, Setup, Speed, Venue


def require_bot(reply: Reply, reason: Refusal) -> None:
    if reply.place.venue is not Venue.SERVER:
        raise _with_link(reply, reason)


def require_manager(reply: Reply) -> None:
    """Every `/hearts-admin` handler asks, since a server may show those commands to anyone."""
    if not reply.needs_permissions:
        require_bot(reply, Refusal.ADMIN_NEEDS_BOT)
    if not reply.is_from_manager:
        raise RefusalError(Refusal.NOT_MANAGER)


def may_post(channel: discord.abc.GuildChannel) -> bool:
    allowed = channel.permissions_for(channel.guild.me)
    return allowed.view_channel and allowed.send_messages


def posting_obstacle(guild: discord.Guild | None, channel_id: int) -> RefusalError | None:
    """Say what keeps the bot from posting in a channel that a manager has chosen."""
    if (channel := guild.get_channel(channel_id) if guild else None) is None:
        return RefusalError(Refusal.NOT_A_TEXT_CHANNEL)
    return (
        None if may_post(channel) else RefusalError(Refusal.CANNOT_ANNOUNCE, channel_id=channel_id)
    )


def require_posting(reply: Reply, channel_id: int) -> None:
    require_bot(reply, Refusal.ADMIN_NEEDS_BOT)
    if obstacle := posting_obstacle(reply.interaction.guild, channel_id):
        raise obstacle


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
