"""The coach: Hint during a game alone, and Review after any game."""

import asyncio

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
        return hint_note(reply.words, services.emojis.faces(reply.words, view.preferences), advice)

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
    mistakes, is_rough = await _findings(services, table, seat, reply.user_id)
    found = await services.thinker.explain(game, seat, mistakes)
    faces = services.emojis.faces(say, table.seats[seat].preferences)
    await reply.send(screens.review(say, table_view(table), found, faces, is_rough=is_rough))


async def _findings(services: Services, table: Table, seat: int, user_id: int) -> Findings:
    async with services.reviews[table.id, user_id]:
        if (kept := await services.database.read(reviews.get, table.id, user_id)) is not None:
            return Findings(kept)
        if len(services.reviews) > MOST_REVIEWS_WAITING:
            raise RefusalError(Refusal.REVIEWS_BUSY)
        decisions = outcome.decisions(table, seat)
        findings = await services.thinker.review(table.game_to_think_about(), seat, decisions)
        if not findings.is_rough:
            await services.database.write(reviews.put, table.id, user_id, findings.mistakes)
        return findings
