from cogs.delivery.boards import _priority
from cogs.delivery.outbox import Priority
from tests.engine.games import dealt_table


def test_a_board_that_several_watch_goes_before_hand_dms_once_it_is_long_out_of_date():
    table = dealt_table([1, 2])
    assert _priority(table, 50) < Priority.HAND_DM < _priority(table, 5)


def test_a_solo_board_waits_for_everything_else_however_old():
    assert _priority(dealt_table([1]), 3600) == max(Priority)
