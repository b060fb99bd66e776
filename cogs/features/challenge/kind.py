"""One entrant's play of one deal of a challenge, as a kind of table."""

import sqlite3

from cogs.features.challenge.screens import buttons, results
from cogs.ui.buttons import TODAYS_DEAL
from cogs.ui.kinds import KindScreens
from cogs.ui.markup import dotted, relative_time
from cogs.ui.message import Component, Style
from cogs.words import Words, phrase
from engine.challenges.challenge import MOST_DAYS
from engine.rules import PublicView
from engine.store.challenges import entries
from engine.store.challenges.sheets import Sheet
from engine.store.ledger import Ledger
from engine.tables import PlayerView, Table, TableView
from engine.tables.kind import Kind


class SameDealApart(Kind, Ledger, KindScreens):
    """What a challenge and the daily deal have in common."""

    is_public = is_between_people = False
    is_same_for_all = True

    def enter(self, db: sqlite3.Connection, table: Table) -> None:
        entries.begin(db, table)

    def record(self, db: sqlite3.Connection, table: Table) -> tuple[()]:
        entries.finish(db, table)
        return ()


class ChallengeGame(SameDealApart):
    name = "challenge"
    is_instant = True
    lists_seats = False  # its rivals are the other entrants
    idle_days = MOST_DAYS + 1  # so that only the challenge's close ends it
    has_news = False  # the challenge has its own
    why_it_waits = phrase(
        "A challenge needs no stopping: it waits until its close, and **Play** or `/hearts games` "
        "brings it back."
    )

    def standing(self, db: sqlite3.Connection, table: Table) -> object:
        return entries.sheet_of(db, table)

    def table_name(self, say: Words, _: TableView, /) -> str:
        return say("Challenge")

    def deal_name(self, say: Words, table: TableView, _: PublicView, /) -> str:
        assert table.challenge_deal is not None
        deal = table.challenge_deal
        return say("Deal {deal} of {deals}", deal=deal.number, deals=deal.out_of)

    def last_words(self, say: Words, view: PlayerView, outcome: list[str]) -> list[str]:
        table, deal = view.table, view.table.challenge_deal
        assert deal is not None
        assert table.game is not None
        heading = "### " + dotted(say("Challenge"), self.deal_name(say, table, table.game))
        sheet = table.standing if isinstance(table.standing, Sheet) else None
        if not (sheet and sheet.challenge.takes_plays and deal.number == deal.out_of):
            return [heading, *outcome]
        if sheet.challenge.is_duel and not sheet.challenge.unfinished:  # it is closing just now
            return [heading, *outcome]
        when = relative_time(sheet.challenge.closes_at)
        return [
            heading,
            *outcome,
            say(
                "✅ That was your last deal. The challenge closes {when} at the latest.", when=when
            ),
        ]

    def last_buttons(self, say: Words, table: TableView) -> list[Component]:
        if (deal := table.challenge_deal) is None:
            return []
        see_all = buttons.results_button(say, deal)
        if not isinstance(sheet := table.standing, Sheet):
            return [see_all]
        goes_on = sheet.challenge.takes_plays and deal.number < deal.out_of
        next_deal = buttons.PLAY(deal, say("Next deal"), style=Style.GREEN)
        looking_back = [buttons.compare_button(say, deal, deal.number), see_all]
        return [next_deal, *looking_back] if goes_on else [*looking_back, TODAYS_DEAL(say("Daily"))]

    def standing_lines(self, say: Words, table: TableView) -> list[str]:
        if not isinstance(sheet := table.standing, Sheet):
            return []
        own = next(iter(sheet.fields.values()), {}).get(sheet.reader_id)
        return [*results.own_moon(say, table, own), *results.after_a_deal(say, sheet)]

    def lapsed(self, say: Words, /) -> str:
        return say("The challenge closed before you finished this deal, so it scores nothing.")


CHALLENGE_GAME = ChallengeGame()
