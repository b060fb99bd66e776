"""The leaderboard."""

from collections.abc import Iterator

from cogs.screens import custom_id
from cogs.screens.custom_id import Action
from cogs.screens.message import Accent, Choice, Component, Message, box, button, row, select, text
from cogs.screens.names import listed_names
from cogs.screens.words import count, medal, number, numeral, signed, small
from engine.store.leaderboard import MIN_STANDARD_DEALS, Order, Page, Request, Row, Section
from engine.store.periods import Period
from engine.store.ratings import PROVISIONAL_GAMES

ORDERS = {
    Order.RATING: "Rating",
    Order.WINS: "Wins",
    Order.POINTS: "Points per deal",
    Order.MOONS: "Moons",
}
PERIODS = {Period.ALL: "All time", Period.MONTH: "This month", Period.WEEK: "This week"}
_NO_GAMES = {
    Period.ALL: "No game has finished yet.",
    Period.MONTH: "No game has finished this month.",
    Period.WEEK: "No game has finished this week.",
}


def leaderboard(page: Page, *, is_public: bool = False) -> Message:
    request = page.request
    both = (page.with_people, page.with_computers)
    names = listed_names(each for it in both for each in (*it.rows, it.own) if each)
    own_heading = "-# On another page" if is_public else "-# Your place"
    title = f"## 🏆 Leaderboard\n-# {PERIODS[request.period]} · by {ORDERS[request.order].lower()}"
    sections = [
        *_section("Between people", page.with_people, request, names, own_heading),
        *_section("Against computers", page.with_computers, request, names, own_heading),
    ]
    if not sections:
        sections = [text(f"{_NO_GAMES[request.period]} Type `/hearts start` to play one.")]
    footnote = small(" ".join(_footnotes(page)))
    body = box(Accent.GOLD, text(title), *sections, text(footnote) if footnote else None)
    return Message([body, *_controls(page)])


def _section(
    heading: str, section: Section, request: Request, names: dict[int, str], own_heading: str
) -> list[Component]:
    if not section.people:
        return []
    lines = [_line(each, request, names, is_own=each == section.own) for each in section.rows]
    if section.own and section.own not in section.rows:
        lines += [own_heading, _line(section.own, request, names, is_own=True)]
    return [text(f"### {heading}", *lines)] if lines else []


def _line(entry: Row, request: Request, names: dict[int, str], *, is_own: bool) -> str:
    name = f"__{names[entry.user_id]}__" if is_own else names[entry.user_id]
    record = f"won {entry.wins:,} of {entry.games:,}"
    figure = _figure(entry, request)
    mark = medal(entry.place) if _has_earned_it(entry, request.order) else numeral(entry.place)
    return f"{mark} {name} · " + (f"{figure} · {record}" if figure else record)


def _has_earned_it(entry: Row, order: Order) -> bool:
    """Say whether a place rests on anything, so that being the only one listed wins no medal."""
    return {
        Order.RATING: entry.rating is not None or entry.wins > 0,
        Order.WINS: entry.wins > 0,
        Order.POINTS: entry.points_per_deal is not None,
        Order.MOONS: entry.moons > 0,
    }[order]


def _figure(entry: Row, request: Request) -> str | None:
    if request.order is Order.MOONS:
        return f"**{count(entry.moons, 'moon')}**"
    if request.order is Order.POINTS:
        if entry.points_per_deal is None:
            return f"{entry.standard_deals} of {MIN_STANDARD_DEALS} deals"
        return f"**{entry.points_per_deal:.1f}** a deal"
    if request.order is Order.WINS or entry.rating is None:
        return None
    rating = number(entry.rating) if request.period is Period.ALL else signed(entry.rating)
    return f"**{rating}{'?' * entry.is_provisional}**"


def _footnotes(page: Page) -> Iterator[str]:
    order, period, _ = page.request
    if order is Order.POINTS:
        yield f"Lower is better. Standard four-player deals count, from {MIN_STANDARD_DEALS}."
    if order is not Order.RATING:
        return
    rows = [*page.with_people.rows, *page.with_computers.rows]
    if any(each.rating is not None for each in rows):
        if period is not Period.ALL:
            yield "Rating gained."
        yield f"A ? marks a provisional rating: its first {PROVISIONAL_GAMES} rated games."
    if any(each.rating is None for each in rows):
        yield "Players with no rating shown are ranked by wins."


def _controls(page: Page) -> list[Component]:
    order, period, at = page.request

    def control(name: str, to_page: int = 0) -> str:
        return custom_id.write(Action.STANDINGS, name, order, period, to_page)

    found = [
        select(control("order"), "Sort by", [Choice(*it) for it in ORDERS.items()], [order]),
        select(control("period"), "Period", [Choice(*it) for it in PERIODS.items()], [period]),
    ]
    if page.pages > 1:
        found.append(
            row(
                button("Previous", control("previous", at - 1), enabled=at > 0),
                button(f"{at + 1} of {page.pages}", control("here", at), enabled=False),
                button("Next", control("next", at + 1), enabled=at + 1 < page.pages),
            )
        )
    return found
