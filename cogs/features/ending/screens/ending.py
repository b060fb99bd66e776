"""Stopping early: the vote, the questions for a moderator, and why a game has no winner."""

import zlib
from collections.abc import Sequence

from cogs.ui.actions import Button, TableButton
from cogs.ui.buttons import CANCEL
from cogs.ui.kinds import screens_of, table_name
from cogs.ui.markup import small
from cogs.ui.message import Choice, Component, Message, Style, button, notice, row, select, text
from cogs.ui.names import distinct_names, plain, seat_names
from cogs.words import Words, phrase
from engine.tables import PlayerView, Presence, Stage, TableView
from engine.tables.table import VoteResult

ASK_TO_END = TableButton[int | None]("ask")  # the deal
CLOSE = TableButton[int]("close")  # the deal
AGREE = TableButton[int | None]("agree")  # the vote
PLAY_ON = TableButton[int]("playon")  # the vote
WITHDRAW = TableButton[int]("withdraw")  # the vote
END = Button[int | None]("end")  # a digest of the tables listed

_LONGEST_DESCRIPTION = 100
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
    play_on = PLAY_ON.id(table, table.open_vote)
    if table.occupants[view.seat].votes_to_end:
        return [
            button(
                say.in_context("a request to end the game", "Withdraw"),
                WITHDRAW.id(table, table.open_vote),
            )
        ]
    agree = AGREE.id(table, table.open_vote)
    answers = [button(say("Play on"), play_on), button(say("End the game"), agree, Style.RED)]
    return answers if view.seat in table.holdouts else []


def no_winner(say: Words, table: TableView, names: Sequence[str]) -> str:
    if table.stage is Stage.ENDED:
        return screens_of(table).ended_early(say, table, ended_by(say, table, names))
    own_words = table.stage is Stage.ABANDONED and screens_of(table).lapsed(say)
    return own_words or say(_NO_WINNER[table.stage])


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
        screens_of(table).cost_of_ending(say, table),
        say("If you end it as moderator, its board says that you did."),
    )
    ask = ASK_TO_END.id(table, deal_number(table))
    end = CLOSE.id(table, deal_number(table))
    answers = row(
        button(say("Put it to the table"), ask) if may_vote else None,
        button(say("End it as moderator"), end, Style.RED),
        button(say("Cancel"), CANCEL.id()),
    )
    return Message([question, answers])


def ended(say: Words, table: TableView) -> Message:
    return notice(
        say("**{table}** is ended.", table=table_name(say, table)),
        screens_of(table).cost_of_ending(say, table),
    )


def deal_number(table: TableView) -> int:
    return table.game.deal_number if table.game else 0


def digest(tables: Sequence[TableView]) -> int:
    """Sum up a list of tables in a number that changes when one opens, closes or has a new deal."""
    listed = [(table.id, table.opened_at, deal_number(table)) for table in tables]
    return zlib.crc32(repr(listed).encode())


def voters(say: Words, table: TableView, names: Sequence[str]) -> str:
    return say.listing(names[seat] for seat, who in enumerate(table.occupants) if who.votes_to_end)


def which_table(say: Words, tables: Sequence[TableView]) -> Message:
    choices = [
        Choice(str(table.id), table_name(say, table), _who_sits(say, table)) for table in tables
    ]
    end = END.id(digest(tables))
    question = text(say("This channel has several tables. Which one should end?"))
    return Message([question, select(end, say("Choose a table to end"), choices, ())])


def _who_sits(say: Words, table: TableView) -> str:
    seats = zip(distinct_names(say, table), table.occupants, strict=True)
    return ", ".join(name for name, who in seats if who.user_id)[:_LONGEST_DESCRIPTION]


def left(say: Words, table: TableView) -> Message:
    if table.game is None:
        words = say("You have left the table.")
    elif table.stage is Stage.ENDED:
        words = say("You have left. The others had agreed to end the game, so it is over.")
    elif table.is_paused:
        words = say(
            "You have left. The game is paused, and `/hearts hand` brings you back. "
            "Anyone still gone at the end of a game finishes last."
        )
    else:
        words = say(
            "You have left. A computer is minding your seat, and `/hearts hand` brings you back. "
            "Anyone still gone at the end of a game finishes last."
        )
    return Message(content=words)
