"""What a released version stored must open, whole, in every later one. Never edit the dumps."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cogs.kinds import KINDS
from engine.computer import Mistake
from engine.rules import cards
from engine.store import Database, TableStore, posts, reviews, servers
from engine.store.challenges import daily
from engine.store.standings.statistics import statistics
from engine.store.tournament_store import TournamentStore
from engine.tables import Preferences, Speed, Stage
from engine.tables.lobby import SOLO
from tests.engine.games import dealt_table, played_out

RELEASED = Path(__file__).with_name("released")

MOVED = {
    "daily_marks": "SELECT * FROM challenge_marks",
    "daily_deals": "SELECT * FROM challenge_deals JOIN challenges ON id = challenge_id",
    "daily_entries": "SELECT * FROM challenge_scores JOIN challenges ON id = challenge_id"
    " JOIN challenge_entrants USING (challenge_id, user_id)",
}


def rows_of(db, name):
    db.row_factory = sqlite3.Row
    is_moved = db.execute("PRAGMA user_version").fetchone()[0] > 4 and name in MOVED
    rows = map(dict, db.execute(MOVED[name] if is_moved else f"SELECT * FROM {name}"))
    return [{key.replace("guild_id", "place_id"): it for key, it in row.items()} for row in rows]


def is_kept(old, new):
    """What was posted has moved to rows of its own, which also say when to wake a closed table."""
    moved = "board_id old_board_id board_is_final tokens hand_deal dm_turn nudge_turn nudge_id"
    moved += " day" * ("stage" in old)  # it is now its challenge's
    moved += " wake_at" * (old.get("stage") == "finished")
    return all(new[key] == value for key, value in old.items() if key not in moved.split())


async def test_a_database_of_schema_1_opens_whole_and_plays_on(tmp_path):
    database = Database(tmp_path / "hearts.db")
    with closing(sqlite3.connect(database.path)) as db:
        db.executescript((RELEASED / "schema-1.sql").read_text())
    await database.open()
    try:
        store = TableStore(database, KINDS)
        finished, under_way = await store.load(1), await store.load(2)
        assert finished.game.totals == (14, 13, 19, 37, 0, 21)
        assert [round(change.after) for change in finished.rating_changes] == [947, 1053]
        assert under_way.game.deal.hands[0] == cards("KC 2D 3D 4D 5D 9D QD 3S 9S 8H TH X2")
        assert under_way.setup.speed is Speed.SLOW
        assert under_way.seats[0].person.preferences == Preferences(dms=False, autoplay=True)
        assert (await database.read(servers.defaults, 1)).rules.omnibus
        mistake = Mistake(1, 5, cards("QS"), cards("2S"), 3.5)
        assert await database.read(reviews.get, 1, 1) == (mistake,)

        assert (await store.save(under_way, played_out(under_way))).stage is Stage.FINISHED
        assert (await database.read(statistics, 1, 1)).games == 2
    finally:
        await database.close()


async def test_schema_1_keeps_its_forgotten_seats_and_stopping_time_and_drops_a_stuck_vote(
    tmp_path,
):
    database = Database(tmp_path / "hearts.db")
    with closing(sqlite3.connect(database.path)) as db:
        db.executescript((RELEASED / "schema-1.sql").read_text())
        db.executescript(
            "UPDATE seats SET votes_to_end = 1 WHERE table_id = 2 AND number = 0;"
            "UPDATE seats SET presence = 'left' WHERE table_id = 2 AND number = 1"
        )
    await database.open()
    try:
        store = TableStore(database, KINDS)
        table = await store.load(2)
        assert not table.is_voting
        assert [held.kind for held in await store.held_by(1)] == [SOLO]
        assert not table.is_computer(1)
        assert await store.playing_time() == table.last_click
        assert len(database.backups.copies()) == 1
    finally:
        await database.close()


@pytest.mark.parametrize("dump", sorted(RELEASED.glob("*.sql")), ids=lambda it: it.stem)
async def test_every_released_row_is_kept_and_every_game_plays_to_its_end(tmp_path, dump):
    database = Database(tmp_path / "hearts.db")
    with closing(sqlite3.connect(database.path)) as db:
        db.executescript(dump.read_text())
        names = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        before = {name: rows_of(db, name) for (name,) in names}
    await database.open()
    try:
        with closing(sqlite3.connect(database.path)) as db:
            for name, rows in before.items():
                after = rows_of(db, name)
                assert all(any(is_kept(old, new) for new in after) for old in rows), name
            assert not db.execute("PRAGMA foreign_key_check").fetchall()
        store = TableStore(database, KINDS)
        tables = [await store.load(row["id"]) for row in before["tables"]]
        for table, row in zip(tables, before["tables"], strict=True):
            post = database.look_up(posts.get, posts.PostKey.of(table)) or posts.Post()
            assert post[:2] == (row["board_id"], row["old_board_id"])
        for row in before["seats"]:
            if row["user_id"] and (await store.load(row["table_id"])).stage is Stage.PLAYING:
                sent = database.look_up(posts.receipts, (row["table_id"], row["number"]))
                assert sent == tuple(row[name] for name in sent._fields)
        assert Stage.SET_ASIDE not in {table.stage for table in tables}
        under_way = [table for table in tables if table.stage is Stage.PLAYING]
        ended = [await store.save(table, played_out(table)) for table in under_way]
        assert {table.stage for table in ended} == {Stage.FINISHED}
        tournaments = await TournamentStore(database).needing_attention()
        assert len(tournaments) == len(before.get("tournaments", ()))
    finally:
        await database.close()


async def test_an_undecided_months_results_get_their_shares_without_partners(tmp_path):
    database = Database(tmp_path / "hearts.db")
    with closing(sqlite3.connect(database.path)) as db:
        db.executescript((RELEASED / "schema-4.sql").read_text())
        result = "INSERT INTO results VALUES (2, ?, 1, 4e9, ?, 4, 1, ?, 0, 0, 1000, 1000, 0)"
        with db:  # table 2 has partners
            db.executemany(result, [(seat, seat, 1 + seat % 2) for seat in range(4)])
    await database.open()
    try:
        query = "SELECT share FROM results WHERE table_id = 2 ORDER BY seat"
        assert await database.read(lambda db: [it[0] for it in db.execute(query)]) == [1, 0, 1, 0]
    finally:
        await database.close()


async def test_an_upgrade_leaves_no_old_rows_in_the_file_and_reuses_no_tables_number(tmp_path):
    database = Database(tmp_path / "hearts.db")
    with closing(sqlite3.connect(database.path)) as db:
        db.executescript((RELEASED / "schema-4.sql").read_text())
        db.executescript(
            "UPDATE seats SET name = 'Morwenna' WHERE table_id = 1 AND number = 0;"
            "UPDATE sqlite_sequence SET seq = 500 WHERE name = 'tables'; VACUUM"
        )
    await database.open()
    try:
        await database.scrub()
        assert database.path.read_bytes().count(b"Morwenna") == 1
        assert (await TableStore(database, KINDS).insert(dealt_table([1]))).id == 501
    finally:
        await database.close()


async def test_stored_days_keep_their_scores_streaks_and_shares_and_stay_private(tmp_path):
    database = Database(tmp_path / "hearts.db")
    with closing(sqlite3.connect(database.path)) as db:
        db.executescript((RELEASED / "schema-4.sql").read_text())
        db.executescript(
            "INSERT INTO members (guild_id, user_id, name) VALUES (9, 1, 'Ada'), (9, 2, 'Ben');"
            "INSERT INTO daily_entries VALUES (9, '2025-12-30', 1, 90, 4, 0),"
            " (9, '2025-12-31', 1, 91, 26, 1), (9, '2025-12-31', 2, 92, 0, 0),"
            " (9, '2025-12-31', 3, 93, NULL, 0)"
        )
    await database.open()
    try:
        day = await database.read(daily.standings, 9, "2025-12-31", 1)
        listed = [(day.sheet.entrant(it.entrant).name, it.place, it.points) for it in day.ranked]
        assert listed == [("Ben", 1, 0), ("Ada", 2, 26)]
        assert day.streaks == {1: 2, 2: 1}
        assert not day.sheet.challenge.has_par
        assert not await database.write(daily.set_shared, day.sheet.challenge.id, 1, is_shared=True)
        assert not (await database.read(daily.week, 9, "2025-12-31", 1)).fields
    finally:
        await database.close()
