"""Runs the handler of every click and command, and sees that each gets an answer."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec

import discord

from cogs.delivery.http.faults import DeliveryError, Fault
from cogs.delivery.http.metrics import Metrics
from cogs.delivery.messages.reply import Reply
from cogs.handling import barring
from cogs.handling.services import Services
from cogs.ui import refusals
from cogs.ui.message import Message
from engine.background import Background
from engine.listeners import Listeners
from engine.tables import Refusal, RefusalError
from engine.window import Windows

log = logging.getLogger(__name__)

_P = ParamSpec("_P")
_Handler = Callable[[], Awaitable[None]]

_PATIENCE = 1.5  # of Discord's 3 s, leaving time for the way there and back
_REFUSED_FOR_CONTENT = (Fault.AUTOMOD, Fault.FORBIDDEN, Fault.MALFORMED)


class Answering:
    def __init__(self, services: Services, metrics: Metrics) -> None:
        self.all_answered = Listeners[int]()  # a person who has now had every answer
        self._services, self._metrics = services, metrics
        self._clicks = Windows(2000)
        self._serving = Background()
        self._open_requests: Counter[int] = Counter()  # clicks and commands, for each person

    def is_serving(self, user_id: int) -> bool:
        return user_id in self._open_requests

    def serve(
        self,
        interaction: discord.Interaction,
        handler: Callable[Concatenate[Reply, Services, _P], Awaitable[None]],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> None:
        """Run a handler. A `RefusalError` from it becomes a private answer."""
        self._open_requests[interaction.user.id] += 1
        reply = Reply(self._services.api, interaction)

        async def handle() -> None:
            barring.admit(reply, self._services, handler)
            await handler(reply, self._services, *args, **kwargs)

        self._serving.spawn(self._serve(reply, handle))

    async def close(self, seconds: float) -> None:
        await self._serving.close(seconds)

    async def _serve(self, reply: Reply, handler: _Handler) -> None:
        watchdog = asyncio.get_running_loop().call_later(
            _PATIENCE, lambda: self._serving.spawn(reply.acknowledge())
        )
        try:
            with suppress(DeliveryError):  # counted in the metrics, and there is nobody to tell
                await self._answer(reply, handler)
            await reply.acknowledge()
        finally:
            watchdog.cancel()
            await self._services.tokens.keep(reply)
            self._open_requests[reply.user_id] -= 1
            if not self._open_requests[reply.user_id]:
                del self._open_requests[reply.user_id]
                self.all_answered(reply.user_id)
        if reply.answered_at is not None:
            self._metrics.response_seconds.observe(reply.answered_at - reply.received_at)

    async def _answer(self, reply: Reply, handler: _Handler) -> None:
        try:
            await self._services.languages.observe(reply)
            await self._services.dms.observe(reply)
            self._admit(reply)
            if reply.needs_permissions:
                self._services.channels.observe(reply.place, reply.interaction)
            await handler()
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
        if self._serving.is_closed:
            raise RefusalError(Refusal.RESTARTING)
        if not self._clicks.of(reply.user_id, self._services.limits.clicks).admit(
            reply.received_at
        ):
            raise RefusalError(Refusal.TOO_FAST)


async def _refuse(reply: Reply, refusal: RefusalError) -> None:
    await reply.send(Message(content=refusals.refusal(reply.words, refusal)))
