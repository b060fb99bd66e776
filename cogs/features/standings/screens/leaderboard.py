"""The leaderboard."""

from collections.abc import Iterator

from cogs.features.standings.screens.hall import HALL
from cogs.ui.actions import Button
from cogs.ui.buttons import paging
from cogs.ui.markup import dotted, medal, numeral, small
from cogs.ui.message import Accent, Choice, Component, Message, box, button, row, select, text
from cogs.ui.names import listed_names
from cogs.words import Words, phrase
from engine.store.standings.leaderboard import MIN_STANDARD_DEALS, Order, Page, Request, Row
from engine.store.standings.periods import Period
from engine.tables.ratings import PROVISIONAL_GAMES

STANDINGS = Button[str, Order, Period, int]("standings")  # the control's name first, the page last

ORDERS = {
    Order.RATING: phrase("Rating"),
    Order.WINS: phrase("Wins"),
    Order.POINTS: phrase("Points per deal"),
    Order.MOONS: phrase("Moons"),
}
PERIODS = {
    Period.ALL: phrase("All time"),
    Period.MONTH: phrase("This month"),
    Period.WEEK: phrase("This week"),
    Period.LAST_MONTH: phrase("Last month"),
    Period.LAST_WEEK: phrase("Last week"),
}
_SORTED_BY = {
    Order.RATING: phrase("by rating"),
    Order.WINS: phrase("by wins"),
    Order.POINTS: phrase("by points per deal"),
    Order.MOONS: phrase("by moons"),
}
_NO_GAMES = {
    Period.ALL: phrase("No game has finished yet. Type `/hearts start` to play one."),
    Period.MONTH: phrase("No game has finished this month. Type `/hearts start` to play one."),
    Period.WEEK: phrase("No game has finished this week. Type `/hearts start` to play one."),
    Period.LAST_MONTH: phrase("No game finished last month."),
    Period.LAST_WEEK: phrase("No game finished last week."),
}


def leaderboard(say: Words, page: Page, *, is_public: bool = False) -> Message:
    order, period, _ = page.request
    subtitle = small(dotted(say(PERIODS[period]), say(_SORTED_BY[order])))
    sections = list(_sections(say, page, is_public)) or [text(say(_NO_GAMES[period]))]
    footnote = small(" ".join(_footnotes(say, page)))
    title = text(say("## 🏆 Leaderboard"), subtitle)
    body = box(Accent.GOLD, title, *sections, text(footnote) if footnote else None)
    return Message([body, *_controls(say, page)])


def _sections(say: Words, page: Page, is_public: bool) -> Iterator[Component]:
    both = {
        say("### Between people"): page.with_people,
        say("### Against computers"): page.with_computers,
    }
    names = listed_names(say, (each for it in both.values() for each in (*it.rows, it.own) if each))
    for heading, (rows, own, _) in both.items():
        lines = [_line(say, each, page.request, names, is_own=each == own) for each in rows]
        if own and own not in rows:
            lines.append(say("-# On another page") if is_public else say("-# Your place"))
            lines.append(_line(say, own, page.request, names, is_own=True))
        if lines:
            yield text(heading, *lines)


def _line(say: Words, entry: Row, request: Request, names: dict[int, str], *, is_own: bool) -> str:
    name = f"__{names[entry.user_id]}__" if is_own else names[entry.user_id]
    record = say("won {wins} of {games}", wins=say.count(entry.wins), games=say.count(entry.games))
    mark = medal(entry.place) if _has_earned_it(entry, request.order) else numeral(entry.place)
    return dotted(f"{mark} {name}", _figure(say, entry, request), record)


def _has_earned_it(entry: Row, order: Order) -> bool:
    """Say whether a place rests on anything, so that being the only one listed wins no medal."""
    return {
        Order.RATING: entry.rating is not None or entry.wins > 0,
        Order.WINS: entry.wins > 0,
        Order.POINTS: entry.points_per_deal is not None,
        Order.MOONS: entry.moons > 0,
    }[order]


def _figure(say: Words, entry: Row, request: Request) -> str | None:
    if request.order is Order.MOONS:
        return say.plural("**{n} moon**", "**{n} moons**", entry.moons)
    if request.order is Order.POINTS:
        if entry.points_per_deal is None:
            return say("{n} of {least} deals", n=entry.standard_deals, least=MIN_STANDARD_DEALS)
        return say("**{points}** a deal", points=say.tenths(entry.points_per_deal))
    if request.order is Order.WINS or entry.rating is None:
        return None
    write = say.number if request.period is Period.ALL else say.signed
    return f"**{write(entry.rating)}{'?' * entry.is_provisional}**"


def _footnotes(say: Words, page: Page) -> Iterator[str]:
    order, period, _ = page.request
    if order is Order.POINTS:
        yield say(
            "Lower is better. Standard four-player deals count, from {n}.", n=MIN_STANDARD_DEALS
        )
    if order is not Order.RATING:
        return
    rows = [*page.with_people.rows, *page.with_computers.rows]
    if any(each.rating is not None for each in rows):
        if period is not Period.ALL:
            yield say("Rating gained.")
        yield say("A ? marks a provisional rating: its first {n} rated games.", n=PROVISIONAL_GAMES)
    if any(each.rating is None for each in rows):
        yield say("Players with no rating shown are ranked by wins.")


def _controls(say: Words, page: Page) -> list[Component]:
    order, period, at = page.request

    def control(name: str, to_page: int = 0) -> str:
        return STANDINGS.id(name, order, period, to_page)

    orders = [Choice(value, say(label)) for value, label in ORDERS.items()]
    periods = [Choice(value, say(label)) for value, label in PERIODS.items()]
    return [
        select(control("order"), say("Sort by"), orders, [order]),
        select(control("period"), say("Period"), periods, [period]),
        *paging(say, at, page.pages, control),
        row(button(say("Hall of fame"), HALL.id("open", 0))),
    ]
