"""The optional `/health` and `/metrics` pages."""

import asyncio
import logging
import math
import os
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

import discord
from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, ProcessCollector
from prometheus_client import generate_latest as exposition
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from bot.client import HeartsBot
from bot.errors import SetupError
from cogs.delivery.scheduling.outbox import SLOTS
from engine.store.file import facts
from engine.tables import StorageError

log = logging.getLogger(__name__)


class Monitor(Collector):
    """Listens before there is a client, so that a taken port is found before Discord is asked."""

    def __init__(self) -> None:
        self.client: HeartsBot | None = None
        self.ban_ends_at = 0.0  # by the loop's clock, if it holds up the start
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)

    @asynccontextmanager
    async def listening(self, host: str, port: int | None) -> AsyncIterator[None]:
        if port is None:
            yield
            return
        app = web.Application()
        app.add_routes([web.get("/health", self._health), web.get("/metrics", self._metrics)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await runner.setup()
        try:
            await _listen(runner, host, port)
            yield
        finally:
            await runner.cleanup()

    def collect(self) -> Iterator[GaugeMetricFamily]:
        yield GaugeMetricFamily("hearts_connected", "1 if every shard is up", self._is_connected())
        yield GaugeMetricFamily(
            "hearts_rate_limit_seconds", "Left of a wait on the whole bot", self._ban_seconds()
        )
        if (client := self.client) is None:
            return
        outbox, batches = client.app.services.outbox, client.app.batches
        in_play = client.app.services.seating.capacity.in_play()
        for name, meaning, value in (
            ("servers", "Servers the bot is in", len(client.guilds)),
            ("tables_open", "Lobbies and games that have not ended", len(client.app.timekeeper)),
            ("tables_in_play", "Of those, the ones that count as busy", in_play),
            (
                "tables_in_memory",
                "Tables loaded from the database",
                len(client.app.services.tables),
            ),
            ("request_slots", "Bot-token requests allowed in a second", SLOTS),
            ("request_slots_in_use", "Of those, the ones spent just now", outbox.slots_in_use()),
            ("requests_waiting", "Bot-token requests queued or under way", len(outbox)),
            ("edits_waiting", "Edits that wait for spare processor time", len(batches)),
            (
                "backup_failing",
                "1 if the latest daily backup failed",
                bool(client.app.backups.failure),
            ),
            ("backup_timestamp_seconds", "When the newest was made", client.app.backups.newest_at),
        ):
            yield GaugeMetricFamily(f"hearts_{name}", meaning, value)

    async def _metrics(self, _: web.Request) -> web.Response:
        body = exposition(self._registry)
        if self.client:
            body += exposition(self.client.app.metrics.registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def _health(self, _: web.Request) -> web.Response:
        ban_seconds = self._ban_seconds()
        checks = {
            "discord": self._is_connected() and not ban_seconds,
            "database": await self._is_database_healthy(),
        }
        is_healthy = all(checks.values())
        tables = len(self.client.app.timekeeper) if self.client else 0
        report = {"ok": is_healthy, **checks, "tables": tables}
        if ban_seconds:
            report["rate_limit_seconds"] = ban_seconds
        return web.json_response(report, status=200 if is_healthy else 503)

    def _ban_seconds(self) -> int:
        if self.client:
            return math.ceil(self.client.app.rate_limits.bot_wide_wait())
        return max(0, math.ceil(self.ban_ends_at - asyncio.get_running_loop().time()))

    def _is_connected(self) -> bool:
        if self.client is None or not self.client.is_ready():
            return False
        return not any(shard.is_closed() for shard in self.client.shards.values())

    async def _is_database_healthy(self) -> bool:
        """Write a new value, since only a real write fails on a full disk."""
        if self.client is None or self.client.app.services.database.is_damaged:
            return False
        try:
            await self.client.app.services.database.write(
                facts.put, "health", str(discord.utils.utcnow())
            )
        except StorageError:
            return False
        return True


async def _listen(runner: web.AppRunner, host: str, port: int) -> None:
    site = web.TCPSite(runner, host, port)
    try:
        await site.start()
    except OSError as error:
        # asyncio's own text repeats the address, and no message repeats a setting's text.
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "No such address"
        raise SetupError(
            f"Cannot serve health and metrics on port {port}: {reason}.\n"
            "Choose a free HEARTS_METRICS_PORT, and a HEARTS_METRICS_HOST that is this machine's."
        ) from None
    log.info("Serving /health and /metrics at %s", site.name)
