"""The coach: Hint during a game alone, and Review after any game."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

from cogs.delivery.messages.reply import Reply
from cogs.features.coach.screens import review as screens
from cogs.features.coach.screens.reasons import hint_note
from cogs.handling import at_table
from cogs.handling.routes import on
from cogs.handling.services import Services
from engine.computer.coach.review import Findings, had_a_choice
from engine.store import reviews
from engine.tables import Refusal, Stage, Table, outcome, player_view, table_view
from engine.tables.errors import RefusalError

MOST_REVIEWS_WAITING = 20  # any more might outlast the token that must deliver them


@on(screens.HINT)
async def hint(reply: Reply, services: Services, table: Table) -> None:
    async def advise(table: Table) -> str | None:
        await at_table.check_in(reply, services, table)
        table.require_open()
        view = player_view(table, table.require_seat(reply.user_id))
        if not table.kind.has_hints:
            raise RefusalError(Refusal.NO_HINTS)
        if view.cards is None or not view.is_awaited:
            raise RefusalError(Refusal.HINT_OUT_OF_TURN)
        advice = await services.thinker.advise(view.cards)
        if (await services.tables.get(table.id)).turn != table.turn:
            return None
        note = hint_note(reply.words, services.emojis.faces(reply.words, view.preferences), advice)
        services.hints[table.id, table.turn, reply.user_id] = note
        return note

    await at_table.run(reply, services, table.id, advise)


@on(screens.REVIEW)
async def review(reply: Reply, services: Services, table: Table) -> None:
    if (seat := table.seat_of(reply.user_id)) is None:
        raise RefusalError(Refusal.REVIEW_OF_OTHERS)
    if table.stage is not Stage.FINISHED:
        raise RefusalError(Refusal.REVIEW_TOO_SOON)
    await reply.think()
    say, game = reply.words, table.game_to_think_about()
    if not await asyncio.to_thread(had_a_choice, game, seat, outcome.decisions(table, seat)):
        await reply.send(screens.nothing_to_review(say))
        return
    found = await _findings(services, table, seat, reply.user_id)
    faces = services.emojis.faces(say, table.seats[seat].preferences)
    await reply.send(screens.review(say, table_view(table), seat, found, faces))


async def _findings(services: Services, table: Table, seat: int, user_id: int) -> Findings:
    """A stored review only says where to look, since an upgrade may change the coach's mind."""
    async with thinking_for(services, (table.id, user_id)):
        kept = await services.database.read(reviews.get, table.id, user_id)
        decisions = outcome.decisions(table, seat) if kept is None else [it[:2] for it in kept]
        game, is_quick = table.game_to_think_about(), table.kind.is_guided  # as its tips were
        findings = await services.thinker.review(game, seat, decisions, is_quick)
        if kept is None and not findings.is_rough:
            mistakes = tuple(it.mistake for it in findings.mistakes)
            await services.database.write(reviews.put, table.id, user_id, mistakes)
        return findings


@asynccontextmanager
async def thinking_for(services: Services, key: Hashable) -> AsyncIterator[None]:
    """Do one long piece of thinking at a time for a key, and refuse it if too many are waiting."""
    async with services.reviews[key]:
        if len(services.reviews) > MOST_REVIEWS_WAITING:
            raise RefusalError(Refusal.REVIEWS_BUSY)
        yield
