"""Changes to a table before its first deal, and the deal itself."""

import math
from collections.abc import Sequence
from dataclasses import replace

from engine.rules import Game, Layout
from engine.tables import attendance, guests, sides
from engine.tables.errors import Refusal, RefusalError
from engine.tables.kind import Kind
from engine.tables.place import Place
from engine.tables.seat import Guest, Person, Removal, Role, Seat, Welcome
from engine.tables.setup import Setup
from engine.tables.table import Stage, Table

HOST_SECONDS = 120  # for this long only the host may deal or change the setup


class Solo(Kind):
    name = "solo"
    is_between_people = False
    has_hints = has_undo = True


class Group(Kind):
    """A lobby, or a game that was dealt to several people."""

    name = "group"

    @property
    def when_dealt_alone(self) -> Kind:
        return SOLO


SOLO, GROUP = Solo(), Group()


def open_lobby(place: Place, host: Person, setup: Setup, now: float, kind: Kind = GROUP) -> Table:
    """Return a lobby that gets its id when it is stored."""
    return Table(0, kind, place, setup, (Seat(host),), now, now)


def configure(table: Table, now: float, user_id: int, choices: dict[str, object]) -> Table:
    _require_say(table, now, user_id, Refusal.HOST_CONFIGURES)
    setup = table.setup.changed(**choices)
    if setup.capacity < (people := table.people + len(table.expected)):
        raise RefusalError(Refusal.TOO_SMALL, people=people)
    if setup.pairs_people != table.setup.pairs_people:
        table = sides.released(table)
    return replace(table, setup=setup, last_click=now)


def invite(table: Table, now: float, user_id: int, people: Sequence[Guest]) -> Table:
    """Hold seats. Only the host can ask back someone who was removed."""
    _require_say(table, now, user_id, Refusal.HOST_INVITES)
    if table.seat_of(user_id) and any(table.welcome_of(it.id) is Welcome.BARRED for it in people):
        raise RefusalError(Refusal.HOST_REMOVES)
    if table.setup.pairs_people and not any(it.welcome is Welcome.INVITED for it in table.guests):
        table = sides.released(table)  # the first to be invited is the host's partner
    return replace(guests.hold_seats(table, people), last_click=now)


def remove(table: Table, now: float, host_id: int, user_id: int) -> Table:
    """Take away someone's seat or invitation, and keep them out."""
    if _require_lobby(table, host_id) != 0 or user_id == host_id:
        raise RefusalError(Refusal.HOST_REMOVES)
    return attendance.bar(table, now, user_id, Removal(Role.HOST, host_id))


def choose_side(table: Table, now: float, user_id: int, side: int) -> Table:
    return replace(sides.choose(table, _require_lobby(table, user_id), side), last_click=now)


def deal(
    table: Table, now: float, user_id: int, layout: Layout | None = None, seed: int | None = None
) -> Table:
    """Fill the empty seats with computers and deal, by default from the table's dealer.

    A seed shuffles the seats.
    """
    _require_say(table, now, user_id, Refusal.HOST_DEALS)
    players, (numbers, expected) = sides.size(table), sides.at_deal(table, seed)
    game = Game(players, table.setup.rules, first_deal=table.first_deal)
    taken = dict(zip(numbers, table.seats, strict=True))
    return replace(
        table,
        kind=table.kind.when_dealt_alone if table.people == 1 else table.kind,
        stage=Stage.PLAYING,
        seats=tuple(taken.get(number, Seat()) for number in range(players)),
        guests=expected,
        founders=table.people,
        dealt_in=tuple(sorted(taken)),
        game=game.start_deal(layout or table.dealer(game)),
        turn_started=now,
        last_click=now,
        top_ups=0,
    ).without_votes()


def _require_lobby(table: Table, user_id: int) -> int:
    table.require_open()
    seat = table.require_seat(user_id)
    if table.stage is not Stage.LOBBY:
        raise RefusalError(Refusal.ALREADY_DEALT)
    return seat


def _require_say(table: Table, now: float, user_id: int, too_soon: Refusal) -> None:
    seat = _require_lobby(table, user_id)
    wait = table.opened_at + HOST_SECONDS - now
    if seat != 0 and 0 < wait <= HOST_SECONDS:  # it is more only if the clock was set back
        raise RefusalError(too_soon, seconds=math.ceil(wait))
