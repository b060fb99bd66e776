"""Which language each message is in: its reader's if it is private, and else its place's."""

from contextlib import suppress

import discord

from cogs.delivery.messages.reply import Reply
from cogs.words import FALLBACK, Words, catalogue_for, for_locale
from engine.listeners import Listeners
from engine.recent import Recent
from engine.store import Database, languages
from engine.store.languages import Language
from engine.store.posts import Subject
from engine.tables import StorageError
from engine.tournaments.tournament import Tournament


class Languages:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._people: Recent[int, Language] = Recent(20_000)
        self._servers: dict[int, Language] = {}
        self.server_changes = Listeners[int]()
        self.person_changes = Listeners[int, Words]()

    async def load(self) -> None:
        """Read the database afresh: at the start, and after tidying has deleted rows."""
        self._servers = await self._database.read(languages.of_servers)
        self._people.clear()

    async def observe(self, reply: Reply) -> None:
        """Remember the languages that come with a click or command, and answer in those chosen."""
        interaction = reply.interaction
        with suppress(StorageError):  # Discord's own will do for this answer
            person = self._person(reply.user_id)
            reply.words = for_locale(person.chosen or interaction.locale.value)
            if person.reported != (reported := _unless_english(interaction.locale)):
                await self._set_person(reply.user_id, person._replace(reported=reported))
            if interaction.guild_id and interaction.guild_locale:
                server = self._server(interaction.guild_id)
                if server.reported != (reported := _unless_english(interaction.guild_locale)):
                    await self._set_server(interaction.guild_id, server._replace(reported=reported))

    def of_person(self, user_id: int) -> Words:
        return for_locale((self._person(user_id)).code)

    def of_server(self, guild_id: int) -> Words:
        return for_locale(self._server(guild_id).code)

    def of_place(self, subject: Subject) -> Words:
        """Return the language of a public message: its server's, or else its starter's."""
        if not (isinstance(subject, Tournament) or subject.place.venue.is_server):
            return for_locale(subject.locale)
        return self.of_server(subject.place.id)

    def in_public(self, reply: Reply) -> Words:
        """Return the language for an answer that everyone sees."""
        guild_id = reply.interaction.guild_id
        return self.of_server(guild_id) if guild_id else reply.words

    def choice_of(self, user_id: int) -> str | None:
        return (self._person(user_id)).chosen

    async def choose_for_person(self, user_id: int, code: str | None) -> None:
        await self._set_person(user_id, (self._person(user_id))._replace(chosen=code))

    async def choose_for_server(self, guild_id: int, code: str | None) -> None:
        await self._set_server(guild_id, self._server(guild_id)._replace(chosen=code))

    def forget(self, user_id: int) -> None:
        self._people.pop(user_id, None)

    def _person(self, user_id: int) -> Language:
        if user_id not in self._people:
            self._people[user_id] = self._database.look_up(languages.of_person, user_id)
        return self._people[user_id]

    def _server(self, guild_id: int) -> Language:
        return self._servers.get(guild_id, Language())

    async def _set_person(self, user_id: int, language: Language) -> None:
        await self._database.write(languages.set_for_person, user_id, language)
        self._people[user_id] = language
        self.person_changes(user_id, for_locale(language.code))

    async def _set_server(self, guild_id: int, language: Language) -> None:
        await self._database.write(languages.set_for_server, guild_id, language)
        self._servers[guild_id] = language
        self.server_changes(guild_id)


def _unless_english(locale: discord.Locale) -> str | None:
    """Spare most people a row in the database."""
    return None if (code := catalogue_for(locale.value)) == FALLBACK else code
