"""Stopping early: the vote, the questions for a moderator, and why a game has no winner."""

import zlib
from collections.abc import Sequence

from cogs.ui import custom_id
from cogs.ui.custom_id import Action
from cogs.ui.markup import small
from cogs.ui.message import Component, Message, Style, button, notice, row, text
from cogs.ui.names import plain, seat_names, table_name
from cogs.words import Words, phrase
from engine.tables import PlayerView, Presence, Stage, TableView
from engine.tables.table import VoteResult
from engine.tournaments.standings import TIE_POINTS

_FAILED_VOTES = {
    VoteResult.DECLINED: phrase("✋ The request to end the game was declined, so it goes on."),
    VoteResult.WITHDRAWN: phrase("✋ The request to end the game was withdrawn, so it goes on."),
    VoteResult.LAPSED: phrase("✋ The request to end the game lapsed when the cards were dealt."),
}
_NO_WINNER = {
    Stage.ABANDONED: phrase(
        "Nobody came back to it, so there is no winner and nothing was counted."
    ),
    Stage.GONE: phrase(
        "It stopped when I lost access to its channel, so there is no winner and nothing was "
        "counted."
    ),
    Stage.ENDED: phrase("It was ended early, so there is no winner and nothing was counted."),
}


def vote(say: Words, table: TableView, names: Sequence[str]) -> str | None:
    if table.open_vote is None:
        return table.vote_result and say(_FAILED_VOTES[table.vote_result])
    words = say(
        "✋ {voters} asked to end the game. Still to agree: {others}.",
        voters=voters(say, table, names),
        others=say.listing(names[seat] for seat in table.holdouts),
    )
    if any(table.occupants[seat].presence is Presence.AWAY for seat in table.holdouts):
        return words + " " + say("Someone who is away keeps their say for five minutes.")
    return words


def vote_buttons(say: Words, view: PlayerView) -> list[Component]:
    table = view.table
    if table.open_vote is None:
        return []
    play_on = custom_id.at_table(Action.PLAY_ON, table, table.open_vote)
    if table.occupants[view.seat].votes_to_end:
        return [
            button(
                say.in_context("a request to end the game", "Withdraw"),
                custom_id.at_table(Action.WITHDRAW, table, table.open_vote),
            )
        ]
    agree = custom_id.at_table(Action.AGREE, table, table.open_vote)
    answers = [button(say("Play on"), play_on), button(say("End the game"), agree, Style.RED)]
    return answers if view.seat in table.holdouts else []


def no_winner(say: Words, table: TableView, names: Sequence[str]) -> str:
    who = ended_by(say, table, names) if table.stage is Stage.ENDED else None
    if who and table.fixture:
        return say("It was ended early by {who}.", who=who) + " " + _cost(say, table)
    if who:
        return say(
            "It was ended early by {who}, so there is no winner and nothing was counted.", who=who
        )
    if table.fixture and table.stage is Stage.ENDED and any(it.user_id for it in table.occupants):
        return say("Its tournament was cancelled, so there is no winner and nothing was counted.")
    return say(_NO_WINNER[table.stage])


def ended_by(say: Words, table: TableView, names: Sequence[str]) -> str | None:
    if table.moderator:
        return say("{name} as moderator", name=plain(table.moderator))
    if table.moderator is not None:
        return say("a moderator")
    return None if table.holdouts else voters(say, table, names)


def ask_moderator(say: Words, table: TableView, *, may_vote: bool) -> Message:
    seats = zip(seat_names(say, table), table.occupants, strict=True)
    question = text(
        say("### End {table}?", table=table_name(say, table)),
        small(say.listing(name for name, who in seats if who.user_id)),
        _cost(say, table),
        say("If you end it as moderator, its board says that you did."),
    )
    ask = custom_id.at_table(Action.ASK_TO_END, table, deal_number(table))
    end = custom_id.at_table(Action.CLOSE, table, deal_number(table))
    answers = row(
        button(say("Put it to the table"), ask) if may_vote else None,
        button(say("End it as moderator"), end, Style.RED),
        button(say("Cancel"), custom_id.write(Action.CANCEL)),
    )
    return Message([question, answers])


def ended(say: Words, table: TableView) -> Message:
    return notice(say("**{table}** is ended.", table=table_name(say, table)), _cost(say, table))


def _cost(say: Words, table: TableView) -> str:
    if table.fixture is None:
        return say("An ended game has no winner and counts for nothing.")
    if table.fixture.is_final:
        return say(
            "An ended final changes no rating. Those who made a move in it tie, and the earlier "
            "rounds break the tie."
        )
    return say(
        "An ended game has no winner and changes no rating. In the tournament, each player who "
        "made a move in it gets {points} points.",
        points=TIE_POINTS,
    )


def deal_number(table: TableView) -> int:
    return table.game.deal_number if table.game else 0


def digest(tables: Sequence[TableView]) -> int:
    """Sum up a list of tables in a number that changes when one opens, closes or has a new deal."""
    listed = [(table.id, table.opened_at, deal_number(table)) for table in tables]
    return zlib.crc32(repr(listed).encode())


def voters(say: Words, table: TableView, names: Sequence[str]) -> str:
    return say.listing(names[seat] for seat, who in enumerate(table.occupants) if who.votes_to_end)
