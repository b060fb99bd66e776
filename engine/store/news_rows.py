"""News that is waiting to be delivered."""

import sqlite3
from collections.abc import Collection, Iterable
from typing import NamedTuple

from engine.store import rows
from engine.tables.news import News, Topic


class Notice(NamedTuple):
    id: int
    table_id: int | None
    tournament_id: int | None
    challenge_id: int | None
    news: News


def add(
    db: sqlite3.Connection,
    items: Iterable[News],
    *,
    table_id: int | None = None,
    tournament_id: int | None = None,
    challenge_id: int | None = None,
) -> list[Notice]:
    added = []
    for news in items:
        if table_id and not rows.exists(db, "tables", table_id):
            break
        row = {"table_id": table_id, "tournament_id": tournament_id, "user_id": news.user_id}
        row["challenge_id"] = challenge_id
        notice_id = rows.insert(
            db, "news", row | {"topic": news.topic} | rows.removal_columns(news.removal)
        )
        added.append(Notice(notice_id, table_id, tournament_id, challenge_id, news))
    return added


def waiting(db: sqlite3.Connection) -> list[Notice]:
    return [_notice(row) for row in db.execute("SELECT * FROM news ORDER BY id")]


def get(db: sqlite3.Connection, notice_id: int) -> Notice | None:
    row = db.execute("SELECT * FROM news WHERE id = ?", (notice_id,)).fetchone()
    return _notice(row) if row else None


def delete(db: sqlite3.Connection, notice_ids: Collection[int]) -> None:
    db.executemany("DELETE FROM news WHERE id = ?", [(it,) for it in notice_ids])


def _notice(row: sqlite3.Row) -> Notice:
    news = News(row["user_id"], Topic(row["topic"]), rows.read_removal(row))
    return rows.read_as(Notice, row, news=news)
