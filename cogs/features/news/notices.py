"""Delivers each piece of news once, by the best way: a live panel, else a DM, else one ping."""

from contextlib import suppress
from functools import partial

from cogs.delivery.http.api import Api
from cogs.delivery.http.faults import DeliveryError, Fault
from cogs.delivery.messages.channels import Channels
from cogs.delivery.messages.dm_channels import DmChannels
from cogs.delivery.messages.languages import Languages
from cogs.delivery.messages.panels import Panels
from cogs.delivery.messages.senders import Posters
from cogs.delivery.scheduling.outbox import Job, Outbox, Priority, nonce
from cogs.features.news.alerts import Alerts
from cogs.features.news.screens import news as screens
from cogs.ui.message import Message
from cogs.words import Words
from engine.background import Background
from engine.store import Database, news_rows, people
from engine.store.news_rows import Notice
from engine.tables import NoSuchTableError, Speed, StorageError, Table, Tables, agenda, table_view
from engine.tables import news as table_news
from engine.tables.news import News, Topic
from engine.tables.place import Venue
from engine.tournaments import news as tournament_news
from engine.tournaments.registry import NoSuchTournamentError, Tournaments
from engine.tournaments.tournament import Tournament

_Subject = Table | Tournament
_MOST_REQUESTS, _REQUEST_SECONDS = 3, 600


