import json
import random
from dataclasses import fields, is_dataclass

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.rules import (
    Card,
    PublicView,
    Rules,
    card_values,
    deck,
    moon_worth,
    public_view,
    read_record,
    seat_view,
    write_record,
)
from engine.rules.legality import Turn
from tests.engine.games import random_positions

FLAGS = [name for name, field in Rules.model_fields.items() if field.annotation is bool]
RULES = st.builds(
    Rules,
    deals=st.integers(1, 4),
    joker_points=st.integers(-10, 10),
    moon=st.sampled_from(["add", "subtract", "best"]),
    **dict.fromkeys(FLAGS, st.booleans()),
)
GAMES = st.builds(
    lambda players, rules, seed: list(
        random_positions(
            4 + players // 5 * 2 if rules.partners else players, rules, random.Random(seed)
        )
    ),
    st.integers(2, 6),
    RULES,
    st.integers(0, 2**32),
)
seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def cards_in(value):
    if isinstance(value, Card):
        return {value}
    if isinstance(value, PublicView):
        value = value._replace(results=())
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value))
    return set().union(*map(cards_in, value)) if isinstance(value, tuple) else set()


@seeded
@given(GAMES)
def test_cards_are_conserved(positions):
    for game in positions:
        deal = game.deal
        piles = (*deal.hands, deal.stock, *deal.taken, deal.trick.cards if deal.trick else ())
        assert tuple(sorted(card for pile in piles for card in pile)) == deck(
            game.players, game.rules
        )


@seeded
@given(GAMES)
def test_the_seat_to_play_always_has_a_legal_card(positions):
    for deal in (game.deal for game in positions if game.deal.to_play is not None):
        assert deal.legal_cards()
        assert set(deal.legal_cards()) <= set(deal.hands[deal.to_play])


@seeded
@given(GAMES)
def test_scores_add_up(positions):
    game = positions[-1]
    in_play, worth = sum(card_values(game.rules).values()), moon_worth(game.rules)
    per_side = len(game.rules.side(0, game.players))
    for deal, result in zip(game.deals, game.results, strict=True):
        sides = game.players // per_side
        assert result.scores == result.scores[:sides] * per_side
        takers = {trick.winner % sides for trick in deal.tricks}
        paid = worth * (2 if game.rules.sun and len(takers) == 1 else 1)
        moon_sums = {in_play - worth + paid * (sides - 1), in_play - worth - paid}
        assert sum(result.scores[:sides]) in ({in_play} if result.shooter is None else moon_sums)
    if game.rules.tiebreak:
        assert len(game.results) >= game.rules.deals
        assert len(game.winners) == per_side or len(game.results) == 50
    else:
        assert len(game.results) == game.rules.deals
    assert sum(game.totals) == sum(sum(result.scores) for result in game.results)
    assert {game.totals[seat] for seat in game.winners} == {min(game.totals)}


@seeded
@given(GAMES)
def test_a_view_holds_nothing_its_seat_could_not_know(positions):
    for game in positions[::3]:
        deal = game.deal
        assert cards_in(public_view(game)) == set(deal.plays)
        for seat in range(game.players):
            has_held = {*deal.layout.hands[seat], *deal.hands[seat]}
            assert cards_in(seat_view(game, seat)) == has_held | set(deal.plays)
            if deal.to_pass:
                assert deal.hands[seat] == deal.layout.hands[seat]


@seeded
@given(GAMES)
def test_a_record_reads_back_as_the_same_game(positions):
    for game in (*positions[::29], positions[1], positions[-1]):
        assert read_record(json.dumps(write_record(game))) == game


def takers(deal):
    """Return every seat that can take another trick, by trying every way to play on."""
    found = set()
    for card in deal.legal_cards():
        after = deal.play(card)
        found |= takers(after) | {trick.winner for trick in after.tricks[len(deal.tricks) :]}
    return found


def test_the_leader_is_given_the_rest_exactly_when_no_play_could_change_that():
    rng, claims = random.Random(1), []
    for players, jokers in [(2, False), (3, False), (3, True), (4, True)] * 15:
        for game in random_positions(players, Rules(deals=1, jokers=jokers), rng):
            deal = game.deal
            if deal.trick and not deal.trick.cards and len(deal.hands[0]) in (2, 3):
                claims.append(deal.leader_takes_the_rest)
                assert claims[-1] == (takers(deal) == {deal.trick.leader})
    assert 5 < sum(claims) < len(claims)


@seeded
@given(GAMES)
def test_a_hands_limits_are_those_that_its_cards_meet_one_by_one(games):
    for deal in (game.deal for game in games if game.deal.trick):
        hand = deal.hands[deal.to_play]
        turn = Turn(hand, deal.trick, deal.rules, not deal.tricks, deal.hearts_broken)
        assert turn.limits() == {it.limit for it in map(turn.objection, hand) if it}
