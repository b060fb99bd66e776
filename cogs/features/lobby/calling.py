"""Calling those who asked to hear of games, and asking to."""

from functools import partial

from cogs.delivery.messages.reply import Reply
from cogs.features.lobby import screens
from cogs.handling import places
from cogs.handling.routes import on
from cogs.handling.services import Services
from engine.store.club import calls
from engine.store.posts import Invitation
from engine.tables import Refusal, Table, attendance, table_view
from engine.tables.errors import RefusalError


@on(screens.CALL)
async def call(reply: Reply, services: Services, table: Table) -> None:
    places.require_bot(reply, Refusal.CALLS_NEED_BOT)
    table.require_open()
    table.require_seat(reply.user_id)
    if not table_view(table).has_room:
        raise RefusalError(Refusal.NO_ROOM_TO_CALL)
    if any(it.is_call for it in services.posts.of(table).invitations):
        raise RefusalError(Refusal.ALREADY_CALLED)
    table = await services.tables.change(
        table.id, partial(attendance.check_in, user_id=reply.user_id)
    )
    spared = {it.person.id for it in table.seats if it.person} | {it.id for it in table.guests}
    called = await services.database.write(
        calls.claim, table.place.id, reply.user_id, spared, services.tables.clock()
    )
    message = screens.call(services.languages.of_place(table), table_view(table), called)
    posted = Invitation(await reply.send(message, private=False), (), is_call=True)
    await services.posts.update(table, invitations=(*services.posts.of(table).invitations, posted))


@on(screens.HEAR_OF_GAMES)
async def hear_of_games(reply: Reply, services: Services, is_on: bool) -> None:
    places.require_bot(reply, Refusal.CALLS_NEED_BOT)
    await services.database.write(calls.set_listening, reply.place.id, reply.user_id, is_on=is_on)
    await reply.send(screens.hearing_of_games(reply.words, is_on=is_on))
