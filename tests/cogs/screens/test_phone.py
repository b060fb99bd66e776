"""No line of a panel wraps at 390 px. The browser checks hold these sizes to Chromium's."""

import random
import re
from dataclasses import replace
from functools import cache

import fontpkg
import pytest
from PIL import ImageFont

from cogs.features.play.screens.panel import describe
from cogs.ui.faces import Faces
from cogs.words import LANGUAGES, for_locale
from engine.rules import ALL_CARDS, shuffle
from engine.tables import Maker, play, player_view
from tests.engine.games import dealt_table, random_move

NAMES = (
    "Alexandrovna",
    "Bartholomews",
    "Christabella",
    "Maximilianus",
    "Evangelinah",
    "Wilhelminah",
)
ROOM, EMOJI = 268, 22
EMOJI_IDS = dict.fromkeys(ALL_CARDS, 1)
_PICTURES = re.compile("<:\\w+:1>|[👉⏳✅🌕👑]")


@cache
def font(size, weight):
    made = ImageFont.truetype(fontpkg.path("Noto Sans"), size)
    made.set_variation_by_axes([weight, 100])
    return made


def width(line):
    size = 14 if line.startswith("-# ") else 16
    line = re.sub(r"<t:\d+:R>", "in 45 seconds", line.removeprefix("-# ")).replace("\ufe0e", "")
    line, pictures = _PICTURES.subn("", re.sub("[♣♦♠♥]", "W", line))
    parts = enumerate(line.split("**"))
    return EMOJI * pictures + sum(
        font(size, 700 if at % 2 else 400).getlength(it) for at, it in parts
    )


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (4, {}),
        (4, {"passing": False, "omnibus": True}),
        (4, {"jokers": True, "first_trick_points": False}),
        (2, {"deals": 4}),
        (6, {"deals": 4}),
    ],
)
@pytest.mark.parametrize("code", LANGUAGES)
def test_no_line_of_a_panel_in_play_wraps(code, players, rules):
    say, letters = for_locale(code), 12 if code == "en" else 7
    rng, lines, faces = random.Random(1), set(), Faces(EMOJI_IDS, blank_id=1, say=say)
    table = dealt_table(range(players), 1.0, players=players, **rules)
    table = replace(table, dealer=lambda game: shuffle(game.players, game.rules, rng))
    for seat, name in enumerate(NAMES[:players]):
        table = table.with_seat(seat, person=table.seats[seat].person._replace(name=name[:letters]))
    while table.to_move:
        for seat in range(players):
            text = "\n".join(filter(None, describe(say, player_view(table, seat), faces)))
            lines.update(text.splitlines())
        seat, chosen = random_move(table.game, rng)
        if table.game.deal.leader_takes_the_rest or table.game.deal.is_decided:
            table = play.play_out(table, 1.0)
        else:
            table = play.apply(table, 1.0, seat, tuple(chosen), Maker.PERSON)
    assert len(lines) > 200
    too_wide = sorted((round(width(it)), it) for it in lines if width(it) > ROOM)
    assert not too_wide, too_wide[::-1][:30]
