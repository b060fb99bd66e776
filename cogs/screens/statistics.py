"""One person's record."""

from cogs.art import RatingScene, Sitter
from cogs.screens.message import Accent, Message, box, gallery, notice, text
from cogs.screens.names import plain
from cogs.screens.words import count, number, ordinal, relative_time, signed
from engine.store.statistics import RecentGame, Statistics


def statistics(who: Sitter, record: Statistics | None, *, with_picture: bool) -> Message:
    name = plain(who.name)
    if record is None:
        return notice(f"{name} has not finished a game here yet. `/hearts start` opens a table.")
    rating = average = None
    if record.ratings:
        provisional = " (provisional)" if record.is_provisional else ""
        best = number(max(record.ratings))
        rating = f"Rating **{number(record.ratings[-1])}**{provisional} · best {best}"
    if record.points_per_deal is not None:
        average = (
            f"**{record.points_per_deal:.1f}** points per deal, over "
            f"{count(record.standard_deals, 'standard deal')}"
        )
    figures = text(
        f"## {name}",
        rating or "No rated game yet",
        f"**{count(record.games, 'game')}**, {record.games_with_people} with people",
        f"**{count(record.wins, 'win')}** ({record.wins / record.games:.0%}) · "
        f"best streak {record.best_streak}",
        average,
        f"**{count(record.moons, 'moon')}** · **{count(record.queens, 'queen')}** taken",
    )
    scene = RatingScene(who, record.ratings) if with_picture and record.ratings else None
    recent = text("### Recent games", *map(_recent, record.recent))
    return Message([box(Accent.GOLD, figures, gallery(scene), recent)], picture=scene)


def _recent(game: RecentGame) -> str:
    parts = [f"**{ordinal(game.place)}** of {game.players} with {number(game.total)}"]
    if game.rating_change is not None:
        parts.append(f"rating {signed(game.rating_change)}")
    elif not game.with_people:
        parts.append("🤖")
    return " · ".join([*parts, relative_time(game.finished_at)])
