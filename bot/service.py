"""The life of a running bot, from opening the database to the last request."""

import asyncio
import gc
import logging
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial

import discord
from discord.gateway import DiscordWebSocket
from yarl import URL

from bot.app import Surroundings
from bot.client import HeartsBot
from bot.connection import account, bans, identifies, shortcuts
from bot.connection.bans import BannedError
from bot.connection.proxy import Proxies
from bot.errors import RefusedTokenError, SetupError, UnreachableError
from bot.helper.jobs import HelpedPainter, HelpedThinker, Helpers, running_helpers
from bot.hosting import database_file, losses, restoring
from bot.hosting.database_lock import exclusive_lock
from bot.hosting.database_watch import DatabaseWatch
from bot.monitor import Monitor
from bot.output import print_notice
from bot.settings import Settings
from cogs.delivery.http.token_http import DirectTokenHttp
from cogs.delivery.scheduling.limits import Limits, limits_for
from engine.computer.search.trouble import NO_NUMBA, WHAT_IS_LOST, has_numba
from engine.store import Database, UnusableDatabaseError
from engine.store.file.backups import Backups
from engine.tables import StorageError

log = logging.getLogger(__name__)

_Surround = Callable[[], Surroundings]  # each client closes its own
_AUTHENTICATION_FAILED = 4004
_OBJECTS_BETWEEN_COLLECTIONS = 250_000
# The database's thread waits this long for the interpreter after each statement, on a busy bot.
_SWITCH_SECONDS = 0.0005


async def serve(settings: Settings, limits: Limits | None = None) -> None:
    """Run until cancelled, then drain. Raise `SetupError` if the bot cannot go on."""
    database_file.refuse_old_sqlite()
    _tune_garbage_collector()
    sys.setswitchinterval(_SWITCH_SECONDS)
    monitor = Monitor()
    with exclusive_lock(settings.database) as lock:
        async with (
            monitor.listening(settings.metrics_host, settings.metrics_port),
            running_helpers() as helpers,
        ):
            surround = partial(_surroundings, limits or limits_for(settings.pace), helpers)
            while True:  # again only if the database was deleted, and has been put back
                watch = DatabaseWatch(await _prepare(settings), lock)
                await watch.guard(_run(settings, surround, monitor))


def _surroundings(limits: Limits, helpers: Helpers) -> Surroundings:
    thinker, painter = HelpedThinker(helpers), HelpedPainter(helpers)
    given = Surroundings(limits, thinker=thinker, painter=painter, token_http=DirectTokenHttp)
    for helper in helpers:
        helper.lasting_troubles = given.helper_troubles
    return given


def _tune_garbage_collector() -> None:
    """Keep the cycle collector off the imported modules, and make its passes rare.

    Each stops a busy bot for a tenth of a second or more, and hardly ever finds anything.
    """
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


async def _prepare(settings: Settings) -> Backups:
    """Make or migrate the database, unless that would lose something."""
    backups = Backups(settings.database, settings.backups)
    losses.refuse_unusable(backups)
    restoring.remove_leftovers(settings.database)
    with _explaining_storage(settings):
        async with _opened(settings):
            return backups


async def _run(settings: Settings, surround: _Surround, monitor: Monitor) -> None:
    try:
        with _explaining_storage(settings):
            async with _opened(settings) as database:
                monitor.client = await _start(settings, database, surround, monitor)
        await _stay_connected(monitor.client)
    finally:
        if client := monitor.client:
            log.info("Stopping")
            monitor.client = None
            await client.close()


async def _start(
    settings: Settings, database: Database, surround: _Surround, monitor: Monitor
) -> HeartsBot:
    seconds = await database.read(bans.seconds_left)
    while True:
        if seconds:
            log.warning("%s", BannedError(seconds))
            monitor.ban_ends_at = asyncio.get_running_loop().time() + seconds
            await asyncio.sleep(seconds)
        try:
            shards = await _get_ready(settings, database)
            return await account.with_retries(partial(_log_in, settings, shards, surround))
        except BannedError as ban:
            seconds = ban.seconds
            with suppress(StorageError):
                await database.write(bans.remember, seconds)


async def _get_ready(settings: Settings, database: Database) -> int:
    """Do the steps that can fail or wait, before turn clocks start. Return the shard count."""
    _log_proxy_for(account.api_url(settings))
    found = await account.look_up(settings)
    _log_proxy_for(DiscordWebSocket.DEFAULT_GATEWAY)
    for line in found.how_to_install():
        print_notice(line)
    log.info("Starting as %s, with the database %s", found.name, database.path.absolute())
    if found.has_interactions_endpoint:
        log.warning(account.HAS_ENDPOINT_URL)
    if not has_numba():
        log.warning("%s. %s", NO_NUMBA, WHAT_IS_LOST)
    await identifies.wait_and_count(database, found.identifies, found.shards)
    return found.shards


@contextmanager
def _explaining_storage(settings: Settings) -> Iterator[None]:
    try:
        yield
    except UnusableDatabaseError as error:
        raise SetupError(str(error)) from None
    except StorageError:
        raise SetupError(f"Cannot read {settings.database}. Run `hearts doctor`.") from None


def _log_proxy_for(address: str | URL) -> None:
    if way := Proxies().describe(address):
        log.info("%s", way)


@asynccontextmanager
async def _opened(settings: Settings) -> AsyncIterator[Database]:
    database = Database(settings.database, settings.backups)
    try:
        await database.open()
        yield database
    finally:
        await database.close()


async def _log_in(settings: Settings, shards: int, surround: _Surround) -> HeartsBot:
    client = HeartsBot(settings, surround())
    shortcuts.skip_unread_parts(client)
    # Told the count, discord.py uses DEFAULT_GATEWAY rather than asking Discord for an address.
    client.shard_count = shards
    try:
        Proxies().apply_to(client.http)
        await client.login(settings.discord_token.get_secret_value())
    except BaseException:
        await client.close()
        raise
    return client


async def _stay_connected(client: HeartsBot) -> None:
    """discord.py reconnects by itself, so `connect` ends only when it has given up."""
    code = None
    try:
        await client.connect()
    except discord.ConnectionClosed as error:
        code = error.code
    if code == _AUTHENTICATION_FAILED:
        raise RefusedTokenError(account.REFUSED_TOKEN)
    raise UnreachableError(f"Discord closed the connection (code {code}). Start the bot again.")
