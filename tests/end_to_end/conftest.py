import logging

import pytest

from engine.computer import Level, prepare
from engine.rules import Layout, cards
from tests.end_to_end import api_spec
from tests.end_to_end.club import open_club


@pytest.fixture
def stacked(club):
    """Return a function that stacks the next deal."""
    return lambda *hands: club.stacked.append(Layout(tuple(map(cards, hands))))


@pytest.fixture
def pace():
    return 0


@pytest.fixture
def other_settings():
    return {}


@pytest.fixture
async def club(tmp_path, caplog, pace, other_settings):
    async with open_club(tmp_path, pace, **other_settings) as club:
        yield club
    errors = [it for it in caplog.get_records("call") if it.levelno >= logging.ERROR]
    assert not errors, [error.getMessage() for error in errors]
    if api_spec.SPEC.exists():  # without it, `test_api_spec.py` is skipped and says why
        assert api_spec.disagreements(club.env.http_requests) == []


@pytest.fixture(scope="session")
def warm():
    prepare(Level.HARD)
