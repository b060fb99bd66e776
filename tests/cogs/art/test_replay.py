from dataclasses import replace

import pytest
from PIL import ImageStat

from cogs.art.primitives.symbols import SUIT_SYMBOLS
from cogs.art.scenes.replay import replay_picture
from engine.rules import Direction, Rules, Trick, cards
from tests.cogs.art.examples import NAMES, replaying

JOKERS = Rules(jokers=True)


def by_row(painted, things):
    """Sort texts or symbols into seats. A seat's row begins with its name."""
    tops = [box.top - 12 for words, box in painted.texts if words in NAMES]
    return [
        [(what, box) for what, box in things if top <= box.centre[1] < bottom]
        for top, bottom in zip(tops, [*tops[1:], painted.frame.bottom], strict=True)
    ]


def words_by_row(painted):
    return [[words for words, _ in row] for row in by_row(painted, painted.texts)]


@pytest.mark.parametrize("players", range(2, 7))
def test_each_row_has_its_seats_points_name_and_whole_hand(paint, players):
    scene = replaying(players, 1, JOKERS, points=tuple(range(players)))
    painted = paint(scene)
    words, pips = words_by_row(painted), by_row(painted, painted.symbols)
    for seat, hand in enumerate(scene.hands):
        ranks = [card.rank_label for card in hand if not card.is_joker]
        assert words[seat][:2] == [f"+{seat}", NAMES[seat]]
        assert words[seat][-len(ranks) :] == ranks
        assert [pip for pip, _ in pips[seat]] == [SUIT_SYMBOLS[card.suit] for card in hand]


@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("step", [0, 1, 5])
def test_only_cards_passed_or_played_are_dark_when_seen_without_colour(paint, players, step):
    scene = replaying(players, step, JOKERS)
    painted, grey = paint(scene), replay_picture(scene).convert("L")
    dark = {
        card
        for hand, pips in zip(scene.hands, by_row(painted, painted.symbols), strict=True)
        for card, (_, box) in zip(hand, pips, strict=True)
        if ImageStat.Stat(grey.crop(box._replace(right=box.left + 2, bottom=box.top + 2))).mean[0]
        < 128
    }
    assert dark == set(scene.game.tricks[-1].cards if step else sum(scene.passes, ()))


def test_the_trick_just_taken_is_headed_and_its_leader_and_taker_are_tagged(paint):
    taken = Trick(4, 3, cards("4C QS KC 9H"))
    hands = tuple(map(cards, ("QS", "KC", "9H", "4C")))
    painted = paint(replace(replaying(4, 2, tricks=(taken, taken)), hands=hands))
    assert "Trick 2 of 13" in painted.words
    assert [row[2:-1] for row in words_by_row(painted)] == [[], ["took +14"], [], ["led"]]


def test_the_pass_says_who_gets_each_seats_cards(paint):
    rows = words_by_row(paint(replaying(3, direction=Direction.RIGHT)))
    assert [row[2] for row in rows] == ["passes to Cyrus", "passes to Ada", "passes to Ben"]
