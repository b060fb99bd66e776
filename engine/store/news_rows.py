"""News that is waiting to be delivered."""

import sqlite3
from collections.abc import Collection, Iterable
from typing import NamedTuple

from engine.tables.news import News, Topic
from engine.tables.seat import Removal, Role


class Notice(NamedTuple):
    id: int
    table_id: int | None
    tournament_id: int | None
    news: News


def add(
    db: sqlite3.Connection,
    items: Iterable[News],
    *,
    table_id: int | None = None,
    tournament_id: int | None = None,
) -> list[Notice]:
    added = []
    for news in items:
        inserted = db.execute(
            "INSERT INTO news SELECT NULL, ?1, ?2, ?3, ?4, ?5, ?6"
            " WHERE ?1 IS NULL OR EXISTS (SELECT 1 FROM tables WHERE id = ?1)",  # unless erased
            (table_id, tournament_id, news.user_id, news.topic, *removal_columns(news.removal)),
        )
        if inserted.rowcount and inserted.lastrowid:
            added.append(Notice(inserted.lastrowid, table_id, tournament_id, news))
    return added


def waiting(db: sqlite3.Connection) -> list[Notice]:
    return [_notice(row) for row in db.execute("SELECT * FROM news ORDER BY id")]


def get(db: sqlite3.Connection, notice_id: int) -> Notice | None:
    row = db.execute("SELECT * FROM news WHERE id = ?", (notice_id,)).fetchone()
    return _notice(row) if row else None


def delete(db: sqlite3.Connection, notice_ids: Collection[int]) -> None:
    db.executemany("DELETE FROM news WHERE id = ?", [(it,) for it in notice_ids])


def removal_columns(removal: Removal | None) -> tuple[str | None, int | None]:
    return removal or (None, None)


def read_removal(row: sqlite3.Row) -> Removal | None:
    return Removal(Role(row["removed_as"]), row["removed_by"]) if row["removed_as"] else None


def _notice(row: sqlite3.Row) -> Notice:
    news = News(row["user_id"], Topic(row["topic"]), read_removal(row))
    return Notice(row["id"], row["table_id"], row["tournament_id"], news)
