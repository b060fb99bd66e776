"""A person's own preferences, and erasing their data."""

from functools import partial

from cogs.delivery import Courier, Reply
from cogs.screens import prompts
from cogs.screens.message import notice
from engine.store import Database, people
from engine.store.eraser import Eraser
from engine.tables import Seating, attendance
from engine.tables.errors import OutOfDateError


class Account:
    def __init__(
        self, seating: Seating, courier: Courier, database: Database, eraser: Eraser
    ) -> None:
        self._seating = seating
        self._courier = courier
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
                await self._courier.lines.reopen(user_id)
            change = partial(attendance.prefer, user_id=user_id, preferences=current)
            await self._seating.change_all_of(user_id, change)
        lines = self._courier.lines
        screen = prompts.preferences(
            current,
            dms_are_closed=await lines.has_refused(user_id),
            dms_are_suspended=lines.are_suspended,
        )
        await (reply.update(screen) if reply.clicked_id else reply.send(screen))

    async def ask_to_forget(self, reply: Reply) -> None:
        newest = await self._database.read(people.newest_table, reply.user_id)
        await reply.send(prompts.confirm_forget(newest))

    async def forget(self, reply: Reply, newest_table: int | None = None) -> None:
        user_id = reply.user_id
        if newest_table is not None and newest_table < await self._database.read(
            people.newest_table, user_id
        ):
            advice = "Type `/hearts forget` if you still want your data erased."
            raise OutOfDateError("you have sat down at a new table", advice)
        await self._eraser.forget(user_id)
        self._courier.lines.forget(user_id)
        await reply.update(notice("Your data is erased in every server."))
