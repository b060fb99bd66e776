"""Runs the handler of every click and command, and sees that each gets an answer."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from cogs.delivery.http.api import Api
from cogs.delivery.http.faults import DeliveryError, Fault
from cogs.delivery.http.metrics import Metrics
from cogs.delivery.messages.channels import Channels
from cogs.delivery.messages.reply import Reply
from cogs.ui import refusals
from engine.background import Background
from engine.recent import Recent
from engine.tables import RefusalError
from engine.tables.errors import Refusal
from engine.window import Window

log = logging.getLogger(__name__)

Handler = Callable[[Reply], Awaitable[None]]

CLICKS, CLICK_SECONDS = 30, 5  # for each person
_PATIENCE = 1.5  # of Discord's 3 s, leaving time for the way there and back
_REFUSED_FOR_CONTENT = (Fault.AUTOMOD, Fault.FORBIDDEN, Fault.MALFORMED)


class Desk:
    def __init__(
        self, api: Api, channels: Channels, metrics: Metrics, *, limits_clicks: bool
    ) -> None:
        self._api = api
        self._channels = channels
        self._metrics = metrics
        self._limits_clicks = limits_clicks
        self._clicks: Recent[int, Window] = Recent(2000)
        self._serving = Background()
        self._is_closing = False
        self._open_requests: Counter[int] = Counter()  # clicks and commands, for each person
        self.before_each: list[Handler] = []
        self.after_each: list[Handler] = []
        self.on_served: Callable[[int], None] = lambda _: None  # someone has had every answer

    def is_serving(self, user_id: int) -> bool:
        return user_id in self._open_requests

    def serve(self, interaction: discord.Interaction, handler: Handler) -> None:
        """Run a handler. A `RefusalError` from it becomes a private answer."""
        self._open_requests[interaction.user.id] += 1
        self._serving.spawn(self._serve(Reply(self._api, interaction), handler))

    async def close(self, seconds: float) -> None:
        self._is_closing = True
        await self._serving.drain(seconds)

    async def _serve(self, reply: Reply, handler: Handler) -> None:
        watchdog = asyncio.get_running_loop().call_later(
            _PATIENCE, lambda: self._serving.spawn(reply.acknowledge())
        )
        try:
            with suppress(DeliveryError):  # counted in the metrics, and there is nobody to tell
                await self._answer(reply, handler)
            await reply.acknowledge()
        finally:
            watchdog.cancel()
            for step in self.after_each:
                await step(reply)
            self._open_requests[reply.user_id] -= 1
            if not self._open_requests[reply.user_id]:
                del self._open_requests[reply.user_id]
                self.on_served(reply.user_id)
        if reply.answered_at is not None:
            self._metrics.response_seconds.observe(reply.answered_at - reply.received_at)

    async def _answer(self, reply: Reply, handler: Handler) -> None:
        try:
            for step in self.before_each:
                await step(reply)
            self._admit(reply)
            if reply.needs_permissions:
                self._channels.observe(reply.place, reply.interaction)
            await handler(reply)
        except RefusalError as refusal:
            await _refuse(reply, refusal)
        except DeliveryError as error:
            if not reply.is_owed and error.fault not in _REFUSED_FOR_CONTENT:
                raise
            is_blocked = error.fault is Fault.AUTOMOD
            await _refuse(
                reply, RefusalError(Refusal.AUTOMOD if is_blocked else Refusal.UNDELIVERED)
            )
        except Exception:
            self._metrics.errors.labels("internal").inc()
            log.exception("A click or command failed")
            await _refuse(reply, RefusalError(Refusal.CRASHED))

    def _admit(self, reply: Reply) -> None:
        if self._is_closing:
            raise RefusalError(Refusal.RESTARTING)
        if self._limits_clicks:
            clicks = self._clicks.get(reply.user_id) or Window(CLICKS, CLICK_SECONDS)
            self._clicks[reply.user_id] = clicks
            if not clicks.admit(reply.received_at):
                raise RefusalError(Refusal.TOO_FAST)


async def _refuse(reply: Reply, refusal: RefusalError) -> None:
    await reply.say(refusals.refusal(reply.words, refusal))
