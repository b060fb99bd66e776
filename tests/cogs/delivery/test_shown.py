import pytest

from cogs.delivery.messages.live import Shown


def test_a_write_on_its_way_counts_as_shown_but_not_as_settled():
    shown = Shown()
    with shown.writing("new"):
        assert (shown.state, shown.is_settled) == ("new", False)
    assert (shown.state, shown.is_settled) == ("new", True)


def test_after_a_failed_write_nothing_is_known():
    shown = Shown()
    with shown.writing("old"):
        pass
    with pytest.raises(TimeoutError), shown.writing("new"):
        raise TimeoutError
    assert (shown.state, shown.is_settled) == (None, True)


def test_after_overlapping_writes_nothing_is_known_until_the_next():
    shown = Shown()
    with shown.writing("edit"):
        with shown.writing("answer"):
            pass
        assert shown.state == "answer"
    assert shown.state is None
    with shown.writing("answer"):
        pass
    assert shown.state == "answer"
