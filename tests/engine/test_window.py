from engine.window import Window


def test_a_window_admits_its_limit_and_more_once_the_time_has_passed():
    window = Window(2, seconds=5)
    assert [window.admit(now) for now in (0, 1, 2, 4.9, 5, 5.5, 6)] == [1, 1, 0, 0, 1, 0, 1]


def test_a_slot_is_freed_counting_from_the_end_of_its_request():
    window = Window(1, seconds=1)
    window.take()
    assert window.wait(now=60) == 1
    window.release(now=60)
    assert window.wait(now=60.25) == 0.75
    assert window.wait(now=61) == 0


def test_slots_in_use_are_those_in_flight_and_those_cooling_off():
    window = Window(5, seconds=1)
    window.admit(now=0)
    window.take()
    assert (window.used(now=0.5), window.used(now=1)) == (2, 1)


def test_a_wait_is_never_so_short_that_its_timer_could_fire_early():
    window = Window(1, seconds=1)
    window.admit(now=0)
    assert window.wait(now=1 - 1e-9) == 0.001
