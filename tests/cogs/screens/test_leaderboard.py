from cogs.features.standings.screens.leaderboard import leaderboard
from cogs.words import ENGLISH
from engine.store.standings.leaderboard import PAGE_SIZE, Page, Request, Row, Section
from tests.cogs.screens.test_limits import check


def test_a_page_of_long_namesakes_fits_a_message():
    rows = [
        Row(9999, at, "*" * 32, f"{at:_>32}", True, 99999, 99999, 0, None, 0, 1000, True)
        for at in range(PAGE_SIZE + 1)
    ]
    section = Section(rows[:-1], rows[-1], 9999)
    check(leaderboard(ENGLISH, Page(Request(), 999, section, section)))
