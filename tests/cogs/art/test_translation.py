"""Every kind of picture in a made-up language that has no Latin letters and is 40% longer."""

import math
import re
import string
import sys
from dataclasses import replace
from itertools import cycle, islice

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po
from PIL import ImageDraw

from cogs.art import RatingScene, Sitter, TableScene, describe, draw
from cogs.art.primitives.lettering import has_glyph
from cogs.words import LANGUAGES, Words, for_locale
from engine.rules import Direction, Rules, Trick, cards
from scripts.extract_words import template
from tests.cogs.art.examples import (
    PARTNERS,
    deal_result,
    finished,
    finished_with_partners,
    moon,
    passing,
    playing,
    random_results,
    replaying,
    sitters,
    with_sun,
)
from tests.cogs.art.test_layout import assert_tidy

GREEK = "αβςδεφγηιξκλμνοπθρστυνωχγζ"
TO_GREEK = str.maketrans(string.ascii_letters, GREEK + GREEK.upper())
LATIN = re.compile("[A-Za-z]")
RANKS = {"J", "Q", "K", "A"}  # as on the card emojis, which every language shares
SMALLEST_TYPE = 20
FIFTY_DEALS = {"rules": Rules(deals=50), "deal_number": 50}
JOKERS = Rules(jokers=True)

SCENES = {
    **{f"pass {way}": passing(4, passed=1, direction=way) for way in Direction},
    **{f"passed {way}": playing(4, played=2, direction=way) for way in Direction},
    "stock": playing(2, tricks=1, hearts_broken=True, **FIFTY_DEALS),
    "first card": playing(4, played=1),
    "joker led": playing(4, trick=Trick(4, 0, cards("X1 4H"))),
    "joker taken": TableScene(
        sitters(3), replaying(3, 1, tricks=(Trick(3, 0, cards("4C X1 QS")),)).game
    ),
    "full table": playing(6, tricks=7, points=(-45,) * 6, totals=(-1250,) * 6),
    "moon": passing(6, results=(moon(6, 1),)),
    "one deal": finished([deal_result((3, 10, 13))]),
    "shared win": finished([deal_result((3, 3, 20))] * 2),
    "many winners": finished([deal_result((0, 0, 0, 0, 0, 26))]),
    "no winner": finished([deal_result((6, 20))], places=(2, 2)),
    "last moon": finished([*random_results(6, 11), moon(6, 0)]),
    "rating": RatingScene(Sitter("Ada", "ada"), (1000, 1041.6, 987.2)),
    **{f"replayed pass, {players}": replaying(players, 0, JOKERS) for players in (3, 6)},
    **{f"replayed trick, {players}": replaying(players, 1, JOKERS) for players in (2, 4)},
    "replayed lead that took": replaying(6, 6, tricks=(Trick(6, 0, cards("AS QS 2H 3H 4H 5H")),)),
    "tiebreak": playing(4, rules=Rules(deals=49, tiebreak=True), deal_number=50),
    "sun": with_sun(passing(6, results=(moon(6, 1),))),
    "last sun": with_sun(finished([*random_results(4, 2), moon(4, 0)])),
    "partners": playing(6, tricks=7, rules=PARTNERS, points=(-45,) * 6, totals=(-1250,) * 6),
    "partners' moon": passing(6, rules=PARTNERS, results=(moon(6, 1),)),
    "partners' sun": with_sun(passing(4, rules=PARTNERS, results=(moon(4, 1),))),
    "partners' last moon": finished_with_partners([moon(3, side % 3) for side in range(7)]),
    "partners' last sun": with_sun(finished_with_partners([moon(2, 1)])),
    **{f"partners' replay, step {step}": replaying(6, step, PARTNERS) for step in (0, 1)},
}
NAMES = {
    "short": lambda seat: Sitter("Ζωή" + "αβγδεζ"[seat], "ζ"),
    "longest": lambda seat: Sitter("Ω" * 31 + str(seat), "ω", seat % 3 < 2, seat % 3 == 2),
    "undrawable": lambda seat: Sitter("李明", "李明"),
}


def pseudo(message):
    """Change a message's letters and lengthen its words, keeping its slots."""
    parts = re.split(r"(\{\w+\})", message)
    parts[::2] = [re.sub(r"[A-Za-z]+", lengthened, part) for part in parts[::2]]
    return "".join(parts)


def lengthened(word):
    letters = word[0].translate(TO_GREEK)
    return "".join(islice(cycle(letters), math.ceil(len(letters) * 1.4)))


@pytest.fixture(scope="module")
def say(tmp_path_factory):
    catalogue = Catalog(locale="el")  # so that Babel's "and" is Greek too
    for message in template():
        if message.id:
            words = tuple(map(pseudo, message.id)) if message.pluralizable else pseudo(message.id)
            catalogue.add(message.id, words, context=message.context)
    path = tmp_path_factory.mktemp("catalogues") / "el.po"
    with path.open("wb") as file:
        write_po(file, catalogue)
    return Words(path)


@pytest.fixture(params=NAMES)
def translated(request, say):
    def translated(scene):
        sitter = NAMES[request.param]
        if isinstance(scene, RatingScene):
            return replace(scene, sitter=sitter(0), say=say)
        return replace(scene, sitters=tuple(map(sitter, range(len(scene.sitters)))), say=say)

    return translated


@pytest.fixture
def written(monkeypatch):
    """Note each text that Pillow writes and its size, on sprites as well as on the picture."""
    for name, module in list(sys.modules.items()):
        if name.startswith("cogs.art."):
            for member in vars(module).values():
                if hasattr(member, "cache_clear"):  # or text drawn earlier would be missed
                    member.cache_clear()
    notes = set()
    real = ImageDraw.ImageDraw.text

    def spy(pen, at, text, fill, font, **options):
        notes.add((text, font.size))
        real(pen, at, text, fill, font, **options)

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", spy)
    return notes


def test_every_word_in_a_picture_is_translated_and_big_enough_to_read(translated, written):
    for scene in SCENES.values():
        draw(translated(scene))
    assert {text for text, _ in written if LATIN.search(text)} == RANKS
    assert {(text, size) for text, size in written if size < SMALLEST_TYPE} == set()


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_language_fits_every_picture_and_its_alt_text(paint, written, code):
    for scene in SCENES.values():
        scene = replace(scene, say=for_locale(code))
        assert_tidy(paint(scene))
        assert len(describe(scene)) < 1024
    assert {(text, size) for text, size in written if size < SMALLEST_TYPE} == set()
    assert all(has_glyph(it) for text, _ in written for it in text if not it.isspace())


@pytest.mark.parametrize("kind", SCENES)
def test_longer_words_do_not_collide_or_leave_the_picture(paint, translated, kind):
    assert_tidy(paint(translated(SCENES[kind])))


@pytest.mark.parametrize("kind", SCENES)
def test_alt_text_is_all_translated_and_not_cut_short(translated, kind):
    text = describe(translated(SCENES[kind]))
    assert not LATIN.search(text)
    assert len(text) < 1024
