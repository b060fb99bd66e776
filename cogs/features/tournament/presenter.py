"""A tournament as the subject of a public message."""

from dataclasses import dataclass

from cogs.delivery.messages.posts import Posts
from cogs.delivery.messages.presenter import Status
from cogs.features.tournament import screens
from cogs.features.tournament.threads import untold_threads
from cogs.ui.message import Message
from cogs.words import Words
from engine.tournaments import progress
from engine.tournaments.registry import Tournaments
from engine.tournaments.tournament import Phase, Tournament


@dataclass
class TournamentPresenter:
    tournaments: Tournaments
    posts: Posts

    def status(self, tournament: Tournament) -> Status:
        phase, is_dealt = tournament.phase, all(match.table_id for match in tournament.under_way)
        return Status(
            tournament,
            phase,
            step=(phase, tournament.round) if is_dealt else None,
            last_active=tournament.ended_at or 0,
            has_picture=tournament.champion is not None,
            is_news=phase in (Phase.FINISHED, Phase.CANCELLED) or tournament.offers_a_table,
            has_more_to_tell=bool(untold_threads(self.posts, tournament)),
        )

    def render(
        self, say: Words, tournament: Tournament, *, with_picture: bool, hides_names: bool
    ) -> Message:
        shown = screens.without_names(say, tournament) if hides_names else tournament
        return screens.public(say, shown, with_picture=with_picture)

    async def lose_channel(self, tournament: Tournament) -> None:
        await self.tournaments.change(tournament.id, progress.cancel)
