"""How long data is kept where no event says that the place has gone."""

from dataclasses import replace

import pytest

from cogs.features.daily.kind import DAILY, SETUP
from engine.challenges.challenge import Challenge
from engine.store import languages, servers
from engine.store.challenges.daily import open_day
from engine.store.languages import Language
from engine.store.standings.periods import day_of
from engine.tables import BOT_DMS, Venue
from tests.engine.games import SUIT_EACH, dealt_table, played_out
from tests.engine.store.test_standings import DAY, count_rows


@pytest.fixture
def finish_at(store):
    async def run(venue, place_id, user_id=1, day=0, **more):
        table = dealt_table([user_id], day * DAY, SUIT_EACH, place_id, deals=1, passing=False)
        table = await store.insert(replace(table, place=table.place._replace(venue=venue), **more))
        await store.save(table, played_out(table, day * DAY))

    return run


@pytest.mark.parametrize("venue", [Venue.GROUP_DM, Venue.SERVER_WITHOUT_BOT])
async def test_a_place_without_the_bot_goes_180_days_after_its_last_game(
    venue, finish_at, database, eraser_at
):
    await finish_at(venue, 7)
    await finish_at(venue, 7, day=100)
    kept = await count_rows(database, "place_id = 7")
    for day in (101, 200, 279):
        await eraser_at(day * DAY).tidy(set())
    assert await count_rows(database, "place_id = 7") == kept
    await eraser_at(280 * DAY).tidy(set())
    assert await count_rows(database, "place_id = 7") == 0


async def test_adding_the_bot_keeps_earlier_games_and_removing_it_starts_the_thirty_days(
    finish_at, database, eraser_at
):
    await finish_at(Venue.SERVER_WITHOUT_BOT, 7)
    await finish_at(Venue.SERVER_WITHOUT_BOT, 8)
    kept = await count_rows(database, "place_id = 7")
    await eraser_at(DAY).tidy(set())
    await database.write(servers.note_removal, 8, 10 * DAY)
    for day in (40, 400):
        await eraser_at(day * DAY).tidy({7})
        assert [await count_rows(database, f"place_id = {it}") for it in (7, 8)] == [kept, 0]


async def test_each_persons_games_in_the_bots_dm_go_180_days_after_their_last(
    finish_at, store, database, eraser_at
):
    for user_id, day in ((1, 0), (2, 0), (2, 100)):
        await finish_at(Venue.BOT_DM, BOT_DMS, user_id, day)
        await finish_at(Venue.SERVER, 7, user_id, day)
    daily = replace(dealt_table([1], 0, SUIT_EACH, BOT_DMS, Venue.BOT_DM, deals=1), kind=DAILY)
    day = Challenge(daily.place, SETUP, 1, opened_at=0, closes_at=DAY, day=day_of(0))
    day = replace(day, id=await database.write(open_day, day, daily.game.deal.layout))
    stored = await store.insert(replace(daily, challenge_deal=day.deal(1)))
    await store.save(stored, played_out(stored))
    kept = [await count_rows(database, it) for it in ("user_id = 2", "place_id = 7")]

    await eraser_at(179 * DAY).tidy({7})
    assert await count_rows(database, f"place_id = {BOT_DMS}") > 0
    await eraser_at(180 * DAY).tidy({7})
    assert [await count_rows(database, it) for it in ("user_id = 2", "place_id = 7")] == kept
    await eraser_at(280 * DAY).tidy({7})
    assert await count_rows(database, f"place_id = {BOT_DMS}") == 0


async def test_tidying_keeps_a_chosen_language_and_not_one_that_was_only_seen(database, eraser_at):
    await database.write(languages.set_for_person, 1, Language(chosen="de"))
    await database.write(languages.set_for_person, 2, Language(reported="de"))
    await eraser_at().tidy(set())
    assert [(await database.read(languages.of_person, it)).code for it in (1, 2)] == ["de", None]


async def test_a_table_keeps_its_starters_language(store):
    table = await store.insert(replace(dealt_table([1], venue=Venue.GROUP_DM), locale="fr"))
    assert (await store.load(table.id)).locale == "fr"
