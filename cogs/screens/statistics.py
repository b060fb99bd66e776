"""One person's record."""

from cogs.art import RatingScene, Sitter
from cogs.screens.markup import dotted, relative_time
from cogs.screens.message import Accent, Message, box, gallery, notice, text
from cogs.screens.names import plain
from cogs.words import Words
from engine.store.statistics import RecentGame, Statistics


def statistics(
    say: Words, who: Sitter, record: Statistics | None, *, with_picture: bool
) -> Message:
    name = plain(who.name)
    if record is None:
        return notice(
            say(
                "{name} has not finished a game here yet. `/hearts start` opens a table.", name=name
            )
        )
    figures = text(
        f"## {name}",
        _rating(say, record),
        say.plural(
            "**{n} game**, {social} with people",
            "**{n} games**, {social} with people",
            record.games,
            social=record.games_with_people,
        ),
        dotted(
            say.plural(
                "**{n} win** ({share})",
                "**{n} wins** ({share})",
                record.wins,
                share=say.percent(record.wins / record.games),
            ),
            say("best streak {n}", n=record.best_streak),
        ),
        _average(say, record),
        dotted(
            say.plural("**{n} moon**", "**{n} moons**", record.moons),
            say.plural("**{n} queen** taken", "**{n} queens** taken", record.queens),
        ),
    )
    scene = RatingScene(who, record.ratings, say) if with_picture and record.ratings else None
    recent = text(say("### Recent games"), *(_recent(say, game) for game in record.recent))
    return Message([box(Accent.GOLD, figures, gallery(scene), recent)], picture=scene)


def _rating(say: Words, record: Statistics) -> str:
    if not record.ratings:
        return say("No rated game yet")
    figures = {"rating": say.number(record.ratings[-1]), "best": say.number(max(record.ratings))}
    if record.is_provisional:
        return say("Rating **{rating}** (provisional) · best {best}", **figures)
    return say("Rating **{rating}** · best {best}", **figures)


def _average(say: Words, record: Statistics) -> str | None:
    if record.points_per_deal is None:
        return None
    return say.plural(
        "**{points}** points per deal, over {n} standard deal",
        "**{points}** points per deal, over {n} standard deals",
        record.standard_deals,
        points=say.tenths(record.points_per_deal),
    )


def _recent(say: Words, game: RecentGame) -> str:
    place = say(
        "**{place}** of {players} with {total}",
        place=say.ordinal(game.place),
        players=game.players,
        total=say.number(game.total),
    )
    stake = None if game.with_people else "🤖"
    if game.rating_change is not None:
        stake = say("rating {change}", change=say.signed(game.rating_change))
    return dotted(place, stake, relative_time(game.finished_at))
