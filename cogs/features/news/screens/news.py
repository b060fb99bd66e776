"""News as a DM or a ping. Neither is edited, so each sentence must still be true later."""

from collections.abc import Sequence

from cogs.features.ending.screens import ending
from cogs.features.lobby.screens import why_closed
from cogs.features.tournament.screens import REJOIN_TOURNAMENT
from cogs.ui import removals
from cogs.ui.buttons import HAND, message_url
from cogs.ui.markup import mention, relative_time
from cogs.ui.message import Message, Style, button, link, row
from cogs.ui.names import seat_names
from cogs.words import Words, phrase
from engine.tables import Stage, TableView
from engine.tables.news import News, Topic
from engine.tournaments import progress
from engine.tournaments.tournament import FEWEST_PEOPLE, Phase, Tournament

_PLAIN = {
    Topic.TIMED_OUT: phrase("⏰ Your time ran out in Hearts, so a computer moved for you."),
    Topic.AWAY: phrase("💤 You ran out of time twice in Hearts, so a computer took your seat."),
    Topic.PAUSED: phrase("⏸️ Everyone agreed to pause your game of Hearts."),
    Topic.DECLINED: phrase("▶️ Not everyone agreed to stop, so your game of Hearts goes on."),
    Topic.RESUMED: phrase("▶️ Your game of Hearts was resumed, and your clock started again."),
    Topic.HURRIED: phrase("⏱️ A player who was waiting started a clock for your move in Hearts."),
    Topic.JOINED: phrase("🪑 Someone joined your table of Hearts."),
    Topic.FILLED: phrase("🪑 Enough people joined your table of Hearts to fill it."),
    Topic.OVER: phrase("🏁 Your game of Hearts is over."),
}
_MOST_PINGED = 60  # whose mentions fit in a message


def headline(say: Words, news: News, table: TableView, closes_at: float, to_tap: str) -> str:
    """`to_tap` is the label of a button on the same message that counts as being there."""
    names = seat_names(say, table)
    if news.removal:
        return removals.told(say, news.removal)
    match news.topic:
        case Topic.VOTE:
            who = ending.voters(say, table, names)
            return say("✋ {names} asked to end your game of Hearts. Do you agree?", names=who)
        case Topic.PAUSE:
            who = say.listing(names[seat] for seat in table.pause_wishes or ())
            return say("⏸️ {names} asked to pause your game of Hearts. Do you agree?", names=who)
        case Topic.CLOSING:
            return say(
                "⏳ Your table of Hearts closes {when}, unless a player taps **{button}** first.",
                when=relative_time(closes_at),
                button=to_tap,
            )
    return say(_PLAIN[news.topic])


def about_table(
    say: Words, news: News, table: TableView, closes_at: float, board_id: int | None
) -> Message:
    """Build news that holds no hand, for the channel or for someone with no seat."""
    words = headline(say, news, table, closes_at, say("My hand"))
    if news.topic is Topic.OVER and table.stage is not Stage.FINISHED:
        names = seat_names(say, table)
        words += " " + (
            ending.no_winner(say, table, names) if table.game else why_closed(say, table)
        )
    control = link(say("Go to the table"), message_url(table.place, board_id))
    if table.stage.is_open and not news.removal:
        control = HAND(table, say("My hand"), style=Style.BLUE)
    return Message([row(control)], content=words)


def about_tournament(say: Words, news: News, tournament: Tournament) -> Message:
    place = (tournament.guild_id, tournament.channel_id)
    controls = [
        link(say("Go to the tournament"), "https://discord.com/channels/{}/{}".format(*place))
    ]
    if news.removal:
        words = removals.told(say, news.removal)
    elif news.topic is Topic.DROPPED:
        words = say(
            "💤 You made no move in your round of the Hearts tournament, so you were left out of "
            "the rest. While a round is still to come, **Join** brings you back."
        )
        controls.insert(0, button(say("Join"), REJOIN_TOURNAMENT.id(tournament)))
    elif news.topic is Topic.CLOSING:
        words = say(
            "⏳ The sign-up for your Hearts tournament lapses {when}, unless it is started first. "
            "That takes {least} players.",
            when=relative_time(progress.expires_at(tournament)),
            least=FEWEST_PEOPLE,
        )
    elif news.topic is Topic.REMINDER:
        when = relative_time(tournament.starts_at or 0)
        words = say("⏳ The Hearts tournament that you entered starts {when}.", when=when)
    elif tournament.offers_a_table:
        words = say(
            "🪑 The Hearts tournament that you entered could not start. You can play an ordinary "
            "game there instead."
        )
    elif tournament.phase is Phase.EXPIRED:
        words = say("🏁 The Hearts tournament that you entered was never started, and has lapsed.")
    else:
        words = say("🏁 The Hearts tournament that you entered was cancelled.")
        words += removals.signed(say, tournament.cancelled_by)
    return Message([row(*controls)], content=words)


def pinging(say: Words, message: Message, user_ids: Sequence[int]) -> tuple[Message, int]:
    """Address a message to as many of some people as fit, and say how many that is."""
    named = tuple(user_ids[:_MOST_PINGED])
    content = f"{say.listing(map(mention, named))}\n{message.content}"
    return message._replace(content=content, pings=named), len(named)
