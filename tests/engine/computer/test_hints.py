"""Each claim that a hint can make is checked against the real deal."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from engine.computer.habits import unseen_cards
from engine.computer.hints import explain
from engine.rules import QUEEN_OF_SPADES, Game, cards, moon_cards, points
from tests.engine.computer.games import (
    SIZES,
    mover,
    play_deal,
    queen_can_be_dropped,
    random_rules,
    seeded,
)


def claims_about_a_play(before, after, end):
    deal, seat = before.deal, before.deal.to_play
    card, legal = after.deal.plays[-1], deal.legal_cards()
    trick = end.deal.tricks[len(deal.tricks)]
    hidden = [c for s, hand in enumerate(deal.hands) for c in hand if s != seat] + [*deal.stock]
    rivals = [rival for rival in hidden if rival.suit is card.suit]
    beaten_by = sum(rival > card for rival in rivals)
    needed = moon_cards(before.rules)
    moon_is_dead = sum(bool(needed & set(pile)) for pile in (*deal.taken, trick.cards)) > 1
    return {
        "only card you may": len(legal) == 1,
        "any card will do": deal.is_decided,
        "are equals": not any(min(legal) < rival < max(legal) for rival in hidden),
        "cannot win|ducks under|wins no trick|never wins|safely": trick.winner != seat,
        "keeps? the lead|Nothing can beat|takes a trick|take the trick": trick.winner == seat,
        "costs nothing": trick.winner == seat and not points(trick.cards, before.rules),
        "stops? the(m| moon)": moon_is_dead and end.results[-1].shooter is None,
        "cannot follow": all(held.suit is not trick.suit for held in deal.hands[seat]),
        "last of your": [c for c in deal.hands[seat] if c.suit is card.suit] == [card],
        "force out|catch": QUEEN_OF_SPADES in hidden,
        "below every unseen": beaten_by == len(rivals),
        "would beat": beaten_by > 0,
        "beats most": beaten_by < len(rivals) / 2,
        "Nobody else has": not rivals,
    }


def test_every_claim_about_a_play_is_true_of_the_real_deal():
    rng = seeded("hints")
    checked = Counter()
    for players in SIZES * 16:
        games = play_deal(Game(players, random_rules(rng).changed(passing=False)), rng)
        for before, after in pairwise(games):
            reason = explain(mover(before), after.deal.plays[-1:]).reason
            assert len(reason) <= 110
            unseen = [card for card in unseen_cards(mover(before)) if not card.is_joker]
            assert not [card for card in unseen if str(card) in reason]
            claims = claims_about_a_play(before, after, games[-1])
            for words, is_true in claims.items():
                if re.search(words, reason):
                    checked[words] += 1
                    assert is_true, reason
    assert checked.keys() == claims.keys()


def test_a_pass_is_explained_by_what_it_sheds_and_empties():
    view = mover(play_deal(Game(4), seeded("pass"))[0])
    view = replace(view, hand=cards("2C 3C 4C 5C 9D KD 2S QS 2H 3H 4H 5H 6H"))
    assert explain(view, cards("9D KD QS")).reason == (
        "This gets rid of Q♠ and her 13 points, "
        "and empties your diamonds, so you can discard on them unless you get more."
    )


def test_a_moon_is_mentioned_only_when_the_playouts_often_made_it():
    view = mover(queen_can_be_dropped())
    assert "45%" in explain(view, cards("4S"), moon_chance=0.45).reason
    assert "moon" not in explain(view, cards("4S"), moon_chance=0.05).reason
