"""Delivers each piece of news once, by the best way: a live panel, else a DM, else one ping."""

from contextlib import suppress
from functools import partial

from cogs.delivery.http.faults import DeliveryError, Fault, unless_transient
from cogs.delivery.scheduling.outbox import Job, Priority, nonce
from cogs.features.challenge.screens import public as challenge_screens
from cogs.features.news.alerts import dm
from cogs.features.news.screens import news as screens
from cogs.handling.services import Services
from cogs.ui.message import Message
from cogs.words import Words
from engine.challenges.challenge import Challenge
from engine.store import news_rows
from engine.store.challenges import entries
from engine.store.news_rows import Notice
from engine.store.posts import Subject
from engine.tables import NoSuchTableError, Speed, StorageError, Table, Venue, agenda, table_view
from engine.tables import news as table_news
from engine.tables.errors import NoSuchChallengeError
from engine.tables.news import News, Topic
from engine.tournaments import news as tournament_news
from engine.tournaments.registry import NoSuchTournamentError
from engine.tournaments.tournament import Tournament

_MOST_REQUESTS, _REQUEST_SECONDS = 3, 600
_ARRIVALS = (Topic.JOINED, Topic.FILLED)
_WATCHING_SECONDS = 60  # for which a host is taken to be looking at their new lobby


