"""What a table is told about stopping early: the vote, and why a game has no winner."""

from collections.abc import Sequence

from cogs.screens.words import listing
from engine.tables import Stage, TableView

_NO_WINNER = {
    Stage.ENDED: "It was ended early, so there is no winner and nothing was counted.",
    Stage.ABANDONED: "Nobody came back to it, so there is no winner and nothing was counted.",
    Stage.GONE: "Its channel is gone, so there is no winner and nothing was counted.",
}


def vote(table: TableView, names: Sequence[str]) -> str | None:
    voters = [names[seat] for seat, who in enumerate(table.occupants) if who.votes_to_end]
    if not voters:
        return None
    return f"✋ {listing(voters)} asked to end the game. It ends if everyone present agrees."


def no_winner(table: TableView, _names: Sequence[str]) -> str:
    return _NO_WINNER[table.stage]
