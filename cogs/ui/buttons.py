"""Buttons and links that several screens share."""

from collections.abc import Callable

from cogs.ui.actions import Button, CommandButton, TableButton
from cogs.ui.message import Component, Message, Style, button, row, text
from cogs.words import Words
from engine.tables.place import Place

HAND = TableButton[()]("hand")
RETURN = TableButton[()]("return")
RULES = TableButton[()]("rules")
CANCEL = Button[()]("cancel")
NEW_GAME = CommandButton[()]("new-game")
TODAYS_DEAL = CommandButton[()]("today")
PRACTICE = CommandButton[()]("practice")
HOW_YOU_PLAY = Button[bool]("how")  # whether it is on that page
CHALLENGES = CommandButton[()]("challenges")


def message_url(place: Place, message_id: int | None) -> str:
    """Link to a message or, without one, to its channel."""
    server = place.id if place.venue.is_server else "@me"
    path = "/".join(map(str, filter(None, (server, place.channel_id, message_id))))
    return f"https://discord.com/channels/{path}"


def paging(
    say: Words, page: int, pages: int, to_page: Callable[[str, int], str]
) -> list[Component]:
    """Build a row, unless there is one page. `to_page` is given a control's name and a page."""
    controls = row(
        button(say("Previous"), to_page("previous", page - 1), enabled=page > 0),
        button(say("{n} of {all}", n=page + 1, all=pages), to_page("here", page), enabled=False),
        button(say("Next"), to_page("next", page + 1), enabled=page + 1 < pages),
    )
    return [controls] * (pages > 1)


def confirmation(say: Words, question: str, label: str, confirming_id: str) -> Message:
    cancel = button(say("Cancel"), CANCEL.id())
    return Message([text(question), row(button(label, confirming_id, Style.RED), cancel)])
