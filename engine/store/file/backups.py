"""The bot's own copies of its database: their names, the room they take, and when they go."""

import errno
import hashlib
import os
import re
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from enum import StrEnum
from itertools import count
from pathlib import Path
from typing import NamedTuple

from engine.store.file import copying

KEPT_DAYS = 14
_MEGABYTE = 2**20
_LEAST_FOR_GAMES, _MOST_FOR_GAMES = 10 * _MEGABYTE, 64 * _MEGABYTE  # the -wal file takes 8
_PARTIAL = ".partial"


class Reason(StrEnum):
    DAILY = "daily"
    UPGRADE = "before-upgrade"
    REPLACED = "replaced"  # by a restore
    RESCUED = "rescued"  # from a running bot whose file was replaced


_ANY_OWN_NAME = re.compile(
    rf".*-({'|'.join(Reason)})-\d{{4}}-\d\d-\d\d-\d{{6}}-([0-9a-f]{{6}})\.db"
)


class Copy(NamedTuple):
    made_at: float  # the file's date
    path: Path
    reason: Reason

    @property
    def is_checked(self) -> bool:
        """The others are kept whatever their state, since they may be all that there is."""
        return self.reason is Reason.DAILY


class NoRoomError(OSError):
    def __init__(self, folder: Path, needed: int) -> None:
        free = shutil.disk_usage(folder).free
        super().__init__(
            errno.ENOSPC,
            f"there is not enough space in {folder}: {needed / _MEGABYTE:.1f} MB must be free, "
            f"and {free / _MEGABYTE:.1f} MB is",
        )


class DamagedCopyError(sqlite3.DatabaseError):
    def __init__(self) -> None:
        super().__init__("part of the database cannot be read")


