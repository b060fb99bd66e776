"""Tables to and from their rows. A table is rebuilt by replaying its moves through the rules."""

import json
import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from operator import attrgetter

from engine.rules import Game, Layout, cards, codes
from engine.rules.replay import positions
from engine.store import rows, seat_rows, servers
from engine.store.hands import read_hands, write_hands
from engine.store.ledger import ledger_of
from engine.store.standings import results
from engine.tables import Maker, Move, Place, Setup, Stage, Table, Venue, agenda
from engine.tables.glance import Glance
from engine.tables.kind import Kind
from engine.tables.table import ChallengeDeal, Fixture, Moderator, Vote, VoteResult

_STATE = attrgetter(
    *"place stage kind founders dealt_in rematch_id vote ended_by".split(),
    *"awaits_call warned_at shut_in_deal undos is_hurried".split(),
)


def insert(db: sqlite3.Connection, table: Table) -> Table:
    venue, place_id, _ = table.place
    fixed = {"venue": venue, "place_id": place_id, "opened_at": table.opened_at}
    fixed |= {"is_rematch": table.is_rematch, "locale": table.locale}
    fixed["fixture"] = table.fixture and json.dumps(table.fixture)
    fixed["challenge_deal"] = table.challenge_deal and json.dumps(table.challenge_deal)
    table = replace(table, id=rows.insert(db, "tables", fixed | _clocks(table) | _state(table)))
    if venue is not Venue.BOT_DM:
        servers.note_use(db, place_id, None if venue is Venue.SERVER else table.opened_at)
    ledger_of(table).enter(db, table)
    empty = replace(table, stage=Stage.LOBBY, seats=(), game=None, moves=(), guests=())
    return save(db, empty, table)


def save(db: sqlite3.Connection, before: Table, after: Table) -> Table:
    """Write what differs. A game's last move and its result commit together, so exactly once."""
    is_routine = _STATE(after) == _STATE(before) and after.setup is before.setup
    changed = _clocks(after) if is_routine else _clocks(after) | _state(after)
    columns = ", ".join(f"{name} = :{name}" for name in changed)
    query = f"UPDATE tables SET {columns} WHERE id = :id AND stage != 'unreadable'"
    if not db.execute(query, changed | {"id": after.id}).rowcount:
        return after  # it has been erased, and lives on only until its board is put right
    seat_rows.save(db, before, after)
    if after.game is not None and after.game is not before.game:
        _save_game(db, before, after, after.game)
    if after.stage is Stage.FINISHED and before.stage is not Stage.FINISHED:
        return _with_standing(db, replace(after, rating_changes=ledger_of(after).record(db, after)))
    return after


def load(db: sqlite3.Connection, table_id: int, kinds: Mapping[str, Kind]) -> Table | None:
    """Rebuild a table, raising `ValueError` or the like if its rows make no sense."""
    row = db.execute(
        "SELECT * FROM tables WHERE id = ? AND stage != 'unreadable'", (table_id,)
    ).fetchone()
    if row is None:
        return None
    table = _without_game(db, row, kinds)
    game, moves = _replay(db, table_id, len(table.seats), table.setup, table.first_deal)
    _check_agreement(table.stage, game)
    return _with_standing(db, replace(table, game=game, moves=moves))


def glance(db: sqlite3.Connection, table_id: int, kinds: Mapping[str, Kind]) -> Glance | None:
    """Read a table without replaying it, if its row says whom it waits for."""
    query = "SELECT * FROM tables WHERE id = ? AND stage = 'playing'"
    if (row := db.execute(query, (table_id,)).fetchone()) is None:
        return None
    table = _without_game(db, row, kinds)
    if not (row["turn"] or table.is_paused):  # it has had no change since an upgrade
        return None
    return Glance.of(table, row["turn"], tuple(map(int, row["awaited"])))


def _without_game(db: sqlite3.Connection, row: sqlite3.Row, kinds: Mapping[str, Kind]) -> Table:
    result, moderator = row["vote_result"], Moderator(row["moderator_id"], row["moderator_name"])
    table_id, stage = row["id"], Stage(row["stage"])
    return Table(
        id=table_id,
        place=rows.read_place(row),
        setup=Setup.model_validate_json(row["setup"]),
        seats=seat_rows.seats(db, table_id),
        opened_at=float(row["opened_at"]),
        last_click=float(row["last_click"]),
        stage=stage,
        challenge_deal=row["challenge_deal"] and ChallengeDeal(*json.loads(row["challenge_deal"])),
        turn_started=float(row["turn_started"]),
        founders=int(row["founders"]),
        rating_changes=results.rating_changes(db, table_id) if stage is Stage.FINISHED else (),
        rematch_id=row["rematch_id"],
        kind=kinds[row["kind"]],
        time_lost=float(row["time_lost"]),
        top_ups=int(row["top_ups"]),
        vote=Vote(int(row["vote_number"]), result and VoteResult(result), int(row["vote_turn"])),
        ended_by=None if moderator.name is None else moderator,
        dealt_in=tuple(map(int, row["dealt_in"])),
        guests=seat_rows.guests(db, table_id),
        is_rematch=bool(row["is_rematch"]),
        fixture=row["fixture"] and Fixture(*json.loads(row["fixture"])),
        awaits_call=bool(row["awaits_call"]),
        locale=row["locale"],
        warned_at=row["warned_at"] and float(row["warned_at"]),
        shut_in_deal=int(row["shut_in_deal"]),
        undos=int(row["undos"]),
        is_hurried=bool(row["is_hurried"]),
    )


