"""All the wiring: what is made, who hears of what, and the order of starting and stopping."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context, copy_context
from dataclasses import dataclass, field
from functools import partial

import discord
from discord.ext import commands

from bot.connection import bans
from bot.connection.command_sync import CommandSync
from bot.hosting.daily_backups import DailyBackups
from bot.hosting.owner_alerts import OwnerAlerts, Trouble
from bot.settings import Settings
from cogs.admin import HeartsAdmin
from cogs.art.painter import Painter
from cogs.clicks import Clicks
from cogs.command_words import CatalogueTranslator
from cogs.delivery.http.api import Api
from cogs.delivery.http.metrics import Metrics
from cogs.delivery.http.rate_limits import RateLimits
from cogs.delivery.http.token_http import TokenHttp
from cogs.delivery.messages.channels import Channels
from cogs.delivery.messages.dm_channels import DmChannels
from cogs.delivery.messages.emojis import CardEmojis
from cogs.delivery.messages.languages import Languages
from cogs.delivery.messages.owed import OwedMessages
from cogs.delivery.messages.panels import Panels
from cogs.delivery.messages.posts import Posts
from cogs.delivery.messages.public import PublicMessages
from cogs.delivery.messages.senders import Senders
from cogs.delivery.messages.tokens import Tokens
from cogs.delivery.scheduling.batches import Batches
from cogs.delivery.scheduling.limits import Limits
from cogs.delivery.scheduling.outbox import Outbox
from cogs.delivery.scheduling.token_limits import TokenLimits
from cogs.events import Events
from cogs.features.challenge.director import ChallengeDirector
from cogs.features.challenge.presenter import ChallengePresenter
from cogs.features.check import leftovers
from cogs.features.lobby import invitations, open_options
from cogs.features.menu.keeping import Menus
from cogs.features.news.alerts import Alerts, clicked_dm
from cogs.features.news.notices import Notices
from cogs.features.news.unseen_turns import UnseenTurns
from cogs.features.play.presenter import BoardPresenter
from cogs.features.play.screens.panel import panel
from cogs.features.practice import preparing
from cogs.features.schedule import server_events
from cogs.features.schedule.runner import ScheduleRunner
from cogs.features.standings import champion_role
from cogs.features.standings.champions import Champions
from cogs.features.tournament.kind import TOURNAMENT_GAME
from cogs.features.tournament.presenter import TournamentPresenter
from cogs.features.tournament.threads import Threads
from cogs.handling.answering import Answering
from cogs.handling.services import Services
from cogs.hearts import Hearts
from cogs.kinds import KINDS
from cogs.leaderboard import Leaderboard
from engine.background import Background
from engine.computer import Thinker
from engine.listeners import Listeners
from engine.store import Database, TableStore
from engine.store import posts as post_rows
from engine.store.challenges.registry import Challenges
from engine.store.erasing.eraser import Eraser
from engine.store.posts import PostKey
from engine.store.tournament_store import TournamentStore
from engine.tables import Clock, Place, Seating, StorageError, Tables, Timekeeper
from engine.tables.dealer import Dealer, shuffler
from engine.tables.errors import RefusalError
from engine.tables.running.capacity import Capacity
from engine.tables.running.chores import Chores
from engine.tournaments.director import Director
from engine.tournaments.registry import Tournaments

# For each of the three stages of finishing, which together must fit in Docker's ten seconds.
_DRAIN_SECONDS = 2.5
_LAST_ANSWER_SECONDS = 0.4  # each says only that the bot is restarting


@dataclass(frozen=True)
class Surroundings:
    """What `hearts run`, the demo or a test may have otherwise."""

    limits: Limits
    clock: Clock = lambda: discord.utils.utcnow().timestamp()
    new_dealer: Callable[[], Dealer] = shuffler
    seat_seed: Callable[[], int | None] = lambda: secrets.randbits(64)
    thinker: Thinker = field(default_factory=Thinker)
    painter: Painter = field(default_factory=Painter)
    token_http: Callable[[discord.Client], TokenHttp] = TokenHttp
    helper_troubles: Listeners[str] = field(default_factory=Listeners)


class App:
    def __init__(
        self, client: commands.AutoShardedBot, settings: Settings, given: Surroundings
    ) -> None:
        self._client = client
        self._context: Context | None = None
        limits, clock, background = given.limits, given.clock, Background()
        database = Database(settings.database, settings.backups)
        self.batches, token_limits = Batches(background, limits), TokenLimits(limits.for_a_token)
        outbox = Outbox(background, self.batches, limits, token_limits)
        posts = Posts(database, outbox)

        table_store, tournament_store = TableStore(database, KINDS), TournamentStore(database)
        tables = Tables(
            table_store,
            clock,
            given.new_dealer,
            lambda it: it.kind.is_public and posts.is_unfinished(it),
        )
        tournaments = Tournaments(tournament_store, clock)
        challenges = Challenges(database, clock)
        capacity = Capacity(clock, settings.table_limit, self.batches.is_behind)
        seating, chores = Seating(tables, capacity), Chores(tables, given.thinker)

        self.metrics, self.rate_limits = Metrics(), RateLimits(tables.downtime)
        api = Api(client, self.metrics, self.rate_limits, given.painter, given.token_http(client))
        channels, languages, emojis = Channels(), Languages(database), CardEmojis(api, outbox)
        tokens = Tokens(posts, limits, clock, background)
        senders = Senders(api, channels, tokens, token_limits)
        dms = DmChannels(api, database, clock)
        public = (outbox, senders, posts, languages, background)

        self.services = services = Services(
            limits=limits,
            database=database,
            tables=tables,
            seating=seating,
            chores=chores,
            tournaments=tournaments,
            challenges=challenges,
            eraser=Eraser(database, tables, seating, tournaments, challenges),
            thinker=given.thinker,
            seat_seed=given.seat_seed,
            background=background,
            api=api,
            outbox=outbox,
            senders=senders,
            posts=posts,
            channels=channels,
            languages=languages,
            dms=dms,
            owed=OwedMessages(database, outbox, api, channels, dms, clock),
            emojis=emojis,
            tokens=tokens,
            panels=Panels(panel, outbox, senders, posts, emojis),
            boards=PublicMessages(BoardPresenter(tables), *public),
            tournament_messages=PublicMessages(TournamentPresenter(tournaments, posts), *public),
            challenge_messages=PublicMessages(ChallengePresenter(challenges), *public),
            clicked_dm=clicked_dm,
        )
        self.answering = Answering(services, self.metrics)
        self.timekeeper = Timekeeper(tables, chores, settings.pace)
        self.backups = DailyBackups(database, clock)
        self._director = Director(tournaments, tables, TOURNAMENT_GAME)
        self._notices = Notices(services)
        self._events, self._champions = Events(client, services), Champions(services)
        self._menus, self._schedules = Menus(services), ScheduleRunner(services)
        self._command_sync = CommandSync(client.tree, api, database)
        table_store.news.add(self._notices.add)
        tournament_store.news.add(self._notices.add)
        challenges.news.add(self._notices.add)
        self._connect_listeners(services)
        self._owner_alerts = self._alerts_for_owner(given) if settings.owner_alerts else None

    def _alerts_for_owner(self, given: Surroundings) -> OwnerAlerts:
        alerts, services = OwnerAlerts(self._client, self.services), self.services
        self.backups.tries.add(alerts.backup_tried)
        self.rate_limits.bot_wide_waits.add(alerts.ban_began)
        given.helper_troubles.add(partial(alerts.tell, Trouble.HELPER))
        services.database.damage_found.add(partial(alerts.tell, Trouble.DAMAGE))
        services.seating.capacity.refusals_at_limit.add(partial(alerts.tell, Trouble.FULL))
        services.seating.capacity.refusals_when_behind.add(partial(alerts.tell, Trouble.BEHIND))
        return alerts

    def _connect_listeners(self, services: Services) -> None:
        alerts = Alerts(services, UnseenTurns(services, self.answering.is_serving))
        threads, spawn = Threads(services), services.background.spawn
        challenge_director = ChallengeDirector(services)
        services.tables.changes.add(
            services.seating.capacity.note,
            self.timekeeper.schedule,
            services.panels.refresh,
            threads.table_changed,
            alerts.refresh,
            self._notices.refresh,
            partial(invitations.refresh, services),
            partial(open_options.refresh, services),
            lambda table: services.boards.refresh(table) if table.kind.is_public else None,
            self._director.table_changed,
            challenge_director.table_changed,
            self._menus.table_changed,
            partial(preparing.table_changed, services),
        )
        services.challenges.changes.add(
            lambda it: services.challenge_messages.refresh(it) if it.is_public else None,
            challenge_director.challenge_changed,
            self._menus.subject_changed,
        )
        services.tournaments.changes.add(
            services.tournament_messages.refresh,
            threads.tournament_changed,
            self._director.tournament_changed,
            self._champions.tournament_changed,
            partial(server_events.refresh, services),
            self._menus.subject_changed,
        )
        services.menu_uses.add(self._menus.menu_used)
        services.schedule_changes.add(self._schedules.look_soon, self._menus.refresh)
        services.posts.changes.add(lambda key: spawn(self._republish(key)))
        services.channels.changes.add(
            lambda it: self._look_again(lambda place: place.channel_id == it)
        )
        services.languages.server_changes.add(
            lambda it: self._look_again(lambda place: place.id == it), self._menus.refresh
        )
        services.languages.person_changes.add(services.panels.change_language)
        services.panels.losses.add(alerts.panel_lost)
        services.eraser.interruptions.add(self._events.resume_erasing_soon)
        services.eraser.completions.add(lambda: spawn(champion_role.move_all(services)))
        self.answering.all_answered.add(alerts.all_answered)
        self.rate_limits.bot_wide_waits.add(lambda seconds: spawn(self._note_ban(seconds)))

    async def start(self) -> None:
        client, services = self._client, self.services
        await services.database.open()
        await services.languages.load()
        taking_commands = (it(self.answering) for it in (Hearts, Leaderboard, HeartsAdmin, Clicks))
        for cog in (*taking_commands, self._events, self._champions, self._menus, self._schedules):
            await client.add_cog(cog)
        services.outbox.count_login()
        await client.tree.set_translator(CatalogueTranslator())
        self._command_sync.start()
        services.tables.downtime.shards.count = shards = client.shard_count or 1
        for shard_id in range(shards):  # no click arrives until each has connected
            self.timekeeper.connection_lost(shard_id)
        await self.timekeeper.start(await services.database.read(post_rows.unsettled_tables))
        self._context = copy_context()
        await services.tournaments.start()
        await services.challenges.start()
        for key in await services.database.read(post_rows.other_unsettled):
            await self._republish(key)
        await self._notices.start()
        await services.owed.send_waiting()
        await leftovers.remove_all(services)
        services.emojis.start()
        if self._owner_alerts:
            self._owner_alerts.start()
        self.backups.start()

    async def finish(self) -> None:
        """Finish the clicks and requests in hand. What is still owed goes after the next start."""
        services = self.services
        await self.answering.close(_DRAIN_SECONDS)
        await asyncio.gather(
            self.timekeeper.close(_DRAIN_SECONDS), self._director.close(_DRAIN_SECONDS)
        )
        if context := self._context:  # the one that it started in, whose clocks it has gone by
            self._context = None
            await context.run(asyncio.create_task, self.timekeeper.downtime_log.store())
        services.outbox.close()
        await services.background.close(_DRAIN_SECONDS)
        await services.thinker.close()
        await self._command_sync.close()
        await self.backups.close()

    async def close(self) -> None:
        """Answer the last clicks, once no more can arrive, and let go of everything."""
        services = self.services
        await self.answering.close(_LAST_ANSWER_SECONDS)
        await services.background.close(_LAST_ANSWER_SECONDS)
        services.panels.close()
        await services.api.close()
        await services.database.close()

    def _look_again(self, where: Callable[[Place], bool]) -> None:
        self.services.boards.look_again(where)
        self.services.tournament_messages.look_again(where)
        self.services.challenge_messages.look_again(where)

    async def _republish(self, key: PostKey) -> None:
        republish = {
            post_rows.TABLES: self.services.tables.republish,
            post_rows.TOURNAMENTS: self.services.tournaments.republish,
            post_rows.CHALLENGES: self.services.challenges.republish,
        }
        with suppress(RefusalError):  # it has been erased or set aside
            await republish[key.subject](key.subject_id)

    async def _note_ban(self, seconds: float) -> None:
        with suppress(StorageError):
            await self.services.database.write(bans.remember, seconds)
