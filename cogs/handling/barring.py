"""Keeps whoever is barred from a server away from every command and button there, but a few."""

from collections.abc import Callable
from typing import TypeVar

from cogs.delivery.messages.reply import Reply
from cogs.handling.services import Services
from engine.store.club import bars
from engine.tables import Refusal
from engine.tables.errors import RefusalError

_Handler = TypeVar("_Handler", bound=Callable[..., object])
_OPEN_TO_ALL: set[object] = set()


def even_if_barred(handler: _Handler) -> _Handler:
    _OPEN_TO_ALL.add(handler)
    return handler


def admit(reply: Reply, services: Services, handler: object) -> None:
    if handler in _OPEN_TO_ALL or reply.interaction.guild_id is None:
        return
    if (until := barred_until(reply, services, reply.user_id)) and not reply.is_from_manager:
        raise RefusalError(Refusal.BARRED_HERE, until=until)


def barred_until(reply: Reply, services: Services, user_id: int) -> float | None:
    return services.database.look_up(bars.ends_at, reply.place.id, user_id, services.tables.clock())
