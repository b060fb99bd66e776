import pytest

from cogs.art import Sitter
from cogs.art.primitives.lettering import Style, lettering
from cogs.art.scenes.names import drawn_name


@pytest.mark.parametrize(
    "name", ["@everyone", "**x**", "https://example.com", "Zoë", "Nguyễn", "Александра", "Σοφία"]
)
def test_a_name_the_font_has_is_drawn_as_it_is(name):
    assert drawn_name(Sitter(name, "fallback")) == name


@pytest.mark.parametrize(
    "name",
    [
        "李明",
        "محمد",
        "שרה",
        "अमित",
        "Արամ",
        "🔥🔥",
        "",
        "  ",
        "\u3164",
        "\u2800",
        "\u200b",
        "李明明 x",
        ".",
    ],
)
def test_a_name_that_would_be_boxes_or_blank_falls_back(name):
    assert drawn_name(Sitter(name, "fallback")) == "fallback"


@pytest.mark.parametrize(
    "name",
    [
        "🔥 Ada 🔥",
        "Ada ツ",
        "𝓐𝓭𝓪",
        "Ａｄａ",
        "A\u0334\u0353d\u0337\u0356a\u0338",
        "\u202eAda",
        "Ada\n",
    ],
)
def test_decoration_is_dropped_when_real_letters_remain(name):
    assert drawn_name(Sitter(name, "fallback")) == "Ada"


def test_even_an_undrawable_fallback_shows_no_boxes():
    assert drawn_name(Sitter("李明", "李明")) == "Player"


@pytest.mark.parametrize("name", ["W" * 32, "Ǆ" * 32, "W" * 9 + "i" * 23, "Bartholomew"])
@pytest.mark.parametrize("room", [90, 208])
def test_a_long_name_uses_its_room_and_no_more(name, room):
    assert room / 2 < lettering(name, Style(40, is_name=True), room).mask.width <= room
