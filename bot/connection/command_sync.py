"""Tell Discord the slash commands, only when they have changed."""

import hashlib
import json
import logging
from contextlib import suppress

import discord
from discord import app_commands

from cogs.delivery.http.api import Api, Json
from cogs.delivery.http.faults import DeliveryError, Fault
from engine.background import Background
from engine.store import Database
from engine.store.file import facts
from engine.tables import StorageError

log = logging.getLogger(__name__)

_FACT = "commands"
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 2, 3600
_ENTRY_POINT = 4
_SET_BY_DISCORD = ("application_id", "version", "name_localized", "description_localized")


class CommandSync:
    """Works in the background and tries again later, so that no game waits on it."""

    def __init__(
        self, tree: app_commands.CommandTree[discord.Client], api: Api, database: Database
    ) -> None:
        self._tree = tree
        self._api = api
        self._database = database
        self._background = Background()
        self._retry_seconds = _FIRST_RETRY_SECONDS

    def start(self) -> None:
        self._background.spawn(self._sync())

    async def close(self) -> None:
        await self._background.close(0)

    async def _sync(self) -> None:
        tree, translator = self._tree, self._tree.translator or app_commands.Translator()
        commands = [await it.get_translated_payload(tree, translator) for it in tree.get_commands()]
        # It covers the application too: a new token may belong to one that has no commands yet.
        described = json.dumps([tree.client.application_id, commands], sort_keys=True)
        digest = hashlib.sha256(described.encode()).hexdigest()
        with suppress(StorageError):
            if await self._database.read(facts.get, _FACT) == digest:
                return
        try:
            synced = await self._send(commands)
        except DeliveryError as error:
            self._try_later(error)
            return
        log.info("Commands synced with Discord")
        with suppress(StorageError):  # the next start syncs them again, which does no harm
            ids = json.dumps({it["name"]: it["id"] for it in synced})
            await self._database.write(facts.put, facts.COMMAND_IDS, ids)
            await self._database.write(facts.put, _FACT, digest)

    async def _send(self, commands: list[Json]) -> list[Json]:
        try:
            return await self._api.set_commands(commands)
        except DeliveryError as error:
            if error.fault is not Fault.NEEDS_ENTRY_POINT:
                raise
            log.info("The application has Activities switched on, so its Entry Point command stays")
            kept = [
                {key: value for key, value in command.items() if key not in _SET_BY_DISCORD}
                for command in await self._api.commands()
                if command["type"] == _ENTRY_POINT
            ]
            return await self._api.set_commands([*commands, *kept])

    def _try_later(self, error: DeliveryError) -> None:
        seconds = max(self._retry_seconds, error.wait)
        self._retry_seconds = min(2 * self._retry_seconds, _LONGEST_RETRY_SECONDS)
        log.warning("Commands were not synced: %s. Next try in %d s", error, seconds)
        self._background.schedule("sync", seconds, self._sync)
