"""Every screen must fit Discord's limits, however long the game and the names."""

import random
from collections import defaultdict
from dataclasses import replace
from itertools import product

import pytest

from cogs.features.learn.screens.guide import guide
from cogs.features.news.screens import alerts
from cogs.features.play.screens.board import board
from cogs.features.play.screens.panel import panel
from cogs.features.play.screens.scores import scores
from cogs.features.replay.screens import replay
from cogs.ui.faces import Faces, text_faces
from cogs.words import ENGLISH, LANGUAGES, for_locale
from engine.rules import ALL_CARDS, Rules, shuffle
from engine.rules.replay import moment
from engine.tables import Maker, Stage, play, player_view, table_view
from engine.tables.lobby import SOLO
from tests.end_to_end.club import CARD_ID, walk
from tests.engine.games import dealt_table, random_move

EMOJIS = Faces(dict.fromkeys(ALL_CARDS, 2**63))
EVERYTHING = {
    **dict.fromkeys(["omnibus", "common_man", "jokers", "spot", "jack_of_diamonds"], True),
    "queen_breaks_hearts": True,
    "first_trick_points": False,
    "moon": "subtract",
}


def check(message):
    parts = list(walk(message.components))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert len(ids) == len(set(ids))
    assert all(len(each) <= 100 for each in ids)
    assert all(len(part["components"]) in range(1, 6) for part in parts if part["type"] == 1)
    assert all(len(part.get("label", "")) <= 80 for part in parts)
    for option in (option for part in parts for option in part.get("options", ())):
        assert len(option.get("description", "")) <= 100
    if message.content is None:
        assert len(parts) <= 40
        assert sum(len(part.get("content", "")) for part in parts) <= 4000
    else:
        assert len(message.components) <= 5
        assert len(message.content) <= 2000
    return [each for each in ids if CARD_ID.search(each)]


@pytest.mark.parametrize(("code", "players"), [("en", 2), ("en", 3), *product(LANGUAGES, [6])])
def test_the_screens_of_a_long_game_with_long_names_fit(code, players):
    say, rng = for_locale(code), random.Random(players)
    table = replace(
        dealt_table(range(1, 7)[:players], players=players, deals=11, **EVERYTHING), id=2**40
    )
    for number, seat in enumerate(table.seats):
        table = table.with_seat(number, person=seat.person._replace(name="*" * 32))
    check(board(say, table_view(replace(table, game=None, stage=Stage.LOBBY)), with_picture=False))
    check(guide(say, table.setup, players, is_table=True))
    while table.to_move:
        seat, chosen = random_move(table.game, rng)
        if len(table.game.deals) in (1, 11):
            noisy = table.with_seat(seat - 1 + (seat == 0) * players, votes_to_end=True)
            view = player_view(replace(noisy, kind=SOLO), seat)  # with Hint, the most buttons
            notes = ["x" * 300]
            check(scores(say, view, view.cards, EMOJIS))
            check(scores(say, view, view.cards, text_faces(say, is_spoken=True)))
            assert len(check(panel(say, view, EMOJIS, notes))) == len(view.cards.hand)
            check(alerts.hand_dm(say, view, EMOJIS, alerts.Origin("*" * 100, 2**62), notes))
            check(alerts.turn_dm(say, view, EMOJIS, alerts.Origin("*" * 100, 2**62), notes))
            assert not check(board(say, view.table, with_picture=True))
        table = play.apply(table, 0, seat, tuple(chosen), Maker.PERSON)
    check(board(say, table_view(table), with_picture=True))
    for trick in (0, 1, 99):
        shown = moment(table.game, 11, trick)
        check(replay(say, table_view(table), shown, text_faces(say), with_picture=True))


@pytest.mark.parametrize("players", [2, 4, 6])
@pytest.mark.parametrize("rules", [{}, {"passing": False}, EVERYTHING])
def test_a_panels_text_keeps_its_number_of_lines_through_a_trick(players, rules):
    rng, lines = random.Random(players), defaultdict(set)
    layout = shuffle(players, Rules(**rules), rng)
    table = dealt_table(range(1, players + 1), 0, layout, players=players, deals=8, **rules)
    table = replace(table, dealer=lambda game: shuffle(players, game.rules, rng))
    while table.to_move:
        if not table.game.deal.to_pass:
            for seat in range(players):
                text = panel(ENGLISH, player_view(table, seat), EMOJIS).components[0]["components"][
                    0
                ]
                lines[table.turn, seat].add(text["content"].count("\n"))
        seat, chosen = random_move(table.game, rng)
        table = play.apply(table, 0, seat, tuple(chosen), Maker.PERSON)
    assert {len(counts) for counts in lines.values()} == {1}
