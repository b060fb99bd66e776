"""Recording a finished game: each person's result, rating and standings."""

import sqlite3

from engine.rules import QUEEN_OF_SPADES
from engine.store import daily, ratings
from engine.store.periods import Period
from engine.store.ratings import PROVISIONAL_GAMES, Skill
from engine.tables import RatingChange, Table, outcome

_DAY = 24 * 3600
_STANDARD_PLAYERS = 4


def record(db: sqlite3.Connection, table: Table) -> tuple[RatingChange, ...]:
    """Write everything that follows from a game's end, which is its last `turn_started`."""
    people = {number: seat.person for number, seat in enumerate(table.seats) if seat.person}
    db.executemany(
        "INSERT INTO members (guild_id, user_id, name) VALUES (?, ?, ?)"
        " ON CONFLICT (guild_id, user_id) DO UPDATE SET name = excluded.name",
        [(table.guild_id, person.id, person.name) for person in people.values()],
    )
    if table.day:
        daily.finish(db, table)
        return ()
    user_ids = {number: person.id for number, person in people.items()}
    changes = _rate(db, table, user_ids) if outcome.is_rated(table) else {}
    for number, user_id in user_ids.items():
        _add_result(db, table, number, user_id, changes.get(number))
    return tuple(changes.values())


def rating_changes(db: sqlite3.Connection, table_id: int) -> tuple[RatingChange, ...]:
    rows = db.execute(
        "SELECT seat, rating_before, rating_after, is_provisional FROM results"
        " WHERE table_id = ? AND rating_after IS NOT NULL ORDER BY seat",
        (table_id,),
    )
    return tuple(RatingChange(seat, old, new, bool(flag)) for seat, old, new, flag in rows)


def _rate(
    db: sqlite3.Connection, table: Table, user_ids: dict[int, int]
) -> dict[int, RatingChange]:
    seats = outcome.rated_seats(table)
    group = [user_ids[number] for number in seats]
    rows = [
        db.execute(
            "SELECT mu, sigma, rated_games FROM members WHERE guild_id = ? AND user_id = ?",
            (table.guild_id, user_id),
        ).fetchone()
        for user_id in group
    ]
    before = [Skill() if row["mu"] is None else Skill(row["mu"], row["sigma"]) for row in rows]
    places = outcome.places(table)
    # Someone forgotten mid-game is rated against as a newcomer who left.
    forgotten = table.founders - len(seats)
    after = ratings.rate(
        before + [Skill()] * forgotten,
        [places[number] for number in seats] + [len(places) + 1] * forgotten,
        _weights(db, table, group, forgotten) + [0.0] * forgotten,
    )[: len(seats)]
    changes = {}
    for number, row, old, new in zip(seats, rows, before, after, strict=True):
        games = row["rated_games"] + 1
        db.execute(
            "UPDATE members SET mu = ?, sigma = ?, rated_games = ?"
            " WHERE guild_id = ? AND user_id = ?",
            (*new, games, table.guild_id, user_ids[number]),
        )
        changes[number] = RatingChange(number, old.rating, new.rating, games <= PROVISIONAL_GAMES)
    return changes


def _weights(db: sqlite3.Connection, table: Table, group: list[int], forgotten: int) -> list[float]:
    """Damp repeats. An opponent since forgotten may be anyone, so counts as a repeat of all."""
    recent = {user_id: _recent_rated_tables(db, table, user_id) for user_id in group}
    weights = []
    for user_id, own in recent.items():
        others = [recent[other] for other in group if other != user_id] + [{}] * forgotten
        repeats = [sum(it in other or own[it] for it in own) for other in others]
        weights.append(ratings.weight(repeats))
    return weights


def _recent_rated_tables(db: sqlite3.Connection, table: Table, user_id: int) -> dict[int, bool]:
    """Map someone's rated games of the last day to whether an opponent has been forgotten."""
    rows = db.execute(
        "SELECT table_id, (SELECT founders FROM tables WHERE id = own.table_id)"
        " > (SELECT count(rating_after) FROM results WHERE table_id = own.table_id)"
        " FROM results AS own"
        " WHERE user_id = ? AND guild_id = ? AND finished_at > ? AND rating_after IS NOT NULL",
        (user_id, table.guild_id, table.turn_started - _DAY),
    )
    return {table_id: bool(is_anonymous) for table_id, is_anonymous in rows}


def _add_result(
    db: sqlite3.Connection, table: Table, number: int, user_id: int, change: RatingChange | None
) -> None:
    game = table.require_game()
    won = outcome.earned_win(table, number)
    with_people = table.founders > 1
    who = (table.id, user_id, table.guild_id, table.turn_started, number, game.players)
    how = (with_people, outcome.places(table)[number], game.totals[number], won)
    db.execute(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (*who, *how, *(change[1:] if change else (None, None, None))),
    )
    gain = change.after - change.before if change else 0
    sums = (won, *_deal_sums(table, number), change is not None, gain)
    db.executemany(
        "INSERT INTO standings VALUES (?, ?, ?, ?, 1, ?, ?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (guild_id, period, with_people, user_id) DO UPDATE SET"
        " games = games + 1, wins = wins + excluded.wins,"
        " moons = moons + excluded.moons, queens = queens + excluded.queens,"
        " standard_deals = standard_deals + excluded.standard_deals,"
        " standard_points = standard_points + excluded.standard_points,"
        " rated_games = rated_games + excluded.rated_games,"
        " rating_gain = rating_gain + excluded.rating_gain",
        [
            (table.guild_id, period.key(table.turn_started), with_people, user_id, *sums)
            for period in Period
        ],
    )


def _deal_sums(table: Table, number: int) -> tuple[int, int, int, int]:
    """Count moons, queens, standard deals and their points. A latecomer's start at a new deal."""
    game = table.require_game()
    joined = table.seats[number].joined_at_move
    first = 0 if joined is None else table.moves[joined].deal
    own_results = game.results[first:]
    is_standard = game.players == _STANDARD_PLAYERS and game.rules.is_standard
    standard = own_results if is_standard else ()
    return (
        sum(result.shooter == number for result in own_results),
        sum(QUEEN_OF_SPADES in deal.taken[number] for deal in game.deals[first:]),
        len(standard),
        sum(result.scores[number] for result in standard),
    )
