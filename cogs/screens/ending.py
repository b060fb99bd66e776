"""Stopping early: the vote, the questions for a moderator, and why a game has no winner."""

import zlib
from collections.abc import Sequence

from cogs.screens import custom_id
from cogs.screens.custom_id import Action
from cogs.screens.message import Component, Message, Style, button, row, text
from cogs.screens.names import plain
from cogs.screens.words import listing
from engine.tables import PlayerView, Presence, Stage, TableView
from engine.tables.table import VoteResult

_NOTHING_COUNTED = "so there is no winner and nothing was counted."
_FAILED_VOTES = {
    VoteResult.DECLINED: "✋ The request to end the game was declined, so it goes on.",
    VoteResult.WITHDRAWN: "✋ The request to end the game was withdrawn, so it goes on.",
    VoteResult.LAPSED: "✋ The request to end the game lapsed with the new deal, so it goes on.",
}


def vote(table: TableView, names: Sequence[str]) -> str | None:
    if table.open_vote is None:
        return table.vote_result and _FAILED_VOTES[table.vote_result]
    holdouts = [seat for seat, who in enumerate(table.occupants) if who.is_holdout]
    is_one_away = any(table.occupants[seat].presence is Presence.AWAY for seat in holdouts)
    return (
        f"✋ {listing(_voters(table, names))} asked to end the game. "
        f"Still to agree: {listing([names[seat] for seat in holdouts])}."
    ) + (" Someone who is away keeps their say for five minutes." if is_one_away else "")


def vote_buttons(view: PlayerView) -> list[Component]:
    table = view.table
    if table.open_vote is None:
        return []
    own = table.occupants[view.seat]
    play_on = custom_id.at_table(Action.PLAY_ON, table, table.open_vote)
    if own.votes_to_end:
        return [button("Withdraw", play_on)]
    agree = custom_id.at_table(Action.AGREE, table, table.open_vote)
    answers = [button("Play on", play_on), button("End the game", agree, Style.RED)]
    return answers if own.is_holdout else []


def no_winner(table: TableView, names: Sequence[str]) -> str:
    if table.stage is Stage.ABANDONED:
        return f"Nobody came back to it, {_NOTHING_COUNTED}"
    if table.stage is Stage.GONE:
        return f"It stopped when I lost access to its channel, {_NOTHING_COUNTED}"
    if who := ended_by(table, names):
        return f"It was ended early by {who}, {_NOTHING_COUNTED}"
    return f"It was ended early, {_NOTHING_COUNTED}"


def ended_by(table: TableView, names: Sequence[str]) -> str | None:
    if table.moderator is not None:
        return f"{plain(table.moderator)} as moderator" if table.moderator else "a moderator"
    is_agreed = not any(who.is_holdout for who in table.occupants)
    return listing(_voters(table, names)) if is_agreed else None


def ask_moderator(table: TableView) -> Message:
    deal = deal_number(table)
    question = text(
        "### End this game?",
        "You can ask the other players, or end it now as moderator, and the board will say that "
        "you did. An ended game has no winner and counts for nothing.",
    )
    ask = button("Put it to the table", custom_id.at_table(Action.ASK_TO_END, table, deal))
    end = button("End it as moderator", custom_id.at_table(Action.CLOSE, table, deal), Style.RED)
    return Message([question, row(ask, end, button("Cancel", custom_id.write(Action.CANCEL)))])


def deal_number(table: TableView) -> int:
    return table.game.deal_number if table.game else 0


def digest(tables: Sequence[TableView]) -> int:
    """Sum up a list of tables in a number that changes when one opens, closes or is dealt."""
    listed = [(table.id, table.opened_at, table.stage.value) for table in tables]
    return zlib.crc32(repr(listed).encode())


def _voters(table: TableView, names: Sequence[str]) -> list[str]:
    return [names[seat] for seat, who in enumerate(table.occupants) if who.votes_to_end]
