"""Opening a table: `/hearts start`, Rematch and the lesson."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cogs.delivery.messages.channels import Channels
from cogs.delivery.messages.public import Boards
from cogs.delivery.messages.reply import Reply, Source
from cogs.features.lobby.inviting import Inviting, chosen_guests
from cogs.handling import places
from cogs.handling.at_table import Visits
from cogs.ui import notes, prompts, refusals
from cogs.ui.message import notice
from engine.computer import Level
from engine.locks import Locks
from engine.store import Database, people, servers
from engine.tables import (
    AlreadySeatedError,
    Maker,
    NoSuchTableError,
    RefusalError,
    Seating,
    Setup,
    Speed,
    Table,
    Tables,
    attendance,
    guests,
    table_view,
)
from engine.tables.errors import Refusal
from engine.tables.place import Venue
from engine.tables.seat import Guest


class Starting:
    def __init__(
        self,
        visits: Visits,
        tables: Tables,
        seating: Seating,
        database: Database,
        channels: Channels,
        boards: Boards,
        inviting: Inviting,
    ) -> None:
        self._inviting = inviting
        self._visits = visits
        self._tables = tables
        self._seating = seating
        self._channels = channels
        self._boards = boards
        self._database = database
        self._rematches = Locks()

    async def start(self, reply: Reply, choices: dict[str, object]) -> None:
        if "deals" in choices and "target" in choices:
            del choices["target"]  # a number of deals ends the game whatever the totals
        invited = chosen_guests(reply)
        if "computers" not in choices and not invited and await self._is_first_game(reply):
            choices |= {"computers": Level.BEGINNER, "is_eased": True}
        defaults = self._database.look_up(servers.defaults, reply.place.id)
        if defaults.speed is Speed.SLOW and reply.place.venue is not Venue.SERVER:
            defaults = defaults.changed(speed=Speed.NORMAL)  # the bot has left since it was set
        if await self._open(reply, defaults.changed(**choices), invited) and (
            solo := await self._seating.unfinished_solo(reply.user_id, reply.place.id)
        ):
            await reply.send(
                prompts.resume_or_drop(reply.words, table_view(solo), _progress(solo), instead=None)
            )

    async def drop(
        self, reply: Reply, table_id: int, instead: Setup | None, progress: int | None = None
    ) -> None:
        def drop_if_alone(table: Table, now: float) -> Table:
            table.require_open()
            if table.people > 1:
                raise RefusalError(Refusal.NOT_ALONE)
            if _has_moved_on(table, reply, progress):
                raise RefusalError(Refusal.OLD_DROP)
            return attendance.vote_to_end(table, now, reply.user_id)

        await self._visits.table(reply, table_id)
        if instead:
            places.require_board(reply, self._channels)
        await self._tables.change(table_id, drop_if_alone)
        await reply.update(notice(reply.words(notes.DROPPED)))
        if instead:
            await self._open(reply, instead)

    async def start_alike(self, reply: Reply, table_id: int) -> None:
        """Open a lobby with the rules of a table that someone is watching."""
        setup = (await self._visits.table(reply, table_id)).setup
        await self._open(reply, setup.changed(private=False, players=None))

    async def rematch(self, reply: Reply, table_id: int) -> None:
        """Open a lobby for the same people and rules, or join the one that is already open."""
        finished = await self._visits.table(reply, table_id)
        if reply.source is Source.DM:
            raise RefusalError(Refusal.REMATCH_IN_DM, channel_id=finished.channel_id)
        guests.require_player_of(finished, reply.user_id)
        async with self._rematches[finished.channel_id]:
            latest = await self._latest_rematch(await self._tables.get(table_id))
            if latest.stage.is_open:
                await self._seating.join(latest.id, await self._visits.person(reply))
                opened = None
            elif opened := await self._seat_host(
                reply, finished.setup, partial(guests.as_rematch, earlier=finished)
            ):
                await self._tables.remember(latest.id, lambda it: replace(it, rematch_id=opened.id))
        if opened:
            await self._present(reply, opened)
        elif latest.stage.is_open:
            await self._visits.open_panel(reply, latest.id)

    async def learn(self, reply: Reply) -> None:
        table = await self._seating.open_lesson(reply.place, await self._visits.person(reply))
        await self._visits.open_panel(reply, table.id)

    async def _is_first_game(self, reply: Reply) -> bool:
        """Say whether this may be someone's first game alone, where no level has been chosen."""
        if (self._database.look_up(servers.stored_defaults, reply.place.id)).has_level:
            return False
        return not await self._database.read(people.has_finished_alone, reply.user_id)

    async def _latest_rematch(self, table: Table) -> Table:
        with suppress(NoSuchTableError):
            while table.rematch_id and not table.stage.is_open:
                table = await self._tables.get(table.rematch_id)
        return table

    async def _open(self, reply: Reply, setup: Setup, invited: Sequence[Guest] = ()) -> bool:
        table = await self._seat_host(reply, setup, partial(guests.hold_seats, guests=invited))
        if table:
            await self._present(reply, table)
        return table is not None

    async def _seat_host(
        self, reply: Reply, setup: Setup, prepare: Callable[[Table], Table]
    ) -> Table | None:
        """Open a lobby, or answer with the seat that stands in its way and return None."""
        places.require_board(reply, self._channels)
        places.require_speed(reply, setup, reply.place.venue)
        host = await self._visits.person(reply)

        def prepared(table: Table) -> Table:
            return prepare(replace(table, locale=reply.words.code))

        try:
            return await self._seating.open(reply.place, host, setup, prepared)
        except AlreadySeatedError as refusal:
            seated = await self._tables.get(refusal.table_id)
            if seated.people == 1:
                await reply.send(
                    prompts.resume_or_drop(
                        reply.words, table_view(seated), _progress(seated), instead=setup
                    )
                )
            else:
                await self._visits.look(reply, seated.id, refusals.warning(reply.words, refusal))
            return None

    async def _present(self, reply: Reply, table: Table) -> None:
        await self._boards.open(reply, await self._tables.get(table.id))
        await self._visits.bring_panel(reply, table.id)
        await self._inviting.ping(reply, table.id, table.expected)


def _progress(table: Table) -> int:
    """Count the deal and a person's moves. The computers may move while a question is open."""
    return (table.game is not None) + sum(move.maker is Maker.PERSON for move in table.moves)


def _has_moved_on(table: Table, reply: Reply, progress: int | None) -> bool:
    if progress is not None:
        return progress != _progress(table)
    question = reply.interaction.message  # from version 1.0, so its age is all there is to go by
    return question is None or question.created_at.timestamp() < table.last_click
