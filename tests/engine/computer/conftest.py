import pytest

from engine.computer import Level, prepare


@pytest.fixture(scope="session")
def warm():
    prepare(Level.HARD)
