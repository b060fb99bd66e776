import subprocess
import sys
from datetime import datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from engine.schedules import Event, Schedule, read_minute, read_zone, zones_like
from engine.tables.errors import RefusalError

NEW_YEAR = datetime(2027, 1, 1, 12, tzinfo=ZoneInfo("UTC")).timestamp()


def a_year_of(event, zone, minute):
    schedule, times = Schedule(1, event, 1, 6, minute, zone).started_afresh(NEW_YEAR), []
    while schedule.next_at < NEW_YEAR + 364 * 24 * 3600:
        times.append(datetime.fromtimestamp(schedule.next_at, ZoneInfo(zone)))
        schedule = schedule.having_run(schedule.next_at, was_used=True)
    return times


@pytest.mark.parametrize("zone", ["Europe/Berlin", "America/New_York", "Australia/Lord_Howe"])
@pytest.mark.parametrize(("event", "days"), [(Event.DAILY, 1), (Event.TOURNAMENT, 7)])
def test_it_keeps_its_local_hour_through_both_changes_of_summer_time(zone, event, days):
    times = a_year_of(event, zone, 19 * 60 + 30)
    assert {f"{it:%H:%M}" for it in times} == {"19:30"}
    assert len({it.utcoffset() for it in times}) == 2
    assert {(b.date() - a.date()).days for a, b in pairwise(times)} == {days}


def test_an_hour_that_is_skipped_or_repeated_comes_once():
    times = a_year_of(Event.DAILY, "Europe/Berlin", 2 * 60 + 30)
    assert {(b.date() - a.date()).days for a, b in pairwise(times)} == {1}
    assert [f"{it:%m-%d %H:%M}" for it in times if it.hour != 2] == ["03-28 03:30"]


@pytest.mark.parametrize("typed", ["19:30", " 1930", "19.30 Uhr", "7:30 p.m.", "7:30PM"])
def test_a_time_is_read_as_people_type_it(typed):
    assert read_minute(typed) == 19 * 60 + 30


@pytest.mark.parametrize("typed", ["", "24:00", "19:60", "13pm", "0am", "noon", "7:3", "-1"])
def test_anything_else_is_no_time(typed):
    with pytest.raises(RefusalError):
        read_minute(typed)


def test_a_zone_is_found_by_its_city_in_any_case():
    assert read_zone(" new york") == read_zone("AMERICA/NEW_YORK") == "America/New_York"
    assert read_zone("Japan") == "Asia/Tokyo"
    assert "Asia/Kolkata" in zones_like("india")
    with pytest.raises(RefusalError):
        read_zone("Etc/GMT+1")


def test_zones_are_known_on_a_system_that_has_none():
    program = (
        "import zoneinfo; zoneinfo.reset_tzpath([]); from engine.schedules import read_zone;"
        "print(zoneinfo.ZoneInfo(read_zone('berlin')))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "Europe/Berlin\n"
