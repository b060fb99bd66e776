"""Passes and plays at a table, by people and on their behalf."""

from dataclasses import replace
from typing import NamedTuple

from engine.rules import PASS_SIZE, Card, Cards, RulesError
from engine.rules.legality import IllegalPlayError
from engine.tables import agenda
from engine.tables.attendance import check_in
from engine.tables.errors import Refusal, RefusalError
from engine.tables.seat import Presence
from engine.tables.table import Maker, Move, Stage, Table
from engine.tables.votes import AWAY_SAY_SECONDS

MISSES_UNTIL_AWAY = 2


class Tap(NamedTuple):
    at: float
    least_gap: float  # after the last, or it is a double tap


def choose(table: Table, now: float, user_id: int, turn: int, card: Card, wanted: bool) -> Table:
    """Add a card to a pass in the making, or take it out. Asking twice changes nothing."""
    number = _require_turn(table, user_id, turn)
    chosen = set(table.seats[number].chosen)
    if card not in table.require_game().deal.hands[number]:
        raise RefusalError(Refusal.NOT_HELD)
    chosen = chosen | {card} if wanted else chosen - {card}
    if len(chosen) > PASS_SIZE:
        raise RefusalError(Refusal.THREE_CHOSEN)
    return check_in(table, now, user_id).with_seat(number, chosen=tuple(sorted(chosen)))


def point_at(table: Table, now: float, user_id: int, turn: int, card: Card) -> Table:
    """Choose the card that a second tap will play."""
    move(table, now, user_id, turn, (card,))  # which refuses one that could not be played
    return check_in(table, now, user_id).with_seat(table.require_seat(user_id), chosen=(card,))


def move(table: Table, now: float, user_id: int, turn: int, cards: Cards) -> Table:
    """Make a person's pass or play, if it was meant for the turn that is under way."""
    number = _require_turn(table, user_id, turn)
    table = check_in(table, now, user_id)
    if table.seats[number].misses:
        table = table.with_seat(number, misses=0)
    try:
        return apply(table, now, number, cards, Maker.PERSON)
    except IllegalPlayError as error:
        raise RefusalError(Refusal.ILLEGAL_CARD, objection=error.objection) from None
    except RulesError:
        is_held = set(cards) <= set(table.require_game().deal.hands[number])
        raise RefusalError(Refusal.NOT_THREE if is_held else Refusal.NOT_HELD) from None


def move_once(table: Table, now: float, user_id: int, turn: int, card: Card, tap: Tap) -> Table:
    """Play, unless it is a double tap: after a won trick another card shifts under the thumb."""
    played, number = move(table, now, user_id, turn, (card,)), table.require_seat(user_id)
    last = table.seats[number].played_at
    if last is not None and tap.at - last < tap.least_gap:
        raise RefusalError(Refusal.DOUBLE_TAP)
    return played.with_seat(number, played_at=tap.at)


def time_out(table: Table, now: float, number: int, cards: Cards) -> Table:
    """Move for a person whose time is up."""
    misses = table.seats[number].misses + 1
    table = table.with_seat(number, misses=misses)
    if misses >= MISSES_UNTIL_AWAY:
        table = table.with_seat(number, presence=Presence.AWAY, say_until=now + AWAY_SAY_SECONDS)
    return apply(table, now, number, cards, Maker.COMPUTER)


def hurry(table: Table, now: float, user_id: int) -> Table:
    """Start a clock for the move under way, at a table with none."""
    table.require_open()
    table.require_holding(user_id)
    if not agenda.can_hurry(table, table.require_seat(user_id)):
        raise RefusalError(Refusal.NOBODY_TO_HURRY)
    return replace(check_in(table, now, user_id), is_hurried=True, turn_started=now, top_ups=0)


def play_out(table: Table, now: float) -> Table:
    """Play a lone legal card, or the whole rest of a deal whose score can no longer change."""
    deal_number = len(table.require_game().deals)
    is_claimed = table.require_game().deal.leader_takes_the_rest
    while True:
        game = table.require_game()
        table = apply(table, now, game.to_move[0], game.deal.legal_cards()[:1], Maker.AUTOMATIC)
        after = table.require_game()
        if len(after.results) == deal_number or not (is_claimed or after.deal.is_decided):
            return table


def apply(table: Table, now: float, number: int, cards: Cards, maker: Maker) -> Table:
    """Make a move, then start the next deal or finish the game if that is due."""
    before = table.require_game()
    game = before.move(number, cards)
    moves = (*table.moves, Move(len(game.deals), number, cards, maker))
    if table.seats[number].chosen:
        table = table.with_seat(number, chosen=())
    # Everyone passes against one clock, so one seat's pass does not restart it.
    turn_started, top_ups = (table.turn_started, table.top_ups) if game.deal.to_pass else (now, 0)
    if game.needs_deal:
        game = game.start_deal(table.dealer(game))
        table = replace(table, game=game).without_votes()
    stage = Stage.FINISHED if game.is_over else Stage.PLAYING
    if table.is_hurried and not before.deal.to_pass[1:]:
        table = replace(table, is_hurried=False)
    return table.changed(
        game=game, moves=moves, turn_started=turn_started, stage=stage, top_ups=top_ups
    )


def _require_turn(table: Table, user_id: int, turn: int) -> int:
    number = table.require_seat(user_id)
    table.require_open()
    table.require_holding(user_id)  # coming back has checks of its own
    if turn != table.turn:
        raise RefusalError(Refusal.OLD_TURN)
    if number not in table.to_move:
        is_passing = table.require_game().deal.to_pass
        raise RefusalError(Refusal.ALREADY_PASSED if is_passing else Refusal.NOT_YOUR_TURN)
    return number
