"""A person's own preferences, and erasing their data."""

from functools import partial

from cogs.delivery import Reply
from cogs.delivery.dm_channels import DmChannels
from cogs.screens import notes, prompts
from cogs.screens.message import notice
from cogs.screens.refusals import Refused
from engine.store import Database, people
from engine.store.eraser import Eraser
from engine.tables import RefusalError, Seating, attendance


class Account:
    def __init__(
        self, seating: Seating, database: Database, eraser: Eraser, dms: DmChannels
    ) -> None:
        self._seating = seating
        self._dms = dms
        self._database = database
        self._eraser = eraser

    async def preferences(self, reply: Reply, choices: dict[str, bool]) -> None:
        """Apply any choices, at open tables too, and show the preferences."""
        user_id = reply.user_id
        current = await self._database.read(people.preferences, user_id)
        if choices:
            current = current._replace(**choices)
            await self._database.write(people.set_preferences, user_id, current)
            if choices.get("dms"):
                await self._dms.reopen(user_id)
            change = partial(attendance.prefer, user_id=user_id, preferences=current)
            await self._seating.change_all_of(user_id, change)
        screen = prompts.preferences(
            reply.words,
            current,
            dms_are_closed=await self._dms.has_refused(user_id),
            dms_are_suspended=self._dms.are_suspended,
        )
        await (reply.update(screen) if reply.clicked_id else reply.send(screen))

    async def switch(self, reply: Reply, name: str, is_on: int) -> None:
        await self.preferences(reply, {name: bool(is_on)})

    async def ask_to_forget(self, reply: Reply) -> None:
        newest = await self._database.read(people.newest_table, reply.user_id)
        await reply.send(prompts.confirm_forget(reply.words, newest))

    async def forget(self, reply: Reply, newest_table: int | None = None) -> None:
        user_id = reply.user_id
        newest_now = await self._database.read(people.newest_table, user_id)
        if newest_table is not None and newest_table < newest_now:
            raise RefusalError(Refused.OLD_FORGET)
        await self._eraser.forget(user_id)
        self._dms.forget(user_id)
        await reply.update(notice(reply.words(notes.FORGOTTEN)))
