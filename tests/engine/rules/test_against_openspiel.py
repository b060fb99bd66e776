"""OpenSpiel's Hearts is an independent implementation of the four-player game."""

import itertools
import random

import pytest

from engine.rules import Deal, Direction, Rules, card, shuffle
from engine.rules.scoring import score_deal

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel has no wheel for this system")

DEALS_EACH = 128  # for sixteen sets of options: 2,048 deals
CARDS = [card(rank + suit) for rank in "23456789TJQKA" for suit in "CDHS"]
IDS = {each: number for number, each in enumerate(CARDS)}
DIRECTIONS = [Direction.HOLD, Direction.LEFT, Direction.ACROSS, Direction.RIGHT]
OPTIONS = ("first_trick_points", "queen_breaks_hearts", "jack_of_diamonds", "passing")


@pytest.mark.parametrize("flags", list(itertools.product([False, True], repeat=4)), ids=str)
def test_legal_cards_and_scores_agree(flags):
    rules = Rules(**dict(zip(OPTIONS, flags, strict=True)))
    theirs = pyspiel.load_game(
        "hearts",
        {
            "no_pts_on_first_trick": not rules.first_trick_points,
            "qs_breaks_hearts": rules.queen_breaks_hearts,
            "jd_bonus": rules.jack_of_diamonds,
            "pass_cards": rules.passing,
        },
    )
    rng = random.Random(str(flags))
    for number in range(DEALS_EACH):
        direction = rng.choice(DIRECTIONS) if rules.passing else Direction.HOLD
        deal = Deal.begin(shuffle(4, rules, rng), rules, direction)
        state = theirs.new_initial_state()
        state.apply_action(DIRECTIONS.index(direction))
        for each in itertools.chain(*zip(*deal.layout.hands, strict=True)):
            state.apply_action(IDS[each])
        for seat in deal.to_pass:
            chosen = rng.sample(deal.hands[seat], 3)
            deal = deal.pass_cards(seat, chosen)
            for each in chosen:
                state.apply_action(IDS[each])
        while not deal.is_over:
            legal = deal.legal_cards()
            assert state.current_player() == deal.to_play
            assert sorted(CARDS[action] for action in state.legal_actions()) == list(legal)
            # Every other deal one seat grabs tricks and the rest duck, so that moons happen.
            by_rank = max if deal.to_play == 0 else min
            played = by_rank(legal, key=lambda it: it.rank) if number % 2 else rng.choice(legal)
            deal = deal.play(played)
            state.apply_action(IDS[played])
        ours = score_deal(deal.taken, rules, (0,) * 4, 1)
        assert [26 - score for score in ours] == state.returns()
