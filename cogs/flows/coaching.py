"""The coach: Hint during a game alone, and Review after any game."""

import json
from functools import partial

from cogs.delivery import Reply
from cogs.delivery.channels import Channels
from cogs.delivery.emojis import CardEmojis
from cogs.flows.visit import Visits
from cogs.screens.message import Attachment
from cogs.screens.refusals import Refused
from cogs.screens.review import review as review_screen
from engine.computer import Findings, Thinker, view_before
from engine.locks import Locks
from engine.rules import write_record
from engine.store import Database, reviews
from engine.tables import RefusalError, Stage, Table, Tables, outcome, player_view, table_view

MOST_REVIEWS_WAITING = 20  # any more might outlast the token that must deliver them


class Coaching:
    def __init__(
        self,
        visits: Visits,
        tables: Tables,
        thinker: Thinker,
        database: Database,
        channels: Channels,
        emojis: CardEmojis,
    ) -> None:
        self._visits = visits
        self._tables = tables
        self._thinker = thinker
        self._channels = channels
        self._emojis = emojis
        self._database = database
        self._reviewing = Locks()

    async def hint(self, reply: Reply, table_id: int) -> None:
        async def advise(table: Table) -> str | None:
            await self._visits.check_in(reply, table)
            table.require_open()
            view = player_view(table, table.require_seat(reply.user_id))
            if not view.table.has_hints:
                raise RefusalError(Refused.NO_HINTS)
            if view.cards is None or not view.is_awaited:
                raise RefusalError(Refused.HINT_OUT_OF_TURN)
            hint = await self._thinker.hint(view.cards)
            if (await self._tables.get(table_id)).turn != table.turn:
                return None
            verb = "Pass" if view.cards.must_pass else "Play"
            return f"💡 {verb} {self._emojis.faces(reply.words).inline(*hint.cards)}. {hint.reason}"

        await self._visits.run(reply, table_id, advise)

    async def review(self, reply: Reply, table_id: int) -> None:
        table = await self._visits.table(reply, table_id)
        seat = table.seat_of(reply.user_id)
        if seat is None:
            raise RefusalError(Refused.REVIEW_OF_OTHERS)
        if table.stage is not Stage.FINISHED:
            raise RefusalError(Refused.REVIEW_TOO_SOON)
        await reply.think()
        game = table.require_game()
        mistakes, is_rough = await self._findings(table, seat, reply.user_id)
        found = [(it, view_before(game, seat, it.deal, it.play)) for it in mistakes]
        record = None
        if self._channels.allows_files(reply.channel_id):
            line = json.dumps(write_record(game)) + "\n"
            record = Attachment(f"hearts-{table_id}.jsonl", line.encode())
        faces = self._emojis.faces(reply.words)
        screen = partial(
            review_screen, reply.words, table_view(table), found, faces=faces, is_rough=is_rough
        )
        await reply.send(screen(record), if_file_refused=screen(None))

    async def _findings(self, table: Table, seat: int, user_id: int) -> Findings:
        async with self._reviewing[table.id, user_id]:
            if (kept := await self._database.read(reviews.get, table.id, user_id)) is not None:
                return Findings(kept)
            if len(self._reviewing) > MOST_REVIEWS_WAITING:
                raise RefusalError(Refused.REVIEWS_BUSY)
            decisions = outcome.decisions(table, seat)
            findings = await self._thinker.review(table.require_game(), seat, decisions)
            if not findings.is_rough:
                await self._database.write(reviews.put, table.id, user_id, findings.mistakes)
            return findings
