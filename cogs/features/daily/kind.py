"""The daily deal as a kind of table."""

import sqlite3

from cogs.features.daily import screens
from cogs.ui.kinds import KindScreens
from cogs.ui.markup import dotted
from cogs.ui.message import Component, Style, button
from cogs.words import Words, phrase
from engine.rules import PublicView
from engine.store import daily
from engine.store.ledger import Ledger
from engine.store.standings import results
from engine.tables import PlayerView, Setup, Table, TableView, Venue
from engine.tables.kind import Kind

SETUP = Setup().changed(players=4, deals=1)


class Daily(Kind, Ledger, KindScreens):
    name = "daily"
    is_public = is_between_people = False
    is_same_for_all = True
    why_it_waits = phrase(
        "The daily deal needs no stopping: it waits, and `/hearts daily` brings it back."
    )

    def enter(self, db: sqlite3.Connection, table: Table) -> None:
        daily.enter(db, table)

    def record(self, db: sqlite3.Connection, table: Table) -> tuple[()]:
        results.note_members(db, table)
        daily.finish(db, table)
        return ()

    def standing(self, db: sqlite3.Connection, table: Table) -> object:
        return daily.result(db, table)

    def table_name(self, say: Words, _: TableView, /) -> str:
        return say("Daily deal")

    def deal_name(self, say: Words, _: PublicView, /) -> str:
        return say("Daily deal")

    def last_words(self, say: Words, view: PlayerView, outcome: list[str]) -> list[str]:
        return ["### " + dotted(say("Daily deal"), view.table.day), *outcome]

    def last_buttons(self, say: Words, table: TableView) -> list[Component]:
        if not (table.day and table.placings):
            return []
        standings = button(say("Standings"), screens.DAILY.id(table.day), Style.BLUE)
        share = screens.SHARE(table, say("Share"), style=Style.GREEN)
        return [standings] if table.place.venue is Venue.BOT_DM else [share, standings]

    def standing_lines(self, say: Words, table: TableView) -> list[str]:
        if not isinstance(own := table.standing, daily.DailyResult):
            return []
        place = say.plural(
            "🏆 **{place}** of {n} person so far",
            "🏆 **{place}** of {n} people so far",
            own.people,
            place=say.ordinal(own.place),
        )
        return [
            place,
            say.plural("🔥 Your streak: {n} day", "🔥 Your streak: {n} days", own.streak),
        ]


DAILY = Daily()
