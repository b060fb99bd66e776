"""The daily deal as a kind of table."""

import sqlite3

from cogs.features.challenge.kind import SameDealApart
from cogs.features.daily import screens
from cogs.ui.buttons import NEW_GAME
from cogs.ui.markup import dotted
from cogs.ui.message import Component, Style, button
from cogs.words import Words, phrase
from engine.rules import PublicView
from engine.store.challenges import daily, entries
from engine.store.standings.periods import day_of
from engine.tables import PlayerView, Setup, Table, TableView, Venue

SETUP = Setup().changed(players=4, deals=1)


class Daily(SameDealApart):
    name = "daily"
    why_it_waits = phrase(
        "The daily deal needs no stopping: it waits, and `/hearts daily` brings it back."
    )

    def standing(self, db: sqlite3.Connection, table: Table) -> object:
        sheet = entries.sheet_of(db, table)
        return sheet and daily.ranked(db, sheet)

    def table_name(self, say: Words, table: TableView, /) -> str:
        deal = table.challenge_deal
        return dotted(say("Daily deal"), deal and day_of(deal.opened_at))

    def deal_name(self, say: Words, _table: TableView, _: PublicView, /) -> str:
        return say("Daily deal")

    def last_words(self, say: Words, view: PlayerView, outcome: list[str]) -> list[str]:
        return ["### " + self.table_name(say, view.table), *outcome]

    def last_buttons(self, say: Words, table: TableView) -> list[Component]:
        if not (table.challenge_deal and table.placings):
            return [NEW_GAME(say("New game"))]
        share = screens.SHARE(table, say("Share"), style=Style.GREEN)
        return [
            *[share] * (table.place.venue is not Venue.BOT_DM),
            button(say("Standings"), screens.DAILY.id(day_of(table.challenge_deal.opened_at))),
            *(screens.compare(say, it) if isinstance(it := table.standing, daily.Day) else ()),
            NEW_GAME(say("New game")),
        ]

    def standing_lines(self, say: Words, table: TableView) -> list[str]:
        return (
            screens.own_result(say, table, it)
            if isinstance(it := table.standing, daily.Day)
            else []
        )


DAILY = Daily()
