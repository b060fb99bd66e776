"""Replay: a finished game a trick at a time, and its record."""

import json
from collections.abc import Callable

from cogs.delivery.messages.channels import Channels
from cogs.delivery.messages.reply import Reply
from cogs.features.replay import screens
from cogs.handling.at_table import Visits
from cogs.ui import custom_id, notes
from cogs.ui.faces import text_faces
from cogs.ui.message import Attachment, Message, notice
from engine.rules import write_record
from engine.rules.replay import moment
from engine.store import Database, people
from engine.tables import RefusalError, Stage, Table, table_view
from engine.tables.errors import Refusal


class Replaying:
    def __init__(
        self, visits: Visits, database: Database, channels: Channels, may_draw: Callable[[], bool]
    ) -> None:
        self._visits = visits
        self._database = database
        self._channels = channels
        self._may_draw = may_draw

    async def open(self, reply: Reply, table_id: int, deal: int, trick: int) -> None:
        await reply.send(await self._screen(reply, table_id, deal, trick))

    async def step(self, reply: Reply, table_id: int, control: str, deal: int, trick: int) -> None:
        deal = custom_id.number(reply.values[0]) if control == "deal" else deal
        await reply.update(await self._screen(reply, table_id, deal, trick))

    async def record(self, reply: Reply, table_id: int) -> None:
        table, say = await self._finished(reply, table_id), reply.words
        if not self._channels.allows_files(reply.channel_id):
            await reply.send(notice(say(notes.NO_FILES)))
            return
        line = json.dumps(write_record(table.require_game())) + "\n"
        file = Attachment(f"hearts-{table_id}.jsonl", line.encode())
        await reply.send(screens.record(say, file), if_file_refused=notice(say(notes.NO_FILES)))

    async def _screen(self, reply: Reply, table_id: int, deal: int, trick: int) -> Message:
        table = await self._finished(reply, table_id)
        preferences = self._database.look_up(people.preferences, reply.user_id)
        faces = text_faces(reply.words, is_spoken=preferences.screen_reader)
        draws = self._channels.allows_files(reply.channel_id) and self._may_draw()
        shown = moment(table.require_game(), deal, trick)
        return screens.replay(reply.words, table_view(table), shown, faces, with_picture=draws)

    async def _finished(self, reply: Reply, table_id: int) -> Table:
        table = await self._visits.table(reply, table_id)
        if not table.kind.is_public:  # others may have these cards yet to play
            table.require_seat(reply.user_id)
        if table.stage is not Stage.FINISHED:
            raise RefusalError(Refusal.REPLAY_TOO_SOON)
        return table
