"""Erases a person, a server's standings or a server, while the games go on."""

import sqlite3
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from engine.listeners import Listeners
from engine.locks import Locks
from engine.store import servers
from engine.store.challenges.registry import Challenges
from engine.store.erasing import forgotten, steps
from engine.store.erasing.steps import Erasure, Target
from engine.store.file.database import Database
from engine.store.standings.periods import day_of
from engine.tables import (
    NoSuchTableError,
    Refusal,
    Seating,
    Stage,
    StorageError,
    Table,
    Tables,
    attendance,
)
from engine.tables.errors import DamagedError
from engine.tables.seat import Removal, Role
from engine.tournaments import entries
from engine.tournaments.registry import NoSuchTournamentError, Tournaments

KEPT_DAYS = 30
KEPT_DAYS_WITHOUT_BOT = 180  # after the last game, since no event says that such a place has gone


class Eraser:
    def __init__(
        self,
        database: Database,
        tables: Tables,
        seating: Seating,
        tournaments: Tournaments,
        challenges: Challenges,
    ) -> None:
        self._tournaments = tournaments
        self._challenges = challenges
        self._database = database
        self._tables = tables
        self._seating = seating
        self._locks = Locks()
        self.interruptions = Listeners[()]()  # `resume` should follow soon
        self.completions = Listeners[()]()

    async def forget(self, user_id: int) -> None:
        """Erase a person everywhere. Games shared with others stay, with their seat unnamed."""

        def begin(db: sqlite3.Connection) -> Erasure:
            forgotten.note(db, user_id)
            return steps.begin(db, Target.PERSON, user_id)

        async with self._locks[Target.PERSON, user_id]:
            await self._try(await self._database.write(begin))

    async def remove_member(self, place_id: int, user_id: int, by: int | None = None) -> None:
        """Take someone out of a server's open tables, tournaments and standings."""
        await self._erase(Target.MEMBER, place_id, user_id, by)

    async def reset_standings(self, place_id: int) -> None:
        await self._erase(Target.STANDINGS, place_id)

    async def resume(self) -> None:
        """Finish what a crash or a full disk cut off."""
        for job in await self._database.read(steps.unfinished):
            async with self._locks[job.kind, job.subject]:
                if job in await self._database.read(steps.unfinished):
                    with suppress(StorageError):
                        await self._try(job)

    async def tidy(self, guild_ids: Collection[int]) -> None:
        """Erase places that have been left long enough, and tables that came to nothing.

        `guild_ids` is every server the bot is in, which catches removals while it was down.
        """
        database, now = self._database, self._tables.clock()
        cutoff, long_ago = (now - days * 24 * 3600 for days in (KEPT_DAYS, KEPT_DAYS_WITHOUT_BOT))
        in_use = await database.read(servers.used_without_bot, long_ago)
        for place_id, removed_at in (await database.read(servers.removals)).items():
            if place_id in guild_ids:
                if removed_at is not None:
                    await database.write(servers.set_removed, place_id, None)
            elif removed_at is None:
                await database.write(servers.set_removed, place_id, now)
            elif removed_at <= cutoff and place_id not in in_use:
                await self._erase(Target.SERVER, place_id)
        for user_id in await database.read(steps.lapsed_in_bot_dms, long_ago):
            await self._repeat(partial(steps.bot_dm_step, user_id=user_id, before=long_ago))
        await self._repeat(partial(steps.bot_dm_deals_step, before=day_of(long_ago)))
        await self._delete_tables(await database.read(steps.tables_without_result, cutoff))
        await self._repeat(partial(steps.marks_step, today=day_of(now)))
        await self._repeat(partial(steps.lapsed_limits_step, now=now))
        await self._repeat(partial(steps.old_tournaments_step, before=cutoff))
        after: int | None = -1
        while after is not None:
            after = await database.write(steps.unused_people_step, after)
        await database.scrub()

    async def _erase(
        self, kind: Target, subject: int, member_id: int = 0, by: int | None = None
    ) -> None:
        async with self._locks[kind, subject]:
            await self._try(await self._database.write(steps.begin, kind, subject, member_id, by))

    async def _try(self, job: Erasure) -> None:
        try:
            await self._carry_out(job)
        except DamagedError:
            raise
        except StorageError:
            self.interruptions()
            raise StorageError(Refusal.ERASING_UNFINISHED) from None

    async def _carry_out(self, job: Erasure) -> None:
        if job.kind is Target.PERSON:
            await self._erase_person(job)
        elif job.kind is Target.MEMBER:
            await self._remove_member(job)
        else:
            await self._repeat(partial(steps.standings_step, erasure=job))
        if job.kind is Target.SERVER:
            await self._delete_tables(await self._database.read(steps.tables_of_server, job))
            await self._repeat(partial(steps.server_step, place_id=job.subject))
        await self._database.write(steps.finish, job)
        self.completions()
        await self._database.scrub()

    async def _erase_person(self, job: Erasure) -> None:
        user_id = job.subject

        def give_up_seat(table: Table, now: float) -> Table:
            if table.id > job.last_table_id:
                return table
            if table.people == 1:  # its seat is how the next step finds it, to delete it
                return attendance.close(table, Stage.ENDED)
            return attendance.erase(table, now, user_id)

        for tournament_id in await self._database.read(steps.tournaments_of_person, user_id):
            with suppress(NoSuchTournamentError):
                unname = partial(entries.unname, user_id=user_id)
                await self._tournaments.change(tournament_id, unname)
        await self._seating.change_all_of(user_id, give_up_seat)
        for table_id in await self._database.read(steps.tables_of_person, job):
            async with self._tables.amending(table_id, partial(attendance.unname, user_id=user_id)):
                await self._erase_from(table_id, partial(steps.unname, user_id=user_id))
        await self._erase_entrant(user_id, partial(steps.person_step, user_id=user_id))

    async def _remove_member(self, job: Erasure) -> None:
        place_id, user_id = job.subject, job.member_id
        removal = Removal(Role.MANAGER, job.removed_by)
        take_out = partial(attendance.bar_and_erase, user_id=user_id, removal=removal)
        for tournament in self._tournaments.live:
            if tournament.place.id == place_id:
                remove = partial(entries.remove, user_id=user_id, removal=removal)
                await self._tournaments.change(tournament.id, remove)
        for table_id in await self._database.read(steps.open_tables_of, place_id, user_id):
            with suppress(NoSuchTableError):
                await self._tables.change(table_id, take_out)
        step = partial(steps.removal_step, place_id=place_id, user_id=user_id)
        await self._erase_entrant(user_id, step)

    async def _erase_entrant(
        self, user_id: int, step: Callable[[sqlite3.Connection], bool]
    ) -> None:
        entered = await self._database.read(steps.challenges_of_person, user_id)
        await self._repeat(step)
        for challenge_id in entered:
            await self._challenges.republish(challenge_id)

    async def _delete_tables(self, table_ids: list[int]) -> None:
        for table_id in table_ids:
            await self._erase_from(table_id, steps.delete_table)

    async def _erase_from(
        self, table_id: int, step: Callable[[sqlite3.Connection, int], None]
    ) -> None:
        try:
            await self._database.write(step, table_id)
        except DamagedError:
            await self._database.write(steps.blank_table, table_id)

    async def _repeat(self, step: Callable[[sqlite3.Connection], bool]) -> None:
        while await self._database.write(step):
            pass
