from cogs.delivery.messages.public import priority
from cogs.delivery.scheduling.outbox import Priority
from cogs.features.play.presenter import BoardPresenter
from tests.engine.games import dealt_table, played_out


def _priority(table, seconds_stale, has_new_stage=False):
    return priority(BoardPresenter(None).status(table).is_watched, has_new_stage, seconds_stale)


def test_a_board_that_several_watch_goes_before_hand_dms_once_it_is_long_out_of_date():
    table = dealt_table([1, 2])
    assert _priority(table, 50) < Priority.HAND_DM < _priority(table, 5)


def test_a_solo_board_waits_for_everything_but_menus_however_old():
    assert _priority(dealt_table([1]), 3600) == max(set(Priority) - {Priority.MENU})


def test_a_lobby_that_was_dealt_is_urgent_only_if_several_people_sit_there():
    assert _priority(dealt_table([1, 2]), 0, has_new_stage=True) is Priority.NEW_BOARD
    assert _priority(dealt_table([1]), 3600, has_new_stage=True) is Priority.REFRESH


def test_a_solo_game_that_has_ended_is_as_urgent_as_any():
    ended = played_out(dealt_table([1], deals=1))
    assert _priority(ended, 0, has_new_stage=True) is Priority.NEW_BOARD
