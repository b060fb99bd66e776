"""What has been posted, at hand without waiting."""

import sqlite3
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import Any, Generic, TypeVar

from cogs.delivery.scheduling.outbox import Job, Outbox, Priority
from engine.background import Work
from engine.listeners import Listeners
from engine.recent import Recent
from engine.store import Database, posts
from engine.store.posts import Post, PostKey, Receipts, Subject
from engine.tables import StorageError, Table
from engine.tables.errors import DamagedError
from engine.tables.running.registry import MOST_IN_MEMORY

_Key = TypeVar("_Key", bound=Hashable)
_Row = TypeVar("_Row")
_ROWS_FOR_A_TABLE = 4


class _Rows(Generic[_Key, _Row]):
    """What was sent stays sent, so a row holds at once, and writing it is tried until it works."""

    def __init__(
        self,
        database: Database,
        outbox: Outbox,
        read: Callable[[sqlite3.Connection, _Key], _Row | None],
        write: Callable[[sqlite3.Connection, _Key, _Row], None],
    ) -> None:
        self._database, self._outbox, self._read, self._write = database, outbox, read, write
        self.changes = Listeners[_Key]()
        self._known: Recent[_Key, _Row | None] = Recent(_ROWS_FOR_A_TABLE * MOST_IN_MEMORY)

    def get(self, key: _Key) -> _Row | None:
        if key not in self._known:
            self._known[key] = None
            with suppress(StorageError, ValueError):  # at worst something is sent again
                self._known[key] = self._database.look_up(self._read, key)
        return self._known[key]

    def put(self, key: _Key, row: _Row) -> Work:
        self._known[key] = row
        return self._store_or_retry(key)

    async def _store_or_retry(self, key: _Key) -> None:
        try:
            await self._store(key)
        except StorageError:
            job = Job(Priority.ALERT, None, partial(self._store, key), as_bot=False)
            self._outbox.want(("row", key), job)
        self.changes(key)

    async def _store(self, key: _Key) -> None:
        with suppress(DamagedError):
            if (row := self._known.get(key)) is not None:
                await self._database.write(self._write, key, row)


class Posts:
    """A change holds from the call, and is on the disk once it has been awaited."""

    def __init__(self, database: Database, outbox: Outbox) -> None:
        self._posts = _Rows(database, outbox, posts.get, posts.put)
        self.get, self.put, self.changes = self._posts.get, self._posts.put, self._posts.changes
        self._receipts = _Rows(database, outbox, posts.receipts, posts.put_receipts)

    def of(self, subject: Subject) -> Post:
        """Nothing is owed for a subject that closed without ever having been shown."""
        return self.get(PostKey.of(subject)) or Post(is_final=not subject.is_open)

    def is_unfinished(self, subject: Subject) -> bool:
        post = self.of(subject)
        is_in_reach = bool(post.tokens) or not subject.place.needs_tokens
        return not post.is_final or (is_in_reach and bool(post.unfinished_ids))

    def update(self, subject: Subject, **changes: Any) -> Work:
        return self.put(PostKey.of(subject), self.of(subject)._replace(**changes))

    def receipts(self, table: Table, seat: int) -> Receipts:
        return self._receipts.get((table.id, seat)) or Receipts()

    def note_receipts(self, table: Table, seat: int, **sent: int) -> Work:
        return self._receipts.put((table.id, seat), self.receipts(table, seat)._replace(**sent))
