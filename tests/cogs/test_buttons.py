import gc

import pytest

import cogs.clicks  # noqa: F401
from cogs.features.play.screens.hand import PASS, PLAY
from cogs.handling.routes import ROUTES, on
from cogs.ui.actions import Action, Button, Click
from engine.rules import card, cards
from engine.tables import table_view
from tests.engine.games import dealt_table


def test_every_declared_button_has_a_handler():
    declared = {it.name for it in gc.get_objects() if issubclass(type(it), Action)}
    assert declared == ROUTES.keys()


def test_a_name_cannot_be_taken_twice():
    with pytest.raises(ValueError, match="two buttons"):
        on(Button[()]("play"))(print)


def test_parts_are_written_as_released_and_read_back_with_their_types():
    table = table_view(dealt_table([1], now=1.0))
    assert PLAY.id(table, 101, card("QS")) == "hearts:play:0:101:~3e8:QS"
    assert PASS.id(table, 100, ()) == "hearts:pass:0:100:-:~3e8"
    click = Click.read(PASS.id(table, 100, cards("2C QS AH")))
    assert PASS.read(click.parts[1:]) == [100, cards("2C QS AH")]


@pytest.mark.parametrize("parts", [[], ["101"], ["101", "QS", "QS"], ["x", "QS"], ["9" * 30, "QS"]])
def test_wrong_parts_are_refused(parts):
    with pytest.raises(ValueError, match=r"parts|literal|large"):
        PLAY.read(parts)
