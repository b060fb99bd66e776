"""Every seat has a visible name of its own, wherever it is shown."""

import random
import re
from functools import cache
from types import SimpleNamespace

import pytest

from cogs.art import describe, draw
from cogs.art.primitives.canvas import Canvas
from cogs.art.primitives.lettering import fitted
from cogs.art.scenes import plates
from cogs.features.play.screens import hand, scores
from cogs.features.play.screens.board import board
from cogs.ui.names import distinct_names, listed_names, seat_names
from cogs.words import ENGLISH
from engine.rules import Rules, shuffle
from engine.tables import Presence, player_view, table_view
from tests.engine.games import dealt_table, played_out

CLUB = "[The Card Sharks of Leeds] "
# A nickname for each person, or None for one who was forgotten. Computers fill the other seats.
TABLES = {
    "namesakes": ["Sam", "Sam", "sam", "Ѕаm"],
    "club tag": [CLUB + "Ann", CLUB + "Bob", CLUB + "Bob"],
    "one long word": ["W" * 31 + "a", "W" * 31 + "b"],
    "alike in a picture": ["Wolfgang Amadeus", "Wolfgangerl", "Wolfgangerle", "Sam李", "Sam王"],
    "decoration": ["Sam🔥", "Sam💧", "S\u200bam", "𝓢𝓪𝓶"],
    "blank": ["", "\u3164", "\u2800\u200b", "\u200d" * 25 + "\ufe0f"],
    "another's username": ["🔥", "user1", "李明", "user3"],
    "the bot's words": ["You", "you.", "Former player", None],
    "a computer": ["Pixel", "Byte 🤖"],
    "forgotten": ["Ada", None, None],
    "a seat's number": ["Sam", "Sam", "Sam (2)", "Sa1"],
}
every_table = pytest.mark.parametrize("nicknames", TABLES.values(), ids=TABLES)


@cache
def game(people, *, is_over):
    layout = shuffle(6, Rules(), random.Random(1))
    table = dealt_table(range(1, people + 1), layout=layout, players=6, deals=1)
    return played_out(table) if is_over else table


def seated(nicknames, *, is_over=False):
    table = game(len(nicknames), is_over=is_over)
    for seat, name in enumerate(nicknames):
        person = None if name is None else table.seats[seat].person._replace(name=name)
        table = table.with_seat(seat, person=person)
    return table


def assert_distinct(names):
    letters = ["".join(filter(str.isalnum, name)).casefold() or name for name in names]
    assert all(name.strip(" \u200b\u200d\u2800\u3164\ufe0f") for name in names), names
    assert len(set(letters)) == 6, names


@every_table
def test_text_and_pass_buttons_tell_the_seats_apart(nicknames):
    table = seated(nicknames)
    names = distinct_names(ENGLISH, table_view(table))
    assert_distinct(names)
    for seat in range(6):
        assert_distinct(seat_names(ENGLISH, table_view(table), you=seat))
        view = player_view(table, seat)._replace(is_awaited=True)
        label = hand.pass_button(ENGLISH, view, view.cards)["label"]
        assert label == f"Pass to {names[(seat + 1) % 6]} (0/3)"


@every_table
def test_the_score_sheet_and_alt_text_tell_the_seats_apart(nicknames):
    view = table_view(seated(nicknames, is_over=True))
    assert_distinct(
        scores.score_sheet(ENGLISH, view, view.game, with_totals=True).splitlines()[1].split()[1:]
    )
    said = describe(board(ENGLISH, table_view(seated(nicknames)), with_picture=True).picture)
    assert_distinct(re.findall(r"\. (.+?)(?: \(computer\))?: still", said.split("broken")[1]))


@every_table
@pytest.mark.parametrize("is_over", [False, True], ids=["table", "result"])
def test_pictures_tell_the_seats_apart_in_the_least_room(nicknames, is_over, monkeypatch):
    drawn, write = [], Canvas.text

    def spy(canvas, words, at, style, *args, **kwargs):
        if style is plates._NAME:
            drawn.append(fitted(words, style, kwargs["room"])[0])
        return write(canvas, words, at, style, *args, **kwargs)

    monkeypatch.setattr(Canvas, "text", spy)
    table = seated(nicknames, is_over=is_over)
    for seat in range(len(nicknames)):
        table = table.with_seat(seat, presence=Presence.AWAY)  # its badge takes room from the name
    draw(board(ENGLISH, table_view(table), with_picture=True).picture)
    assert_distinct(drawn)


@pytest.mark.parametrize(
    ("nicknames", "shown"),
    [
        (["Ada", "Adam", "Cog", "👩‍💻"], ["Ada", "Adam", "Cog", "👩‍💻"]),
        (["Sam", "Ada", "Ѕаm"], ["Sam (1)", "Ada", "Ѕаm (3)"]),
        ([CLUB + "Ann", CLUB + "Bob"], ["…Ann", "…Bob"]),
        (["\u3164", "You", "Former player", None], ["user1", "user2", "user3", "Former player"]),
    ],
)
def test_a_name_changes_no_more_than_it_must(nicknames, shown):
    assert distinct_names(ENGLISH, table_view(seated(nicknames)))[: len(shown)] == shown


def test_standings_add_the_usernames_of_those_who_look_alike():
    nicknames = ["Sam", "SAM", "Sam (user0)", "\u3164", "Ada"]
    people = [
        SimpleNamespace(user_id=at, name=name, username=f"user{at}", has_namesake=False)
        for at, name in enumerate(nicknames)
    ]
    assert list(listed_names(ENGLISH, [*people, people[-1]]).values()) == [
        "Sam (user0)",
        "SAM (user1)",
        "Sam (user0) (user2)",
        "user3",
        "Ada",
    ]
