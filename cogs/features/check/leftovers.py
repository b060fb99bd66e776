"""What a check has made on Discord, noted until it is gone, so that a restart leaves nothing."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple

from cogs.delivery.http.api import Api
from cogs.delivery.http.faults import DeliveryError, Fault
from cogs.delivery.scheduling.outbox import Job, Priority
from cogs.handling.services import Services
from engine.store.file import facts

_PREFIX = "check_made"


class Leftover(NamedTuple):
    kind: str  # event, message or thread, in the order in which they must go
    place_id: int  # the event's server, or the channel
    id: int

    @property
    def fact(self) -> str:
        return " ".join(map(str, (_PREFIX, *self)))

    @property
    def channel_id(self) -> int | None:
        return None if self.kind == "event" else self.place_id

    def removal(self, api: Api) -> Callable[[], Awaitable[None]]:
        if self.kind == "thread":
            return partial(api.archive_thread, self.id)
        return partial(api.delete_event if self.kind == "event" else api.delete, *self[1:])


async def remove_all(services: Services) -> None:
    noted = map(str.split, await services.database.read(facts.names, _PREFIX))
    remove(services, [Leftover(kind, int(place), int(id_)) for _, kind, place, id_ in noted])


def remove(services: Services, left: Sequence[Leftover]) -> None:
    """Keep trying each in turn, until Discord does it or refuses."""

    async def remove_first() -> None:
        try:
            await left[0].removal(services.api)()
        except DeliveryError as error:
            if error.fault is Fault.TRANSIENT:
                raise
        await services.database.write(facts.delete, left[0].fact)
        remove(services, left[1:])

    if left:
        services.outbox.want(left[0], Job(Priority.HAND_DM, left[0].channel_id, remove_first))
