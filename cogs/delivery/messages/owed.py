"""Sends single messages that no table stands behind, once each, whenever the bot is killed."""

import json
from dataclasses import dataclass
from functools import partial

from cogs.delivery.http.api import Api
from cogs.delivery.http.faults import DeliveryError, Fault
from cogs.delivery.messages.channels import Channels
from cogs.delivery.messages.dm_channels import DmChannels
from cogs.delivery.scheduling.outbox import Job, Outbox, Priority, digest
from cogs.ui.message import Message
from engine.store import Database, owed_rows
from engine.store.owed_rows import Owed
from engine.tables import Clock, Venue

_USUAL_LIFE = 24 * 3600
_NONCE_SECONDS = 120  # for which Discord can be trusted to drop a repeat


@dataclass
class OwedMessages:
    database: Database
    outbox: Outbox
    api: Api
    channels: Channels
    dms: DmChannels
    clock: Clock

    def draft(
        self,
        message: Message,
        place_id: int,
        *,
        user_id: int | None = None,
        channel_id: int | None = None,
        seconds: float = _USUAL_LIFE,
    ) -> Owed:
        """Make a row to store along with its cause. `send_waiting` must follow."""
        worded = json.dumps({"content": message.content, "components": message.components})
        return Owed(place_id, user_id, channel_id, worded, self.clock() + seconds)

    async def send(self, owed: Owed) -> None:
        self._want(owed._replace(id=await self.database.write(owed_rows.add, owed)))

    async def send_waiting(self) -> None:
        for owed in await self.database.read(owed_rows.waiting):
            self._want(owed)

    def _want(self, owed: Owed) -> None:
        deliver = partial(self._deliver, owed.id or 0)
        job = Job(Priority.HAND_DM, owed.user_id or owed.channel_id, deliver)
        self.outbox.want(("owed", owed.id), job)

    async def _deliver(self, owed_id: int) -> None:
        if (owed := self.database.look_up(owed_rows.get, owed_id)) is None:
            return
        now = self.clock()
        has_landed = owed.tried_at is not None and now > owed.tried_at + _NONCE_SECONDS
        if now < owed.expires_at and not has_landed:
            if owed.user_id and self.dms.may_write(owed.user_id, Venue.SERVER):
                if not await self._send_dm(owed, owed.user_id):
                    self._want(owed)
                    return
            elif owed.channel_id and self.channels.allows(owed.channel_id, "post"):
                await self._send_to_channel(owed, owed.channel_id)
        await self.database.write(owed_rows.delete, owed_id)

    async def _send_dm(self, owed: Owed, user_id: int) -> bool:
        """False means that their channel has just been opened, or found to be closed."""
        try:
            if channel_id := await self.dms.channel(user_id):
                await self._post(owed, channel_id)
                return True
        except DeliveryError as error:
            if error.fault is Fault.TRANSIENT:
                raise
            await self.dms.note_failure(user_id, error, Venue.SERVER)
        return False

    async def _send_to_channel(self, owed: Owed, channel_id: int) -> None:
        try:
            await self._post(owed, channel_id)
        except DeliveryError as error:
            if error.fault is Fault.TRANSIENT:
                raise
            if error.fault is Fault.FORBIDDEN:
                self.channels.refuse(channel_id, "post", error)

    async def _post(self, owed: Owed, channel_id: int) -> None:
        await self.database.write(owed_rows.note_try, owed.id or 0, self.clock())
        try:
            message = Message(**json.loads(owed.message))
            await self.api.post(channel_id, message, digest(owed.id, owed.expires_at, channel_id))
        except DeliveryError:
            await self.database.write(owed_rows.note_try, owed.id or 0, None)
            raise
