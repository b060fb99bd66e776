from dataclasses import replace

import pytest

from cogs.kinds import KINDS
from engine.store import TableStore
from engine.store.challenges.registry import Challenges
from engine.store.erasing.eraser import Eraser
from engine.store.tournament_store import TournamentStore
from engine.tables import Seating, Tables
from engine.tournaments.registry import Tournaments
from tests.engine.games import SUIT_EACH, dealt_table, played_out


@pytest.fixture
def store(database):
    return TableStore(database, KINDS)


@pytest.fixture
def eraser_at(database, store):
    """Return a function that makes an eraser whose clock reads a given time."""

    def make(now=0.0):
        tables = Tables(store, lambda: now)
        return Eraser(
            database,
            tables,
            Seating(tables),
            Tournaments(TournamentStore(database), tables.clock),
            Challenges(database, tables.clock),
        )

    return make


@pytest.fixture
def finish(store):
    """Return a function that stores a whole game in which the first person shoots every moon."""

    async def run(user_ids, now=0.0, place_id=1, alter=lambda table: table, **how):
        choices = {"deals": 4, "passing": False} | how.pop("choices", {})
        table = await store.insert(dealt_table(user_ids, now, SUIT_EACH, place_id, **choices))
        table = replace(table, dealer=lambda _: SUIT_EACH)
        return await store.save(table, played_out(alter(table), now, **how))

    return run
