"""The rules of Hearts: pure, synchronous and immutable."""

from engine.rules.cards import (
    ALL_CARDS,
    QUEEN_OF_SPADES,
    SUITS,
    Card,
    Cards,
    Suit,
    card,
    cards,
    codes,
)
from engine.rules.deal import Deal
from engine.rules.deck import Layout, deck, hand_size, shuffle
from engine.rules.errors import IllegalError, RulesError, UnreadableError
from engine.rules.game import DealResult, Game
from engine.rules.options import MAX_DEALS, MAX_PLAYERS, MAX_TARGET, MIN_PLAYERS, Rules
from engine.rules.passing import PASS_SIZE, Direction
from engine.rules.record import read_record, write_record
from engine.rules.scoring import card_values, moon_cards, moon_worth, points
from engine.rules.trick import Trick
from engine.rules.view import PublicView, SeatView, public_view, seat_view
