import pytest

from engine.store import Database


@pytest.fixture
async def database(tmp_path):
    opened = Database(tmp_path / "hearts.db")
    await opened.open()
    yield opened
    await opened.close()
