"""The steps of erasing. Each write is short, since every move in every server queues behind it."""

import secrets
import sqlite3
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from engine.store.rows import insert, read_as
from engine.tables import BOT_DMS

_ROWS_AT_A_TIME = 200
_ENTRANTS_ROWS = ("challenge_scores", "challenge_entrants")
_PLACE_OF_ROW = "(SELECT place_id FROM challenges WHERE id = challenge_id)"


class Target(StrEnum):
    PERSON = "person"
    MEMBER = "member"
    STANDINGS = "standings"
    SERVER = "server"


class Erasure(NamedTuple):
    kind: Target
    subject: int
    member_id: int
    last_table_id: int
    removed_by: int | None = None


_IS_THIS = "kind = :kind AND subject = :subject AND member_id = :member_id"


def begin(
    db: sqlite3.Connection, kind: Target, subject: int, member_id: int = 0, by: int | None = None
) -> Erasure:
    last_table_id = db.execute("SELECT coalesce(max(id), 0) FROM tables").fetchone()[0]
    erasure = Erasure(kind, subject, member_id, last_table_id, by)
    insert(db, "erasures", erasure._asdict(), "REPLACE")
    return erasure


def unfinished(db: sqlite3.Connection) -> list[Erasure]:
    rows = db.execute("SELECT * FROM erasures")
    return [read_as(Erasure, row, kind=Target(row["kind"])) for row in rows]


def finish(db: sqlite3.Connection, erasure: Erasure) -> None:
    db.execute(f"DELETE FROM erasures WHERE {_IS_THIS}", erasure._asdict())


def tournaments_of_person(db: sqlite3.Connection, user_id: int) -> list[int]:
    rows = db.execute("SELECT tournament_id FROM tournament_people WHERE user_id = ?", (user_id,))
    return [row[0] for row in rows]


def challenges_of_person(db: sqlite3.Connection, user_id: int) -> list[int]:
    """List those under way whose message may name someone."""
    rows = db.execute(
        "SELECT id FROM challenges WHERE phase IN ('open', 'closed') AND (opener_id = :who"
        " OR id IN (SELECT challenge_id FROM challenge_entrants WHERE user_id = :who))",
        {"who": user_id},
    )
    return [row[0] for row in rows]


def open_tables_of(db: sqlite3.Connection, place_id: int, user_id: int) -> list[int]:
    rows = db.execute(
        "SELECT id FROM tables WHERE place_id = :place AND stage IN ('lobby', 'playing')"
        " AND id IN (SELECT table_id FROM seats WHERE user_id = :who"
        " UNION SELECT table_id FROM guests WHERE user_id = :who)",
        {"place": place_id, "who": user_id},
    )
    return [row[0] for row in rows]


def tables_of_person(db: sqlite3.Connection, erasure: Erasure) -> list[int]:
    rows = db.execute(
        "SELECT table_id FROM seats WHERE user_id = :subject AND table_id <= :last_table_id"
        " UNION SELECT id FROM tables WHERE moderator_id = :subject"
        " UNION SELECT table_id FROM seats WHERE removed_by = :subject"
        " UNION SELECT table_id FROM guests WHERE :subject IN (user_id, removed_by)",
        erasure._asdict(),
    )
    return [row[0] for row in rows]


def tables_of_server(db: sqlite3.Connection, erasure: Erasure) -> list[int]:
    query = "SELECT id FROM tables WHERE place_id = :subject AND id <= :last_table_id"
    rows = db.execute(query, erasure._asdict())
    return [row[0] for row in rows]


def tables_without_result(db: sqlite3.Connection, before: float) -> list[int]:
    rows = db.execute(
        "SELECT id FROM tables WHERE stage IN ('ended', 'abandoned', 'gone', 'unreadable')"
        " AND last_click <= ?",
        (before,),
    )
    return [row[0] for row in rows]


def lapsed_in_bot_dms(db: sqlite3.Connection, before: float) -> list[int]:
    rows = db.execute(
        "SELECT user_id FROM tables JOIN seats ON table_id = id WHERE place_id = ?"
        " AND user_id NOT NULL GROUP BY user_id HAVING max(last_click) <= ?",
        (BOT_DMS, before),
    )
    return [row[0] for row in rows]


def unname(db: sqlite3.Connection, table_id: int, user_id: int) -> None:
    """Take a person out of a table's rows, and delete the table if it was theirs alone."""
    key = (table_id, user_id)
    seated = db.execute("SELECT user_id FROM seats WHERE table_id = ?", (table_id,))
    if {row[0] for row in seated} - {None} == {user_id}:
        delete_table(db, table_id)
        return
    for name in ("reviews", "guests", "studied_deals", "puzzles"):
        db.execute(f"DELETE FROM {name} WHERE table_id = ? AND user_id = ?", key)
    for name in ("seats", "guests"):
        db.execute(
            f"UPDATE {name} SET removed_by = NULL WHERE table_id = ? AND removed_by = ?", key
        )
    db.execute(
        "UPDATE seats SET user_id = NULL, name = NULL, username = NULL"
        " WHERE table_id = ? AND user_id = ?",
        key,
    )
    db.execute(
        "UPDATE tables SET moderator_id = NULL, moderator_name = ''"
        " WHERE id = ? AND moderator_id = ?",
        key,
    )


