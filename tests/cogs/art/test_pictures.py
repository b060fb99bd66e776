import random
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from cogs.art import PICTURE_EXTENSION, RatingScene, Sitter, card_emoji, draw
from cogs.art.pictures import blank_emoji
from cogs.art.primitives import colours
from cogs.art.scenes.table import table_picture
from engine.rules import ALL_CARDS, Direction, Rules, card
from tests.cogs.art.examples import (
    crowded,
    finished,
    moon,
    passing,
    playing,
    random_results,
    replaying,
    sitters,
)

ADA = Sitter("Ada", "ada")


def decoded(data):
    image = Image.open(BytesIO(data))
    image.load()
    return image


def test_the_busiest_pictures_are_wide_files_under_60_kb():
    rng = random.Random(1)
    for scene in (
        crowded(playing(6, tricks=5, played=5)),
        crowded(playing(6, tricks=5)),
        crowded(passing(6, passed=5, results=(moon(6, 1),))),
        crowded(finished([*random_results(6, 49), moon(6, 0)])),
        crowded(replaying(5, rules=Rules(jokers=True))),
        RatingScene(ADA, tuple(rng.gauss(1000, 50) for _ in range(400))),
    ):
        data = draw(scene)
        image = decoded(data)
        assert len(data) < 60_000
        assert image.format.lower() == PICTURE_EXTENSION
        assert image.width / image.height >= 4 / 3


def test_drawing_another_table_leaves_no_trace_on_the_next_picture():
    first = draw(playing(4, tricks=2, played=1))
    draw(crowded(playing(6, tricks=3, played=4)))
    assert draw(playing(4, tricks=2, played=1)) == first


@pytest.mark.parametrize(
    "change",
    [
        {"hearts_broken": True},
        {"to_play": None},
        {"points": (0, 13, 0, 0)},
        {"totals": (0, 0, 0, 1)},
        {"deal_number": 2},
        {"direction": Direction.RIGHT},
    ],
    ids=str,
)
def test_each_fact_of_the_game_changes_the_picture(change):
    assert draw(playing(4, played=2, **change)) != draw(playing(4, played=2))


def test_a_person_a_computer_and_someone_away_all_look_different():
    others = sitters(4)[1:]
    kinds = (ADA, replace(ADA, is_computer=True), replace(ADA, is_away=True))
    assert len({draw(replace(playing(4), sitters=(kind, *others))) for kind in kinds}) == 3


def test_the_fixed_palette_keeps_a_picture_close_to_its_true_colours():
    scene = playing(6, tricks=4, played=5)
    error = ImageChops.difference(table_picture(scene), decoded(draw(scene)).convert("RGB"))
    badly_off = sum(error.convert("L").histogram()[16:])
    assert len(colours.palette()) <= 256
    assert badly_off < error.width * error.height / 1000


def test_every_card_has_its_own_emoji_of_the_size_discord_takes():
    emojis = {each: card_emoji(each) for each in ALL_CARDS}
    assert {(image.format, image.size) for image in map(decoded, emojis.values())} == {
        ("PNG", (128, 128))
    }
    assert len(set(emojis.values())) == 53  # the two jokers are twins
    assert max(map(len, emojis.values())) < 256 * 1024


def test_the_blank_emoji_is_a_hollow_tile_with_the_outline_of_a_card():
    blank, ace = decoded(blank_emoji()), decoded(card_emoji(card("AS")))
    assert (blank.format, blank.size) == (ace.format, ace.size)
    corner, edge, middle = (blank.getpixel(at)[3] for at in ((0, 0), (2, 64), (64, 64)))
    assert (corner, edge) == (0, 255)
    assert 0 < middle < 64


def test_suits_differ_at_button_size_without_their_colours():
    def silhouette(code):
        small = decoded(card_emoji(card(code))).resize((22, 22)).convert("L")
        return small.point(lambda light: 255 * (light < 170))

    shapes = [silhouette(code) for code in ("7C", "7D", "7S", "7H")]
    for index, one in enumerate(shapes):
        for other in shapes[:index]:
            assert ImageChops.difference(one, other).histogram()[255] >= 8