def load_set_aside(
    db: sqlite3.Connection, table_id: int, kinds: Mapping[str, Kind]
) -> Table | None:
    """Read no more of a damaged table than it takes to tell its people."""
    query = "SELECT * FROM tables WHERE id = ? AND stage = 'unreadable'"
    if (row := db.execute(query, (table_id,)).fetchone()) is None:
        return None
    place = Place(Venue.SERVER, row["place_id"], row["channel_id"])
    table = Table(
        table_id, kinds.get(row["kind"], Kind()), place, Setup(), (), 0, 0, Stage.SET_ASIDE
    )
    table = replace(table, locale=row["locale"])
    with suppress(ValueError, TypeError, sqlite3.DatabaseError):
        table = replace(table, place=rows.read_place(row))
        table = replace(
            table, opened_at=float(row["opened_at"]), last_click=float(row["last_click"])
        )
        table = replace(table, seats=seat_rows.seats(db, table_id))
    return table


def id_of_fixture(db: sqlite3.Connection, fixture: Fixture) -> int | None:
    row = db.execute("SELECT id FROM tables WHERE fixture = ?", (json.dumps(fixture),)).fetchone()
    return row[0] if row else None


def _with_standing(db: sqlite3.Connection, table: Table) -> Table:
    is_finished = table.stage is Stage.FINISHED
    return replace(table, standing=ledger_of(table).standing(db, table)) if is_finished else table


def _clocks(table: Table) -> dict[str, object]:
    """Return the columns that any move may change."""
    return {
        "last_click": table.last_click,
        "turn_started": table.turn_started,
        "time_lost": table.time_lost,
        "top_ups": table.top_ups,
        "wake_at": _wake_at(table),
        "turn": table.turn,
        "awaited": "".join(map(str, agenda.awaited(table))),
    }


def _state(table: Table) -> dict[str, object]:
    """Return the columns that change only with the setup or with `_STATE`."""
    return {
        "setup": table.setup.model_dump_json(),
        "channel_id": table.channel_id,
        "stage": table.stage,
        "kind": table.kind.name,
        "founders": table.founders,
        "dealt_in": "".join(map(str, table.dealt_in)),
        "rematch_id": table.rematch_id,
        "vote_number": table.vote.number,
        "vote_result": table.vote.result,
        "vote_turn": table.vote.turn,
        "moderator_id": table.ended_by and table.ended_by.id,
        "moderator_name": table.ended_by and table.ended_by.name,
        "awaits_call": table.awaits_call,
        "warned_at": table.warned_at,
        "shut_in_deal": table.shut_in_deal,
        "undos": table.undos,
        "is_hurried": table.is_hurried,
    }


def _wake_at(table: Table) -> float | None:
    """Return when a restarted bot must look at a table. A time in the past means at once."""
    if not table.stage.is_open:
        return None
    return table.turn_started if table.awaits_call else min(agenda.agenda(table, pace=0)).at


def _save_game(db: sqlite3.Connection, before: Table, after: Table, game: Game) -> None:
    if len(after.moves) < len(before.moves):
        query = "DELETE FROM moves WHERE table_id = ? AND number >= ?"
        db.execute(query, (after.id, len(after.moves)))
    deals_stored = len(before.game.deals) if before.game else 0
    for number, deal in enumerate(game.deals[deals_stored:], start=deals_stored + 1):
        db.execute(
            "INSERT INTO deals (table_id, number, hands, stock) VALUES (?, ?, ?, ?)",
            (after.id, number, write_hands(deal.layout.hands), codes(deal.layout.stock)),
        )
    for number, move in enumerate(after.moves[len(before.moves) :], start=len(before.moves)):
        db.execute(
            "INSERT INTO moves (table_id, number, seat, cards, maker) VALUES (?, ?, ?, ?, ?)",
            (after.id, number, move.seat, codes(move.cards), move.maker.value),
        )


def _replay(
    db: sqlite3.Connection, table_id: int, players: int, setup: Setup, first_deal: int
) -> tuple[Game | None, tuple[Move, ...]]:
    deal_rows = db.execute("SELECT * FROM deals WHERE table_id = ? ORDER BY number", (table_id,))
    # Fetched first: a cursor left open by an error would keep the connection on old data.
    layouts = [Layout(read_hands(it["hands"]), cards(it["stock"])) for it in deal_rows.fetchall()]
    if not layouts:
        return None, ()
    moves = db.execute("SELECT * FROM moves WHERE table_id = ? ORDER BY number", (table_id,))
    stored = [(row["seat"], cards(row["cards"]), Maker(row["maker"])) for row in moves.fetchall()]
    first = Game(players, setup.rules, first_deal=first_deal).start_deal(layouts[0])
    *before, game = positions(first, (move[:2] for move in stored), layouts[1:])
    return game, tuple(Move(len(it.deals), *move) for it, move in zip(before, stored, strict=True))


def _check_agreement(stage: Stage, game: Game | None) -> None:
    is_under_way = game is not None and bool(game.to_move)
    expected = {
        Stage.LOBBY: game is None,
        Stage.PLAYING: is_under_way,
        Stage.FINISHED: game is not None and game.is_over,
    }
    if not expected.get(stage, True):
        raise ValueError(f"its moves do not lead to the stage {stage.value!r}")
