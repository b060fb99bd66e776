"""The benchmarks that write the store's rows themselves still fit its schema."""

from benchmarks import challenges, erasing
from benchmarks.large_database import history
from engine.store.file.database import Database
from engine.store.standings.statistics import statistics


async def test_a_large_databases_history_migrates(tmp_path):
    history.write(tmp_path / "hearts.db", games=8, people=5, now=2e9)
    database = Database(tmp_path / "hearts.db")
    await database.open()
    try:
        assert (await database.read(statistics, history.GUILD_ID, 1)).games > 0
        await database.write(erasing.fill, 7, 2, 99)
        assert (await database.read(statistics, 7, 99)).games == 2
    finally:
        await database.close()


async def test_a_full_challenges_results_are_shown(tmp_path, capsys):
    await challenges.time_results(tmp_path)
    assert "500 entrants and 16 deals" in capsys.readouterr().out
