"""Recording a finished game: each person's result, rating and standings."""

import sqlite3

from engine.rules import QUEEN_OF_SPADES
from engine.store import rows
from engine.store.standings.periods import RUNNING
from engine.tables import RatingChange, Table, outcome, ratings
from engine.tables.ratings import Skill

_STANDARD_PLAYERS = 4


def record(db: sqlite3.Connection, table: Table) -> tuple[RatingChange, ...]:
    """Write everything that follows from a game's end, whose time is in `turn_started`."""
    note_members(db, table)
    user_ids = {number: seat.person.id for number, seat in enumerate(table.seats) if seat.person}
    changes = _rate(db, table, user_ids) if outcome.is_rated(table) else {}
    for number, user_id in user_ids.items():
        _add_result(db, table, number, user_id, changes.get(number))
    return tuple(changes.values())


def note_members(db: sqlite3.Connection, table: Table) -> None:
    db.executemany(
        "INSERT INTO members (place_id, user_id, name) VALUES (?, ?, ?)"
        " ON CONFLICT (place_id, user_id) DO UPDATE SET name = excluded.name",
        [(table.place.id, seat.person.id, seat.person.name) for seat in table.seats if seat.person],
    )


def rating_changes(db: sqlite3.Connection, table_id: int) -> tuple[RatingChange, ...]:
    found = db.execute(
        "SELECT seat, rating_before AS before, rating_after AS after, is_provisional FROM results"
        " WHERE table_id = ? AND rating_after IS NOT NULL ORDER BY seat",
        (table_id,),
    )
    return tuple(rows.read_as(RatingChange, row) for row in found)


def wins_at_level(db: sqlite3.Connection, table: Table, most: int) -> int:
    """Count the wins that a solo game's player has here against its computers, up to `most`."""
    person = table.seats[0].person
    found = db.execute(
        "SELECT 1 FROM results JOIN tables ON id = table_id WHERE user_id = ? AND won AND kind = ?"
        " AND results.place_id = ? AND json_extract(setup, '$.computers') = ? LIMIT ?",
        (person and person.id, table.kind.name, table.place.id, table.setup.computers, most),
    )
    return len(found.fetchall())


def _rate(
    db: sqlite3.Connection, table: Table, user_ids: dict[int, int]
) -> dict[int, RatingChange]:
    records = {seat: _record(db, table, user_ids[seat]) for seat in outcome.rated_seats(table)}
    changes = {}
    for skill, change in ratings.rate_table(table, records):
        db.execute(
            "UPDATE members SET mu = ?, sigma = ?, rated_games = rated_games + 1"
            " WHERE place_id = ? AND user_id = ?",
            (*skill, table.place.id, user_ids[change.seat]),
        )
        changes[change.seat] = change
    return changes


def _record(db: sqlite3.Connection, table: Table, user_id: int) -> ratings.Record:
    who = (table.place.id, user_id)
    mu, sigma, games = db.execute(
        "SELECT mu, sigma, rated_games FROM members WHERE place_id = ? AND user_id = ?", who
    ).fetchone()
    recent = db.execute(
        "SELECT table_id, (SELECT founders FROM tables WHERE id = own.table_id)"
        " > (SELECT count(*) FROM results JOIN seats USING (table_id, user_id)"
        " WHERE table_id = own.table_id AND joined_at_move IS NULL)"
        " FROM results AS own"
        " WHERE place_id = ? AND user_id = ? AND finished_at > ? AND rating_after IS NOT NULL",
        (*who, table.turn_started - ratings.REPEAT_SECONDS),
    )
    skill = Skill() if mu is None else Skill(mu, sigma)
    return ratings.Record(skill, games, {it: bool(had_forgotten) for it, had_forgotten in recent})


def _add_result(
    db: sqlite3.Connection, table: Table, number: int, user_id: int, change: RatingChange | None
) -> None:
    game = table.require_game()
    won = outcome.earned_win(table, number)
    with_people = outcome.had_company(table, number)
    result = {
        "table_id": table.id,
        "user_id": user_id,
        "place_id": table.place.id,
        "finished_at": table.turn_started,
        "seat": number,
        "players": game.players,
        "with_people": with_people,
        "place": outcome.places(table)[number],
        "total": game.totals[number],
        "won": won,
    }
    if change:
        result |= {"rating_before": change.before, "rating_after": change.after}
        result |= {
            "is_provisional": change.is_provisional,
            "share": outcome.share_beaten(table, number),
        }
    rows.insert(db, "results", result)
    gain = change.after - change.before if change else 0
    sums = (won, *_deal_sums(table, number), change is not None, gain)
    db.executemany(
        "INSERT INTO standings (place_id, period, with_people, user_id, games, wins, moons, queens,"
        " standard_deals, standard_points, rated_games, rating_gain)"
        " VALUES (?, ?, ?, ?, 1, ?, ?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (place_id, period, with_people, user_id) DO UPDATE SET"
        " games = games + 1, wins = wins + excluded.wins,"
        " moons = moons + excluded.moons, queens = queens + excluded.queens,"
        " standard_deals = standard_deals + excluded.standard_deals,"
        " standard_points = standard_points + excluded.standard_points,"
        " rated_games = rated_games + excluded.rated_games,"
        " rating_gain = rating_gain + excluded.rating_gain",
        [
            (table.place.id, period.key(table.turn_started), with_people, user_id, *sums)
            for period in RUNNING
        ],
    )


def _deal_sums(table: Table, number: int) -> tuple[int, int, int, int]:
    """Count moons, queens, standard deals and their points, in the whole deals they sat."""
    game = table.require_game()
    joined = table.seats[number].joined_at_move
    first = 0 if joined is None else table.moves[joined].deal
    first = len(game.deals) if table.undos else first  # or Undo could buy a moon
    own_results = game.results[first:]
    is_standard = game.players == _STANDARD_PLAYERS and game.rules.is_standard
    standard = own_results if is_standard else ()
    return (
        sum(result.shooter in game.rules.side(number, game.players) for result in own_results),
        sum(QUEEN_OF_SPADES in deal.taken[number] for deal in game.deals[first:]),
        len(standard),
        sum(result.scores[number] for result in standard),
    )
