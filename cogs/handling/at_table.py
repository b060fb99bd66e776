"""One person's click or command at one table: make the change, then show them where they stand."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from cogs.delivery.messages.reply import Reply, Source
from cogs.handling.services import Services
from cogs.ui import actions, refusals
from engine.store import people
from engine.tables import (
    Change,
    NoSuchTableError,
    Person,
    Presence,
    Refusal,
    Stage,
    StorageError,
    Table,
    Venue,
    attendance,
)
from engine.tables.errors import NoSuchChallengeError, RefusalError

Act = Callable[[Table], Awaitable[str | None]]  # changes the table; may return a note for the panel


async def arrive(reply: Reply, services: Services, table_id: int, stamp: str | None) -> Table:
    """Check a table's button, and note what any tap shows: its maker's name and presence."""
    table = await find(reply, services, table_id)
    if stamp not in (None, actions.stamp(table.opened_at)):
        raise NoSuchTableError
    number = table.seat_of(reply.user_id)
    is_away = number is not None and table.seats[number].presence is Presence.AWAY
    with suppress(StorageError):  # what the button does will say so, on a panel
        await (check_in if is_away else _note_name)(reply, services, table)
    return await services.tables.get(table_id)


async def find(reply: Reply, services: Services, table_id: int) -> Table:
    """Return a table, unless the button has strayed from another database."""
    table, place = await services.tables.get(table_id), reply.place
    reply.is_at_its_table = place.channel_id == table.channel_id
    is_other_place = place.venue is not Venue.BOT_DM and place.id != table.place.id
    if is_other_place or (reply.source is Source.PUBLIC and not reply.is_at_its_table):
        raise NoSuchTableError
    if table.kind.is_public:
        await services.tokens.expect(reply, table)
    elif table.challenge_deal and table.place.needs_tokens:
        with suppress(NoSuchChallengeError):
            if (challenge := await services.challenges.get(table.challenge_deal.id)).is_public:
                await services.tokens.expect(reply, challenge)
    return table


async def own_table(reply: Reply, services: Services) -> Table:
    """Return the table at which someone who typed a command has a seat."""
    if table := await services.seating.find(reply.user_id, reply.channel_id, or_private=True):
        return await find(reply, services, table.id)
    has_room = any(table.has_room for table in await services.seating.tables_in(reply.place))
    raise RefusalError(Refusal.NO_SEAT_BUT_ROOM if has_room else Refusal.NO_SEAT)


async def run(reply: Reply, services: Services, table_id: int, act: Act) -> bool:
    """Act, answer with a panel, and say whether it worked. A refusal is a note on the panel."""
    table = await services.tables.get(table_id)
    with services.panels.holding(table, reply.user_id):
        try:
            note = await act(table)
        except RefusalError as refusal:
            await _refuse(reply, services, table_id, refusal)
            return False
        await _play_instant_moves(services, table_id)
        await _show(reply, services, table_id, note)
        return True


async def change(reply: Reply, services: Services, table_id: int, step: Change) -> bool:
    return await run(reply, services, table_id, applying(services, step))


async def run_in_lobby(
    reply: Reply, services: Services, table_id: int, act: Act, *, shows_panel: bool = False
) -> None:
    """Answer a click on a lobby by updating it. From anywhere else, this is `run`."""
    boards = services.boards
    is_board = await boards.recognise(reply, await services.tables.get(table_id))
    if (table := await services.tables.get(table_id)).game or not is_board:
        await run(reply, services, table_id, act)
        return
    with services.panels.holding(table, reply.user_id), boards.holding(table):
        try:
            await act(table)
        except RefusalError as refusal:
            await _refuse(reply, services, table_id, refusal)
            return
        await boards.update(reply, table_id)
    if shows_panel:
        await _play_instant_moves(services, table_id)
        await bring_panel(reply, services, table_id)


def applying(services: Services, step: Change) -> Act:
    async def apply(table: Table) -> None:
        await services.tables.change(table.id, step)

    return apply


async def look(reply: Reply, services: Services, table_id: int, note: str | None = None) -> None:
    """Show someone their panel, taking their seat back from the computer if it has it."""

    async def act(table: Table) -> str | None:
        await check_in(reply, services, table)
        return note

    await find(reply, services, table_id)
    await run(reply, services, table_id, act)


async def bring_panel(reply: Reply, services: Services, table_id: int) -> None:
    """Follow an answer with a new panel, unless one is in sight."""
    await services.boards.wait_for_post(table_id)
    table = await services.tables.get(table_id)
    if table.stage.is_open and not services.panels.is_in_sight(table, reply.user_id):
        await open_panel(reply, services, table_id)


async def open_panel(reply: Reply, services: Services, table_id: int) -> None:
    """Send a new panel, whatever was clicked. A newcomer's first lobby offers the lesson."""
    table, note = await services.tables.get(table_id), None
    if table.stage is Stage.LOBBY and services.database.look_up(people.is_newcomer, reply.user_id):
        note = reply.words("🎓 New to Hearts? Tap **Learn** for one short guided deal.")
    with services.panels.holding(table, reply.user_id):
        await services.panels.open(reply, table_id, note)


async def check_in(reply: Reply, services: Services, table: Table) -> None:
    """Count a click as its maker being at the table."""
    table.require_seat(reply.user_id)
    if table.stage.is_open and not table.holds(reply.user_id):
        await services.seating.join(table.id, person(reply, services, table))
    else:
        await services.tables.change(table.id, partial(attendance.check_in, user_id=reply.user_id))
        await _note_name(reply, services, table)


def person(reply: Reply, services: Services, table: Table | None = None) -> Person:
    """Describe whoever clicked. A DM has no nickname, so there they keep their table's."""
    user = reply.interaction.user
    seated = table.person(user.id) if table and reply.source is Source.DM else None
    name = seated.name if seated else user.display_name
    return Person(user.id, name, user.name, services.preferences(user.id))


async def _play_instant_moves(services: Services, table_id: int) -> None:
    """Let instant computers move first, so that the answer is the player's next turn."""
    with suppress(StorageError):  # the player's own move stands, and the timers try again
        await services.chores.play_instant_moves(table_id)


async def _note_name(reply: Reply, services: Services, table: Table) -> None:
    user, seated = reply.interaction.user, table.person(reply.user_id)
    if seated is None or reply.source is Source.DM or not table.stage.is_open:
        return
    if (seated.name, seated.username) != (user.display_name, user.name):
        rename = partial(attendance.rename, name=user.display_name, username=user.name)
        await services.tables.change(table.id, partial(rename, user_id=user.id))


async def _refuse(reply: Reply, services: Services, table_id: int, refusal: RefusalError) -> None:
    if (await services.tables.get(table_id)).seat_of(reply.user_id) is None:
        raise refusal
    await _show(reply, services, table_id, refusals.warning(reply.words, refusal))


async def _show(reply: Reply, services: Services, table_id: int, note: str | None) -> None:
    match reply.source:
        case Source.PRIVATE:
            await services.panels.adopt(reply, table_id, note)
        case Source.DM:
            table = await services.tables.get(table_id)
            await reply.update(services.clicked_dm(reply, services, table, note))
        case _:
            await services.panels.open(reply, table_id, note)
