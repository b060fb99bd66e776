"""The menu, what lies behind its More, and help."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cogs.features.lobby.screens import NEW_TABLE
from cogs.features.schedule.screens import EVENTS
from cogs.ui.actions import CommandButton
from cogs.ui.buttons import NEW_GAME, message_url
from cogs.ui.markup import dotted, full_time, relative_time
from cogs.ui.message import Accent, Message, Style, box, link, row, rows, text, user_select
from cogs.words import Words, phrase
from engine.challenges.challenge import Challenge
from engine.schedules import Schedule
from engine.tables import TableView, Venue
from engine.tables.place import Place
from engine.tournaments.tournament import Tournament

MENU = CommandButton[str]("menu")  # what to do, from a menu
MORE = CommandButton[str]("more")  # and from anywhere else

_MOST_OF_A_KIND = 3
_HELP = {
    "start": phrase("Open a table"),
    "learn": phrase("A first lesson"),
    "daily": phrase("Today's deal"),
    "challenge": phrase("Play apart"),
    "tournament": phrase("An event"),
    "hand": phrase("Your cards"),
    "games": phrase("Your tables"),
    "leave": phrase("Stop playing"),
    "practice": phrase("A puzzle"),
    "history": phrase("Past games"),
    "stats": phrase("Your record"),
    "rules": phrase("How to play"),
    "preferences": phrase("Settings"),
    "menu": phrase("All as buttons"),
}
_MORE = {
    "hand": phrase("My hand"),
    "leave": phrase("Leave my table"),
    "end": phrase("End the game"),
    "practice": phrase("Practice"),
    "history": phrase("Finished games"),
    "stats": phrase("My record"),
    "champions": phrase("Hall of fame"),
    "tournament": phrase("Open a tournament"),
    "rules": phrase("Rules"),
    "preferences": phrase("Preferences"),
    "forget": phrase("Erase my data"),
}


class OnNow(NamedTuple):
    """Each subject comes with the id of its message, if it has one."""

    lobbies: Sequence[tuple[TableView, int | None]]
    challenges: Sequence[tuple[Challenge, int | None]]
    sign_ups: Sequence[tuple[Tournament, int | None]]
    next_event: tuple[float, Schedule] | None


def menu(say: Words, venue: Venue, on_now: OnNow | None) -> Message:
    """Without `on_now` it says only what stays true."""
    has_company = venue is not Venue.BOT_DM
    about = text(
        say("## ♥️ Hearts"),
        say("**Play** a game. Computers fill any empty seats."),
        say("**Daily** is one deal, the same for everyone."),
        say("**Challenge** friends, who play when they like.") if has_company else None,
        say("**Learn** the game in one guided deal."),
    )
    listed = on_now and text(
        say("### On now"), *list(_on_now(say, on_now)) or [say("No table is waiting for players.")]
    )
    doing = row(
        MENU(say("Play"), "play", style=Style.GREEN),
        MENU(say("Daily"), "daily", style=Style.BLUE),
        MENU(say("Challenge"), "challenge", style=Style.BLUE) if has_company else None,
        MENU(say("Learn"), "learn"),
    )
    looking = row(
        MENU(say("Standings"), "standings") if has_company else None,
        MENU(say("My games"), "games"),
        MENU(say("More"), "more"),
    )
    pings = row(MENU(say("Ping me for games"), "hear"), MENU(say("Stop pings"), "stop"))
    return Message(
        [box(Accent.FELT, about, listed), doing, looking, *[pings] * (venue is Venue.SERVER)]
    )


def elsewhere(say: Words, lobbies: Sequence[tuple[TableView, int | None]]) -> Message:
    (table, message_id), *_ = lobbies
    words = say("A table in <#{channel}> has room.", channel=table.place.channel_id)
    go = link(say("Go to the table"), message_url(table.place, message_id))
    return Message([text(words), row(go, NEW_TABLE(say("New table")))])


def more(say: Words, venue: Venue) -> Message:
    lacking = {Venue.SERVER: (), Venue.BOT_DM: ("tournament", "champions")}.get(
        venue, ("tournament",)
    )
    buttons = [MORE(say(label), name) for name, label in _MORE.items() if name not in lacking]
    others = user_select(MORE.id("their-stats"), say("See someone's record"))
    return Message([*rows(buttons, 2), *[others] * (venue is not Venue.BOT_DM)])


def help_screen(say: Words, command_ids: Mapping[str, object]) -> Message:
    def command(name: str) -> str:
        found = command_ids.get(name.split()[0])
        return f"</{name}:{found}>" if found else f"`/{name}`"

    lines = [f"{command(f'hearts {name}')} {say(about)}" for name, about in _HELP.items()]
    standings = command("leaderboard") + " " + say("Standings")
    body = text(say("### ♥️ Take the fewest points"), *lines, standings)
    play = NEW_GAME(say("New game"), style=Style.GREEN)
    return Message(
        [box(Accent.FELT, body), row(play, MORE(say("Learn"), "learn"), MORE(say("More"), "more"))]
    )


def _on_now(say: Words, on_now: OnNow) -> Iterator[str]:
    for table, message_id in on_now.lobbies[:_MOST_OF_A_KIND]:
        waiting = say.plural("{n} person seated", "{n} people seated", len(table.occupants))
        yield dotted("🪑 " + _link(say("A table has room"), table.place, message_id), waiting)
    for tournament, message_id in on_now.sign_ups[:_MOST_OF_A_KIND]:
        at = tournament.starts_at
        when = say("starts {when}", when=relative_time(at)) if at else None
        yield dotted("🏆 " + _link(say("Tournament sign-up"), tournament.place, message_id), when)
    for challenge, message_id in on_now.challenges[:_MOST_OF_A_KIND]:
        when = say("closes {when}", when=relative_time(challenge.closes_at))
        yield dotted("⚔️ " + _link(say("Challenge"), challenge.place, message_id), when)
    if on_now.next_event:
        at, schedule = on_now.next_event
        yield dotted(f"📅 {say(EVENTS[schedule.event])}", full_time(at))


def _link(label: str, place: Place, message_id: int | None) -> str:
    return f"[{label}]({message_url(place, message_id)})"
