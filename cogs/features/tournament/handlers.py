"""`/hearts tournament` and its buttons."""

import secrets
from functools import partial

import discord

from cogs.delivery.messages.channels import Channels
from cogs.delivery.messages.reply import Reply, Source
from cogs.features.tournament import screens
from cogs.features.tournament.message import TournamentPosts
from cogs.handling import places
from cogs.handling.at_table import Visits
from cogs.ui import custom_id, notes
from cogs.ui.markup import mention
from cogs.ui.message import notice
from engine.store import Database, servers
from engine.tables import RefusalError, Speed
from engine.tables.errors import Refusal
from engine.tables.running.capacity import Capacity
from engine.tables.seat import Removal, Role
from engine.tournaments import entries, progress
from engine.tournaments.registry import NoSuchTournamentError, Tournaments
from engine.tournaments.tournament import USUAL_DEALS, Entrant, Phase, Tournament


class Organising:
    def __init__(
        self,
        visits: Visits,
        tournaments: Tournaments,
        database: Database,
        channels: Channels,
        posts: TournamentPosts,
        capacity: Capacity,
    ) -> None:
        self._capacity = capacity
        self._visits = visits
        self._tournaments = tournaments
        self._database = database
        self._channels = channels
        self._posts = posts

    async def open(
        self, reply: Reply, rounds: int, start_in: int | None, choices: dict[str, object]
    ) -> None:
        places.require_bot(reply, Refusal.TOURNAMENT_NEEDS_BOT)
        self._channels.require_access(reply.channel_id)
        usual = self._database.look_up(servers.defaults, reply.place.id)
        speed = Speed.NORMAL if usual.speed is Speed.SLOW else usual.speed
        fitting = {"players": None, "partners": False, "deals": USUAL_DEALS, "speed": speed}
        now = self._tournaments.clock()
        tournament = Tournament(
            guild_id=reply.place.id,
            channel_id=reply.channel_id,
            organiser=Entrant(*(await self._visits.person(reply))[:3]),
            setup=usual.changed(**fitting | choices),
            rounds=rounds,
            seed=secrets.randbits(48),
            opened_at=now,
            starts_at=now + 60 * start_in if start_in else None,
            has_threads=_can_have_threads(reply.interaction),
        )
        await self._posts.open(reply, tournament)

    async def arrive(self, reply: Reply, tournament_id: int, stamp: str | None) -> None:
        """Refuse a button that has strayed from another database."""
        tournament = await self._tournaments.get(tournament_id)
        is_its_place = reply.place.id == tournament.guild_id or reply.source is Source.DM
        if not is_its_place or stamp != custom_id.stamp(tournament):
            raise NoSuchTournamentError

    async def join(self, reply: Reply, tournament_id: int) -> None:
        join = partial(entries.join, person=await self._visits.person(reply))
        tournament = await self._tournaments.change(tournament_id, join)
        words = screens.entered(reply.words, tournament, reply.user_id)
        await (reply.update(notice(words)) if reply.source is Source.PRIVATE else reply.say(words))

    async def ask_to_withdraw(self, reply: Reply, tournament_id: int) -> None:
        """Ask first, except in the sign-up, where there is nothing to lose."""
        tournament = await self._tournaments.get(tournament_id)
        if tournament.phase is Phase.SIGN_UP:
            await self.withdraw(reply, tournament_id)
            return
        entries.withdraw(tournament, self._tournaments.clock(), reply.user_id)  # which may refuse
        await reply.send(screens.confirm_withdrawal(reply.words, tournament, reply.user_id))

    async def withdraw(self, reply: Reply, tournament_id: int) -> None:
        withdraw = partial(entries.withdraw, user_id=reply.user_id)
        tournament = await self._tournaments.change(tournament_id, withdraw)
        await reply.show(screens.withdrawn(reply.words, tournament, reply.user_id))

    async def standings(self, reply: Reply, tournament_id: int, control: str, page: int) -> None:
        tournament = await self._tournaments.get(tournament_id)
        wanted = None if control == "own" else page
        await reply.show(screens.own_standings(reply.words, tournament, reply.user_id, wanted))

    async def start(self, reply: Reply, tournament_id: int) -> None:
        tournament = await self._managed(reply, tournament_id)
        if tournament.phase is Phase.SIGN_UP:
            self._capacity.require_room()
        await self._tournaments.change(tournament_id, progress.start)
        await reply.say(reply.words(notes.TOURNAMENT_STARTED))

    async def manage(self, reply: Reply, tournament_id: int) -> None:
        await reply.send(screens.management(reply.words, await self._managed(reply, tournament_id)))

    async def ask_to_remove(self, reply: Reply, tournament_id: int) -> None:
        tournament = await self._managed(reply, tournament_id)
        if tournament.index_of(user_id := custom_id.number(reply.values[0])) is None:
            raise RefusalError(Refusal.NOT_AN_ENTRANT, who=mention(user_id))
        await reply.update(screens.confirm_removal(reply.words, tournament, user_id))

    async def remove(self, reply: Reply, tournament_id: int, user_id: int) -> None:
        organiser = (await self._managed(reply, tournament_id)).organiser
        role = Role.ORGANISER if organiser.user_id == reply.user_id else Role.MODERATOR
        remove = partial(entries.remove, user_id=user_id, removal=Removal(role, reply.user_id))
        await self._tournaments.change(tournament_id, remove)
        await reply.update(notice(reply.words(notes.REMOVED, who=mention(user_id))))

    async def ask_to_cancel(self, reply: Reply, tournament_id: int) -> None:
        tournament = await self._managed(reply, tournament_id)
        await reply.update(screens.confirm_cancelling(reply.words, tournament))

    async def cancel(self, reply: Reply, tournament_id: int, offered_in_round: int) -> None:
        def cancel(tournament: Tournament, now: float) -> Tournament:
            tournament.require_open()
            if tournament.round != offered_in_round:
                raise RefusalError(Refusal.OLD_CANCEL)
            return progress.cancel(tournament, now, by=reply.user_id)

        await self._managed(reply, tournament_id)
        await self._tournaments.change(tournament_id, cancel)
        await reply.update(notice(reply.words(notes.TOURNAMENT_CANCELLED)))

    async def _managed(self, reply: Reply, tournament_id: int) -> Tournament:
        tournament = await self._tournaments.get(tournament_id)
        tournament.require_open()
        if reply.user_id != tournament.organiser.user_id and not reply.is_from_moderator:
            raise RefusalError(Refusal.NOT_ORGANISER)
        return tournament


def _can_have_threads(interaction: discord.Interaction) -> bool:
    has = interaction.app_permissions
    is_allowed = has.administrator or (has.create_public_threads and has.send_messages_in_threads)
    channel = interaction.channel
    return is_allowed and channel is not None and channel.type is discord.ChannelType.text
