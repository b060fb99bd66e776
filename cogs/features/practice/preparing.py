"""Goes through someone's deals and gets their next position ready, in the coach's spare time.

It is done only for those who have asked for practice, or for the page on how they play.
"""

import secrets
from contextlib import suppress
from functools import partial

from cogs.handling.services import Services
from engine.store import practice
from engine.tables import NoSuchTableError, Stage, StorageError, Table, outcome
from engine.tables.setup import USUAL_PLAYERS
from engine.tables.table import Maker

_PAUSE_SECONDS = 8  # so that it follows the answer that someone is waiting for


def soon(services: Services, user_id: int) -> None:
    work = partial(_prepare, services, user_id)
    services.background.schedule(("study", user_id), _PAUSE_SECONDS, work)


def table_changed(services: Services, table: Table) -> None:
    is_fresh = table.stage is Stage.FINISHED and services.tables.clock() < table.turn_started + 60
    for seat in table.seats if is_fresh else ():
        with suppress(StorageError):
            if seat.person and services.database.look_up(practice.has_begun, seat.person.id):
                soon(services, seat.person.id)


async def _prepare(services: Services, user_id: int) -> None:
    if (lock := services.studies[user_id]).locked():
        return
    database = services.database
    async with lock:
        with suppress(StorageError):
            for table_id, deal in await database.read(practice.unstudied, user_id):
                if services.background.is_closed or not await _study(
                    services, user_id, table_id, deal
                ):
                    break
            is_ready = database.look_up(practice.next_due, user_id, None, services.tables.clock())
            if not (is_ready or services.background.is_closed):
                made = await services.thinker.new_puzzle(secrets.randbits(48), None, True)
                await database.write(practice.add_generated, user_id, made, is_ahead=True)


async def _study(services: Services, user_id: int, table_id: int, deal: int) -> bool:
    """Say whether it is worth going on."""
    try:
        table = await services.tables.get(table_id)
    except NoSuchTableError:
        return True
    if (seat := table.seat_of(user_id)) is None:
        return False
    decisions = [it for it in outcome.decisions(table, seat) if it[0] == deal]
    makers = {move.maker for move in table.moves if (move.deal, move.seat) == (deal, seat)}
    game = table.game_to_think_about()
    if (found := await services.thinker.study(game, seat, decisions)) is None:
        return False
    await services.database.write(
        practice.add_studied,
        user_id,
        (table_id, deal),
        found,
        is_played=bool(decisions) and Maker.COMPUTER not in makers,
        is_usual=game.players == USUAL_PLAYERS and game.rules.is_standard and not table.undos,
    )
    return True
