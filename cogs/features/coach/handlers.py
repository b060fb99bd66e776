"""The coach: Hint during a game alone, and Review after any game."""

import asyncio

from cogs.delivery.messages.emojis import CardEmojis
from cogs.delivery.messages.reply import Reply
from cogs.features.coach.screens import review as screens
from cogs.features.coach.screens.reasons import hint_note
from cogs.handling.at_table import Visits
from cogs.ui.faces import Faces
from engine.computer import Findings, Thinker
from engine.computer.coach.review import had_a_choice
from engine.locks import Locks
from engine.store import Database, reviews
from engine.tables import RefusalError, Stage, Table, Tables, outcome, player_view, table_view
from engine.tables.errors import Refusal

MOST_REVIEWS_WAITING = 20  # any more might outlast the token that must deliver them


class Coaching:
    def __init__(
        self,
        visits: Visits,
        tables: Tables,
        thinker: Thinker,
        database: Database,
        emojis: CardEmojis,
    ) -> None:
        self._visits = visits
        self._tables = tables
        self._thinker = thinker
        self._emojis = emojis
        self._database = database
        self._reviewing = Locks()

    async def hint(self, reply: Reply, table_id: int) -> None:
        async def advise(table: Table) -> str | None:
            await self._visits.check_in(reply, table)
            table.require_open()
            view = player_view(table, table.require_seat(reply.user_id))
            if not view.table.kind.has_hints:
                raise RefusalError(Refusal.NO_HINTS)
            if view.cards is None or not view.is_awaited:
                raise RefusalError(Refusal.HINT_OUT_OF_TURN)
            advice = await self._thinker.advise(view.cards)
            if (await self._tables.get(table_id)).turn != table.turn:
                return None
            return hint_note(reply.words, self._faces(reply, table), advice)

        await self._visits.run(reply, table_id, advise)

    async def review(self, reply: Reply, table_id: int) -> None:
        table = await self._visits.table(reply, table_id)
        seat = table.seat_of(reply.user_id)
        if seat is None:
            raise RefusalError(Refusal.REVIEW_OF_OTHERS)
        if table.stage is not Stage.FINISHED:
            raise RefusalError(Refusal.REVIEW_TOO_SOON)
        await reply.think()
        say, game = reply.words, table.require_game()
        if not await asyncio.to_thread(had_a_choice, game, seat, outcome.decisions(table, seat)):
            await reply.send(screens.nothing_to_review(say))
            return
        mistakes, is_rough = await self._findings(table, seat, reply.user_id)
        found, faces = await self._thinker.explain(game, seat, mistakes), self._faces(reply, table)
        await reply.send(screens.review(say, table_view(table), found, faces, is_rough=is_rough))

    def _faces(self, reply: Reply, table: Table) -> Faces:
        preferences = table.seats[table.require_seat(reply.user_id)].preferences
        return self._emojis.faces(reply.words, is_spoken=preferences.screen_reader)

    async def _findings(self, table: Table, seat: int, user_id: int) -> Findings:
        async with self._reviewing[table.id, user_id]:
            if (kept := await self._database.read(reviews.get, table.id, user_id)) is not None:
                return Findings(kept)
            if len(self._reviewing) > MOST_REVIEWS_WAITING:
                raise RefusalError(Refusal.REVIEWS_BUSY)
            decisions = outcome.decisions(table, seat)
            findings = await self._thinker.review(table.require_game(), seat, decisions)
            if not findings.is_rough:
                await self._database.write(reviews.put, table.id, user_id, findings.mistakes)
            return findings
