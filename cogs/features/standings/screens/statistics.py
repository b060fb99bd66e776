"""One person's record."""

from collections.abc import Iterator, Sequence

from cogs.art import RatingScene, Sitter
from cogs.features.standings.screens.hall import title_name
from cogs.ui.buttons import HOW_YOU_PLAY
from cogs.ui.markup import dotted, relative_time
from cogs.ui.message import Accent, Message, box, button, gallery, row, text
from cogs.ui.names import plain
from cogs.ui.setup.options import level_name
from cogs.words import Words
from engine.store.standings.rivalries import Rivalry
from engine.store.standings.statistics import RecentGame, Statistics

_TITLES_SHOWN = 5


def statistics(
    say: Words,
    who: Sitter,
    record: Statistics | None,
    rivalries: Sequence[str] = (),
    *,
    with_picture: bool,
) -> Message:
    name, own_page = plain(who.name), row(button(say("How you play"), HOW_YOU_PLAY.id(False)))
    if record is None and rivalries:
        return Message([box(Accent.GOLD, text(f"## {name}", *rivalries)), own_page])
    if record is None:
        words = say(
            "{name} has not finished a game here yet. `/hearts start` opens a table.", name=name
        )
        return Message([text(words), own_page])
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
        *_against_computers(say, record),
        *rivalries,
        *_titles(say, record),
    )
    scene = RatingScene(who, record.ratings, say) if with_picture and record.ratings else None
    recent = text(say("### Recent games"), *(_recent(say, game) for game in record.recent))
    return Message([box(Accent.GOLD, figures, gallery(scene), recent), own_page], picture=scene)


def against_others(say: Words, met: Rivalry, name: str, asker: str) -> list[str]:
    """Tell of someone's challenges, and of their record against whoever looked them up."""
    lines = []
    if met.challenges:
        lines.append(
            say.plural(
                "⚔️ **{n} challenge** played, {wins} won",
                "⚔️ **{n} challenges** played, {wins} won",
                met.challenges,
                wins=say.count(met.challenges_won),
            )
        )
    if any(met.in_games) or any(met.in_challenges):
        lines.append(say("### Head to head\n-# How often each finished ahead of the other"))
    for title, it in ((say("Games"), met.in_games), (say("Challenges"), met.in_challenges)):
        if any(it):
            lines.append(
                dotted(
                    title,
                    f"{plain(name)} **{say.count(it.ahead)}**",
                    f"{plain(asker)} **{say.count(it.behind)}**",
                    say("level {n}", n=say.count(it.level)) if it.level else None,
                )
            )
    return lines


def _against_computers(say: Words, record: Statistics) -> Iterator[str]:
    for level, (wins, games) in record.against_computers.items():
        won = say("won {wins} of {games}", wins=say.count(wins), games=say.count(games))
        yield dotted(f"🤖 {level_name(say, level)}", won)


def _titles(say: Words, record: Statistics) -> Iterator[str]:
    if record.titles:
        yield say.plural("### {n} title", "### {n} titles", len(record.titles))
        yield from (title_name(say, title) for title in record.titles[:_TITLES_SHOWN])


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
    if game.undos:
        place = dotted(say("Undo used"), say.plural("**{n} point**", "**{n} points**", game.total))
    stake = None if game.with_people else "🤖"
    if game.rating_change is not None:
        stake = say("rating {change}", change=say.signed(game.rating_change))
    return dotted(place, stake, relative_time(game.finished_at))
