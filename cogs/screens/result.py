"""How a game ended, for its board and its panels."""

from cogs.screens import ending, options, position
from cogs.screens.faces import Faces
from cogs.screens.markup import dotted, medal
from cogs.screens.names import seat_names, tagged
from cogs.words import Words
from engine.rules import PublicView
from engine.tables import Stage, TableView


def outcome(
    say: Words, table: TableView, game: PublicView, faces: Faces, you: int | None = None
) -> list[str]:
    """Tell the winner, how the last deal ended and the places, or why there are none."""
    names = seat_names(say, table, you)
    if table.stage is not Stage.FINISHED:
        return [ending.no_winner(say, table, names)]
    order = sorted(range(game.players), key=lambda seat: table.placings[seat].place)
    titles = tagged(say, table, names)
    # The board has a score sheet for this.
    has_last_scores = you is not None and game.deal_number > 1
    return [
        *_verdict(say, table, game, names, you),
        *position.last_deal(say, table, game, names, faces, you),
        *(_place(say, table, game, seat, titles[seat], has_last_scores) for seat in order),
        *[say("-# Scores: total (last deal) · lowest wins")] * has_last_scores,
    ]


def _verdict(
    say: Words, table: TableView, game: PublicView, names: list[str], you: int | None
) -> list[str]:
    if not table.kind.is_public:
        took = say.plural("**You scored {n} point.**", "**You scored {n} points.**", game.totals[0])
        return [took, *_daily_place(say, table)]
    winners = [seat for seat, placing in enumerate(table.placings) if placing.place == 1]
    if game.rules.partners and tuple(winners) == game.side(winners[0]):
        won = say("{names} win!", names=say.listing(names[seat] for seat in winners))
    elif len(winners) > 1:
        won = say("{names} share the win!", names=say.listing(names[seat] for seat in winners))
    else:
        won = say("You win!") if winners == [you] else say("{name} wins!", name=names[winners[0]])
    if table.next_level is None:
        return [f"🏆 **{won}**"]
    level = options.level_name(say, table.next_level)
    return [f"🏆 **{won}**", say("Ready for more? Choose **{level}** next time.", level=level)]


def _daily_place(say: Words, table: TableView) -> list[str]:
    if (daily := table.daily_result) is None:
        return []
    place = say.plural(
        "🏆 **{place}** of {n} person so far",
        "🏆 **{place}** of {n} people so far",
        daily.people,
        place=say.ordinal(daily.place),
    )
    return [place, say.plural("🔥 Your streak: {n} day", "🔥 Your streak: {n} days", daily.streak)]


def _place(
    say: Words, table: TableView, game: PublicView, seat: int, name: str, has_last_score: bool
) -> str:
    place, forfeits = table.placings[seat]
    total = f"**{say.number(game.totals[seat])}**"
    # Computers' places mean nothing in a game that is not about beating them.
    who = f"{medal(place)} {name}" if table.kind.is_public else name
    score = f"{total} ({say.signed(game.results[-1].scores[seat])})" if has_last_score else total
    parts = [f"{who} {position.separator(game, seat)} {score}"]
    if forfeits:
        parts.append(say("last, for missing play"))
    for change in table.rating_changes:
        if change.seat == seat:
            rating = say.number(change.after) + "?" * change.is_provisional
            gain = say.signed(round(change.after) - round(change.before))
            return (
                dotted(*parts)
                + "\n"
                + say("-# Rating {rating} ({change})", rating=rating, change=gain)
            )
    return dotted(*parts)
