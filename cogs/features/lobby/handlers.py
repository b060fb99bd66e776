"""Sitting down, arranging a lobby, leaving it, and the deal."""

from functools import partial

from cogs.delivery.messages.reply import Reply, Source
from cogs.features.lobby import open_options, screens
from cogs.handling import at_table, places
from cogs.handling.routes import on
from cogs.handling.services import Services
from cogs.ui import actions
from cogs.ui.setup import selects
from engine.tables import Refusal, Stage, Table, attendance, guests, lobby, table_view
from engine.tables.errors import RefusalError
from engine.tables.seat import Welcome

_PRIVACY = {"private": True, "public": False}


@on(screens.JOIN)
async def join(reply: Reply, services: Services, table: Table) -> None:
    if table.holds(reply.user_id):
        await at_table.look(reply, services, table.id)  # they are looking for their panel
    else:
        take_seat = partial(_take_seat, reply, services)
        await at_table.run_in_lobby(reply, services, table.id, take_seat, shows_panel=True)


@on(screens.ACCEPT)
async def accept(reply: Reply, services: Services, table: Table) -> None:
    """Join from an invitation, which is public, or from a spectator's own screen."""
    is_known = table.guest(reply.user_id) or table.seat_of(reply.user_id) is not None
    if reply.source is Source.PUBLIC and table.stage.is_open and not is_known:
        raise RefusalError(Refusal.NOT_INVITED)
    await at_table.run(reply, services, table.id, partial(_take_seat, reply, services))


@on(screens.ANSWER_CALL)
async def answer_call(reply: Reply, services: Services, table: Table) -> None:
    await at_table.run(reply, services, table.id, partial(_take_seat, reply, services))


@on(screens.LEAVE)
async def leave(reply: Reply, services: Services, table: Table) -> None:
    def leave_lobby(table: Table, now: float) -> Table:
        if table.stage is Stage.PLAYING:
            table.require_seat(reply.user_id)
            raise RefusalError(Refusal.OLD_LEAVE)
        return attendance.leave(table, now, reply.user_id)

    if table.stage.is_open and any(guest.id == reply.user_id for guest in table.expected):
        await services.tables.change(
            table.id, lambda it, _: guests.mark(it, reply.user_id, Welcome.ADMITTED)
        )
        await reply.say("You have turned the invitation down, and your seat is free for others.")
    else:
        await at_table.run_in_lobby(
            reply, services, table.id, at_table.applying(services, leave_lobby)
        )


@on(screens.SET)
async def configure(reply: Reply, services: Services, table: Table, name: str) -> None:
    choose = at_table.applying(services, partial(_choose, reply=reply, name=name))
    await at_table.run_in_lobby(reply, services, table.id, choose)


@on(screens.OPTIONS)
async def options(reply: Reply, services: Services, table: Table) -> None:
    table.require_open()
    table.require_seat(reply.user_id)
    if table.game:
        raise RefusalError(Refusal.ALREADY_DEALT)
    message_id = await reply.send(screens.more_options(reply.words, table_view(table)))
    await open_options.note(reply, services, table.id, message_id)


@on(screens.SET_OPTION)
async def set_option(reply: Reply, services: Services, table: Table, name: str) -> None:
    table = await services.tables.change(table.id, partial(_choose, reply=reply, name=name))
    await reply.update(screens.more_options(reply.words, table_view(table)))
    if reply.clicked_id:
        await open_options.note(reply, services, table.id, reply.clicked_id)


@on(screens.SIDE)
async def choose_side(reply: Reply, services: Services, table: Table, side: int) -> None:
    """Choose a side, joining first if need be."""
    is_new = not table.holds(reply.user_id)

    async def choose(table: Table) -> None:
        if is_new and table.game is None:
            await _take_seat(reply, services, table)
        await services.tables.change(
            table.id, partial(lobby.choose_side, user_id=reply.user_id, side=side)
        )

    await at_table.run_in_lobby(reply, services, table.id, choose, shows_panel=is_new)


@on(screens.DEAL)
async def deal(reply: Reply, services: Services, table: Table) -> None:
    step = partial(lobby.deal, user_id=reply.user_id, seed=services.seat_seed())
    await at_table.run_in_lobby(
        reply, services, table.id, at_table.applying(services, step), shows_panel=True
    )


async def _take_seat(reply: Reply, services: Services, table: Table) -> str | None:
    joined = await services.seating.join(table.id, at_table.person(reply, services))
    if table.game and table.people < joined.people:
        return reply.words("You have taken over from a computer. This game is unrated for you.")
    return None


def _choose(table: Table, now: float, reply: Reply, name: str) -> Table:
    if name == "remove":
        return lobby.remove(table, now, reply.user_id, actions.number(reply.values[0]))
    if name in _PRIVACY:
        return lobby.configure(table, now, reply.user_id, {"private": _PRIVACY[name]})
    choices = selects.read_choice(name, reply.values, table.setup)
    configured = lobby.configure(table, now, reply.user_id, choices)
    places.require_speed(reply, configured.setup, table.place.venue)
    return configured
