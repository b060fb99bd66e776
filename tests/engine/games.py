"""Games and tables for tests to start from."""

import random

from engine.rules import Game, Layout, Rules, cards, shuffle
from engine.tables import Maker, Person, Place, Setup, Venue, attendance, lobby, play

# Seat 0 holds every club and leads, so it takes every trick.
SUIT_EACH = Layout(tuple(cards(" ".join(r + suit for r in "23456789TJQKA")) for suit in "CDSH"))


def random_move(game, rng):
    seat = rng.choice(game.to_move)
    deal = game.deal
    return seat, rng.sample(deal.hands[seat], 3) if deal.to_pass else [
        rng.choice(deal.legal_cards())
    ]


def random_positions(players, rules, rng):
    """Yield every position of a game played at random, the last included."""
    game = Game(players, rules)
    while not game.is_over:
        if game.needs_deal:
            game = game.start_deal(shuffle(players, rules, rng))
        else:
            game = game.move(*random_move(game, rng))
        yield game


def random_game(players=4, seed=0, **options):
    *_, game = random_positions(players, Rules(**options), random.Random(seed))
    return game


def person(user_id):
    return Person(user_id, f"Person {user_id}", f"user{user_id}")


def dealt_table(user_ids, now=0.0, layout=None, place_id=1, venue=Venue.SERVER, **choices):
    place = Place(venue, place_id, 10)
    table = lobby.open_lobby(place, person(user_ids[0]), Setup().changed(**choices), now)
    for user_id in user_ids[1:]:
        table = attendance.join(table, now, person(user_id))
    return lobby.deal(table, now, user_ids[0], layout)


def played_out(table, now=0.0, maker=lambda table, seat: Maker.PERSON, until=lambda table: False):
    """Have each seat pass its highest cards and play its lowest."""
    while table.to_move and not until(table):
        seat, deal = table.to_move[0], table.game.deal
        chosen = deal.hands[seat][-3:] if deal.to_pass else deal.legal_cards()[:1]
        by = maker(table, seat) if table.seats[seat].person else Maker.COMPUTER
        table = play.apply(table, now, seat, chosen, by)
    return table
