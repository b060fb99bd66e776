"""A tournament's game as a kind of table."""

from cogs.features.tournament.screens import match_name
from cogs.ui.kinds import KindScreens
from cogs.words import Words
from engine.tables import TableView
from engine.tables.kind import Kind
from engine.tables.table import Fixture
from engine.tournaments.standings import TIE_POINTS


class TournamentGame(Kind, KindScreens):
    name = "tournament"
    is_organised = True

    def table_name(self, say: Words, table: TableView) -> str:
        return match_name(say, _fixture(table))

    def footnote(self, say: Words, table: TableView) -> str:
        return say("The standings are in <#{channel}>.", channel=_fixture(table).channel_id)

    def cost_of_ending(self, say: Words, table: TableView) -> str:
        if _fixture(table).is_final:
            return say(
                "An ended final changes no rating. Those who made a move in it tie, and the "
                "earlier rounds break the tie."
            )
        return say(
            "An ended game has no winner and changes no rating. In the tournament, each player "
            "who made a move in it gets {points} points.",
            points=TIE_POINTS,
        )

    def ended_early(self, say: Words, table: TableView, who: str | None) -> str:
        if who:
            return (
                say("It was ended early by {who}.", who=who) + " " + self.cost_of_ending(say, table)
            )
        if any(it.user_id for it in table.occupants):
            return say(
                "Its tournament was cancelled, so there is no winner and nothing was counted."
            )
        return super().ended_early(say, table, who)


def _fixture(table: TableView) -> Fixture:
    assert table.fixture is not None
    return table.fixture


TOURNAMENT_GAME = TournamentGame()
