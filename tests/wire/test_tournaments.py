from tests.wire import audit
from tests.wire.club import open_club
from tests.wire.evening import Evening
from tests.wire.waiting import until


async def test_a_round_of_25_tables_starts_inside_the_budget_with_no_clock_before_its_ping(
    tmp_path,
):
    async with open_club(tmp_path, pace=1) as club:
        evening = Evening(club.discord, 100)
        await evening.start(rounds=1, deals=1)
        for called in (5, 10, 15, 20, 25):
            await until(lambda called=called: len(evening.calls) >= called)
        await until(lambda: not any(it.awaits_call for it in audit.dealt_tables(club.bot.database)))
        tables = audit.dealt_tables(club.bot.database)
        assert len({table.channel_id for table in tables}) == len(evening.calls) == 25
        assert all(table.turn_started > table.opened_at for table in tables)
        assert not any(table.moves for table in tables)
