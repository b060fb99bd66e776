"""Keeping the names in the standings current."""

from contextlib import suppress

from cogs.delivery.messages.reply import Reply
from cogs.handling.services import Services
from engine.store.standings import members
from engine.tables import StorageError


async def update_listed_name(reply: Reply, services: Services) -> None:
    """Store the asker's new name if they have one. Their command goes on even if that fails."""
    who, name = (reply.place.id, reply.user_id), reply.interaction.user.display_name
    with suppress(StorageError):
        if services.database.look_up(members.name, *who) not in (None, name):
            await services.database.write(members.rename, *who, name)
