"""`/hearts practice`, and the page on how someone plays."""

import secrets
from contextlib import suppress

from cogs.delivery.messages.reply import Reply
from cogs.features.coach.handlers import thinking_for
from cogs.features.practice import preparing, screens
from cogs.handling.routes import on
from cogs.handling.services import Services
from cogs.ui.buttons import HOW_YOU_PLAY, PRACTICE
from cogs.ui.faces import Faces
from engine.computer.coach.practice import Puzzle, Theme
from engine.computer.coach.review import view_before
from engine.computer.search.trouble import has_numba
from engine.rules import Card, seat_view
from engine.rules.record import read_record
from engine.store import practice
from engine.store.practice import StoredPuzzle
from engine.tables import NoSuchTableError, Refusal, outcome
from engine.tables.errors import RefusalError

_DEALS_WHILE_WAITING = 3


@on(PRACTICE)
async def practise(reply: Reply, services: Services) -> None:
    await ask(reply, services, "")


@on(screens.PRACTISE)
async def practise_theme(reply: Reply, services: Services, theme: Theme) -> None:
    await ask(reply, services, theme)


@on(screens.NEXT)
async def ask(reply: Reply, services: Services, theme: str) -> None:
    async with thinking_for(services, reply.user_id):
        stored, puzzle = await _next(services, reply.user_id, Theme(theme) if theme else None)
    await reply.show(screens.question(reply.words, stored, puzzle, theme, _faces(reply, services)))
    preparing.soon(services, reply.user_id)


@on(screens.CHOOSE)
async def choose(
    reply: Reply, services: Services, puzzle_id: int, tries: int, theme: str, card: Card
) -> None:
    stored = services.database.look_up(practice.get, reply.user_id, puzzle_id)
    puzzle = await _load(services, reply.user_id, stored) if stored else None
    if not (stored and puzzle and card in puzzle.choices):
        raise RefusalError(Refusal.NO_SUCH_PUZZLE)
    async with thinking_for(services, reply.user_id):
        if services.database.look_up(practice.get, reply.user_id, puzzle_id) != stored._replace(
            tries=tries
        ):
            raise RefusalError(Refusal.PUZZLE_ANSWERED)
        answer = await services.thinker.mark(puzzle, card)
        now = services.tables.clock()
        await services.database.write(practice.note_answer, stored, now, is_right=not answer.cost)
    faces = _faces(reply, services)
    await reply.update(screens.answered(reply.words, stored, puzzle, card, answer, theme, faces))
    preparing.soon(services, reply.user_id)


@on(HOW_YOU_PLAY)
async def show_how_you_play(reply: Reply, services: Services, is_again: bool) -> None:
    deals = await services.database.read(practice.studied, reply.user_id)
    waiting = await services.database.read(practice.unstudied, reply.user_id)
    screen = screens.how_you_play(reply.words, deals, len(waiting), can_study=has_numba())
    await (reply.update(screen) if is_again else reply.send(screen))
    if waiting:
        preparing.soon(services, reply.user_id)


async def _next(
    services: Services, user_id: int, theme: Theme | None
) -> tuple[StoredPuzzle, Puzzle]:
    database = services.database

    def due() -> StoredPuzzle | None:
        return database.look_up(practice.next_due, user_id, theme, services.tables.clock())

    if theme is None and not ((first := due()) and (first.table_id or first.tries)):
        await _add_from_latest_game(services, user_id)
    while True:
        if (stored := due()) is None:
            made = await services.thinker.new_puzzle(secrets.randbits(48), theme, False)
            await database.write(practice.add_generated, user_id, made, is_ahead=False)
            theme = theme and made.theme  # which may have had to be another
        elif puzzle := await _load(services, user_id, stored):
            return stored, puzzle
        else:
            await database.write(practice.drop, stored.id)


async def _add_from_latest_game(services: Services, user_id: int) -> None:
    if not (waiting := await services.database.read(practice.unstudied, user_id)):
        return
    with suppress(NoSuchTableError):
        table = await services.tables.get(waiting[0][0])
        seat, deals = table.require_seat(user_id), waiting[:_DEALS_WHILE_WAITING]
        decisions = [it for it in outcome.decisions(table, seat) if (table.id, it[0]) in deals]
        if found := await services.thinker.own_puzzle(table.game_to_think_about(), seat, decisions):
            await services.database.write(practice.add_own, user_id, table.id, found)


async def _load(services: Services, user_id: int, stored: StoredPuzzle) -> Puzzle | None:
    if stored.record:
        game = read_record(stored.record)
        return Puzzle(seat_view(game, game.to_move[0]), stored.given)
    with suppress(NoSuchTableError):
        table = await services.tables.get(stored.table_id or 0)
        if (seat := table.seat_of(user_id)) is not None:
            view = view_before(table.game_to_think_about(), seat, stored.deal or 0, stored.play)
            return Puzzle(view, stored.given)
    return None


def _faces(reply: Reply, services: Services) -> Faces:
    return services.emojis.faces(reply.words, services.preferences(reply.user_id))
