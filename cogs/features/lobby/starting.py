"""Opening a table: `/hearts start` and Rematch."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cogs.delivery.messages.reply import Reply, Source
from cogs.features.lobby import inviting, screens
from cogs.handling import at_table, barring, places
from cogs.handling.routes import on
from cogs.handling.services import Services
from cogs.ui import refusals
from cogs.ui.buttons import NEW_GAME
from engine.computer import Level
from engine.store import people, servers
from engine.tables import (
    Maker,
    NoSuchTableError,
    Refusal,
    Setup,
    Speed,
    StorageError,
    Table,
    Tables,
    Venue,
    attendance,
    guests,
    table_view,
)
from engine.tables.errors import RefusalError
from engine.tables.running.seating import AlreadySeatedError
from engine.tables.seat import Guest, Welcome


async def start(reply: Reply, services: Services, choices: dict[str, object]) -> None:
    if "deals" in choices and "target" in choices:
        del choices["target"]  # a number of deals ends the game whatever the totals
    invited = inviting.chosen_guests(reply, services)
    await _start(reply, services, choices, invited, offers_lobbies=not (choices or invited))


@on(NEW_GAME)
async def new_game(reply: Reply, services: Services) -> None:
    await _start(reply, services, {}, (), offers_lobbies=True)


@on(screens.NEW_TABLE)
async def new_table(reply: Reply, services: Services) -> None:
    await _start(reply, services, {}, (), offers_lobbies=False)


async def join_or_open(
    reply: Reply,
    services: Services,
    setup: Setup,
    invited: Sequence[Guest] = (),
    *,
    is_exact: bool = False,
) -> bool:
    """Offer the lobbies here that have room or else open one, and say if one was opened."""
    async with services.openings[reply.channel_id]:  # or two who ask together would sit apart
        table, here = None, await lobbies_for(reply, services)
        waiting = [it for it in here if it.setup == setup or not is_exact]
        if not waiting:
            table = await _seat_host(
                reply, services, setup, partial(guests.hold_seats, guests=invited)
            )
    if waiting:
        await reply.send(screens.offer(reply.words, list(map(table_view, waiting))))
    elif table:
        await _present(reply, services, table)
    return table is not None


async def lobbies_for(reply: Reply, services: Services) -> list[Table]:
    own = await services.seating.find(reply.user_id, reply.channel_id)
    if own and own.holds(reply.user_id):
        return []
    here = await services.seating.lobbies(reply.place.id, lambda it: it == reply.channel_id)
    welcomes = ((table, table.welcome_of(reply.user_id)) for table in here)
    return [
        table
        for table, welcome in welcomes
        if welcome is Welcome.INVITED or (table.has_room and welcome is not Welcome.BARRED)
    ]


async def _start(
    reply: Reply,
    services: Services,
    choices: dict[str, object],
    invited: Sequence[Guest],
    *,
    offers_lobbies: bool,
) -> None:
    defaults, has_level = services.database.look_up(servers.stored_defaults, reply.place.id)
    is_level_open = not (has_level or invited or "computers" in choices)
    if is_level_open and not await services.database.read(people.has_finished_alone, reply.user_id):
        choices |= {"computers": Level.BEGINNER, "is_eased": True}
    if defaults.speed is Speed.SLOW and reply.place.venue is not Venue.SERVER:
        defaults = defaults.changed(speed=Speed.NORMAL)  # the bot has left since it was set
    open_one = join_or_open if offers_lobbies else _open
    if await open_one(reply, services, defaults.changed(**choices), invited) and (
        solo := await services.seating.unfinished_solo(reply.user_id, reply.place.id)
    ):
        await reply.send(
            screens.resume_or_drop(reply.words, table_view(solo), _progress(solo), None)
        )


@on(screens.DROP)
async def drop(
    reply: Reply, services: Services, table: Table, instead: Setup | None, progress: int | None
) -> None:
    def drop_if_alone(table: Table, now: float) -> Table:
        table.require_open()
        if table.people > 1:
            raise RefusalError(Refusal.NOT_ALONE)
        if _has_moved_on(table, reply, progress):
            raise RefusalError(Refusal.OLD_DROP)
        return attendance.vote_to_end(table, now, reply.user_id)

    if instead:  # a refusal must come before the game is lost
        _require_fitting_place(reply, services, instead)
        services.seating.capacity.require_room()
    await services.tables.change(table.id, drop_if_alone)
    await reply.conclude("The unfinished game is dropped.")
    if instead:
        await _open(reply, services, instead)


@on(screens.START_ALIKE)
async def start_alike(reply: Reply, services: Services, watched: Table) -> None:
    await _open(reply, services, watched.setup.changed(private=False, players=None))


@on(screens.REMATCH)
async def rematch(reply: Reply, services: Services, finished: Table) -> None:
    """Open a lobby for the same people and rules, or join the one that is already open."""
    if reply.source is Source.DM:
        raise RefusalError(Refusal.REMATCH_IN_DM, channel_id=finished.channel_id)
    guests.require_player_of(finished, reply.user_id)
    opened, as_rematch = None, partial(guests.as_rematch, earlier=finished)
    async with services.openings[finished.channel_id]:
        latest = await _latest_rematch(services.tables, finished.id)
        if latest.stage.is_open:
            await services.seating.join(latest.id, at_table.person(reply, services))
        elif opened := await _seat_host(reply, services, finished.setup, as_rematch):
            with suppress(StorageError):  # the lobby stands all the same
                await services.tables.change(
                    latest.id, lambda it, _: replace(it, rematch_id=opened.id)
                )
    if opened:
        await _present(reply, services, opened)
    elif latest.stage.is_open:
        await at_table.open_panel(reply, services, latest.id)


async def _latest_rematch(tables: Tables, table_id: int) -> Table:
    table = await tables.get(table_id)
    with suppress(NoSuchTableError):
        while table.rematch_id and not table.stage.is_open:
            table = await tables.get(table.rematch_id)
    return table


async def _open(
    reply: Reply, services: Services, setup: Setup, invited: Sequence[Guest] = ()
) -> bool:
    if table := await _seat_host(
        reply, services, setup, partial(guests.hold_seats, guests=invited)
    ):
        await _present(reply, services, table)
    return table is not None


def _require_fitting_place(reply: Reply, services: Services, setup: Setup) -> None:
    places.require_board(reply, services.channels)
    places.require_speed(reply, setup, reply.place.venue)


async def _seat_host(
    reply: Reply, services: Services, setup: Setup, prepare: Callable[[Table], Table]
) -> Table | None:
    """Open a lobby, or answer with the seat that stands in its way and return None."""
    _require_fitting_place(reply, services, setup)
    say, host = reply.words, at_table.person(reply, services)

    def prepared(table: Table) -> Table:
        table = prepare(replace(table, locale=say.code))
        allowed = (it for it in table.guests if not barring.barred_until(reply, services, it.id))
        return replace(table, guests=tuple(allowed))

    try:
        return await services.seating.open(reply.place, host, setup, prepared)
    except AlreadySeatedError as refusal:
        seated = await services.tables.get(refusal.table_id)
        if seated.people == 1:
            await reply.send(
                screens.resume_or_drop(say, table_view(seated), _progress(seated), setup)
            )
        else:
            await at_table.look(reply, services, seated.id, refusals.warning(say, refusal))
        return None


async def _present(reply: Reply, services: Services, table: Table) -> None:
    await services.boards.open(reply, await services.tables.get(table.id))
    await at_table.bring_panel(reply, services, table.id)
    await inviting.ping(reply, services, table.id, table.expected)


def _progress(table: Table) -> int:
    """Count the deal and a person's moves. The computers may move while a question is open."""
    return (table.game is not None) + sum(move.maker is Maker.PERSON for move in table.moves)


def _has_moved_on(table: Table, reply: Reply, progress: int | None) -> bool:
    if progress is not None:
        return progress != _progress(table)
    question = reply.interaction.message  # from version 1.0, so its age is all there is to go by
    return question is None or question.created_at.timestamp() < table.last_click
