"""A short chaos run, and proof that its audit can fail."""

import sqlite3
from contextlib import closing

import pytest

from benchmarks import chaos
from bot import Settings
from tests.wire import audit, disk
from tests.wire.server import Message
from tests.wire.server.faults import QUICK_TROUBLES


@pytest.mark.parametrize(
    ("pace", "kinds"),
    [
        # Pace 0 switches off the guards on clicks and the spacing of requests. Six seats make the
        # fewest tricks, and so the fewest pauses.
        (Settings.model_fields["pace"].default, ((6, 6, 1), (5, 6, 1))),
        (0, ((4, 4, 1), (1, 4, 1), (2, 6, 1), (2, 5, 1))),
    ],
    ids=["default pace", "no pauses"],
)
async def test_games_survive_kills_faults_and_clumsy_players(tmp_path, pace, kinds):
    plan = chaos.Plan(
        games=len(kinds),
        tables=len(kinds),
        kills=2,
        power_cuts=0.5 if disk.IS_AVAILABLE else 0,
        latency=0.004,
        pace=pace,
        uptime=1.5,
        thinking=0.02,
        troubles=QUICK_TROUBLES,
        kinds=kinds,
        tournaments=() if pace else (6,),
        challenges=() if pace else (2, 3),
        challenge_deals=1,
    )
    report = await chaos.run(plan, tmp_path)
    assert report.problems == []
    assert report.figures["Games"] >= len(kinds)
    assert report.figures["Games in a group DM"] >= 1
    assert report.figures["Kills"] == 2
    assert report.figures["Requests with an injected fault"] > 0


async def test_the_audit_notices_a_second_board_a_double_count_and_a_lost_move(club):
    witness, database = audit.Witness(club.discord), club.bot.database
    party = await club.game(players=6, deals=4, computers="easy")
    await club.finish(party)
    await club.bot.kill()
    tables = audit.dealt_tables(database)
    assert tables[0].rating_changes
    assert witness.missing_from(database) + audit.miscounts(database, tables) == []

    club.discord.show(Message(party.channel, controls=party.board.controls))
    assert len(audit.bad_boards(club.discord, club.bot.database, tables)) == 1

    with closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE standings SET games = 2")
        db.execute("UPDATE members SET rated_games = 2")
    assert len(audit.miscounts(database, tables)) == 2

    with closing(sqlite3.connect(database)) as db, db:
        db.execute("DELETE FROM moves WHERE number >= 20")
        db.execute("UPDATE tables SET stage = 'playing'")
    assert any("ShownTrick" in it for it in witness.missing_from(database, everything=True))
    assert len(audit.bad_records(audit.dealt_tables(database))) == 1
