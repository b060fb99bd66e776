from dataclasses import replace

from cogs.delivery.messages.public import _priority
from cogs.delivery.scheduling.outbox import Priority
from engine.tables import Stage
from tests.engine.games import dealt_table


def test_a_board_that_several_watch_goes_before_hand_dms_once_it_is_long_out_of_date():
    table = dealt_table([1, 2])
    assert _priority(table, 50) < Priority.HAND_DM < _priority(table, 5)


def test_a_solo_board_waits_for_everything_else_however_old():
    assert _priority(dealt_table([1]), 3600) == max(Priority)


def test_a_lobby_that_was_dealt_is_urgent_only_if_several_people_sit_there():
    assert _priority(dealt_table([1, 2]), 0, has_new_stage=True) is Priority.NEW_BOARD
    assert _priority(dealt_table([1]), 3600, has_new_stage=True) is Priority.BOARD_REFRESH


def test_a_solo_game_that_has_ended_is_as_urgent_as_any():
    ended = replace(dealt_table([1]), stage=Stage.FINISHED)
    assert _priority(ended, 0, has_new_stage=True) is Priority.NEW_BOARD