def delete_table(db: sqlite3.Connection, table_id: int) -> None:
    db.execute("DELETE FROM tables WHERE id = ?", (table_id,))


def blank_table(db: sqlite3.Connection, table_id: int) -> None:
    """Erase all but the cards of a table that a damaged page keeps from being deleted."""
    for name in ("seats", "reviews", "guests", "studied_deals", "puzzles"):
        db.execute(f"DELETE FROM {name} WHERE table_id = ?", (table_id,))
    db.execute("DELETE FROM posts WHERE subject = 'tables' AND subject_id = ?", (table_id,))
    db.execute(
        "UPDATE tables SET stage = 'unreadable', wake_at = NULL, place_id = 0, channel_id = 0,"
        " moderator_id = NULL, moderator_name = NULL WHERE id = ?",
        (table_id,),
    )


# Each of these does one step, and returns whether there may be more to do.


def person_step(db: sqlite3.Connection, user_id: int) -> bool:
    if _delete_some(db, "results", "table_id, user_id", "user_id = ?", (user_id,)):
        return True
    if _delete_some(db, "puzzles", "id", "user_id = ?", (user_id,)):
        return True
    _unname_entrant(db, user_id, None)
    for name in ("news", "challenge_entrants"):
        db.execute(f"UPDATE {name} SET removed_by = NULL WHERE removed_by = ?", (user_id,))
    for name in ("schedules", "champion_roles"):
        db.execute(f"UPDATE {name} SET moderator_id = NULL WHERE moderator_id = ?", (user_id,))
    db.execute("DELETE FROM owed_messages WHERE instr(message, ?)", (str(user_id),))
    for name in ("titles", "standings", "members", "people", "news", "call_lists", "owed_messages"):
        db.execute(f"DELETE FROM {name} WHERE user_id = ?", (user_id,))
    return False


def standings_step(db: sqlite3.Connection, erasure: Erasure) -> bool:
    """Go a member at a time, so that a game finishing meanwhile counts for them wholly or not."""
    user_id = db.execute(
        "SELECT min(user_id) FROM members WHERE place_id = :subject AND user_id >"
        f" (SELECT done_user_id FROM erasures WHERE {_IS_THIS})",
        erasure._asdict(),
    ).fetchone()[0]
    if user_id is None:
        return _reset_challenges(db, erasure.subject)
    if not member_step(db, erasure.subject, user_id):
        done = erasure._asdict() | {"user_id": user_id}
        db.execute(f"UPDATE erasures SET done_user_id = :user_id WHERE {_IS_THIS}", done)
    return True


def removal_step(db: sqlite3.Connection, place_id: int, user_id: int) -> bool:
    _unname_entrant(db, user_id, place_id)
    db.execute("DELETE FROM call_lists WHERE place_id = ? AND user_id = ?", (place_id, user_id))
    return member_step(db, place_id, user_id)


def member_step(db: sqlite3.Connection, place_id: int, user_id: int) -> bool:
    is_member, member = "user_id = ? AND place_id = ?", (user_id, place_id)
    if _delete_some(db, "results", "table_id, user_id", is_member, member):
        return True
    for name in ("titles", "standings", "members"):
        db.execute(f"DELETE FROM {name} WHERE {is_member}", member)
    return False


def server_step(db: sqlite3.Connection, place_id: int) -> bool:
    if _delete_a_challenge(db, "place_id = ?", (place_id,)):
        return True
    if _delete_some(db, "tournaments", "id", "place_id = ?", (place_id,)):
        return True
    db.execute("DELETE FROM owed_messages WHERE place_id = ?", (place_id,))
    db.execute("DELETE FROM servers WHERE place_id = ? AND removed_at IS NOT NULL", (place_id,))
    return False


def bot_dm_step(db: sqlite3.Connection, user_id: int, before: float) -> bool:
    """Erase what someone played in the bot's DM. The tables go last: they are how it is found."""
    member = (user_id, BOT_DMS)
    table_id, last_click = db.execute(
        "SELECT id, max(last_click) FROM seats CROSS JOIN tables ON id = table_id"
        " WHERE user_id = ? AND place_id = ?",
        member,
    ).fetchone()
    if table_id is None or last_click > before:  # or they have just come back
        return False
    for name in _ENTRANTS_ROWS:
        db.execute(f"DELETE FROM {name} WHERE user_id = ? AND {_PLACE_OF_ROW} = ?", member)
    if not member_step(db, BOT_DMS, user_id):
        delete_table(db, table_id)
    return True


