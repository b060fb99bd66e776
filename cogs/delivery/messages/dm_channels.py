"""Each person's DM channel, and whether it is closed. Discord throttles opening them."""

import logging
from contextlib import suppress

from cogs.delivery.http.api import Api
from cogs.delivery.http.faults import DeliveryError, Fault
from cogs.delivery.messages.reply import Reply
from engine.recent import Recent
from engine.store import Database, people
from engine.store.people import DmChannel
from engine.tables import Clock, StorageError, Venue

log = logging.getLogger(__name__)

_CLOSED_SECONDS = 7 * 24 * 3600  # then one more try, in case they have opened their DMs
_NO_SHARED_SERVER = 50278  # which says nothing of their DMs once they play in one
_PAUSE_SECONDS = 3600  # after a refusal that is not the recipient's doing


class DmChannels:
    def __init__(self, api: Api, database: Database, clock: Clock) -> None:
        self._api = api
        self._database = database
        self._clock = clock
        self._known: Recent[int, DmChannel] = Recent(20_000)
        self._paused_until: Recent[int, float] = Recent(20_000)
        self._suspended_until = 0.0

    @property
    def are_suspended(self) -> bool:
        return self._clock() < self._suspended_until

    def paused_until(self, user_id: int) -> float:
        return max(self._suspended_until, self._paused_until.get(user_id, 0))

    def may_write(self, user_id: int, venue: Venue) -> bool:
        """Where the bot is no member, it writes only to those who expect it."""
        is_welcome = venue in (Venue.SERVER, Venue.BOT_DM) or self._stored(user_id).is_expected
        is_paused = self._clock() < self.paused_until(user_id)
        return is_welcome and not (is_paused or self.is_closed(user_id))

    async def note_failure(self, user_id: int, error: DeliveryError, venue: Venue) -> bool:
        """Stop trying for as long as a refusal calls for. Say if their DMs are newly closed."""
        shares_no_server = error.code == _NO_SHARED_SERVER and venue is not Venue.SERVER
        if error.fault is Fault.DMS_SUSPENDED:
            self.suspend(error)
        elif error.fault is Fault.DMS_CLOSED and not shares_no_server:
            return await self.close(user_id)
        else:
            await self.pause(user_id)
        return False

    async def observe(self, reply: Reply) -> None:
        if reply.is_from_installer:
            with suppress(StorageError):
                await self.expect(reply.user_id)

    async def expect(self, user_id: int) -> None:
        if not (self._stored(user_id)).is_expected:
            await self._database.write(people.expect_dms, user_id)
            self._known[user_id] = (self._stored(user_id))._replace(is_expected=True)

    def is_closed(self, user_id: int) -> bool:
        closed_at = self._stored(user_id).closed_at
        return closed_at is not None and self._clock() < closed_at + _CLOSED_SECONDS

    async def channel(self, user_id: int) -> int | None:
        """Return someone's DM channel, or None if it is closed or took a request to open."""
        known = self._stored(user_id)
        if self.is_closed(user_id):
            return None
        if known.channel_id is None:
            await self._keep(user_id, known._replace(channel_id=await self._api.open_dm(user_id)))
        return known.channel_id

    async def close(self, user_id: int) -> bool:
        """Note a refusal, and say whether it is news."""
        known = self._stored(user_id)
        await self._keep(user_id, known._replace(channel_id=None, closed_at=self._clock()))
        return known.closed_at is None

    def suspend(self, error: DeliveryError) -> None:
        """Send nobody a DM for a while, because Discord has taken the bot for a spammer."""
        if not self.are_suspended:
            log.warning(
                "Discord has flagged this bot as spam and refuses its DMs: %s. DMs are paused for "
                "an hour, and slow games use nudges. If it lasts, appeal to Discord's support",
                error,
            )
        self._suspended_until = self._clock() + _PAUSE_SECONDS

    async def pause(self, user_id: int) -> None:
        """Leave someone's DMs for a while, then open the channel anew in case it was at fault."""
        self._paused_until[user_id] = self._clock() + _PAUSE_SECONDS
        await self._keep(user_id, (self._stored(user_id))._replace(channel_id=None))

    async def reopen(self, user_id: int) -> None:
        self._paused_until.pop(user_id, None)
        await self.expect(user_id)
        await self._keep(user_id, (self._stored(user_id))._replace(closed_at=None))

    def forget(self, user_id: int) -> None:
        self._known.pop(user_id, None)
        self._paused_until.pop(user_id, None)

    def _stored(self, user_id: int) -> DmChannel:
        if user_id not in self._known:
            with suppress(StorageError):
                self._known[user_id] = self._database.look_up(people.dm_channel, user_id)
        return self._known.get(user_id, DmChannel())

    async def _keep(self, user_id: int, known: DmChannel) -> None:
        self._known[user_id] = known
        with suppress(StorageError):  # memory will do until the next restart
            await self._database.write(people.set_dm_channel, user_id, known)
