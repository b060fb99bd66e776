"""Leaving a table, pausing, and ending a game early."""

from collections.abc import Callable
from functools import partial

from cogs.delivery.messages.reply import Reply
from cogs.features.ending.screens import ending, pausing
from cogs.handling import acts, at_table
from cogs.handling.routes import on
from cogs.handling.services import Services
from cogs.ui import actions
from cogs.ui.kinds import screens_of
from cogs.ui.markup import channel_mention
from cogs.ui.names import known_as
from cogs.words import phrase
from engine.tables import Refusal, Table, attendance, pauses, table_view, votes
from engine.tables.errors import RefusalError
from engine.tables.seat import Welcome
from engine.tables.table import Moderator


async def leave(reply: Reply, services: Services) -> None:
    table = await at_table.own_table(reply, services)
    if not table.kind.is_public:
        await reply.say(screens_of(table_view(table)).why_it_waits)
        return
    _require_not_gone(table, reply)
    table = await services.tables.change(table.id, partial(attendance.leave, user_id=reply.user_id))
    await reply.send(ending.left(reply.words, table_view(table)))


@on(pausing.PAUSE)
async def pause(reply: Reply, services: Services, table: Table) -> None:
    await at_table.change(reply, services, table.id, partial(pauses.ask, user_id=reply.user_id))


@on(pausing.AGREE_TO_PAUSE)
async def agree_to_pause(reply: Reply, services: Services, table: Table) -> None:
    await at_table.change(reply, services, table.id, partial(pauses.agree, user_id=reply.user_id))


@on(pausing.UNPAUSE)
async def unpause(reply: Reply, services: Services, table: Table) -> None:
    await at_table.change(reply, services, table.id, partial(pauses.play_on, user_id=reply.user_id))


async def end(reply: Reply, services: Services) -> None:
    own = await services.seating.find(reply.user_id, reply.channel_id)
    here = await services.seating.tables_in_and_under(reply.place)
    if not here:
        private = await services.seating.find(reply.user_id, reply.channel_id, or_private=True)
        if private is None:
            raise RefusalError(Refusal.NO_GAME)
        await reply.say(screens_of(table_view(private)).why_it_waits)
    elif reply.is_from_moderator and len(here) > 1:
        await reply.send(ending.which_table(reply.words, list(map(table_view, here))))
    elif reply.is_from_moderator:
        await _moderate(reply, services, here[0].id)
    elif own is None and all(table.kind.is_organised for table in here):
        raise RefusalError(Refusal.TOURNAMENT_NEEDS_MODERATOR)
    elif own is None:
        raise RefusalError(Refusal.NOT_MODERATOR)
    else:
        if own.people > 1 or own.kind.is_organised:
            _require_not_gone(own, reply)
        await ask_to_end(reply, services, await at_table.find(reply, services, own.id), None)


@on(ending.ASK_TO_END)
async def ask_to_end(reply: Reply, services: Services, table: Table, deal: int | None) -> None:
    async def ask(table: Table) -> None:
        _require_deal(table, deal)
        await at_table.check_in(reply, services, table)
        await services.tables.change(
            table.id, partial(attendance.vote_to_end, user_id=reply.user_id)
        )

    await at_table.run(reply, services, table.id, ask)


@on(ending.AGREE)
async def agree(reply: Reply, services: Services, table: Table, vote: int | None) -> None:
    await _answer_vote(reply, services, table, vote, votes.cast)


@on(ending.PLAY_ON)
async def play_on(reply: Reply, services: Services, table: Table, vote: int) -> None:
    await _answer_vote(reply, services, table, vote, votes.decline)


@on(ending.WITHDRAW)
async def withdraw(reply: Reply, services: Services, table: Table, vote: int) -> None:
    await _answer_vote(reply, services, table, vote, votes.withdraw)


@on(ending.END)
async def end_chosen(reply: Reply, services: Services, digest: int | None) -> None:
    """End the table that a moderator chose from a list, if the list still holds."""
    here = await services.seating.tables_in_and_under(reply.place)
    if digest not in (None, ending.digest([table_view(table) for table in here])):
        raise RefusalError(Refusal.OLD_LIST)
    await _moderate(reply, services, actions.number(reply.values[0]))


@on(ending.CLOSE)
async def end_as_moderator(reply: Reply, services: Services, table: Table, deal: int) -> None:
    def close(table: Table, _: float) -> Table:
        _require_deal(table, deal)
        user = reply.interaction.user
        name = known_as(reply.words, user.display_name, user.name)
        return attendance.end_as_moderator(table, Moderator(user.id, name))

    channels = (table.channel_id, table.home_channel_id)
    if not reply.is_from_moderator or reply.channel_id not in channels:
        raise RefusalError(Refusal.NOT_MODERATOR)
    table = await services.tables.change(table.id, close)
    line = phrase("🛑 {by} ended a game in {channel}.")
    await acts.record(reply, services, line, channel=channel_mention(table.channel_id))
    await reply.show(ending.ended(reply.words, table_view(table)))


async def _answer_vote(
    reply: Reply,
    services: Services,
    table: Table,
    vote: int | None,
    answer: Callable[[Table, int], Table],
) -> None:
    def change(table: Table, now: float) -> Table:
        seat = votes.require_open(table, reply.user_id, vote)
        return answer(attendance.check_in(table, now, reply.user_id), seat)

    await at_table.change(reply, services, table.id, change)


async def _moderate(reply: Reply, services: Services, table_id: int) -> None:
    """Ask a moderator first, unless it is only their own game alone."""
    table = await at_table.find(reply, services, table_id)
    may_vote = table.holds(reply.user_id) and not table.kind.is_organised
    if table.people == 1 and table.person(reply.user_id) and not table.kind.is_organised:
        await ask_to_end(reply, services, table, None)
    else:
        question = ending.ask_moderator(reply.words, table_view(table), may_vote=may_vote)
        await (reply.update(question) if reply.clicked_id else reply.send(question))


def _require_not_gone(table: Table, reply: Reply) -> None:
    if not table.holds(reply.user_id):
        is_barred = table.welcome_of(reply.user_id) is Welcome.BARRED
        raise RefusalError(Refusal.BARRED if is_barred else Refusal.ALREADY_LEFT)


def _require_deal(table: Table, deal: int | None) -> None:
    table.require_open()
    if deal not in (None, ending.deal_number(table_view(table))):
        raise RefusalError(Refusal.OLD_END)