class Backups:
    """A folder that hosts also keep files in, so the bot's own are known by their exact names."""

    def __init__(self, database: Path, folder: Path | None = None) -> None:
        self.database = database
        self._default_folder = database.absolute().parent / "backups"
        self.folder = folder.absolute() if folder else self._default_folder

    def copies(self) -> list[Copy]:
        """List the copies made for this database, oldest first."""
        found = []
        for path, reason in self._own_files():
            with suppress(FileNotFoundError):
                found.append(Copy(path.stat().st_mtime, path, reason))
        return sorted(found)

    def newest_checked(self) -> Copy | None:
        return max((it for it in self.copies() if it.is_checked), default=None)

    def files_of_the_host(self) -> list[Path]:
        return [it for it in _files_in(self.folder) if not _ANY_OWN_NAME.match(it.name)]

    def new_path(self, reason: Reason, now: float) -> Path:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            why = "it is no folder" if error.errno == errno.EEXIST else error.strerror
            raise OSError(error.errno, f"{self.folder} cannot hold backups: {why}") from None
        dates = (datetime.fromtimestamp(second, UTC) for second in count(int(now)))
        start, tag = f"{self.database.stem}-{reason}", self._tag(self.folder)
        paths = (self.folder / f"{start}-{date:%Y-%m-%d-%H%M%S}-{tag}.db" for date in dates)
        return next(path for path in paths if not path.exists())

    def make(
        self,
        source: sqlite3.Connection,
        reason: Reason,
        now: float,
        should_stop: Callable[[], bool] = lambda: False,
    ) -> Path:
        """Write a copy, which appears only once it is whole and, if it is a daily one, checked."""
        path = self.new_path(reason, now)
        is_daily, partial = reason is Reason.DAILY, Path(f"{path}{_PARTIAL}")
        spare = room_for_games(self.folder, self.database) if is_daily else 0
        self.make_room(copying.size_of(source) + spare)

        def step(_: float) -> None:
            require_room(self.folder, spare)  # the games have gone on writing
            if should_stop():
                raise InterruptedError

        try:
            copying.write_copy(source, partial, step)
            if is_daily and not copying.is_intact(partial, should_stop):
                raise DamagedCopyError
            os.utime(partial, (now, now))
            copying.move_into_place(partial, path)
        finally:
            copying.remove(partial)
        return path

    def make_room(self, needed: int) -> None:
        """Delete the oldest copies until so much is free, unless that would not be enough."""
        if (short := needed - shutil.disk_usage(self.folder).free) <= 0:
            return
        disk = self.folder.stat().st_dev
        spare = [it.path for it in self._dispensable() if it.path.stat().st_dev == disk]
        if sum(path.stat().st_size for path in spare) >= short:
            self._delete_until_free(spare, needed)
        require_room(self.folder, needed)

    def tidy(self, now: float) -> None:
        """Delete what is too old or was left unfinished, and give way to games short of room."""
        for path, _ in list(self._own_files(_PARTIAL)):
            copying.remove(path)
        if newest := self.newest_checked():
            cutoff = min(now - KEPT_DAYS * 24 * 3600, newest.made_at)
            for copy in self._dispensable():
                if copy.made_at < cutoff:
                    copying.remove(copy.path)
        if self.folder.is_dir() and (needed := room_for_games(self.folder, self.database)):
            self._delete_until_free([it.path for it in self._dispensable()], needed)

    def _delete_until_free(self, paths: list[Path], needed: int) -> None:
        for path in paths:
            if shutil.disk_usage(self.folder).free < needed:
                copying.remove(path)

    def _dispensable(self) -> list[Copy]:
        """List all but the best copy. One of nothing is no reason to delete one of something."""
        copies = self.copies()
        best_first = sorted(copies, key=lambda it: (it.is_checked, it.made_at), reverse=True)
        if best_first and not holds_something(best_first[0].path):
            copies = [it for it in copies if not holds_something(it.path)]
        return [it for it in copies if it != best_first[0]]

    def _own_files(self, ending: str = "") -> Iterator[tuple[Path, Reason]]:
        """Look in the default folder too, and beside the database, where copies once went."""
        for folder in {_real(self.folder), _real(self._default_folder)}:
            start, end = f"{self.database.stem}-", f"-{self._tag(folder)}.db{ending}"
            for path in _files_in(folder):
                named = _ANY_OWN_NAME.fullmatch(path.name.removesuffix(ending))
                if named and path.name.startswith(start + named[1]) and path.name.endswith(end):
                    yield path, Reason(named[1])
        before_upgrade = rf"{re.escape(self.database.name)}\.schema-\d\.backup{re.escape(ending)}"
        for path in _files_in(self._default_folder.parent):
            if re.fullmatch(before_upgrade, path.name):
                yield path, Reason.UPGRADE

    def _tag(self, folder: Path) -> str:
        """Tell apart databases that share a folder, by a way there that outlasts moving both."""
        way = database = _real(self.database.absolute().parent) / self.database.name
        with suppress(ValueError):  # on another of Windows's drives
            way = Path(os.path.relpath(database, _real(folder)))
        return hashlib.blake2s(os.fsencode(way.as_posix()), digest_size=3).hexdigest()


def room_for_games(folder: Path, database: Path) -> int:
    """Return the bytes that a copy in this folder must leave free."""
    if folder.stat().st_dev != database.resolve().parent.stat().st_dev:
        return 0
    return max(_LEAST_FOR_GAMES, min(_MOST_FOR_GAMES, shutil.disk_usage(folder).total // 10))


def require_room(folder: Path, needed: int) -> None:
    if shutil.disk_usage(folder).free < needed:
        raise NoRoomError(folder, needed)


def _real(folder: Path) -> Path:
    return Path(os.path.realpath(folder))  # `resolve` raises on a loop of links


def _files_in(folder: Path) -> list[Path]:
    try:
        return [path for path in folder.iterdir() if path.is_file() and not path.is_symlink()]
    except OSError:
        return []


def holds_something(path: Path) -> bool:
    try:
        with closing(copying.connect_to(path, "immutable=1")) as db:
            return copying.was_ever_used(db)
    except sqlite3.Error:
        return True
