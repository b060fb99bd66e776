"""What has been posted in Discord, kept so that a restart neither repeats nor skips any of it."""

import sqlite3
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from engine.challenges.challenge import Challenge
from engine.store import rows
from engine.tables import Table
from engine.tables.glance import Glance
from engine.tournaments.tournament import Tournament

Subject = Table | Tournament | Challenge
TABLES, TOURNAMENTS, CHALLENGES = "tables", "tournaments", "challenges"
_SUBJECTS = {Table: TABLES, Glance: TABLES, Tournament: TOURNAMENTS, Challenge: CHALLENGES}


@dataclass(frozen=True, slots=True)
class Token:
    """A click's leave to edit its own messages, and to post a few more."""

    value: str = field(repr=False)
    expires_at: float
    follow_ups: int  # messages that it may still post
    original_id: int | None  # the message that it answered with or updated
    message_ids: tuple[int, ...] = ()  # that it has posted since
    takes_files: bool = True  # its owner's permissions bind it

    def owns(self, message_id: int | None) -> bool:
        return message_id is not None and message_id in (self.original_id, *self.message_ids)


class Nudge(NamedTuple):
    message_id: int
    seat: int
    turn: int


class Invitation(NamedTuple):
    message_id: int
    guests: tuple[int, ...]  # the numbers of those whom it names
    is_call: bool = False  # to whoever asked to hear of games


class PostKey(NamedTuple):
    subject: str
    subject_id: int
    channel_id: int

    @classmethod
    def of(cls, subject: Subject) -> "PostKey":
        return cls(_SUBJECTS[type(subject)], subject.id, subject.channel_id)


class Post(NamedTuple):
    """A subject's public message, and the lesser ones around it.

    A message is replaced by posting the new one and then deleting the old, and the bot may die
    between any two steps. So `old_message_id` is first set to `message_id` itself.
    """

    message_id: int | None = None
    old_message_id: int | None = None
    is_end_posted: bool = False  # as a new message, since an edit tells nobody
    is_final: bool = False
    tokens: tuple[Token, ...] = ()  # oldest first
    nudges: tuple[Nudge, ...] = ()
    invitations: tuple[Invitation, ...] = ()

    @property
    def is_being_replaced(self) -> bool:
        return self.message_id is not None and self.old_message_id == self.message_id

    @property
    def replaced_id(self) -> int | None:
        return None if self.is_being_replaced else self.old_message_id

    @property
    def unfinished_ids(self) -> list[int]:
        """List the messages that have yet to be edited or deleted."""
        lesser = (it.message_id for group in (self.nudges, self.invitations) for it in group)
        current = None if self.is_final else self.message_id
        return list(filter(None, [current, self.old_message_id, *lesser]))


class Receipts(NamedTuple):
    """The latest deal or turn of which a seat has had each sort of alert."""

    hand_deal: int = 0
    dm_turn: int = 0
    nudge_turn: int = 0


_LISTS: dict[str, TypeAdapter[Any]] = {
    name: TypeAdapter(Post.__annotations__[name]) for name in ("tokens", "nudges", "invitations")
}
_IS_UNSETTLED = "NOT is_final OR coalesce(old_message_id, tokens, nudges, invitations) IS NOT NULL"


def get(db: sqlite3.Connection, key: PostKey) -> Post | None:
    query = "SELECT * FROM posts WHERE subject = ? AND subject_id = ? AND channel_id = ?"
    if (row := db.execute(query, key).fetchone()) is None:
        return None
    lists = {name: it.validate_json(row[name] or "[]") for name, it in _LISTS.items()}
    return rows.read_as(Post, row, **lists)


def put(db: sqlite3.Connection, key: PostKey, post: Post) -> None:
    row = key._asdict() | post._asdict()
    row |= {
        name: it.dump_json(row[name]).decode() if row[name] else None for name, it in _LISTS.items()
    }
    if rows.exists(db, key.subject, key.subject_id):
        rows.insert(db, "posts", row, "REPLACE")


def receipts(db: sqlite3.Connection, seat: tuple[int, int]) -> Receipts:
    query = "SELECT * FROM receipts WHERE table_id = ? AND seat = ?"
    return rows.read_as(Receipts, db.execute(query, seat).fetchone())


def put_receipts(db: sqlite3.Connection, seat: tuple[int, int], sent: Receipts) -> None:
    if rows.exists(db, TABLES, seat[0]):
        rows.insert(
            db, "receipts", {"table_id": seat[0], "seat": seat[1], **sent._asdict()}, "REPLACE"
        )


def unsettled_tables(db: sqlite3.Connection) -> set[int]:
    """List the tables that a restarted bot owes a message, whether or not a chore is due."""
    found = db.execute(
        f"""
        SELECT id FROM posts INDEXED BY posts_unsettled CROSS JOIN tables ON id = subject_id
        WHERE subject = '{TABLES}' AND ({_IS_UNSETTLED}) AND posts.channel_id = tables.channel_id
        AND (
            tokens IS NOT NULL
            OR stage NOT IN ('lobby', 'playing', 'gone') AND NOT is_final
            OR venue = 'server' AND stage != 'gone' AND (
                coalesce(old_message_id, invitations) IS NOT NULL
                OR nudges IS NOT NULL AND stage != 'playing'
            )
            OR stage = 'playing' AND length(awaited) > (
                SELECT count(*) FROM receipts WHERE table_id = id AND instr(awaited, seat)
                AND turn IN (dm_turn, nudge_turn)
            ) AND CASE WHEN json_valid(setup) THEN json_extract(setup, '$.speed') = 'slow' END
        )
        """
    )
    return {row["id"] for row in found}


def other_unsettled(db: sqlite3.Connection) -> list[PostKey]:
    query = f"SELECT * FROM posts WHERE subject IN (?, ?) AND ({_IS_UNSETTLED})"
    return [rows.read_as(PostKey, row) for row in db.execute(query, (TOURNAMENTS, CHALLENGES))]
