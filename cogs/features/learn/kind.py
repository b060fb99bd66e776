"""The lesson as a kind of table."""

from cogs.features.learn.screens.lesson import farewell, guidance
from cogs.ui.buttons import NEW_GAME, TODAYS_DEAL
from cogs.ui.faces import Faces
from cogs.ui.kinds import KindScreens
from cogs.ui.message import Component, Style
from cogs.words import Words, phrase
from engine.rules import PublicView
from engine.store.ledger import Ledger
from engine.tables import PlayerView, TableView
from engine.tables.kind import Kind


class Lesson(Kind, Ledger, KindScreens):
    name = "lesson"
    is_public = is_between_people = has_news = False
    is_same_for_all = is_guided = True
    is_instant = True  # so that no rule is replaced while it is being read
    why_it_waits = phrase(
        "The lesson needs no stopping: it waits, and `/hearts learn` brings it back."
    )

    def table_name(self, say: Words, _: TableView, /) -> str:
        return say("Lesson")

    def deal_name(self, say: Words, _table: TableView, _: PublicView, /) -> str:
        return say("Lesson")

    def teaching(self, say: Words, view: PlayerView, faces: Faces) -> list[str]:
        return guidance(say, view.cards, faces) if view.cards else []

    def last_words(self, say: Words, view: PlayerView, outcome: list[str]) -> list[str]:
        if view.cards and view.table.placings:
            return [
                say("### Lesson done"),
                *outcome,
                *farewell(say, view.cards, len(view.since_tap) - 1),
            ]
        return super().last_words(say, view, outcome)

    def last_buttons(self, say: Words, _: TableView, /) -> list[Component]:
        return [NEW_GAME(say("New game"), style=Style.GREEN), TODAYS_DEAL(say("Daily"))]


LESSON = Lesson()
