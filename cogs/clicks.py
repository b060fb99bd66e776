"""Routes every button and select by its `custom_id`. No view is stored, so none can expire."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, cast

import discord
from discord.ext import commands

from cogs.delivery import Desk, Reply
from cogs.flows import Flows
from cogs.screens import custom_id
from cogs.screens.custom_id import Action
from cogs.screens.message import notice
from engine.rules import Cards, card
from engine.store.leaderboard import Order, Request
from engine.store.periods import Period
from engine.tables import RefusalError, Setup

_UNKNOWN = "That button no longer works. `/hearts hand` shows your cards."
_LARGEST_NUMBER = 2**62  # SQLite's integers end soon after

# A handler, then a reader for each part of the `custom_id` that it takes.
_Route = tuple[Callable[..., Awaitable[None]], *tuple[Callable[[str], Any], ...]]


class Clicks(commands.Cog):
    def __init__(self, desk: Desk, flows: Flows) -> None:
        self._desk = desk
        self._flows = flows
        starting, playing, stopping = flows.starting, flows.playing, flows.stopping
        self._routes: dict[Action, _Route] = {
            Action.JOIN: (starting.join, _number),
            Action.LEAVE: (stopping.leave_lobby, _number),
            Action.DEAL: (starting.deal, _number),
            Action.SET: (starting.configure, _number, str),
            Action.REMATCH: (starting.rematch, _number),
            Action.DROP: (starting.drop, _number, _setup),
            Action.HAND: (flows.visits.look, _number),
            Action.REFRESH: (flows.visits.look, _number),
            Action.RETURN: (flows.visits.look, _number),
            Action.SCORES: (playing.scores, _number),
            Action.RULES: (playing.rules, _number),
            Action.PICK: (partial(playing.choose, wanted=True), _number, _number, card),
            Action.UNPICK: (partial(playing.choose, wanted=False), _number, _number, card),
            Action.PASS: (playing.pass_cards, _number, _number, _cards),
            Action.PLAY: (playing.play, _number, _number, card),
            Action.AGREE: (stopping.agree, _number),
            Action.END: (self._end_chosen,),
            Action.HINT: (flows.coaching.hint, _number),
            Action.REVIEW: (flows.coaching.review, _number),
            Action.SHARE: (flows.daily.share, _number),
            Action.DAILY: (flows.daily.standings, str),
            Action.STANDINGS: (self._browse, str, Order, Period, _number),
            Action.PREFER: (self._prefer, str, _number),
            Action.FORGET: (flows.account.forget,),
            Action.DEFAULTS: (flows.admin.change_defaults, str),
            Action.RESET: (flows.admin.reset,),
            Action.CANCEL: (_cancel,),
        }

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            self._desk.serve(interaction, self._route)

    async def _route(self, reply: Reply) -> None:
        try:
            data = cast("dict[str, str]", reply.interaction.data)
            action, parts, _ = custom_id.read(data["custom_id"])
            handler, *readers = self._routes[action]
            arguments = [read(part) for read, part in zip(readers, parts, strict=True)]
        except ValueError:
            raise RefusalError(_UNKNOWN) from None
        await handler(reply, *arguments)

    async def _end_chosen(self, reply: Reply) -> None:
        await self._flows.stopping.end_as_moderator(reply, _number(reply.values[0]))

    async def _browse(
        self, reply: Reply, control: str, order: Order, period: Period, page: int
    ) -> None:
        await self._flows.standings.browse(reply, control, Request(order, period, page))

    async def _prefer(self, reply: Reply, name: str, is_on: int) -> None:
        await self._flows.account.preferences(reply, {name: bool(is_on)})


async def _cancel(reply: Reply) -> None:
    await reply.update(notice("Nothing was changed."))


def _number(text: str) -> int:
    if abs(number := int(text)) > _LARGEST_NUMBER:
        raise ValueError("too large")
    return number


def _cards(text: str) -> Cards:
    return () if text == "-" else tuple(map(card, text.split("+")))


def _setup(text: str) -> Setup | None:
    return custom_id.unpack_setup(text) if text else None
