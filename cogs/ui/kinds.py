"""How a kind of table looks, where that differs from a game between friends."""

from cogs.ui.faces import Faces
from cogs.ui.message import Component
from cogs.ui.setup.options import level_name
from cogs.words import Words, phrase
from engine.computer import Level
from engine.rules import PublicView
from engine.tables import PlayerView, TableView


class KindScreens:
    """A `Kind` that is not also one of these looks as this says."""

    lists_seats = True  # at the end, with their scores
    # For a kind that is not public, the answer to leaving or ending it.
    why_it_waits = phrase("You have no seat in this channel. Type `/hearts start` to open a table.")

    def table_name(self, say: Words, table: TableView, /) -> str:
        return say("Table {table}", table=table.id)

    def deal_name(self, say: Words, _table: TableView, game: PublicView, /) -> str:
        return say("Deal {n}", n=game.deal_number)

    def teaching(self, _say: Words, _view: PlayerView, _faces: Faces, /) -> list[str]:
        return []

    def last_words(self, say: Words, _view: PlayerView, outcome: list[str], /) -> list[str]:
        """Put a closed table's outcome on a panel."""
        return ["### " + say("Game over"), *outcome]

    def last_buttons(self, _say: Words, _table: TableView, /) -> list[Component]:
        return []

    def standing_lines(self, say: Words, table: TableView) -> list[str]:
        """Word what the kind's ledger says of a finished table."""
        if not isinstance(table.standing, Level):
            return []
        return [
            say(
                "Ready for more? Choose **{level}** next time.",
                level=level_name(say, table.standing),
            )
        ]

    def footnote(self, _say: Words, _table: TableView, /) -> str | None:
        """Add to the result on a board."""
        return None

    def cost_of_ending(self, say: Words, _table: TableView, /) -> str:
        return say("An ended game has no winner and counts for nothing.")

    def lapsed(self, _say: Words, /) -> str | None:
        """Say why it closed unfinished, if not because nobody came back."""
        return None

    def ended_early(self, say: Words, _table: TableView, who: str | None, /) -> str:
        if who is None:
            return say("It was ended early, so there is no winner and nothing was counted.")
        return say(
            "It was ended early by {who}, so there is no winner and nothing was counted.", who=who
        )


_USUAL = KindScreens()


def screens_of(table: TableView) -> KindScreens:
    return table.kind if isinstance(table.kind, KindScreens) else _USUAL


def table_name(say: Words, table: TableView) -> str:
    return screens_of(table).table_name(say, table)
