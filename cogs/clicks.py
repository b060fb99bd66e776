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
# These end with the state they were offered for, which buttons from version 1.0 lack.
_LAST_PART_OPTIONAL = {Action.DROP, Action.AGREE, Action.END, Action.FORGET, Action.RESET}

# A handler, then a reader for each part of the `custom_id` that it takes.
_Route = tuple[Callable[..., Awaitable[None]], *tuple[Callable[[str], Any], ...]]


class Clicks(commands.Cog):
    def __init__(self, desk: Desk, flows: Flows) -> None:
        self._desk = desk
        self._flows = flows
        starting, playing, stopping = flows.starting, flows.playing, flows.stopping
        self._routes: dict[Action, _Route] = {
            Action.JOIN: (starting.join, _table),
            Action.LEAVE: (stopping.leave_lobby, _table),
            Action.DEAL: (starting.deal, _table),
            Action.SET: (starting.configure, _table, str),
            Action.REMATCH: (starting.rematch, _table),
            Action.DROP: (starting.drop, _table, _setup, _number),
            Action.HAND: (flows.visits.look, _table),
            Action.REFRESH: (flows.visits.look, _table),
            Action.RETURN: (flows.visits.look, _table),
            Action.SCORES: (playing.scores, _table),
            Action.RULES: (playing.rules, _table),
            Action.PICK: (partial(playing.choose, wanted=True), _table, _number, card),
            Action.UNPICK: (partial(playing.choose, wanted=False), _table, _number, card),
            Action.PASS: (playing.pass_cards, _table, _number, _cards),
            Action.PLAY: (playing.play, _table, _number, card),
            Action.ASK_TO_END: (stopping.ask_to_end, _table, _number),
            Action.AGREE: (stopping.agree, _table, _number),
            Action.PLAY_ON: (stopping.play_on, _table, _number),
            Action.CLOSE: (stopping.end_as_moderator, _table, _number),
            Action.END: (self._end_chosen, _number),
            Action.HINT: (flows.coaching.hint, _table),
            Action.REVIEW: (flows.coaching.review, _table),
            Action.SHARE: (flows.daily.share, _table),
            Action.DAILY: (flows.daily.standings, str),
            Action.STANDINGS: (self._browse, str, Order, Period, _number),
            Action.PREFER: (self._prefer, str, _number),
            Action.FORGET: (flows.account.forget, _number),
            Action.DEFAULTS: (flows.admin.change_defaults, str),
            Action.RESET: (flows.admin.reset, _number),
            Action.CANCEL: (_cancel,),
        }

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            self._desk.serve(interaction, self._route)

    async def _route(self, reply: Reply) -> None:
        try:
            data = cast("dict[str, str]", reply.interaction.data)
            action, parts, stamp = custom_id.read(data["custom_id"])
            handler, *readers = self._routes[action]
            if action in _LAST_PART_OPTIONAL and len(parts) == len(readers) - 1:
                readers.pop()
            arguments = [read(part) for read, part in zip(readers, parts, strict=True)]
        except ValueError:
            raise RefusalError(_UNKNOWN) from None
        if _table in readers:
            await self._flows.visits.arrive(reply, arguments[0], stamp)
        await handler(reply, *arguments)

    async def _end_chosen(self, reply: Reply, digest: int | None = None) -> None:
        await self._flows.stopping.end_chosen(reply, _number(reply.values[0]), digest)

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


def _table(text: str) -> int:
    """Read a table's id, and mark the route as one whose table is checked first."""
    return _number(text)


def _cards(text: str) -> Cards:
    return () if text == "-" else tuple(map(card, text.split("+")))


def _setup(text: str) -> Setup | None:
    return custom_id.unpack_setup(text) if text else None