def bot_dm_deals_step(db: sqlite3.Connection, before: str) -> bool:
    """Delete an old day once nobody who played it is still known."""
    is_old = (
        "place_id = ? AND day < ? AND NOT EXISTS"
        " (SELECT 1 FROM challenge_entrants WHERE challenge_id = id AND user_id > 0)"
    )
    return _delete_a_challenge(db, is_old, (BOT_DMS, before))


def old_tournaments_step(db: sqlite3.Connection, before: float) -> bool:
    return _delete_some(db, "tournaments", "id", "NOT needs_attention AND ended_at <= ?", (before,))


def marks_step(db: sqlite3.Connection, today: str) -> bool:
    return _delete_some(db, "challenge_marks", "day, mark", "day < ?", (today,))


def lapsed_limits_step(db: sqlite3.Connection, now: float) -> bool:
    has_more_bars = _delete_some(db, "bars", "place_id, user_id", "ends_at <= ?", (now,))
    return _delete_some(db, "allowances", "rowid", "ends_at <= ?", (now,)) or has_more_bars


def unused_people_step(db: sqlite3.Connection, after: int) -> int | None:
    """Delete rows that hold nothing for people with no games. Return where to go on, if at all."""
    last: int | None = db.execute(
        "SELECT max(user_id) FROM"
        " (SELECT user_id FROM people WHERE user_id > ? ORDER BY user_id LIMIT ?)",
        (after, _ROWS_AT_A_TIME),
    ).fetchone()[0]
    db.execute(
        "DELETE FROM people WHERE user_id > ? AND user_id <= ? AND dms AND nudges AND NOT autoplay"
        " AND NOT instant AND NOT screen_reader AND invitations AND language IS NULL"
        " AND NOT expects_dms AND NOT second_tap"
        " AND NOT EXISTS (SELECT 1 FROM seats WHERE seats.user_id = people.user_id)",
        (after, last),
    )
    return last


def _unname_entrant(db: sqlite3.Connection, user_id: int, place_id: int | None) -> None:
    """Keep someone's scores under no name, so that nobody else's result moves."""
    who = {"who": user_id, "place": place_id, "nobody": -1 - secrets.randbits(60)}
    theirs = f"user_id = :who AND (:place IS NULL OR {_PLACE_OF_ROW} = :place)"
    for statement in (
        f"DELETE FROM news WHERE challenge_id NOT NULL AND {theirs}",
        f"DELETE FROM challenge_scores WHERE {theirs} AND score IS NULL",
        f"DELETE FROM challenge_entrants WHERE {theirs} AND NOT finished",
        f"UPDATE challenge_scores SET user_id = :nobody, table_id = NULL WHERE {theirs}",
        f"UPDATE challenge_entrants SET user_id = :nobody, name = '', username = '' WHERE {theirs}",
    ):
        db.execute(statement, who)
    for column in ("opener_id", "closed_by"):
        db.execute(
            f"UPDATE challenges SET {column} = NULL"
            f" WHERE {column} = :who AND place_id = coalesce(:place, place_id)",
            who,
        )


def _reset_challenges(db: sqlite3.Connection, place_id: int) -> bool:
    """Those under way go on, as games do. A day keeps its entries, but not their scores."""
    if _delete_a_challenge(db, "place_id = ? AND phase IN ('over', 'gone')", (place_id,)):
        return True
    days = "challenge_id IN (SELECT id FROM challenges WHERE place_id = ? AND day NOT NULL)"
    for name, cleared in zip(_ENTRANTS_ROWS, ("score = NULL", "finished = 0"), strict=True):
        db.execute(f"DELETE FROM {name} WHERE {days} AND user_id < 0", (place_id,))
        db.execute(f"UPDATE {name} SET {cleared} WHERE {days}", (place_id,))
    return False


def _delete_a_challenge(db: sqlite3.Connection, where: str, values: Sequence[object]) -> bool:
    if (
        row := db.execute(f"SELECT id FROM challenges WHERE {where} LIMIT 1", values).fetchone()
    ) is None:
        return False
    key = "challenge_id, deal, user_id"
    if not _delete_some(db, "challenge_scores", key, "challenge_id = ?", (row["id"],)):
        db.execute("DELETE FROM challenges WHERE id = ?", (row["id"],))
    return True


def _delete_some(
    db: sqlite3.Connection, name: str, key: str, where: str, values: Sequence[object]
) -> bool:
    some = f"SELECT {key} FROM {name} WHERE {where} LIMIT {_ROWS_AT_A_TIME}"
    deleted = db.execute(f"DELETE FROM {name} WHERE ({key}) IN ({some})", values).rowcount
    return deleted == _ROWS_AT_A_TIME
