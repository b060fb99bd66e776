"""A challenge to and from its rows, with its cards and par's play of them."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace

from engine.challenges import scoring
from engine.challenges.challenge import (
    MOST_OPEN_BY_A_PERSON,
    MOST_OPEN_IN_A_PLACE,
    Challenge,
    Entrant,
    Outcome,
    Phase,
)
from engine.computer.players.par import Par
from engine.rules import Game, Layout, cards, codes
from engine.rules.record import read_record, write_record
from engine.store import news_rows, rows, servers
from engine.store.challenges import sheets
from engine.store.hands import read_hands, write_hands
from engine.store.news_rows import Notice
from engine.tables import Refusal, Setup, Venue
from engine.tables.errors import NoSuchChallengeError, RefusalError
from engine.tables.news import News, Topic

_LEADERS = 10
_UNDER_WAY = "phase IN ('open', 'closed')"
_NOT_COLUMNS = {"id", "place", "entrants", "unfinished", "leaders", "deals_begun", "par_deals"}
_COLUMNS = [it.name for it in fields(Challenge) if it.name not in _NOT_COLUMNS]


def insert(
    db: sqlite3.Connection,
    challenge: Challenge,
    layouts: Sequence[Layout],
    duellists: Sequence[Entrant] = (),
) -> int:
    """Store a new challenge, or refuse it for being one too many."""
    venue, place_id, channel_id = challenge.place
    if challenge.is_public:
        _require_room(db, challenge)
    if venue is not Venue.BOT_DM:
        servers.note_use(db, place_id, None if venue is Venue.SERVER else challenge.opened_at)
    place = {"venue": venue, "place_id": place_id, "channel_id": channel_id}
    key = {"challenge_id": rows.insert(db, "challenges", place | _columns(challenge))}
    for deal, it in enumerate(layouts, start=1):
        dealt = {"deal": deal, "hands": write_hands(it.hands), "stock": codes(it.stock)}
        rows.insert(db, "challenge_deals", key | dealt)
    for who in duellists:
        named = {"user_id": who.user_id, "name": who.name, "username": who.username}
        rows.insert(db, "challenge_entrants", key | named)
    return key["challenge_id"]


def save(db: sqlite3.Connection, before: Challenge, after: Challenge) -> list[Notice]:
    """Write a change with all that follows from it, and return the news that it made."""
    if after.phase is Phase.OVER and before.phase is not Phase.OVER and after.is_public:
        after = replace(after, outcome=_settle(db, after))
    changes = ", ".join(f"{name} = :{name}" for name in _COLUMNS)
    db.execute(
        f"UPDATE challenges SET {changes} WHERE id = :id", _columns(after) | {"id": after.id}
    )
    return news_rows.add(db, list(_news(db, before, after)), challenge_id=after.id)


def load(db: sqlite3.Connection, challenge_id: int) -> Challenge | None:
    row = db.execute(
        """
        SELECT *,
            (SELECT count(*) FROM challenge_entrants WHERE challenge_id = id) AS entrants,
            (SELECT count(*) FROM challenge_entrants WHERE challenge_id = id
                AND finished < deals AND user_id > 0 AND NOT is_removed) AS unfinished,
            (SELECT coalesce(max(deal), 0) FROM challenge_scores WHERE challenge_id = id)
                AS deals_begun,
            (SELECT count(par_score) FROM challenge_deals WHERE challenge_id = id) AS par_deals
        FROM challenges WHERE id = ?
        """,
        (challenge_id,),
    ).fetchone()
    if row is None:
        return None
    values = {it.name: row[it.name] for it in fields(Challenge) if it.name in dict(row)}
    values |= {
        "place": rows.read_place(row),
        "setup": Setup.model_validate_json(row["setup"]),
        "phase": Phase(row["phase"]),
        "outcome": row["outcome"] and _read_outcome(row["outcome"]),
        "leaders": () if row["day"] else tuple(sheets.entrants(db, challenge_id)[:_LEADERS]),
    }
    return Challenge(**values)


def under_way(db: sqlite3.Connection) -> list[Challenge]:
    return _load_all(db, db.execute(f"SELECT id FROM challenges WHERE {_UNDER_WAY}"))


def posted_in(db: sqlite3.Connection, place_id: int, channel_id: int | None) -> list[Challenge]:
    """List those under way that have a message in a server, or in one channel."""
    found = db.execute(
        f"SELECT id FROM challenges INDEXED BY challenges_under_way WHERE {_UNDER_WAY}"
        " AND day IS NULL AND place_id = ? AND channel_id = coalesce(?, channel_id)",
        (place_id, channel_id),
    )
    return _load_all(db, found)


def dealt_game(db: sqlite3.Connection, challenge: Challenge, deal: int) -> Game:
    query = "SELECT hands, stock FROM challenge_deals WHERE challenge_id = ? AND deal = ?"
    if (row := db.execute(query, (challenge.id, deal)).fetchone()) is None:
        raise NoSuchChallengeError
    game = Game(challenge.setup.capacity, challenge.setup.rules, first_deal=deal)
    return game.start_deal(Layout(read_hands(row["hands"]), cards(row["stock"])))


def put_par(db: sqlite3.Connection, challenge_id: int, deal: int, par: Par) -> None:
    played = (par.level, scoring.deal_score(par.game), json.dumps(write_record(par.game)))
    db.execute(
        "UPDATE challenge_deals SET par_level = ?, par_score = ?, par_record = ?"
        " WHERE challenge_id = ? AND deal = ?",
        (*played, challenge_id, deal),
    )


def par_game(db: sqlite3.Connection, challenge_id: int, deal: int) -> Game | None:
    query = "SELECT par_record FROM challenge_deals WHERE challenge_id = ? AND deal = ?"
    row = db.execute(query, (challenge_id, deal)).fetchone()
    return read_record(row["par_record"]) if row and row["par_record"] else None


def _load_all(db: sqlite3.Connection, ids: sqlite3.Cursor) -> list[Challenge]:
    return [it for row in ids.fetchall() if (it := load(db, row["id"]))]


def _columns(challenge: Challenge) -> dict[str, object]:
    outcome = challenge.outcome and json.dumps(challenge.outcome)
    plain = {name: getattr(challenge, name) for name in _COLUMNS}
    return plain | {"setup": challenge.setup.model_dump_json(), "outcome": outcome}


def _read_outcome(stored: str) -> Outcome:
    outcome = Outcome(*json.loads(stored))
    return outcome._replace(deciding_scores=tuple(outcome.deciding_scores))


def _require_room(db: sqlite3.Connection, challenge: Challenge) -> None:
    here = [it for it in posted_in(db, challenge.place.id, None) if it.takes_plays]
    own = [it for it in here if it.opener_id and it.opener_id == challenge.opener_id]
    if len(own) >= MOST_OPEN_BY_A_PERSON:
        raise RefusalError(Refusal.OPENER_LIMIT, limit=MOST_OPEN_BY_A_PERSON)
    if len(here) >= MOST_OPEN_IN_A_PLACE:
        raise RefusalError(Refusal.CHALLENGE_LIMIT, limit=MOST_OPEN_IN_A_PLACE)


def _news(db: sqlite3.Connection, before: Challenge, after: Challenge) -> Iterator[News]:
    is_closed_on_them = after.is_cut_short and not before.is_cut_short
    if is_closed_on_them or (after.is_reminded and not before.is_reminded):
        # Someone who was invited to a duel and never played has had their one ping.
        unfinished = db.execute(
            "SELECT user_id FROM challenge_entrants LEFT JOIN challenge_scores"
            " USING (challenge_id, user_id) WHERE challenge_id = ? AND finished < ? AND user_id > 0"
            " AND (deal = 1 OR deal IS NULL AND user_id = ?) AND user_id IS NOT ?"
            " AND NOT is_removed",
            (after.id, after.deals, after.opener_id, after.closed_by),
        )
        topic = Topic.OVER if is_closed_on_them else Topic.REMINDER
        yield from (News(row["user_id"], topic) for row in unfinished.fetchall())
    elif after.is_duel and after.outcome and not (before.outcome or after.unfinished):
        # It has ended at no set time, and only whoever finished last is there to see it.
        last_first = db.execute(
            "SELECT user_id FROM challenge_scores JOIN tables ON id = table_id"
            " WHERE challenge_id = ? AND deal = ? ORDER BY last_click DESC",
            (after.id, after.deals),
        )
        yield from (News(row["user_id"], Topic.OVER) for row in last_first.fetchall()[1:])


def _settle(db: sqlite3.Connection, challenge: Challenge) -> Outcome:
    played = sheets.fields(db, challenge.id, range(1, challenge.deals + 1))
    ranked = scoring.standings(played)
    finishers = sum(it.finished == challenge.deals for it in ranked)
    counts_a_win = finishers > 1 and ranked[-1].place > 1 and not challenge.is_cut_short
    query = "SELECT removed_by FROM challenge_entrants WHERE challenge_id = ? AND is_removed"
    removers = {row["removed_by"] for row in db.execute(query, (challenge.id,))}
    is_led_by_remover = any(it.place == 1 and it.entrant in removers for it in ranked)
    counts_a_win &= not is_led_by_remover
    db.executemany(
        "UPDATE challenge_entrants SET place = ?, share = ?, won = ?"
        " WHERE challenge_id = ? AND user_id = ?",
        [
            (it.place, it.share, counts_a_win and it.place == 1, challenge.id, it.entrant)
            for it in ranked
        ],
    )
    deal = scoring.deciding_deal(played, ranked)
    rivals = [*(it.entrant for it in ranked), scoring.PAR][:2]
    scores = tuple(played[deal][it] for it in rivals) if deal else ()
    return Outcome(counts_a_win, scoring.par_share(played), deal, scores, is_led_by_remover)
