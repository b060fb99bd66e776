"""Taking back a move, in a game alone."""

from dataclasses import replace

from engine.rules.replay import positions
from engine.tables import Refusal, Stage, Table
from engine.tables.errors import RefusalError
from engine.tables.seat import Welcome
from engine.tables.table import Maker


def move_to_undo(table: Table, number: int) -> int | None:
    """Return the index of a seat's last own move in this deal, if it may be taken back."""
    if table.game is None or not offers_undo(table) or not table.seats[number].is_attended:
        return None
    deal = len(table.game.deals)
    for at in range(len(table.moves) - 1, -1, -1):
        if (move := table.moves[at]).deal != deal:
            break
        if move.seat == number and move.maker is Maker.PERSON:
            return at
    return None


def offers_undo(table: Table) -> bool:
    is_unshared = table.people == 1 and not any(seat.is_latecomer for seat in table.seats)
    return table.kind.has_undo and table.stage is Stage.PLAYING and is_unshared


def undo(table: Table, now: float, user_id: int, undos: int, index: int) -> Table:
    """Go back to before a move. Its maker has seen cards, so nobody may join after that."""
    table.require_open()
    number = table.require_seat(user_id)
    table.require_holding(user_id)
    if not offers_undo(table):
        raise RefusalError(Refusal.NO_UNDO)
    if (undos, index) != (table.undos, move_to_undo(table, number)):
        raise RefusalError(Refusal.OLD_UNDO)
    game, kept, undone = table.require_game(), table.moves[:index], table.moves[index]
    dealt = replace(game, deals=game.deals[:-1]).start_deal(game.deal.layout)
    steps = ((move.seat, move.cards) for move in kept if move.deal == undone.deal)
    *_, game = positions(dealt, steps)
    return replace(
        table.with_seat(number, chosen=undone.cards if len(undone.cards) > 1 else ()),
        game=game,
        moves=kept,
        undos=table.undos + 1,
        guests=tuple(it for it in table.guests if it.welcome is Welcome.BARRED),
        turn_started=now,
        last_click=now,
    )
