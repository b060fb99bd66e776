"""One DM to the application's owner for each trouble that needs a person."""

import asyncio
import logging
import math
import shutil
from contextlib import suppress
from enum import Enum
from functools import partial

import discord

from bot.connection import bans
from bot.hosting.database_file import LOW_SPACE_MB
from cogs.delivery.http.faults import DeliveryError, Fault
from cogs.delivery.scheduling.outbox import Job, Priority, digest
from cogs.handling.services import Services
from cogs.ui.message import Message
from cogs.ui.names import plain
from engine.store.file import facts
from engine.tables import StorageError

log = logging.getLogger(__name__)

_HOUR, _DAY = 3600, 24 * 3600
_LONGEST_DETAIL = 300
_FOOTER = "-# You get this as the bot's owner. `HEARTS_OWNER_ALERTS=false` stops these messages."


class Trouble(Enum):
    """Its words, and for how long it must have stayed away to be news again unless it is ended."""

    BACKUPS = (
        "**My daily backup has failed:** {detail}. Games go on, but without a new copy. Free some "
        "space, or let me write to the backups folder. `hearts doctor` names it, and I try again "
        "every ten minutes.",
        math.inf,
    )
    DISK = (
        "**My disk is nearly full,** with {detail} MB left. Once it is full, every move is "
        "refused. Free some space, or set `HEARTS_BACKUPS` to a folder on another disk.",
        math.inf,
    )
    DAMAGE = (
        "**My database is damaged.** Games in the damaged part are set aside, and backups have "
        "stopped. Stop me, run `hearts restore` to choose a backup, and start me again.",
        math.inf,
    )
    HELPER = (
        "**A helper process keeps failing:** it {detail}. I draw and think by myself meanwhile, "
        "which is slower. See whether the machine runs out of memory, and run `hearts doctor`.",
        _DAY,
    )
    BAN = (
        "**Discord refused my requests for {detail} seconds.** That is over, and turn clocks were "
        "stopped meanwhile. If it happens again, look for another program that uses my token or "
        "my network address.",
        _DAY,
    )
    FULL = (
        "**I have refused a new table,** having reached my limit of {detail} in play. If this "
        "machine has room for more, raise `HEARTS_TABLE_LIMIT` and restart me.",
        7 * _DAY,
    )
    BEHIND = (
        "**I have refused a new table,** because this machine was falling behind with {detail} in "
        "play. Those games go on, and I take new ones when I catch up. To hold more, stop other "
        "busy programs or move me to a faster processor.",
        7 * _DAY,
    )

    def __init__(self, words: str, quiet_seconds: float) -> None:
        self.words, self.quiet_seconds = words, quiet_seconds


class OwnerAlerts:
    """It goes by memory first, since the database may be what is wrong."""

    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client, self._services = client, services
        self._database, self._clock = services.database, services.tables.clock
        self._last_met: dict[Trouble, float] = {}  # of those that the owner knows about
        self._refused_at: dict[Trouble, float] = {}  # as when they share no server with it yet
        self._is_started = False

    def start(self) -> None:
        self._is_started = True
        self._services.background.spawn(self._look())
        with suppress(StorageError):
            began, seconds = self._database.look_up(bans.latest)
            if began > max(self._told(Trouble.BAN), self._clock() - seconds - _DAY):
                self.tell(Trouble.BAN, round(seconds))  # it ended while the bot was not running

    def tell(self, trouble: Trouble, detail: object = "") -> None:
        if not self._is_started:
            return
        now, before = self._clock(), self._told(trouble)
        if now < self._refused_at.get(trouble, 0) + _HOUR:
            return
        self._last_met[trouble] = now
        if not before or now - before > trouble.quiet_seconds:
            words = trouble.words.format(detail=plain(str(detail), _LONGEST_DETAIL))
            send = partial(self._send, trouble, f"⚠️ {words}\n{_FOOTER}", digest(trouble.name, now))
            self._services.outbox.want(trouble, Job(Priority.HAND_DM, None, send))
        elif now // _HOUR != before // _HOUR:
            self._services.background.spawn(self._store(trouble))

    def end(self, trouble: Trouble) -> None:
        if self._is_started and self._told(trouble):
            self._last_met[trouble] = 0
            self._services.background.spawn(self._store(trouble))

    def backup_tried(self, failure: str) -> None:
        if not failure:
            self.end(Trouble.BACKUPS)
        elif not self._database.is_damaged:  # which has an alert of its own
            self.tell(Trouble.BACKUPS, failure)

    def ban_began(self, seconds: float) -> None:
        async def tell() -> None:
            self.tell(Trouble.BAN, round(seconds))

        self._services.background.schedule(Trouble.BAN, seconds, tell)

    async def _look(self) -> None:
        self._services.background.schedule(Trouble.DISK, _HOUR, self._look)
        if self._database.is_damaged:
            self.tell(Trouble.DAMAGE)
        else:
            self.end(Trouble.DAMAGE)
        with suppress(OSError):
            free_mb = (await asyncio.to_thread(shutil.disk_usage, self._database.path)).free >> 20
            if free_mb < LOW_SPACE_MB:
                self.tell(Trouble.DISK, free_mb)
            elif free_mb > 2 * LOW_SPACE_MB:
                self.end(Trouble.DISK)

    async def _send(self, trouble: Trouble, words: str, nonce: str, channel_id: int = 0) -> None:
        api, application = self._services.api, self._client.application
        assert application is not None
        owner_id = (application.team and application.team.owner_id) or application.owner.id
        try:
            if not channel_id:  # a job makes one request
                send = partial(self._send, trouble, words, nonce, await api.open_dm(owner_id))
                self._services.outbox.want(trouble, Job(Priority.HAND_DM, owner_id, send))
                return
            await api.post(channel_id, Message(content=words), nonce)
        except DeliveryError as error:
            if error.fault is Fault.TRANSIENT:
                raise
            log.warning("The bot's owner cannot be sent a DM (%s): %s", error, words)
            self._refused_at[trouble], self._last_met[trouble] = self._clock(), 0
        await self._store(trouble)

    def _told(self, trouble: Trouble) -> float:
        """Return when a trouble that the owner knows about was last met, or else 0."""
        if trouble not in self._last_met:
            with suppress(StorageError):
                return float(self._database.look_up(facts.get, _fact(trouble)) or 0)
        return self._last_met.get(trouble, 0)

    async def _store(self, trouble: Trouble) -> None:
        with suppress(StorageError):
            await self._database.write(facts.put, _fact(trouble), str(self._last_met[trouble]))


def _fact(trouble: Trouble) -> str:
    return f"owner_told_of_{trouble.name.lower()}"