class Notices:
    def __init__(
        self,
        api: Api,
        posters: Posters,
        outbox: Outbox,
        channels: Channels,
        languages: Languages,
        dms: DmChannels,
        panels: Panels,
        alerts: Alerts,
        tables: Tables,
        tournaments: Tournaments,
        database: Database,
        background: Background,
    ) -> None:
        self._api = api
        self._posters = posters
        self._outbox = outbox
        self._channels = channels
        self._languages = languages
        self._dms = dms
        self._panels = panels
        self._alerts = alerts
        self._tables = tables
        self._tournaments = tournaments
        self._database = database
        self._background = background
        self._fresh: dict[int, list[Notice]] = {}  # by table, until its panels have the change
        self._to_ping: dict[object, dict[int, Notice]] = {}  # those that one message can tell
        self._requests: list[tuple[float, object]] = []

    async def start(self) -> None:
        for notice in await self._database.read(news_rows.waiting):
            self._want(notice)

    def add(self, notices: list[Notice]) -> None:
        for notice in notices:
            if notice.table_id is None:
                self._want(notice)
            elif self._panels.is_answering(notice.table_id, notice.news.user_id):
                self._background.spawn(self._finish(notice))  # the answer to their tap shows it
            elif self._is_one_too_many(notice):
                self._background.spawn(self._finish(notice))
            else:
                self._fresh.setdefault(notice.table_id, []).append(notice)

    def refresh(self, table: Table) -> None:
        for notice in self._fresh.pop(table.id, ()):
            if table.setup.speed is Speed.SLOW or notice.news.topic is Topic.CLOSING:
                self._want(notice)
            else:
                then = partial(self._after_panel, notice)
                self._panels.when_shown(table.id, notice.news.user_id, then)

    def _after_panel(self, notice: Notice, was_shown: bool) -> None:
        if was_shown:
            self._background.spawn(self._finish(notice))
        else:
            self._want(notice)

    def _want(self, notice: Notice) -> None:
        job = Job(_priority(notice), notice.news.user_id, partial(self._send_dm, notice.id))
        self._outbox.want(("news", notice.id), job)

    def _is_one_too_many(self, notice: Notice) -> bool:
        """Count a request, so that asking and withdrawing over and over cannot pester anyone."""
        if notice.news.topic not in (Topic.VOTE, Topic.PAUSE):
            return False
        now, request = self._tables.clock(), (notice.table_id, notice.news)
        self._requests = [it for it in self._requests if it[0] > now - _REQUEST_SECONDS]
        if sum(it == request for _, it in self._requests) >= _MOST_REQUESTS:
            return True
        self._requests.append((now, request))
        return False

    async def _send_dm(self, notice_id: int) -> None:
        if (current := await self._current(notice_id)) is None:
            return
        (notice, subject), user_id = current, current[0].news.user_id
        preferences = self._database.look_up(people.preferences, user_id)
        venue = subject.place.venue if isinstance(subject, Table) else Venue.SERVER
        if preferences.dms and self._dms.may_write(user_id, venue):
            await self._try_dm(notice, subject, venue)
        elif preferences.nudges and not self._has_panel(notice):
            self._want_ping(notice, subject)
        else:
            await self._finish(notice)

    async def _try_dm(self, notice: Notice, subject: _Subject, venue: Venue) -> None:
        user_id = notice.news.user_id
        try:
            if channel_id := await self._dms.channel(user_id):
                message = self._as_dm(self._languages.of_person(user_id), notice.news, subject)
                await self._api.post(channel_id, message, nonce(subject, "news", notice.id))
                await self._finish(notice)
                return
        except DeliveryError as error:
            if error.fault is Fault.TRANSIENT:
                raise
            await self._dms.note_failure(user_id, error, venue)
        self._want(notice)  # now that its channel is open, or known to be closed

    def _has_panel(self, notice: Notice) -> bool:
        user_id, topic, _ = notice.news
        return topic is not Topic.CLOSING and self._panels.is_live(notice.table_id or 0, user_id)

    def _want_ping(self, notice: Notice, subject: _Subject) -> None:
        key = ("ping", notice.table_id, notice.tournament_id, *notice.news[1:])
        self._to_ping.setdefault(key, {})[notice.id] = notice
        send, priority = partial(self._ping, key), _priority(notice)
        if isinstance(subject, Table):
            self._outbox.want(key, self._posters.at(subject).job(subject, priority, send))
        else:
            self._outbox.want(key, Job(priority, subject.channel_id, send))

    async def _ping(self, key: object) -> None:
        asked = list(self._to_ping.get(key, ()))
        current = [it for notice_id in asked if (it := await self._current(notice_id))]
        left_over: list[tuple[Notice, _Subject]] = []
        if current:
            told = await self._post([notice for notice, _ in current], current[0][1])
            await self._finish(*(notice for notice, _ in current[:told]))
            left_over = current[told:]
        waiting = {it: n for it, n in self._to_ping.pop(key, {}).items() if it not in asked}
        if waiting:
            self._to_ping[key] = waiting
        for notice, subject in left_over:
            self._want_ping(notice, subject)

    async def _post(self, notices: list[Notice], subject: _Subject) -> int:
        """Ping as many as fit, and return how many are dealt with, reachable or not."""
        say = self._languages.of_server(subject.place.id)
        if isinstance(subject, Table):
            say = self._languages.of_place(subject)
        user_ids = [notice.news.user_id for notice in notices]
        message, count = screens.pinging(
            say, _without_hand(say, notices[0].news, subject), user_ids
        )
        name = nonce(subject, "ping", [notice.id for notice in notices[:count]])
        try:
            if not isinstance(subject, Table):
                if self._channels.allows(subject.channel_id, "post"):
                    await self._api.post(subject.channel_id, message, name)
            elif subject.kind.is_public and (poster := self._posters.at(subject)).can_post(subject):
                await poster.post(subject, message, name)
        except DeliveryError as error:
            if error.fault is Fault.TRANSIENT:
                raise
        return count

    async def _current(self, notice_id: int) -> tuple[Notice, _Subject] | None:
        """Read a notice afresh, since its reader may have been forgotten or have answered."""
        if (notice := self._database.look_up(news_rows.get, notice_id)) is None:
            return None
        with suppress(NoSuchTableError, NoSuchTournamentError):
            if notice.table_id:
                table = await self._tables.get(notice.table_id)
                if table_news.still_holds(notice.news, table):
                    return notice, table
            else:
                tournament = await self._tournaments.get(notice.tournament_id or 0)
                if tournament_news.still_holds(notice.news, tournament):
                    return notice, tournament
        await self._finish(notice)
        return None

    def _as_dm(self, say: Words, news: News, subject: _Subject) -> Message:
        if (
            isinstance(subject, Table)
            and not news.removal
            and subject.place.venue is not Venue.BOT_DM
        ):
            view, closes_at = table_view(subject), agenda.closes_at(subject)
            headline = screens.headline(say, news, view, closes_at, say("Refresh"))
            return self._alerts.with_hand(say, subject, news.user_id, headline)
        return _without_hand(say, news, subject)

    async def _finish(self, *notices: Notice) -> None:
        with suppress(StorageError):  # the next start sends it again
            await self._database.write(news_rows.delete, [notice.id for notice in notices])


def _without_hand(say: Words, news: News, subject: _Subject) -> Message:
    if isinstance(subject, Table):
        return screens.about_table(say, news, table_view(subject), agenda.closes_at(subject))
    return screens.about_tournament(say, news, subject)


def _priority(notice: Notice) -> Priority:
    return Priority.HAND_DM if notice.news.topic is Topic.OVER else Priority.ALERT
