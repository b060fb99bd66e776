import pytest

pytest.register_assert_rewrite("tests.wire.club", "tests.wire.process")

from tests.wire.club import open_club  # noqa: E402


@pytest.fixture
async def club(tmp_path):
    async with open_club(tmp_path) as club:
        yield club
