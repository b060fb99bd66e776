"""Routes every button and select by its `custom_id`. No view is stored, so none can expire."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import cast

import discord
from discord.ext import commands

from cogs.delivery.messages.reply import Reply
from cogs.flows import Flows
from cogs.handling.answering import Desk
from cogs.ui import custom_id, notes
from cogs.ui.custom_id import Action
from cogs.ui.message import notice
from engine.tables import RefusalError, pauses, votes
from engine.tables.errors import Refusal


class Clicks(commands.Cog):
    def __init__(self, desk: Desk, flows: Flows) -> None:
        self._desk = desk
        self._visits = flows.visits
        starting, playing, stopping = flows.starting, flows.playing, flows.stopping
        self._organising = organising = flows.organising
        lobby = flows.lobby
        # Each is given the reply, then the action's parts.
        self._handlers: dict[Action, Callable[..., Awaitable[None]]] = {
            Action.JOIN: lobby.join,
            Action.LEAVE: stopping.leave_lobby,
            Action.DEAL: lobby.deal,
            Action.SET: lobby.configure,
            Action.OPTIONS: lobby.options,
            Action.SET_OPTION: lobby.set_option,
            Action.INVITE: flows.inviting.invite,
            Action.ACCEPT: lobby.accept,
            Action.SIDE: lobby.choose_side,
            Action.LOCK: flows.inviting.lock,
            Action.PAUSE: partial(stopping.pause, answer=pauses.ask),
            Action.AGREE_TO_PAUSE: partial(stopping.pause, answer=pauses.agree),
            Action.UNPAUSE: partial(stopping.pause, answer=pauses.play_on),
            Action.START_ALIKE: starting.start_alike,
            Action.HAND: playing.own_hand,
            Action.REFRESH: flows.visits.look,
            Action.RETURN: flows.visits.look,
            Action.SCORES: playing.scores,
            Action.RULES: playing.rules,
            Action.PICK: partial(playing.choose, wanted=True),
            Action.UNPICK: partial(playing.choose, wanted=False),
            Action.PASS: playing.pass_cards,
            Action.PLAY: playing.play,
            Action.HINT: flows.coaching.hint,
            Action.REVIEW: flows.coaching.review,
            Action.REPLAY: flows.replaying.open,
            Action.STEP: flows.replaying.step,
            Action.RECORD: flows.replaying.record,
            Action.INSTANT: flows.account.set_instant,
            Action.REMATCH: starting.rematch,
            Action.SHARE: flows.daily.share,
            Action.DROP: starting.drop,
            Action.ASK_TO_END: stopping.ask_to_end,
            Action.CLOSE: stopping.end_as_moderator,
            Action.AGREE: stopping.agree,
            Action.PLAY_ON: partial(stopping.answer_vote, answer=votes.decline),
            Action.WITHDRAW: partial(stopping.answer_vote, answer=votes.withdraw),
            Action.END: stopping.end_chosen,
            Action.STANDINGS: flows.standings.browse,
            Action.DAILY: flows.daily.standings,
            Action.PREFER: flows.account.switch,
            Action.LANGUAGE: flows.account.choose_language,
            Action.FORGET: flows.account.forget,
            Action.DEFAULTS: flows.admin.change_defaults,
            Action.UNDO_DEFAULTS: flows.admin.undo_defaults,
            Action.STOP_ANNOUNCING: flows.admin.stop_announcing,
            Action.RESET: flows.admin.reset,
            Action.REMOVE_MEMBER: flows.admin.remove,
            Action.HALL: flows.standings.hall_of_fame,
            Action.JOIN_TOURNAMENT: organising.join,
            Action.LEAVE_TOURNAMENT: organising.ask_to_withdraw,
            Action.CONFIRM_WITHDRAWAL: organising.withdraw,
            Action.START_TOURNAMENT: organising.start,
            Action.TOURNAMENT_STANDINGS: organising.standings,
            Action.MANAGE_TOURNAMENT: organising.manage,
            Action.PICK_ENTRANT: organising.ask_to_remove,
            Action.REMOVE_ENTRANT: organising.remove,
            Action.ASK_TO_CANCEL: organising.ask_to_cancel,
            Action.CANCEL_TOURNAMENT: organising.cancel,
            Action.LEARN: starting.learn,
            Action.CANCEL: _cancel,
        }

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            self._desk.serve(interaction, self._route)

    async def _route(self, reply: Reply) -> None:
        try:
            click = custom_id.read(cast("dict[str, str]", reply.interaction.data)["custom_id"])
        except ValueError:
            raise RefusalError(Refusal.UNKNOWN_BUTTON) from None
        if click.table_id is not None:
            await self._visits.arrive(reply, click.table_id, click.stamp)
        if click.tournament_id is not None:
            await self._organising.arrive(reply, click.tournament_id, click.stamp)
        await self._handlers[click.action](reply, *click.arguments)


async def _cancel(reply: Reply) -> None:
    await reply.update(notice(reply.words(notes.CANCELLED)))
