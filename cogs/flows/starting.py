"""Opening a table: `/hearts start`, the lobby, and Rematch."""

from dataclasses import replace
from functools import partial

from cogs.delivery import Reply, Source
from cogs.delivery.boards import Boards
from cogs.delivery.channels import Channels
from cogs.flows.visit import Visits
from cogs.screens import notes, prompts, refusals, selects
from cogs.screens.message import notice
from cogs.screens.refusals import Refused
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
    Stage,
    Table,
    Tables,
    attendance,
    lobby,
    table_view,
)


class Starting:
    def __init__(
        self,
        visits: Visits,
        tables: Tables,
        seating: Seating,
        database: Database,
        channels: Channels,
        boards: Boards,
    ) -> None:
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
        if "joker_points" in choices:
            choices.setdefault("jokers", True)
        if "computers" not in choices and await self._is_first_game(reply):
            choices |= {"computers": Level.BEGINNER, "is_eased": True}
        defaults = await self._database.read(servers.defaults, reply.place.id)
        if await self._open(reply, defaults.changed(**choices)) and (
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
                raise RefusalError(Refused.NOT_ALONE)
            if _has_moved_on(table, reply, progress):
                raise RefusalError(Refused.OLD_DROP)
            return attendance.vote_to_end(table, now, reply.user_id)

        await self._visits.table(reply, table_id)
        if instead:
            self._require_access(reply)
        await self._tables.change(table_id, drop_if_alone)
        await reply.update(notice(reply.words(notes.DROPPED)))
        if instead:
            await self._open(reply, instead)

    async def join(self, reply: Reply, table_id: int) -> None:
        async def take_seat(table: Table) -> str | None:
            joined = await self._seating.join(table_id, await self._visits.person(reply))
            if table.game and table.people < joined.people:
                return reply.words(notes.TOOK_OVER)
            return None

        if (await self._visits.table(reply, table_id)).holds(reply.user_id):
            await self._visits.look(reply, table_id)  # they are looking for their panel
        else:
            await self._visits.run_in_lobby(reply, table_id, take_seat, shows_panel=True)

    async def configure(self, reply: Reply, table_id: int, name: str) -> None:
        def choose(table: Table, now: float) -> Table:
            choices = selects.read_choice(name, reply.values, table.setup)
            return lobby.configure(table, now, reply.user_id, choices)

        await self._visits.run_in_lobby(
            reply, table_id, self._visits.applying(choose), shows_panel=False
        )

    async def deal(self, reply: Reply, table_id: int) -> None:
        deal = self._visits.applying(partial(lobby.deal, user_id=reply.user_id))
        await self._visits.run_in_lobby(reply, table_id, deal, shows_panel=True)

    async def rematch(self, reply: Reply, table_id: int) -> None:
        """Open a lobby with the same rules, or join the one that an earlier click opened."""
        finished = await self._visits.table(reply, table_id)
        if reply.source is Source.DM:
            raise RefusalError(Refused.REMATCH_IN_DM, channel_id=finished.channel_id)
        async with self._rematches[table_id]:
            waiting = await self._open_rematch(table_id)
            opened = None if waiting else await self._seat_host(reply, finished.setup)
            if opened:
                await self._tables.remember(table_id, lambda it: replace(it, rematch_id=opened.id))
        if opened:
            await self._present(reply, opened.id)
        elif waiting:
            await self._seating.join(waiting.id, await self._visits.person(reply))
            await self._visits.open_panel(reply, waiting.id)

    async def learn(self, reply: Reply) -> None:
        table = await self._seating.open_lesson(reply.place, await self._visits.person(reply))
        await self._visits.open_panel(reply, table.id)

    async def _is_first_game(self, reply: Reply) -> bool:
        """Say whether this may be someone's first game alone, where no level has been chosen."""
        read = self._database.read
        has_played = await read(people.has_finished_alone, reply.user_id)
        return not (has_played or await read(servers.has_chosen_level, reply.place.id))

    async def _open_rematch(self, table_id: int) -> Table | None:
        rematch_id = (await self._tables.get(table_id)).rematch_id
        try:
            table = await self._tables.get(rematch_id) if rematch_id else None
        except NoSuchTableError:
            return None
        return table if table and table.stage is Stage.LOBBY else None

    async def _open(self, reply: Reply, setup: Setup) -> bool:
        table = await self._seat_host(reply, setup)
        if table:
            await self._present(reply, table.id)
        return table is not None

    async def _seat_host(self, reply: Reply, setup: Setup) -> Table | None:
        """Open a lobby, or answer with the seat that stands in its way and return None."""
        self._require_access(reply)
        host, place = await self._visits.person(reply), reply.place
        try:
            return await self._seating.open(place.id, place.channel_id, host, setup, place.venue)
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

    def _require_access(self, reply: Reply) -> None:
        if self._channels.lacks_permissions(reply.channel_id):
            raise RefusalError(self._channels.obstacle(reply.channel_id))

    async def _present(self, reply: Reply, table_id: int) -> None:
        await self._boards.open(reply, await self._tables.get(table_id))
        await self._visits.bring_panel(reply, table_id)


def _progress(table: Table) -> int:
    """Count the deal and a person's moves. The computers may move while a question is open."""
    return (table.game is not None) + sum(move.maker is Maker.PERSON for move in table.moves)


def _has_moved_on(table: Table, reply: Reply, progress: int | None) -> bool:
    if progress is not None:
        return progress != _progress(table)
    question = reply.interaction.message  # from version 1.0, so its age is all there is to go by
    return question is None or question.created_at.timestamp() < table.last_click
