import codecs
import csv
import io
import re
from datetime import UTC, datetime

import pytest

from cogs.features.club import exporting
from engine.store.club.export import as_text
from tests.end_to_end import challengers


@pytest.fixture
def mo(club):
    return club.member("Mo", manage_guild=True)


async def export(mo, **options):
    with mo.club.patient():
        await mo.command("hearts-admin export", **options)
    answer, sheets = mo.private[-1], {}
    for it in answer.message.attachments:
        data = mo.club.env.backend.cdn.get(it["url"])
        assert data.startswith(codecs.BOM_UTF8)
        sheets[it["filename"].split("-")[1]] = list(
            csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
        )
    return answer, sheets


async def test_standings_and_results_agree_with_the_game_in_any_script(club, mo):
    members = [club.member(it) for it in ('李,"雷"', "=1+1")]
    await club.deal(members, deals=1, players=6)
    await club.play(members)
    totals = (await club.table()).game.totals
    _, sheets = await export(mo)
    found = {it["name"]: (it["discord_id"], int(it["points"])) for it in sheets["games"]}
    assert found == {
        '李,"雷"': (f"id:{members[0].id}", totals[0]),
        "'=1+1": (f"id:{members[1].id}", totals[1]),
    }
    assert [it["games"] for it in sheets["standings"]] == ["1", "1"]
    today = datetime.fromtimestamp(club.now, UTC)
    for period, rows in {f"{today:%Y-%m}": 2, f"{today:%G-w%V}": 2, "2020-1": 0}.items():
        _, sheets = await export(mo, period=period)
        assert len(sheets["games"]) == len(sheets["standings"]) == rows


@pytest.mark.parametrize(
    "name",
    ["=A1", "+1", "-1", "@SUM(1)", "\t=1", " =1", "＝1", "007", "1/2", "TRUE", "March 1", "'a"],
)
def test_a_name_that_a_spreadsheet_would_interpret_is_marked_as_text(name):
    assert as_text(name).startswith("'")


def test_no_formula_begins_where_a_semicolon_separates_columns():
    assert as_text("a;=1") == "a;'=1"


async def test_a_deal_that_someone_could_still_play_is_left_out(club, mo):
    ada, ben = club.members(2)
    await club.skip((club.now // 86400 + 1) * 86400 + 23 * 3600 - club.now)
    challenge = await ada.command("hearts challenge", deals=1)
    await challengers.play(ada, challenge)
    await challengers.play_deal(ada, await ada.command("hearts daily"))
    unfinished = await ben.command("hearts daily")
    await club.skip(2 * 3600)
    assert (await export(mo))[1]["challenges"] == []
    await challengers.play_deal(ben, unfinished)
    await challengers.close_early(ada, challenge)
    kinds = [it["kind"] for it in (await export(mo))[1]["challenges"]]
    assert kinds == ["challenge", "daily", "daily"]


async def test_what_does_not_fit_is_named_with_how_to_narrow_it(club, mo, monkeypatch):
    members = club.members(2)
    await club.deal(members, deals=1, players=6)
    await club.play(members)
    monkeypatch.setattr(exporting, "MOST_BYTES", 400)
    answer, sheets = await export(mo)
    assert "games" not in sheets
    assert len(sheets["standings"]) == 2
    assert re.search("Too large.*hearts-games-all.csv.*`period`", answer.text)


@pytest.mark.parametrize("period", ["December", "2026-13", "2026-W60", "9999-12", "'; --"])
async def test_a_period_that_is_none_is_refused(mo, period):
    assert "Write a month" in (await export(mo, period=period))[0].text
