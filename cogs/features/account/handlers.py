"""A person's own preferences, and erasing their data."""

from functools import partial

from cogs.delivery.messages.dm_channels import DmChannels
from cogs.delivery.messages.languages import Languages
from cogs.delivery.messages.reply import Reply
from cogs.handling.at_table import Visits
from cogs.ui import notes, prompts
from cogs.ui.languages import read_language
from cogs.ui.message import notice
from engine.store import Database, people
from engine.store.erasing.eraser import Eraser
from engine.tables import Preferences, RefusalError, Seating, Table, attendance
from engine.tables.errors import Refusal


class Account:
    def __init__(
        self,
        visits: Visits,
        seating: Seating,
        database: Database,
        eraser: Eraser,
        dms: DmChannels,
        languages: Languages,
    ) -> None:
        self._visits = visits
        self._seating = seating
        self._dms = dms
        self._database = database
        self._eraser = eraser
        self._languages = languages

    async def preferences(
        self, reply: Reply, choices: dict[str, bool], language: str | None = None
    ) -> None:
        """Apply any choices, and show the preferences."""
        user_id = reply.user_id
        if language:
            await self._languages.choose_for_person(user_id, read_language(language))
            reply.words = self._languages.of_person(user_id)
        screen = prompts.preferences(
            reply.words,
            await self._apply(user_id, choices),
            self._languages.choice_of(user_id),
            dms_are_closed=self._dms.is_closed(user_id),
            dms_are_suspended=self._dms.are_suspended,
        )
        await (reply.update(screen) if reply.clicked_id else reply.send(screen))

    async def switch(self, reply: Reply, name: str, is_on: int) -> None:
        await self.preferences(reply, {name: bool(is_on)})

    async def choose_language(self, reply: Reply) -> None:
        await self.preferences(reply, {}, reply.values[0])

    async def set_instant(self, reply: Reply, table_id: int, is_on: int) -> None:
        async def switch(table: Table) -> None:
            await self._visits.check_in(reply, table)
            await self._apply(reply.user_id, {"instant": bool(is_on)})

        await self._visits.run(reply, table_id, switch)

    async def ask_to_forget(self, reply: Reply) -> None:
        seats = await self._database.read(people.seats_digest, reply.user_id)
        await reply.send(prompts.confirm_forget(reply.words, seats))

    async def forget(self, reply: Reply, offered_for: int | None = None) -> None:
        user_id = reply.user_id
        seats = await self._database.read(people.seats_digest, user_id)
        if offered_for not in (None, seats):
            raise RefusalError(Refusal.OLD_FORGET)
        await self._eraser.forget(user_id)
        self._dms.forget(user_id)
        self._languages.forget(user_id)
        await reply.update(notice(reply.words(notes.FORGOTTEN)))

    async def _apply(self, user_id: int, choices: dict[str, bool]) -> Preferences:
        """Store choices, at open tables too, and return every preference."""
        current = (self._database.look_up(people.preferences, user_id))._replace(**choices)
        if choices:
            await self._database.write(people.set_preferences, user_id, current)
            if choices.get("dms"):
                await self._dms.reopen(user_id)
            prefer = partial(attendance.prefer, user_id=user_id, preferences=current)
            await self._seating.change_all_of(user_id, prefer)
        return current