class Notices:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._fresh: dict[int, list[Notice]] = {}  # by table, until its panels have the change
        self._to_ping: dict[object, dict[int, Notice]] = {}  # those that one message can tell
        self._requests: list[tuple[float, object]] = []

    async def start(self) -> None:
        for notice in await self._services.database.read(news_rows.waiting):
            self._want(notice)

    def add(self, notices: list[Notice]) -> None:
        for notice in notices:
            if notice.table_id is None:
                self._want(notice)
            elif self._services.panels.is_answering(notice.table_id, notice.news.user_id):
                self._services.background.spawn(
                    self._finish(notice)
                )  # the answer to their tap shows it
            elif self._is_one_too_many(notice):
                self._services.background.spawn(self._finish(notice))
            else:
                self._fresh.setdefault(notice.table_id, []).append(notice)

    def refresh(self, table: Table) -> None:
        for notice in self._fresh.pop(table.id, ()):
            is_slow = table.setup.speed is Speed.SLOW and notice.news.topic not in _ARRIVALS
            if is_slow or _must_notify(notice, table):
                self._want(notice)
            else:
                then = partial(self._after_panel, notice)
                self._services.panels.when_shown(table.id, notice.news.user_id, then)

    def _after_panel(self, notice: Notice, was_shown: bool) -> None:
        if was_shown:
            self._services.background.spawn(self._finish(notice))
        else:
            self._want(notice)

    def _want(self, notice: Notice) -> None:
        job = Job(_priority(notice), notice.news.user_id, partial(self._send_dm, notice.id))
        self._services.outbox.want(("news", notice.id), job)

    def _is_one_too_many(self, notice: Notice) -> bool:
        """Count a request, so that asking and withdrawing over and over cannot pester anyone."""
        if notice.news.topic not in (Topic.VOTE, Topic.PAUSE, *_ARRIVALS):
            return False
        now, request = self._services.tables.clock(), (notice.table_id, notice.news)
        self._requests = [it for it in self._requests if it[0] > now - _REQUEST_SECONDS]
        if sum(it == request for _, it in self._requests) >= _MOST_REQUESTS:
            return True
        self._requests.append((now, request))
        return False

    async def _send_dm(self, notice_id: int) -> None:
        if (current := await self._current(notice_id)) is None:
            return
        (notice, subject), user_id = current, current[0].news.user_id
        preferences = self._services.preferences(user_id)
        venue = subject.place.venue
        if preferences.dms and self._services.dms.may_write(user_id, venue):
            await self._try_dm(notice, subject, venue)
        elif preferences.nudges and not self._has_panel(notice, subject):
            self._want_ping(notice, subject)
        else:
            await self._finish(notice)

    async def _try_dm(self, notice: Notice, subject: Subject, venue: Venue) -> None:
        user_id = notice.news.user_id
        try:
            if channel_id := await self._services.dms.channel(user_id):
                message = self._as_dm(
                    self._services.languages.of_person(user_id), notice.news, subject
                )
                await self._services.api.post(
                    channel_id, message, nonce(subject, "news", notice.id)
                )
                await self._finish(notice)
                return
        except DeliveryError as error:
            if error.fault is Fault.TRANSIENT:
                raise
            await self._services.dms.note_failure(user_id, error, venue)
        self._want(notice)  # now that its channel is open, or known to be closed

    def _has_panel(self, notice: Notice, subject: Subject) -> bool:
        if not isinstance(subject, Table) or _must_notify(notice, subject):
            return False
        return self._services.panels.is_live(subject.id, notice.news.user_id)

    def _want_ping(self, notice: Notice, subject: Subject) -> None:
        key = ("ping", notice.table_id, notice.tournament_id, notice.challenge_id, *notice.news[1:])
        self._to_ping.setdefault(key, {})[notice.id] = notice
        job = self._services.senders.at(subject).job(_priority(notice), partial(self._ping, key))
        self._services.outbox.want(key, job)

    async def _ping(self, key: object) -> None:
        asked = list(self._to_ping.get(key, ()))
        current = [it for notice_id in asked if (it := await self._current(notice_id))]
        left_over: list[tuple[Notice, Subject]] = []
        if current:
            told = await self._post([notice for notice, _ in current], current[0][1])
            await self._finish(*(notice for notice, _ in current[:told]))
            left_over = current[told:]
        waiting = {it: n for it, n in self._to_ping.pop(key, {}).items() if it not in asked}
        if waiting:
            self._to_ping[key] = waiting
        for notice, subject in left_over:
            self._want_ping(notice, subject)

    async def _post(self, notices: list[Notice], subject: Subject) -> int:
        """Ping as many as fit, and return how many are dealt with, reachable or not."""
        say, sender = self._services.languages.of_place(subject), self._services.senders.at(subject)
        user_ids = [notice.news.user_id for notice in notices]
        message, count = screens.pinging(
            say, self._without_hand(say, notices[0].news, subject), user_ids
        )
        with unless_transient():
            if sender.can_post() and (not isinstance(subject, Table) or subject.kind.is_public):
                await sender.post(
                    message, nonce(subject, "ping", [it.id for it in notices[:count]])
                )
        return count

    async def _current(self, notice_id: int) -> tuple[Notice, Subject] | None:
        """Read a notice afresh, since its reader may have been forgotten or have answered."""
        if (notice := self._services.database.look_up(news_rows.get, notice_id)) is None:
            return None
        with suppress(NoSuchTableError, NoSuchTournamentError, NoSuchChallengeError):
            if notice.table_id:
                table = await self._services.tables.get(notice.table_id)
                if table_news.still_holds(notice.news, table):
                    return notice, table
            elif notice.challenge_id:
                challenge = await self._services.challenges.get(notice.challenge_id)
                user_id, topic, _ = notice.news
                done = self._services.database.look_up(
                    entries.deals_finished, challenge.id, user_id
                )
                if topic is Topic.OVER or (challenge.takes_plays and done != challenge.deals):
                    return notice, challenge
            else:
                tournament = await self._services.tournaments.get(notice.tournament_id or 0)
                if tournament_news.still_holds(notice.news, tournament):
                    return notice, tournament
        await self._finish(notice)
        return None

    def _as_dm(self, say: Words, news: News, subject: Subject) -> Message:
        if (
            isinstance(subject, Table)
            and not news.removal
            and subject.place.venue is not Venue.BOT_DM
        ):
            view, closes_at = table_view(subject), agenda.closes_at(subject)
            headline = screens.headline(say, news, view, closes_at, say("Refresh"))
            return dm(
                self._services, say, subject, subject.require_seat(news.user_id), headline=headline
            )
        return self._without_hand(say, news, subject)

    def _without_hand(self, say: Words, news: News, subject: Subject) -> Message:
        if isinstance(subject, Tournament):
            return screens.about_tournament(say, news, subject)
        board_id = self._services.posts.of(subject).message_id
        if isinstance(subject, Challenge):
            return challenge_screens.news(say, news.topic, subject, board_id)
        return screens.about_table(
            say, news, table_view(subject), agenda.closes_at(subject), board_id
        )

    async def _finish(self, *notices: Notice) -> None:
        with suppress(StorageError):  # the next start sends it again
            await self._services.database.write(news_rows.delete, [notice.id for notice in notices])


def _priority(notice: Notice) -> Priority:
    return Priority.HAND_DM if notice.news.topic in (Topic.OVER, Topic.REMINDER) else Priority.ALERT


def _must_notify(notice: Notice, table: Table) -> bool:
    """Say whether its reader has looked away, so that an edit of their panel would not do."""
    has_waited = table.last_click - table.opened_at > _WATCHING_SECONDS
    return notice.news.topic is Topic.CLOSING or (notice.news.topic in _ARRIVALS and has_waited)
